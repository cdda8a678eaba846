"""What the GM is working with: the document, the floor in view, the tool in hand, the order being put together."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal, TypeAlias

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from desktop.canvas.map_view import MapView
from desktop.canvas.pointer import Pointer
from desktop.document import Document
from desktop.performer import Attempt, Performer
from desktop.tools.tool import Tool
from maps.errors import Refusal
from maps.model import Floor, Point
from maps.survey import Survey, survey
from rules.actions.prep import EditMap
from rules.encounter import Combatant, Encounter
from rules.engine import Action, preview, turn_of
from rules.orders import Order, Preview
from rules.planning.threat import Threat
from rules.system import System
from rules.systems import system_of

Mode: TypeAlias = Literal["prep", "play"]

_GRAB_PIXELS = 11


class Desk(QObject):
    changed = Signal()
    """The encounter, mode, floor, tool or selected combatant has changed."""
    sketched = Signal()
    """Something that follows the pointer has changed: only the maps and the hint need drawing again."""
    drafted = Signal()
    said = Signal(str, bool)
    raise_tab = Signal(QWidget)
    sheet_wanted = Signal(int)
    put_tool_back = Signal()

    def __init__(self, document: Document, window: QWidget) -> None:
        super().__init__(window)
        self.document = document
        self.window = window
        """The parent of every dialog, which keeps them on the GM's display."""
        self.view = MapView(document.decoded, window)
        self.performer = Performer(document)
        self.mode: Mode = "prep"
        self.tool = Tool()
        self.draft: Order | None = None
        """The order on the card."""
        self.dragging: tuple[int, Point] | None = None
        """Who is being dragged along a path, and to where."""
        self.shared_threat: Threat | None = None
        """The threat map that the table shows."""
        self._floor: int | None = None
        self._selected: int | None = None
        self._selected_floor: int | None = None
        self._acting: tuple[int, ...] = ()
        self._preview: Preview | None = None
        document.opened.connect(self._start_afresh)
        document.changed.connect(self._follow)
        self.performer.refused.connect(self.warn)

    @property
    def encounter(self) -> Encounter:
        return self.document.encounter

    @property
    def map_on_show(self) -> bool:
        """False on the start page."""
        return self.view.isVisible()

    @property
    def system(self) -> System:
        return system_of(self.encounter)

    @property
    def floor(self) -> Floor:
        return self.encounter.map.floor_or_first(self._floor)

    @property
    def survey(self) -> Survey:
        return survey(self.encounter.map, self.floor.id)

    @property
    def selected(self) -> Combatant | None:
        return self.encounter.find(self._selected)

    @property
    def acting(self) -> tuple[int, ...]:
        """Whose go it is."""
        return self._acting

    @property
    def passing(self) -> tuple[int, ...]:
        """Those whose go a pass would end."""
        turn = turn_of(self.encounter)
        if turn and turn.moves_only:
            return self._acting
        return tuple(who for who in self._acting if who == self._selected) or self._acting[:1]

    @property
    def preview(self) -> Preview | None:
        """What the order on the card would do."""
        if self.draft and self._preview is None:
            self._preview = preview(self.encounter, self.draft)
        return self._preview

    def perform(
        self, action: Action, *, anyway: bool = False, type_dice: bool = False, then: Callable[[], object] | None = None
    ) -> bool:
        """One undo step. The GM is told of a refusal, and asked about a breach or for dice; `then` follows success."""
        if self.performer.waiting and self.performer.waiting.questions:
            self.warn("Answer the question on the map first, or cancel it with Esc.")
            return False
        return self.performer.attempt(Attempt(action, anyway, type_dice, then))

    def edit_floor(self, floor: Floor, label: str) -> bool:
        return self.perform(EditMap(self.encounter.map.with_floor(floor), label))

    def say(self, text: str) -> None:
        self.said.emit(text, False)

    def warn(self, text: str) -> None:
        self.said.emit(text, True)

    @contextmanager
    def warning_of_refusal(self) -> Iterator[None]:
        """A `Refusal` ends the block and floats over the map."""
        try:
            yield
        except Refusal as refusal:
            self.warn(str(refusal))

    def set_mode(self, mode: Mode) -> None:
        self.tool.cancel()
        self.mode = mode
        self.set_draft(None)
        if mode == "play" and self._acting and not self.selected:
            self._pick(self._acting[0])
        self.put_tool_back.emit()
        self.changed.emit()

    def show_floor(self, floor: int) -> None:
        self.tool.cancel()
        self._floor = floor
        self.changed.emit()

    def use(self, tool: Tool) -> None:
        if tool is not self.tool:
            self.tool.put_down()
            self.tool = tool
            self.view.setCursor(tool.cursor)
            tool.taken_up()
            self.changed.emit()

    def select(self, who: int | None) -> None:
        self._pick(who)
        self.changed.emit()

    def set_draft(self, order: Order | None) -> None:
        if order != self.draft:
            self.draft, self._preview = order, None
            # Dice that are being asked for belong to the order that was on the card.
            self.performer.cancel()
            self.drafted.emit()

    def combatant_at(self, pointer: Pointer) -> Combatant | None:
        near = [
            (distance, each)
            for each in self.encounter.on_floor(self.floor.id)
            if (distance := math.dist(each.at, pointer.at)) <= max(each.size * 0.6, _GRAB_PIXELS * pointer.pixel)
        ]
        return min(near, key=lambda each: each[0])[1] if near else None

    def _pick(self, who: int | None) -> None:
        if who != self._selected:
            self._selected = who
            self.set_draft(None)
        if self.selected:
            self._floor = self._selected_floor = self.selected.floor

    def _start_afresh(self) -> None:
        self.tool.cancel()
        self._floor = self._selected = None
        self._acting = ()
        self.mode = "prep" if self.encounter.setup is None else "play"

    def _follow(self) -> None:
        """The view follows the selected combatant to another floor, and the selection whoever's go has just come."""
        turn = turn_of(self.encounter)
        if (who := self.selected) and who.floor != self._selected_floor:
            self._pick(who.id)
        before, self._acting = self._acting, turn.acting if turn else ()
        self.set_draft(None)
        if self._acting and self._acting != before and (self._selected not in self._acting or len(before) < 2):
            self._pick(self._acting[0])
        self.changed.emit()
