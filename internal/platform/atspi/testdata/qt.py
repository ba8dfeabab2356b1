"""The form of gtk.py in Qt: qt.py [ROWS]."""

import sys
from collections.abc import Callable

from PyQt6 import QtWidgets as W
from PyQt6.QtCore import Qt

ROWS = int(sys.argv[1]) if len(sys.argv) > 1 else 50


def report(text: str) -> None:
    print("got", text, file=sys.stderr, flush=True)


def box(*children: W.QWidget, vertical: bool = False) -> W.QWidget:
    made = W.QFrame()
    layout = W.QVBoxLayout(made) if vertical else W.QHBoxLayout(made)
    layout.setContentsMargins(0, 0, 0, 0)
    for child in children:
        layout.addWidget(child)
    return made


def button(name: str, then: Callable[[], object] = lambda: None) -> W.QWidget:
    made = W.QPushButton(name)
    made.clicked.connect(lambda: report(name))
    made.clicked.connect(lambda: then())
    return made


def fill(menu: W.QMenu, *names: str) -> W.QMenu:
    for name in names:
        menu.addAction(name).triggered.connect(lambda _, name=name: report(name))
    return menu


def window(*rows: W.QWidget) -> W.QWidget:
    made = W.QMainWindow()
    made.setWindowTitle("Form")
    made.setCentralWidget(box(*rows, vertical=True))
    made.resize(620, 420)
    windows.append(made)
    return made


def ask() -> None:
    dialog = W.QDialog(main)
    dialog.setWindowTitle("Question")
    W.QVBoxLayout(dialog).addWidget(button("Answer", dialog.accept))
    dialog.exec()


def scroll() -> None:
    for area in (items, rows):
        area.verticalScrollBar().setValue(area.verticalScrollBar().maximum() // 2)


app = W.QApplication([])
windows: list[W.QWidget] = []

probe, victim, off = button("Probe"), button("Victim"), button("Off")
probe.setStyleSheet("background: #ff00ff; border: 0; min-width: 90px; min-height: 30px")
off.setEnabled(False)
status = W.QLabel("Ready")
line = box(status, victim, probe, off)

label, name, masked = W.QLabel("Name"), W.QLineEdit("Ada"), W.QLineEdit("hunter2")
notes = W.QPlainTextEdit("one two\nthree")
label.setBuddy(name)
name.setPlaceholderText("Your name")
name.textChanged.connect(lambda text: report(f"name={text}"))
masked.setEchoMode(W.QLineEdit.EchoMode.Password)
notes.setFixedHeight(50)

agree, colour, slider, more = (
    W.QCheckBox("Agree"),
    W.QComboBox(),
    W.QSlider(Qt.Orientation.Horizontal),
    W.QPushButton("More"),
)
agree.toggled.connect(lambda: report("Agree"))
colour.addItems(["Red", "Green", "Blue"])
colour.setCurrentIndex(1)
slider.setValue(30)
slider.valueChanged.connect(lambda value: report(f"slider={value}"))
more.setMenu(fill(W.QMenu(more), "Rename", "Delete"))

pages, items, rows = W.QTabWidget(), W.QScrollArea(), W.QTableWidget(ROWS, 2)
pages.addTab(button("Front"), "Near")
pages.addTab(button("Back"), "Far")
pages.currentChanged.connect(lambda page: report(f"page={page}"))
items.setWidget(box(*(button(f"Item {i}") for i in range(40)), vertical=True))
rows.setHorizontalHeaderLabels(["Title", "Size"])
for row in range(ROWS):
    rows.setItem(row, 0, W.QTableWidgetItem(f"Row {row}"))

loose = fill(W.QMenu(), "Cut", "Paste")
context: W.QWidget = button("Context", lambda: loose.popup(context.mapToGlobal(context.rect().bottomLeft())))
commands = box(
    button("Relabel", lambda: status.setText("Changed to something longer")),
    button("Add", lambda: line.layout().addWidget(button("Added"))),
    button("Hide", victim.hide),
    button("Scroll", scroll),
    button("Ask", ask),
    button("Twin", lambda: window(button("Other")).show()),
    context,
)
main = window(
    commands, line, box(label, name, masked, notes), box(agree, colour, slider, more), box(pages, items, rows)
)
fill(fill(main.menuBar().addMenu("File"), "New", "Open").addMenu("Recent"), "First", "Second")
fill(main.menuBar().addMenu("Help"), "About")
main.show()
app.exec()
