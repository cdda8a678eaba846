"""What lies over what, and which pixels are painted again."""

import random
from dataclasses import replace

import pytest
import shapely
from PySide6.QtCore import QPoint
from PySide6.QtGui import QPainter

from desktop.canvas.camera import Camera
from desktop.canvas.frame import Frame
from maps.model.map import Floor, Grid, Label
from rules.model.view import Line, Mark, Ring, ShapeFigure
from tests.desktop.canvas.scenes import CAMERA, SIZE, array, at, pixels, scene, token
from tests.desktop.canvas.test_renderer import FOG, Pane, changed


class Window(Pane):
    """It paints just the pixels that have changed, and not the whole box round them."""

    def show(self, shown, camera=CAMERA):
        box = self.renderer.compose(shown, Frame.seen_by(camera, SIZE, 1, 0, 1))
        with QPainter(self.image) as painter:
            painter.setClipRegion(self.renderer.changed)
            self.renderer.paint(painter, box)
        return array(self.image)


@pytest.mark.parametrize("for_gm", [False, True])
def test_painting_only_the_changed_pixels_gives_the_whole_picture(pictures, for_gm):
    window, chance = Window(pictures), random.Random(for_gm)
    shown, camera = scene(fog_view=FOG, for_gm=for_gm, grid=Grid()), Camera((6, 4), 47.3)
    for step in range(40):
        shown, camera = changed(shown, camera, chance)
        if step % 3 == 0:
            a, b = ((chance.uniform(0, 12), chance.uniform(0, 8)) for _ in range(2))
            figures = Ring("reach", a, 3), Ring("range", b, 2), Line("path", (a, b), "4 m"), Mark("handle", b)
            shown = replace(shown, figures=tuple(chance.sample(figures, 3)))
        assert (window.show(shown, camera) == pixels(shown, pictures, camera)).all()


def test_a_new_view_repaints_only_where_it_differs(pictures):
    window, reach = Window(pictures), ShapeFigure("reach", shapely.box(0, 0, 12, 8))
    for right in (8, 9):
        window.show(scene(fog_view=replace(FOG, visible=(shapely.box(1, 1, right, 7),)), figures=(reach,)))
    assert window.renderer.changed.contains(QPoint(340, 200))
    assert window.renderer.changed.boundingRect().width() <= 128


def test_tokens_that_change_places_in_the_pile_are_repainted(pictures):
    window = Window(pictures)
    for x in (5.999, 6.001):
        shown = scene(tokens=(token(at=(6.0, 4.0), name=""), token(at=(x, 4.3), name="", colour="#ff0000")))
        assert (window.show(shown) == pixels(shown, pictures)).all()


def test_a_handle_shows_over_a_name(pictures):
    still = scene(tokens=(token(name="Mad Matt"),), for_gm=True)
    assert at(pixels(still, pictures), 6, 4.8) != at(pixels(scene(for_gm=True), pictures), 6, 4.8)
    assert at(pixels(replace(still, figures=(Mark("handle", (6, 4.8)),)), pictures), 6, 4.8) == [255] * 3


def test_a_range_ring_passes_behind_a_note_and_stops_at_the_edge_of_the_map(pictures):
    noted = scene(Floor(labels=(Label(at=(6, 4), text="The guard is asleep"),)), for_gm=True, open_notes=True)
    camera = Camera((6, 4), 20)
    ringed = replace(noted, figures=(Ring("range", (1, 4), 5),))
    differs = (pixels(ringed, pictures, camera) != pixels(noted, pictures, camera)).any(axis=2)
    assert differs[80:240, 120:360].any()
    assert not (differs[150:170].any() or differs[:78].any() or differs[:, :118].any())


def test_a_rings_label_keeps_off_a_note(pictures):
    noted = scene(Floor(labels=(Label(at=(6, 2.3), text="The guard is asleep"),)), for_gm=True, open_notes=True)
    ringed = replace(noted, figures=(Ring("range", (6, 5), 3, "close"),))
    assert (pixels(ringed, pictures) == pixels(noted, pictures))[80:104, 190:290].all()


def test_the_players_get_a_stronger_grid_and_larger_names(pictures):
    def ink(for_gm, **added):
        return abs(pixels(scene(for_gm=for_gm, **added), pictures) - pixels(scene(for_gm=for_gm), pictures))

    assert ink(False, grid=Grid()).sum() > 1.7 * ink(True, grid=Grid()).sum()
    table, gm = (ink(for_gm, tokens=(token(),)).any(axis=(1, 2)).sum() for for_gm in (False, True))
    assert table >= gm + 4
