import pytest

from rules.actions.fight import Act
from rules.actions.movement import Move
from rules.dice.asking import Seeded, TypedDice
from rules.dice.modifiers import Extra, Overrides
from rules.engine.apply import apply, preview
from rules.fnff import SYSTEM
from tests.support.floors.floor_plans import wall
from tests.support.fnff import (
    LOW_WALL,
    MISS,
    attack_of,
    defence_of,
    fight,
    loaded,
    log,
    luger,
    overruled,
    scar,
    shot,
    wounds,
)
from tests.support.play import do


@pytest.mark.parametrize(("metres", "added"), [(1, 0), (2, 1), (12.5, 1), (13, 2), (25, 2), (50, 3), (100, 4)])
def test_range_bands(metres, added):
    assert defence_of(fight(scar(), luger(at=(5 + metres, 10)), side=120), shot())["range"] == added


def test_a_shot_that_cannot_be_made_says_why():
    encounter = fight(scar(), luger(at=(106, 10)), luger(at=(15, 20)), things=[wall(10, 12, 10, 30)], side=120)
    assert preview(encounter, shot(None)).refusal == "Click a target."
    assert preview(encounter, shot(2)).refusal == "Luger is out of range: the most is 100 m."
    assert preview(encounter, shot(3)).refusal.startswith("Luger 2 is out of sight.")
    assert [ring.radius for ring in SYSTEM.rings(encounter, encounter.combatant(1))] == [1.5, 12.5, 25, 50, 100]


@pytest.mark.parametrize(
    ("stance", "things", "label", "value"),
    [
        ("prone", [], "Prone", 1),
        ("standing", [LOW_WALL], "Over cover", 2),
        ("crouching", [LOW_WALL.but(top=0.97)], "Torso hidden", 6),
        ("standing", [wall(14.5, 0, 14.5, 10)], "Behind a corner", 2),
    ],
)
def test_the_map_picks_the_position(stance, things, label, value):
    check = preview(fight(scar(), luger(stance=stance), things=things), shot()).targets[0].checks[0]
    assert [(modifier.label, modifier.value) for modifier in check.modifiers[3:]] == [(label, value)]


@pytest.mark.parametrize(("side", "value"), [(1, 3), (2, 2)])
def test_only_someone_of_another_side_is_a_hostage(side, value):
    assert defence_of(fight(scar(), luger(), luger(at=(14.2, 10.3), side=side)), shot())["cover"] == value


def test_cover_can_be_switched_off_or_fired_through():
    encounter = fight(scar(), luger(), things=[LOW_WALL])
    assert wounds(do(encounter, overruled(shot(), ("defence:2", "cover")), 1, 3, 8, 3)) == [("right_leg", "flesh")]
    assert "Right leg: 9 damage less 5 stopped, Flesh" in log(do(encounter, shot(cover="through"), 10, 1, 8, 9))
    assert "Head (×2): 6 damage, Serious" in log(do(encounter, shot(cover="through"), 10, 1, 1, 3, 1))


def test_glass_stops_a_little():
    encounter = fight(scar(), luger(), things=[wall(10, 0, 10, 20, material="glass")])
    assert "Torso: 6 damage less 2 stopped, Flesh" in log(do(encounter, shot(), 10, 1, 3, 6))


def test_the_gm_can_switch_off_the_halving_and_add_a_modifier():
    encounter = fight(scar(), luger())
    asked = shot(called="left_arm")
    assert preview(encounter, asked).checks[0].total_shown == "(1d10 + 14) ÷ 2"
    asked = asked.but(
        overrides=Overrides(off=(("attack", "called"),), extra=(Extra(check="attack", value=-3, label="Dark"),))
    )
    assert preview(encounter, asked).chance == pytest.approx(0.45)
    assert wounds(do(encounter, asked, 2, 1, 3)) == [("left_arm", "flesh")]


def test_automatic_fire_cannot_be_called():
    card = preview(fight(scar("Submachine gun"), luger()), shot(fire="burst", called="head"))
    assert "called" not in [choice.key for choice in card.choices]
    assert not card.checks[0].has("called")


def test_the_halving_options():
    encounter = fight(scar(), luger(), options=["die_after_halving"])
    assert "(14 against 21)" in log(do(encounter, shot(called="head"), 7, 10))
    encounter = do(fight(scar(), luger(), options=["moving_halves_attack"]), Move(1, ((6, 10),)))
    assert "(10 against 21)" in log(do(encounter, shot(), 7, 10))
    assert "(5 against 21)" in log(do(encounter, shot(called="head"), 7, 10))


@pytest.mark.parametrize(
    ("answers", "result"),
    [(["+", 3], [("right_arm", "flesh")]), (["0", "left_leg", 3], [("left_leg", "flesh")]), (["-"], [])],
)
def test_the_universal_called_shot_table(answers, result):
    encounter = fight(scar(), luger(), options=["universal_called_shot"])
    assert preview(encounter, shot(called="right_arm")).chance == pytest.approx(0.48)
    assert wounds(do(encounter, shot(called="right_arm"), 5, 5, *answers)) == result


def test_the_unaware_do_not_roll_and_are_never_the_better_for_it():
    assert defence_of(fight(scar(), luger()), shot(aware="unaware")) == {"size": 7, "range": 1, "distance": 3}
    far = preview(fight(scar(), luger(at=(45, 10))), shot(aware="unaware")).targets[0].checks[0]
    assert (far.dice, far.total) == (None, 10 + 3 + 1)


def test_failing_to_notice_leaves_the_target_unaware_for_the_phase():
    encounter = do(fight(scar(), luger(facing=0)), shot(), 9, 1, 3, 3)
    assert encounter.combatant(2).facing == 0
    assert len(wounds(do(encounter, shot(), 1, 3, 3))) == 2


def test_attacking_turns_the_attacker():
    encounter = fight(scar(facing=170), luger())
    assert attack_of(encounter, shot())["turning"] == -2
    assert do(encounter, shot(), *MISS).combatant(1).facing == 0


def test_many_hits_are_asked_for_at_once():
    encounter, answers, cards = fight(scar("Submachine gun"), luger(armour=["Flak vest"])), {}, []
    for typed in ({"attack": "5", "defence": "9"}, {"Location": "3", "Damage": "4"}):
        asked = apply(encounter, Act(shot(fire="auto")), TypedDice(Seeded(0), answers, {1, 2})).questions
        answers |= {key: next(value for word, value in typed.items() if word in key) for key in asked}
        cards.append(len(asked))
    done = apply(encounter, Act(shot(fire="auto")), TypedDice(Seeded(0), answers, {1, 2})).encounter
    assert cards == [2, 10]
    assert (loaded(done), wounds(done)) == (0, [])
