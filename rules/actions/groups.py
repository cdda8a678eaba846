"""What the GM does to several combatants at once, as one step of Undo."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from maps.model.map import Point
from maps.queries import paths
from rules.actions.movement import Move
from rules.battlefield import bodies
from rules.battlefield.distances import geometry_at
from rules.engine.apply import Action
from rules.engine.step import Step
from rules.model.encounter import Combatant, Encounter
from rules.party.reach import way


@dataclass(frozen=True)
class Together:
    """Takes these actions one after another. If any is refused, none happens."""

    actions: tuple[Action, ...]
    label: str

    def run(self, step: Step) -> None:
        for action in self.actions:
            action.run(step)


def formation(
    encounter: Encounter, group: Sequence[Combatant], leader: Combatant, to: Point, walking: bool
) -> dict[int, Point]:
    """Where each of a group ends up when its leader goes to a point.

    They keep their formation. A walker whom that would put in a wall, or newly beyond one, closes up instead.
    """
    geometry, (dx, dy) = geometry_at(encounter, leader), (to[0] - leader.at[0], to[1] - leader.at[1])
    places = {leader.id: to}
    arrived = encounter.without(who.id for who in group if who.id != leader.id).with_combatants(leader.but(at=to))
    for who in (who for who in group if who.id != leader.id):
        at = paths.standing_place(geometry, (who.at[0] + dx, who.at[1] + dy), snapped=False)
        if walking and paths.blocked(geometry, (to, at)):
            apart_already = paths.blocked(geometry, (leader.at, who.at))
            at = at if apart_already and paths.route(geometry, who.at, at, {}) else to
        arrived = arrived.but(combatants=(*arrived.combatants, who))
        places[who.id] = at = bodies.free_spot(arrived, who.but(at=at))
        arrived = arrived.with_combatants(who.but(at=at))
    return places


@dataclass(frozen=True)
class MoveTogether:
    """Walks each combatant to its place by its own way."""

    places: tuple[tuple[int, Point], ...]
    label: ClassVar[str] = "move together"

    def run(self, step: Step) -> None:
        for who, to in [(step[who], to) for who, to in self.places if step[who].at != to]:
            # A passenger has come along with the driver already.
            if step[who.id].at == who.at:
                # One may stop on a fellow who has yet to set off.
                Move(who.id, way(step.encounter, step[who.id], to)[1:], pausing=True).run(step)
