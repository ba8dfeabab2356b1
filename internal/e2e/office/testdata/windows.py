"""GTK 3 windows that the fixtures lack. Usage: windows.py rows|twins|overhang|notebook LOG"""

import importlib
import sys
from pathlib import Path
from typing import Any

importlib.import_module("gi").require_version("Gtk", "3.0")
Gtk: Any = importlib.import_module("gi.repository.Gtk")

ROWS = 100_000


def log(line: str) -> None:
    with Path(sys.argv[2]).open("a") as file:
        print(line, file=file)


def show(title: str, child: object, width: int, height: int) -> None:
    window = Gtk.Window(title=title, default_width=width, default_height=height)
    window.add(child)
    window.show_all()


def rows() -> None:
    store = Gtk.ListStore(str)
    for n in range(1, ROWS + 1):
        store.append([f"Row {n}"])
    view = Gtk.TreeView(model=store, fixed_height_mode=True)
    column = Gtk.TreeViewColumn("Name", Gtk.CellRendererText(), text=0)
    column.set_sizing(Gtk.TreeViewColumnSizing.FIXED)
    view.append_column(column)
    view.connect("cursor-changed", lambda _: log(store[view.get_cursor()[0]][0]))
    pane = Gtk.ScrolledWindow()
    pane.add(view)
    show("Rows", pane, 300, 400)


def twins() -> None:
    for name in ("First", "Second"):
        button = Gtk.Button(label=name)
        button.connect("clicked", lambda b: log(b.get_label()))
        show("Twin", button, 300, 200)


def overhang() -> None:
    menu = Gtk.Menu()
    for name in ("Apples", "Cherries", "Lemons", "Melons", "Oranges", "Peaches", "Raspberries and blackberries"):
        item = Gtk.MenuItem(label=name)
        item.connect("activate", lambda i: log(i.get_label()))
        menu.append(item)
    bar = Gtk.MenuBar()
    bar.append(Gtk.MenuItem(label="Fruit", submenu=menu))
    box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
    box.add(bar)
    show("Small", box, 120, 60)


def notebook() -> None:
    """Its page has a combo box that can be typed into, and that lacks the focus."""
    combo = Gtk.ComboBoxText.new_with_entry()
    combo.get_child().connect("changed", lambda entry: log(entry.get_text()))
    page = Gtk.Box(valign=Gtk.Align.START)
    for child in (Gtk.Button(label="Other"), Gtk.Label(label="Town", mnemonic_widget=combo), combo):
        page.add(child)
    book = Gtk.Notebook(show_tabs=False)
    book.append_page(page)
    show("Notebook", book, 400, 100)


{"rows": rows, "twins": twins, "overhang": overhang, "notebook": notebook}[sys.argv[1]]()
Gtk.main()
