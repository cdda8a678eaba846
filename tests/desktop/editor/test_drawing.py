"""Each drawing tool, by mouse and keys."""

import pytest
import shapely
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from desktop.editor.prop_preview import PropPreview
from maps.editing.transforms import box_of
from maps.model.map import Window
from tests.support.floors.floor_plans import rectangle, wall, walls_round

SHIFT = Qt.KeyboardModifier.ShiftModifier


def test_a_chain_of_walls_snaps_shows_its_length_and_ends_where_it_began(editor):
    editor.key("W")
    editor.clicks((2.1, 1.9), (6.1, 2.2))
    editor.hover((5.9, 5.1))
    assert editor.captions() == ["3 m · grid"]
    editor.clicks((5.9, 5.1), (2.1, 2.1), (10, 10))
    assert editor.lines() == [((2, 2), (6, 2)), ((2, 2), (6, 5)), ((6, 2), (6, 5))]


@pytest.mark.parametrize("ending", ["Return", "Esc", "right click", "double click"])
def test_ending_a_chain_keeps_its_walls_and_the_tool(editor, ending):
    editor.key("W")
    editor.clicks((2, 2), (6, 2))
    if ending == "right click":
        editor.click((9, 9), button=Qt.MouseButton.RightButton)
    elif ending == "double click":
        editor.double_click((6, 2))
    else:
        editor.key(ending)
    editor.clicks((2, 8), (6, 8))
    assert editor.lines() == [((2, 2), (6, 2)), ((2, 8), (6, 8))]


@pytest.mark.parametrize("key", ["Ctrl+Z", "Backspace"])
def test_taking_a_wall_back_carries_on_from_the_corner_before(editor, key):
    editor.key("W")
    editor.clicks((2, 2), (6, 2), (9, 9))
    editor.key(key)
    editor.click((6, 6))
    assert editor.lines() == [((2, 2), (6, 2)), ((6, 2), (6, 6))]


def test_shift_places_freely_and_a_wall_end_off_the_grid_draws_the_next(editor):
    editor.key("W")
    editor.drag((2.2, 2.2), (6.2, 2.2), modifiers=SHIFT)
    editor.hover((6.1, 2.1))
    assert editor.captions() == ["wall end"]
    editor.drag((6.1, 2.1), (6, 6))
    assert editor.lines() == [((2.2, 2.2), (6.2, 2.2)), ((6, 6), (6.2, 2.2))]


def test_low_cover_takes_a_typed_height_and_refuses_nonsense(editor):
    editor.key("K")
    for nonsense in ("tall", "nan", "1e999", " "):
        editor.fill("Height", nonsense)
        assert "It must be a number." in editor.reads()
    editor.fill("Height", "-1")
    assert "It must be a number from 0.05 to 1,000 m." in editor.reads()
    editor.fill("Height", "1,2 m")
    assert "It must be" not in editor.reads()
    editor.drag((2, 2), (5, 2))
    assert [(each.top, each.material) for each in editor.floor.walls] == [(1.2, "block")]


def test_rooms_of_each_shape_are_one_step_with_their_floor(editor):
    editor.key("R")
    editor.push("Tiles")
    editor.drag((6, 5), (2, 2), release=False)
    assert editor.captions() == ["4 × 3 m · grid"]
    editor.release((2, 2))
    editor.push("Polygon")
    editor.clicks((8, 2), (12, 2), (15, 15))
    editor.key("Backspace")
    editor.clicks((12, 5), (8, 2))
    editor.push("Circle")
    editor.push("Walls only, with no floor texture")
    editor.clicks((5, 12), (8, 12))
    assert [(each.outline, each.texture) for each in editor.floor.areas] == [
        (rectangle(2, 2, 6, 5), "tiles"),
        (((8, 2), (12, 2), (12, 5)), "tiles"),
    ]
    rooms = shapely.get_parts(shapely.polygonize(shapely.linestrings(editor.lines())))
    assert sorted(round(room.area) for room in rooms) == [6, 12, 29]
    assert editor.steps == 3


def test_a_flat_room_and_one_off_the_map_are_refused(editor):
    said = []
    editor.context.said.connect(lambda text, _: said.append(text))
    editor.key("R")
    editor.drag((2, 2), (6, 2))
    editor.drag((-4, 2), (-2, 6))
    assert said == [
        "That outline encloses no ground.",
        "That is off the map. Make the map larger in the Map tab first.",
    ]
    assert editor.steps == 0


def test_a_click_drops_a_door_and_a_drag_sizes_a_window(editor):
    editor.start(wall(2, 2, 12, 2, material="stone"))
    editor.key("D")
    editor.push("Locked")
    editor.click((4.4, 2.3))
    editor.push("Secret")
    editor.click((10.6, 1.9))
    editor.key("I")
    editor.fill("Sill", "3")
    assert "The head (2.1 m) must be above the sill (3 m)." in editor.reads()
    editor.fill("Sill", "1.2")
    editor.drag((6, 2.1), (8.5, 2.4))
    found = sorted((w.a[0], w.b[0], w.material, w.door, w.secret, w.window) for w in editor.floor.walls)
    assert found == [
        (2, 4, "stone", None, False, None),
        (4, 5, "wood", "locked", False, None),
        (5, 6, "stone", None, False, None),
        (6, 8.5, "stone", None, False, Window(sill=1.2)),
        (8.5, 10, "stone", None, False, None),
        (10, 11, "stone", "locked", True, None),
        (11, 12, "stone", None, False, None),
    ]


def test_a_door_fills_a_gap_but_is_not_dropped_on_bare_ground(editor):
    editor.start(wall(2, 2, 4.2, 2), wall(5.4, 2, 9, 2))
    editor.key("D")
    editor.click((8, 8))
    assert editor.steps == 0
    editor.drag((4.25, 2), (5.35, 2.05))
    assert editor.lines(lambda each: each.door) == [((4.2, 2), (5.4, 2))]


def test_cars_stamped_one_after_another_differ_in_paint(editor):
    editor.key("J")
    editor.fill("Search props", "car")
    places = [(5, 3 + 3 * row) for row in range(5)]
    editor.clicks(*places)
    editor.key("V")
    picture = editor.view.grab().toImage()
    bonnets = [picture.pixelColor(editor.pixel((x + 1.5, y + 0.45)).toPoint()) for x, y in places]
    assert len({(each.red() // 32, each.green() // 32, each.blue() // 32) for each in bonnets}) == len(places)


def test_a_prop_is_shown_turned_placed_and_sized(editor):
    editor.key("J")
    editor.fill("Search props", "car")
    editor.hover((5, 5))
    editor.key("Shift+E")
    editor.key("Q")
    prop_preview = editor.view.findChild(PropPreview)
    assert [(each.kind, each.facing) for each in prop_preview.props] == [("car", 75)]
    editor.click((5.1, 4.9))
    editor.fill("Search props", "bar")
    editor.drag((10, 2), (11, 8))
    car, bar = editor.floor.props
    assert box_of(car).centre == pytest.approx((5, 5), abs=1e-5)
    assert (car.facing, car.material, box_of(car).length) == (75, "car_body", pytest.approx(4.4, abs=1e-5))
    assert (bar.kind, shapely.Polygon(bar.outline).bounds) == ("bar", (10, 2, 11, 8))
    editor.hover((3, 15))
    editor.key("V")
    assert not prop_preview.isVisible()


def test_any_outline_becomes_an_object(editor):
    editor.key("Shift+J")
    editor.push("Polygon")
    editor.pick("Material", "Stone")
    editor.fill("Height", "2")
    editor.clicks((2, 2), (5, 2), (5, 3), (3, 3))
    editor.double_click((3, 6))
    (thing,) = editor.floor.props
    assert (thing.kind, thing.material, thing.height, len(thing.outline)) == ("object", "stone", 2, 5)


def test_textures_terrain_smoke_and_raised_ground(editor):
    editor.key("G")
    editor.push("Grass")
    editor.drag((1, 1), (4, 4))
    editor.push("Rough ground")
    editor.push("Marshland")
    editor.drag((5, 1), (8, 4))
    editor.key("Z")
    editor.drag((12, 12), (14, 12))
    editor.key("U")
    editor.fill("Height", "6")
    editor.drag((1, 6), (6, 9))
    ground, marsh, smoke, roof = editor.floor.areas
    assert (ground.kind, ground.texture, marsh.kind, marsh.terrain) == ("ground", "grass", "terrain", "marsh")
    assert (smoke.kind, shapely.Polygon(smoke.outline).bounds) == ("smoke", (10, 10, 14, 14))
    assert (roof.kind, editor.context.geometry.elevation((3, 7))) == ("raised", 6)


def test_stairs_make_a_floor_and_stand_on_both_in_one_step(editor):
    editor.key("S")
    editor.drag((2, 2), (3, 5))
    editor.drag((8, 2), (9, 5))
    editor.pick("Lead to", "A raised area on this floor")
    editor.drag((12, 2), (13, 5))
    assert [[each.to_floor for each in floor.stairs] for floor in editor.encounter.map.floors] == [[2, 2, 1], [1, 1]]
    assert editor.steps == 3


def test_notes_are_secret_unless_asked_and_typing_sets_off_no_shortcut(editor):
    editor.key("A")
    editor.click((5, 5))
    editor.type("<b>trap</b> q")
    editor.push("Label for all")
    editor.click((12, 12))
    editor.type("Bar")
    editor.click((12, 12))
    assert QApplication.focusWidget().text() == "Bar"
    editor.type("Saloon")
    editor.click((3, 15))
    editor.key("X")
    editor.key("Esc")
    assert [(each.text, each.secret) for each in editor.floor.labels] == [("<b>trap</b> q", True), ("Saloon", False)]
    assert editor.context.tool.key == "A"


def test_the_probe_follows_the_pointer_at_the_chosen_stance(editor):
    editor.start(*walls_round(2, 2, 8, 6), wall(5, 2, 5, 6, top=1.3))
    editor.key("Y")
    editor.hover((3, 3))
    assert editor.captions() == ["24 m² in sight"]
    editor.click((3, 3))
    editor.hover((15, 15))
    editor.push("Prone")
    editor.push("Prone", editor.find("To the eyes of someone"))
    assert editor.captions() == ["12 m² in sight"]


def test_tool_keys_do_nothing_in_play(editor):
    editor.push("Play")
    editor.key("W")
    editor.drag((2, 2), (6, 2))
    assert not editor.floor.walls


def test_the_map_tab_names_the_encounter(editor):
    editor.fill("Encounter", " The pier ")
    assert editor.encounter.name == "The pier" and editor.window.windowTitle().startswith("The pier")
    editor.fill("Encounter", " ")
    assert editor.encounter.name == "Untitled"
