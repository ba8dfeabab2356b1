"""A GTK 3 window with what misleads a reader of pixels: icons in menus, disabled controls, a list over a field.

Usage: editor.py LOG. Events are logged as the shared fixtures log them.
"""

import json
import os
import sys

import gi

gi.require_versions({"Gtk": "3.0"})
from gi.repository import Gtk  # noqa: E402

LOG = os.open(sys.argv[1], os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)


def log(event: str, name: str, value: str = "") -> None:
    os.write(LOG, json.dumps({"event": event, "name": name, "value": value, "pid": os.getpid()}).encode() + b"\n")


def entry_of(label: str, icon: str) -> Gtk.MenuItem:
    row = Gtk.Box(spacing=8)
    row.add(Gtk.Image.new_from_icon_name(icon + "-symbolic", Gtk.IconSize.MENU))
    row.add(Gtk.Label(label=label))
    item = Gtk.MenuItem(child=row, sensitive=label != "Redo")
    item.connect("activate", lambda _: log("menu", label))
    return item


def menu_bar(keys: Gtk.AccelGroup) -> Gtk.MenuBar:
    menus = {
        "File": {"Save": "document-save", "Rename": "document-edit", "Print": "document-print"},
        "View": {"Larger": "zoom-in"},
        "Actions": {"Undo": "edit-undo", "Redo": "edit-redo", "Select All": "edit-select-all"},
    }
    bar = Gtk.MenuBar()
    for title, entries in menus.items():
        menu = Gtk.Menu()
        for label, icon in entries.items():
            item = entry_of(label, icon)
            menu.add(item)
        bar.add(Gtk.MenuItem(label=title, submenu=menu))
    item.add_accelerator("activate", keys, *Gtk.accelerator_parse("<Control>a"), Gtk.AccelFlags.LOCKED)
    return bar


def field(name: str, text: str) -> Gtk.Entry:
    entry = Gtk.Entry(text=text, sensitive=name != "Indent")
    entry.connect("changed", lambda _: log("value", name, entry.get_text()))
    entry.connect("activate", lambda _: log("submit", name))
    return entry


def ask(window: Gtk.Window) -> None:
    dialog = Gtk.Dialog(title="Question", transient_for=window, modal=True, default_width=420, default_height=200)
    dialog.get_content_area().add(Gtk.Label(label="Erase the file for good?", margin=40))
    dialog.add_button("Keep", 0)
    dialog.connect("response", lambda *_: log("click", "Keep"))
    dialog.connect("response", lambda *_: dialog.destroy())
    dialog.show_all()


def main() -> None:
    window = Gtk.Window(title="Editor", default_width=640, default_height=480)
    keys = Gtk.AccelGroup()
    window.add_accel_group(keys)
    direction = Gtk.ComboBoxText()
    for way in ("Upwards", "Downwards"):
        direction.append_text(way)
    direction.set_active(1)
    direction.connect("changed", lambda _: log("select", "Direction", direction.get_active_text()))
    grid = Gtk.Grid(row_spacing=4, column_spacing=12, margin=20)
    rows = {
        "Degrees": field("Degrees", "45"),
        "Indent": field("Indent", "12"),
        "Pattern": field("Pattern", ""),
        "Direction": direction,
    }
    for row, (name, control) in enumerate(rows.items()):
        grid.attach(Gtk.Label(label=name + ":", xalign=0), 0, row, 1, 1)
        grid.attach(control, 1, row, 1, 1)
    grid.attach(Gtk.Label(label="File", margin_start=200), 2, 0, 1, 1)  # a namesake of the menu
    case = Gtk.CheckButton(label="Match case")
    case.connect("toggled", lambda _: log("toggle", "Match case", json.dumps(case.get_active())))
    erase = Gtk.Button(label="Erase", halign=Gtk.Align.START, margin=20)
    erase.connect("clicked", lambda _: ask(window))
    column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
    for child in (menu_bar(keys), grid, Gtk.Label(label="invoice1.txt", margin=20), case):
        column.add(child)
    column.pack_end(erase, False, False, 0)
    window.add(column)
    window.show_all()
    Gtk.main()


main()
