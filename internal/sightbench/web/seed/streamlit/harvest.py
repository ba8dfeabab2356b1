import streamlit as st


@st.dialog("Record a picking")
def record():
    st.text_input("Variety")
    st.number_input("Weight", value=12)
    st.text_area("Remarks")
    st.checkbox("Shared with members", value=True)
    st.button("Save", type="primary")


with st.sidebar:
    st.text_input("Bed", "South wall")
    st.selectbox("Crop", ["Leeks", "Beans"])
    st.radio("Period", ["Week", "Month", "Year"])
    st.toggle("Include windfall")
    st.slider("Rows", 1, 12, 4)

st.title("Harvest log")
summary, _ = st.tabs(["Summary", "History"])
summary.metric("Picked so far", "50 kg", "7 kg")
summary.table({"Plant": ["Onions", "Plums"], "Baskets": [14, 31]})
summary.file_uploader("Import a list")
if summary.button("New entry"):
    record()
