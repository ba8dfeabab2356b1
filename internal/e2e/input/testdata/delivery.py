"""A Qt dialog that scrolls, and whose controls take the wheel.

Usage: delivery.py LOG. Events are logged as the shared fixtures log them.
"""

import json
import os
import sys

from PyQt6.QtCore import QDate
from PyQt6.QtWidgets import (
    QApplication,
    QComboBox,
    QDateEdit,
    QDialog,
    QFormLayout,
    QLabel,
    QScrollArea,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

LOG = os.open(sys.argv[1], os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)


def log(event: str, name: str, value: str = "") -> None:
    os.write(LOG, json.dumps({"event": event, "name": name, "value": value}).encode() + b"\n")


def main() -> None:
    app = QApplication(sys.argv[:1])
    page = QWidget()
    form = QFormLayout(page)
    day = QDateEdit(QDate(2027, 1, 2))
    day.setCalendarPopup(True)
    day.setDisplayFormat("MM/dd/yy")
    day.dateChanged.connect(lambda _: log("value", "Day", day.text()))
    form.addRow("Day:", day)
    form.addRow("Route:", QLabel("Along the coast"))
    for boxes, carrier in [("Crates", "Outward"), ("Barrels", "Onward"), ("Sacks", "Homeward"), ("Pallets", "Spare")]:
        count = QSpinBox()
        count.setValue(40)
        count.valueChanged.connect(lambda value, name=boxes: log("value", name, str(value)))
        form.addRow(boxes + ":", count)
        choice = QComboBox()
        choice.addItems(["Post", "Courier", "Freight"])
        choice.currentTextChanged.connect(lambda text, name=carrier: log("value", name, text))
        form.addRow(carrier + ":", choice)
    form.addRow(QLabel("Signed by the driver"))
    view = QScrollArea()
    view.setWidget(page)
    view.setWidgetResizable(True)
    window = QDialog()
    QVBoxLayout(window).addWidget(view)
    window.setWindowTitle("Delivery")
    window.setFixedSize(380, 230)
    window.show()
    app.exec()


main()
