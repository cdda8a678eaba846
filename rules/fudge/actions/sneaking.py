"""Sneaking past guards: the trait for hiding against each guard's Perception."""

from collections.abc import Sequence
from dataclasses import replace

from rules.battlefield.rulings import standing_rulings
from rules.engine.protocols.stealth import Contest
from rules.fudge.model.fight import FudgeCombatant, FudgeEncounter, FudgeStep
from rules.fudge.model.ladder import word
from rules.fudge.model.traits import rating, roll_for, total
from rules.stealth.follow_up import SharedStealth


class Stealth(SharedStealth):
    """Fudge's part of `rules.engine.protocols.stealth.Stealth`."""

    narrowly = 0

    def in_dim_light(self, encounter: FudgeEncounter) -> int:
        return encounter.rules.darkness.hiding_dim

    def contest(
        self, step: FudgeStep, sneak: FudgeCombatant, guards: Sequence[FudgeCombatant], in_secret: bool
    ) -> list[Contest]:
        encounter, rules = step.encounter, step.encounter.rules
        rolling = [(sneak, rules.roles.stealth), *((guard, rules.roles.perception) for guard in guards)]
        traits = [who.character.trait(role)[0] for who, role in rolling]
        levels = [
            total([*rating(encounter, who, role), *standing_rulings(encounter, who, "tasks")]) for who, role in rolling
        ]
        rolls = [roll_for(who, trait, level) for (who, _), trait, level in zip(rolling, traits, levels, strict=True)]
        dice = step.roll_together(*(replace(roll, who=None) if in_secret else roll for roll in rolls))
        own, *theirs = (level + rolled.total for level, rolled in zip(levels, dice, strict=True))

        # An opposed roll must be beaten (SRD). Under Death Munchkin the hider's result need only be met.
        return [
            Contest(own - result + rules.options.opposed, f"{traits[0]} {word(own)}", f"{trait} {word(result)}")
            for trait, result in zip(traits[1:], theirs, strict=True)
        ]
