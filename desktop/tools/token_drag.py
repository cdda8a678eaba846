"""Dragging a combatant, or the handle that turns it."""

import math
from collections.abc import Iterator

import shapely
from PySide6.QtCore import Qt

from desktop.canvas.pointer import Pointer
from desktop.desk import Desk
from desktop.tools.context_menu import combatant_menu
from desktop.tools.gestures import is_drag, is_left, standing_place
from desktop.widgets import SpareTime
from maps.grid import bearing, towards
from maps.model import Point
from rules import zones
from rules.actions import movement
from rules.actions.movement import Face, Move, Place
from rules.encounter import Combatant
from rules.scenes.foresight import foresee
from rules.scenes.parts import way
from rules.view import Figure, Line, Mark, Ring, Role

_HANDLE_GAP = 26
_HANDLE_GRAB = 9
_FACING_STEP = 15
_REST_MS = 80
"""A pointer that stays on one square for this long is likely to let go there."""


def path_figures(desk: Desk, who: Combatant, through: tuple[Point, ...]) -> Iterator[Figure]:
    """A path with the metres used and left, and whatever is wrong with it."""
    encounter, path = desk.encounter, (who.at, *through)
    allowance, cost = desk.system.allowance(encounter, who), movement.cost_of(encounter, who, path)
    words = [f"{shapely.LineString(path).length if math.isinf(cost) else cost:.1f} m"]
    if cost <= allowance.left < math.inf:
        words.append(f"{allowance.left - cost:.1f} m left")
        if cost > allowance.free and allowance.penalty:
            words.append(allowance.penalty)
    warnings = [breach.rstrip(".") for breach in movement.breaches(encounter, who, path)[:1]]
    if zones.along(encounter, who, path):
        warnings.append("crosses suppressing fire")
    role: Role = "warning" if warnings else "path"
    yield Line(role, path, " · ".join([*words, *warnings]))
    yield Ring(role, path[-1], who.size / 2)


class TokenDrag:
    """In Play a drag walks a path. In Prep, or with Ctrl held, it lifts the combatant and puts it down anywhere."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._who: int | None = None
        self._press = Pointer((0.0, 0.0))
        self._turning = False
        self._walking = False
        self._facing: float | None = None
        self._path: tuple[Point, ...] = ()
        self._ahead = SpareTime(desk, _REST_MS)

    @property
    def active(self) -> bool:
        return self._who is not None

    @property
    def dragged(self) -> bool:
        """It has gone far enough to be more than a click."""
        return bool(self._path) or self._facing is not None

    def pressed(self, pointer: Pointer) -> bool:
        if not is_left(pointer):
            if under := self._desk.combatant_at(pointer):
                combatant_menu(self._desk, under).popup(pointer.screen)
            return under is not None
        handle = self._handle()
        self._turning = handle is not None and math.dist(handle, pointer.at) <= _HANDLE_GRAB * pointer.pixel
        who = self._desk.selected if self._turning else self._desk.combatant_at(pointer)
        self._who, self._press = who.id if who else None, pointer
        if who and self._desk.mode == "prep":
            self._desk.select(who.id)
        return self.active

    def moved(self, pointer: Pointer) -> None:
        desk = self._desk
        who = desk.encounter.find(self._who)
        if who is None or not (self.dragged or is_drag(self._press, pointer)):
            return
        if desk.selected is not who:
            desk.select(who.id)
        if self._turning:
            self._facing = round(bearing(who.at, pointer.at) / _FACING_STEP) * _FACING_STEP
            return
        to = standing_place(desk.survey, pointer)
        walking = desk.mode == "play" and not pointer.modifiers & Qt.KeyboardModifier.ControlModifier
        if walking != self._walking or not self._path or (who.id, to) != desk.dragging:
            self._walking = walking
            self._path = way(desk.encounter, who, to) if walking else (who.at, to)
            desk.dragging = (who.id, to) if walking else None
            if walking:
                self._ahead.start(foresee(desk.encounter, Move(who.id, self._path[1:]), who.id))

    def released(self, pointer: Pointer) -> None:
        who, facing, path = self._who, self._facing, self._path
        self.cancel()
        if who is not None and facing is not None:
            self._desk.perform(Face(who, facing))
        elif who is not None and path and path[0] != path[-1]:
            self._desk.perform(Move(who, path[1:]) if self._walking else Place(who, path[-1]))

    def cancel(self) -> bool:
        was = self.active
        self._ahead.stop()
        self._who, self._facing, self._path, self._desk.dragging = None, None, (), None
        return was

    def figures(self) -> Iterator[Figure]:
        who = self._desk.encounter.find(self._who)
        if who and self._path:
            lifted = Line("draft", self._path), Ring("draft", self._path[-1], who.size / 2)
            yield from path_figures(self._desk, who, self._path[1:]) if self._walking else lifted
        elif handle := self._handle():
            if who and self._facing is not None:
                yield Line("draft", (who.at, towards(who.at, self._facing, who.size * 4)))
            yield Mark("handle", handle)

    def _handle(self) -> Point | None:
        who = self._desk.selected
        if who is None or who.floor != self._desk.floor.id:
            return None
        facing = who.facing if self._facing is None else self._facing
        handle = towards(who.at, facing, who.size / 2 + _HANDLE_GAP / self._desk.view.camera.scale)
        # Over a neighbour it would take the click that is meant for them.
        others = (each for each in self._desk.encounter.on_floor(who.floor) if each is not who)
        return None if any(math.dist(each.at, handle) < each.size * 0.7 for each in others) else handle
