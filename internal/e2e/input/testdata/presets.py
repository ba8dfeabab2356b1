"""A Qt dialog with amounts that are formatted when they lose the focus to a menu or a list.

Usage: presets.py LOG. Events are logged as the shared fixtures log them.
"""

import json
import os
import sys

from PyQt6.QtWidgets import QApplication, QComboBox, QDialog, QFormLayout, QLineEdit, QMenu, QPushButton

LOG = os.open(sys.argv[1], os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)


def log(event: str, name: str, value: str = "") -> None:
    os.write(LOG, json.dumps({"event": event, "name": name, "value": value}).encode() + b"\n")


def main() -> None:
    app = QApplication([])
    app.setStyle("Fusion")
    dialog = QDialog(windowTitle="Invoice")
    dialog.rejected.connect(lambda: log("click", "Cancel"))
    form = QFormLayout(dialog)
    form.setContentsMargins(16, 40, 16, 140)
    form.setVerticalSpacing(16)
    amount = QLineEdit(minimumWidth=260)
    amount.editingFinished.connect(lambda: amount.setText(f"{float(amount.text() or 0):.2f}"))
    form.addRow("Amount:", amount)
    terms = QComboBox()
    terms.addItems(["Monthly", "Yearly"])
    form.addRow("Terms:", terms)
    menu = QMenu(dialog)
    for name in ("Deposit", "Refund", "Voucher"):
        menu.addAction(name, lambda name=name: log("click", name))
    presets = QPushButton("Presets", autoDefault=False, maximumWidth=90)
    presets.clicked.connect(lambda: menu.popup(presets.mapToGlobal(presets.rect().bottomLeft())))
    form.addRow("", presets)
    dialog.setFixedSize(dialog.sizeHint())
    dialog.show()
    app.exec()


main()
