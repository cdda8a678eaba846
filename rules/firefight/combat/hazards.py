"""Damage that comes from no attack, in both editions: it lands and wounds like a bullet [house]."""

from collections.abc import Callable, Sequence

from maps.model.body import spoken
from rules.battlefield.destruction.hazards import SharedHazards
from rules.battlefield.gunfire.locations import roll_locations
from rules.dice.notation import D10
from rules.engine.protocols.hazards import Injury, UsualDamage
from rules.engine.step import Step
from rules.firefight.combat.hits import Damage, Hit, Landed, seen_as
from rules.model.encounter import Encounter


class Hazards(SharedHazards):
    """The `Hazards` of an edition, given its way from landed hits to wounds and saves."""

    usual = UsualDamage(hit="2d6", blast="5d6", fire="1d6")

    def __init__(self, inflict: Callable[[Step, Sequence[Landed]], None]) -> None:
        self._inflict = inflict

    def at_distance(self, encounter: Encounter, points: int, distance: float, radius: float) -> int:
        """A blast is halved at the same share of its radius as a grenade is."""
        grenades = encounter.rules.grenades
        return points // 2 if distance * grenades.radius > radius * grenades.full_within else points

    def injure(self, step: Step, injuries: Sequence[Injury]) -> None:
        """Rolls each location, and wounds the victims one by one."""
        rules, hits = step.encounter.rules, [_as_hit(step, injury) for injury in injuries]
        wanted = [(f"Location on {step[hit.target].name}", hit.spots(rules), None) for hit in hits]
        spots = roll_locations(step, hits[0].table(rules), wanted)[0] if hits else []
        for injury, hit, spot in zip(injuries, hits, spots, strict=True):
            victim, landed = step[injury.who], [Landed(hit, spot, injury.points)]
            text = f"{injury.cause} hits {victim.name} in the {spoken(spot[0])} for {injury.points}."
            step.log("attack", text, target=victim.id, effect=seen_as(victim.name, landed))

            # Armour that is ignored is off for the moment, so that it neither stops nor wears.
            if injury.ignores_armour:
                step.update_character(victim.id, armour=type(victim.character).model_fields["armour"].default)
            self._inflict(step, landed)
            if injury.ignores_armour:
                step.update_character(victim.id, armour=victim.character.armour)


def _as_hit(step: Step, injury: Injury) -> Hit:
    """Where damage is doubled on the head before it meets armour, the cover is doubled with it."""
    head = step.encounter.rules.head_before_armour
    cover = {location: stops * (head if location == "head" else 1) for location, stops in injury.cover.items()}
    return Hit(injury.who, Damage(D10, bare=injury.ignores_armour), injury.among, cover)
