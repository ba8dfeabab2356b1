"""Drop-downs in which one option starts like another.

Usage: countries.py LOG TOOLKIT [below|codes]. TOOLKIT is qt or gtk.
With below, Qt's lists keep off their boxes. With codes, the options of Origin end in brackets.
Events are logged as the shared fixtures log them.
"""

import json
import os
import sys

LOG = os.open(sys.argv[1], os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
BOXES = {
    "Origin": ["Mali", "Nigeria", "Niger", "Guinea-Bissau", "Guinea", "Togo"],
    "Transit": ["Mali", "Guinea", "Guinea-Bissau", "Niger", "Nigeria", "Togo"],
    "Goal": ["Mali", "Nigeria", *(f"Zone {number}" for number in range(1, 50)), "Niger", "Togo"],
    "Other": ["Mali", "Nigeria", "Niger", "Togo"],
}
if "codes" in sys.argv:
    BOXES["Origin"] = ["Mali (+223)", "Congo (+242)", "Congo (+243)", "Chad (+235)", "Togo (+228)"]


def log(event: str, name: str, value: str = "") -> None:
    os.write(LOG, json.dumps({"event": event, "name": name, "value": value}).encode() + b"\n")


def qt() -> None:
    from PyQt6 import QtWidgets

    app, window = QtWidgets.QApplication(["countries"]), QtWidgets.QDialog()
    form = QtWidgets.QFormLayout(window)
    form.addRow("Holder:", QtWidgets.QLineEdit("Marta"))
    for name, options in BOXES.items():
        box = QtWidgets.QComboBox(editable=name == "Other")
        box.addItems(options)
        if "below" in sys.argv:
            box.setStyleSheet("QComboBox { combobox-popup: 0 }")
        box.currentTextChanged.connect(lambda text, name=name: log("value", name, text))
        form.addRow(name + ":", box)
    send = QtWidgets.QPushButton("Ready", default=True)
    send.clicked.connect(lambda: log("click", "Ready"))
    form.addRow(send)
    window.rejected.connect(lambda: log("click", "Cancel"))
    window.resize(320, 320)
    window.show()
    app.exec()


def gtk() -> None:
    import gi

    gi.require_version("Gtk", "3.0")
    from gi.repository import Gtk

    grid = Gtk.Grid(margin=16, margin_bottom=120, row_spacing=6, column_spacing=12)
    for row, (name, options) in enumerate(BOXES.items()):
        box = Gtk.ComboBoxText.new_with_entry() if name == "Other" else Gtk.ComboBoxText()
        for option in options:
            box.append_text(option)
        box.set_active(0)
        box.connect("changed", lambda box, name: log("value", name, box.get_active_text()), name)
        grid.attach(Gtk.Label(label=name + ":", xalign=1, mnemonic_widget=box), 0, row, 1, 1)
        grid.attach(box, 1, row, 1, 1)
    grid.attach(Gtk.Label(label="Ready"), 0, len(BOXES), 1, 1)
    Gtk.Window(title="Countries", child=grid).show_all()
    Gtk.main()


{"qt": qt, "gtk": gtk}[sys.argv[2]]()
