"""GTK 4's drop-downs.

Usage: dropdowns.py LOG. Events are logged as the shared fixtures log them.
"""

import json
import os
import sys

import gi

gi.require_version("Gtk", "4.0")
from gi.repository import GLib, Gtk  # noqa: E402

LOG = os.open(sys.argv[1], os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
COUNTRIES = ["Chad", "Nigeria", "Niger", "Peru"]


def log(event: str, name: str, value: str = "") -> None:
    os.write(LOG, json.dumps({"event": event, "name": name, "value": value}).encode() + b"\n")


def drop_down(name: str, options: list[str]) -> Gtk.DropDown:
    box = Gtk.DropDown.new_from_strings(options)
    box.connect("notify::selected", lambda *_: log("value", name, box.get_selected_item().get_string()))
    return box


def combo_box(name: str, box: Gtk.ComboBoxText) -> Gtk.ComboBoxText:
    for option in COUNTRIES:
        box.append_text(option)
    box.set_active(0)
    box.connect("changed", lambda _: log("value", name, box.get_active_text()))
    return box


def log_spins(name: str, box: Gtk.DropDown) -> None:
    """Logs each run of notches that the list gets."""
    wheel, last = Gtk.EventControllerScroll.new(Gtk.EventControllerScrollFlags.VERTICAL), 0

    def turned(*_: object) -> bool:
        nonlocal last
        now = wheel.get_current_event_time()
        if now - last > 100:
            log("spin", name)
        last = now
        return False

    wheel.set_propagation_phase(Gtk.PropagationPhase.CAPTURE)
    wheel.connect("scroll", turned)
    box.get_last_child().add_controller(wheel)


def main() -> None:
    searched, long = drop_down("Origin", COUNTRIES), drop_down("Crate", [f"Crate {number}" for number in range(60)])
    searched.set_enable_search(True)
    log_spins("Crate", long)
    rows = {
        "Country": drop_down("Country", COUNTRIES),
        "Origin": searched,
        "Crate": long,
        "Transit": combo_box("Transit", Gtk.ComboBoxText()),
        "Market": combo_box("Market", Gtk.ComboBoxText.new_with_entry()),
    }
    grid = Gtk.Grid(row_spacing=12, column_spacing=12, margin_top=12, margin_start=12)
    for row, (name, box) in enumerate(rows.items()):
        box.update_property([Gtk.AccessibleProperty.LABEL], [name])
        grid.attach(Gtk.Label(label=name), 0, row, 1, 1)
        grid.attach(box, 1, row, 1, 1)
    Gtk.Window(title="Shipment", child=grid, default_width=420, default_height=420).present()
    GLib.MainLoop().run()


main()
