"""Turns commands into the menu bar, and binds their keys."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import get_args

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow

from desktop.desk import Desk
from desktop.feature import Command, Menu
from desktop.widgets import add_item


class Menus(QObject):
    def __init__(
        self, window: QMainWindow, desk: Desk, commands: Sequence[Command], on_map: Callable[[], bool]
    ) -> None:
        """`on_map` says whether an encounter is on show, as against the start page."""
        super().__init__(window)
        self._desk, self._on_map = desk, on_map
        self._actions: list[tuple[Command, QAction]] = []
        for name in get_args(Menu):
            own = [command for command in commands if command.menu == name]
            if not own:
                continue
            menu = window.menuBar().addMenu(f"&{name}")
            menu.aboutToShow.connect(self._grey_out)
            menu.aboutToHide.connect(self._arm)
            groups = list(dict.fromkeys(command.group for command in own))
            for _, group in groupby(sorted(own, key=lambda each: groups.index(each.group)), lambda each: each.group):
                menu.addSeparator()
                for command in group:
                    on = False if command.checked else None
                    action = add_item(menu, command.label, self._runner(command), command.icon, on)
                    self._actions.append((command, action))
        self._mode = ""
        desk.changed.connect(self._bind_keys)
        self._bind_keys()

    def _bind_keys(self) -> None:
        if self._mode != self._desk.mode:
            self._mode = self._desk.mode
            for command, action in self._actions:
                action.setShortcuts([QKeySequence(key) for key in command.keys if self._mode in command.modes])

    def _may(self, command: Command) -> bool:
        return (command.at_start or self._on_map()) and (command.enabled is None or command.enabled())

    def _runner(self, command: Command) -> Callable[[], None]:
        def run() -> None:
            with self._desk.warning_of_refusal():
                if self._may(command):
                    command.run()

        return run

    def _grey_out(self) -> None:
        for command, action in self._actions:
            action.setEnabled(self._may(command))
            if command.checked:
                action.setChecked(command.checked())

    def _arm(self) -> None:
        """Between menus every key is live and asks its command when pressed, so that none is ever stale."""
        for _, action in self._actions:
            action.setEnabled(True)
