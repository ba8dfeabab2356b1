"""Windows in which one part hides another, though the tree calls both showing.

Usage: panes_qt.py LOG qt-tabs|qt-cascade|qt-table|qt-wide|qt-columns|qt-frozen|qt-frozen-row.
Clicks and edits are logged as the shared fixtures log them.
"""

import json
import os
import sys

from PyQt6 import QtGui, QtWidgets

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


def qt_frozen(window: QtWidgets.QMainWindow) -> None:
    """As in Qt's Frozen Column example, a second view of the model lies over the first columns, or the first row."""
    model = QtGui.QStandardItemModel(window)
    model.setHorizontalHeaderLabels(["Parcel", "Owner", *(f"Week {n}" for n in range(2, 12))])
    for row in range(40):
        texts = [f"Parcel {row}", f"Owner {row}", *(f"Sum {row}-{n}" for n in range(2, 12))]
        model.appendRow([QtGui.QStandardItem(text) for text in texts])
    table = QtWidgets.QTableView()
    frozen = QtWidgets.QTableView(table)
    for view in (table, frozen):
        view.setModel(model)
        view.setHorizontalScrollMode(QtWidgets.QAbstractItemView.ScrollMode.ScrollPerPixel)
        view.clicked.connect(lambda index: log("click", index.data()))
        view.horizontalHeader().sectionClicked.connect(lambda n: log("click", model.horizontalHeaderItem(n).text()))
    frozen.setSelectionModel(table.selectionModel())
    frozen.verticalHeader().hide()
    frozen.setFrameShape(QtWidgets.QFrame.Shape.NoFrame)
    frozen.horizontalScrollBar().setStyleSheet("height: 0")
    frozen.verticalScrollBar().setStyleSheet("width: 0")
    window.setCentralWidget(table)
    window.setFixedSize(720, 240)
    window.show()
    body = table.viewport().geometry()
    if KIND == "qt-frozen":
        for column in range(2, model.columnCount()):
            frozen.hideColumn(column)
        frozen.setGeometry(body.left(), table.frameWidth(), table.columnViewportPosition(2), body.bottom())
        table.verticalScrollBar().valueChanged.connect(frozen.verticalScrollBar().setValue)
        table.horizontalScrollBar().setValue(table.columnViewportPosition(3) - 30)
    else:
        for row in range(1, model.rowCount()):
            frozen.hideRow(row)
        frozen.horizontalHeader().hide()
        frozen.setGeometry(body.left(), body.top(), body.width(), table.rowHeight(0))
        table.horizontalScrollBar().valueChanged.connect(frozen.horizontalScrollBar().setValue)
        table.verticalScrollBar().setValue(10)


app = QtWidgets.QApplication(["panes"])
main = QtWidgets.QMainWindow(windowTitle="Panes")
main.resize(520, 380)
TABLES = {"qt-table": qt_table, "qt-wide": qt_wide, "qt-columns": qt_wide}
(TABLES | {"qt-frozen": qt_frozen, "qt-frozen-row": qt_frozen}).get(KIND, qt_documents)(main)
app.exec()
