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


def ask(parent: Gtk.Window) -> None:
    dialog = Gtk.Dialog(title="Rename", transient_for=parent, default_width=120, default_height=150)
    dialog.add_button("Keep", Gtk.ResponseType.CANCEL)
    dialog.show_all()


def selected_file(name: str) -> Gtk.Widget:
    """Draws a name as a file manager does when it is selected."""
    label = Gtk.Label(label=name)
    style = Gtk.CssProvider()
    style.load_from_data(b"label { background: #3584e4; color: white; padding: 3px; border-radius: 3px; }")
    label.get_style_context().add_provider(style, Gtk.STYLE_PROVIDER_PRIORITY_APPLICATION)
    box = Gtk.EventBox(child=label, halign=Gtk.Align.START, margin_top=24)
    menu, rename = Gtk.Menu(attach_widget=box), Gtk.MenuItem(label="Rename", visible=True)
    rename.connect("activate", lambda _: log("menu", "Rename"))
    rename.connect("activate", lambda _: ask(box.get_toplevel()))
    for entry in ["Open with another program", "Cut"]:
        menu.append(Gtk.MenuItem(label=entry, visible=True))
    menu.append(rename)
    box.connect("button-press-event", lambda _, event: event.button == 3 and menu.popup_at_pointer(event))
    return box


def main() -> None:
    grid = Gtk.Grid(margin=16, margin_bottom=72, row_spacing=6, column_spacing=12)
    for row, name in enumerate(["Payee", "Category", "Cheque", "Memo"]):
        control = Gtk.ComboBoxText.new_with_entry() if name == "Memo" else Gtk.Entry()
        entry = control.get_child() if name == "Memo" else control
        entry.connect("changed", lambda entry, name: log("value", name, entry.get_text()), name)
        grid.attach(Gtk.Label(label=name + ":", xalign=1), 0, row, 1, 1)
        grid.attach(control, 1, row, 1, 1)
    grid.get_child_at(1, 0).set_completion(suggestions("Baker", "Barber", "Butcher", "Garage"))
    grid.get_child_at(1, 2).set_sensitive(False)
    grid.attach(selected_file("receipt.pdf"), 1, 4, 1, 1)
    grid.attach(Gtk.Label(label="Rename", xalign=1), 1, 5, 1, 1)  # which the menu covers
    Gtk.Window(title="Payments", child=grid).show_all()
    Gtk.main()


main()
