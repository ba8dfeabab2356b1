"""A row of pictures that only their tooltips explain, with no tree.

Usage: toolbar.py LOG gtk3|qt|growing. Clicks are logged as the shared fixtures log them.
The growing one is GTK's, and its window widens when the pointer first enters a button.
"""

import json
import os
import sys
from collections.abc import Callable

NOWHERE = "unix:path=/dev/null"
os.environ.update(NO_AT_BRIDGE="1", DBUS_SESSION_BUS_ADDRESS=NOWHERE, AT_SPI_BUS_ADDRESS=NOWHERE)
LOG = os.open(sys.argv[1], os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
SIDE = 20
INERT = "Do nothing"

Shape = Callable[[float, float], bool]


def diamond(x: float, y: float) -> bool:
    return 5 < abs(x) + abs(y) < 10


BUTTONS: list[tuple[str, Shape]] = [
    ("Polish lens (Ctrl+L)", lambda x, y: x * x + y * y < 81 and (x < 0 or abs(y) > 4)),
    (INERT, lambda x, y: x < y and max(abs(x), abs(y)) < 9),
    ("Don't Archive", lambda x, y: abs(x) < abs(y) + 1 < 10),
    ("", lambda x, y: max(abs(x), abs(y)) < 9 and (x < -3 or y < -3)),
    ("Pin note", lambda x, y: min(abs(x), abs(y)) < 1 and max(abs(x), abs(y)) < 7),
    ("Increase", lambda x, y: max(abs(x), abs(y)) < 9 and x * y > -2),
    ("Drop row", diamond),
    ("Drop row", diamond),
    # This one looks like a check box.
    ("Compile the current file", lambda x, y: 6 < max(abs(x), abs(y)) < 7),
]


def rgba(shape: Shape) -> bytes:
    middle = (SIDE - 1) / 2
    return b"".join(bytes([40, 40, 40, 255 * shape(x - middle, y - middle)]) for y in range(SIDE) for x in range(SIDE))


def log(event: str, name: str) -> None:
    os.write(LOG, json.dumps({"event": event, "name": name, "pid": os.getpid()}).encode() + b"\n")


def clicked(tooltip: str, show: Callable[[str], None]) -> None:
    """The answer is shown right below the first buttons, where their tooltips lie."""
    log("click", tooltip)
    if tooltip != INERT:
        show("Did " + tooltip.split(" ")[0].lower())


def gtk3() -> None:
    import gi

    gi.require_versions({"Gtk": "3.0", "GdkPixbuf": "2.0"})
    from gi.repository import GdkPixbuf, GLib, Gtk

    # Its tooltips are translucent, and in this font the window's edge runs through a word of the first.
    Gtk.Settings.get_default().props.gtk_font_name = "DejaVu Sans 11"
    window = Gtk.Window(title="Toolbar", default_width=500, default_height=360)
    row, answer = Gtk.Box(), Gtk.Label(label="Ready", xalign=0)
    for tooltip, shape in BUTTONS:
        pixels = GLib.Bytes.new(rgba(shape))
        picture = GdkPixbuf.Pixbuf.new_from_bytes(pixels, GdkPixbuf.Colorspace.RGB, True, 8, SIDE, SIDE, 4 * SIDE)
        button = Gtk.Button(image=Gtk.Image(pixbuf=picture), relief=Gtk.ReliefStyle.NONE, can_focus=False)
        button.set_tooltip_text(tooltip or None)
        button.connect("clicked", lambda _, tooltip=tooltip: clicked(tooltip, answer.set_text))
        if sys.argv[2] == "growing":
            button.connect("enter", lambda _: window.resize(620, 360))
        row.add(button)
    column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=14, margin=20)
    column.add(row)
    column.add(answer)
    window.add(column)
    window.show_all()
    Gtk.main()


def qt() -> None:
    from PyQt6 import QtGui, QtWidgets

    app = QtWidgets.QApplication(["toolbar"])
    window, answer = QtWidgets.QMainWindow(windowTitle="Toolbar"), QtWidgets.QLabel("Ready", margin=12)
    bar = window.addToolBar("Tools")
    bar.setMovable(False)
    for tooltip, shape in BUTTONS:
        picture = QtGui.QImage(rgba(shape), SIDE, SIDE, QtGui.QImage.Format.Format_RGBA8888)
        action = bar.addAction(QtGui.QIcon(QtGui.QPixmap.fromImage(picture.copy())), "")
        action.setToolTip(tooltip)
        action.triggered.connect(lambda _, tooltip=tooltip: clicked(tooltip, answer.setText))
    page = QtWidgets.QWidget()
    column = QtWidgets.QVBoxLayout(page)
    column.addWidget(answer)
    column.addStretch()
    window.setCentralWidget(page)
    window.resize(500, 360)
    window.show()
    app.exec()


if __name__ == "__main__":
    {"gtk3": gtk3, "qt": qt, "growing": gtk3}[sys.argv[2]]()
