"""What the table may rely on: the fog, and that pixels depend on the scene alone."""

import random
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
import shapely
from PySide6.QtGui import QImage, QPainter

from desktop.canvas.art.roles import STYLES
from desktop.canvas.camera import Camera
from desktop.canvas.frame import Frame
from desktop.canvas.layers import backdrop
from desktop.canvas.layers.floor_tile import floor_tile
from desktop.canvas.renderer import Renderer
from maps.model.map import Area, Floor, Grid, Label, Lamp, Picture, Prop, Stroke, Wall
from maps.queries.fog import GroundBitmap, with_shapes
from rules.model.view import FogView, Glow, Line, Mark, Ring, ShapeFigure
from tests.desktop.canvas.scenes import CAMERA, SIZE, array, at, encoded, pixels, scene, token
from tests.support.floors.floor_plans import rectangle

PICTURE = Picture(name="map", width=12, height=8)
BLACK, GREY = [0, 0, 0], [200, 200, 200]
FOG = FogView(
    visible=(shapely.box(1, 1, 4, 7) - shapely.box(2, 5, 3, 6), shapely.box(3, 1, 5, 3)),
    remembered=with_shapes(GroundBitmap(), [shapely.box(3, 1, 7, 4)], 0.05),
    revealed=with_shapes(GroundBitmap(), [shapely.box(9, 1, 11, 3)], 0.05),
)


@pytest.fixture
def pictured(pictures):
    pictures.add("map", encoded(120, 80, "#c8c8c8"))
    pictures.wait()
    return Floor(picture=PICTURE)


class Pane:
    """Like a window, it repaints only what the renderer says has changed."""

    def __init__(self, pictures):
        self.renderer, self.image = Renderer(pictures), QImage(SIZE, QImage.Format.Format_RGB32)

    def show(self, shown, camera=CAMERA):
        self.changed = self.renderer.compose(shown, Frame.seen_by(camera, SIZE, 1, 0, 1))
        with QPainter(self.image) as painter:
            self.renderer.paint(painter, self.changed)
        return array(self.image)


def test_players_see_clear_dim_and_black(pictures, pictured):
    image = pixels(scene(pictured, fog_view=FOG), pictures)
    assert at(image, 2, 2) == at(image, 3.5, 2) == at(image, 10, 2) == GREY
    assert at(image, 6, 2) == pytest.approx([90] * 3, abs=2)
    assert at(image, 8, 2) == at(image, 7.06, 2) == at(image, 4.05, 6) == BLACK


def test_the_gm_sees_through_the_fog(pictures, pictured):
    image = pixels(scene(pictured, fog_view=FOG, for_gm=True), pictures)
    assert GREY == at(image, 2, 2) > at(image, 6, 2) > at(image, 8, 6) > [120] * 3


def test_nothing_shows_through_the_dark_but_tokens(pictures):
    hidden = Floor(props=(Prop(outline=rectangle(8, 5, 9, 6)),), labels=(Label(at=(9, 7), text="Vault", secret=False),))
    plain = pixels(scene(fog_view=FOG), pictures)
    assert (pixels(scene(hidden, fog_view=FOG), pictures) == plain).all()
    assert at(pixels(scene(fog_view=FOG, tokens=(token(at=(9, 6)),)), pictures), 9, 6.3) != BLACK


@pytest.mark.parametrize("ratio", [1, 1.25, 1.5, 2])
def test_scale_is_true_at_any_pixel_ratio(pictures, pictured, ratio):
    fog_view = FogView((shapely.box(1, 1, 11, 7),), GroundBitmap(), GroundBitmap())
    image = pixels(scene(pictured, fog_view=fog_view, for_gm=True), pictures, ratio=ratio)
    assert image.shape[:2] == (320 * ratio, 480 * ratio)
    assert (image[150, :, 0] > 170).sum() == pytest.approx(400 * ratio, abs=1)


@pytest.mark.parametrize("end", [(11.0, 1.0), (11.0, 6.0)])
def test_no_joint_betrays_a_secret_door(pictures, end):
    stops = [tuple(point) for point in np.linspace((1.0, 1.0), end, 6).tolist()]
    pieces = [Wall(a=a, b=b) for a, b in pairwise(stops)]
    pieces[2] = Wall(a=pieces[2].b, b=pieces[2].a)
    whole = pixels(scene(Floor(walls=(Wall(a=stops[0], b=end),))), pictures)
    assert (pixels(scene(Floor(walls=tuple(pieces))), pictures) == whole).all()


def test_over_a_picture_the_table_shows_only_what_the_picture_cannot(pictures, pictured):
    bare = pixels(scene(pictured), pictures)
    known = pictured.but(
        walls=(Wall(a=(1, 1), b=(5, 1)), Wall(a=(1, 2), b=(5, 2), top=1)),
        props=(Prop(kind="object", outline=rectangle(6, 1, 7, 2)),),
        areas=(Area(kind="raised", outline=rectangle(1, 4, 4, 7)),),
    )
    assert (pixels(scene(known), pictures) == bare).all()
    assert (pixels(scene(known, for_gm=True), pictures) != bare).any()
    for added in (
        {"walls": (Wall(a=(1, 1), b=(2, 1), door="open"),)},
        {"props": (Prop(outline=rectangle(6, 1, 7, 2)),)},
    ):
        assert (pixels(scene(pictured.but(**added)), pictures) != bare).any()


def test_walls_are_drawn_until_the_picture_arrives(pictures):
    pane, walls = Pane(pictures), (Wall(a=(1, 1), b=(5, 1)),)
    shown = scene(Floor(picture=PICTURE, walls=walls))
    assert (pane.show(shown) == pixels(scene(Floor(walls=walls)), pictures)).all()
    pictures.add("map", encoded(120, 80, "#c8c8c8"))
    pictures.wait()
    assert at(pane.show(shown), 3, 1) == GREY


def changed(shown, camera, chance):
    def place():
        return chance.uniform(0, 12), chance.uniform(0, 8)

    x, y = place()
    floor, fog_view = shown.floor, shown.fog_view
    sight = shapely.MultiPoint([place() for _ in range(5)]).convex_hull
    match chance.randrange(8):
        case 0:
            wall = Wall(a=(x, y), b=(x + 1, y + 0.5), door=chance.choice([None, "open", "locked"]))
            return replace(shown, floor=floor.but(walls=(*floor.walls[-2:], wall))), camera
        case 1:
            prop = Prop(kind=chance.choice(["tree", "car"]), outline=rectangle(x, y, x + 1, y + 1), facing=x * 30)
            return replace(shown, floor=floor.but(props=(prop,), labels=(Label(at=place(), text="A note"),))), camera
        case 2:
            return replace(
                shown, fog_view=replace(fog_view, remembered=with_shapes(fog_view.remembered, [sight], 0.05))
            ), camera
        case 3:
            return shown, camera.panned(x * 9 - 50, y * 9 - 40)
        case 4:
            return replace(shown, tokens=(token(at=(x, y), facing=x * 30),)), camera
    return replace(shown, fog_view=replace(fog_view, visible=(*fog_view.visible[-2:], sight))), camera


@pytest.mark.parametrize(("for_gm", "turns"), [(False, 0), (True, 1)])
def test_a_window_that_has_been_drawing_shows_just_what_a_new_one_would(pictures, for_gm, turns):
    pane, chance = Pane(pictures), random.Random(turns)
    shown, camera = scene(fog_view=FOG, for_gm=for_gm, grid=Grid()), Camera((6, 4), 47.3, turns)
    for _ in range(25):
        shown, camera = changed(shown, camera, chance)
        assert (pane.show(shown, camera) == pixels(shown, pictures, camera)).all()


@pytest.mark.parametrize(("for_gm", "turns", "scale"), [(False, 0, 47.3), (True, 1, 21.0), (False, 2, 130.0)])
def test_so_does_one_in_which_lamps_have_come_and_gone(pictures, for_gm, turns, scale):
    pane, chance, camera = Pane(pictures), random.Random(turns), Camera((6, 4), scale, turns)
    daylit = Area(kind="light", light="bright", outline=((5, 2), (7.3, 2.6), (6.1, 5)))
    shown = scene(Floor(ambient="dark", ground="grass", areas=(daylit,)), for_gm=for_gm)
    for _ in range(12):
        lamp = Lamp(at=(chance.uniform(0, 12), chance.uniform(0, 8)), bright=0.5, dim=chance.uniform(1, 3))
        shown = replace(shown, glows=(*shown.glows[-2:], Glow(lamp, shapely.Point(lamp.at).buffer(lamp.reach))))
        assert (pane.show(shown, camera) == pixels(shown, pictures, camera)).all()


def test_going_to_another_floor_and_back_draws_no_tile_again(pictures, monkeypatch):
    pane, drawn = Pane(pictures), []
    yard = scene(Floor(id=1), for_gm=True)
    roof = scene(Floor(id=2), for_gm=True, open_air=shapely.box(0, 0, 6, 8), below=yard)
    monkeypatch.setattr(backdrop, "floor_tile", lambda *given: drawn.append(given) or floor_tile(*given))
    pane.show(yard)
    for_one_floor = len(drawn)
    for shown in (roof, yard, roof):
        pane.show(shown)
    assert len(drawn) == 2 * for_one_floor > 0


@pytest.mark.parametrize("role", STYLES)
def test_a_figure_leaves_no_trace_when_it_moves(pictures, role):
    pane, chance = Pane(pictures), random.Random(role)
    still = scene(fog_view=FOG, tokens=tuple(token(name=f"Ganger {n}", at=(2.0 * n, 4.0)) for n in range(1, 6)))
    for _ in range(2):
        a, b = ((chance.uniform(-1, 13), chance.uniform(0, 8)) for _ in range(2))
        shapes = Ring(role, a, 1), ShapeFigure(role, shapely.box(*a, *b), "Here"), Mark(role, b, "There")
        for figures in ((), (Line(role, (a, b, (4.0, 4.0)), "4 m"),), *zip(shapes, strict=True), shapes):
            shown = replace(still, figures=figures)
            assert (pane.show(shown) == pixels(shown, pictures)).all()


def test_a_drag_repaints_only_round_its_path(pictures):
    pane, still = Pane(pictures), scene(fog_view=FOG, figures=(Ring("reach", (2, 2), 6),))
    for end in ((3, 2), (3, 3)):
        pane.show(replace(still, figures=(*still.figures, Line("path", ((2, 2), end)))))
    assert 40 < pane.changed.width() < 100


def test_a_car_keeps_its_paint_when_driven_and_a_longer_one_differs(pictures):
    def roof(x, length):
        car = Prop(kind="car", outline=rectangle(x, 2, x + length, 3.8))
        return at(pixels(scene(Floor(props=(car,))), pictures), x + 2, 2.9)

    assert roof(1, 4.5) == roof(6, 4.5) != pytest.approx(roof(1, 4.52), abs=20)


def test_what_the_gm_draws_for_the_players_shows_over_the_dark(pictures):
    drawn = Floor(strokes=(Stroke(points=((8, 6), (11, 6)), colour="#ffffff"),))
    assert at(pixels(scene(drawn, fog_view=FOG), pictures), 9, 6) == [255] * 3


def test_walls_stand_out_from_far_off(pictures):
    shown, camera = scene(Floor(walls=(Wall(a=(1, 4), b=(11, 4)),))), Camera((6, 4), 4)
    column = pixels(shown, pictures, camera)[150:170, 240].mean(axis=1)
    assert (column > column[0] + 80).sum() >= 2


def test_ids_and_order_change_no_pixel(pictures):
    props = [Prop(id=n, kind="car", outline=rectangle(n, 1, n + 1.2, 2), damage=9) for n in range(1, 4)]
    tokens = [token(id=n, name=f"Ganger {n}", at=(4 + n / 2, 5.0)) for n in range(3)]
    first = scene(Floor(props=tuple(props)), tokens=tuple(tokens))
    floor = Floor(props=tuple(prop.but(id=9 - prop.id) for prop in reversed(props)))
    second = scene(floor, tokens=tuple(replace(each, id=9 - each.id) for each in reversed(tokens)))
    assert (pixels(first, pictures) == pixels(second, pictures)).all()


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("scale", [8, 30])
def test_remembered_ground_lies_in_its_place_however_the_map_is_turned(pictures, pictured, turns, scale):
    camera = Camera((6, 4), scale, turns)
    image = pixels(scene(pictured, fog_view=FOG), pictures, camera)
    places = [camera.to_screen(place, SIZE).toPoint() for place in ((6, 3), (7.3, 3.7), (6.7, 4.3), (10.7, 1.3))]
    remembered, *others = (image[place.y(), place.x(), 0] for place in places)
    assert 25 < remembered <= 92 and others == [0, 0, 200]
