"""Whole fights played at random, and what onlookers may learn from them."""

from functools import cache
from random import Random

import pytest

from maps.model.map import Window
from rules.actions.combatants import Add, Remove
from rules.actions.fight import Pass
from rules.dice.asking import Seeded
from rules.engine.apply import play, preview, turn_of
from rules.engine.step import Step
from rules.fnff import SYSTEM
from rules.fnff.model.house_rules import Options
from rules.fnff.pages import templates
from rules.model.encounter import Combatant
from tests.support.floors.floor_plans import area, prop, wall
from tests.support.fnff import fight, luger, order, scar, shot, staged
from tests.support.play import do
from tests.support.random_play import check_what_onlookers_hear, is_over, play_at_random

NAMES = ("Scar", "Luger", "Koch", "Matt", "Crusher", "Jones")
THINGS = (
    wall(10, 2, 10, 6, top=1.0),
    wall(10, 13, 10, 14, door="closed", material="wood"),
    wall(10, 14, 10, 16, window=Window(), material="plasterboard"),
    prop(2, 17, 6.4, 18.8, kind="car", material="car_body"),
    area("terrain", 12, 0, 14, 20),
    area("smoke", 8, 0, 9, 2),
)


def recruit(random, number):
    rules = SYSTEM.default_rules()
    character = random.choice(SYSTEM.templates(rules)).make(random)
    extra = templates.issue(random.choice(list(rules.weapons)))
    return Combatant(
        name=NAMES[number % len(NAMES)],
        side=1 + number % 2,
        at=(4 + 12 * (number % 2), random.uniform(2, 16)),
        facing=random.uniform(0, 360),
        hiding=random.random() < 0.2,
        character=character.but(weapons=(*character.weapons, extra), in_hand=random.randrange(2)),
    )


def meddle(encounter, random):
    if random.random() > 0.02:
        return None
    return random.choice(
        [Add((recruit(random, random.randrange(6)),)), Remove((random.choice(encounter.combatants).id,))]
    )


@cache
def played(seed):
    random = Random(seed)
    options = [option for option in Options.model_fields if seed % 2 and random.random() < 0.5]
    start = staged(*(recruit(random, number) for number in range(6)), things=THINGS, options=options, side=20)
    return play_at_random(start, seed, most=1500, meddle=meddle if seed % 3 == 0 else None)


@pytest.mark.parametrize("seed", range(8))
def test_random_fights_end_without_a_fault(seed):
    assert is_over(played(seed))


@pytest.mark.parametrize("seed", [1, 2, 4, 5, 7])
def test_onlookers_hear_no_number_and_no_other_name(seed):
    check_what_onlookers_hear(played(seed), NAMES)


def as_the_table_has_it(encounter, unseen):
    step = Step(encounter.without(unseen), Seeded(0))
    SYSTEM.settle(step)
    known = step.encounter
    return (
        turn_of(known),
        [(SYSTEM.describe(known, who), SYSTEM.allowance(known, who)) for who in known.combatants],
        preview(known, shot()),
    )


@pytest.mark.parametrize("ref", [2, 5, 9, 10])
def test_an_unseen_combatant_leaves_no_trace_in_the_turn(ref):
    alone = fight(scar(), luger())
    watched = fight(scar(), luger(), luger(at=(30, 30), ref=ref, side=2, stealth=10, hiding=True), dice=(10, 1))
    for _ in range(12):
        assert as_the_table_has_it(watched, [3]) == as_the_table_has_it(alone, [])
        who = turn_of(watched).acting[-1]
        watched = do(watched, order("dodge", actor=3), anyway=True) if who == 3 else play(watched, Pass((who,)))
        alone = alone if who == 3 else play(alone, Pass((who,)))
