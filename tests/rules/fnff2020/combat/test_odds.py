"""The card's odds, held against what the engine does with seeded dice."""

from collections import Counter
from math import sqrt

import pytest

from rules.dice.asking import Seeded
from rules.engine.apply import preview
from rules.engine.step import Step
from rules.fnff2020 import SYSTEM
from rules.fnff2020.actions.offers import plan
from rules.fnff2020.combat.situation import Situation
from rules.fnff2020.model import wound_track
from rules.fnff2020.model.gear import Layer
from rules.fnff2020.pages.templates import issue
from tests.support.floors.floor_plans import wall
from tests.support.fnff2020 import act, ash, fight, shot, vogel

TRIES = 800
CAR = wall(14.5, 8, 14.5, 12, top=1.0, material="car_body")
PIERCING = issue("Assault rifle", piercing_rounds=True)
CASES = {
    "a long shot on the open die": (ash(), vogel(at=(40, 10), damage=6), shot(), ()),
    "two shots": (ash(), vogel(armour=["Vest", "Leather"]), shot(fire="two"), ()),
    "point blank": (ash("Light pistol"), vogel(at=(6, 10), armour=["Leather"]), shot(), ()),
    "a called shot": (ash("Light pistol"), vogel(), shot(called="head"), ()),
    "a piercing burst over a car": (ash(PIERCING), vogel(armour=["Plate suit"], body=9), shot(fire="burst"), [CAR]),
    "full auto on a cyberarm": (
        ash("Submachine gun"),
        vogel(cyberware=["Left cyberarm"], body=9),
        shot(fire="auto"),
        (),
    ),
    "full auto on thin armour": (
        ash("Submachine gun"),
        vogel(armour=[Layer(name="Vest", torso=8)]),
        shot(fire="auto", rounds="4"),
        (),
    ),
    "a shotgun": (ash("Shotgun"), vogel(at=(22, 10), armour=["Vest"]), shot(fire="two"), ()),
    "a sword": (ash("Sword", fencing=3), vogel(at=(6, 10), dodge=5, armour=["Vest"]), act("hand_to_hand", 2), ()),
    "a grenade": (ash("Grenade", athletics=2), vogel(armour=["Plate suit"]), act("throw_grenade", point=(16, 10)), ()),
}


def rolled(encounter, asked):
    """The step after the order, for each of many seeds."""
    run = plan(Situation.of(encounter, asked)).run
    for seed in range(TRIES):
        run(step := Step(encounter, Seeded(seed)))
        yield step


def outcome(before, step):
    after = step[2].character
    if after.out:
        return "Dead" if after.dead else "Stunned"
    if after.damage > before.damage:
        return f"{wound_track.named(after.damage, step.encounter.rules).split()[0]} wound"
    return "Miss or no harm"


def agrees(times, chance):
    return abs(times / TRIES - chance) <= 4 * sqrt(chance * (1 - chance) / TRIES) + 1 / TRIES


@pytest.mark.parametrize("case", CASES)
def test_the_odds_of_each_outcome_match_its_frequency(case):
    attacker, target, asked, things = CASES[case]
    start, expected = fight(attacker, target, things=things), Counter()
    for result, chance in SYSTEM.tactics.outcomes(start, asked).items():
        expected["Miss or no harm" if result.harm == "unhurt" else result.label] += chance
    seen = Counter(outcome(target.character, step) for step in rolled(start, asked))
    assert sum(expected.values()) == pytest.approx(1)
    assert len(seen) > 2
    assert {
        label: (seen[label] / TRIES, expected[label])
        for label in seen | expected
        if not agrees(seen[label], expected[label])
    } == {}


@pytest.mark.parametrize(
    ("weapon", "asked"),
    [("Assault rifle", act("suppress", point=(15, 10), rounds="4")), ("Shotgun", shot()), ("Heavy pistol", shot())],
)
def test_each_chance_on_the_card_matches_its_frequency(weapon, asked):
    start = fight(ash(weapon, rifle=0), vogel(ref=1), vogel(name="Next", at=(16, 10.45), ref=1))
    hit = Counter()
    for step in rolled(start, asked):
        hit.update({event.target for event in step.events if " is hit in " in event.effect})
    rows = preview(start, asked).targets
    assert rows
    assert all(agrees(hit[row.target], row.chance) for row in rows)


def test_full_auto_on_layers_is_too_much_to_count_but_the_tactics_reckon_it():
    start = fight(ash("Assault rifle"), vogel(armour=["Plate suit"]))
    assert SYSTEM.tactics.outcomes(start, shot(fire="auto")) is None
    line = preview(start, shot()).targets[0].line
    harm = {way.label: way.harm for way in SYSTEM.tactics.estimates(start, *start.combatants, line)}
    assert harm["Full auto"] > harm["Burst"] > harm["One shot"] > 0
