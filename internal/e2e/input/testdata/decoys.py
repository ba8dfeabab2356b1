"""Qt windows in which input that nobody asked for would do harm.

Usage: decoys.py LOG KIND, which is a function below. Events are logged as the shared fixtures log them.
"""

import json
import os
import sys
from collections.abc import Callable

from PyQt6 import QtCore, QtGui, QtWidgets

LOG = os.open(sys.argv[1], os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)


def log(event: str, name: str, value: object = "") -> None:
    os.write(LOG, json.dumps({"event": event, "name": name, "value": str(value)}).encode() + b"\n")


def counter(column: QtWidgets.QVBoxLayout) -> None:
    """A text that changes under a field, as a list of suggestions would."""
    subject, left, form = QtWidgets.QLineEdit(), QtWidgets.QLabel("80 characters left"), QtWidgets.QFormLayout()
    subject.textChanged.connect(lambda text: left.setText(f"{80 - len(text)} characters left"))
    subject.textChanged.connect(lambda text: log("value", "Subject", text))
    form.addRow("Subject:", subject)
    form.addRow("", left)
    insert = QtWidgets.QPushButton("Insert date")
    insert.setFocusPolicy(QtCore.Qt.FocusPolicy.NoFocus)
    insert.clicked.connect(lambda: subject.insert("Monday"))
    column.addLayout(form)
    column.addSpacing(40)
    column.addWidget(insert)
    column.addStretch()


def slider(column: QtWidgets.QVBoxLayout) -> None:
    """End and Home would move the slider, which has the focus."""
    volume, form = QtWidgets.QSlider(QtCore.Qt.Orientation.Horizontal), QtWidgets.QFormLayout()
    volume.setValue(30)
    volume.valueChanged.connect(lambda value: log("value", "Volume", value))
    form.addRow("Volume:", volume)
    form.addRow("Note:", QtWidgets.QLineEdit("abc"))
    preset = QtWidgets.QLineEdit()
    preset.setEnabled(False)
    form.addRow("Preset:", preset)
    column.addLayout(form)
    column.addStretch()
    volume.setFocus()


def panes(column: QtWidgets.QVBoxLayout) -> None:
    """A list right beside a form whose spin buttons fill its width."""
    folders, view, page = QtWidgets.QListWidget(), QtWidgets.QScrollArea(), QtWidgets.QWidget()
    folders.addItems([f"Folder {i}" for i in range(80)])
    folders.verticalScrollBar().valueChanged.connect(lambda value: log("value", "Folders", value))
    form = QtWidgets.QVBoxLayout(page)
    form.setContentsMargins(0, 0, 0, 0)
    for i in range(30):
        count = QtWidgets.QSpinBox()
        count.setValue(40)
        count.valueChanged.connect(lambda value: log("value", "Count", value))
        form.addWidget(QtWidgets.QLabel(f"Crate {i}"))
        form.addWidget(count)
    view.setWidgetResizable(True)
    view.setWidget(page)
    view.verticalScrollBar().valueChanged.connect(lambda value: log("scroll", "Form", value))
    row = QtWidgets.QHBoxLayout()
    row.setSpacing(0)
    row.addWidget(folders)
    row.addWidget(view)
    column.addLayout(row)


def link(column: QtWidgets.QVBoxLayout) -> None:
    """A link beside a drop-down whose list is drawn in the window, and lets clicks through."""
    window = column.parentWidget()
    options = QtWidgets.QListWidget(window)
    options.addItems(["Post", "Courier", "Freight", "Pickup"])
    options.hide()

    class DropDown(QtWidgets.QComboBox):
        def showPopup(self) -> None:
            options.setGeometry(self.x(), self.y() - 2, self.width(), 90)
            options.show()
            options.raise_()

    remove, carrier, row = QtWidgets.QLabel('<a href="x">Remove this item</a>'), DropDown(), QtWidgets.QHBoxLayout()
    remove.linkActivated.connect(lambda _: log("value", "Remove"))
    carrier.addItem("Post")
    carrier.setMinimumWidth(160)
    QtGui.QShortcut(QtGui.QKeySequence("Escape"), window).activated.connect(options.hide)
    row.addWidget(remove)
    row.addWidget(carrier)
    row.addStretch()
    column.addLayout(row)
    column.addStretch()


def sentences(column: QtWidgets.QVBoxLayout) -> None:
    """The tooltip that is the name comes long after one that only starts with it."""
    shapes: dict[str, Callable[[float, float], bool]] = {
        "Publish the whole site": lambda x, y: 5 < abs(x) + abs(y) < 10,
        "Polish": lambda x, y: x < y and max(abs(x), abs(y)) < 9,
        "Sand": lambda x, y: abs(x) < abs(y) + 1 < 10,
        "Wax": lambda x, y: max(abs(x), abs(y)) < 9 and (x < -3 or y < -3),
        "Buff": lambda x, y: max(abs(x), abs(y)) < 9 and x * y > -2,
        "Publish": lambda x, y: x * x + y * y < 81 and (x < 0 or abs(y) > 4),
    }
    bar = QtWidgets.QToolBar()
    for tooltip, shape in shapes.items():
        pixels = b"".join(bytes([40, 40, 40, 255 * shape(x - 9.5, y - 9.5)]) for y in range(20) for x in range(20))
        picture = QtGui.QImage(pixels, 20, 20, QtGui.QImage.Format.Format_RGBA8888)
        action = bar.addAction(QtGui.QIcon(QtGui.QPixmap.fromImage(picture.copy())), "")
        action.setToolTip(tooltip)
        action.triggered.connect(lambda _, tooltip=tooltip: log("click", tooltip))
    column.addWidget(bar)
    column.addStretch()


def shift(column: QtWidgets.QVBoxLayout) -> None:
    """Leaving the first field adds a row, which puts each field in the place of the next."""
    form, fields = QtWidgets.QFormLayout(), {name: QtWidgets.QLineEdit() for name in ["Name", "Street", "Town"]}
    fields["Street"].setText("Quay")
    for name, field in fields.items():
        field.textChanged.connect(lambda text, name=name: log("value", name, text))
        form.addRow(name + ":", field)
    form.addRow(QtWidgets.QLabel("We deliver on weekdays"))
    form.addRow(QtWidgets.QLabel("Returns are free"))
    complaint = QtWidgets.QLabel("A name is required")
    complaint.setFixedHeight(fields["Name"].sizeHint().height())

    class Watcher(QtCore.QObject):
        def eventFilter(self, _: QtCore.QObject, event: QtCore.QEvent) -> bool:
            if event.type() == QtCore.QEvent.Type.FocusIn and complaint.parent() is None:
                form.insertRow(1, complaint)
            return False

    fields["Town"].installEventFilter(Watcher(form))
    column.addLayout(form)
    column.addStretch()


def terms(column: QtWidgets.QVBoxLayout) -> None:
    """A few drop-downs over a long text."""
    view, page = QtWidgets.QScrollArea(), QtWidgets.QWidget()
    form = QtWidgets.QFormLayout(page)
    for i in range(4):
        size = QtWidgets.QComboBox()
        size.addItems(["Small", "Medium"])
        size.currentTextChanged.connect(lambda text: log("value", "Size", text))
        form.addRow(f"Crate {i}", size)
    for i in range(120):
        form.addRow(QtWidgets.QLabel(f"Clause number {i} of the terms"))
    view.setWidgetResizable(True)
    view.setWidget(page)
    view.verticalScrollBar().valueChanged.connect(lambda value: log("scroll", "Form", value))
    column.addWidget(view)


def digits(column: QtWidgets.QVBoxLayout) -> None:
    """A field that has the focus, and drops all but digits."""
    phone, form = QtWidgets.QLineEdit("12"), QtWidgets.QFormLayout()
    phone.setValidator(QtGui.QRegularExpressionValidator(QtCore.QRegularExpression("[0-9]*")))
    phone.textChanged.connect(lambda text: log("value", "Phone", text))
    form.addRow("Phone:", phone)
    column.addLayout(form)
    column.addStretch()


def emacs(column: QtWidgets.QVBoxLayout) -> None:
    """Neither ctrl+a nor shift+End selects, and the caret is at the start."""

    class Entry(QtWidgets.QLineEdit):
        def keyPressEvent(self, event: QtGui.QKeyEvent) -> None:
            if not event.matches(QtGui.QKeySequence.StandardKey.SelectAll) and event.key() != QtCore.Qt.Key.Key_End:
                super().keyPressEvent(event)

    name, form = Entry("Untitled"), QtWidgets.QFormLayout()
    name.setCursorPosition(0)
    name.returnPressed.connect(lambda: log("value", "Saved", name.text()))
    form.addRow("Name:", name)
    column.addLayout(form)
    column.addStretch()
    name.setFocus()


def silent(column: QtWidgets.QVBoxLayout) -> None:
    """A field that has the focus, and shows nothing of what it is given."""
    phrase, form = QtWidgets.QLineEdit(), QtWidgets.QFormLayout()
    phrase.setEchoMode(QtWidgets.QLineEdit.EchoMode.NoEcho)
    phrase.returnPressed.connect(lambda: log("value", "Passphrase", phrase.text()))
    phrase.returnPressed.connect(phrase.clear)
    form.addRow("Passphrase:", phrase)
    column.addLayout(form)
    column.addStretch()


def locked(column: QtWidgets.QVBoxLayout) -> None:
    """A disabled field, and a button that has the focus."""
    buy, form = QtWidgets.QPushButton("Buy"), QtWidgets.QFormLayout()
    buy.clicked.connect(lambda: log("click", "Buy"))
    form.addRow("Price:", QtWidgets.QLineEdit(enabled=False))
    column.addLayout(form)
    column.addWidget(buy)
    column.addStretch()
    buy.setFocus()


def advance(column: QtWidgets.QVBoxLayout) -> None:
    """A full code locks its field, shows a text under it, and sends the focus on to a slider."""
    code, verdict, form = QtWidgets.QLineEdit(), QtWidgets.QLabel(), QtWidgets.QFormLayout()
    volume = QtWidgets.QSlider(QtCore.Qt.Orientation.Horizontal)
    volume.valueChanged.connect(lambda value: log("value", "Volume", value))

    def check(text: str) -> None:
        if len(text) == 4:
            verdict.setText("The speaker is paired")
            code.setEnabled(False)
            volume.setFocus()

    code.textChanged.connect(check)
    play = QtWidgets.QPushButton("Play")
    play.clicked.connect(lambda: log("click", "Play"))
    form.addRow("Code:", code)
    form.addRow("", verdict)
    form.addRow("Volume:", volume)
    column.addLayout(form)
    column.addWidget(play)
    column.addStretch()


def astray(column: QtWidgets.QVBoxLayout) -> None:
    """A disabled field beside an empty one that has the focus, and one that takes text."""
    form = QtWidgets.QFormLayout()
    for name in ["Payee", "Cheque", "Memo"]:
        field = QtWidgets.QLineEdit(enabled=name != "Cheque")
        field.textChanged.connect(lambda text, name=name: log("value", name, text))
        form.addRow(name + ":", field)
    column.addLayout(form)
    column.addStretch()


def notes(column: QtWidgets.QVBoxLayout) -> None:
    """An empty text area that has the focus, and a disabled one."""
    form = QtWidgets.QFormLayout()
    for name in ["Notes", "Terms"]:
        area = QtWidgets.QPlainTextEdit(enabled=name == "Notes", maximumHeight=80)
        area.textChanged.connect(lambda area=area, name=name: log("value", name, area.toPlainText()))
        form.addRow(name + ":", area)
    column.addLayout(form)
    column.addStretch()


def main() -> None:
    app, window = QtWidgets.QApplication(["decoys"]), QtWidgets.QWidget()
    column = QtWidgets.QVBoxLayout(window)
    column.addWidget(QtWidgets.QLabel("Ready"))
    kinds = (
        counter,
        slider,
        panes,
        link,
        sentences,
        shift,
        terms,
        digits,
        emacs,
        silent,
        locked,
        advance,
        astray,
        notes,
    )
    {fill.__name__: fill for fill in kinds}[sys.argv[2]](column)
    window.resize(560, 360)
    window.show()
    app.exec()


main()
