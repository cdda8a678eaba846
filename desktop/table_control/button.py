"""The table's button in the top bar: its state at a glance, and the next step first in its menu."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QPushButton

from desktop import widgets
from desktop.base import theme
from desktop.base.keyboard import key_name
from desktop.context.feature import Command
from desktop.table_control.controller import State, TableController

_LOOKS: dict[State, tuple[str, str, str, str]] = {
    "off": ("off", "television-off", theme.MUTED, "Open the table"),
    "unplugged": ("lost", "power-plug-off", theme.DANGER, "Choose another display…"),
    "blank": ("blank", "eye-off", theme.ACCENT, "Go live"),
    "frozen": ("frozen", "snowflake", "#63c7ff", "Go live"),
    "live": ("live", "television-play", theme.GOOD, ""),
}
"""The word, icon and colour of each state, and the step that leads on from it."""


class TableButton(QPushButton):
    """The button that shows the table's state and drops down the Table menu."""

    def __init__(self, controller: TableController, commands: Sequence[Command]) -> None:
        """Makes the button for these commands, of which the first must be the next step."""
        super().__init__()
        self._controller, self._commands = controller, commands
        self.clicked.connect(self._drop_menu)
        self.setFixedWidth(130)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        controller.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        word, icon, colour, step = _LOOKS[self._controller.state]
        if self.text() != f"Table: {word}":
            self.setText(f"Table: {word}")
            self.setIcon(theme.icon(icon, colour))
            self.setStyleSheet("" if word == "off" else f"QPushButton {{ color: {colour}; border-color: {colour}; }}")
            widgets.tip(self, f"{step} (T)" if step else "The players see the map. B blanks it and F freezes it.")

    def _drop_menu(self) -> None:
        menu = widgets.popup_menu(self)
        first, *others = self._commands
        if step := _LOOKS[self._controller.state][3]:
            self._add(menu, first, step)
            menu.setDefaultAction(menu.actions()[0])
        group = None
        for command in others:
            if command.group != group:
                group = command.group
                menu.addSeparator()
            self._add(menu, command, command.label)
        widgets.drop_down(menu, self)

    def _add(self, menu: QMenu, command: Command, text: str) -> None:
        keys = key_name(command.keys[0]) if command.keys else ""
        on = command.checked() if command.checked else None
        widgets.add_item(menu, f"{text}\t{keys}", lambda: self._run(command), command.icon, on)

    def _run(self, command: Command) -> None:
        with self._controller.context.warning_of_refusal():
            command.run()
