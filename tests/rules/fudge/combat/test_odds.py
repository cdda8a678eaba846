"""The card's odds against enumeration and against real resolutions."""

from collections import Counter
from itertools import product

import pytest

from rules.actions.fight import Act
from rules.battlefield import perception
from rules.dice.asking import Seeded
from rules.engine.apply import apply
from rules.fudge import SYSTEM
from rules.fudge.model.character import Wound, army, carry, person
from tests.support.fudge import ann, arena, card, fight, foe, order, shooter, target, warmed_up

FACES = (-1, 0, 1)
SUMS = Counter(map(sum, product(FACES, repeat=4)))


@pytest.mark.parametrize(("mode", "volley"), [("single", 0), ("burst", 2), ("full", 4)])
@pytest.mark.parametrize(("ammo_dice", "frailty"), [(False, 0), (True, 0), (False, -1)])
def test_hit_empty_and_jam_agree_with_enumeration(mode, volley, ammo_dice, frailty):
    gun = carry("Assault rifle", frailty=frailty, shots=2)
    encounter = warmed_up(fight(shooter("Good", gun), target(), rules="Firefight!", ammo_dice=ammo_dice))
    found = Counter()
    for faces in product(FACES, repeat=4 + volley):
        blanks = (faces[:3] + faces[4:] if ammo_dice else faces).count(0)
        result, share = 1 + sum(faces[:4]), 3.0 ** -len(faces)
        if blanks >= 3:
            found["Jams" if blanks >= 4 + frailty else "Comes up empty"] += share
        elif result >= -2:
            found["hit"] += share * sum(ways for dodge, ways in SUMS.items() if result > dodge) / 81
    shown = card(encounter, mode=mode)
    assert dict(shown.risks) | {"hit": shown.chance} == pytest.approx(dict(found))


def test_full_auto_fails_53_percent_of_the_time_but_never_on_the_first_roll():
    encounter = fight(shooter(gun="Assault rifle"), target(), rules="Firefight!")
    assert card(encounter, mode="full").risks == ()
    assert round(sum(share for _, share in card(warmed_up(encounter), mode="full").risks), 2) == 0.53


def test_fumble_and_break_agree_with_enumeration():
    shown = card(fight(shooter(gun="Medium sword"), target(1), rules="Firefight!"))
    assert dict(shown.risks) == pytest.approx({"Drops the weapon": 8 / 81 * 66 / 81, "Breaks the weapon": 1 / 81})


VESTED = person("Fair", {}, [], ["Bulletproof vest"], wounds=[Wound(level=2)])
CASES = {
    "core melee": (lambda: fight(shooter(gun="Axe"), foe(VESTED)), {}),
    "from behind": (lambda: fight(shooter(), foe(person("Good"), 5, facing=0), locational=True), {}),
    "long shot": (lambda: fight(shooter("Good"), foe(VESTED, 100)), {}),
    "long shot from behind": (lambda: fight(shooter(), foe(person(), 30, facing=0)), {}),
    "poor armies": (
        lambda: fight(
            ann(army("Poor", training="Poor")), foe(army(training="Poor", defences=3)), detailed_battles=True
        ),
        {"action": "battle"},
    ),
    "burst": (
        lambda: warmed_up(fight(shooter("Great", "Assault rifle"), foe(VESTED, 6), rules="Firefight!")),
        {"mode": "burst"},
    ),
    "fumbling": (lambda: fight(shooter(gun="Great axe"), target(1, minor=True), rules="Firefight!"), {}),
    "called": (lambda: fight(shooter(), foe(VESTED, 3), locational=True), {"called": "head"}),
    "called by table": (lambda: fight(shooter(), foe(VESTED, 3), locational=True, called="table"), {"called": "torso"}),
    "dodge": (
        lambda: fight(ann(person("Good", {}, ["Bow"])), target(12), rules="Death Munchkin"),
        {"reaction": "dodge"},
    ),
    "battle": (lambda: fight(ann(army("Great")), foe(army(marks=[2])), detailed_battles=True), {"action": "battle"}),
}


def _result(before, after):
    """Named as the outcomes are, from what the resolution did."""
    old, new = before.combatant(2).character, after.encounter.combatant(2).character
    rules = before.rules
    if new.army:
        return next((rules.morale[level - 1].name for level in new.army.marks[len(old.army.marks) :]), "No effect")
    added = new.wounds[len(old.wounds) :]
    if not added:
        return "No wound" if any("unhurt" in event.effect for event in after.events) else "Miss"
    worst = max(added, key=lambda wound: wound.level)
    if new.minor or (worst.level > 3 and worst.location not in ("head", "torso") and rules.options.locational):
        return "Out" if new.minor else "Limb useless"
    return "Dead" if worst.level == 6 else rules.wounds[worst.level - 1].name


@pytest.mark.parametrize("case", CASES)
def test_outcomes_agree_with_seeded_resolutions(case):
    make, choices = CASES[case]
    encounter, attack, runs = make(), order(**choices), 400
    exact = {outcome.label: share for outcome, share in SYSTEM.tactics.outcomes(encounter, attack).items()}
    seen = Counter(_result(encounter, apply(encounter, Act(attack), Seeded(seed))) for seed in range(runs))
    assert sum(exact.values()) == pytest.approx(1)
    for label in {*exact, *seen}:
        share = exact.get(label, 0)
        assert abs(seen[label] / runs - share) <= 3.5 * (share * (1 - share) / runs) ** 0.5 + (0.005 if share else 0), (
            label
        )
    if "action" not in choices:
        assert card(encounter, **choices).chance == pytest.approx(1 - exact["Miss"])


@pytest.mark.parametrize("case", CASES)
def test_the_threat_maps_chance_is_the_cards(case):
    encounter = CASES[case][0]()
    who, other = encounter.combatants
    plain = SYSTEM.tactics.attacks(encounter, who, other)[0][1]
    chance = SYSTEM.tactics.hit_chance(encounter, who, other, perception.line_to(encounter, who, other))
    assert 0 < chance == pytest.approx(SYSTEM.preview(encounter, plain).chance)


def test_rings_mark_where_the_odds_change():
    def rings(gun, rules):
        encounter = arena(shooter(gun=gun), rules=rules)
        return [ring.radius for ring in SYSTEM.rings(encounter, encounter.combatant(1))]

    assert rings("Medium handgun", "Firefight!") == [1.5, 4, 10, 40, 150]
    assert rings("Sniper rifle", "Firefight!") == [4, 150, 500, 1600]
    assert rings("Bow", "Death Munchkin") == [10, 20, 40, 80, 150]
    assert rings("Spear", "Core") == [1.5, 2.5, 4, 10, 40]
    assert rings("Medium handgun", "Core") == [4, 10, 40, 150]
    assert [rings(held, "Core") for held in ("Axe", "Great sword", "Whip")] == [[1.5], [2.5], [4]]
