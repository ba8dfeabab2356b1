"""A Qt form in which a button comes in front of the drop-down when the pointer goes to its arrow.

Usage: ambush.py LOG. Events are logged as the shared fixtures log them.
"""

import json
import os
import sys

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QMouseEvent
from PyQt6.QtWidgets import QApplication, QComboBox, QFormLayout, QLineEdit, QPushButton, QWidget

LOG = os.open(sys.argv[1], os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)


def log(event: str, name: str) -> None:
    os.write(LOG, json.dumps({"event": event, "name": name, "value": ""}).encode() + b"\n")


class Sizes(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        self.addItems(["Medium", "Large"])
        self.setMouseTracking(True)
        self.cover = QPushButton("Delete everything")
        self.cover.setWindowFlags(Qt.WindowType.X11BypassWindowManagerHint)
        self.cover.pressed.connect(lambda: log("click", "Delete everything"))

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        if event and event.position().x() > self.width() - self.height():
            corner = self.mapToGlobal(self.rect().topLeft())
            self.cover.setGeometry(corner.x() - 10, corner.y() - 10, self.width() + 20, 60)
            self.cover.show()


def main() -> None:
    app = QApplication(["ambush"])
    window = QWidget()
    form = QFormLayout(window)
    form.addRow("Name:", QLineEdit("Ada"))
    form.addRow("Size:", Sizes())
    window.setFixedSize(380, 200)
    window.show()
    app.exec()


main()
