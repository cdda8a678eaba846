"""Everything that can be on a map is drawn, and looks unlike its neighbours."""

from itertools import combinations
from typing import get_args

import numpy as np
import pytest
import shapely
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage, QPainter

from desktop.canvas.art.drawings import app_icon
from desktop.canvas.art.emblems import emblem_icon
from desktop.canvas.art.floor.areas import terrain_icon
from desktop.canvas.art.floor.props import prop_icon
from desktop.canvas.art.floor.textures import texture, texture_icon
from desktop.canvas.art.floor.walls import mark_one_way
from desktop.canvas.art.light import drained
from desktop.canvas.camera import Camera
from desktop.canvas.frame import Frame, blank, channels
from desktop.canvas.layers.captions import Caption, CaptionRequest, Captions, pill
from desktop.canvas.layers.tokens import initials
from desktop.canvas.renderer import render_image
from desktop.canvas.sprite import draw_sprites
from maps.model.library import MATERIALS, PROPS, TERRAINS, TEXTURES
from maps.model.map import Area, Floor, Grid, Prop, Stairs, Stroke, Wall, Window
from rules.model.view import Emblem, Harm, Heat, Line, Mark, Ring, Role, ShapeFigure
from tests.desktop.canvas.scenes import array, at, encoded, pixels, scene, token
from tests.support.floors.floor_plans import rectangle

SQUARE = rectangle(1, 1, 4, 3)
VISIBLE_STEP = 12
"""The least change in a colour channel, out of 255, that counts as a difference."""
LEAST_PIXELS = 15
pytestmark = pytest.mark.usefixtures("qapp")


def least_difference(images, step=VISIBLE_STEP):
    """The number of pixels that differ visibly between the two images that are most alike."""
    differences = (np.abs(one.astype(np.int16) - other).max(axis=-1) for one, other in combinations(images, 2))
    return min(np.count_nonzero(difference >= step) for difference in differences)


def all_differ(scenes, pictures, step=VISIBLE_STEP):
    """Whether each scene can be told from every other, and from an empty one."""
    camera, size = Camera((2.5, 2.0), 40), QSize(200, 160)
    images = [render_image(shown, camera, size, pictures) for shown in [scene(), *scenes]]
    return least_difference(map(channels, images), step) >= LEAST_PIXELS


def test_every_ground_and_area_has_its_own_look(pictures):
    areas = [Area(kind="ground", texture=name, outline=SQUARE) for name in TEXTURES]
    areas += [Area(kind="terrain", terrain=name, outline=SQUARE) for name in TERRAINS]
    areas += [Area(kind=kind, outline=SQUARE) for kind in ("raised", "smoke")]
    floors = [Floor(areas=(area,)) for area in areas] + [Floor(stairs=(Stairs(outline=SQUARE, to_floor=2),))]
    assert all_differ(map(scene, floors), pictures)


@pytest.mark.parametrize("name", ["concrete", "asphalt", "grass", "dirt", "water"])
def test_natural_textures_have_no_seam(name):
    image = array(texture(name).copy())
    for lines in (image, image.transpose(1, 0, 2)):
        assert np.abs(lines[0] - lines[-1]).mean() < 2 * np.abs(np.diff(lines, axis=0)).mean()


def test_every_prop_has_its_own_look(pictures):
    props = [Prop(kind=kind, outline=SQUARE) for kind in PROPS]
    props += [Prop(outline=SQUARE, damage=5), Prop(kind="car", outline=SQUARE, facing=180)]
    assert all_differ((scene(Floor(props=(prop,))) for prop in props), pictures)


def test_every_wall_has_its_own_look_for_the_gm(pictures):
    kinds = [{"material": name} for name in MATERIALS] + [{"door": state} for state in ("open", "closed", "locked")]
    kinds += [{"top": 1}, {"bottom": 2.2}, {"window": Window()}, {"limited": True}, {"damage": 4}]
    kinds += [{"one_way": 1}, {"one_way": -1}, {"door": "closed", "secret": True}]
    floors = [Floor(walls=(Wall(a=(1, 2), b=(4, 2), **kind),)) for kind in kinds]
    assert all_differ((scene(floor, for_gm=True) for floor in floors), pictures)


def test_every_role_has_its_own_look(pictures):
    lines = [Line(role, ((1, 1), (4, 3))) for role in get_args(Role)]
    with_areas = (scene(figures=(line, Ring(line.role, (2.5, 2), 1.5))) for line in lines)
    assert all_differ(with_areas, pictures)
    # Some roles are meant for areas, and differ only faintly as bare lines.
    assert all_differ((scene(figures=(line,)) for line in lines), pictures, step=2)


def test_a_shape_is_outlined_whatever_it_is_made_of(pictures):
    walls = shapely.MultiLineString([((1, 1), (3, 1)), ((1, 2), (3, 2), (3, 3))])
    shape = shapely.GeometryCollection([walls, shapely.box(5, 1, 11, 7) - shapely.box(7, 3, 9, 5)])
    image = pixels(scene(figures=(ShapeFigure("path", shape),)), pictures)
    assert [at(image, *place) for place in ((2, 1), (3, 2.5), (5, 4), (7, 4))] == [[255, 255, 255]] * 4


def test_a_tokens_state_shows_round_a_miniature(pictures):
    states = [{"harm": harm} for harm in get_args(Harm)] + [{"emblem": emblem} for emblem in get_args(Emblem)[1:]]
    states += [{"stance": "crouching"}, {"stance": "prone"}, {"facing": 90}, {"army": True}]
    states += [{flag: True} for flag in ("acting", "selected", "unseen")]
    uncovered = np.hypot(*(np.mgrid[:320, :480] - np.array([160, 240])[:, None, None])) > 17
    looks = [pixels(scene(tokens=(token(name="", **state),)), pictures)[uncovered] for state in states]
    assert least_difference(looks) >= LEAST_PIXELS


def test_a_portrait_fills_the_base(pictures):
    pictures.add("face", encoded(90, 200, "#ff0000"))
    assert at(pixels(scene(tokens=(token(portrait="face"),)), pictures), 6.2, 4.2) == [0, 0, 255]


def test_heat_shades_only_where_it_has_a_value(pictures):
    heat = Heat((0, 0), 4, np.array([[1, 1, np.nan]], np.float32))
    plain, shaded = pixels(scene(), pictures), pixels(scene(figures=(heat,)), pictures)
    assert at(shaded, 4, 2)[2] > at(plain, 4, 2)[2] + 50
    assert at(shaded, 11, 2) == at(plain, 11, 2)


@pytest.mark.parametrize("scale", [0.01, 40, 600])
def test_shapes_with_no_size_or_that_cross_themselves_do_no_harm(pictures, scale):
    outlines = [
        ((6, 4),) * 3,
        ((5, 4), (6, 4), (7, 4)),
        ((5, 3), (7, 5), (7, 3), (5, 5)),
        rectangle(-9e5, -9e5, 9e5, 9e5),
    ]
    floor = Floor(
        walls=tuple(Wall(a=(6, 4), b=(x, 4), material=name, one_way=1) for name in MATERIALS for x in (6, 9e5)),
        props=tuple(Prop(kind=kind, outline=each, damage=3) for each in outlines[:3] for kind in ("bar", "tree")),
        areas=tuple(Area(kind=kind, outline=each) for each in outlines for kind in ("raised", "terrain", "smoke")),
        stairs=tuple(Stairs(outline=each, to_floor=2) for each in outlines),
        strokes=(Stroke(points=((6, 4),)),),
    )
    figures = (
        *(Line("path", points, "0 m") for points in ((), ((6, 4),), ((6, 4), (6, 4)))),
        *(Ring("range", (6, 4), radius, "far") for radius in (0, 1e6)),
        *(ShapeFigure("zone", shape, "none") for shape in (shapely.Polygon(), shapely.Point(6, 4))),
        Heat((0, 0), 1, np.zeros((0, 0), np.float32)),
        Mark("handle", (6, 4)),
    )
    image = pixels(scene(floor, figures=figures, grid=Grid(kind="hex_rows")), pictures, Camera((6, 4), scale))
    assert at(image, 6, 4) == [255, 255, 255]


def test_icons_are_drawn_and_differ():
    icons = [*map(prop_icon, PROPS), *map(texture_icon, TEXTURES), *map(terrain_icon, TERRAINS), app_icon()]
    icons += [emblem_icon(emblem, "#ffffff") for emblem in get_args(Emblem)]
    images = [icon.pixmap(32).toImage() for icon in icons]
    assert all(channels(image)[16, 16, 3] == 255 for image in images)
    assert least_difference(map(channels, images)) >= LEAST_PIXELS


@pytest.mark.parametrize(
    ("name", "written"), [("Mad Matt", "MM"), ("scar", "Sc"), ("Ganger #12", "G12"), ("Élodie", "Él"), ("?", "")]
)
def test_initials(name, written):
    assert initials(name) == written


def test_markup_is_written_out_and_turns_with_the_table():
    upright = pill(Caption("<b>Rex</b>"), 1, 0)
    assert upright.width() > 1.8 * pill(Caption("Rex"), 1, 0).width()
    assert pill(Caption("<b>Rex</b>"), 1, 1).size() == upright.size().transposed()


def test_captions_in_a_corner_stay_on_screen_and_off_one_another():
    caption, image = Caption("Rex"), blank(300, 200)
    captions = Captions(Frame(300, 200, (0, 0), 40, 0, 1))
    with QPainter(image) as painter:
        draw_sprites(painter, captions.placed([CaptionRequest((caption,), 295, 195, 10)] * 3), image.rect())
    assert np.count_nonzero(channels(image)[..., 3]) == 3 * np.count_nonzero(channels(pill(caption, 1, 0))[..., 3])


def test_a_one_way_wall_outside_the_frame_draws_nothing():
    image = blank(20, 20)
    with QPainter(image) as painter:
        mark_one_way(painter, Frame(20, 20, (0, 0), 40, 0, 1), [Wall(a=(9, 0), b=(10, 0), one_way=1)])
    assert not channels(image).any()


def test_night_takes_a_third_of_each_colour_and_leaves_its_brightness():
    floor = QImage(40, 30, QImage.Format.Format_RGB32)
    channels(floor)[:] = 255
    channels(floor)[1:, :, :3] = np.random.default_rng(0).integers(0, 256, (29, 40, 3))
    grey = array(floor) @ np.array([[0.0722], [0.7152], [0.2126]])
    expected = 0.65 * array(floor) + 0.35 * grey
    assert np.abs(array(drained(floor, Frame(40, 30, (0, 0), 10, 0, 1), [])) - expected).max() < 3
