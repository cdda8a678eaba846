import icepool
import pytest

from maps.base.errors import Refusal
from rules.dice import odds
from rules.dice.asking import Asker, Choose, Option, Roll, Scripted, Seeded, TypedDice, Unanswered
from rules.dice.modifiers import Check, Extra, Modifier, Overrides
from rules.dice.notation import D10, Dice, parse, parse_sum


@pytest.mark.parametrize(
    ("text", "dice"),
    [("2D6+1", Dice(2, 6, 1)), (" d10 ", D10), ("4dF - 1", Dice(4, "F", -1)), ("d%", Dice(1, 100))],
)
def test_dice_are_read_as_people_write_them(text, dice):
    assert parse(text) == dice
    assert parse(str(dice)) == dice


@pytest.mark.parametrize("text", ["", "d", "2d", "0d6", "d0", "101d6", "d1001", "2d6 3", "2d6+", "<b>", "9" * 5000])
def test_nonsense_is_refused(text):
    with pytest.raises(Refusal):
        parse_sum(text)


def test_a_sum_keeps_its_signs():
    assert parse_sum("2d6 - d4 + 3 - 1") == ([(1, Dice(2, 6)), (-1, Dice(1, 4))], 2)


@pytest.mark.parametrize(
    ("dice", "typed", "total"),
    [
        (D10, "7", 7),
        (D10, "0", 10),
        (Dice(3, 6), "11", 11),
        (Dice(3, 6), "1, 4 6", 11),
        (Dice(4, "F"), "+ 0 − +", 1),
        (Dice(4, "F"), "−2", -2),
        (Dice(4, "F"), "0", 0),
        (Dice(4, "F"), "3", 3),
    ],
)
def test_typed_dice(dice, typed, total):
    assert dice.read(typed)[1] == total


@pytest.mark.parametrize(
    ("dice", "typed"),
    [
        (D10, "11"),
        (Dice(3, 6), "2"),
        (Dice(2, 6), "7 1"),
        (Dice(4, "F"), "5"),
        (Dice(4, "F"), "+0"),
        (Dice(4, "F"), "++"),
    ],
)
def test_typed_dice_that_cannot_have_fallen_are_refused(dice, typed):
    with pytest.raises(Refusal):
        dice.read(typed)


@pytest.mark.parametrize(
    ("dice", "oracle"), [(Dice(5, 6, 3), 5 @ icepool.d6 + 3), (Dice(4, "F"), 4 @ icepool.Die([-1, 0, 1]))]
)
def test_odds_agree_with_icepool(dice, oracle):
    assert odds.totals(dice) == pytest.approx({total: float(oracle.probability(total)) for total in oracle})


def test_a_chance_is_never_rounded_to_nothing_or_to_certainty():
    assert [odds.percent(share) for share in (0, 0.001, 0.72, 0.999, 1)] == ["0%", "<1%", "72%", ">99%", "100%"]


def test_independent_questions_are_asked_together_and_other_dice_stay_as_they_fell():
    mine, yours, theirs = (Roll("attack", D10, who) for who in (1, 2, 3))
    with pytest.raises(Unanswered) as asked:
        Asker(TypedDice(Seeded(5), throwers={1, 2})).ask(mine, yours, theirs)
    first, second = asked.value.questions
    answered = Asker(TypedDice(Seeded(5), {first: "9", second: ""}, {1, 2})).ask(mine, yours, theirs)
    assert answered[0].total == 9
    assert answered[1:] == Asker(Seeded(5)).ask(mine, yours, theirs)[1:]


def test_the_same_question_twice_gets_two_rolls():
    asker, roll = Asker(Seeded(1)), Roll("damage", Dice(20, 6))
    assert asker.ask(roll) != asker.ask(roll)


def test_a_choice_takes_only_its_own_options():
    choice = Choose("Where?", (Option("head", "Head"), Option("torso", "Torso")))
    assert Asker(Scripted("torso")).ask(choice) == ["torso"]
    with pytest.raises(Refusal):
        Asker(Scripted("tail")).ask(choice)


def test_overrides_touch_only_their_own_check():
    check = Check.of("attack", "Attack", D10, Modifier("ref", 8, "REF"), None, Modifier("running", -3, "Running"))
    extras = Extra(check="attack", value=2, label="Laser"), Extra(check="defence", value=5, label="Rain")
    overrides = Overrides(extra=extras).toggled("attack", "running").toggled("defence", "ref")
    assert (check.total, check.overruled(overrides).total) == (5, 10)
    assert check.overruled(overrides.toggled("attack", "running")).total == 7


@pytest.mark.parametrize(("typed", "asked_again"), [("", False), ("4", True)])
def test_a_reroll_is_asked_for_only_if_the_first_roll_was_typed(typed, asked_again):
    dice, first = TypedDice(Seeded(5), {"first": typed}, {1}), Roll("Location", parse("1d10"), 1)
    dice.answer("first", first)
    assert (dice.answer("second", Roll("Location, again", first.dice, 1, repeats="Location")) is None) == asked_again
