"""The worked examples, each by its name."""

import pytest

from rules.actions.fight import Act, Pass
from rules.actions.movement import Move
from rules.engine import turn_of
from rules.fudge.character import Wound, army, carry, person
from rules.fudge.ladder import FOUR
from rules.fudge.settings import preset
from rules.fudge.weapons import Weapon
from rules.odds import totals
from rules.orders import Order
from tests.rules.fudge.arena import (
    BEST,
    FIRST,
    LEVEL,
    MINUS,
    PLUS,
    acting,
    allowance,
    ann,
    card,
    defence,
    do,
    fight,
    foe,
    log,
    next_go,
    run,
    shooter,
    status,
    target,
    tints,
    values,
    warmed_up,
    weapon,
    wounds,
)

FIREFIGHT, MUNCHKIN = {"rules": "Firefight!"}, {"rules": "Death Munchkin"}


def test_four_fudge_dice_odds():
    assert [totals(FOUR)[total] * 81 for total in range(-4, 5)] == pytest.approx([1, 4, 10, 16, 19, 16, 10, 4, 1])


def test_simultaneous_round_wounds_the_loser():
    winner = person("Good", {"Strength": "Great"}, ["Medium sword"])
    loser = person("Good", {"Damage Capacity": "Fair"}, ["Medium sword"], ["Chain mail"])
    declared = do(fight(ann(winner), foe(loser), pacing="simultaneous"))
    assert wounds(declared) == []
    after = do(declared, PLUS, MINUS, actor=2, target=1)
    assert "Great beats Fair by 2. Damage 5: Very Hurt." in log(after)
    assert (wounds(after, 1), wounds(after, 2)) == ([], ["Very Hurt"])


def test_fourth_scratch_is_a_hurt():
    scratched = person(wounds=[Wound(level=1)] * 3)
    after = do(fight(ann(person("Fair", FIRST, ["Club"])), foe(scratched)), PLUS, LEVEL)
    assert wounds(after) == ["Scratch", "Scratch", "Scratch", "Hurt"]


def test_fair_runner_covers_fifteen_metres():
    encounter = fight(ann(person("Fair")), foe(person("Fair", {"Running": "Great"})))
    assert (allowance(encounter, 1).left, allowance(encounter, 2).left) == pytest.approx((15, 21.6))


def test_three_actions_cost_two_levels():
    encounter = fight(shooter("Great"), foe(person("Legendary", {"Reflexes": "Fair"}), 3), **FIREFIGHT)
    for _ in range(3):
        assert acting(encounter) == (1,)
        assert card(encounter, actions=3).checks[0].shown == "Fair"
        encounter = do(encounter, LEVEL, LEVEL, actions=3)
    assert acting(encounter) == (2,)

    encounter = fight(shooter("Poor"), foe(person("Terrible"), 3), **FIREFIGHT)
    for _ in range(3):
        assert card(encounter, actions=3).chance == 0
        encounter = do(encounter, actions=3)
    assert wounds(encounter) == []


def test_minor_is_out_on_any_hit():
    tough = person("Fair", {"Damage Capacity": "Legendary"}, armour=["Plate"], minor=True)
    after = do(fight(ann(person("Fair", FIRST)), foe(tough), **FIREFIGHT), LEVEL, LEVEL)
    assert status(after).out
    assert wounds(after) == ["Out"]


def test_blanks_empty_and_jam():
    first = do(fight(shooter(), target(), **FIREFIGHT), "000+", BEST)
    assert weapon(first).state == "ready"
    assert "shoots at" in log(first)
    later = next_go(first)
    assert weapon(do(later, "000+", BEST)).state == "empty"
    assert weapon(do(later, "0000", BEST)).state == "jammed"
    muddy = warmed_up(fight(shooter(gun=carry("Medium handgun", frailty=-1)), target(), **FIREFIGHT))
    assert weapon(do(muddy, "000+", BEST)).state == "jammed"


def test_ammo_dice_delay_the_empty_gun():
    twice = warmed_up(warmed_up(fight(shooter(), target(), ammo_dice=True, **FIREFIGHT)))
    third = do(twice, "000+", BEST)
    assert weapon(third).state == "ready"
    assert tints(third)[-2] == ("ammo", "ammo", "plain", "plain")
    assert weapon(do(next_go(third), "000+", BEST)).state == "empty"


def test_burst_steps_wounds_down():
    after = do(fight(shooter(gun="Small submachine gun"), target(), **FIREFIGHT), PLUS, "++", LEVEL, mode="burst")
    assert wounds(after) == ["Very Hurt", "Hurt", "Scratch"]
    assert ("volley", "volley") in tints(after)


@pytest.mark.parametrize(("one_shot", "wound"), [(True, "Out"), (False, "Very Hurt")])
def test_spray_hits_extra_minors(one_shot, wound):
    gang = [foe(person(minor=True), 8, y) for y in (10, 11, 8.5, 12)]
    encounter = fight(shooter("Good", "Assault rifle"), *gang, one_shot=one_shot, **FIREFIGHT)
    after = do(encounter, PLUS, "++--", LEVEL, mode="full", spread="spray")
    assert [wounds(after, who) for who in (2, 3, 4, 5)] == [[wound], [wound], [wound], []]


def test_grit_check_gates_suppression():
    area = ((14, 8), (18, 8), (18, 12), (14, 12))
    encounter = fight(shooter(gun="Small submachine gun"), foe(person(), 10), **FIREFIGHT)
    held = run(encounter, Act(Order(actor=1, action="suppress", area=area)))
    walk = Move(2, ((16, 10),))
    assert run(held, walk, dice=[MINUS, LEVEL]).combatant(2).at == (20, 10)
    braved = run(held, walk, dice=[PLUS, LEVEL, PLUS, MINUS])
    assert braved.combatant(2).at == (16, 10)
    assert wounds(braved) == ["Very Hurt"]


def test_gunpoint_holds_the_roll():
    third = foe(person("Fair", {"Reflexes": "Poor"}, ["Rifle"]), 5, 13, name="Cy")
    held = do(fight(shooter(), target(), third, **FIREFIGHT), "++00", LEVEL, action="gunpoint")
    assert wounds(held) == []
    assert values(defence(held, actor=3, target=1))["covering"] == -2
    assert "covering" not in values(defence(held, actor=2, target=1))
    fired = do(held, action="fire_held")
    assert "hits by 2. Damage 6: Very Hurt" in log(fired)


def test_standoff_needs_close_initiative():
    holder = ann(person("Fair", {"Reflexes": "Superb"}, ["Medium handgun"]))

    def facing(reflexes):
        return fight(holder, foe(person("Fair", {"Reflexes": reflexes}, ["Medium handgun"]), 3), **FIREFIGHT)

    drawn = do(facing("Fair"), PLUS, LEVEL, "draw", PLUS, LEVEL, action="gunpoint")
    assert status(drawn, 1).tags == status(drawn, 2).tags == ("standoff",)
    too_slow = do(facing("Mediocre"), PLUS, LEVEL, action="gunpoint")
    assert status(too_slow, 2).tags == ("at gunpoint",)


@pytest.mark.parametrize(
    ("gun", "capacity", "vest", "expected"),
    [
        ("Small handgun", "Good", [], ["Scratch"]),
        ("Machine gun", "Good", [], ["Very Hurt"]),
        ("Small handgun", "Good", ["Bulletproof vest"], []),
        ("Machine gun", "Good", ["Bulletproof vest"], ["Hurt"]),
        ("Machine gun", "Great", ["Bulletproof vest"], ["Scratch"]),
    ],
)
def test_gun_damage_against_capacity(gun, capacity, vest, expected):
    encounter = fight(shooter(gun=gun), foe(person("Fair", {"Damage Capacity": capacity}, armour=vest), 3), **FIREFIGHT)
    after = do(encounter, "--00", alertness="unaware")
    assert "Poor meets Poor" in log(after)
    assert wounds(after) == expected


def test_distance_modifiers_by_weapon():
    guns = ("Medium handgun", "Shotgun", "Rifle", "Sniper rifle")
    checks = [card(fight(shooter(gun=gun), target(30), **FIREFIGHT)).checks[0] for gun in guns]
    assert [values(check).get("distance", 0) for check in checks] == [-2, -4, -1, 0]


def test_bottle_breaks_on_two_blanks():
    encounter = fight(ann(person("Fair", FIRST, ["Bottle"])), foe(person()), **FIREFIGHT)
    assert weapon(do(encounter, "00++", LEVEL)).state == "broken"
    assert weapon(do(encounter, "000+", LEVEL)).state == "broken"
    assert [label for label, _ in card(encounter).risks] == ["It breaks"]


def test_hurt_arm_hinders_only_that_arm():
    hurt = person("Fair", FIRST, ["Medium handgun"], wounds=[Wound(level=2, location="right_arm")])
    encounter = fight(ann(hurt), target(), locational=True)
    assert card(encounter).checks[0].shown == "Mediocre"
    assert "wounds" not in values(card(encounter, hand="off").checks[0])
    assert allowance(encounter).left == 15


def test_called_shot_die():
    encounter = fight(shooter(), target(), locational=True, called="table", **FIREFIGHT)
    assert wounds(do(encounter, PLUS, LEVEL, "+", called="head")) == ["Very Hurt (head)"]
    assert wounds(do(encounter, PLUS, LEVEL, "0", "left_leg", called="head")) == ["Very Hurt (left leg)"]
    assert wounds(do(encounter, PLUS, LEVEL, "-", called="head")) == []


def test_weapon_builder_factors():
    built = (
        Weapon(name="Rock", size="small"),
        Weapon(name="Knife", size="small", sharp=True),
        Weapon(name="Gladius", size="medium", sharp=True),
        Weapon(name="Longsword", size="large", sharp=True),
        Weapon(name="Claymore", size="large", sharp=True, two_handed=True),
        Weapon(name="Spade", size="large", two_handed=True, improvised=True),
    )
    assert [preset().factors.factor(each) for each in built] == [1, 2, 3, 4, 5, 4]
    cards = [card(fight(ann(person("Fair", FIRST, [each])), foe(person()))) for each in built]
    assert [each.prospects[0].checks[-1].total for each in cards] == [1, 2, 3, 4, 5, 4]


def test_initiative_tie_is_simultaneous():
    pair = ann(person()), foe(person())
    tie = fight(*pair, pacing="by_initiative", dice=[PLUS, PLUS, "simultaneous"])
    assert (tie.fight.pacing, acting(tie)) == ("simultaneous", (1, 2))
    win = fight(*pair, pacing="by_initiative", dice=[LEVEL, PLUS, "alternating"])
    assert (win.fight.pacing, acting(win)) == ("alternating", (2,))


def test_orc_dodge_is_grazed():
    hero = person("Fair", {"Sword": "Good"}, ["Great sword"])
    orc = person("Fair", {"Agility": "Mediocre", "Dodge": "Mediocre"}, armour=["Chain mail"])
    after = do(fight(ann(hero), foe(orc), **MUNCHKIN), "dodge", "+++0", PLUS)
    assert "Great meets Great. A graze: Scratch." in log(after)
    assert wounds(after) == ["Scratch"]
    assert (turn_of(after).number, acting(after)) == (2, (1,))
    assert defence(after).shown == "Great"
    assert defence(run(after, Pass((1,)))).shown == "Mediocre"


def test_dagger_from_behind():
    dagger = Weapon(name="Dagger", skill="Thrown Dagger", sharp=True, throwable=True)
    orc = person("Fair", {"Thrown Dagger": "Good", "Strength": "Good", "Agility": "Good"}, [dagger])
    encounter = fight(ann(orc, hiding=True), foe(person(armour=["Leather"]), 10, facing=0), **MUNCHKIN)
    assert defence(encounter).shown == "Mediocre"
    after = do(encounter, "+0--")
    assert "Fair beats Mediocre by 1. Damage 1: Scratch." in log(after)


def test_extra_turn_is_slower():
    quick, slow = ann(person(turns=2)), foe(person())
    encounter = fight(quick, slow, initiative="once", dice=["++00", LEVEL], **MUNCHKIN)
    slots = [(slot.who, slot.note) for slot in turn_of(encounter).slots]
    assert slots == [((1,), "Great"), ((2,), "Fair"), ((1,), "Mediocre, extra turn")]
    assert allowance(encounter).left == 7.5
    second = run(encounter, Move(1, ((10, 15),)), Pass((1,)), Pass((2,)))
    assert (turn_of(second).number, acting(second), allowance(second).left) == (1, (1,), 7.5)


def test_goblins_are_rattled():
    encounter = fight(ann(army("Great")), foe(army("Mediocre")))
    after = do(encounter, "++0-", "+00-", action="battle")
    assert "Superb beats Mediocre by 4" in log(after)
    assert [(box.label, box.filled) for box in status(after).track if box.filled] == [("Rattled", 1)]
