"""The page on which an encounter is prepared and played."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractSpinBox, QFrame, QLineEdit

from desktop.base.keyboard import ENTER
from desktop.context.feature import Command, Feature
from desktop.context.gm_context import GmContext, Mode
from desktop.context.tool import Tool
from desktop.gm.bars.log_drawer import LogDrawer
from desktop.gm.bars.status_line import StatusLine
from desktop.gm.bars.tool_bar import ToolBar
from desktop.gm.bars.turn_strip import TurnStrip
from desktop.gm.map_host import MapHost
from desktop.gm.panel.side_panel import SidePanel
from desktop.gm.prompt import Prompt
from desktop.gm.toast import Toast
from desktop.widgets import Picker, Segments, by_id, column, frame, grown, row, tip
from rules.controller.change import Part

_MODES: dict[str, Mode] = {"prep": "prep", "play": "play"}


class Workspace(QFrame):
    """The map, with the bars and panels around it."""

    def __init__(self, context: GmContext, features: Sequence[Feature], tools: Sequence[Tool]) -> None:
        super().__init__()
        self._context = context
        self.modes = Segments(
            [(key, key.title()) for key in _MODES], context.mode, lambda key: context.set_mode(_MODES[key])
        )
        self.floors = tip(Picker([], "", lambda key: context.show_floor(int(key))), "The floor that you are looking at")
        self.floors.setMaximumWidth(150)
        self.tools = ToolBar(context, tools)
        self.strip = TurnStrip(context)
        self.side = SidePanel(context, features)
        self.log = LogDrawer(context)
        self.status = StatusLine(context, self.log.toggle, self.log.open_dice_box)
        Toast(context)
        self.prompt = Prompt(context)
        layers = [*(feature.figures for feature in features if feature.figures), self.side.result.figures]
        MapHost(context, layers, self.side.take_options)
        corner = [feature.top_bar for feature in features if feature.top_bar]
        top = grown(row(self.modes, self.strip, self.floors, *corner, spacing=12), 1)
        top.setContentsMargins(8, 4, 10, 4)
        middle = grown(row(self.tools, grown(column(context.view, self.log, spacing=0), 0), self.side, spacing=0), 1)
        self.setLayout(grown(column(frame(top, "bar"), middle, self.status, spacing=0), 1))
        context.any_of(Part.MAP, context.floor_changed, context.mode_changed).connect(self._refresh)

    def commands(self) -> list[Command]:
        """The commands that work its own panels: Cancel, Roll, the log and the dice box."""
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
                lambda: self._context.draft is not None,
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
        if self._context.runner.waiting:
            self.prompt.confirm()
        else:
            self.side.card.roll()

    def _cancel(self) -> None:
        """Each press drops one thing, the latest first."""
        context = self._context
        if context.runner.waiting:
            context.runner.cancel()
        elif context.tool.cancel():
            context.sketched.emit()
        elif context.draft:
            context.set_draft(None)
        elif context.several and context.selected:
            context.select(context.selected.id)
        else:
            self.tools.put_back()
            if (
                context.acting
                and context.mode == "play"
                and not (context.selected and context.selected.id in context.acting)
            ):
                context.select(context.acting[0])
        context.view.setFocus()

    def _refresh(self) -> None:
        context = self._context
        self.modes.show_value(context.mode)
        floors = context.encounter.map.floors
        self.floors.setVisible(len(floors) > 1)
        self.floors.offer(by_id(floors), str(context.floor.id))
