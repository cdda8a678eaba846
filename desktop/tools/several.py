"""The selected combatants, be they one or several: choosing them by a box, and what can be done to them all."""

from collections.abc import Callable, Iterator

import shapely

from desktop.canvas.pointer import Pointer
from desktop.context.gm_context import GmContext
from desktop.tools.gestures import adds_to_selection
from maps.base.words import plural
from maps.editing.outlines import rectangle
from maps.model.body import STANCES, Stance
from maps.model.map import Point
from rules.actions.combatants import Remove, ReplaceCombatant
from rules.actions.groups import Together
from rules.actions.movement import Face, TakeStance
from rules.controller.taking_back import TakeBackMove, last_move
from rules.engine.apply import Action
from rules.model.encounter import Combatant
from rules.model.view import Figure, Ring, ShapeFigure

_RING = 0.8
"""The radius of the ring round each of several, in bases."""


def in_box(context: GmContext, a: Point, b: Point) -> list[int]:
    """Those on the floor in view who stand in the box between two corners."""
    box = shapely.MultiPoint([a, b]).envelope
    return [who.id for who in context.encounter.on_floor(context.floor.id) if shapely.intersects_xy(box, *who.at)]


def pick(context: GmContext, who: int, pointer: Pointer) -> None:
    """Selects a combatant alone or, with Shift, adds it or takes it out."""
    (context.toggle_selected if adds_to_selection(pointer) else context.select)(who)


def box_figure(a: Point, b: Point) -> Figure:
    """The box that is being dragged out."""
    return ShapeFigure("handle", shapely.LinearRing(rectangle(a, b)))


def rings(context: GmContext) -> Iterator[Figure]:
    """A ring round each, while several are selected."""
    yield from (Ring("selection", who.at, who.size * _RING) for who in context.several)


def names(people: list[Combatant]) -> str:
    """One by name, and more by their number."""
    return people[0].name if len(people) == 1 else plural(len(people), "combatant")


def for_each(context: GmContext, people: list[Combatant], label: str, action: Callable[[Combatant], Action]) -> None:
    """Takes an action for each of these people, as one step of Undo. `{}` in the label stands for them."""
    if people:
        context.perform(Together(tuple(map(action, people)), label.format(names(people))))


def change(context: GmContext, people: list[Combatant], label: str, **changes: object) -> None:
    for_each(context, people, label, lambda who: ReplaceCombatant(who.but(**changes)))


def turn(context: GmContext, degrees: float) -> None:
    for_each(context, context.chosen, "turn {}", lambda who: Face(who.id, who.facing + degrees))


def take_stance(context: GmContext, people: list[Combatant], stance: Stance) -> None:
    for_each(context, people, "change the stance of {}", lambda who: TakeStance(who.id, stance))


def next_stance(context: GmContext) -> None:
    if who := context.selected:
        take_stance(context, context.chosen, STANCES[(STANCES.index(who.stance) + 1) % len(STANCES)])


def toggle_hiding(context: GmContext, people: list[Combatant]) -> None:
    """Hides them all or, if all are hiding, brings them out."""
    hiding = not all(who.hiding for who in people)
    change(context, people, "hide {}" if hiding else "bring {} out of hiding", hiding=hiding)


def remove(context: GmContext, people: list[Combatant]) -> None:
    if people:
        context.perform(Together((Remove(tuple(who.id for who in people)),), f"remove {names(people)}"))


def move_to_take_back(context: GmContext, who: Combatant | None) -> TakeBackMove | None:
    """The last move of this combatant, if Undo still holds it."""
    return last_move(context.document.game.history.past, who.id) if who else None


def take_back(context: GmContext, who: Combatant | None) -> None:
    """Takes back a combatant's last move, and selects it for another try."""
    if move := move_to_take_back(context, who):
        context.perform(move, then=lambda: context.select(move.who))
