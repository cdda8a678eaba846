"""The whole log, and the dice box."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QShowEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QLineEdit, QPlainTextEdit

from desktop import theme
from desktop.desk import Desk
from desktop.gm.dice_faces import faces_of
from desktop.widgets import button, column, label, row, soon
from rules.actions.fight import RollDice
from rules.events import Event, Kind

_COLOURS: dict[Kind, str] = {"clock": theme.ACCENT, "wound": theme.DANGER, "move": theme.MUTED, "gm": theme.MUTED}


class LogDrawer(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.setProperty("role", "bar")
        self.setFixedHeight(210)
        self._desk = desk
        self._written: list[Event] = []
        self.text = QPlainTextEdit(readOnly=True, undoRedoEnabled=False)
        self.text.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.dice = QLineEdit(placeholderText="2d6+1, d100, 4dF…")
        self.dice.setFixedWidth(170)
        self.dice.returnPressed.connect(self._roll)
        close = button("", self.hide, "close", "flat", "Close the log (L)")
        top = row(label("Log", "name"), None, self.dice, button("Roll", self._roll, "dice-multiple"), close)
        self.setLayout(column(top, self.text, spacing=6, margin=8))
        self.hide()
        desk.document.changed.connect(soon(self, self._refresh))

    def toggle(self) -> None:
        self.setVisible(self.isHidden())

    def open_dice_box(self) -> None:
        self.show()
        self.dice.setFocus()
        self.dice.selectAll()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _roll(self) -> None:
        self._desk.perform(RollDice(self.dice.text()))

    def _refresh(self) -> None:
        if self.isHidden():
            return
        events, count = list(self._desk.encounter.log.events()), len(self._written)
        if count and (len(events) < count or events[count - 1] is not self._written[-1]):
            self.text.clear()
            count = 0
        cursor = QTextCursor(self.text.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        for event in events[count:]:
            if not cursor.atStart():
                cursor.insertBlock()
            cursor.insertText(event.text, _format(_COLOURS.get(event.kind, theme.TEXT), 13, event.kind == "clock"))
            dice = (f"{each.label}: {' '.join(faces_of(each)) or each.total}" for each in event.rolls)
            if small := " · ".join(filter(None, (*dice, event.detail))):
                cursor.insertText(f"   {small}", _format(theme.MUTED, 11))
        cursor.endEditBlock()
        self._written = events
        self.text.moveCursor(QTextCursor.MoveOperation.End)


def _format(colour: str, pixels: int, bold: bool = False) -> QTextCharFormat:
    made = QTextCharFormat()
    made.setForeground(QColor(colour))
    made.setFont(theme.font(pixels, bold))
    return made
