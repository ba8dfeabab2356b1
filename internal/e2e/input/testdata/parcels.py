"""GTK 3 windows for drags, tooltips, closing and the rarer controls.

Usage: parcels.py LOG SCENE. Events are logged as the shared fixtures log them.
"""

import json
import os
import sys

import gi

gi.require_versions({"Gtk": "3.0", "Gdk": "3.0"})
from gi.repository import Gdk, Gtk  # noqa: E402

POLL_MS = 16
LOG = os.open(sys.argv[1], os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)


def log(event: str, name: str, value: str = "") -> None:
    os.write(LOG, json.dumps({"event": event, "name": name, "value": value, "pid": os.getpid()}).encode() + b"\n")


def parcel() -> Gtk.Widget:
    button = Gtk.Button(label="Parcel", tooltip_text="Handle with care")
    button.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, None, Gdk.DragAction.COPY)
    button.drag_source_add_text_targets()
    button.connect("drag-data-get", lambda _button, _context, data, *_: data.set_text("apples", -1))
    button.connect("drag-begin", lambda *_: log("drag", "Parcel"))
    return button


def poller() -> Gtk.Widget:
    """Counts a click as a game does: by sampling the button once a frame.

    Frames are counted on the clock of the events, which a busy machine cannot hold up.
    """
    button = Gtk.Button(label="Trigger")
    down, sampled, frame = False, False, 0

    def follow(_: Gtk.Widget, event: Gdk.Event) -> None:
        nonlocal down, sampled, frame
        if event.time // POLL_MS != frame:
            if down and not sampled:
                log("click", "Trigger")
            sampled = down
        down, frame = event.type != Gdk.EventType.BUTTON_RELEASE, event.time // POLL_MS

    button.connect("button-press-event", follow)
    button.connect("button-release-event", follow)
    return button


def controls() -> list[Gtk.Widget]:
    copies = Gtk.SpinButton.new_with_range(1, 99, 1)
    copies.get_accessible().set_name("Copies")
    copies.connect("value-changed", lambda _: log("value", "Copies", str(copies.get_value_as_int())))
    more = Gtk.Expander(label="More", child=Gtk.Label(label="Fragile"))
    more.connect("notify::expanded", lambda *_: log("toggle", "More", json.dumps(more.get_expanded())))
    cities = Gtk.ComboBoxText()
    cities.get_accessible().set_name("Depot")
    for number in range(1, 81):
        cities.append_text(f"Depot {number}")
    cities.set_active(0)
    cities.connect("changed", lambda _: log("select", "Depot", cities.get_active_text()))
    book = Gtk.Notebook()
    book.get_accessible().set_name("Routes")
    for name in ("Road", "Rail"):
        book.append_page(Gtk.Label(label="by " + name.lower()), Gtk.Label(label=name))
    book.connect("switch-page", lambda _book, page, _number: log("select", "Routes", book.get_tab_label_text(page)))
    return [copies, more, cities, book]


def basket() -> Gtk.Widget:
    button = Gtk.Button(label="Basket", vexpand=True)
    button.drag_dest_set(Gtk.DestDefaults.ALL, None, Gdk.DragAction.COPY)
    button.drag_dest_add_text_targets()

    def received(_button: Gtk.Widget, _context: object, _x: int, _y: int, data: Gtk.SelectionData, *_: object) -> None:
        log("drop", "Basket", data.get_text())
        button.set_label("Basket of " + data.get_text())

    button.connect("drag-data-received", received)
    return button


def ask_to_save(window: Gtk.Window, _: Gdk.Event) -> bool:
    dialog = Gtk.MessageDialog(title="Unsaved", transient_for=window, modal=True, text="Save the changes?")
    dialog.add_buttons("Discard", Gtk.ResponseType.REJECT, "Keep editing", Gtk.ResponseType.CANCEL)
    dialog.connect("response", lambda _, answer: (window if answer == Gtk.ResponseType.REJECT else dialog).destroy())
    dialog.show_all()
    return True


def main() -> None:
    window = Gtk.Window(title=sys.argv[2], default_width=300, default_height=200)
    column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=10, margin=16)
    for child in [parcel(), poller(), *controls()] if sys.argv[2] == "Sender" else [basket()]:
        column.add(child)
    if sys.argv[2] == "Sender":
        window.connect("delete-event", ask_to_save)
    window.add(column)
    window.connect("destroy", Gtk.main_quit)
    window.show_all()
    Gtk.main()


if __name__ == "__main__":
    main()
