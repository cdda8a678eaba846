import math
from itertools import combinations

import pytest

from maps.base.errors import Refusal
from maps.model.grid import snap_centre
from maps.model.map import Grid
from rules.actions.combatants import Add
from rules.engine.apply import new_encounter, play
from rules.fnff.pages.templates import character
from rules.model.encounter import Combatant
from rules.roster.placing import numbered, placed_around
from rules.samples.plan import FloorPlan, box

GANGER = Combatant(name="Ganger", character=character())


@pytest.mark.parametrize(
    ("name", "copies", "taken", "names"),
    [
        ("Ganger", 1, [], ["Ganger"]),
        ("Ganger", 3, ["Gangers"], ["Ganger 1", "Ganger 2", "Ganger 3"]),
        ("Ganger", 1, ["Ganger 1", "Ganger 6"], ["Ganger 7"]),
        ("Ganger", 2, ["Ganger"], ["Ganger 2", "Ganger 3"]),
        ("Agent 47", 1, ["Agent 47"], ["Agent 48"]),
    ],
)
def test_copies_are_numbered_on_from_those_there(name, copies, taken, names):
    assert numbered(name, copies, taken) == names


def test_a_gang_fills_its_room_around_props_and_people_and_faces_the_enemy():
    plan = FloorPlan(20, 10, "concrete")
    plan.room("brick", "tiles", box(2, 2, 5, 5))
    plan.props("crate", (3.5, 3.5))
    there = (GANGER.but(at=(2.5, 2.5), side=2), GANGER.but(at=(15.5, 4.5), side=1))
    encounter = play(new_encounter("fnff", plan.map), Add(there))
    gang = placed_around(encounter, [GANGER] * 7, 2, 1, (4.5, 4.5))
    cells = {(x + 0.5, y + 0.5) for x in (2, 3, 4) for y in (2, 3, 4)}
    assert {each.at for each in gang} == cells - {(3.5, 3.5), (2.5, 2.5)}
    assert (gang[0].at, gang[0].facing, gang[0].side) == ((4.5, 4.5), 0, 2)
    with pytest.raises(Refusal, match="room for only 7"):
        placed_around(encounter, [GANGER] * 8, 2, 1, (4.5, 4.5))


@pytest.mark.parametrize("kind", ["square", "hex_rows", "hex_columns", "none"])
@pytest.mark.parametrize("cell", [0.5, 1.5])
def test_on_any_grid_a_gang_stands_close_on_the_map_without_touching(kind, cell):
    grid = Grid(kind=kind, cell=cell)
    start = snap_centre(grid, (1, 1))
    places = [
        each.at
        for each in placed_around(new_encounter("fnff", FloorPlan(20, 20, "dirt", grid).map), [GANGER] * 9, 1, 1, start)
    ]
    assert min(math.dist(*pair) for pair in combinations(places, 2)) >= GANGER.size
    assert all(min(at) >= 0 and math.dist(at, start) < 5 for at in places)
    assert all(math.dist(snap_centre(grid, at), at) < 1e-5 for at in places)
