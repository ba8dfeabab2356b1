"""A page under a banner and a floating button, all of which the tree calls showing.

Usage: panes_gtk.py LOG gtk3|gtk4. Clicks and edits are logged as the shared fixtures log them.
"""

import json
import os
import sys

import gi

LOG = os.open(sys.argv[1], os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
THREE = sys.argv[2] == "gtk3"
gi.require_version("Gtk", "3.0" if THREE else "4.0")
from gi.repository import GLib, Gtk  # noqa: E402


def log(event: str, name: str, value: str = "") -> None:
    os.write(LOG, json.dumps({"event": event, "name": name, "value": value, "pid": os.getpid()}).encode() + b"\n")


def button(name: str) -> Gtk.Button:
    made = Gtk.Button(label=name)
    made.connect("clicked", lambda _: log("click", name))
    return made


def column(*children: Gtk.Widget) -> Gtk.Box:
    box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=12)
    for child in children:
        (box.add if THREE else box.append)(child)
    return box


Gtk.init(*([None] if THREE else []))
window, overlay = Gtk.Window(title="Panes", default_width=520, default_height=380), Gtk.Overlay()
notes = Gtk.TextView(vexpand=True, height_request=200)
notes.get_buffer().connect("changed", lambda buffer: log("edit", "notes", buffer.props.text))
(overlay.add if THREE else overlay.set_child)(column(button("Erase everything"), button("Export data"), notes))

later = button("Remind me later")
banner = column(Gtk.Label(label="There is a new version"), later)
banner.set_properties(valign=Gtk.Align.START, height_request=90)
banner.get_style_context().add_class("background")
later.connect("clicked", lambda _: banner.set_visible(False))
overlay.add_overlay(banner)

floating = button("Compose")
floating.set_properties(halign=Gtk.Align.CENTER, valign=Gtk.Align.END, height_request=220)
overlay.add_overlay(floating)

(window.add if THREE else window.set_child)(overlay)
window.show_all() if THREE else window.present()
GLib.MainLoop().run()
