"""A Qt window with a disabled field in its lower right corner.

Usage: replies.py LOG. Events are logged as the shared fixtures log them.
"""

import json
import os
import sys

from PyQt6.QtWidgets import QApplication, QFormLayout, QLineEdit, QWidget

LOG = os.open(sys.argv[1], os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)


def log(event: str, name: str, value: str = "") -> None:
    os.write(LOG, json.dumps({"event": event, "name": name, "value": value}).encode() + b"\n")


def main() -> None:
    app = QApplication([])
    app.setStyle("Fusion")
    window = QWidget(windowTitle="Replies")
    form = QFormLayout(window)
    form.setContentsMargins(16, 40, 2, 2)
    form.setVerticalSpacing(60)
    for name in ("Subject", "Reply"):
        field = QLineEdit(minimumWidth=260, enabled=name == "Subject")
        field.textChanged.connect(lambda text, name=name: log("value", name, text))
        form.addRow(name + ":", field)
    window.setFixedSize(window.sizeHint())
    window.show()
    app.exec()


main()
