"""A GTK combo box whose options are in submenus.

Usage: regions.py LOG VERSION. Events are logged as the shared fixtures log them.
"""

import json
import os
import sys
from typing import Any

import gi

gi.require_version("Gtk", sys.argv[2])
from gi.repository import GLib, Gtk  # noqa: E402

LOG = os.open(sys.argv[1], os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
PLACES = {
    "Nowhere": {},
    "Europe": {"Norway": {"Bergen": {}, "Oslo": {}}, "Malta": {}, "Other": {}},
    "Africa": {"Nigeria": {}, "Niger": {}, "Other": {}},
}


def log(event: str, name: str, value: str = "") -> None:
    os.write(LOG, json.dumps({"event": event, "name": name, "value": value}).encode() + b"\n")


def fill(store: Gtk.TreeStore, parent: Gtk.TreeIter | None, places: dict[str, Any], path: str = "") -> None:
    for name, inner in places.items():
        fill(store, store.append(parent, [name, path + name]), inner, path + name + "/")


def main() -> None:
    store, cell = Gtk.TreeStore(str, str), Gtk.CellRendererText()
    fill(store, None, PLACES)
    box = Gtk.ComboBox(model=store, width_request=220)
    box.pack_start(cell, True)
    box.add_attribute(cell, "text", 0)
    box.set_active(0)
    box.connect("changed", lambda _: log("value", "Place", store[box.get_active_iter()][1]))
    grid = Gtk.Grid(column_spacing=12, margin_top=60, margin_start=12)
    grid.attach(Gtk.Label(label="Place:", mnemonic_widget=box), 0, 0, 1, 1)
    grid.attach(box, 1, 0, 1, 1)
    window = Gtk.Window(title="Regions", child=grid, default_width=480, default_height=360)
    if sys.argv[2] == "3.0":
        window.show_all()
    window.present()
    GLib.MainLoop().run()


main()
