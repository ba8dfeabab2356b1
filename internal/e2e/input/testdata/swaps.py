"""A Qt window in which two controls change places when the pointer first comes to one.

Usage: swaps.py LOG. Events are logged as the shared fixtures log them.
"""

import json
import os
import sys

from PyQt6.QtCore import QEvent, QObject, QSize
from PyQt6.QtGui import QIcon
from PyQt6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QLabel,
    QLineEdit,
    QPushButton,
    QRadioButton,
    QToolButton,
    QWidget,
)

LOG = os.open(sys.argv[1], os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)


def log(event: str, name: str, value: str = "") -> None:
    os.write(LOG, json.dumps({"event": event, "name": name, "value": value}).encode() + b"\n")


class Pair(QObject):
    def __init__(self, window: QWidget, top: int, controls: dict[str, QWidget]) -> None:
        super().__init__(window)
        self.controls = list(controls.values())
        for row, (name, control) in enumerate(controls.items()):
            control.setParent(window)
            control.move(40, top + 34 * row)
            control.installEventFilter(self)
            if isinstance(control, QAbstractButton):
                control.clicked.connect(lambda _, name=name: log("click", name))

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Enter and self.controls:
            (first, second), self.controls = self.controls, []
            place = first.pos()
            first.move(second.pos())
            second.move(place)
        return False


def tool(text: str = "", icon: str = "") -> QToolButton:
    button = QToolButton(autoRaise=True, text=text)
    if icon:
        button.setIcon(QIcon.fromTheme(icon))
        button.setIconSize(QSize(16, 16))
    return button


def field(name: str) -> QWidget:
    row, entry = QWidget(), QLineEdit()
    entry.textChanged.connect(lambda text: log("value", name, text))
    QLabel(name + ":", row).move(0, 5)
    entry.setParent(row)
    entry.setGeometry(60, 0, 160, 26)
    return row


def main() -> None:
    app = QApplication([])
    app.setStyle("Fusion")
    QIcon.setThemeSearchPaths(["/usr/share/icons"])
    QIcon.setThemeName("Adwaita")
    window = QWidget(windowTitle="Swaps")
    pairs: list[dict[str, QWidget]] = [
        {name: QPushButton(name) for name in ("Yes", "No")},
        {name: tool(name) for name in ("Cut", "Run")},
        {name: QCheckBox(name) for name in ("Wrap lines", "Show ruler")},
        {name: QRadioButton(name) for name in ("Metric", "Imperial")},
        {"Search": tool(icon="edit-find-symbolic"), "Delete": tool(icon="user-trash-symbolic")},
        {name: field(name) for name in ("Street", "Town")},
    ]
    for i, controls in enumerate(pairs):
        Pair(window, 30 + 100 * i, controls)
    window.setFixedSize(300, 640)
    window.show()
    app.exec()


main()
