"""The worked examples, each by its name."""

import pytest

from maps.model.map import Floor
from rules.actions.fight import Pass
from rules.actions.movement import Move, TakeStance
from rules.dice.odds import totals
from rules.engine.apply import turn_of
from rules.engine.orders import Order
from rules.fudge.model.character import Wound, army, carry, person
from rules.fudge.model.house_rules import preset
from rules.fudge.model.ladder import FOUR
from rules.fudge.model.weapons import Weapon
from tests.support.floors.floor_plans import prop
from tests.support.fudge import (
    BEST,
    FIRST,
    LEVEL,
    MINUS,
    PLUS,
    WORST,
    allowance,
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
    tints,
    warmed_up,
    weapon,
    wounds,
)
from tests.support.play import acting, do, values

FIREFIGHT, MUNCHKIN = {"rules": "Firefight!"}, {"rules": "Death Munchkin"}


def test_four_fudge_dice_odds():
    assert [totals(FOUR)[total] * 81 for total in range(-4, 5)] == pytest.approx([1, 4, 10, 16, 19, 16, 10, 4, 1])


def test_simultaneous_round_wounds_the_loser():
    winner = person("Good", {"Strength": "Great"}, ["Medium sword"])
    loser = person("Good", {"Damage Capacity": "Fair"}, ["Medium sword"], ["Chain mail"])
    declared = do(fight(ann(winner), foe(loser), pacing="simultaneous"), order())
    assert wounds(declared) == []
    after = do(declared, order(actor=2, target=1), PLUS, MINUS)
    assert "Great beats Fair by 2. Damage 5: Very Hurt." in log(after)
    assert (wounds(after, 1), wounds(after, 2)) == ([], ["Very Hurt"])


def test_fourth_scratch_is_a_hurt():
    scratched = person(wounds=[Wound(level=1)] * 3)
    after = do(fight(ann(person("Fair", FIRST, ["Club"])), foe(scratched)), order(), PLUS, LEVEL)
    assert wounds(after) == ["Hurt", "Scratch", "Scratch", "Scratch"]
    assert ": Hurt, as Scratch is full." in log(after)


def test_fair_runner_covers_fifteen_metres():
    encounter = fight(ann(person("Fair")), foe(person("Fair", {"Running": "Great"})))
    assert (allowance(encounter, 1).left, allowance(encounter, 2).left) == pytest.approx((15, 21.6))


def test_three_actions_cost_two_levels():
    encounter = fight(shooter("Great"), foe(person("Legendary", {"Reflexes": "Fair"}), 3), **FIREFIGHT)
    for _ in range(3):
        assert acting(encounter) == (1,)
        assert card(encounter, actions=3).checks[0].shown == "Fair"
        encounter = do(encounter, order(actions=3), LEVEL, LEVEL)
    assert acting(encounter) == (2,)

    encounter = fight(shooter("Poor"), foe(person("Terrible"), 3), **FIREFIGHT)
    for _ in range(3):
        assert card(encounter, actions=3).chance == 0
        encounter = do(encounter, order(actions=3))
    assert wounds(encounter) == []


def test_minor_is_out_on_any_hit():
    tough = person("Fair", {"Damage Capacity": "Legendary"}, armour=["Plate"], minor=True)
    after = do(fight(ann(person("Fair", FIRST)), foe(tough), **FIREFIGHT), order(), LEVEL, LEVEL)
    assert status(after).condition.out
    assert wounds(after) == ["Out"]


def test_blanks_empty_and_jam():
    first = do(fight(shooter(), target(), **FIREFIGHT), order(), "000+", BEST)
    assert weapon(first).state == "ready"
    assert "shoots at" in log(first)
    later = next_go(first)
    assert weapon(do(later, order(), "000+", BEST)).state == "empty"
    assert weapon(do(later, order(), "0000", BEST)).state == "jammed"
    muddy = warmed_up(fight(shooter(gun=carry("Medium handgun", frailty=-1)), target(), **FIREFIGHT))
    assert weapon(do(muddy, order(), "000+", BEST)).state == "jammed"


def test_ammo_dice_delay_the_empty_gun():
    twice = warmed_up(warmed_up(fight(shooter(), target(), ammo_dice=True, **FIREFIGHT)))
    third = do(twice, order(), "000+", BEST)
    assert weapon(third).state == "ready"
    assert tints(third)[-2] == ("ammo", "ammo", "plain", "plain")
    assert weapon(do(next_go(third), order(), "000+", BEST)).state == "empty"


def test_burst_steps_wounds_down():
    after = do(
        fight(shooter(gun="Small submachine gun"), target(), **FIREFIGHT), order(mode="burst"), PLUS, "++", LEVEL
    )
    assert wounds(after) == ["Very Hurt", "Hurt", "Scratch"]
    assert ("volley", "volley") in tints(after)


@pytest.mark.parametrize(("one_shot", "wound"), [(True, "Out"), (False, "Very Hurt")])
def test_spray_hits_extra_minors(one_shot, wound):
    gang = [foe(person(minor=True), 8, y) for y in (10, 11, 8.5, 12)]
    encounter = fight(shooter("Good", "Assault rifle"), *gang, one_shot=one_shot, **FIREFIGHT)
    after = do(encounter, order(mode="full", spread="spray"), PLUS, "++--", LEVEL)
    assert [wounds(after, who) for who in (2, 3, 4, 5)] == [[wound], [wound], [wound], []]


def test_grit_check_gates_suppression():
    area = ((14, 8), (18, 8), (18, 12), (14, 12))
    encounter = fight(shooter(gun="Small submachine gun"), foe(person(), 10), **FIREFIGHT)
    held = do(encounter, Order(actor=1, action="suppress", area=area))
    walk = Move(2, ((16, 10),))
    assert do(held, walk, MINUS, LEVEL).combatant(2).at == (20, 10)
    braved = do(held, walk, PLUS, LEVEL, PLUS, MINUS)
    assert braved.combatant(2).at == (16, 10)
    assert wounds(braved) == ["Very Hurt"]


def test_gunpoint_holds_the_roll():
    third = foe(person("Fair", {"Reflexes": "Poor"}, ["Rifle"]), 5, 13, name="Cy")
    held = do(fight(shooter(), target(), third, **FIREFIGHT), order("gunpoint"), "++00", LEVEL)
    assert wounds(held) == []
    assert values(defence(held, actor=3, target=1))["covering"] == -2
    assert "covering" not in values(defence(held, actor=2, target=1))
    fired = do(held, order("fire_held"))
    assert "hits by 2. Damage 6: Very Hurt" in log(fired)


def test_standoff_needs_close_initiative():
    holder = ann(person("Fair", {"Reflexes": "Superb"}, ["Medium handgun"]))

    def facing(reflexes):
        return fight(holder, foe(person("Fair", {"Reflexes": reflexes}, ["Medium handgun"]), 3), **FIREFIGHT)

    drawn = do(facing("Fair"), order("gunpoint"), PLUS, LEVEL, "draw", PLUS, LEVEL)
    assert status(drawn, 1).tags == status(drawn, 2).tags == ("standoff",)
    too_slow = do(facing("Mediocre"), order("gunpoint"), PLUS, LEVEL)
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
    after = do(encounter, order(alertness="unaware"), "--00")
    assert "Poor meets Poor" in log(after)
    assert wounds(after) == expected


def test_distance_modifiers_by_weapon():
    guns = ("Medium handgun", "Shotgun", "Rifle", "Sniper rifle")
    checks = [card(fight(shooter(gun=gun), target(30), **FIREFIGHT)).checks[0] for gun in guns]
    assert [values(check).get("distance", 0) for check in checks] == [-2, -4, -1, 0]


def test_bottle_breaks_on_two_blanks():
    encounter = fight(ann(person("Fair", FIRST, ["Bottle"])), foe(person()), **FIREFIGHT)
    assert weapon(do(encounter, order(), "00++", LEVEL)).state == "broken"
    assert weapon(do(encounter, order(), "000+", LEVEL)).state == "broken"
    assert [label for label, _ in card(encounter).risks] == ["Breaks the weapon"]


def test_hurt_arm_hinders_only_that_arm():
    hurt = person("Fair", FIRST, ["Medium handgun"], wounds=[Wound(level=2, location="right_arm")])
    encounter = fight(ann(hurt), target(), locational=True)
    assert card(encounter).checks[0].shown == "Mediocre"
    assert "wounds" not in values(card(encounter, hand="off").checks[0])
    assert allowance(encounter).left == 15


def test_called_shot_die():
    encounter = fight(shooter(), target(), locational=True, called="table", **FIREFIGHT)
    assert wounds(do(encounter, order(called="head"), PLUS, LEVEL, "+")) == ["Very Hurt (head)"]
    assert wounds(do(encounter, order(called="head"), PLUS, LEVEL, "0", "left_leg")) == ["Very Hurt (left leg)"]
    assert wounds(do(encounter, order(called="head"), PLUS, LEVEL, "-")) == []


def test_weapon_builder_factors():
    built = (
        Weapon(name="Rock", size="small"),
        Weapon(name="Knife", size="small", sharp=True),
        Weapon(name="Gladius", size="medium", sharp=True),
        Weapon(name="Longsword", size="large", sharp=True),
        Weapon(name="Claymore", size="large", sharp=True, two_handed=True),
        Weapon(name="Spade", size="large", two_handed=True, improvised=True),
    )
    assert [preset().factors.factor(made) for made in built] == [1, 2, 3, 4, 5, 4]
    cards = [card(fight(ann(person("Fair", FIRST, [made])), foe(person()))) for made in built]
    assert [shown.targets[0].checks[-1].total for shown in cards] == [1, 2, 3, 4, 5, 4]


def test_initiative_tie_is_simultaneous():
    pair = ann(person()), foe(person())
    tie = fight(*pair, pacing="by_initiative", dice=[PLUS, PLUS, "simultaneous"])
    assert (tie.fight.pacing, acting(tie)) == ("simultaneous", (1, 2))
    win = fight(*pair, pacing="by_initiative", dice=[LEVEL, PLUS, "alternating"])
    assert (win.fight.pacing, acting(win)) == ("alternating", (2,))


def test_orc_dodge_is_grazed():
    hero = person("Fair", {"Sword": "Good"}, ["Two-handed sword"])
    orc = person("Fair", {"Agility": "Mediocre", "Dodge": "Mediocre"}, armour=["Chain mail"])
    after = do(fight(ann(hero), foe(orc), **MUNCHKIN), order(), "dodge", "+++0", PLUS)
    assert "Great meets Great. A graze: Scratch." in log(after)
    assert wounds(after) == ["Scratch"]
    assert (turn_of(after).number, acting(after)) == (2, (1,))
    assert defence(after).shown == "Great"
    assert defence(do(after, Pass((1,)))).shown == "Mediocre"


def test_dagger_from_behind():
    orc = person("Fair", {"Thrown Dagger": "Good", "Strength": "Good", "Agility": "Good"}, ["Dagger"])
    encounter = fight(ann(orc, hiding=True), foe(person(armour=["Leather"]), 10, facing=0), **MUNCHKIN)
    assert defence(encounter).shown == "Mediocre"
    after = do(encounter, order(), "+0--")
    assert "Fair beats Mediocre by 1. Damage 1: Scratch." in log(after)


def test_extra_turn_is_slower():
    quick, slow = ann(person(turns=2)), foe(person())
    encounter = fight(quick, slow, initiative="once", dice=["++00", LEVEL], **MUNCHKIN)
    slots = [(slot.who, slot.note) for slot in turn_of(encounter).slots]
    assert slots == [((1,), "Great"), ((2,), "Fair"), ((1,), "Mediocre, extra turn")]
    assert allowance(encounter).left == 7.5
    second = do(do(do(encounter, Move(1, ((10, 15),))), Pass((1,))), Pass((2,)))
    assert (turn_of(second).number, acting(second), allowance(second).left) == (1, (1,), 7.5)


@pytest.mark.parametrize("locational", [False, True])
def test_hurt_heals_outright(locational):
    taken = [Wound(level=2, location="head"), Wound(level=2, location="left_arm"), Wound(level=3)]
    after = do(arena(ann(person()), target(1, wounds=taken), locational=locational), order("heal"), PLUS)
    assert wounds(after) == ["Hurt (torso)" if locational else "Hurt"]


def test_long_shot_must_meet_its_difficulty():
    encounter = fight(shooter(), target(149))
    missed = do(encounter, order(), LEVEL, MINUS)
    assert "Fair beats Terrible by 3, but is under Good. A miss." in log(missed)
    assert wounds(missed) == []
    assert "Good beats Terrible by 4. Damage 8" in log(do(encounter, order(), PLUS, MINUS))


def test_noticed_foe_stays_noticed():
    # Cy keeps Bob busy, so that Ann stays behind him.
    cy = ann(person("Poor"), (12, 10), name="Cy", facing=180)
    encounter = fight(shooter(gun="Club"), foe(person(), facing=0), cy)
    again = next_go(do(encounter, order(), LEVEL, WORST, BEST))
    assert card(again).targets[0].line.from_behind
    assert [check.label for check in card(again).targets[0].checks] == ["Defence", "Damage"]
    assert log(do(again, order(), WORST, BEST)).count("notices the attack") == 1


def test_creeping_into_suppression_is_paid_for():
    counter = Floor(props=(prop(14, 5, 14.6, 15, kind="bar", height=1.4),))
    bob = foe(person(), 5.2, 14, stance="crouching")
    encounter = fight(shooter(gun="Small submachine gun"), bob, floor=counter, **FIREFIGHT)
    held = do(encounter, Order(actor=1, action="suppress", area=((13, 8), (18, 8), (18, 12), (13, 12))))
    crept = do(held, Move(2, ((15.2, 10),)), PLUS, LEVEL)
    assert (crept.combatant(2).at, wounds(crept)) == ((15.2, 10), [])
    assert "the free attack comes when Bob shows" in log(crept)
    stood = do(crept, TakeStance(2, "standing"), "++++", LEVEL)
    assert wounds(stood) == ["Very Hurt"]
    assert log(do(do(stood, TakeStance(2, "crouching")), TakeStance(2, "standing"))).count("shoots at") == 1


@pytest.mark.parametrize("finder", [1, 2])
def test_broken_sword_stays_broken(finder):
    broken = do(fight(shooter(gun="Medium sword"), target(1), **FIREFIGHT), order(), "0000", LEVEL)
    fumbled = do(next_go(broken), order(), "000+", LEVEL, WORST)
    assert weapon(fumbled).dropped
    found = do(next_go(fumbled, finder), order("pick_up", actor=finder))
    assert weapon(found, finder).state == "broken"
    assert values(card(found, actor=finder, target=3 - finder).targets[0].checks[-1])["broken"] == -1


def test_reloading_takes_the_next_round():
    empty = do(warmed_up(fight(shooter("Great"), target(), **FIREFIGHT)), order(actions=3), "000+", LEVEL)
    assert (turn_of(empty).number, acting(empty)) == (2, (1,))
    assert card(empty).refusal
    assert card(empty, action="reload").breaches == ("Ann came up empty this round. Reloading takes the next.",)
    reloaded = do(next_go(do(empty, Pass((1,)))), order("reload", actions=3))
    assert (turn_of(reloaded).number, acting(reloaded)) == (3, (2,))
    ready = next_go(reloaded)
    assert (turn_of(ready).number, card(ready).refusal, card(ready).breaches) == (4, "", ())


def test_poor_armies_still_rout():
    after = do(fight(ann(army("Poor")), foe(army("Poor"))), order("battle"), "--+0", "----")
    assert "by 3. Bob: Rattled." in log(after)
    assert wounds(after) == ["Rattled"]


def test_munchkin_examples_use_listed_weapons():
    hero = person("Fair", {"Two-Handed Sword": "Good"}, ["Two-handed sword"], ["Leather"])
    orc = person("Fair", {"Thrown Dagger": "Good", "Strength": "Good"}, ["Dagger"], ["Chain mail"])
    swing, throw = (
        card(fight(ann(hero), foe(orc, metres), **MUNCHKIN), **who)
        for metres, who in ((1, {}), (10, {"actor": 2, "target": 1}))
    )
    assert [(shown.checks[0].shown, shown.targets[0].checks[-1].total) for shown in (swing, throw)] == [("Good", 1)] * 2
    assert values(card(fight(ann(hero), foe(orc), **FIREFIGHT)).targets[0].checks[-1])["weapon"] == 4


def test_goblins_are_rattled():
    encounter = fight(ann(army("Great")), foe(army("Mediocre")))
    after = do(encounter, order("battle"), "++0-", "+00-")
    assert "Superb beats Mediocre by 4" in log(after)
    assert [(box.label, box.filled) for box in status(after).track if box.filled] == [("Rattled", 1)]
