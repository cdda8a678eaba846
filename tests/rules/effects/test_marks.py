"""A fight leaves marks where the rules put them, and the party remembers those that it has seen."""

import math
from random import Random

import pytest
import shapely
from hypothesis import given

from maps.geometry.floor import floor_geometry
from maps.model.grid import towards
from maps.model.map import Window
from rules.actions.combatants import Add
from rules.actions.fight import Act, Begin, KeepAsSetup, Pass, Restart
from rules.actions.marks import ClearMarks
from rules.actions.movement import Place, UseDoor
from rules.controller.game import GameController
from rules.effects.rounds import first_struck
from rules.effects.wreckage import wreckage
from rules.engine.system_names import NAMES
from rules.engine.systems import system_of
from rules.model.events import Strike
from rules.model.marks import MOST_MARKS, FightMark
from rules.party.known_marks import known_marks
from rules.saving import saves
from tests.support.floors.floor_plans import map_of, prop, seeds, spot, tangle, wall
from tests.support.play import as_gm
from tests.support.ready.effects import Staged, felling
from tests.support.ready.house import ATTIC, DOOR, STORE, house
from tests.support.stage import encounter_on, modern_rules, ready_made, staged

ADA, BO, THUG = 1, 2, 3
BURST = Strike(form="burst", rounds=3)
GRENADE = Strike(form="blast", radius=5)


def kinds(marks):
    return sorted(mark.kind for mark in marks)


def test_a_burst_with_one_hit_leaves_two_holes_in_the_near_face_of_the_wall_behind():
    start = staged("fnff", wall(17, 0, 17, 20))
    marks = as_gm(start, Staged(1, 2, BURST.but(hits=1))).marks
    assert kinds(marks) == ["hole"] * 2
    for x, y in (mark.at for mark in marks):
        assert 16.9 < x < 17
        assert 0.5 < abs(y - 5.5) < 1.3


def test_misses_with_nothing_behind_them_leave_nothing():
    assert as_gm(staged("fnff"), Staged(1, 2, BURST)).marks == ()


@given(seed=seeds)
def test_a_round_stops_at_the_first_wall_on_its_way(seed):
    rng = Random(seed)
    walls, origin, heading = tangle(rng, 12), spot(rng), rng.uniform(0, 360)
    flight = shapely.LineString([towards(origin, heading, 0.07), towards(origin, heading, 9)])
    crossings = shapely.get_coordinates([flight & shapely.LineString([each.a, each.b]) for each in walls])
    struck = first_struck(floor_geometry(map_of(*walls), 1), origin, heading, 9, 0, 0)
    nearest = min((math.dist(origin, point) for point in crossings), default=None)
    assert (struck and math.dist(origin, struck.end) + 0.07) == pytest.approx(nearest, abs=0.1)


def test_a_scorch_lies_where_the_blast_went_off_and_keeps_to_its_room():
    (open_ground,) = as_gm(staged("fnff"), Staged(1, (12, 12), GRENADE)).marks
    (by_a_wall,) = as_gm(staged("fnff", wall(13, 0, 13, 20)), Staged(1, (12, 12), GRENADE)).marks
    assert (open_ground.kind, open_ground.at, open_ground.radius) == ("scorch", (12, 12), 2)
    assert by_a_wall.radius < 1.3


@pytest.mark.parametrize("system", NAMES)
def test_a_wound_bleeds_but_a_fist_and_a_hit_that_does_no_harm_do_not(system):
    start = as_gm(house(system), Place(THUG, (7.5, 5.5)))
    sheet = felling(start, THUG)
    shot = as_gm(start, Staged(ADA, THUG, Strike(form="shot", hits=1), sheet)).marks
    assert kinds(shot) == ["blood", "blood"]
    assert max(mark.at[0] for mark in shot) > 8
    assert as_gm(start, Staged(ADA, THUG, Strike(form="blow", hits=1), sheet)).marks == ()
    assert as_gm(start, Staged(ADA, THUG, Strike(form="shot", hits=1))).marks == ()


@pytest.mark.parametrize("system", NAMES)
def test_a_shot_through_a_window_leaves_its_glass(system):
    rules = modern_rules(system)
    start = as_gm(house(system), Begin())
    armed = (ready_made(system, "Ada", (5.5, 5.5), 1, n) for n in range(len(system_of(start).templates(rules))))
    ada = next(who for who in armed if system_of(start).describe(start, who).gear.weapon == "pistol")
    cast = [ada, ready_made(system, "Thug", (12.5, 5.5), 2)]
    start = as_gm(encounter_on(map_of(wall(10, 5, 10, 6, window=Window())), system, cast, rules=rules), Begin())
    _, shot = system_of(start).tactics.attacks(start, *start.combatants)[0]
    after = as_gm(start, Act(shot))
    while not after.marks and (turn := system_of(after).turn(after)).number == 1:
        after = as_gm(after, Pass(turn.acting))
    assert [mark.at for mark in after.marks if mark.kind == "glass"] == [(10, 5.5)]


def test_what_is_gone_leaves_rubble_of_its_own_material():
    floor = map_of(wall(0, 5, 10, 5, material="stone"), prop(2, 2, 3, 3)).floors[0]
    (whole,) = floor.walls
    holed = floor.but(props=(), walls=(whole.but(b=(4, 5)), whole.but(id=9, a=(5, 5), damage=3)))
    found = [(mark.kind, mark.material, mark.at) for mark in wreckage(floor, holed)]
    assert found == [("rubble", "stone", pytest.approx((4.5, 5))), ("rubble", "wood", (2.5, 2.5))]


def test_marks_are_known_once_seen_and_then_remembered():
    start = as_gm(house(), Place(THUG, STORE), Staged(THUG, (13, 5), GRENADE))
    assert kinds(start.marks) == ["scorch"]
    assert known_marks(start, 1) == ()
    looked = as_gm(start, UseDoor(1, DOOR, "open"), UseDoor(1, DOOR, "closed"))
    assert known_marks(looked, 1) == start.marks
    assert known_marks(as_gm(looked, Staged(THUG, (14, 5), GRENADE)), 1) == start.marks


def test_marks_are_undone_cleared_restarted_and_saved(tmp_path):
    game = GameController(house(), staged=True)
    game.perform(Staged(ADA, (5, 9), GRENADE))
    marked = game.caught_up()
    assert kinds(marked.marks) == ["scorch"]
    game.undo()
    assert game.caught_up().marks == ()
    game.redo()
    assert game.caught_up().marks == marked.marks

    for action in (ClearMarks(), Restart()):
        assert as_gm(marked, action).marks == known_marks(as_gm(marked, action), 1) == ()
    assert as_gm(marked, KeepAsSetup(), Staged(ADA, (6, 9), GRENADE), Restart()).marks == marked.marks

    saves.save(saves.Saved(marked), tmp_path / "fight.enfilade")
    opened = saves.load(tmp_path / "fight.enfilade").encounter
    assert (opened.marks, opened.knowledge) == (marked.marks, marked.knowledge)


def test_past_the_limit_the_oldest_marks_go():
    old = tuple(FightMark(kind="hole", floor=1, at=(n / 100, 1), radius=0.2) for n in range(MOST_MARKS))
    marks = as_gm(house().but(marks=old), Staged(ADA, (5, 9), GRENADE)).marks
    assert marks[:-1] == old[1:]
    assert marks[-1].kind == "scorch"


@pytest.mark.parametrize("ambient", ["bright", "dim"])
def test_holes_in_a_wall_are_known_only_from_the_side_that_was_struck(ambient):
    start = house()
    floor = start.map.floor(1).but(ambient=ambient)
    start = as_gm(start.but(map=start.map.with_floor(floor)), Add((ready_made("fnff", "Sniper", ATTIC, 2),)))
    volley = Strike(form="suppression", rounds=20, radius=1)
    from_behind = as_gm(start, Staged(4, (10.6, 15), volley))
    assert any(10 < mark.at[0] < 10.1 for mark in from_behind.marks)
    assert known_marks(from_behind, 1) == ()
    from_this_side = as_gm(start, Staged(1, (9.4, 12), volley))
    assert len(known_marks(from_this_side, 1)) == len(from_this_side.marks) > 0


def test_holes_do_not_tell_a_secret_door_from_its_wall():
    def holes(door):
        walls = (wall(10, 0, 10, 4), door, wall(10, 7, 10, 20))
        return as_gm(house(built=walls), Staged(1, (9.4, 5.5), Strike(form="suppression", rounds=20, radius=1))).marks

    assert holes(wall(10, 4, 10, 7, door="closed", secret=True, material="steel")) == holes(wall(10, 4, 10, 7)) != ()
