"""Rolls that are thrown together share a box, and every roll says what it is for."""

from random import Random

import pytest

from maps.base.errors import Refusal
from rules.dice.asking import Roll
from rules.dice.handfuls import handfuls
from rules.dice.notation import D10, Dice
from rules.engine.system_names import NAMES
from tests.support.random_play import play_at_random
from tests.support.stage import staged


def damage(*labels):
    return {label: Roll(f"Damage to {label}", Dice(2, 6, 1), 1, purpose="damage") for label in labels}


def test_a_handful_is_typed_as_totals_or_as_faces_in_the_order_of_its_label():
    (handful,) = handfuls(damage("Koch", "Luger", "Koch, hit 2"))
    assert (handful.label, handful.dice) == ("Damage to Koch ×2 and Damage to Luger", "3 × 2d6")
    assert handful.read("7, 12 2") == {"Koch": "7", "Koch, hit 2": "12", "Luger": "2"}
    assert handful.read("1 2 3 4 5 6") == {"Koch": "1 2", "Koch, hit 2": "3 4", "Luger": "5 6"}
    assert set(handful.read(" ").values()) == {""}


@pytest.mark.parametrize("typed", ["7", "7 7 7", "7 13", "1 2 3 7", "seven 7"])
def test_too_few_too_many_or_impossible_dice_are_refused(typed):
    with pytest.raises(Refusal):
        handfuls(damage("Koch", "Luger"))[0].read(typed)


def test_other_throwers_and_other_numbers_to_roll_have_their_own_box():
    saves = [Roll("Save", D10, who, purpose="save", at_most=need) for who, need in ((1, 3), (1, 3), (1, 5), (2, 3))]
    assert [len(handful.rolls) for handful in handfuls(dict(zip("abcd", saves, strict=True)))] == [2, 1, 1]


@pytest.mark.parametrize("system", NAMES)
def test_every_roll_says_what_it_is_for_and_names_nobody(system):
    start = staged(system, ours=((5.5, 5.5), (5.5, 7.5)), theirs=((9.5, 5.5), (9.5, 7.5)))
    ends = (play_at_random(start, Random(seed).getrandbits(16), most=30) for seed in range(3))
    rolls = [rolled for end in ends for event in end.log.events() for rolled in event.rolls]
    assert {"attack", "damage" if system == "fnff2020" else "defence"} <= {rolled.purpose for rolled in rolls}
    for rolled in rolls:
        assert rolled.wanted, rolled.label
        assert not any(who.name in rolled.wanted for who in start.combatants)
