"""Grenades: the roll to land one. `rules.firefight.actions.attacks.grenades` has the scatter and the blast."""

from maps.model.facts import LineOfFire
from maps.model.map import Point
from rules.dice.odds import Odds
from rules.engine.orders import Preview
from rules.engine.system import Outcome
from rules.firefight.actions.attacks.grenades import GrenadeSteps, Toss, possible_hits, throwing, throwing_range
from rules.firefight.actions.attacks.throwables import throwing_a_flare
from rules.firefight.combat.range_bands import band_of
from rules.fnff.combat import damage, defence
from rules.fnff.combat.attack import Attack, attack_check, roll_attack
from rules.fnff.combat.exchange import face_and_reveal, hindrances
from rules.fnff.combat.outcomes import blast_outcomes
from rules.fnff.combat.range_bands import Approach
from rules.fnff.combat.situation import Situation
from rules.fnff.model.fight import FnffStep
from rules.fnff.model.gear import Carried


def lob(situation: Situation, grenade: Carried, line: LineOfFire) -> Attack | None:
    """The throw as an attack on the spot, which counts as a small target [house]. None if it is too far."""
    band = band_of(line, throwing_range(situation), situation.rules)
    if band is None:
        return None
    against = defence.of_object(situation, "the spot", "small", Approach(line, band))
    return Attack(
        situation.who, attack_check(situation, grenade.skill, grenade.accuracy, line.in_front), (against,), None
    )


def _toss(situation: Situation, grenade: Carried, line: LineOfFire, spot: Point) -> Toss | None:
    if (attack := lob(situation, grenade, line)) is None:
        return None
    (against,) = attack.defences

    def roll(step: FnffStep) -> tuple[bool, str, str]:
        face_and_reveal(step, attack, spot)
        (opposed,) = roll_attack(step, attack, against.checks)[1]
        return bool(opposed.hits), f"{opposed.attack} against {opposed.against}", opposed.working

    checks = (attack.to_hit.check, *against.checks)
    return Toss(checks, attack.chances()[0], against.approach.band, hindrances(situation, grenade), roll)


def grenade_outcomes(situation: Situation, preview: Preview) -> Odds[Outcome]:
    """The odds of how a throw leaves the person nearest the spot. A miss may scatter and still catch them."""
    target = situation.encounter.combatant(preview.targets[0].target)
    return blast_outcomes(possible_hits(situation, target.id, preview.chance or 0.0), target.character, situation.rules)


_STEPS = GrenadeSteps(_toss, damage.inflict)
THROW_GRENADE = throwing(_STEPS)
THROW_A_FLARE = throwing_a_flare(_STEPS, Carried(name="Flare", kind="grenade", skill="athletics"))
