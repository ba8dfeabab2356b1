"""Windows in which one part hides another, though the tree calls both showing.

Usage: panes_qt.py LOG qt-tabs|qt-cascade|qt-table|qt-wide|qt-columns.
Clicks and edits are logged as the shared fixtures log them.
"""

import json
import os
import sys

from PyQt6 import QtWidgets

LOG = os.open(sys.argv[1], os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
KIND = sys.argv[2]


def log(event: str, name: str, value: str = "") -> None:
    os.write(LOG, json.dumps({"event": event, "name": name, "value": value, "pid": os.getpid()}).encode() + b"\n")


def qt_document(title: str, own: str) -> QtWidgets.QWidget:
    page = QtWidgets.QWidget(windowTitle=title)
    form, subject = QtWidgets.QFormLayout(page), QtWidgets.QLineEdit()
    subject.textEdited.connect(lambda text: log("edit", title, text))
    form.addRow("Subject:", subject)
    for name in ("Send", own):
        button = QtWidgets.QPushButton(name)
        button.clicked.connect(lambda _, name=name: log("click", f"{name}#{title}"))
        form.addRow(button)
    return page


def qt_documents(window: QtWidgets.QMainWindow) -> None:
    area = QtWidgets.QMdiArea()
    if KIND == "qt-tabs":
        area.setViewMode(QtWidgets.QMdiArea.ViewMode.TabbedView)
    window.setCentralWidget(area)
    window.addToolBar("Tools").addWidget(QtWidgets.QLineEdit(accessibleName="Filter"))
    window.show()
    for title, own, top in (("Letter", "Discard draft", 0), ("Invoice", "Mark as paid", 30)):
        inner = area.addSubWindow(qt_document(title, own))
        inner.setGeometry(0, top, 400, 220)
        inner.showMaximized() if KIND == "qt-tabs" else inner.show()


def qt_table(window: QtWidgets.QMainWindow) -> None:
    table = QtWidgets.QTreeWidget()
    table.setHeaderLabels(["Parcel"])
    table.addTopLevelItems([QtWidgets.QTreeWidgetItem([f"Parcel {n}"]) for n in range(100)])
    table.itemClicked.connect(lambda item: log("click", item.text(0)))
    table.header().setSectionsClickable(True)
    table.header().sectionClicked.connect(lambda: log("click", "header"))
    window.setCentralWidget(table)
    window.show()
    table.scrollToItem(table.topLevelItem(41), QtWidgets.QAbstractItemView.ScrollHint.PositionAtTop)


def qt_wide(window: QtWidgets.QMainWindow) -> None:
    table = QtWidgets.QTableWidget(30, 12)
    table.setHorizontalHeaderLabels([f"Week {n}" for n in range(12)])
    for column in range(12):
        table.setItem(0, column, QtWidgets.QTableWidgetItem(f"Sum {column}"))
    table.setItem(12, 3, QtWidgets.QTableWidgetItem("Total"))
    table.itemClicked.connect(lambda item: log("click", item.text()))
    table.horizontalHeader().sectionClicked.connect(lambda n: log("click", f"Week {n}"))
    table.verticalHeader().sectionClicked.connect(lambda: log("click", "row header"))
    window.setCentralWidget(table)
    window.show()
    table.setFixedHeight(table.horizontalHeader().height() + table.rowViewportPosition(12) + 12)
    if KIND == "qt-wide":
        table.horizontalScrollBar().setValue(2)
    else:
        table.verticalHeader().hide()


app = QtWidgets.QApplication(["panes"])
main = QtWidgets.QMainWindow(windowTitle="Panes")
main.resize(520, 380)
{"qt-table": qt_table, "qt-wide": qt_wide, "qt-columns": qt_wide}.get(KIND, qt_documents)(main)
app.exec()
