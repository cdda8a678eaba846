"""The worked examples, each by its name."""

import pytest

from rules.engine.apply import preview
from rules.fnff2020.model import armour, wound_track
from rules.fnff2020.model.gear import Carried, Layer
from rules.fnff2020.model.house_rules import BOOK
from rules.fnff2020.pages.templates import character, issue
from tests.support.floors.floor_plans import wall
from tests.support.fnff import log, sheet
from tests.support.fnff2020 import HEAD, RIGHT_LEG, TORSO, act, ash, fight, modifiers, shot, vogel
from tests.support.play import do

RULES = BOOK.defaults


def test_ten_rolls_again():
    after = do(fight(ash(), vogel(armour=["Heavy jacket"])), shot(), 10, 4, TORSO, 3)
    assert "a hit (27 against 15)" in log(after)
    assert "d10 10+4" in log(after)


def test_odds_count_the_open_die():
    far = preview(fight(ash(handgun=4), vogel(at=(45, 10))), shot())
    near = preview(fight(ash(ref=10, handgun=10), vogel()), shot())
    assert (far.checks[0].total, far.targets[0].checks[0].total, far.chance) == (12, 25, pytest.approx(0.08))
    assert (near.checks[0].total, near.targets[0].checks[0].total, near.chance) == (20, 15, pytest.approx(0.9))


def test_third_action_costs_six():
    encounter, penalties = fight(ash(), vogel(at=(45, 10))), []
    for _ in range(3):
        penalties.append(modifiers(encounter, shot()).get("actions", 0))
        encounter = do(encounter, shot(), 2)
    assert penalties == [0, -3, -6]


def test_full_auto_gains_up_close():
    start = fight(ash("Assault rifle"), vogel(armour=["Heavy jacket"]))
    after = do(start, shot(fire="auto"), 5, *[TORSO] * 6, *[5] * 6)
    assert "6 hits (21 against 15)" in log(after)
    assert sheet(after, 1).weapons[0].loaded == 0


@pytest.mark.parametrize(("rounds", "width", "number"), [(30, 2, 15), (64, 5, 12)])
def test_suppression_number_is_rounds_by_width(rounds, width, number):
    start = fight(ash(Carried(name="Belt gun", kind="automatic", shots=100, rate=100)), vogel())
    shown = preview(start, act("suppress", point=(15, 10), rounds=str(rounds), width=str(width)))
    assert shown.targets[0].checks[-1].total == number


def test_layers_add_by_difference():
    assert armour.stopping_power(character(armour=["Light jacket", "Flak vest"]), "torso", RULES) == 24


def test_piercing_round_halves_twice():
    start = fight(ash(issue("Assault rifle", piercing_rounds=True)), vogel(armour=["Vest"]))
    assert sheet(do(start, shot(), 5, TORSO, 30, 1)).damage == 10


def test_body_never_stops_the_last_point():
    after = sheet(do(fight(ash(), vogel(body=10, armour=["Vest"])), shot(), 5, TORSO, 11))
    assert (after.damage, after.armour[0].torso) == (1, 9)


def test_wounds_lower_reflexes():
    assert [character(ref=9, damage=damage).current("ref", RULES) for damage in (4, 5, 9, 13)] == [9, 7, 5, 3]


def test_saves_fall_with_wounds():
    assert (wound_track.stun_save(8, 17, RULES), wound_track.death_save(8, 17, RULES)) == (4, 7)


def test_bare_head_hit_kills():
    after = sheet(do(fight(ash(), vogel()), shot(), 5, HEAD, 6))
    assert (after.damage, after.dead) == (10, True)


def test_car_door_is_a_layer():
    door, leathers = wall(14.5, 8, 14.5, 12, top=1.0, material="car_body"), Layer(name="Leathers", right_leg=4)
    after = do(fight(ash("Assault rifle"), vogel(armour=[leathers]), things=[door]), shot(), 5, RIGHT_LEG, 20, 1)
    assert "20 − 14 cover and armour" in log(after)
    assert sheet(after).damage == 4
