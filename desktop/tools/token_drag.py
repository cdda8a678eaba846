"""Dragging a combatant, or the handle that turns it."""

import math
from collections.abc import Iterator

import shapely
from PySide6.QtCore import Qt

from desktop.base.scheduler import IdleWork
from desktop.canvas.layers.tokens import handle_at
from desktop.canvas.pointer import Pointer
from desktop.context.gm_context import GmContext
from desktop.tools import several
from desktop.tools.context_menu import combatant_menu
from desktop.tools.gestures import adds_to_selection, is_drag, is_left, standing_place
from maps.base.words import listed
from maps.height.drops import floor_under
from maps.model.grid import bearing, towards
from maps.model.map import Point
from rules.actions import movement
from rules.actions.groups import MoveTogether, formation
from rules.actions.movement import Face, Move, Place
from rules.battlefield import falls, fires
from rules.battlefield.gunfire import zones
from rules.engine.orders import JUMP_DOWN, Order
from rules.model.encounter import Combatant, Encounter
from rules.model.view import Figure, Line, Mark, Ring, Role
from rules.party.reach import way
from rules.stealth.spotting import first_to_see

_HANDLE_GRAB = 9
_FACING_STEP = 15
_REST_MS = 80
"""A pointer that stays on one square for this long is likely to let go there."""


def _is_a_jump(context: GmContext, who: Combatant, to: Point) -> bool:
    """Whether a drag ends in open air, and the rules let this combatant jump."""
    encounter = context.encounter
    over_air = floor_under(encounter.map, who.floor, to) != who.floor
    return over_air and any(offer.key == JUMP_DOWN for offer in context.system.offers(encounter, who))


def path_figures(context: GmContext, who: Combatant, through: tuple[Point, ...]) -> Iterator[Figure]:
    """A path with the metres used and left, and whatever is wrong with it."""
    encounter, path = context.encounter, (who.at, *through)
    if _is_a_jump(context, who, path[-1]):
        yield from falls.way_down(encounter, who, path[-1]).figures
        return
    allowance, cost = context.system.allowance(encounter, who), movement.cost_of(encounter, who, path)
    words = [f"{shapely.LineString(path).length if math.isinf(cost) else cost:.1f} m"]
    if cost <= allowance.left < math.inf:
        used, left = allowance.in_tenths(cost)
        words = [f"{used:.1f} m", f"{left:.1f} m left"]
        if cost > allowance.free and allowance.penalty:
            words.append(allowance.penalty)
    if allowance.supply and cost < math.inf:
        words.append(f"{cost * allowance.supply:.1f} supply")
    warnings = [breach.rstrip(".") for breach in movement.breaches(encounter, who, path)[:1]]
    if zones.along(encounter, who, path):
        warnings.append("crosses suppressing fire")
    if fires.walks_into_fire(encounter.map.floor(who.floor), path):
        warnings.append("goes through flames")
    if met := movement.surprise(encounter, who, path):
        warnings.append(f"will run into {met[0].name}")
    if watchers := first_to_see(encounter, who, path):
        warnings.append(f"comes into {listed([guard.name for guard in watchers])}'s view")
    role: Role = "warning" if warnings else "path"
    yield Line(role, path, " · ".join([*words, *warnings]))
    yield Ring(role, path[-1], who.size / 2)


class TokenDrag:
    """A drag of a combatant, and of all who are selected with it.

    In Play it walks a path; in Prep, or with Ctrl held, it lifts over everything.
    """

    def __init__(self, context: GmContext) -> None:
        self._context = context
        self._who: int | None = None
        self._press = Pointer((0.0, 0.0))
        self._turning = False
        self._walking = False
        self._facing: float | None = None
        self._path: tuple[Point, ...] = ()
        self._places: dict[int, Point] = {}
        """Where each of several would end up."""
        self._drawn: tuple[Encounter, tuple[Point, ...], tuple[Figure, ...]] | None = None
        self._ahead = IdleWork(context, _REST_MS, slice_ms=0)

    @property
    def active(self) -> bool:
        """Whether the button is down on a combatant or its handle."""
        return self._who is not None

    @property
    def dragged(self) -> bool:
        """Whether it has gone far enough to be more than a click."""
        return bool(self._path) or self._facing is not None

    def pressed(self, pointer: Pointer) -> bool:
        """Takes hold of what is under the pointer, or opens its menu. Gives False if there is nobody there."""
        if not is_left(pointer):
            if under := self._context.combatant_at(pointer):
                combatant_menu(self._context, under).popup(pointer.screen)
            return under is not None
        handle = self._handle()
        self._turning = handle is not None and math.dist(handle, pointer.at) <= _HANDLE_GRAB * pointer.pixel
        who = self._context.selected if self._turning else self._context.combatant_at(pointer)
        self._who, self._press = who.id if who else None, pointer
        if who and self._context.mode == "prep" and not adds_to_selection(pointer):
            self._select(who)
        return self.active

    def moved(self, pointer: Pointer) -> None:
        """Works out the path or the facing that letting go here would give."""
        context = self._context
        who = context.encounter.find(self._who)
        if who is None or not (self.dragged or is_drag(self._press, pointer)):
            return
        self._select(who)
        if self._turning:
            self._facing = round(bearing(who.at, pointer.at) / _FACING_STEP) * _FACING_STEP
            return
        to = standing_place(context.geometry, pointer)
        walking = context.mode == "play" and not pointer.modifiers & Qt.KeyboardModifier.ControlModifier
        if walking != self._walking or not self._path or (who.id, to) != context.dragging:
            self._walking = walking
            self._path = way(context.encounter, who, to) if walking else (who.at, to)
            context.dragging = (who.id, to) if walking else None
            self._places = formation(context.encounter, context.several, who, to, walking) if context.several else {}
            if walking and not self._places:
                self._ahead.start(context.document.game.precompute(Move(who.id, self._path[1:]), who.id))

    def released(self, pointer: Pointer) -> None:
        """Makes the move or the turn."""
        context, who, facing, path, places = self._context, self._who, self._facing, self._path, self._places
        self.cancel()
        if who is None:
            return
        if facing is not None:
            several.for_each(context, context.chosen, "turn {}", lambda each: Face(each.id, facing))
        elif not path and context.mode == "prep" and not self._turning:
            several.pick(context, who, self._press)
        elif path and self._walking and not places and _is_a_jump(context, context.encounter.combatant(who), path[-1]):
            context.set_draft(Order(actor=who, action=JUMP_DOWN, point=path[-1]))
        elif path and path[0] != path[-1] and self._walking:
            context.perform(MoveTogether(tuple(places.items())) if places else Move(who, path[1:]))
        elif path and path[0] != path[-1]:
            several.for_each(
                context, context.chosen, "place {}", lambda each: Place(each.id, places.get(each.id, path[-1]))
            )

    def cancel(self) -> bool:
        """Lets go without doing anything. Gives False if nothing was held."""
        was = self.active
        self._ahead.stop()
        self._places, self._drawn = {}, None
        self._who, self._facing, self._path, self._context.dragging = None, None, (), None
        return was

    def figures(self) -> Iterator[Figure]:
        """The path being dragged, or else the handle that turns the selected combatant."""
        who = self._context.encounter.find(self._who)
        if who and self._path:
            lifted = Line("draft", self._path), Ring("draft", self._path[-1], who.size / 2)
            yield from self._walk_figures(who) if self._walking else lifted
            for other in (other for other in self._context.several if other is not who and other.id in self._places):
                yield Ring("path" if self._walking else "draft", self._places[other.id], other.size / 2)
        elif handle := self._handle():
            if who and self._facing is not None:
                yield Line("draft", (who.at, towards(who.at, self._facing, who.size * 4)))
            yield Mark("handle", handle)

    def _walk_figures(self, who: Combatant) -> tuple[Figure, ...]:
        """They are kept, since most moves of the pointer stay within one square."""
        encounter, drawn = self._context.encounter, self._drawn
        if not drawn or drawn[0] is not encounter or drawn[1] is not self._path:
            drawn = self._drawn = encounter, self._path, tuple(path_figures(self._context, who, self._path[1:]))
        return drawn[2]

    def _select(self, who: Combatant) -> None:
        """Taking hold of one of several keeps them all."""
        others = [other.id for other in self._context.several if other is not who]
        self._context.select_several([*others, who.id] if who in self._context.several else [who.id])

    def _handle(self) -> Point | None:
        who = self._context.selected
        if who is None or who.floor != self._context.floor.id:
            return None
        facing = who.facing if self._facing is None else self._facing
        handle = handle_at(who.at, facing, who.size, self._context.view.camera.scale)
        # Over a neighbour it would take the click that is meant for them.
        others = (other for other in self._context.encounter.on_floor(who.floor) if other is not who)
        return None if any(math.dist(other.at, handle) < other.size * 0.7 for other in others) else handle
