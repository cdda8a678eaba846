"""What shows is what is hit, under every rule system."""

import math
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from maps.model.body import LEGS, LOCATIONS, STANCES
from maps.model.map import Window
from rules.actions.fight import Act
from rules.actions.movement import Move
from rules.battlefield import perception
from rules.battlefield.gunfire import zones
from rules.battlefield.gunfire.locations import showing
from rules.dice.asking import Seeded
from rules.engine.apply import apply, preview
from rules.engine.systems import system_of
from rules.fnff.model.character import Wound
from rules.fudge.model.character import person
from rules.fudge.model.weapons import Armour
from rules.planning.tactics.acting import best_attack
from rules.planning.tactics.beliefs import beliefs_of
from tests.support import fnff, fudge
from tests.support.floors.floor_plans import clutter, map_of, rectangle, spot, tangle, wall
from tests.support.fnff import luger, scar, shot
from tests.support.play import do, values
from tests.support.stage import with_value

CORNER = wall(14.5, 0, 14.5, 10.05)
SILL = wall(14.5, 8, 14.5, 12, window=Window(sill=0.9))
"""From (5, 10) it leaves a twentieth of each leg of someone at (15, 10)."""
BESIDE = (14.2, 10.2)
"""Someone here hides half of a target at (15, 10)."""


def in_fudge(*others, gun="Rifle", things=(), bob=None, **settings):
    """Ann at (5, 10) and Bob at (15, 10), as Scar and Luger stand."""
    people = fudge.shooter(gun=gun).but(at=(5, 10)), fudge.foe(bob or person(), 5), *others
    return fudge.fight(*people, floor=map_of(*things).floors[0], **settings)


def cat(at=BESIDE, **more):
    """A third person in a Fudge fight, on Ann's side."""
    return fudge.ann(person(), at=at, name="Cat", **more)


def hostage(at=BESIDE, **more):
    return luger(at=at, side=1, **more).but(name="Cat")


def was_hit(applied, who):
    return any(event.target == who and "is hit" in event.effect + event.text for event in applied.events)


def wounded_at(encounter, who=2):
    return {wound.location for wound in encounter.combatant(who).character.wounds}


def ruled(encounter, **changes):
    rules = encounter.rules
    for name, value in changes.items():
        rules = with_value(rules, ("fire", name), value)
    return encounter.but(rules=rules)


def test_pattern_catches_whoever_shows():
    for weapon, order in (("Heavy pistol", shot()), ("Shotgun", shot()), ("Submachine gun", fnff.order("suppress", 2))):
        card = preview(fnff.fight(scar(weapon), luger(), things=[CORNER]), order)
        assert (card.refusal, [row.target for row in card.targets]) == ("", [2])
        assert card.chance > 0

    for gun in ("Medium handgun", "Shotgun"):
        assert fudge.card(in_fudge(gun=gun, things=[CORNER], rules="Firefight!")).chance > 0
    encounter = in_fudge(gun="Machine gun", things=[CORNER], rules="Firefight!")
    suppress = fudge.order("suppress", target=None).but(area=rectangle(13, 8, 17, 12))
    assert [row.target for row in preview(encounter, suppress).targets] == [2]
    held = do(encounter, suppress)
    assert zones.around(held, held.combatant(2))
    assert not zones.around(held, held.combatant(2).but(at=(14.7, 9)))


def test_a_spray_catches_a_minor_character_who_leans_round_a_corner():
    people = fudge.shooter(gun="Machine gun").but(at=(5, 10)), fudge.foe(person(minor=True), 5, y=11.5)
    leaning = fudge.foe(person(minor=True), 5)
    encounter = fudge.fight(*people, leaning, floor=map_of(CORNER).floors[0], rules="Firefight!")
    assert [row.target for row in fudge.card(encounter, mode="burst", spread="spray").targets] == [2, 3]


def test_coming_out_of_cover_inside_suppression_draws_fire():
    counter = wall(14.5, 8, 14.5, 10.4, top=1.3)
    encounter = fnff.fight(scar("Submachine gun"), luger(stance="crouching"), things=[counter])
    encounter = fnff.until(do(encounter, fnff.order("suppress", point=(15, 10)), 1), 2)
    assert "keeps up" not in fnff.log(do(encounter, Move(2, ((15, 9),))))
    assert "keeps up suppressive fire at Luger" in fnff.log(do(encounter, Move(2, ((15, 11.5),)), 10))


def test_sliver_of_leg_is_hidden():
    encounter = fnff.fight(scar(), luger(), things=[SILL])
    assert perception.line_to(encounter, *encounter.combatants).exposed["left_leg"] == pytest.approx(0.05, abs=0.02)
    assert wounded_at(do(encounter, shot(), 10, 1, 8, 4, 9, 3)) == {"torso"}
    assert "left_leg" in showing(preview(ruled(encounter, least_showing=0), shot()).targets[0].line.exposed)

    for setting, order in ((encounter, shot()), (in_fudge(things=[SILL], locational=True), fudge.order())):
        assert not set(LEGS) & set(showing(preview(setting, order).targets[0].line.exposed))
        struck = set().union(*(wounded_at(apply(setting, Act(order), Seeded(seed)).encounter) for seed in range(40)))
        assert "torso" in struck
        assert not struck & set(LEGS)


def test_a_sliver_is_hit_when_nothing_shows_more():
    encounter = fnff.fight(scar(), luger(), things=[wall(14.5, 8, 14.5, 12, top=1.75)])
    line = preview(encounter, shot()).targets[0].line
    assert (showing(line.exposed), line.exposed["head"] < 0.25) == (("head",), True)


@pytest.mark.parametrize(("top", "counts"), [(1.0, True), (1.5, False)])
def test_a_vest_counts_only_while_the_torso_shows(top, counts):
    bob = person().but(armour=(Armour(name="Vest", value=20, covers="torso"),))
    encounter = in_fudge(things=[wall(14.5, 8, 14.5, 12, top=top)], bob=bob)
    assert ("armour" in values(fudge.card(encounter).targets[0].checks[-1])) == counts
    assert bool(fudge.wounds(do(encounter, fudge.order(), fudge.BEST, fudge.LEVEL))) != counts


def test_first_body_takes_the_shell():
    encounter = fnff.fight(scar("Shotgun"), *(luger(at=(x, 10)) for x in (12, 13, 14, 15)))
    after = do(encounter, shot(), 10, 1, 1, 1, 1, 1, 4)
    assert [bool(wounded_at(after, who)) for who in (2, 3, 4, 5)] == [True, False, False, False]
    assert "shielded by Luger" in fnff.log(after)
    after = do(encounter, shot(), 1, 10, 1, 1, 1, 1, 4)
    assert [bool(wounded_at(after, who)) for who in (2, 3, 4, 5)] == [False, True, False, False]
    assert len({row.chance for row in preview(ruled(encounter, bodies_stop_shells=False), shot()).targets}) == 1

    encounter = in_fudge(*(fudge.foe(person(), metres) for metres in (6, 7, 8)), gun="Shotgun")
    after = do(encounter, fudge.order(), fudge.BEST, fudge.WORST)
    assert [bool(fudge.wounds(after, who)) for who in (2, 3, 4, 5)] == [True, False, False, False]


def test_near_miss_hits_the_hostage():
    """Scar attacks at 14 + d10, and Luger defends at 11 + 3 + d10."""
    encounter = fnff.fight(scar(), luger(), hostage())
    assert fnff.defence_of(encounter, shot())["cover"] == 3
    for short, dice, hit in ((0, (3, 3), True), (2, (3, 3), True), (3, (), False)):
        after = do(encounter, shot(), 5, 5 + short, *dice)
        assert (wounded_at(after, 2), bool(wounded_at(after, 3))) == (set(), hit)
    (warning,) = preview(encounter, shot()).bystanders
    assert (warning.name, warning.friend, warning.chance) == ("Cat", True, pytest.approx(0.10 + 0.09 + 0.08))
    assert not preview(ruled(encounter, bodies_are_hit=False), shot()).bystanders
    assert not preview(encounter, fnff.overruled(shot(), ("defence:2", "cover"))).bystanders

    # In Fudge the body is cover at -1 or -2. Whatever Ann rolls, only the misses within that hit Cat.
    encounter, results = in_fudge(cat()), []
    penalty = -values(fudge.card(encounter).checks[0])["cover"]
    for dice in ("++++", "+++0", "++00", "+000", "0000", "-000", "--00"):
        after = do(encounter, fudge.order(), dice, "++00")
        results.append("Cat" if "Cat is in the way" in fudge.log(after) else "Bob" if fudge.wounds(after) else "")
    assert results == sorted(results, key=["Bob", "Cat", ""].index)
    assert (results.count("Cat"), results[0], results[-1]) == (penalty, "Bob", "")


def test_firing_through_a_body_hits_it_first():
    encounter = fnff.fight(scar(), luger(), hostage((14, 10)))
    after = do(encounter, shot(cover="through"), 10, 1, 3, 3, 4, 13)
    assert (fnff.wounds(after, 3), fnff.wounds(after, 2)) == ([("torso", "flesh")], [("torso", "flesh")])
    assert "13 damage less 10 stopped" in fnff.log(after)

    encounter = in_fudge(cat((14, 10)))
    assert values(fudge.card(encounter, cover="through").targets[0].checks[-1])["stopped"] == -2
    after = do(encounter, fudge.order(cover="through"), fudge.BEST, fudge.WORST)
    assert fudge.wounds(after, 2)
    assert fudge.wounds(after, 3)


def test_corpse_is_no_hostage():
    dead = hostage((14.2, 10), stance="prone", wounds=[Wound(location="head", level="dead")])
    encounter = fnff.fight(scar(), luger(stance="prone"), dead)
    assert fnff.defence_of(encounter, shot())["cover"] == 2
    assert not preview(encounter, shot()).bystanders

    # Fudge has no bonus for a hostage: whoever lies in the way is the same cover as a low wall.
    encounter = in_fudge(cat((14.2, 10), stance="prone"))
    encounter = encounter.with_combatants(encounter.combatant(2).but(stance="prone"))
    assert values(fudge.card(encounter).checks[0])["cover"] == -2


def test_the_tactics_do_not_shoot_past_a_friend_at_great_risk():
    for side, shoots in ((1, False), (2, True)):
        encounter = fnff.fight(scar(), luger(), hostage().but(side=side))
        beliefs = replace(beliefs_of(encounter, encounter.combatant(1)), foes=[encounter.combatant(2)])
        assert bool(best_attack(beliefs)) == shoots


def scenes(count):
    """Random floors, each with places and stances for a shooter and a target who is partly hidden."""
    rng = Random(13)
    while count:
        things = [*tangle(rng, 8, varied=True), *clutter(rng)]
        encounter = fnff.staged(scar(), luger(), things=things, side=20)
        for _ in range(25):
            places = [{"at": spot(rng), "stance": rng.choice(STANCES)} for _ in range(2)]
            shooter, target = (who.but(**place) for who, place in zip(encounter.combatants, places, strict=True))
            line = perception.line_to(encounter.with_combatants(shooter, target), shooter, target)
            if count and line.seen and line.hidden > 0.05:
                count -= 1
                yield things, places


def placed(encounter, places):
    return encounter.with_combatants(
        *(who.but(**place) for who, place in zip(encounter.combatants, places, strict=True))
    )


def test_whoever_a_pistol_can_hit_a_pattern_aimed_at_him_can():
    for things, places in scenes(60):
        for weapon, order in (("Shotgun", shot()), ("Submachine gun", fnff.order("suppress", 2))):
            card = preview(placed(fnff.fight(scar(weapon), luger(), things=things, side=20), places), order)
            assert (card.refusal, [row.target for row in card.targets]) == ("", [2]), places


def test_nothing_hatched_on_the_silhouette_is_hit():
    struck = Counter()
    for number, (things, places) in enumerate(scenes(12)):
        weapon, order = (("Heavy pistol", shot()), ("Shotgun", shot()), ("Submachine gun", shot(fire="burst")))[
            number % 3
        ]
        firefight = fnff.fight(scar(weapon, pistol=10, rifle=10), luger(), things=things, side=20)
        for setting, asked in ((firefight, order), (in_fudge(things=things, locational=True), fudge.order())):
            encounter = placed(setting, places)
            bright = showing(preview(encounter, asked).targets[0].line.exposed)
            for seed in range(8):
                hit = wounded_at(apply(encounter, Act(asked), Seeded(seed), anyway=True).encounter)
                assert hit <= set(bright), places
                struck.update(hit)
    assert struck.keys() == set(LOCATIONS)


@pytest.mark.parametrize(
    ("setting", "order"),
    [
        (lambda: fnff.fight(scar(), luger(facing=0), hostage()), shot()),
        (lambda: fnff.fight(scar("Submachine gun"), luger(), hostage()), shot(fire="burst", cover="through")),
        (lambda: fnff.fight(scar("Shotgun", rifle=0), *(luger(at=(x, 10)) for x in (12, 13, 14))), shot()),
        (lambda: in_fudge(cat()), fudge.order()),
        (lambda: in_fudge(cat()), fudge.order(cover="through")),
    ],
)
def test_the_chances_on_the_card_match_the_engine(setting, order):
    encounter, runs = setting(), 300
    card = system_of(encounter).preview(encounter, order)
    rows = [*card.bystanders, *(card.targets if encounter.system == "fnff" else ())]
    results = [apply(encounter, Act(order), Seeded(seed)) for seed in range(runs)]
    assert any(row.target == 3 for row in rows)
    for row in rows:
        seen = sum(was_hit(applied, row.target) for applied in results)
        assert abs(seen - runs * row.chance) <= 3.5 * math.sqrt(runs * row.chance * (1 - row.chance)), row.name
