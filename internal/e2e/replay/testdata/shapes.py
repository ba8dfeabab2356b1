"""A GTK 3 window of buttons that have a drawing and no name.

Usage: shapes.py LOG SHAPE... Events are logged as the shared fixtures log them.
"""

import json
import os
import sys

import gi

gi.require_versions({"Gtk": "3.0", "GdkPixbuf": "2.0"})
from gi.repository import GdkPixbuf, GLib, Gtk  # noqa: E402

LOG = os.open(sys.argv[1], os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
SHAPES = {
    "stairs": ["#....", "##...", "###..", "####.", "#####"],
    "hook": ["#####", "....#", "###.#", "#...#", "#####"],
    "comb": ["#.#.#", "#.#.#", "#.#.#", "#####", "..#.."],
    "kite": ["..#..", ".###.", "##.##", ".###.", "#.#.."],
}
CELL = 4


def log(event: str, name: str) -> None:
    os.write(LOG, json.dumps({"event": event, "name": name, "pid": os.getpid()}).encode() + b"\n")


def button(shape: str) -> Gtk.Widget:
    """Draws the shape in the theme's ink, as a symbolic icon is."""
    widget = Gtk.Button(valign=Gtk.Align.CENTER, halign=Gtk.Align.CENTER, can_focus=False)
    colour = widget.get_style_context().get_color(Gtk.StateFlags.NORMAL)
    ink = bytes(round(255 * part) for part in (colour.red, colour.green, colour.blue, 1))
    rows = [b"".join((ink if cell == "#" else bytes(4)) * CELL for cell in row) * CELL for row in SHAPES[shape]]
    side = 5 * CELL
    pixels = GLib.Bytes(b"".join(rows))
    picture = GdkPixbuf.Pixbuf.new_from_bytes(pixels, GdkPixbuf.Colorspace.RGB, True, 8, side, side, 4 * side)
    widget.add(Gtk.Image(pixbuf=picture))
    widget.connect("clicked", lambda _: log("click", shape))
    return widget


def main() -> None:
    window = Gtk.Window(title="Shapes", default_width=320, default_height=120)
    row = Gtk.Box(spacing=12, margin=16, homogeneous=True)
    for shape in sys.argv[2:]:
        row.add(button(shape))
    window.add(row)
    window.connect("map-event", lambda *_: log("ready", "Shapes"))
    window.show_all()
    Gtk.main()


if __name__ == "__main__":
    main()
