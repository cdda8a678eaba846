"""The page that lists the keys."""

from collections.abc import Sequence

from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from desktop.base.keyboard import key_name, with_local_keys
from desktop.context.feature import Command
from desktop.context.tool import Tool
from desktop.widgets import button, column, dialog, frame, label, row, scrolling

_POINTER = (
    ("Click", "Attack an enemy, select a friend, open a door"),
    ("Shift+click", "Select an enemy"),
    ("Drag", "Move a combatant"),
    ("Ctrl+drag", "Put them anywhere, at no cost"),
    ("Right-click", "More for a combatant or door"),
    ("Space+drag", "Pan"),
    ("Wheel", "Zoom"),
)
_FIRST = "On the map"
_COLUMNS = 4


def show_keys(parent: QWidget, commands: Sequence[Command], tools: Sequence[Tool]) -> QDialog:
    """Opens the list of keys."""
    sections: dict[str, list[tuple[str, str]]] = {_FIRST: [(with_local_keys(key), text) for key, text in _POINTER]}
    for command in commands:
        if command.keys:
            key = key_name(command.keys[0])
            sections.setdefault(command.menu, []).append((key, command.label.rstrip("…")))
    for tool in tools:
        if tool.key:
            sections.setdefault(f"Tools in {' and '.join(map(str.title, tool.modes))}", []).append(
                (tool.key, tool.name)
            )
    grids = [QGridLayout() for _ in range(_COLUMNS)]
    for title, keys in sorted(sections.items(), key=lambda section: (section[0] != _FIRST, -len(section[1]))):
        grid = min(grids, key=QGridLayout.rowCount)
        grid.addWidget(label(title, "heading"), grid.rowCount(), 0, 1, 2)
        for key, text in keys:
            grid.addLayout(row(label(key, "tag"), None), grid.rowCount(), 0)
            grid.addWidget(label(text, wrap=True), grid.rowCount() - 1, 1)
        grid.setColumnStretch(1, 1)
        grid.setVerticalSpacing(4)
    body = frame(row(*(column(grid, None) for grid in grids), spacing=22))
    box = dialog(parent, "Keys", scrolling(body), button("Close", lambda: box.accept(), role="primary"))
    box.resize(1200, 660)
    box.show()
    return box
