"""The one query for who sees whom."""

import math

import pytest

from maps.model.map import Floor
from rules.actions.combatants import Add
from rules.actions.prep import EditMap
from rules.battlefield import perception
from rules.battlefield.targets import target_problem
from tests.support.floors.floor_plans import area
from tests.support.play import as_gm
from tests.support.ready.house import STORE, house, things
from tests.support.stage import ready_made

ADA, BO, THUG, LURKER, UPSTAIRS = 1, 2, 3, 4, 5


def two_floors(built=None):
    start = house(built=built)
    taller = start.map.but(floors=(*start.map.floors, Floor(id=2, name="Loft")))
    others = (ready_made("fnff", "Lurker", STORE, 2), ready_made("fnff", "Upstairs", (5.5, 2.5), 2, floor=2))
    return as_gm(start, EditMap(taller), Add(others))


def test_targets_on_any_floor_are_answered_in_order():
    encounter = two_floors()
    ada, targets = encounter.combatant(ADA), [encounter.combatant(who) for who in (UPSTAIRS, THUG, LURKER, BO)]
    lines = perception.perceive(encounter, ada, targets)
    assert [line.seen for line in lines] == perception.sees(encounter, ada, targets) == [False, True, False, True]
    assert [line.distance for line in lines] == pytest.approx([math.dist(ada.at, who.at) for who in targets])
    assert lines == [perception.line_to(encounter, ada, who) for who in targets]
    assert {line.light for line in lines} == {"bright"}
    assert perception.perceive(encounter, ada, []) == perception.sees(encounter, ada, []) == []


def test_a_blast_reaches_nobody_on_another_floor():
    encounter = two_floors()
    ada, upstairs = encounter.combatant(ADA), encounter.combatant(UPSTAIRS)
    lines = perception.lines_from_blast(encounter, ada, upstairs.at, [upstairs, ada])
    assert [any(line.unshielded.values()) for line in lines] == [False, True]


def test_rise_is_the_height_of_the_target_above_the_viewer():
    encounter = two_floors([*things(), area("raised", 7, 14, 9.5, 17, height=2)])
    ada, thug = encounter.combatant(ADA), encounter.combatant(THUG)
    up, down = perception.line_to(encounter, ada, thug), perception.line_to(encounter, thug, ada)
    assert (up.rise, down.rise) == (2, -2)
    assert up.distance == pytest.approx(math.hypot(3, 10, 2))


def test_a_body_is_cover_except_from_fire_that_fills_an_area():
    encounter = two_floors()
    encounter = encounter.with_combatants(encounter.combatant(BO).but(at=(7, 10.5)))
    ada, thug = encounter.combatant(ADA), encounter.combatant(THUG)
    assert perception.behind_what(perception.line_to(encounter, ada, thug)).endswith("behind someone")
    assert perception.line_through_bodies(encounter, ada, thug).hidden == pytest.approx(0)


def test_why_a_target_is_no_use():
    encounter = two_floors()
    problems = [
        target_problem(encounter, encounter.combatant(ADA), encounter.find(who))
        for who in (None, ADA, UPSTAIRS, LURKER)
    ]
    assert problems == ["Click a target.", "Click a target.", "Upstairs is on another floor.", ""]
