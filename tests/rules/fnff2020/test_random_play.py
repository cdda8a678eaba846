"""Whole fights played at random, and what onlookers may learn from them."""

from functools import cache
from random import Random

import pytest

from rules.actions.combatants import Add, Remove
from rules.fnff2020 import SYSTEM
from rules.fnff2020.model.gear import CYBERWARE
from rules.fnff2020.pages.templates import issue
from rules.model.encounter import Combatant
from tests.rules.fnff.test_random_play import NAMES, THINGS
from tests.support.fnff2020 import staged
from tests.support.random_play import check_what_onlookers_hear, is_over, play_at_random


def recruit(random, number):
    rules = SYSTEM.default_rules()
    character = random.choice(SYSTEM.templates(rules)).make(random)
    extra = issue(random.choice(list(rules.weapons)), piercing_rounds=random.random() < 0.3)
    gear = {"weapons": (*character.weapons, extra), "cyberware": tuple(random.sample(CYBERWARE, 2))}
    return Combatant(
        name=NAMES[number % len(NAMES)],
        side=1 + number % 2,
        at=(4 + 12 * (number % 2), random.uniform(2, 16)),
        facing=random.uniform(0, 360),
        hiding=random.random() < 0.2,
        character=character.but(**gear, in_hand=random.randrange(2)),
    )


def meddle(encounter, random):
    changes = [Add((recruit(random, random.randrange(6)),)), Remove((random.choice(encounter.combatants).id,))]
    return random.choice(changes) if random.random() < 0.03 else None


@cache
def played(seed):
    random = Random(seed)
    start = staged(*(recruit(random, number) for number in range(6)), things=THINGS, side=20)
    return play_at_random(start, seed, most=1500, meddle=meddle if seed % 3 == 0 else None)


@pytest.mark.parametrize("seed", range(8))
def test_random_fights_end_without_a_fault(seed):
    assert is_over(played(seed))


@pytest.mark.parametrize("seed", [1, 2, 4, 5, 7])
def test_onlookers_hear_no_number_and_no_other_name(seed):
    check_what_onlookers_hear(played(seed), NAMES)
