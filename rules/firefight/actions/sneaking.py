"""Sneaking past guards: Stealth against each guard's Awareness."""

from collections.abc import Sequence
from dataclasses import replace

from rules.battlefield.rulings import standing_rulings
from rules.engine.protocols.stealth import Contest
from rules.engine.step import Step
from rules.firefight.actions.hiding import awareness_check, stealth_against, stealth_check
from rules.firefight.combat.tasks import roll_checks
from rules.model.encounter import Combatant, Encounter
from rules.stealth.follow_up import SharedStealth


class Stealth(SharedStealth):
    """Both editions' part of `rules.engine.protocols.stealth.Stealth`."""

    narrowly = 2

    def in_dim_light(self, encounter: Encounter) -> int:
        return int(encounter.rules.darkness.hiding_dim)

    def contest(self, step: Step, sneak: Combatant, guards: Sequence[Combatant], in_secret: bool) -> list[Contest]:
        """The guard wins a tie."""
        rules = step.encounter.rules
        checks = [(sneak, stealth_check(rules, sneak)), *((guard, awareness_check(rules, guard)) for guard in guards)]
        ruled = [
            (who, replace(check, modifiers=(*check.modifiers, *standing_rulings(step.encounter, who, "tasks"))))
            for who, check in checks
        ]
        own, *theirs = roll_checks(step, ruled, in_secret)
        return [stealth_against(own, total) for total in theirs]
