import pytest

from maps.height.levels import levels
from maps.height.roofs import roof_of
from maps.height.slabs import slab_of
from rules.samples import SAMPLES
from tests.support.floors.floor_plans import wall

HOUSE = (wall(2.2, 2.2, 12.2, 2.2), wall(12.2, 2.2, 12.2, 8.2), wall(12.2, 8.2, 2.2, 8.2), wall(2.2, 8.2, 2.2, 2.2))


def slab_area(editor):
    return slab_of(editor.encounter.map, editor.floor.id).area


def ways(editor):
    return [[(way.kind, way.to_floor) for way in floor.stairs] for floor in editor.encounter.map.floors]


def ghosts(editor):
    return [figure.shape.length for figure in editor.view.scene.figures if figure.role == "ghost"]


@pytest.fixture
def upstairs(editor):
    editor.start(*HOUSE)
    editor.choose("Map", "Add a floor")
    return editor


def test_elevation_and_ceiling_are_typed_and_floors_keep_apart(upstairs):
    upstairs.fill("Elevation", "0.2")
    assert "Ground floor is at 0 m. Floors are at least 0.5 m apart." in upstairs.reads()
    upstairs.fill("Elevation", "4,5")
    upstairs.fill("Ceiling", "2")
    assert [(level.elevation, level.top) for level in levels(upstairs.encounter.map)] == [(0, 4.5), (4.5, 6.5)]


def test_a_slab_is_painted_over_the_ghost_of_the_floor_below_and_then_cut(upstairs):
    assert ghosts(upstairs) == []
    upstairs.key("Shift+U")
    assert ghosts(upstairs) == [pytest.approx(32)]
    upstairs.drag((2.1, 2.1), (12.3, 8.3))
    assert slab_of(upstairs.encounter.map, 2).bounds == (2.2, 2.2, 12.2, 8.2)
    upstairs.drag((14, 14), (16, 16))
    upstairs.push("Cut")
    upstairs.drag((4, 4), (7, 6))
    assert slab_area(upstairs) == pytest.approx(60 + 4 - 6)
    upstairs.push("Make whole")
    assert slab_area(upstairs) == 400
    upstairs.key("Ctrl+Z")
    assert slab_area(upstairs) == pytest.approx(58)


def test_walls_snap_to_the_ghost_in_prep_only(upstairs):
    upstairs.push("Ghost of the floor below")
    upstairs.key("W")
    upstairs.drag((2.1, 2.1), (12.3, 2.1))
    assert upstairs.lines() == [((2.2, 2.2), (12.2, 2.2))]
    upstairs.push("Play")
    assert ghosts(upstairs) == []


def test_a_slab_fits_the_walls_and_stairs_cut_it(editor):
    editor.start(*HOUSE)
    editor.push("Copy")
    editor.key("S")
    editor.drag((4, 4), (5, 7))
    editor.key("Shift+U")
    editor.push("Fit to the walls")
    assert slab_area(editor) == pytest.approx(57)
    editor.push("Stairs and ladders cut an opening")
    assert slab_area(editor) == pytest.approx(60)


def test_the_lowest_floor_cannot_be_cut(editor):
    editor.key("Shift+U")
    editor.drag((4, 4), (7, 6))
    assert not editor.steps
    assert "There is no floor below Ground floor, so its slab stays whole." in editor.reads()


def test_the_gm_is_told_who_is_left_over_open_air(editor):
    editor.load(SAMPLES["raid"].build())
    editor.push("Prep")
    editor.look_at_floor("Upstairs")
    editor.key("Shift+U")
    editor.push("Cut")
    editor.drag((28, 2), (32, 7))
    assert "Left over open air: Voss." in editor.reads()


def test_a_click_switches_a_roof(editor):
    editor.start(*HOUSE)
    editor.key("Shift+U")
    editor.push("Roofs")
    assert editor.captions() == ["Roof"]
    editor.click((5, 5))
    assert (editor.captions(), roof_of(editor.encounter.map, 1).area) == (["No roof"], 0)
    editor.click((5, 5))
    assert roof_of(editor.encounter.map, 1).area == pytest.approx(60)


def test_a_ladder_skips_a_floor(upstairs):
    upstairs.choose("Map", "Add a floor")
    upstairs.key("S")
    upstairs.push("Ladder")
    upstairs.pick("Lead to", "Ground floor")
    upstairs.drag((4, 4), (5, 5))
    assert ways(upstairs) == [[("ladder", 3)], [], [("ladder", 1)]]


def test_a_lift_serves_every_floor_and_moves_and_goes_as_one(upstairs):
    upstairs.choose("Map", "Add a floor")
    upstairs.key("S")
    upstairs.push("Lift")
    upstairs.drag((14, 14), (16, 16))
    assert ways(upstairs) == [[("lift", 2)], [("lift", 1), ("lift", 3)], [("lift", 2)]]
    upstairs.look_at_floor("Floor 2")
    upstairs.key("V")
    upstairs.drag((15, 15), (12, 15))
    assert "1 lift\n" in upstairs.reads()
    assert {way.outline[0] for floor in upstairs.encounter.map.floors for way in floor.stairs} == {(11, 14)}
    upstairs.key("Delete")
    assert ways(upstairs) == [[], [], []]
