"""Modifiers, fire modes, fumbles, shotguns, suppression and grenades."""

import pytest

from rules.actions.fight import Act, Begin
from rules.actions.movement import Move
from rules.dice.asking import Seeded
from rules.engine.apply import play, preview
from rules.engine.results import by_attacker, latest
from rules.fnff2020.model.gear import Carried, Cyberware
from rules.fnff2020.pages.templates import issue
from tests.support.floors.floor_plans import wall
from tests.support.fnff import loaded, log, offered, overruled, sheet
from tests.support.fnff2020 import (
    LEFT_LEG,
    RIGHT_ARM,
    RIGHT_LEG,
    TORSO,
    act,
    ash,
    fight,
    modifiers,
    next_round,
    person,
    shot,
    staged,
    vogel,
)
from tests.support.play import acting, do

SILL = wall(14.5, 8, 14.5, 12, top=1.0, material="brick")


@pytest.mark.parametrize(("x", "number"), [(6, 10), (17.5, 15), (18, 20), (30, 20), (55, 25), (56, 30), (105, 30)])
def test_the_number_follows_the_band(x, number):
    shown = preview(fight(ash(), vogel(at=(x, 10)), side=120), shot())
    assert shown.targets[0].checks[0].total == number


def test_a_total_that_equals_the_number_hits():
    assert "a hit (15 against 15)" in log(do(fight(ash(), vogel(armour=["Vest"])), shot(), 2, TORSO, 3))


def test_point_blank_does_the_most_and_rolls_no_damage():
    after = do(fight(ash(), vogel(at=(6, 10), armour=["Vest"])), shot(), 2, TORSO, 1)
    assert sheet(after).damage == 18 - 10 - 2


def test_fittings_add_and_a_smartgun_needs_the_link():
    gun = issue("Hunting rifle", smart=True, sight="both")
    linked = modifiers(fight(ash(gun, cyberware=["Smartgun link"]), vogel(at=(255, 10)), side=300), shot())
    assert linked == {"ref": 8, "rifle": 5, "accuracy": 2, "smartgun": 2, "laser": 1, "telescopic": 2}
    assert modifiers(fight(ash(gun), vogel()), shot()) == {"ref": 8, "rifle": 5, "accuracy": 2, "laser": 1}


def test_wounds_and_encumbrance_are_named_on_the_card():
    found = modifiers(fight(ash(armour=["Heavy jacket"], damage=9), vogel()), shot())
    assert found == {"ref": 8, "encumbrance": -2, "wounds": -3, "handgun": 5}


def test_an_aim_adds_one_a_round_up_to_three_and_one_shot_spends_it():
    encounter, bonuses = fight(ash(), vogel(armour=["Heavy jacket"])), []
    for _ in range(4):
        encounter = next_round(do(encounter, act("aim", 2)), 5, 5)
        bonuses.append(modifiers(encounter, shot())["aim"])
    assert bonuses == [1, 2, 3, 3]
    assert "aim" not in modifiers(do(encounter, shot(), 5, TORSO, 3), shot())


def test_nobody_aims_twice_in_a_round():
    assert preview(do(fight(ash(), vogel()), act("aim", 2)), act("aim", 2)).breaches == ("Aiming takes a whole round.",)


def test_a_called_shot_is_minus_four_and_lands_where_it_was_called():
    start, called = fight(ash(), vogel()), shot(called="left_arm")
    assert modifiers(start, called)["called"] == -4
    assert sheet(do(start, called, 6, 5, 1)).struck == {"left_arm": 3}


@pytest.mark.parametrize(("ref", "penalty"), [(10, None), (11, -3), (13, -4), (15, -5)])
def test_only_a_fast_target_gains_by_moving(ref, penalty):
    start = fight(ash(), vogel(ref=ref))
    assert "fast" not in modifiers(start, shot())
    assert modifiers(do(start, Move(2, ((15, 12),)), anyway=True), shot()).get("fast") == penalty


def test_an_ambush_goes_first_and_is_plus_five_for_the_round():
    hider = ash(combat_sense=0, stealth=8, placed={"hiding": True})
    start = do(staged(hider, vogel(ref=10, armour=["Heavy jacket"])), Begin(), 5, 5, 1, 9)
    assert acting(start) == (1,)
    second = do(start, shot(), 5, TORSO, 3)
    assert (modifiers(start, shot())["ambush"], modifiers(second, shot())["ambush"]) == (5, 5)
    assert "ambush" not in modifiers(next_round(second), shot())


def test_two_guns_are_one_action_at_minus_three_each():
    start = fight(ash("Heavy pistol", "Light pistol"), vogel())
    assert modifiers(start, shot(grip="two"))["two_weapons"] == -3
    second = do(start, shot(grip="two", keep=False), 2)
    assert (acting(second), sheet(second, 1).in_hand) == ((1,), 1)
    assert modifiers(second, shot()) == {"ref": 8, "handgun": 5, "two_weapons": -3}
    assert modifiers(do(second, shot(), 2), shot())["actions"] == -3


def test_a_long_gun_in_one_hand_is_fired_from_the_hip():
    assert modifiers(fight(ash("Assault rifle", lost=["left_arm"]), vogel()), shot())["hip"] == -2


@pytest.mark.parametrize(("die", "hits"), [(1, 1), (2, 1), (3, 2), (6, 3)])
def test_half_a_die_of_a_burst_hits(die, hits):
    start = fight(ash("Assault rifle"), vogel(armour=["Heavy jacket"]))
    after = do(start, shot(fire="burst"), 2, die, *[TORSO] * hits, *[5] * hits)
    assert (modifiers(start, shot(fire="burst"))["burst"], loaded(after)) == (3, 27)


def test_full_auto_loses_beyond_close_range_and_hits_once_on_the_number():
    start = fight(ash("Assault rifle"), vogel(at=(155, 10), armour=["Heavy jacket"]), side=200)
    asked = shot(fire="auto", rounds="20")
    assert modifiers(start, asked)["full_auto"] == -2
    assert "a hit (20 against 20)" in log(do(start, asked, 9, TORSO, 5))


def test_several_targets_share_the_rounds_and_each_has_a_roll():
    foes = [vogel(at=(15, y), name=f"Foe {y}", armour=["Heavy jacket"]) for y in (10, 12, 14)]
    start, asked = fight(ash("Assault rifle"), *foes), shot(fire="auto", targets="3")
    assert [row.name for row in preview(start, asked).targets] == ["Foe 10", "Foe 12", "Foe 14"]
    after = do(start, asked, 2, 3, 4, *[TORSO] * 6, *[5] * 6)
    assert all(words in log(after) for words in ("10: a hit (16", "12: 2 hits (17", "14: 3 hits (18"))
    assert loaded(after) == 0


def test_twelve_hits_wear_the_layers_and_read_line_by_line():
    start = fight(ash("Assault rifle", ref=10, rifle=9), vogel(body=8, armour=["Light jacket", "Flak vest"]))
    after = do(start, shot(fire="auto"), 5, *[TORSO] * 12, *[20] * 9, 25, 24, 28, 1, 1, 1)
    wound, save = list(after.log.events())[-2:]
    assert wound.text == "Vogel takes 5 from 3 of 12 hits: Serious."
    assert wound.detail.splitlines()[8:] == [
        "9. Torso: 20 − 24 armour, stopped",
        "10. Torso: 25 − 24 armour, body −3, but at least 1. Now 1, Light",
        "11. Torso: 24 − 23 armour, body −3, but at least 1. Now 2, Light",
        "12. Torso: 28 − 22 armour, body −3 = 3. Now 5, Serious",
    ]
    assert (save.text, save.detail.split(":")[0]) == ("Vogel stays up.", "3 stun saves")


def test_a_one_misses_whatever_is_added():
    after = do(fight(ash(ref=10, handgun=10), vogel()), shot(), 1, 3)
    assert "a miss (a 1 on the die)" in log(after)


def test_a_dropped_gun_fires_no_second_shot():
    after = sheet(do(fight(ash(), vogel()), shot(fire="two"), 1, 5), 1)
    assert (after.in_hand, after.weapons[0].loaded) == (-1, 7)


def test_a_fumble_can_hit_oneself_or_the_nearest_friend():
    start = fight(ash(), vogel(), person("Far", (2, 20)), person("Near", (5, 13)))
    assert sheet(do(start, shot(), 1, 8, TORSO, 5, 1), 1).damage == 3
    assert sheet(do(start, shot(), 1, 9, TORSO, 5, 1), 4).damage == 3
    [told] = by_attacker(latest(do(start, shot(), 1, 9, TORSO, 5, 1).log))
    assert "Ash fumbles, and hits a friend: Near." in [event.text for event in told]
    assert "fires wild" in log(do(fight(ash(), vogel()), shot(), 1, 10))


@pytest.mark.parametrize(("reliability", "most"), [("very_reliable", 3), ("standard", 5), ("unreliable", 8)])
def test_an_automatic_rolls_for_a_jam_in_place_of_a_fumble(reliability, most):
    start = fight(ash(Carried(name="Gun", kind="automatic", shots=30, rate=30, reliability=reliability)), vogel())
    assert preview(start, shot()).risks == (("Jam", pytest.approx(most / 100)),)
    assert sheet(do(start, shot(), 1, most + 1), 1).weapons[0].jammed == 0
    assert sheet(do(start, shot(), 1, most, 4), 1).weapons[0].jammed == 4


def test_a_jam_takes_its_rounds_to_clear():
    encounter = do(fight(ash(), vogel()), shot(), 1, 7, 5, 2)
    for _ in range(2):
        encounter = next_round(encounter, 5, 5)
        assert "jammed" in preview(encounter, shot()).refusal
        assert not offered(encounter)["clear_jam"].group
        encounter = do(encounter, act("clear_jam"))
    assert not preview(encounter, shot()).refusal


def test_cover_adds_nothing_and_can_be_switched_off():
    start = fight(ash(), vogel(), things=[SILL])
    assert preview(start, shot()).chance == preview(fight(ash(), vogel()), shot()).chance
    assert preview(start, shot()).targets[0].through == ("right_leg", "left_leg")
    assert sheet(do(start, shot(), 5, RIGHT_LEG, 9)).damage == 0
    assert sheet(do(start, overruled(shot(), ("range:2", "cover")), 5, RIGHT_LEG, 9, 1)).damage == 7


def test_a_hidden_target_is_fired_on_only_on_purpose_and_at_minus_six():
    start = fight(ash(), vogel(), things=[wall(10, 0, 10, 20, material="plasterboard")])
    assert "out of sight" in preview(start, shot()).refusal
    assert modifiers(start, shot(cover="through"))["light"] == -6
    assert sheet(do(start, shot(cover="through"), 9, TORSO, 10, 1)).damage == 10 - 5 - 2


def test_someone_in_the_way_is_hit_first_and_is_a_layer():
    start = fight(ash(), vogel(), person("Hostage", (14, 10), side=1, placed={"stance": "crouching"}))
    (warning,) = preview(start, shot()).bystanders
    assert (warning.name, warning.friend) == ("Hostage", True)
    after = do(start, shot(), 5, LEFT_LEG, 9, 1)
    assert (sheet(after, 3).damage, sheet(after, 2).damage) == (7, 0)


@pytest.mark.parametrize(("x", "dice"), [(15, "4d6"), (25, "3d6"), (45, "2d6")])
def test_a_shotgun_loses_dice_with_range(x, dice):
    assert preview(fight(ash("Shotgun"), vogel(at=(x, 10))), shot()).notes[0].startswith(dice)


def test_everyone_in_the_pattern_is_hit_by_one_roll():
    pair = [vogel(at=(25, y), name=f"Foe {y}") for y in (10, 10.9, 13)]
    after = do(fight(ash("Shotgun"), *pair), shot(), 8, TORSO, TORSO, 5, 6, 1, 1)
    assert [sheet(after, who).damage for who in (2, 3, 4)] == [3, 4, 0]


def test_whoever_fails_against_suppression_takes_a_die_of_rounds():
    start = fight(ash("Assault rifle"), vogel(athletics=7, armour=["Heavy jacket"]))
    asked = act("suppress", point=(15, 10))
    assert preview(start, asked).chance == pytest.approx(0.4)
    assert "keeps clear" in log(do(start, asked, 5))
    assert "takes 2 rounds" in log(do(start, asked, 4, 2, TORSO, RIGHT_ARM, 5, 5))


def test_zones_that_overlap_add_their_rounds():
    start = fight(ash("Assault rifle"), ash("Assault rifle", at=(5, 11), combat_sense=9), vogel(at=(15, 13), ref=10))
    for actor in (1, 2):
        start = do(start, act("suppress", actor=actor, point=(15, 10), rounds="10").but(then_move=False))
    after = do(start, Move(3, ((15, 10),)), 3, 2)
    assert "13 against 5" in log(after)
    assert "12 against 10" in log(after)
    assert after.combatant(3).at == (15, 10)


def test_suppression_ends_with_the_shooters_next_go():
    laid = next_round(do(fight(ash("Assault rifle"), vogel()), act("suppress", point=(15, 20))), 5, 5)
    assert laid.zones
    assert not do(laid, act("reload")).zones


def test_a_grenade_does_seven_dice_to_all_within_five_metres():
    foes = [vogel(at=(x, 10), name=f"Foe {x}", armour=["Heavy jacket"]) for x in (15, 19.9, 21)]
    start = fight(ash("Grenade", athletics=5), *foes)
    after = do(start, act("throw_grenade", point=(15, 10)), 7, TORSO, TORSO, 25, 26, 1, 1)
    assert [sheet(after, who).damage for who in (2, 3, 4)] == [3, 4, 0]
    assert "out of range" in preview(start, act("throw_grenade", point=(56, 10))).refusal


def test_luck_is_added_beforehand_and_is_spent():
    start, lucky = fight(ash(luck=6), vogel()), shot(luck="2", fire="two")
    assert modifiers(start, lucky)["luck"] == 2
    after = play(start, Act(lucky), dice=Seeded(1))
    assert sheet(after, 1).luck_left == 2
    assert "ruling" not in log(after)
    assert sheet(do(after, act("luck_returns")), 1).luck_left == 6
    assert "luck" not in [choice.key for choice in preview(fight(ash(), vogel("Knife")), act("task", actor=2)).choices]


def test_cyberware_sees_in_the_dark():
    def at_night(*cyberware):
        start = fight(ash(cyberware=cyberware), vogel())
        return start.but(map=start.map.with_floor(start.map.floors[0].but(ambient="dark")))

    eyes = [(), (Cyberware(name="Eyes", sense="low_light"),), ("Thermal eyes",)]
    assert [modifiers(at_night(*fitted), shot()).get("light") for fitted in eyes] == [-6, -2, None]
