"""Grenades: the roll to land one. `rules.firefight.actions.attacks.grenades` has the scatter and the blast."""

from dataclasses import replace

from maps.model.facts import LineOfFire
from maps.model.map import Point
from rules.dice.odds import Odds
from rules.engine.system import Outcome
from rules.firefight.actions.attacks import grenades
from rules.firefight.actions.attacks.grenades import GrenadeSteps, Toss, possible_hits, throwing, throwing_range
from rules.firefight.actions.attacks.throwables import throwing_a_flare
from rules.firefight.combat.range_bands import band_of
from rules.fnff2020.actions.handler import Fnff2020Action
from rules.fnff2020.combat import damage, modifiers
from rules.fnff2020.combat.attack import Shot
from rules.fnff2020.combat.exchange import face_and_reveal, hindrances, throw_check
from rules.fnff2020.combat.outcomes import blast_outcomes
from rules.fnff2020.combat.plan import Plan
from rules.fnff2020.combat.situation import Situation
from rules.fnff2020.model.fight import Fnff2020Step
from rules.fnff2020.model.gear import Carried


def toss(situation: Situation, grenade: Carried, line: LineOfFire, spot: Point) -> Toss | None:
    """The throw: REF + Athletics against the number for the range, which reaches BODY × 10 m. None if too far."""
    rules, who, reach = situation.rules, situation.who, throwing_range(situation)
    if line.distance > reach or (band := band_of(line, reach, rules)) is None:
        return None
    check = modifiers.attack_check(situation, grenade.skill, grenade.accuracy, line.in_front)
    shot = Shot(check, modifiers.number_to_meet(situation, band))

    # A 1 misses, and the scatter is its fumble [house].
    def roll(step: Fnff2020Step) -> tuple[bool, str, str]:
        face_and_reveal(step, who, check, spot)
        number, working = throw_check(step, who, check)
        if rules.die.fails(number):
            return False, "a 1 on the die", working
        return check.total + number >= shot.needs.total, f"{check.total + number} against {shot.needs.total}", working

    return Toss((check, shot.needs), shot.chance(rules), band, hindrances(situation, grenade), roll)


STEPS = GrenadeSteps(toss, damage.inflict)


def throw(situation: Situation) -> Plan:
    """Plans the throw of a grenade, with the odds for the person nearest the spot."""
    planned = Plan.of(grenades.throw(situation, STEPS))

    def outcomes() -> Odds[Outcome]:
        target = situation.encounter.combatant(planned.preview.targets[0].target)
        hits = possible_hits(situation, target.id, planned.preview.chance or 0.0)
        return blast_outcomes(hits, target.character, situation.rules)

    return replace(planned, outcomes=outcomes)


_THROWING = throwing(STEPS)
THROW_GRENADE = Fnff2020Action(_THROWING.offer, throw, _THROWING.available, button_label=_THROWING.button_label)
THROW_A_FLARE = throwing_a_flare(STEPS, Carried(name="Flare", kind="grenade", skill="athletics"))
