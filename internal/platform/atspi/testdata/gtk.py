"""A form in GTK 3 or 4: gtk.py VERSION [ROWS]. It reports what it receives on stderr."""

import sys
from collections.abc import Callable

import gi

GTK4 = sys.argv[1] == "4"
gi.require_version("Gtk", f"{sys.argv[1]}.0")
from gi.repository import Gio, Gtk  # noqa: E402

ROWS = int(sys.argv[2]) if len(sys.argv) > 2 else 50
CSS = b"""
.probe { background: #ff00ff; border: 0; border-radius: 0; padding: 0; margin: 0;
         box-shadow: none; outline: none; min-width: 90px; min-height: 30px; }
"""


def report(text: str) -> None:
    print("got", text, file=sys.stderr, flush=True)


def put(parent: Gtk.Widget, child: Gtk.Widget) -> None:
    if not GTK4:
        parent.add(child)
    elif isinstance(parent, Gtk.Box):
        parent.append(child)
    else:
        parent.set_child(child)


def show(widget: Gtk.Widget) -> None:
    if GTK4:
        widget.show()
    else:
        widget.show_all()


def box(*children: Gtk.Widget, vertical: bool = False) -> Gtk.Widget:
    made = Gtk.Box(spacing=4, orientation=int(vertical))
    for child in children:
        put(made, child)
    return made


def button(name: str, then: Callable[[], object] = lambda: None) -> Gtk.Widget:
    made = Gtk.Button(label=name)
    made.connect("clicked", lambda _: report(name))
    made.connect("clicked", lambda _: then())
    return made


def scrolled(child: Gtk.Widget) -> Gtk.Widget:
    made = Gtk.ScrolledWindow(hexpand=True, vexpand=True)
    put(made, child)
    return made


def window(*rows: Gtk.Widget) -> Gtk.Widget:
    made = Gtk.ApplicationWindow(application=app, title="Form", default_width=600, default_height=420)
    made.set_titlebar(Gtk.HeaderBar() if GTK4 else Gtk.HeaderBar(title="Form"))
    put(made, box(*rows, vertical=True))
    show(made)
    return made


def menu(*names: str) -> Gio.Menu:
    model = Gio.Menu()
    for name in names:
        action = Gio.SimpleAction(name=name)
        action.connect("activate", lambda done, _: report(done.get_name()))
        app.add_action(action)
        model.append(name, f"app.{name}")
    return model


def menu_bar() -> Gtk.Widget:
    file, bar = menu("New", "Open"), Gio.Menu()
    file.append_submenu("Recent", menu("First", "Second"))
    bar.append_submenu("File", file)
    bar.append_submenu("Help", menu("About"))
    return (Gtk.PopoverMenuBar if GTK4 else Gtk.MenuBar).new_from_model(bar)


def context_menu(anchor: Gtk.Widget) -> None:
    model = menu("Cut", "Paste")
    if GTK4:
        popover = Gtk.PopoverMenu.new_from_model(model)
        popover.set_parent(anchor)
        popover.popup()
    else:
        anchor.menu = Gtk.Menu.new_from_model(model)
        anchor.menu.attach_to_widget(anchor)
        anchor.menu.popup_at_widget(anchor, 7, 1, None)


def ask(parent: Gtk.Widget) -> None:
    dialog = Gtk.Dialog(title="Question", transient_for=parent, modal=True)
    dialog.add_button("Answer", 1)
    dialog.connect("response", lambda *_: dialog.destroy())
    if GTK4:
        dialog.show()
    else:
        dialog.run()


def fields() -> Gtk.Widget:
    name = Gtk.Entry(text="Ada", placeholder_text="Your name", width_chars=8)
    name.connect("changed", lambda _: report(f"name={name.get_text()}"))
    label = Gtk.Label(label="Name", mnemonic_widget=name)
    masked = Gtk.Entry(text="hunter2", visibility=False, width_chars=8)
    password = Gtk.PasswordEntry(text="hunter2") if GTK4 else Gtk.Label()
    notes = Gtk.TextView(hexpand=True)
    notes.get_buffer().set_text("one two\nthree")
    return box(label, name, masked, password, notes)


def choices() -> Gtk.Widget:
    agree = Gtk.CheckButton(label="Agree")
    agree.connect("toggled", lambda _: report("Agree"))
    colour = Gtk.ComboBoxText()
    for option in ("Red", "Green", "Blue"):
        colour.append_text(option)
    colour.set_active(1)
    slider = Gtk.Scale(adjustment=Gtk.Adjustment(value=30, upper=100), hexpand=True)
    slider.connect("value-changed", lambda _: report(f"slider={slider.get_value():g}"))
    more = Gtk.MenuButton(label="More", menu_model=menu("Rename", "Delete"))
    return box(agree, Gtk.Switch(), colour, slider, more)


def table() -> Gtk.Widget:
    store = Gtk.ListStore(str, str)
    for row in range(ROWS):
        store.insert_with_valuesv(-1, [0, 1], [f"Row {row}", f"{row} kB"])
    view = Gtk.TreeView(model=store, fixed_height_mode=True)
    for index, title in enumerate(("Title", "Size")):
        column = Gtk.TreeViewColumn(title, Gtk.CellRendererText(), text=index)
        column.set_sizing(Gtk.TreeViewColumnSizing.FIXED)
        column.set_fixed_width(90)
        view.append_column(column)
    return view


def start(_: Gtk.Application) -> None:
    probe, victim, off = button("Probe"), button("Victim"), button("Off")
    css = Gtk.CssProvider()
    css.load_from_data(CSS)
    probe.get_style_context().add_provider(css, Gtk.STYLE_PROVIDER_PRIORITY_USER)
    probe.get_style_context().add_class("probe")
    off.set_sensitive(False)
    status = Gtk.Label(label="Ready")
    line = box(status, victim, probe, off)
    items = scrolled(box(*(button(f"Item {i}") for i in range(40)), vertical=True))
    rows = scrolled(table())
    pages = Gtk.Notebook()
    pages.append_page(button("Front"), Gtk.Label(label="Near"))
    pages.append_page(button("Back"), Gtk.Label(label="Far"))
    pages.connect("switch-page", lambda _, __, page: report(f"page={page}"))

    def scroll() -> None:
        for area in (items, rows):
            area.get_vadjustment().set_value(area.get_vadjustment().get_upper() / 2)

    def add() -> None:
        put(line, button("Added"))
        if not GTK4:
            show(line.get_children()[-1])

    context = button("Context", lambda: context_menu(context))
    commands = box(
        button("Relabel", lambda: status.set_label("Changed to something longer")),
        button("Add", add),
        button("Hide", victim.hide),
        button("Scroll", scroll),
        button("Ask", lambda: ask(main)),
        button("Twin", lambda: window(button("Other"))),
        context,
    )
    main = window(menu_bar(), commands, line, fields(), choices(), box(pages, items, rows))


app = Gtk.Application(flags=Gio.ApplicationFlags.NON_UNIQUE)
app.connect("activate", start)
app.run([])
