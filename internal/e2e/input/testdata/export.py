"""A Qt dialog that Escape cancels, with controls that open a menu, or only seem to.

Usage: export.py LOG [stubborn]. Events are logged as the shared fixtures log them.
The lists of a stubborn dialog drop below their boxes, and stay open at Escape.
"""

import json
import os
import sys

from PyQt6 import QtCore, QtGui, QtWidgets

LOG = os.open(sys.argv[1], os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)


def log(event: str, name: str, value: str = "") -> None:
    os.write(LOG, json.dumps({"event": event, "name": name, "value": value}).encode() + b"\n")


class Dialog(QtWidgets.QDialog):
    def reject(self) -> None:
        """Stays open, so that a test can go on."""
        log("click", "Cancel")

    def eventFilter(self, _: QtCore.QObject, event: QtCore.QEvent) -> bool:
        escape = isinstance(event, QtGui.QKeyEvent) and event.key() == QtCore.Qt.Key.Key_Escape
        if escape and event.type() == QtCore.QEvent.Type.KeyPress:
            log("key", "Escape")
        return escape


def main() -> None:
    app, window = QtWidgets.QApplication(["export"]), Dialog()
    form = QtWidgets.QFormLayout(window)
    for name, options in {"Printer": ["Office", "Lobby"], "Paper": ["Letter", "Legal", "Tabloid"]}.items():
        box = QtWidgets.QComboBox()
        box.addItems(options)
        box.currentTextChanged.connect(lambda text, name=name: log("value", name, text))
        if "stubborn" in sys.argv[2:]:
            box.setStyleSheet("combobox-popup: 0")
            box.view().installEventFilter(window)
        form.addRow(name + ":", box)
    presets, menu = QtWidgets.QPushButton("Presets"), QtWidgets.QMenu(window)
    for name in ("Draft", "Poster", "Poster > A2"):
        menu.addAction(name).triggered.connect(lambda _, name=name: log("click", name))
    menu.aboutToHide.connect(lambda: log("closed", "Presets"))
    presets.clicked.connect(lambda: menu.popup(presets.mapToGlobal(presets.rect().bottomLeft())))
    details, more = QtWidgets.QPushButton("Details"), QtWidgets.QWidget(visible=False)
    column = QtWidgets.QVBoxLayout(more)
    for name in ("Collate", "Staple", "Duplex"):
        column.addWidget(QtWidgets.QPushButton(name))
    details.clicked.connect(lambda: more.setVisible(not more.isVisible()))
    form.addRow("Style:", presets)
    form.addRow("More:", details)
    form.addRow(more)
    window.resize(360, 400)
    window.show()
    app.exec()


main()
