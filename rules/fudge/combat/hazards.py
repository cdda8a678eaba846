"""Damage that comes from no attack (house): it is an offensive factor, with no margin to add."""

from collections.abc import Sequence

from rules.battlefield.destruction.hazards import SharedHazards
from rules.dice.modifiers import Check, Modifier
from rules.engine.protocols.hazards import Injury, UsualDamage
from rules.fudge.combat.blasts import falloff
from rules.fudge.combat.damage import defensive_factors
from rules.fudge.combat.hit_location import roll_uncalled
from rules.fudge.model.fight import FudgeEncounter, FudgeStep
from rules.fudge.model.ladder import shift
from rules.fudge.model.wounds import grade_for, inflict


class Hazards(SharedHazards):
    """Fudge's `Hazards`."""

    usual = UsualDamage(hit="4", blast="8", fire="3")

    def at_distance(self, encounter: FudgeEncounter, points: int, distance: float, radius: float) -> int:
        """A blast weakens as a grenade's does."""
        return points + falloff(encounter.rules, distance, radius)

    def injure(self, step: FudgeStep, injuries: Sequence[Injury]) -> None:
        """Takes cover and the defensive factors off each injury, and records the wound."""
        rules = step.encounter.rules
        for injury in injuries:
            victim = step[injury.who]
            location = roll_uncalled(step, victim, victim, injury.among)
            worn = [
                piece for piece in victim.character.armour if piece.protects(location) and not injury.ignores_armour
            ]
            damage = Check.of(
                "damage",
                "Damage",
                None,
                Modifier("damage", injury.points, "Damage"),
                shift("cover", "Cover as armour", -injury.cover.get(location, 0)),
                *defensive_factors(rules, victim.character, worn, piercing=0),
            )
            level = grade_for(rules.wounds, damage.total)
            told, seen = inflict(step, victim.id, [level], location) if level else ("no wound", "")
            text = f"{injury.cause} hits {victim.name}. Damage {damage.total}: {told}."
            step.log("wound", text, detail=damage.reasons(), target=victim.id, effect=seen)
