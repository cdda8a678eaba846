"""The whole log, and the dice box."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QShowEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QLineEdit, QPlainTextEdit

from desktop.base import theme
from desktop.context.gm_context import GmContext
from desktop.gm.dice_faces import in_figures
from desktop.widgets import button, column, label, row, soon
from rules.actions.fight import RollDice
from rules.model.events import Event, Kind

_COLOURS: dict[Kind, str] = {"clock": theme.ACCENT, "wound": theme.DANGER, "move": theme.MUTED, "gm": theme.MUTED}


class LogDrawer(QFrame):
    """The drawer under the map that holds the log and the dice box."""

    def __init__(self, context: GmContext) -> None:
        super().__init__()
        self.setProperty("role", "bar")
        self.setFixedHeight(210)
        self._context = context
        self._written: list[Event] = []
        self._ends: list[int] = []
        """Where the text of each written event ends."""
        self.text = QPlainTextEdit(readOnly=True, undoRedoEnabled=False)
        self.text.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.dice = QLineEdit(placeholderText="2d6+1, d100, 4dF…")
        self.dice.setFixedWidth(170)
        self.dice.returnPressed.connect(self._roll)
        close = button("", self.hide, "close", "flat", "Close the log (L)")
        top = row(label("Log", "name"), None, self.dice, button("Roll", self._roll, "dice-multiple"), close)
        self.setLayout(column(top, self.text, spacing=6, margin=8))
        self.hide()
        context.encounter_changed.connect(soon(self, self._refresh))

    def toggle(self) -> None:
        """Opens or closes the drawer."""
        self.setVisible(self.isHidden())

    def open_dice_box(self) -> None:
        """Opens the drawer, ready for dice to be typed."""
        self.show()
        self.dice.setFocus()
        self.dice.selectAll()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _roll(self) -> None:
        self._context.perform(RollDice(self.dice.text()))

    def _refresh(self) -> None:
        if self.isHidden():
            return
        events = list(self._context.encounter.log.events())
        count = min(len(events), len(self._written))
        while count and events[count - 1] is not self._written[count - 1]:
            count -= 1

        # What was undone is cut off the end, and the rest stays.
        del self._ends[count:]
        cursor = QTextCursor(self.text.document())
        cursor.beginEditBlock()
        cursor.setPosition(self._ends[-1] if self._ends else 0)
        cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
        cursor.removeSelectedText()
        for event in events[count:]:
            if not cursor.atStart():
                cursor.insertBlock()
            cursor.insertText(event.text, _format(_COLOURS.get(event.kind, theme.TEXT), 13, event.kind == "clock"))
            dice = map(in_figures, event.rolls)
            working = event.detail.splitlines()
            # Working of several lines, such as one for each hit of a burst, is set out under its entry.
            below = working if len(working) > 1 else []
            if small := " · ".join(dice if below else (*dice, *working)):
                cursor.insertText(f"   {small}", _format(theme.MUTED, 11))
            for line in below:
                cursor.insertText(f"\n      {line}", _format(theme.MUTED, 12))
            self._ends.append(cursor.position())
        cursor.endEditBlock()
        self._written = events
        self.text.moveCursor(QTextCursor.MoveOperation.End)


def _format(colour: str, pixels: int, bold: bool = False) -> QTextCharFormat:
    made = QTextCharFormat()
    made.setForeground(QColor(colour))
    made.setFont(theme.font(pixels, bold))
    return made
