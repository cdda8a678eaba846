"""Puts right the scale of a map that was measured wrongly."""

from dataclasses import dataclass
from typing import ClassVar

from maps.editing.scaling import scaled_point, scaled_points
from maps.model import Map, Point
from rules.party.knowledge import News
from rules.step import Step
from rules.systems import system_of


@dataclass(frozen=True)
class Rescale:
    """Swaps in a map that is the old one scaled by `factors`. Everyone keeps their place on it."""

    map: Map
    factors: Point
    label: ClassVar[str] = "rescale the map"

    def run(self, step: Step) -> None:
        now, factors = step.encounter, self.factors
        step.change(
            map=self.map,
            combatants=tuple(each.but(at=scaled_point(each.at, factors)) for each in now.combatants),
            zones=tuple(
                zone.but(rings=tuple(scaled_points(ring, factors) for ring in zone.rings)) for zone in now.zones
            ),
            # Remembered ground would now uncover places that the party has never seen.
            knowledge=now.knowledge.but(memories=(), news=News()),
        )
        system_of(now).rescale(step, factors)
        if now.fight is not None:
            step.tell("gm", "The GM changes the map's scale.")
