"""Rows of text to look at and pick from."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QTableWidget, QTableWidgetItem

_WIDEST = 300
_GAP = 14


class Cells(QTableWidget):
    """A table of text that cannot be edited, whose rows can be picked."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setWordWrap(False)
        self.setShowGrid(False)
        self.setStyleSheet("QTableView::item { padding-left: 5px; }")
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        header.setMaximumSectionSize(_WIDEST)
        header.setStretchLastSection(True)

    def fill(self, titles: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        self.clearSelection()
        self.setColumnCount(len(titles))
        self.setHorizontalHeaderLabels(titles)
        self.setRowCount(len(rows))
        for down, cells in enumerate(rows):
            for across, text in enumerate(cells):
                self.setItem(down, across, QTableWidgetItem(text))
        self.resizeColumnsToContents()
        for across in range(len(titles) - 1):
            self.setColumnWidth(across, self.columnWidth(across) + _GAP)

    def picked(self) -> list[int]:
        return sorted(index.row() for index in self.selectionModel().selectedRows())
