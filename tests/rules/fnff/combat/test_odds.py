"""The card's odds against icepool and enumeration, and the odds of each outcome against real resolutions."""

import math
from collections import Counter
from itertools import product

import pytest
from icepool import d10

from rules.actions.fight import Act
from rules.battlefield import perception
from rules.dice.asking import Scripted, Seeded
from rules.engine.apply import apply, preview
from rules.fnff import SYSTEM
from rules.fnff.combat import outcomes
from rules.fnff.model.character import LEVELS, Wound
from rules.fnff.model.wounds import named
from tests.support.floors.floor_plans import wall
from tests.support.fnff import fight, luger, order, scar, sheet, shot, staged

LOW_WALL = wall(14.5, 8, 14.5, 12, top=1.0, material="wood")


def worst(levels):
    return max(levels, key=LEVELS.index, default=None)


def share(happens):
    return float(happens.probability(True))


@pytest.mark.parametrize(
    ("weapon", "asked", "attack", "by_band"),
    [
        ("Heavy pistol", shot(), 14, (0, 1, 2, 3, 4)),
        ("Heavy pistol", shot(fire="two"), 14, (0, 1, 2, 3, 4)),
        ("Submachine gun", shot(fire="burst"), 15, (-2, -1, 0, 2, 3)),
        ("Submachine gun", shot(fire="auto"), 15, (-5, -4, 0, 4, 5)),
        ("Submachine gun", order("suppress", 2), 15, (0, 1, 2, 3, 4)),
        ("Shotgun", shot(), 13, (-3, -3, 0, 2, 5)),
        ("Shotgun", shot(choke="open"), 13, (-3, -5, -1, 0, 5)),
        ("Auto shotgun", shot(fire="auto"), 13, (-5, -7, -1, 1, 5)),
    ],
)
def test_every_fire_mode_at_every_band(weapon, asked, attack, by_band):
    reach = scar(weapon).character.weapons[0].range
    for metres, added in zip((1, reach * 0.2, reach * 0.4, reach * 0.9, reach * 1.5), by_band, strict=True):
        card = preview(fight(scar(weapon), luger(at=(5 + metres, 10)), side=300), asked)
        assert card.chance == pytest.approx(share(d10 + attack > d10 + 10 + added))


def test_called_shots_kicks_and_grenades():
    assert preview(fight(scar(), luger(athletics=0)), shot(called="head")).chance == pytest.approx(
        share((d10 + 14) // 2 > d10 + 6)
    )
    kick = preview(fight(scar(brawling=2), luger(at=(6, 10))), order("hand_to_hand", 2, technique="kick"))
    assert kick.chance == pytest.approx(share(d10 + 10 > d10 + 10))
    throw = preview(fight(scar("Grenade", athletics=5), luger()), order("throw_grenade", 2))
    assert throw.chance == pytest.approx(share(d10 + 14 > 14 + 1 + 3))


def test_a_shot_from_behind_weighs_noticing_against_not():
    hit = (d10 + 5 + 3 >= 15).if_else(d10 + 9 > d10 + 9, d10 + 9 > 10)
    assert preview(fight(scar(pistol=0), luger(facing=0, awareness=3)), shot()).chance == pytest.approx(share(hit))


def test_the_odds_of_suppression_allow_for_the_rounds_running_out():
    encounter = fight(scar("Submachine gun"), luger(at=(13, 10)), luger(at=(14, 10), athletics=8), luger(at=(16, 10)))
    hit = Counter()
    for attack, *dice in product(range(1, 11), repeat=4):
        hit.update(
            [n for n, (die, base) in enumerate(zip(dice, (11, 14, 11), strict=True)) if 15 + attack > base + die][:2]
        )
    card = preview(encounter, order("suppress", point=(15, 10), rounds="2"))
    assert [row.chance for row in card.targets] == pytest.approx([hit[n] / 10**4 for n in range(3)])


@pytest.mark.parametrize("weapon", ["Heavy pistol", "Submachine gun", "Shotgun", "Grenade", "Sword"])
@pytest.mark.parametrize("target", [luger(), luger(at=(6, 10)), luger(facing=0), luger(at=(15, 30)), luger(at=(59, 2))])
def test_the_tactics_give_the_chance_on_the_card(weapon, target):
    encounter = staged(scar(weapon, athletics=8), target, things=[LOW_WALL, wall(0, 20, 30, 20)])
    who, target = encounter.combatants
    card = SYSTEM.preview(encounter, SYSTEM.tactics.attacks(encounter, who, target)[0][1])
    expected = 0 if card.refusal or card.breaches else card.chance
    assert SYSTEM.tactics.hit_chance(
        encounter, who, target, perception.line_to(encounter, who, target)
    ) == pytest.approx(expected)


def test_aiming_first_is_worth_two():
    encounter = fight(scar(), luger())
    aim, aimed = SYSTEM.tactics.aiming(encounter, *encounter.combatants)
    assert (aim.actor, aim.action) == (1, "aim")
    assert preview(aimed, shot()).checks[0].total == 16
    assert SYSTEM.tactics.aiming(encounter, *reversed(encounter.combatants)) is None


def came_to(before, applied):
    after = sheet(applied.encounter)
    if after.out:
        return "Dead" if after.dead else "Out cold"
    if level := worst(wound.level for wound in Counter(after.wounds) - Counter(before.wounds)):
        return named(level)
    return "No harm" if any("Luger is hit" in event.effect for event in applied.events) else "Miss"


BLEEDING = [Wound(location="torso", level="serious")]


@pytest.mark.parametrize(
    ("weapon", "asked", "target", "options"),
    [
        ("Heavy pistol", shot(), luger(armour=["Vest"]), []),
        ("Light pistol", shot(fire="two"), luger(facing=0, wounds=BLEEDING), []),
        ("Light pistol", shot(cover="through"), luger(), ["margin_adds_damage"]),
        ("Medium pistol", shot(called="head"), luger(), ["universal_called_shot"]),
        ("Submachine gun", shot(fire="burst"), luger(body=9, armour=["Leather"]), []),
        ("Shotgun", shot(fire="two"), luger(body=10), []),
        ("Club", order("hand_to_hand", 2), luger(at=(6, 10), body=3), []),
        ("Grenade", order("throw_grenade", 2), luger(at=(12, 10), armour=["Vest"]), []),
    ],
)
def test_outcomes_agree_with_real_resolutions(weapon, asked, target, options):
    runs, encounter = 800, fight(scar(weapon, athletics=3), target, things=[LOW_WALL], options=options)
    exact = {outcome.label: chance for outcome, chance in SYSTEM.tactics.outcomes(encounter, asked).items()}
    seen = Counter(came_to(sheet(encounter), apply(encounter, Act(asked), Seeded(seed))) for seed in range(runs))
    assert sum(exact.values()) == pytest.approx(1)
    assert seen.keys() <= exact.keys()
    for label, chance in exact.items():
        assert abs(seen[label] - runs * chance) <= 4 * math.sqrt(runs * chance * (1 - chance)) + 1, label


def test_one_outcome_worked_by_hand():
    """1d6+1 on a bare arm is Flesh on half the faces and Serious on the rest, and half of those pass out."""
    encounter = fight(scar("Light pistol", pistol=10), luger(ref=2, athletics=0))
    lands = share((d10 + 19) // 2 > d10 + 3)
    odds = {
        outcome.label: chance for outcome, chance in SYSTEM.tactics.outcomes(encounter, shot(called="left_arm")).items()
    }
    assert odds == pytest.approx(
        {"Miss": 1 - lands, "Flesh wound": lands / 2, "Serious wound": lands / 4, "Out cold": lands / 4}
    )


def test_a_whole_magazine_is_too_costly_to_count():
    encounter = fight(scar("Submachine gun"), luger())
    assert SYSTEM.tactics.outcomes(encounter, shot(fire="auto")) is None
    assert outcomes.MISS in SYSTEM.tactics.outcomes(encounter, order("suppress", 2))


def test_the_chance_beside_a_name_is_that_of_being_caught_by_the_grenade():
    encounter = fight(
        scar("Grenade", athletics=7), luger(at=(21, 10)), luger(at=(20, 14)), things=[wall(24, 0, 24, 12)]
    )
    asked = order("throw_grenade", point=(20, 10))
    card, caught = preview(encounter, asked), Counter()
    for direction, distance in product(range(1, 11), repeat=2):
        after = apply(encounter, Act(asked), Scripted(1, direction, distance, *[5] * 12))
        caught.update(event.target for event in after.events if event.text.startswith("The blast catches"))
    assert 0 < caught[3] < caught[2] < 100
    assert [row.chance for row in card.targets] == pytest.approx([0.4 + 0.6 * caught[who] / 100 for who in (2, 3)])
