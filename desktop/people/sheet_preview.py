"""What was understood of a spreadsheet, with each guess open to change."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QShortcut
from PySide6.QtWidgets import QWidget

from desktop.base import theme
from desktop.people.cells import Cells
from desktop.widgets import add_item, column, explaining, frame, grown, label, popup_menu, scrolling
from maps.base.words import plural, sentence
from rules.pages.columns import Column
from rules.roster.reading import ImportedSheet
from rules.roster.writing import table_of

_NOTES_HEIGHT = 150
_MOST_NOTES = 500


class SheetPreview(QWidget):
    """The rows that were read, over the rows that were not and the notices."""

    def __init__(self, read: ImportedSheet, warnings: Callable[[ImportedSheet], list[str]]) -> None:
        super().__init__()
        self.read, self._warnings = read, warnings
        self._cells = Cells("Preview")
        self._cells.cellClicked.connect(self._offer_choices)
        QShortcut(Qt.Key.Key_Space, self._cells, self._offer_for_row, context=Qt.ShortcutContext.WidgetShortcut)
        self._changeable: dict[int, Column] = {}
        self._faults, self._notes = label(role="warning", wrap=True), label(role="heading", wrap=True)
        self._guesses = label(role="muted", wrap=True)
        self._below = scrolling(frame(column(self._faults, self._notes, None)))
        self.setLayout(grown(column(self._cells, self._guesses, self._below), 0))
        self._fill()

    def _fill(self) -> None:
        read = self.read
        titles, *rows = table_of(read.system, read.kind, read.things, ("", "0", "no"))
        self._changeable = {titles.index(each.title): each for each in read.changeable if each.title in titles}
        for cells, line in zip(rows, read.lines, strict=True):
            for across, each in self._changeable.items():
                cells[across] += "?  ▾" if each.title in line.guessed else "  ▾"
        self._cells.fill(titles, rows)
        guessed = [
            self._cells.item(down, across)
            for down, line in enumerate(read.lines)
            for across, each in self._changeable.items()
            if each.title in line.guessed
        ]
        for item in filter(None, guessed):
            item.setForeground(QColor(theme.ACCENT))
        self._guesses.setText(
            "A question mark is a guess from the name and the figures. Click it, or press Space, to change it."
        )
        self._guesses.setVisible(bool(guessed))
        self._show_notes()

    def _show_notes(self) -> None:
        faults = [sentence(fault) for fault in self.read.faults]
        left_out = [f"{plural(len(faults), 'row')} cannot be read, and will be left out:", *faults] if faults else []
        notes = [*self._warnings(self.read), *self.read.notices]
        for shown, lines in ((self._faults, left_out), (self._notes, notes)):
            shown.setText(first_few(lines, _MOST_NOTES))
            shown.setVisible(bool(lines))
        wanted = (len(left_out) + len(notes) + 1) * self._notes.fontMetrics().lineSpacing() * 5 // 4
        self._below.setFixedHeight(min(wanted, _NOTES_HEIGHT))

    def _offer_for_row(self) -> None:
        if self._changeable and self._cells.currentRow() >= 0:
            across = self._cells.currentColumn()
            self._offer_choices(
                self._cells.currentRow(), across if across in self._changeable else min(self._changeable)
            )

    def _offer_choices(self, down: int, across: int) -> None:
        if each := self._changeable.get(across):
            menu = popup_menu(self)
            for choice in each.choices:
                add_item(menu, sentence(choice), partial(self._choose, down, each.title, choice))
            cell = self._cells.visualRect(self._cells.model().index(down, across))
            menu.popup(self._cells.viewport().mapToGlobal(cell.bottomLeft()))

    def _choose(self, down: int, title: str, choice: str) -> None:
        with explaining(self, "That does not fit this row"):
            self.read = self.read.choosing(down, title, choice)
            self._fill()


def first_few(lines: list[str], most: int = 6) -> str:
    more = len(lines) - most
    return "\n".join([*lines[:most], f"…and {more} more."] if more > 0 else lines)
