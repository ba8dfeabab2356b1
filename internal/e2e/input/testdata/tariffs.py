"""A GTK 3 form with a grayed field under a drop-down, and a tooltip that hides a check box.

Usage: tariffs.py LOG. Events are logged as the shared fixtures log them. SIGUSR1 asks for
the tooltip under the pointer, as a window does whose layout has changed.
"""

import json
import os
import signal
import sys

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import GLib, Gtk  # noqa: E402

LOG = os.open(sys.argv[1], os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)


def log(event: str, name: str, value: str = "") -> None:
    os.write(LOG, json.dumps({"event": event, "name": name, "value": value}).encode() + b"\n")


def check_box(name: str) -> Gtk.CheckButton:
    box = Gtk.CheckButton(label=name)
    box.connect("toggled", lambda _: log("toggle", name, str(box.get_active())))
    return box


def main() -> None:
    zone = Gtk.ComboBoxText()
    for name in ["Inland", "Europe", "Overseas"]:
        zone.append_text(name)
    zone.set_active(1)
    zone.connect("changed", lambda _: log("value", "Zone", zone.get_active_text()))
    customs = Gtk.Entry(text="Form CN22", sensitive=False)

    grid = Gtk.Grid(margin=16, margin_bottom=90, row_spacing=6, column_spacing=12)
    for row, (name, control) in enumerate([("Zone:", zone), ("Customs:", customs)]):
        grid.attach(Gtk.Label(label=name, xalign=1), 0, row, 1, 1)
        grid.attach(control, 1, row, 1, 1)
    insured = check_box("Insured")
    insured.set_tooltip_text(
        "The carrier pays for what is lost on the way,\nup to the value that was declared\nat the counter."
    )
    GLib.unix_signal_add(GLib.PRIORITY_DEFAULT, signal.SIGUSR1, insured.trigger_tooltip_query)
    grid.attach(insured, 1, 2, 1, 1)
    tracked = check_box("Tracked")
    tracked.set_margin_top(20)
    grid.attach(tracked, 1, 3, 1, 1)
    Gtk.Window(title="Tariffs", child=grid).show_all()
    Gtk.main()


main()
