"""Puts right the scale of a map that was measured wrongly."""

from dataclasses import dataclass
from typing import ClassVar

from maps.editing.scaling import scaled_point, scaled_points
from maps.model.map import Map, Point
from rules.engine.step import Step
from rules.engine.systems import system_of
from rules.model.encounter import Combatant
from rules.model.knowledge import News


def _scaled(who: Combatant, factors: Point) -> Combatant:
    watch = who.watch and who.watch.scaled(factors)
    return who.but(at=scaled_point(who.at, factors), briefing=who.briefing.scaled(factors), watch=watch)


@dataclass(frozen=True)
class Rescale:
    """Swaps in a map that is the old one scaled by `factors`. Everyone keeps their place on it."""

    map: Map
    factors: Point
    label: ClassVar[str] = "rescale the map"

    def run(self, step: Step) -> None:
        encounter, factors = step.encounter, self.factors
        story = tuple(chapter.scaled(factors) for chapter in encounter.knowledge.story)
        step.update_encounter(
            map=self.map,
            combatants=tuple(_scaled(who, factors) for who in encounter.combatants),
            reserves=tuple(_scaled(who, factors) for who in encounter.reserves),
            triggers=tuple(trigger.scaled(factors) for trigger in encounter.triggers),
            sides=tuple(side.but(goal=side.goal.scaled(factors)) for side in encounter.sides),
            side_memories=tuple(memory.scaled(factors) for memory in encounter.side_memories),
            zones=tuple(
                zone.but(rings=tuple(scaled_points(ring, factors) for ring in zone.rings)) for zone in encounter.zones
            ),
            marks=tuple(mark.but(at=scaled_point(mark.at, factors)) for mark in encounter.marks),
            rulings=tuple(
                ruling.but(area=ruling.area and scaled_points(ruling.area, factors)) for ruling in encounter.rulings
            ),
            # Remembered ground would now uncover places that the party has never seen.
            knowledge=encounter.knowledge.but(memories=(), news=News(), last_seen=(), trails=(), story=story),
        )
        system_of(encounter).rescale(step, factors)
        if encounter.fight is not None:
            step.log("gm", "The GM changes the map's scale.")
