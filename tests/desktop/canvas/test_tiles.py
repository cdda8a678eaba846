"""What a tile is drawn from, and what is not drawn again."""

from dataclasses import replace

import pytest
import shapely

from desktop.canvas.camera import Camera
from desktop.canvas.frame import Frame
from desktop.canvas.layers import backdrop, fog, light
from desktop.canvas.layers.backdrop import Backdrop
from maps.editing import edits
from maps.model.grid import towards
from maps.model.map import Floor, Lamp, Prop, Wall
from rules.model.view import Glow
from rules.samples import SAMPLES
from rules.scenes.gm import gm_scene
from tests.desktop.canvas.scenes import SIZE, array, pixels, scene
from tests.desktop.canvas.test_renderer import FOG, Pane
from tests.support.floors.floor_plans import rectangle


def calls_of(monkeypatch, module, name):
    calls, real = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given: calls.append(given) or real(*given))
    return calls


def assert_nothing_is_cut_off(shown, camera, pictures, monkeypatch):
    """A tile that is given only the things near it looks like one that is given them all."""
    drawn, floor, real = calls_of(monkeypatch, backdrop, "floor_tile"), shown.floor, backdrop.floor_tile
    patches = Backdrop(pictures).patches(shown, Frame.seen_by(camera, SIZE * 2, 1, 0, 1))
    for patch, (frame, setting, near) in zip(patches, list(drawn), strict=True):
        # Plain walls are joined to their neighbours before they are drawn, so more of them would round differently.
        walls = tuple(wall for wall in floor.walls if wall.door or wall in near.walls)
        whole = real(frame, setting, replace(near, props=floor.props, stairs=floor.stairs, walls=walls))
        assert abs(array(patch.image) - array(whole)).max() <= 1


@pytest.mark.parametrize("scale", [11, 47.3, 130])
@pytest.mark.parametrize("sample", ["nightclub", "ambush", "raid"])
def test_nothing_is_cut_off_at_the_edge_of_a_tile(pictures, monkeypatch, sample, scale):
    encounter = SAMPLES[sample].build()
    shown = gm_scene(encounter, encounter.map.floors[0].id, fog=False)
    assert_nothing_is_cut_off(shown, Camera((shown.width / 2, shown.height / 2), scale), pictures, monkeypatch)


@pytest.mark.parametrize("facing", range(0, 360, 45))
@pytest.mark.parametrize("kind", ["door", "double door", "car", "tree"])
def test_nor_is_an_open_door_or_turned_art(pictures, monkeypatch, kind, facing):
    # At this scale four tiles meet at (3, 3).
    for x in (0.6, 1.2, 4.8):
        if "door" in kind:
            end = towards((x, x), facing, 3.2 if "double" in kind else 1.5)
            thing = Wall(a=(x, x), b=end, door="open", secret=True)
        else:
            thing = Prop(outline=rectangle(x - 0.5, 0.5, x + 0.5, 5.5), kind=kind, facing=facing, height=3)
        with monkeypatch.context() as patched:
            shown = scene(edits.add(Floor(), [thing]), for_gm=True)
            assert_nothing_is_cut_off(shown, Camera((3, 3), 128), pictures, patched)


def test_a_door_in_the_middle_of_a_tile_redraws_only_that_tile(pictures, monkeypatch):
    pane, camera, door = Pane(pictures), Camera((3, 3), 110), Wall(a=(1.2, 1.2), b=(2.2, 1.2), door="closed")
    pane.show(scene(edits.add(Floor(), [door])), camera)
    drawn = calls_of(monkeypatch, backdrop, "floor_tile")
    pane.show(scene(edits.add(Floor(), [door.but(door="open")])), camera)
    assert len(drawn) == 1


def test_undo_finds_the_fog_and_the_lamplight_ready(pictures, monkeypatch):
    pane, lamp = Pane(pictures), Lamp(at=(3, 3), bright=2, dim=4)
    before, after = (
        scene(Floor(ambient="dark"), fog_view=replace(FOG, visible=(seen,)), glows=(Glow(lamp, seen),))
        for seen in (shapely.box(1, 1, 4, 5), shapely.box(1, 1, 6, 5))
    )
    expected = pixels(before, pictures)
    pane.show(before)
    pane.show(after)
    work = calls_of(monkeypatch, fog, "fog_edge"), calls_of(monkeypatch, light, "pool_on")
    assert (pane.show(before) == expected).all()
    assert work == ([], [])
