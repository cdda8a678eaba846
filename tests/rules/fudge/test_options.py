"""Death Munchkin, hit locations, the weapon builder and battles."""

import math

import pytest

from maps.model.map import Floor, Wall
from rules.actions.fight import Pass
from rules.actions.movement import Move
from rules.battlefield import perception
from rules.engine.apply import turn_of
from rules.engine.orders import SET_WOUND
from rules.fudge import SYSTEM
from rules.fudge.model.character import Wound, army, person
from rules.fudge.model.house_rules import preset
from rules.fudge.model.weapons import Weapon
from tests.support.fudge import (
    BEST,
    FIRST,
    LEVEL,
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
    ruled,
    shooter,
    status,
    target,
    wielded,
    wounds,
)
from tests.support.play import acting, do, values


def munchkin(weapon="Bow", *others, **options):
    return fight(ann(person("Fair", {"Agility": "Good"}, [weapon])), *others, rules="Death Munchkin", **options)


@pytest.mark.parametrize(("metres", "harder"), [(9.9, 0), (10, 1), (19.9, 1), (20, 2), (40, 3), (85, 4)])
def test_difficulty_rises_with_each_doubling_of_distance(metres, harder):
    assert defence(munchkin("Bow", target(metres))).total == harder


def test_difficulty_reads_the_half_move_the_off_hand_and_the_grab():
    encounter = munchkin("Club", target(5))
    near = do(encounter, Move(1, ((14, 10),)))
    assert values(defence(near, hand="off")) == {"trait": 0, "half_move": 1, "off_hand": 1}
    grabbing = do(near, order("grab", reaction="none"), BEST)
    assert values(defence(grabbing, actor=2, target=1)) == {"trait": 1, "grabbing": -2}


def test_a_hider_is_unsuspected_until_spotted():
    hidden = do(munchkin("Bow", target()), order("hide"), PLUS)
    assert values(defence(hidden)) == {"trait": 0, "unaware": -2}
    known = do(hidden, Pass((1,)))
    assert do(known, order("spot", actor=2, target=1), LEVEL).combatant(1).hiding
    assert not do(known, order("spot", actor=2, target=1), PLUS).combatant(1).hiding


def test_the_map_tells_when_the_target_cannot_see_the_attacker():
    one_way = Floor(walls=(Wall(id=1, a=(12, 0), b=(12, 40), one_way=-1),))
    encounter = munchkin("Bow", target(), floor=one_way)
    assert values(defence(encounter))["unseen"] == -2
    pair = encounter.combatants
    planned = SYSTEM.tactics.hit_chance(encounter, *pair, perception.line_to(encounter, *pair))
    assert planned == pytest.approx(card(encounter, reaction="none").chance)


def test_a_defence_out_of_turn_needs_a_turn_to_give_up():
    encounter = munchkin("Club", foe(person("Fair", {"Sword": "Superb"}, ["Short sword"])))
    assert acting(do(encounter, order(), "none", WORST)) == (2,)
    assert "parries out of turn: Superb" in log(do(encounter, order(), "parry", LEVEL, WORST))
    assert wounds(do(do(encounter, Pass((1,))), order(actor=2, target=1), "++00"), 1) == ["Hurt"]


def test_a_dodge_in_turn_stands_until_the_next():
    dodging = do(munchkin("Club", target(1)), order("dodge"), "++00")
    assert defence(dodging, actor=2, target=1).shown == "Superb"
    assert defence(next_go(dodging), actor=2, target=1).shown == "Good"


def test_a_random_location_is_rolled_again_while_it_is_hidden():
    floor = Floor(walls=(Wall(id=1, a=(19.5, 5), b=(19.5, 15), top=1),))
    encounter = fight(shooter(), target(10), floor=floor, locational=True)
    assert wounds(do(encounter, order(), PLUS, LEVEL, 9, 7, 5)) == ["Very Hurt (right arm)"]


def test_minor_characters_can_be_hit_on_the_torso_without_a_roll():
    encounter = fight(shooter(), target(minor=True), foe(person(), 3, 12), locational=True, hit_location="minors_torso")
    assert wounds(do(encounter, order(), LEVEL, LEVEL)) == ["Very Hurt (torso)"]
    assert wounds(do(encounter, order(target=3), LEVEL, LEVEL, 1), 3) == ["Very Hurt (head)"]


def test_a_called_attack_short_of_its_margin_lands_where_the_defender_says():
    encounter = fight(shooter(), target(), locational=True)
    assert wounds(do(encounter, order(called="left_leg"), LEVEL, LEVEL)) == ["Very Hurt (left leg)"]
    assert wounds(do(encounter, order(called="head"), LEVEL, LEVEL, "left_arm")) == ["Very Hurt (left arm)"]
    assert wounds(do(encounter, order(called="head"), PLUS, LEVEL)) == ["Incapacitated (head)"]


def test_a_called_attack_gets_round_a_vest_on_a_single_track():
    encounter = fight(shooter(), target(armour=["Bulletproof vest"]))
    assert (
        wounds(do(encounter, order(), LEVEL, LEVEL)),
        wounds(do(encounter, order(called="left_leg"), LEVEL, LEVEL)),
    ) == (
        ["Hurt"],
        ["Very Hurt"],
    )


@pytest.mark.parametrize(
    ("location", "level", "words", "out"),
    [
        ("head", 4, "unconscious", True),
        ("torso", 4, "collapsed", True),
        ("torso", 5, "collapsed and dying", True),
        ("left_leg", 4, "useless", False),
        ("left_arm", 5, "useless, and −1 to everything", False),
    ],
)
def test_grave_wounds_differ_by_location(location, level, words, out):
    shown = status(do(arena(ann(person()), locational=True), order(SET_WOUND, location=location, level=level)), 1)
    assert (shown.wounds[0].split(": ")[1], shown.condition.out, list(shown.body)) == (words, out, [location])


def test_a_useless_arm_leaves_one_handed_weapons_in_the_off_hand_and_a_useless_leg_a_crawl():
    hurt = [Wound(level=4, location="right_arm"), Wound(level=4, location="left_leg")]
    encounter = fight(ann(person("Fair", FIRST, ["Rifle", "Medium handgun"], wounds=hurt)), target(), locational=True)
    assert (wielded(encounter), values(card(encounter).checks[0])) == (
        "Medium handgun",
        {"trait": 0, "off_hand": -1},
    )
    assert allowance(encounter).left == pytest.approx(15 / 1.2**2 / 4)


def test_six_tracks_pour_into_one_and_back():
    encounter = fight(
        shooter(),
        target(wounds=[Wound(level=2, location=location) for location in ("head", "left_leg")]),
        locational=True,
    )
    single = do(encounter, ruled(encounter, locational=False))
    assert wounds(single) == ["Very Hurt", "Hurt"]
    assert wounds(do(single, ruled(single, locational=True))) == ["Hurt (head)", "Hurt (left leg)"]


def test_each_wound_can_have_its_own_healing_roll():
    patient = target(1, wounds=[Wound(level=3, location=location) for location in ("head", "left_leg")])
    encounter = arena(ann(person()), patient, locational=True, heal_each_wound=True)
    assert wounds(do(encounter, order("heal"), LEVEL, PLUS)) == ["Very Hurt (head)", "Hurt (left leg)"]


@pytest.mark.parametrize(
    ("name", "factors"),
    [("of_1993", [0, 1, 2, 3, 3, 4]), ("of_1995", [-1, 0, 1, 2, 3, 4]), ("author", [-1, 0, 2, 3, 4, 5])],
)
def test_the_three_lists(name, factors):
    built = [Weapon(name="Fist", size=size) for size in ("untrained", "trained")] + [
        Weapon(name="Blade", size=size, sharp=True, two_handed=both)
        for size, both in (("small", False), ("medium", False), ("medium", True), ("large", True))
    ]
    assert [preset(damage_list=name).factors.factor(made) for made in built] == factors


def test_an_improvised_weapon_is_slow_in_turns_and_outclassed_in_an_exchange():
    cast = ann(person("Fair", {"Brawling": "Great"}, ["Chair"])), foe(person("Fair", {}, ["Club"]))
    assert [slot.note for slot in turn_of(fight(*cast)).slots] == ["Fair", "Mediocre"]
    together = fight(*cast, pacing="simultaneous")
    assert (card(together).checks[0].shown, defence(together).shown) == ("Great", "Good")
    assert card(together, actor=2, target=1).checks[0].shown == "Good"


def test_only_the_trained_have_special_techniques():
    cards = [card(fight(ann(person("Good", trained=trained)), target(1)), blow="special") for trained in (False, True)]
    assert [shown.targets[0].checks[-1].total for shown in cards] == [0, 2]


@pytest.mark.parametrize(("veterans", "morale"), [(50, "Good"), (49, "Fair"), (25, "Fair"), (24, "Mediocre")])
def test_too_few_veterans_lower_morale(veterans, morale):
    assert card(fight(ann(army("Good", veterans=veterans)), foe(army())), action="battle").checks[0].shown == morale


def test_an_army_marches_by_terrain_and_needs_boats_for_water():
    encounter = fight(ann(army()), foe(army(boats=True)))
    costs = allowance(encounter).costs
    assert [costs[terrain] for terrain in ("road", "plains", "forest", "hills", "marsh")] == pytest.approx(
        [1 / 1.2, 1, 1.2, 1.44, 1.728]
    )
    assert {name for name, cost in costs.items() if math.isinf(cost)} == {"mountains", "water", "river", "lake", "sea"}
    afloat = allowance(encounter, 2).costs
    assert (afloat["river"], afloat["sea"], afloat["mountains"]) == pytest.approx((1 / 1.2, 1, math.inf))


def test_a_full_morale_track_spills_until_the_army_breaks():
    encounter = fight(ann(army(training="Good")), foe(army(marks=[1, 1, 1, 2, 3, 4])))
    assert not status(encounter).condition.out
    assert status(do(encounter, order("battle"), PLUS, LEVEL)).condition.out


def test_the_detailed_variant_rolls_training_and_applies_the_factors():
    fierce = army("Poor", training="Fair", ferocity="Great")
    encounter = fight(ann(fierce), foe(fierce), detailed_battles=True)
    assert status(encounter).weapon == "Training Fair, offence +2, defence −2"
    assert wounds(do(encounter, order("battle"), PLUS, LEVEL)) == ["Shaken"]


def test_the_heroes_bonus_counts_once_and_a_backdrop_roll_needs_no_contact_or_go():
    helped = do(arena(ann(army()), foe(army(), 100)), order("heroes", bonus=3))
    assert card(helped, action="battle").breaches[-1] == "Not in contact: march to within 2 m."
    after = do(helped, order("backdrop"), LEVEL, LEVEL)
    assert (wounds(after), card(after, action="backdrop").checks[0].shown) == (["Rattled"], "Fair")


def test_a_backdrop_battle_takes_no_turns_and_is_rolled_between_rounds():
    armies = ann(army(backdrop=True), (50, 30), name="Guard"), foe(army(backdrop=True), 60, 30, name="Goblins")
    encounter = fight(ann(person()), target(), *armies, backdrop_every=2)
    assert [slot.who for slot in turn_of(encounter).slots] == [(1, 2)]
    assert wounds(do(do(encounter, Pass((1, 2))), Pass((1, 2)), PLUS, LEVEL), 4) == ["Standoff"]
    assert "cannot fight an army" in card(encounter, target=4).refusal


def test_only_the_worst_wound_of_a_track_claims_an_effect():
    taken = [Wound(level=3, location="left_leg"), Wound(level=2, location="left_leg"), Wound(level=2, location="head")]
    assert status(fight(shooter(), target(wounds=taken), locational=True)).wounds == (
        "Very Hurt (left leg): −2 to running and dodging",
        "Hurt (left leg)",
        "Hurt (head): −1 to everything",
    )
