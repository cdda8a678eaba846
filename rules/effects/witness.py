"""Who is watching an action. The GM sees all of it; `rules/party/witness.py` cuts it down to what the party sees."""

from collections.abc import Sequence
from dataclasses import dataclass

from shapely.geometry.base import BaseGeometry

from maps.geometry.floor import FloorGeometry, floor_geometry
from maps.model.map import Floor, Point
from rules.effects.attacks import SeenAttack
from rules.effects.marks import marks_on
from rules.model.encounter import Combatant, Encounter
from rules.model.marks import FightMark


@dataclass(frozen=True)
class Witness:
    """One who sees everything. Cues are made only from what a witness answers."""

    before: Encounter
    after: Encounter

    def sees(self, who: Combatant, at: Point) -> bool:
        """Whether a combatant is seen standing at this point, as the action begins or as it ends."""
        return True

    def sees_attacker(self, attack: SeenAttack) -> bool:
        """Whether whoever makes an attack is seen at its origin, at that moment."""
        return attack.actor is not None

    def stretches(self, who: Combatant, path: Sequence[Point]) -> list[tuple[Point, ...]]:
        """The parts of a path on which its walker is seen."""
        return [tuple(path)]

    def sees_spot(self, floor: int, at: Point, flashing: bool = False) -> bool:
        """Whether what happens at a spot is seen. What is `flashing` needs no other light."""
        return True

    def floor(self, state: Encounter, floor: int) -> Floor:
        """A floor as the witness believes it to be, before the action or after it."""
        return state.map.floor(floor)

    def geometry(self, floor: int, afterwards: bool = False) -> FloorGeometry:
        """What the witness believes to stand in the way of rounds and light."""
        return floor_geometry((self.after if afterwards else self.before).map, floor)

    def marks(self, floor: int) -> tuple[FightMark, ...]:
        """The marks on a floor that the witness knows of afterwards."""
        return marks_on(self.after, floor)

    def views(self, who: Combatant, path: Sequence[Point]) -> tuple[tuple[BaseGeometry, ...], ...]:
        """The fog that a walker clears at even steps along a path. It is empty for one who clears none."""
        return ()
