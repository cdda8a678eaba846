"""What the party sees of an action while it happens."""

from collections.abc import Sequence
from dataclasses import dataclass

import shapely
from shapely.geometry.base import BaseGeometry

from maps.geometry.floor import FloorGeometry, floor_geometry
from maps.model.body import EYE
from maps.model.map import Floor, Point
from maps.queries.sight import view
from rules.battlefield.perception import floors_reached
from rules.effects.attacks import SeenAttack
from rules.effects.witness import Witness
from rules.model.encounter import Combatant, Encounter
from rules.model.marks import FightMark
from rules.party import sight
from rules.party.ground.lit_ground import looking_at
from rules.party.known_marks import known_marks
from rules.party.memory import strides
from rules.party.seen_attackers import attacker_in_view
from rules.party.seen_walks import stretches_seen


@dataclass(frozen=True)
class GmWitness(Witness):
    """The GM, who sees everything, and on whose map the party's fog opens too."""

    def views(self, who: Combatant, path: Sequence[Point]) -> tuple[tuple[BaseGeometry, ...], ...]:
        if all(viewer.id != who.id for viewer in sight.viewers(self.before)):
            return ()
        views = [sight.ground_glimpsed(self.after, who, at, facing) for at, facing in strides(path)]
        return (*views, (sight.ground_in_view(self.after, self.after.combatant(who.id)),))


@dataclass(frozen=True)
class PartyWitness(GmWitness):
    """The party. It answers from the same sight and memory as the players' view."""

    def sees(self, who: Combatant, at: Point) -> bool:
        return any(
            who.id in sight.seen(state) and state.combatant(who.id).at == at for state in (self.before, self.after)
        )

    def sees_attacker(self, attack: SeenAttack) -> bool:
        who = attack.actor and attacker_in_view(self.before, self.after, attack.actor.id, attack.pose)
        return who is not None and who.at == attack.origin

    def stretches(self, who: Combatant, path: Sequence[Point]) -> list[tuple[Point, ...]]:
        return stretches_seen(self.before, self.after, who, path)

    def sees_spot(self, floor: int, at: Point, flashing: bool = False) -> bool:
        if sight.in_sight(self.before, floor, at) or sight.in_sight(self.after, floor, at):
            return True
        state = self.before
        return flashing and any(
            shapely.intersects_xy(
                view(
                    looking_at(state.map, who, floor),
                    who.at,
                    EYE[who.stance],
                    who.facing if state.knowledge.by_facing else None,
                ),
                *at,
            )
            for who in sight.viewers(state)
            if floor in floors_reached(state, who.floor)
        )

    def floor(self, state: Encounter, floor: int) -> Floor:
        return sight.known_floor(state, floor)

    def geometry(self, floor: int, afterwards: bool = False) -> FloorGeometry:
        state = self.after if afterwards else self.before
        return floor_geometry(state.map.but(floors=(self.floor(state, floor),)), floor)

    def marks(self, floor: int) -> tuple[FightMark, ...]:
        return known_marks(self.after, floor)
