"""What the GM is working with: the document, the floor in view, the tool in hand, the order being put together."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, TypeAlias

from PySide6.QtCore import QObject, Signal, SignalInstance
from PySide6.QtWidgets import QWidget

from desktop.canvas.map_view import MapView
from desktop.canvas.pointer import Pointer
from desktop.context.action_runner import ActionRunner
from desktop.context.document import Document
from desktop.context.tool import Tool
from maps.base.errors import Refusal
from maps.geometry.floor import FloorGeometry, floor_geometry
from maps.model.map import Floor, Point
from rules.actions.prep import EditMap
from rules.controller.change import Change, Part
from rules.controller.game import PendingAction
from rules.engine.apply import Action, preview, turn_of
from rules.engine.orders import Order, Preview
from rules.engine.system import System
from rules.engine.systems import system_of
from rules.model.encounter import Combatant, Encounter
from rules.planning.threat import Threat

Mode: TypeAlias = Literal["prep", "play"]

_GRAB_PIXELS = 11


class _Relay(QObject):
    fired = Signal()


class GmContext(QObject):
    """The state that every panel and tool of the GM's window shares, with a signal for each part of it.

    The signals are sent once all of the state is up to date. Opening a file sends all five that end in `_changed`.
    """

    encounter_changed = Signal()
    """`Document.changed` tells what changed, and `any_of` picks out parts of the encounter."""
    selection_changed = Signal()
    """Other combatants are selected, or nobody."""
    tool_changed = Signal()
    """Another tool is in hand, or the tool has changed its own options."""
    floor_changed = Signal()
    """Another floor is in view."""
    mode_changed = Signal()
    sketched = Signal()
    """Something that follows the pointer has changed: only the maps and the hint need drawing again."""
    drafted = Signal()
    """The order on the card has changed."""
    said = Signal(str, bool)
    """A message for the GM, and whether it is a warning."""
    _parts_changed = Signal(Part)
    raise_tab = Signal(QWidget)
    sheet_wanted = Signal(int)
    put_tool_back = Signal()

    def __init__(self, document: Document, window: QWidget, view: MapView) -> None:
        super().__init__(window)
        self.document = document
        self.window = window
        """The parent of every dialog, which keeps them on the GM's display."""
        self.view = view
        self.runner = ActionRunner(document)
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
        self._several: tuple[int, ...] = ()
        self._selected_floor: int | None = None
        self._acting: tuple[int, ...] = ()
        self._preview: Preview | None = None
        self._announced: dict[str, object] = {}
        document.opened.connect(self._start_afresh)
        document.changed.connect(self._follow)
        self.runner.refused.connect(self.warn)

    @property
    def encounter(self) -> Encounter:
        """The encounter as it stands."""
        return self.document.encounter

    @property
    def map_on_show(self) -> bool:
        """Whether the map is on show, and not the start page."""
        return self.view.isVisible()

    @property
    def system(self) -> System:
        """The encounter's rule system."""
        return system_of(self.encounter)

    @property
    def floor(self) -> Floor:
        """The floor in view."""
        return self.encounter.map.floor_or_first(self._floor)

    @property
    def geometry(self) -> FloorGeometry:
        """The geometry of the floor in view."""
        return floor_geometry(self.encounter.map, self.floor.id)

    @property
    def selected(self) -> Combatant | None:
        """The selected combatant, if any."""
        return self.encounter.find(self._selected)

    @property
    def several(self) -> list[Combatant]:
        """All who are selected, if that is more than one. `selected` is among them."""
        there = [who for who in self.encounter.on_floor(self.floor.id) if who.id in self._several]
        return there if len(there) > 1 else []

    @property
    def chosen(self) -> list[Combatant]:
        """All who are selected, be they several, one or none."""
        return self.several or ([self.selected] if self.selected else [])

    @property
    def acting(self) -> tuple[int, ...]:
        """Whose go it is."""
        return self._acting

    @property
    def passing(self) -> tuple[int, ...]:
        """Those whose go a pass would end. Those who can only move go together, but for players who hold a phone."""
        turn, on_phones = turn_of(self.encounter), self.document.game.own_dice
        if turn and turn.moves_only and (group := tuple(who for who in self._acting if who not in on_phones)):
            return group
        return tuple(who for who in self._acting if who == self._selected) or self._acting[:1]

    @property
    def preview(self) -> Preview | None:
        """What the order on the card would do."""
        if self.draft and self._preview is None:
            self._preview = preview(self.encounter, self.draft)
        return self._preview

    def any_of(self, *subjects: Part | SignalInstance) -> SignalInstance:
        """One signal for several: it is sent with each of these signals, and when one of these parts changes.

        It lasts as long as the window, so ask for it once.
        """
        relay, parts = _Relay(self), Part(0)
        for subject in subjects:
            if isinstance(subject, Part):
                parts |= subject
            else:
                subject.connect(relay.fired)
        self._parts_changed.connect(lambda changed: relay.fired.emit() if changed & parts else None)
        return relay.fired

    def perform(
        self, action: Action, *, anyway: bool = False, type_dice: bool = False, then: Callable[[], object] | None = None
    ) -> bool:
        """Takes an action as one step of Undo, and gives whether it has happened.

        The GM is told of a refusal, and asked about a breach or for dice. `then` is called once it has happened.
        """
        if self.runner.waiting and self.runner.waiting.questions:
            self.warn("Answer the question on the map first, or cancel it with Esc.")
            return False
        return self.runner.attempt(PendingAction(action, anyway, type_dice, then))

    def edit_floor(self, floor: Floor, label: str) -> bool:
        """Replaces a floor of the map, as one step of Undo with this label."""
        return self.perform(EditMap(self.encounter.map.with_floor(floor), label))

    def say(self, text: str) -> None:
        """Shows a notice over the map."""
        self.said.emit(text, False)

    def warn(self, text: str) -> None:
        """Shows a warning over the map."""
        self.said.emit(text, True)

    @contextmanager
    def warning_of_refusal(self) -> Iterator[None]:
        """Ends the block at a `Refusal`, and shows it as a warning."""
        try:
            yield
        except Refusal as refusal:
            self.warn(str(refusal))

    def set_mode(self, mode: Mode) -> None:
        """Switches to Prep or Play, and takes up that mode's first tool."""
        self.tool.put_down()
        self.mode = mode
        self.set_draft(None)
        if mode == "play" and self._acting and not self.selected:
            self._pick(self._acting[0])
        self.put_tool_back.emit()
        self._announce()
        self.sketched.emit()

    def show_floor(self, floor: int) -> None:
        """Brings a floor into view."""
        self.tool.cancel()
        self._floor = floor
        self._announce()
        self.sketched.emit()

    def use(self, tool: Tool) -> None:
        """Puts down the tool in hand, and takes up this one."""
        if tool is not self.tool:
            self.tool.put_down()
            self.tool = tool
            self.view.setCursor(tool.cursor)
            tool.taken_up()
            self._announce()

    def select(self, who: int | None) -> None:
        """Selects a combatant, or nobody. The view goes to the combatant's floor."""
        self.select_several(() if who is None else (who,))

    def select_several(self, people: Sequence[int]) -> None:
        """Selects these combatants. The panel shows the last."""
        self._pick(people[-1] if people else None)
        self._several = tuple(people)
        self._announce()

    def toggle_selected(self, who: int) -> None:
        """Adds a combatant to the selection, or takes it out unless it is the only one."""
        others = [other.id for other in self.chosen if other.id != who]
        self.select_several(others if others and len(others) < len(self.chosen) else [*others, who])

    def set_draft(self, order: Order | None) -> None:
        """Puts an order on the card, or closes the card."""
        if order != self.draft:
            self.draft, self._preview = order, None
            self._apply_presets()
            # Dice that are being asked for belong to the order that was on the card.
            if self.runner.waiting and not self.runner.waiting.by_a_player:
                self.runner.cancel()
            self.drafted.emit()

    def _apply_presets(self) -> None:
        if self.draft and (shown := self.preview):
            unmade = (choice for choice in shown.choices if choice.key not in self.draft.choices)
            if presets := {choice.key: choice.preset for choice in unmade if choice.preset}:
                self.draft, self._preview = self.draft.choosing(**presets), None

    def combatant_at(self, pointer: Pointer) -> Combatant | None:
        """The combatant under the pointer, if any. In Play that may be one who shows from another floor."""
        shown = self.view.scene.other_tokens if self.view.scene and self.mode == "play" else ()
        across = filter(None, (self.encounter.find(token.id) for token in shown))
        near = [
            ((who.floor != self.floor.id, distance), who)
            for who in (*self.encounter.on_floor(self.floor.id), *across)
            if (distance := math.dist(who.at, pointer.at)) <= max(who.size * 0.6, _GRAB_PIXELS * pointer.pixel)
        ]
        return min(near, key=lambda pair: pair[0])[1] if near else None

    def _pick(self, who: int | None) -> None:
        if who != self._selected:
            self._selected, self._several = who, ()
            self.set_draft(None)
        if self.selected:
            self._floor = self._selected_floor = self.selected.floor

    def _start_afresh(self) -> None:
        self.tool.cancel()
        self._floor = self._selected = None
        self._acting = self._several = ()
        self.mode = "prep" if self.encounter.setup is None else "play"

    def _follow(self, change: Change) -> None:
        """The view follows the selected combatant to another floor, and the selection whoever's go has just come."""
        turn = turn_of(self.encounter)
        if (who := self.selected) and who.floor != self._selected_floor:
            self._pick(who.id)
        before, self._acting = self._acting, turn.acting if turn else ()
        self.set_draft(None)
        if self._acting and self._acting != before and (self._selected not in self._acting or len(before) < 2):
            self._pick(self._acting[0])
        if change.opened:
            self._announced.clear()
        self._announce()
        self._parts_changed.emit(change.parts)
        self.encounter_changed.emit()

    def _announce(self) -> None:
        """Sends the signal of each subject that differs from when it was last sent."""
        self._announce_one("mode", self.mode, self.mode_changed)
        self._announce_one("tool", self.tool, self.tool_changed)
        self._announce_one("floor", self.floor.id, self.floor_changed)
        selection = self.selected.id if self.selected else None, [who.id for who in self.several]
        self._announce_one("selection", selection, self.selection_changed)

    def _announce_one(self, subject: str, value: object, signal: SignalInstance) -> None:
        if subject not in self._announced or self._announced[subject] != value:
            self._announced[subject] = value
            signal.emit()
