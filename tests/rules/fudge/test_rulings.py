"""The house rulings on healing, shots, awareness, reloading, reach and battles, beyond their worked examples."""

import pytest

from maps.model.map import Floor, Window
from rules.actions.fight import Pass
from rules.actions.movement import Move, UseDoor
from rules.engine.apply import preview, turn_of
from rules.engine.orders import SET_WOUND, Order
from rules.fudge import SYSTEM
from rules.fudge.model.character import Wound, army, carry, person
from rules.fudge.model.fight import combat_state, with_combat_state
from tests.support.floors.floor_plans import wall
from tests.support.fudge import (
    BEST,
    FIRST,
    LEVEL,
    MINUS,
    PLUS,
    WORST,
    ann,
    arena,
    card,
    defence,
    fight,
    foe,
    log,
    next_go,
    order,
    shooter,
    status,
    target,
    warmed_up,
    weapon,
    wounds,
)
from tests.support.play import do, values

FIREFIGHT = {"rules": "Firefight!"}
HURT = [Wound(level=2)]


def walled(*walls):
    return Floor(walls=tuple(piece.but(id=number) for number, piece in enumerate(walls, 1)))


def test_healing_needs_a_touch_and_a_healer_who_is_not_out():
    assert "100 m away" in card(arena(ann(person()), target(100, wounds=HURT)), action="heal").breaches[0]
    glazed = arena(ann(person()), target(1, wounds=HURT), floor=walled(wall(10.5, 8, 10.5, 12, window=Window())))
    assert card(glazed, action="heal").breaches == ("The window is in the way of Bob.",)
    assert card(arena(ann(person(wounds=HURT))), action="heal", target=1).breaches == ()
    assert "too badly" in card(arena(ann(person(wounds=[Wound(level=4)]))), action="heal", target=1).breaches[0]


def test_a_patient_gets_one_roll_from_anyone_until_a_new_wound():
    failed = do(arena(ann(person()), target(1, wounds=[Wound(level=3)])), order("heal"), WORST)
    for encounter in (failed, do(failed, order("rest", actor=2))):
        assert all("has been treated" in card(encounter, action="heal", actor=who).breaches[0] for who in (1, 2))
    assert card(do(failed, order(SET_WOUND, actor=2, level=1)), action="heal").breaches == ()


def test_a_week_of_rest_ends_a_hurt():
    assert wounds(do(arena(ann(person(wounds=HURT))), order("rest")), 1) == []


def test_a_core_shot_is_harder_band_by_band_and_the_gm_may_set_it():
    odds = [card(fight(shooter(), target(metres))).chance for metres in (2, 10, 40, 149)]
    assert odds == sorted(set(odds), reverse=True)
    assert card(fight(shooter(), target(149)), difficulty=-2).chance == odds[0]
    assert card(fight(shooter(), target(2)), difficulty=1).chance == odds[-1]


def test_the_margin_against_the_unaware_is_over_the_shots_difficulty():
    encounter = fight(shooter(), target(149))
    assert defence(encounter, alertness="unaware").shown == "Good"
    assert "Superb beats Good by 2" in log(do(encounter, order(alertness="unaware"), "+++0"))


@pytest.mark.parametrize(("rules", "far"), [("Core", "Good"), ("Firefight!", "Poor")])
def test_a_long_throw_of_a_grenade_is_harder_once_only(rules, far):
    encounter = fight(shooter(gun="Grenade"), target(), rules=rules)
    assert preview(encounter, Order(actor=1, action="blast", point=(45, 10))).checks[1].shown == far


def test_one_who_is_attacked_from_behind_turns_round_and_follows_the_attacker():
    struck = do(fight(shooter(gun="Club"), foe(person(), facing=0)), order(), WORST, WORST)
    assert "does not notice" in log(struck)
    assert struck.combatant(2).facing == 180
    assert do(next_go(struck), Move(1, ((10, 12), (12, 12), (12, 10)))).combatant(2).facing == 0


def test_an_attacker_stays_aware_of_her_target():
    assert combat_state(do(fight(shooter(), target()), order(), WORST, BEST), 1).aware_of == (2,)


def test_awareness_ends_out_of_sight():
    encounter = fight(shooter(), target(), floor=walled(wall(11, 11, 11, 20)))
    seen = next_go(do(encounter, order(), WORST, BEST))
    assert combat_state(do(seen, Move(1, ((10, 9),))), 2).aware_of == (1,)
    hidden = do(seen, Move(1, ((10, 15),)))
    assert combat_state(hidden, 1).aware_of == combat_state(hidden, 2).aware_of == ()


def test_the_party_is_not_told_of_awareness_of_the_unseen():
    state = with_combat_state(fight(shooter(), target()), 1, aware_of=(2,), unseen_by=(2,)).fight
    known = SYSTEM.known_fight(state, {1}).footings[1]
    assert known.aware_of == known.unseen_by == ()


def test_the_free_attack_falls_due_when_a_door_opens():
    floor = walled(wall(14, 7, 14, 13, door="open"))
    encounter = fight(shooter(gun="Assault rifle"), foe(person(), 6, 15), floor=floor, **FIREFIGHT)
    held = do(encounter, Order(actor=1, action="suppress", area=((15, 9), (18, 9), (18, 11), (15, 11))))
    crept = do(do(held, UseDoor(floor.id, 1, "closed")), Move(2, ((16, 10),)), PLUS, LEVEL)
    assert "shoots at" not in log(crept)
    assert "Ann shoots at Bob" in log(do(crept, UseDoor(floor.id, 1, "open"), WORST, BEST))


def test_suppression_stops_nobody_on_top_of_a_friend():
    friend = foe(person("Poor"), 8.2, name="Cy", stance="prone")
    encounter = fight(shooter("Superb", "Assault rifle"), target(11, minor=True), friend, **FIREFIGHT)
    held = do(encounter, Order(actor=1, action="suppress", area=((14, 8), (18, 8), (18, 12), (14, 12))))
    stopped = do(held, Move(2, ((16, 10),)), BEST, WORST, BEST, WORST)
    assert wounds(stopped) == ["Out"]
    assert 18.7 < stopped.combatant(2).at[0] < 19.5


def test_a_broken_dagger_that_is_thrown_stays_broken():
    thrown = do(fight(shooter(gun=carry("Dagger", state="broken")), target()), order(), WORST, BEST)
    assert weapon(thrown).broken
    assert weapon(thrown).dropped


def test_coming_up_empty_ends_the_rounds_shooting_but_not_its_blows():
    armed = ann(person("Great", FIRST, ["Medium handgun", "Assault rifle"]))
    empty = do(warmed_up(fight(armed, target(1), **FIREFIGHT)), order(actions=3), "000+", LEVEL)
    holding = empty.with_combatants(armed.but(id=1, character=empty.combatant(1).character.but(wielding=1)))
    suppress = Order(actor=1, action="suppress", area=((14, 8), (18, 8), (18, 12)))
    for shot in (order(), order("gunpoint"), suppress):
        assert preview(holding, shot).breaches == ("Ann came up empty this round, and can fire no more in it.",)
    assert card(empty, weapon=-1).breaches == ()


def test_a_declared_shot_with_a_second_gun_is_lost_when_the_first_is_empty():
    armed = ann(person("Great", FIRST, ["Medium handgun", "Rifle"]))
    encounter = with_combat_state(fight(armed, target(), pacing="simultaneous", **FIREFIGHT), 1, fired=True)
    declared = do(do(encounter, order(actions=2)), order(weapon=1))
    assert "Ann's attack is lost. Ann came up empty" in log(do(declared, Pass((2,)), "000+", LEVEL))


def test_the_last_counted_round_cannot_be_followed_by_a_reload_at_once():
    encounter = fight(shooter("Great", carry("Rifle", spent=7)), target(), ammunition="rounds", **FIREFIGHT)
    fired = do(encounter, order(actions=3), WORST, BEST)
    assert "takes a whole round" in card(fired, action="reload").breaches[0]


@pytest.mark.parametrize(
    ("traits", "headline", "damage"),
    [
        ({"Martial Arts": "Superb"}, "Martial Arts Superb", 0),
        ({"Kung-fu": "Good", "Brawling": "Poor"}, "Kung-fu Good", 0),
        ({"Judo": "Poor", "Brawling": "Good"}, "Brawling Good", 0),
        ({"Brawling": "Superb"}, "Brawling Superb", -1),
        ({}, "Brawling Fair", -1),
    ],
)
def test_any_martial_art_is_formal_training(traits, headline, damage):
    encounter = fight(ann(person("Fair", traits)), target(1))
    assert (status(encounter, 1).headline, card(encounter).targets[0].checks[-1].total) == (headline, damage)


@pytest.mark.parametrize(("held", "place"), [([], "Good"), (["Bottle"], "Good"), (["Club"], "Fair")])
def test_a_chair_is_slow_against_a_real_weapon_only(held, place):
    far_off = foe(person("Terrible", {}, ["Axe"]), 30, name="Cy")
    encounter = fight(ann(person("Good", {}, ["Chair"])), foe(person("Poor", {}, held)), far_off)
    assert turn_of(encounter).slots[0].note == place


@pytest.mark.parametrize(("held", "reach"), [("Great sword", 2.5), ("Polearm", 2.5), ("Whip", 4)])
def test_a_long_weapon_has_its_own_reach(held, reach):
    assert card(fight(shooter(gun=held), target(reach))).breaches == ()
    assert card(fight(shooter(gun=held), target(reach + 0.1))).breaches == (f"Too far: {held} reaches {reach} m.",)


def test_a_great_sword_does_not_fight_back_beyond_its_reach():
    def answer(metres):
        return defence(
            fight(shooter(gun="Whip"), foe(person("Fair", {}, ["Great sword"]), metres), pacing="simultaneous")
        )

    assert (answer(2.5).label, answer(3).label) == ("Fights back", "Defence")


def test_a_vest_is_no_help_against_a_held_shot_at_the_head_and_the_card_says_why():
    floor = walled(wall(12.5, 8, 12.5, 12, top=1.5))
    encounter = fight(shooter("Superb"), target(armour=["Bulletproof vest"]), floor=floor, **FIREFIGHT)
    assert "torso hidden, so no help from bulletproof vest" in card(encounter).targets[0].note
    held = do(encounter, order("gunpoint"), PLUS, MINUS)
    assert "armour" not in values(card(held, action="fire_held").targets[0].checks[0])


def test_a_battle_says_why_it_checks_the_box_that_it_does():
    walls = fight(ann(army()), foe(army(defences=4)), detailed_battles=True)
    won = do(walls, order("battle"), PLUS, LEVEL)
    assert "Factors of −4 make it −3. Any win checks a box. Bob: Standoff." in log(won)
    assert "A tie checks no box." in log(do(walls, order("battle"), LEVEL, LEVEL))
    worn = fight(ann(army()), foe(army(marks=[1, 1, 1])))
    assert "Standoff is full. Bob: Rattled." in log(do(worn, order("battle"), PLUS, LEVEL))
    spent = do(fight(ann(army()), foe(army(marks=[1, 1, 1, 2]))), order("battle"), PLUS, LEVEL)
    assert "Standoff and Rattled are full. Bob: Shaken." in log(spent)


def test_a_story_element_won_below_poor_says_why_nobody_gains():
    encounter = fight(ann(person("Poor")), foe(person("Poor")), pacing="story")
    assert "by 3, but is under Poor." in log(do(encounter, order("story"), MINUS, WORST))


def test_the_worst_wound_is_named_first():
    hurt = person().but(wounds=tuple(Wound(level=level) for level in (2, 1, 3)))
    assert wounds(fight(shooter(), foe(hurt))) == ["Very Hurt", "Hurt", "Scratch"]


def test_only_a_shot_names_its_distance_as_a_level():
    assert card(fight(shooter(), target(1))).targets[0].note == "1.0 m, Poor distance"
    assert card(fight(shooter(gun="Medium sword"), target(1))).targets[0].note == "1.0 m"


def test_the_log_says_why_someone_who_has_just_fallen_still_notices_and_fires():
    def gunman(**more):
        return person("Fair", {"Guns": "Fair"}, ["Medium handgun"], **more)

    cast = ann(gunman()), foe(gunman(minor=True), 3), ann(gunman(), (16, 10), name="Cat", facing=180)
    declared = do(do(fight(*cast), order()), order(actor=3))
    told = log(do(declared, order(actor=2, target=1), BEST, WORST, BEST, WORST, BEST, WORST, BEST))
    assert "Ann shoots at Bob" in told.split("A hit: Out. At the same moment, Bob notices the attack from behind")[0]
    assert "At the same moment, Bob shoots at Ann" in told
    assert told.count("At the same moment") == 2


def test_a_shot_after_a_long_move_says_that_the_run_was_an_action():
    ran = do(fight(shooter(), target(20), rules="Firefight!"), Move(1, ((10, 10), (20, 10))))
    assert "2 actions, with the run" in [modifier.label for modifier in card(ran).checks[0].modifiers]


def test_the_heroes_bonus_is_no_wound():
    helped = do(fight(ann(army()), foe(army())), order("heroes", bonus=2))
    assert (status(helped, 1).weapon, wounds(helped, 1)) == ("Heroes' bonus +2 on the next roll", [])


@pytest.mark.parametrize(
    ("dice", "seen"), [((PLUS, LEVEL), "Ann: pressing the attack"), ((LEVEL, PLUS), "Bob: beating off the attack")]
)
def test_the_players_are_told_which_army_attacked(dice, seen):
    after = do(fight(ann(army(training="Good")), foe(army())), order("battle"), *dice)
    assert [event.act for event in after.log.events() if event.act] == [seen]


def test_the_reasons_in_the_log_have_the_same_minus_as_the_card():
    assert card(fight(shooter(wounds=HURT), target())).checks[0].reasons() == "Guns Fair, Hurt −1"
