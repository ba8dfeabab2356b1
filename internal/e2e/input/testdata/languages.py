"""A Qt dialog whose lists scroll on by a row when the pointer comes, as one does at its edge.

Usage: languages.py LOG. Events are logged as the shared fixtures log them.
"""

import json
import os
import sys

from PyQt6.QtWidgets import QApplication, QComboBox, QDialog, QFormLayout, QLineEdit

LOG = os.open(sys.argv[1], os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
LANGUAGES = """Arabic Basque Catalan Czech Danish Dutch English Finnish French German Greek Hebrew
Hindi Korean Polish Russian Spanish Swedish Turkish Welsh"""


def log(event: str, name: str, value: str = "") -> None:
    os.write(LOG, json.dumps({"event": event, "name": name, "value": value}).encode() + b"\n")


class RestlessBox(QComboBox):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setFixedWidth(120)
        self.setStyleSheet("combobox-popup: 0")
        self.addItems(LANGUAGES.split())
        self.currentTextChanged.connect(lambda text: log("value", name, text))
        self.scrolled = False
        self.view().entered.connect(lambda: self.scroll_on(name))

    def showPopup(self) -> None:
        self.scrolled = False
        super().showPopup()

    def scroll_on(self, name: str) -> None:
        if not self.scrolled:
            self.scrolled = True
            bar = self.view().verticalScrollBar()
            bar.setValue(bar.value() + 1 if bar.value() == 0 else bar.value() - 1)
            log("scroll", name)


def main() -> None:
    app = QApplication([])
    app.setStyle("Fusion")
    dialog = QDialog(windowTitle="Languages")
    dialog.rejected.connect(lambda: log("click", "Cancel"))
    form = QFormLayout(dialog)
    form.setContentsMargins(16, 40, 16, 260)
    form.addRow("Source:", RestlessBox("Source"))
    for name in ("Author", "Title", "Subject", "Keywords", "Licence"):
        form.addRow(name + ":", QLineEdit(minimumWidth=300))
    form.addRow("Target:", RestlessBox("Target"))
    dialog.setFixedSize(dialog.sizeHint())
    dialog.show()
    app.exec()


main()
