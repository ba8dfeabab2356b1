"""A Qt dialog with drop-downs so close that a list lies over the next box.

Usage: margins.py LOG. Events are logged as the shared fixtures log them.
"""

import json
import os
import sys

from PyQt6.QtWidgets import QApplication, QComboBox, QDialog, QFormLayout

LOG = os.open(sys.argv[1], os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)


def log(event: str, name: str, value: str = "") -> None:
    os.write(LOG, json.dumps({"event": event, "name": name, "value": value}).encode() + b"\n")


def main() -> None:
    app = QApplication([])
    app.setStyle("Fusion")
    dialog = QDialog(windowTitle="Margins")
    dialog.rejected.connect(lambda: log("click", "Cancel"))
    form = QFormLayout(dialog)
    form.setContentsMargins(16, 40, 16, 60)
    for name, options in {
        "Header": ["Narrow margin", "Wide margin"],
        "Footer": ["Wide margin", "Narrow margin"],
        "Paper": ["Letter", "Legal"],
        "Tray": ["Upper drawer", "Lower drawer"],
    }.items():
        box = QComboBox(minimumWidth=260)
        box.addItems(options)
        box.currentTextChanged.connect(lambda text, name=name: log("value", name, text))
        form.addRow(name + ":", box)
    dialog.setFixedSize(dialog.sizeHint())
    dialog.show()
    app.exec()


main()
