"""Turns commands into the menu bar, and binds their keys."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import get_args

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow

from desktop.base.keyboard import local_shortcut
from desktop.context.feature import Command, Menu
from desktop.context.gm_context import GmContext
from desktop.widgets import add_item, literal


class Menus(QObject):
    """The menu bar. A command's keys work only in its modes."""

    def __init__(
        self, window: QMainWindow, context: GmContext, commands: Sequence[Command], on_map: Callable[[], bool]
    ) -> None:
        """`on_map` says whether an encounter is on show, as against the start page."""
        super().__init__(window)
        self._context, self._on_map = context, on_map
        self._actions: list[tuple[Command, QAction]] = []
        for name in get_args(Menu):
            own = [command for command in commands if command.menu == name]
            if not own:
                continue
            menu = window.menuBar().addMenu(f"&{name}")
            menu.aboutToShow.connect(self._grey_out)
            menu.aboutToHide.connect(self._arm)
            groups = list(dict.fromkeys(command.group for command in own))
            for _, group in groupby(
                sorted(own, key=lambda command: groups.index(command.group)), lambda command: command.group
            ):
                menu.addSeparator()
                for command in group:
                    on = False if command.checked else None
                    action = add_item(menu, command.label, self.runner(command), command.icon, on)
                    self._actions.append((command, action))
        self._mode = ""
        context.mode_changed.connect(self._bind_keys)
        self._bind_keys()

    def _bind_keys(self) -> None:
        if self._mode != self._context.mode:
            self._mode = self._context.mode
            for command, action in self._actions:
                action.setShortcuts(
                    [QKeySequence(local_shortcut(key)) for key in command.keys if self._mode in command.modes]
                )

    def may(self, command: Command) -> bool:
        """Whether it can be done just now."""
        return (command.at_start or self._on_map()) and (command.enabled is None or command.enabled())

    def runner(self, command: Command) -> Callable[[], None]:
        """A function that does it if it may, and shows any refusal."""

        def run() -> None:
            with self._context.warning_of_refusal():
                if self.may(command):
                    command.run()

        return run

    def _grey_out(self) -> None:
        for command, action in self._actions:
            action.setEnabled(self.may(command))
            if command.reworded:
                action.setText(literal(command.reworded()))
            if command.checked:
                action.setChecked(command.checked())

    def _arm(self) -> None:
        """Between menus every key is live and asks its command when pressed, so that none is ever stale."""
        for command, action in self._actions:
            action.setEnabled(True)
            if command.reworded:
                action.setText(literal(command.label))
