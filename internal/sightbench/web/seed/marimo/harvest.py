import marimo

app = marimo.App()


@app.cell
def _():
    import marimo as mo

    mo.md("# Harvest")
    return (mo,)


@app.cell
def _(mo):
    mo.ui.table([{"crop": "Leeks", "weight": 12}, {"crop": "Beans", "weight": 7}])
    return
