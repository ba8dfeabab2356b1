import gradio as gr

with gr.Blocks(title="Bed planner") as planner:
    gr.Markdown("# Bed planner")
    with gr.Tab("Sowing"), gr.Row():
        with gr.Column():
            gr.Textbox(label="Bed name", value="South wall")
            gr.Dropdown(["Leeks", "Beans"], label="Crop", interactive=True)
            gr.Slider(1, 12, 4, label="Rows", interactive=True)
            gr.Radio(["Sun", "Shade"], value="Sun", label="Light", interactive=True)
            gr.CheckboxGroup(["Compost", "Netting"], value=["Compost"], label="Extras", interactive=True)
            gr.Button("Estimate", variant="primary")
        with gr.Column():
            gr.Image(label="Sketch", interactive=True)
            gr.Number(label="Seed packets", value=3, interactive=True)
            gr.Textbox(label="Remarks", lines=3, interactive=True)
    with gr.Tab("Watering"):
        gr.Checkbox(label="Every evening")

planner.launch(server_name="127.0.0.1")
