import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog

from maps.base.limits import LAMPS
from maps.editing.lamps import LAMP_KINDS, kind_of
from maps.model.map import Lamp, Switch
from maps.queries.light import lighting
from rules.party.sight import seen
from rules.samples import SAMPLES
from rules.saving import saves
from tests.support.floors.floor_plans import wall

ROOM = (wall(2, 2, 8, 2), wall(8, 2, 8, 8), wall(8, 8, 2, 8), wall(2, 8, 2, 2))


def level(editor, at):
    return lighting(editor.context.geometry).level_at(at)


def glows(editor):
    return [glow.lamp.at for glow in editor.view.scene.glows]


@pytest.fixture
def night(editor):
    editor.start(*ROOM)
    editor.choose("Map", "Night")
    editor.key("Shift+L")
    return editor


def test_each_kind_of_lamp_is_placed_by_a_click_and_saved(night, tmp_path):
    for number, kind in enumerate(LAMP_KINDS.values()):
        night.push(kind.label)
        night.click((3 * number + 1, 15))
    assert [kind_of(lamp) for lamp in night.floor.lamps] == list(LAMP_KINDS)
    saves.save(saves.Saved(night.encounter), tmp_path / "lit.enfilade")
    assert saves.load(tmp_path / "lit.enfilade").encounter.map == night.encounter.map


def test_the_light_shows_under_the_pointer_before_the_lamp_is_placed(night):
    def brightness(at):
        return night.view.grab().toImage().pixelColor(night.pixel(at).toPoint()).lightness()

    inside, outside = brightness((6.4, 5.4)), brightness((9.4, 5.4))
    night.hover((5, 5))
    assert brightness((6.4, 5.4)) > inside
    assert brightness((9.4, 5.4)) == outside
    assert night.captions() == ["dim to 8 m", "bright to 4 m"]
    night.key("Esc")
    assert (glows(night), night.floor.lamps) == ([], ())


def test_a_drag_aims_a_beam_and_sizes_a_round_light(night):
    night.drag((14, 4), (17, 4))
    night.push("Floodlight")
    night.drag((10, 12), (10, 15))
    bulb, flood = night.floor.lamps
    assert (bulb.bright, bulb.dim) == (1.5, 3)
    assert (flood.facing, flood.dim) == (90, 20)
    assert [level(night, at) for at in ((10, 18), (10, 10))] == ["bright", "dark"]


@pytest.mark.parametrize(("click", "lit", "unlit"), [(7.95, (6, 5), (10, 5)), (8.05, (10, 5), (6, 5))])
def test_a_lamp_on_a_wall_lights_the_side_that_was_clicked(night, click, lit, unlit):
    night.click((click, 5))
    assert (level(night, lit), level(night, unlit)) == ("bright", "dark")


def test_a_lamp_is_selected_moved_copied_and_deleted_with_undo(night):
    night.click((5, 5))
    night.key("V")
    night.drag((5, 5), (14, 14), release=False)
    assert (glows(night), night.floor.lamps[0].at) == ([(14, 14)], (5, 5))
    night.release((14, 14))
    night.key("Ctrl+D")
    assert [lamp.at for lamp in night.floor.lamps] == [(14, 14), (15, 15)]
    night.key("Delete")
    assert glows(night) == [(14, 14)]
    for _ in range(3):
        night.key("Ctrl+Z")
    assert glows(night) == [(5, 5)]


def test_the_dot_of_a_selected_beam_aims_it(editor):
    editor.start(Lamp(at=(10, 10), cone=60, facing=7))
    editor.click((10, 10))
    knob = next(figure.at for figure in editor.view.scene.figures if figure.role == "draft")
    editor.drag(knob, (10, 14))
    assert (editor.floor.lamps[0].at, editor.floor.lamps[0].facing) == ((10, 10), pytest.approx(90))


def test_the_selection_tab_changes_several_lamps_at_once(editor):
    editor.start(Lamp(at=(5, 5)), Lamp(at=(9, 5), dim=20))
    editor.drag((3, 3), (12, 8))
    editor.push("Red")
    editor.fill("Bright to", "30 ft")
    editor.fill("Beam", "90")
    editor.pick("Circuit", "A new circuit")
    found = [(lamp.colour, lamp.bright, lamp.dim, lamp.cone, lamp.circuit) for lamp in editor.floor.lamps]
    assert found == [("#ff4545", 9.144, 9.144, 90, "Circuit 1"), ("#ff4545", 9.144, 20, 90, "Circuit 1")]
    editor.push("Another colour")
    dialog = editor.window.findChild(QColorDialog)
    dialog.setCurrentColor(QColor("#123456"))
    dialog.accept()
    assert {lamp.colour for lamp in editor.floor.lamps} == {"#123456"}


def test_a_switch_takes_the_lamps_of_its_room_and_then_those_that_are_clicked(night):
    night.clicks((4, 4), (14, 14))
    night.push("Candle")
    night.click((6, 6))
    night.push("Switch")
    night.click((2.05, 6))
    assert [switch.at for switch in night.floor.switches] == [(2.25, 6)]
    assert [lamp.circuit for lamp in night.floor.lamps] == ["Circuit 1", "", ""]
    night.clicks((14, 14), (4, 4))
    night.fill("Name", " Yard ")
    night.push("Switched on")
    assert [(lamp.circuit, lamp.on) for lamp in night.floor.lamps] == [("", True), ("Yard", False), ("", True)]
    night.click((12, 3))
    night.fill("Name", "Yard")
    assert "Another circuit has that name." in night.reads()


def test_a_fuse_box_takes_the_free_electric_lamps_of_every_floor(editor):
    wired = (Lamp(at=(9, 9), circuit="Shed"), Switch(at=(9, 12), circuit="Shed"))
    editor.start(Lamp(at=(5, 5)), Lamp(at=(7, 5), flicker=True), *wired)
    editor.choose("Map", "Add a floor")
    editor.key("Shift+L")
    editor.click((5, 5))
    editor.push("Switch")
    editor.click((15, 15))
    editor.push("Make it the fuse box")
    found = [[lamp.circuit for lamp in floor.lamps] for floor in editor.encounter.map.floors]
    assert found == [["Circuit 1", "", "Shed"], ["Circuit 1"]]
    assert "It works 2 lamps, 1 of them on other floors." in editor.reads()


def test_a_room_keeps_its_shape_when_it_is_dragged_by_its_switch(editor):
    editor.start(*ROOM, Switch(at=(2.25, 5), circuit="Hall"), Switch(at=(7.75, 5), circuit="Hall"))
    editor.key("Ctrl+A")
    assert "4 walls, 2 switches" in editor.reads()
    editor.drag((7.75, 5), (10.8, 6.1))
    assert (editor.floor.walls[0].a, editor.floor.switches[0].at) == ((5, 3), (5.25, 6))


def test_an_area_keeps_its_own_light(editor):
    editor.key("Shift+L")
    editor.push("Area")
    editor.drag((2, 2), (6, 6))
    assert (level(editor, (4, 4)), level(editor, (9, 9))) == ("dark", "bright")
    editor.key("V")
    editor.click((4, 4))
    editor.pick("Light", "Dim")
    assert level(editor, (4, 4)) == "dim"


def test_day_breaks_in_mid_fight_on_every_floor_and_undo_brings_back_the_night(gm):
    gm.load(SAMPLES["raid"].build())
    sniper = gm.named("Heron").id
    unhidden = gm.encounter.but(
        combatants=tuple(who.but(senses="plain", hiding=False) for who in gm.encounter.combatants)
    )
    unhidden = unhidden.with_combatants(unhidden.combatants[0].but(at=(10.5, 21.5)))
    gm.load(unhidden)
    assert sniper not in seen(gm.encounter)
    gm.push("Day, dusk or night")
    gm.choose("Day")
    assert [floor.ambient for floor in gm.encounter.map.floors] == ["bright", "bright"]
    assert sniper in seen(gm.encounter)
    gm.key("Ctrl+Z")
    assert gm.encounter.map == unhidden.map


def test_a_cellar_keeps_its_light_and_a_new_floor_takes_the_time_of_day(editor):
    editor.choose("Map", "Add a floor")
    editor.fill("Elevation", "-3")
    editor.pick("Light", "Dark")
    editor.choose("Map", "Dusk")
    editor.choose("Map", "Add a floor")
    assert [floor.ambient for floor in editor.encounter.map.floors] == ["dim", "dark", "dim"]


def test_one_lamp_too_many_is_refused(editor):
    editor.start(*(Lamp(at=(1, 1)) for _ in range(LAMPS)))
    editor.key("Shift+L")
    editor.click((9, 9), Qt.KeyboardModifier.ShiftModifier)
    assert len(editor.floor.lamps) == LAMPS
    assert "A floor has at most 1,000 lamps." in editor.reads()
