"""A GTK 3 window with a counter and a grid of labels and buttons, all in view.

Usage: grid.py LOG NUMBER CELLS. NUMBER makes its title and names its own. SIGUSR1 increments the counter.
"""

import json
import math
import os
import signal
import sys

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import GLib, Gtk  # noqa: E402

WORDS = ["Amber", "Birch", "Cedar", "Dune", "Ember", "Fern", "Grove", "Heath", "Marsh", "Pond", "Reed"]
LOG = os.open(sys.argv[1], os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
NUMBER, CELLS = int(sys.argv[2]), int(sys.argv[3])


def log(event: str) -> None:
    os.write(LOG, json.dumps({"event": event, "name": "Grid", "pid": os.getpid()}).encode() + b"\n")


def log_once_drawn(event: str) -> None:
    clock = window.get_frame_clock()

    def finish() -> None:
        window.get_display().sync()
        log(event)

    def painted(_: object) -> None:
        clock.disconnect(handler)
        GLib.idle_add(finish)

    handler = clock.connect("after-paint", painted)


def increment() -> bool:
    counter.set_label(f"Count: {int(counter.get_label().split()[1]) + 1}")
    log_once_drawn("done")
    return True


grid = Gtk.Grid(column_spacing=8, row_spacing=4)
columns = math.ceil(math.sqrt(CELLS * 0.7))
for cell in range(CELLS):
    kind = Gtk.Button if cell % columns % 2 else Gtk.Label
    name = f"{WORDS[cell % len(WORDS)]} {(NUMBER * CELLS + cell) // len(WORDS)}"
    grid.attach(kind(label=name, width_request=88), cell % columns, cell // columns, 1, 1)
counter = Gtk.Label(label="Count: 0", xalign=0, halign=Gtk.Align.START, width_chars=12)
content = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=8, margin=12)
content.add(counter)
content.add(grid)
window = Gtk.Window(title=f"Grid {NUMBER}", child=content)
window.show_all()
log_once_drawn("ready")
GLib.unix_signal_add(GLib.PRIORITY_DEFAULT, signal.SIGUSR1, increment)
Gtk.main()
