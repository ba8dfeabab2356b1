"""A GTK 3 form whose first field drops a list of suggestions over the next ones.

Usage: payments.py LOG. Events are logged as the shared fixtures log them.
"""

import json
import os
import sys

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import Gtk  # noqa: E402

LOG = os.open(sys.argv[1], os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)


def log(event: str, name: str, value: str = "") -> None:
    os.write(LOG, json.dumps({"event": event, "name": name, "value": value}).encode() + b"\n")


def suggestions(*names: str) -> Gtk.EntryCompletion:
    store = Gtk.ListStore(str)
    for name in names:
        store.append([name])
    completion = Gtk.EntryCompletion(model=store)
    completion.set_text_column(0)
    return completion


def main() -> None:
    grid = Gtk.Grid(margin=16, row_spacing=6, column_spacing=12)
    for row, name in enumerate(["Payee", "Category", "Cheque", "Memo"]):
        entry = Gtk.Entry()
        entry.connect("changed", lambda entry, name: log("value", name, entry.get_text()), name)
        grid.attach(Gtk.Label(label=name + ":", xalign=1), 0, row, 1, 1)
        grid.attach(entry, 1, row, 1, 1)
    grid.get_child_at(1, 0).set_completion(suggestions("Baker", "Barber", "Butcher", "Garage"))
    grid.get_child_at(1, 2).set_sensitive(False)
    Gtk.Window(title="Payments", child=grid).show_all()
    Gtk.main()


main()
