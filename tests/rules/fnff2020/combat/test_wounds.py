"""Armour, wounds, saves, cyberlimbs and first aid."""

import pytest

from rules.actions.fight import Finish
from rules.engine.apply import preview
from rules.fnff2020 import SYSTEM
from rules.fnff2020.model import armour
from rules.fnff2020.model.gear import Cyberware, Layer
from rules.fnff2020.model.house_rules import BOOK
from rules.fnff2020.pages.templates import character
from tests.support.fnff import log, sheet
from tests.support.fnff2020 import RIGHT_ARM, RIGHT_LEG, TORSO, act, ash, fight, next_round, shot, staged, vogel
from tests.support.play import acting, do

RULES = BOOK.defaults


@pytest.mark.parametrize(("outer", "both"), [(14, 19), (15, 19), (18, 22), (19, 22), (25, 27), (31, 32), (37, 37)])
def test_the_bonus_for_a_second_layer_falls_with_the_difference(outer, both):
    assert armour.layered([10, outer], RULES) == both


def test_three_layers_count_and_one_of_them_hard():
    def stops(*pieces):
        return armour.stopping_power(character(armour=pieces), "torso", RULES)

    assert stops("Vest", "Light jacket", "Flak vest") == stops("Leather", "Vest", "Light jacket", "Flak vest") == 25
    assert stops("Flak vest", "Door gunner's vest") == 25


def test_a_blade_halves_soft_armour_only():
    soft, hard = (character(armour=[Layer(name="Coat", torso=20, hard=hard)]) for hard in (False, True))
    assert [armour.stopping_power(who, "torso", RULES, blade=True) for who in (soft, hard)] == [10, 20]


@pytest.mark.parametrize(("body", "taken"), [(2, 8), (4, 7), (7, 6), (9, 5), (10, 4), (12, 3)])
def test_the_body_type_lessens_a_wound(body, taken):
    saves = [1] if body < 10 else []
    assert sheet(do(fight(ash(), vogel(body=body)), shot(), 5, TORSO, 8, *saves)).damage == taken


def test_the_stunned_fall_miss_their_go_and_try_again_each_round():
    down = do(fight(ash(), vogel()), shot(), 5, TORSO, 7, 6)
    assert (sheet(down).state, down.combatant(2).stance) == ("stunned", "prone")
    still = next_round(down, 6, 5)
    assert sheet(still).state == "stunned"
    assert acting(next_round(still, 5, 1, 10)) == (1,)
    assert sheet(next_round(still, 5, 5, 5)).state == "awake"
    assert sheet(do(down, Finish())).state == "awake"


def test_the_mortally_wounded_save_each_round_until_aid_meets_the_damage():
    start = fight(ash(tech=6, first_aid=5), vogel(at=(6, 10), damage=17))
    assert sheet(next_round(start, 6, 5)).dead
    assert not sheet(next_round(start, 5, 5, 5)).dead
    assert not sheet(do(start, act("aid", 2), 5)).stabilised
    assert "death save" not in log(next_round(do(start, act("aid", 2), 6), 5, 5))


def test_more_than_eight_loses_a_limb_with_a_death_save():
    start = fight(ash(), vogel())
    assert sheet(do(start, shot(), 5, RIGHT_LEG, 10, 1)).lost == ()
    maimed = do(start, shot(), 5, RIGHT_LEG, 11, 6, 1)
    assert (sheet(maimed).lost, sheet(maimed).state, maimed.combatant(2).stance) == (("right_leg",), "awake", "prone")
    assert sheet(do(start, shot(), 5, RIGHT_LEG, 11, 7)).dead
    assert sheet(do(maimed, shot(), 9, RIGHT_LEG, 11)).damage == 9


def test_filling_more_than_the_track_kills():
    assert sheet(do(fight(ash(), vogel(damage=39, stabilised=True)), shot(), 5, TORSO, 4)).dead


def test_a_cyberlimb_takes_damage_apart_with_no_saves():
    def after(damage, rolled):
        start = fight(ash(), vogel(cyberware=[Cyberware(name="Arm", limb="right_arm", damage=damage)]))
        hit = do(start, shot(), 5, RIGHT_ARM, rolled)
        assert sheet(hit).damage == 0
        return SYSTEM.describe(hit, hit.combatant(2)).wounds

    assert after(0, 18) == ("Arm: 18 damage",)
    assert after(10, 10) == ("Arm: 20 damage, useless",)
    assert after(20, 10) == ("Arm: 30 damage, destroyed",)


def test_the_track_shows_the_mortal_step_that_has_been_reached():
    start = staged(vogel(damage=22))
    status = SYSTEM.describe(start, start.combatant(1))
    assert [(box.label, box.filled) for box in status.track] == [
        ("Light", 4),
        ("Serious", 4),
        ("Critical", 4),
        ("Mortal 2", 2),
    ]
    assert status.wounds == ("Mortal 2 (22): stun save 1, death save 4",)


def test_the_gm_fills_and_clears_boxes_and_days_heal_them():
    hurt = do(staged(vogel()), act("set_wound", location="left_arm", points="9"))
    assert (sheet(hurt, 1).damage, sheet(hurt, 1).lost) == (9, ())
    assert sheet(do(hurt, act("set_wound", location="left_arm", points="20", how="clear")), 1) == sheet(
        staged(vogel()), 1
    )
    assert sheet(do(hurt, act("heal", days="7")), 1).damage == 2
    assert not preview(hurt, act("heal")).refusal
