"""A Qt form that opens with its first field selected, and whose Tags show no sign of the focus.

Usage: contacts.py LOG. Events are logged as the shared fixtures log them.
"""

import json
import os
import sys

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PyQt6.QtWidgets import (
    QApplication,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QMenu,
    QPushButton,
    QTabWidget,
    QWidget,
)

LOG = os.open(sys.argv[1], os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)


def log(event: str, name: str, value: str = "") -> None:
    os.write(LOG, json.dumps({"event": event, "name": name, "value": value}).encode() + b"\n")


class Tags(QLineEdit):
    """Draws no caret or ring, and logs the keys that crash KeePassXC's field of that name."""

    def paintEvent(self, _: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setBrush(Qt.GlobalColor.white)
        painter.setPen(Qt.GlobalColor.darkGray)
        painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
        painter.setPen(Qt.GlobalColor.black)
        painter.drawText(self.rect().adjusted(4, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, self.text())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End) and not self.text():
            log("crash", "Tags")
        super().keyPressEvent(event)


def split_button(text: str) -> QWidget:
    """Returns a flat one with its text on the left, which looks like a combo box."""
    whole, face, arrow = QWidget(), QPushButton(text), QPushButton("▼")
    whole.setStyleSheet(
        "QPushButton { background: white; border: 1px solid gray; padding: 4px; text-align: left; }"
        "QPushButton:hover { background: #dde6f0; }"
    )
    face.clicked.connect(lambda: log("click", text))
    menu = QMenu(whole)
    menu.addAction("Send flowers")
    menu.aboutToShow.connect(lambda: log("open", text))
    arrow.clicked.connect(lambda: menu.popup(whole.mapToGlobal(whole.rect().bottomLeft())))
    row = QHBoxLayout(whole, spacing=0)
    row.setContentsMargins(0, 0, 0, 0)
    row.addWidget(face, 1)
    row.addWidget(arrow)
    return whole


def groups() -> QTabWidget:
    tabs = QTabWidget()
    for name in ["Friends", "Family", "Colleagues"]:
        tabs.addTab(QLabel("Nobody yet"), name)
    tabs.tabBar().setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
    tabs.tabBar().addAction("Detach", lambda: log("menu", "Detach"))
    return tabs


def menu_button(text: str, entry: str) -> QPushButton:
    button = QPushButton(text, maximumWidth=90)
    menu = QMenu(button)
    menu.addAction(entry, lambda: log("menu", entry))
    button.clicked.connect(lambda: menu.popup(button.mapToGlobal(button.rect().bottomLeft())))
    return button


def suggest(field: QLineEdit, text: str) -> None:
    """Shows text over the next field from the first key on. As in a page, a click does not close it."""
    box = QLabel(text, field.parentWidget(), visible=False)
    box.setStyleSheet("background: white; border: 1px solid gray; padding: 4px;")
    field.textEdited.connect(lambda: box.setGeometry(field.x(), field.y() + field.height() + 2, field.width(), 31))
    field.textEdited.connect(box.show)


def main() -> None:
    app = QApplication(sys.argv[:1])
    window = QWidget()
    form = QFormLayout(window)
    fields = {
        "Name": QLineEdit("Untitled"),
        "Company": QLineEdit(enabled=False),
        "Tags": Tags(),
        "Town": QLineEdit(placeholderText="Where they live"),
        "Street": QLineEdit(),
        "Flat": QLineEdit(),
        "Born": QLineEdit("03/04/99"),
    }
    for name, field in fields.items():
        field.textChanged.connect(lambda text, name=name: log("value", name, text))
        form.addRow(name + ":", field)
    form.addRow("Greeting:", split_button("Send a card"))
    form.addRow(groups())
    form.addRow(menu_button("Share", "By post"))
    archive, undo = QPushButton("Archive", maximumWidth=90), QPushButton("Undo", window, visible=False)
    undo.move(280, 4)
    archive.clicked.connect(undo.show)
    undo.clicked.connect(lambda: log("click", "Undo"))
    form.addRow(archive)
    form.setContentsMargins(12, 40, 12, 12)
    suggest(fields["Street"], "Mill Lane, Leeds")
    fields["Name"].selectAll()
    window.setWindowTitle("Contacts")
    window.setFixedSize(380, 460)
    window.show()
    app.exec()


main()
