"""Windows that scroll, with controls that take the wheel and are hard to see.

Usage: mixer.py LOG KIND [sidebar]. KIND is a function below, and sidebar puts a list beside the sliders.
Events are logged as the shared fixtures log them.
"""

import json
import os
import sys
from collections.abc import Callable

from PyQt6 import QtCore, QtWidgets

LOG = os.open(sys.argv[1], os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)


def log(event: str, name: str, value: object = "") -> None:
    os.write(LOG, json.dumps({"event": event, "name": name, "value": str(value)}).encode() + b"\n")


def table() -> QtWidgets.QAbstractScrollArea:
    """A drop-down in each row, in the middle column."""
    view = QtWidgets.QTableWidget(40, 3)
    view.setHorizontalHeaderLabels(["Parcel", "Carrier", "Town"])
    view.horizontalHeader().setSectionResizeMode(QtWidgets.QHeaderView.ResizeMode.Stretch)
    view.cellClicked.connect(lambda row, column: log("click", view.item(row, column).text()))
    for row in range(40):
        carrier = QtWidgets.QComboBox()
        carrier.addItems(["Post", "Courier", "Freight"])
        carrier.setCurrentIndex(1)
        carrier.currentTextChanged.connect(lambda text, row=row: log("value", f"Carrier {row}", text))
        view.setItem(row, 0, QtWidgets.QTableWidgetItem(f"Parcel {row}"))
        view.setCellWidget(row, 1, carrier)
        view.setItem(row, 2, QtWidgets.QTableWidgetItem(f"Town {row}"))
    return view


def counts() -> QtWidgets.QAbstractScrollArea:
    """Spin buttons without a frame, which look like the text of a cell, in all columns but a narrow one."""
    view = QtWidgets.QTableWidget(40, 3)
    view.setHorizontalHeaderLabels(["Crates", "Sacks", "Parcel"])
    view.cellClicked.connect(lambda row, column: log("click", view.item(row, column).text()))
    for column, width in enumerate([200, 200, 100]):
        view.setColumnWidth(column, width)
    for row in range(40):
        view.setItem(row, 2, QtWidgets.QTableWidgetItem(f"Parcel {row}"))
        for column in range(2):
            count = QtWidgets.QSpinBox(frame=False, value=40)
            count.setButtonSymbols(QtWidgets.QAbstractSpinBox.ButtonSymbols.NoButtons)
            count.valueChanged.connect(lambda value, row=row: log("value", f"Count {row}", value))
            view.setCellWidget(row, column, count)
    return view


def sliders() -> QtWidgets.QAbstractScrollArea:
    """Sliders beside their labels, and headings that span both."""
    view, page = QtWidgets.QScrollArea(), QtWidgets.QWidget()
    form = QtWidgets.QFormLayout(page)
    for row in range(40):
        if row % 4 == 0:
            form.addRow(QtWidgets.QLabel(f"These are the channels of group {row // 4}"))
        level = QtWidgets.QSlider(QtCore.Qt.Orientation.Horizontal)
        level.setValue(20 + row)
        level.valueChanged.connect(lambda value, row=row: log("value", f"Channel {row}", value))
        form.addRow(f"Channel {row}", level)
    view.setWidgetResizable(True)
    view.setWidget(page)
    return view


def strips(make: Callable[[], QtWidgets.QAbstractSlider]) -> QtWidgets.QAbstractScrollArea:
    """Rows of five controls, each under its label."""
    view, page = QtWidgets.QScrollArea(), QtWidgets.QWidget()
    grid = QtWidgets.QGridLayout(page)
    for number in range(40):
        level, (row, column) = make(), divmod(number, 5)
        level.setValue(20 + number)
        level.valueChanged.connect(lambda value, number=number: log("value", f"Channel {number}", value))
        grid.addWidget(QtWidgets.QLabel(f"Channel {number}"), 2 * row, column, QtCore.Qt.AlignmentFlag.AlignHCenter)
        grid.addWidget(level, 2 * row + 1, column, QtCore.Qt.AlignmentFlag.AlignHCenter)
    view.setWidgetResizable(True)
    view.setWidget(page)
    return view


def faders() -> QtWidgets.QAbstractScrollArea:
    return strips(lambda: QtWidgets.QSlider(QtCore.Qt.Orientation.Vertical, minimumHeight=110))


def dials() -> QtWidgets.QAbstractScrollArea:
    return strips(lambda: QtWidgets.QDial(minimumSize=QtCore.QSize(64, 64), maximumSize=QtCore.QSize(64, 64)))


def low() -> QtWidgets.QAbstractScrollArea:
    """A list that shows three rows at a time."""
    view = QtWidgets.QListWidget()
    view.addItems(f"Clause {number}" for number in range(16))
    view.setFixedHeight(56)
    return view


def note() -> QtWidgets.QAbstractScrollArea:
    """A text area as low as a page's is by default."""
    view = QtWidgets.QPlainTextEdit("\n".join(f"Line {number}" for number in range(20)))
    view.setFixedHeight(42)
    return view


def main() -> None:
    app, window = QtWidgets.QApplication(["mixer"]), QtWidgets.QWidget()
    view = {fill.__name__: fill for fill in (table, counts, sliders, faders, dials, low, note)}[sys.argv[2]]()
    view.verticalScrollBar().valueChanged.connect(lambda value: log("scroll", "View", value))
    column = QtWidgets.QVBoxLayout(window)
    column.addWidget(QtWidgets.QLabel("Ready"))
    row = QtWidgets.QHBoxLayout()
    column.addLayout(row)
    if "sidebar" in sys.argv:
        pages = QtWidgets.QListWidget(maximumWidth=120)
        pages.addItems(f"Page {number}" for number in range(60))
        pages.verticalScrollBar().valueChanged.connect(lambda value: log("scroll", "Sidebar", value))
        row.addWidget(pages)
        view.widget().layout().setRowWrapPolicy(QtWidgets.QFormLayout.RowWrapPolicy.WrapAllRows)
    row.addWidget(view)
    window.resize(560, 360)
    window.show()
    app.exec()


main()
