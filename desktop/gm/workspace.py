"""The page on which an encounter is prepared and played."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractSpinBox, QFrame, QLineEdit

from desktop.desk import Desk, Mode
from desktop.feature import Command, Feature
from desktop.gm.log_drawer import LogDrawer
from desktop.gm.map_host import MapHost
from desktop.gm.prompt import Prompt
from desktop.gm.side_panel import SidePanel
from desktop.gm.status_line import StatusLine
from desktop.gm.toast import Toast
from desktop.gm.tool_bar import ToolBar
from desktop.gm.turn_strip import TurnStrip
from desktop.keyboard import ENTER
from desktop.tools.tool import Tool
from desktop.widgets import Picker, Segments, by_id, column, frame, grown, row, tip

_MODES: dict[str, Mode] = {"prep": "prep", "play": "play"}


class Workspace(QFrame):
    def __init__(self, desk: Desk, features: Sequence[Feature], tools: Sequence[Tool]) -> None:
        super().__init__()
        self._desk = desk
        self.modes = Segments([(key, key.title()) for key in _MODES], desk.mode, lambda key: desk.set_mode(_MODES[key]))
        self.floors = tip(Picker([], "", lambda key: desk.show_floor(int(key))), "The floor that you are looking at")
        self.floors.setMaximumWidth(150)
        self.tools = ToolBar(desk, tools)
        self.strip = TurnStrip(desk)
        self.side = SidePanel(desk, features)
        self.log = LogDrawer(desk)
        self.status = StatusLine(desk, self.log.toggle, self.log.open_dice_box)
        Toast(desk)
        self.prompt = Prompt(desk)
        MapHost(desk, [*(feature.figures for feature in features if feature.figures), self.side.result.figures])
        corner = [feature.top_bar for feature in features if feature.top_bar]
        top = grown(row(self.modes, self.strip, self.floors, *corner, spacing=12), 1)
        top.setContentsMargins(8, 4, 10, 4)
        middle = grown(row(self.tools, grown(column(desk.view, self.log, spacing=0), 0), self.side, spacing=0), 1)
        self.setLayout(grown(column(frame(top, "bar"), middle, self.status, spacing=0), 1))
        desk.changed.connect(self._refresh)

    def commands(self) -> list[Command]:
        return [
            Command("Edit", "Cancel", self._cancel, ("Esc",), "close", group="cancel"),
            Command("View", "Log", self.log.toggle, ("L",), "script-text-outline", group="log"),
            Command("Fight", "Roll, or confirm", self._confirm, ("Return", "Enter"), "dice-d10-outline", group="dice"),
            Command(
                "Fight",
                "Type the dice",
                lambda: self.side.card.roll(type_dice=True),
                ("Shift+Return", "Shift+Enter"),
                "keyboard-outline",
                lambda: self._desk.draft is not None,
                group="dice",
            ),
            Command("Fight", "Dice box", self.log.open_dice_box, ("Ctrl+K",), "dice-multiple", group="dice"),
        ]

    def event(self, event: QEvent) -> bool:
        """Enter belongs to a field that is being typed in, but Qt would give it to the window's shortcut."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            typing = isinstance(self.focusWidget(), QLineEdit | QAbstractSpinBox)
            if typing and event.key() in ENTER:
                event.accept()
                return True
        return super().event(event)

    def _confirm(self) -> None:
        if self._desk.performer.waiting:
            self.prompt.confirm()
        else:
            self.side.card.roll()

    def _cancel(self) -> None:
        """Each press drops one thing, the latest first."""
        desk = self._desk
        if desk.performer.waiting:
            desk.performer.cancel()
        elif desk.tool.cancel():
            desk.sketched.emit()
        elif desk.draft:
            desk.set_draft(None)
        else:
            self.tools.put_back()
            if desk.acting and desk.mode == "play" and not (desk.selected and desk.selected.id in desk.acting):
                desk.select(desk.acting[0])
        desk.view.setFocus()

    def _refresh(self) -> None:
        desk = self._desk
        self.modes.show_value(desk.mode)
        floors = desk.encounter.map.floors
        self.floors.setVisible(len(floors) > 1)
        self.floors.offer(by_id(floors), str(desk.floor.id))
