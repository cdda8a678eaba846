import math
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
import shapely
from pydantic import ValidationError
from PySide6.QtCore import QPointF, QSize

from desktop.canvas.camera import Camera
from desktop.canvas.frame import channels
from desktop.canvas.pictures import Pictures
from desktop.table.edge_arrows import edge_arrows
from desktop.table.profile import INCH, Profile, width_of
from desktop.table.renderer import TableFrame, TableRenderer, first_centre, table_image
from desktop.table_control.shifting import shift_in_words
from maps.model.grid import whole_squares
from maps.model.map import Floor, Grid, Stroke
from maps.queries.fog import GroundBitmap
from rules.model.framing import Framing
from rules.model.view import FogView, Scene, Token

pytestmark = pytest.mark.usefixtures("qapp")

UHD, HD, SMALL = QSize(3840, 2160), QSize(1920, 1080), QSize(960, 540)
MIDDLE = (20.0, 10.0)


def lit(shape, cell=1.0, **fields):
    """Bare ground, dark but for this shape."""
    return Scene(
        40,
        20,
        Grid(kind="none", cell=cell),
        Floor(),
        fog_view=FogView((shape,), GroundBitmap(), GroundBitmap()),
        **fields,
    )


def grey(image):
    return channels(image)[..., :3].max(axis=2)


def drawn(scene, profile, size=SMALL):
    return grey(TableRenderer(Pictures()).image(TableFrame(scene, MIDDLE), profile, size))


def extent(pixels):
    """Left, top, right and bottom of what is not black."""
    rows, columns = np.nonzero(pixels > 20)
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


@pytest.mark.parametrize(("diagonal", "size", "pixels"), [(43, UHD, 102.46), (55, HD, 40.05)])
def test_pixels_an_inch(diagonal, size, pixels):
    assert Profile(width=width_of(diagonal, size)).scale(size, 1.0) == pytest.approx(pixels, abs=0.005)
    image = table_image(lit(shapely.box(10, 5, 30, 15)), Pictures(), size, Framing(centre=MIDDLE), diagonal)
    left, _, right, _ = extent(grey(image))
    assert image.size() == size
    assert right - left == pytest.approx(20 * pixels, abs=pixels / INCH)


@pytest.mark.parametrize(
    ("fields", "cell", "millimetres"),
    [({}, 1.524, 25.4 / 1.524), ({"square": 25}, 1, 25), ({"scale_by": "figure", "figure": 32}, 1.524, 16)],
)
def test_a_metre_on_the_table(fields, cell, millimetres):
    assert Profile(width=960, **fields).scale(SMALL, cell) == pytest.approx(millimetres)


def test_without_a_diagonal_the_whole_map_fits():
    image = table_image(lit(shapely.box(0, 0, 40, 20)), Pictures(), SMALL, Framing(centre=(3, 3)), None)
    left, top, right, bottom = extent(np.where(grey(image) > 40, 255, 0))
    assert 0 < left < 20 and 940 < right < 960
    assert bottom - top == pytest.approx((right - left) / 2, abs=2)


def test_margins_stay_black_and_keep_the_scale():
    assert extent(drawn(lit(shapely.box(0, 0, 40, 20)), Profile(width=960, square=40, margins=(10, 20, 30, 40)))) == (
        *(10, 20, 930, 500),
    )
    left, _, right, _ = extent(drawn(lit(shapely.box(15, 8, 25, 12)), Profile(width=960, margins=(100, 0, 0, 0))))
    assert right - left == pytest.approx(254, abs=2)


def test_a_quarter_turn_puts_east_at_the_bottom():
    box = extent(drawn(lit(shapely.box(20, 9, 28, 11)), Profile(width=960, square=20, turns=1)))
    assert box == pytest.approx((460, 270, 500, 430), abs=1)


def test_labels_turn_and_the_map_stays():
    scene = lit(shapely.box(15, 8, 25, 12), clock="Turn 2", up="Ada")
    upright, turned = (drawn(scene, Profile(width=960, label_turns=turns)) for turns in (0, 2))
    assert np.array_equal(upright[150:390], turned[150:390])
    assert upright[:100].any() and not upright[-100:].any()
    assert turned[-100:].any() and not turned[:100].any()


def test_facing_shows_beyond_a_real_base():
    facings = (Token(1, "", MIDDLE, facing, "standing", 0.5, "#ff0000", "circle", miniature=True) for facing in (0, 90))
    east, south = (drawn(lit(shapely.Polygon(), tokens=(token,)), Profile(width=240)) for token in facings)
    rows, columns = np.nonzero(east != south)
    assert np.hypot(columns - 480, rows - 270).max() > 4 * (INCH / 2 + 1)


def test_a_table_too_small_for_everyone_starts_on_whoever_acts():
    tokens = [Token(x, "", (x, 10), 0, "standing", 0.8, "#ff0000", "circle", acting=x == 2) for x in (2, 30, 38)]
    assert first_centre(Scene(40, 20, Grid(), Floor(), tuple(tokens)), Profile(width=254), SMALL) == (5, 10)


def test_brightness():
    scene = lit(shapely.box(0, 0, 40, 20))
    assert drawn(scene, Profile(brightness=0.5)).mean() == pytest.approx(drawn(scene, Profile()).mean() / 2, rel=0.03)


@pytest.mark.parametrize("height", [None, 480])
def test_fog_stays_right_under_keystone(height):
    corners = ((0.15, 0.1), (0.9, 0.02), (1.0, 1.0), (0.02, 0.85))
    profile = Profile(width=960, corners=corners, height=height)
    seen = shapely.box(8, 4, 32, 16) - shapely.box(16, 7, 22, 12) - shapely.Point(27, 10).buffer(2)
    pixels = drawn(lit(seen), profile)
    # The oracle is a homography solved here, from the flat picture's corners in metres.
    across, down = 960 / INCH / 2, (height or 540) / INCH / 2
    ground = np.array([(-across, -down), (across, -down), (across, down), (-across, down)]) + MIDDLE
    rows = []
    for (x, y), (u, v) in zip(np.array(corners) * (960, 540), ground, strict=True):
        rows += [(x, y, 1, 0, 0, 0, -u * x, -u * y), (0, 0, 0, x, y, 1, -v * x, -v * y)]
    back = np.append(np.linalg.solve(rows, ground.ravel()), 1).reshape(3, 3)
    y, x = np.indices(pixels.shape).reshape(2, -1)
    u, v, w = back @ np.stack((x + 0.5, y + 0.5, np.ones(len(x))))
    inside, near = (shapely.contains_xy(seen.buffer(margin), u / w, v / w) for margin in (-0.7, 0.15))
    # The edge fades inwards, so ground is surely clear only further in.
    assert inside.sum() > 50_000
    assert pixels.ravel()[inside].min() > 20
    assert pixels.ravel()[~near].max() == 0


@pytest.mark.parametrize("corners", [((1, 0), (0, 0), (1, 1), (0, 1)), ((0, 0), (1, 0), (0.3, 0.3), (0, 1))])
def test_crossed_corners_are_refused(corners):
    with pytest.raises(ValidationError, match="the corners cross"):
        Profile(corners=corners)


def test_one_beyond_the_edge_is_an_arrow_with_its_distance():
    near, far = (
        Token(n, "Ada", at, 0, "standing", 0.8, "#ff0000", "circle") for n, at in enumerate([MIDDLE, (39, 10)])
    )
    camera = Camera(MIDDLE, 40)
    (arrow,) = edge_arrows([near, far], camera, SMALL)
    assert (arrow.token, arrow.metres, arrow.angle, QPointF(arrow.x, arrow.y)) == (far, 7, 0, QPointF(960, 270))
    pixels = drawn(lit(shapely.Polygon(), tokens=(far,)), Profile(width=960, square=40))
    assert extent(pixels)[0] > 800


@pytest.mark.parametrize("at", [(39, 10), (39, 19)])
def test_arrows_that_would_share_a_place_stand_side_by_side(at):
    gang = [Token(n, "Thug", at, 0, "standing", 0.8, "#ff0000", "circle") for n in range(5)]
    places = [(arrow.x, arrow.y) for arrow in edge_arrows(gang, Camera(MIDDLE, 40), SMALL, 20)]
    assert len(places) == 5
    assert all(40 <= math.dist(*pair) < 300 for pair in combinations(places, 2))


def test_the_gms_drawing_shows_over_the_fog():
    dark = replace(lit(shapely.Polygon()), floor=Floor(strokes=(Stroke(points=((18, 10), (22, 10))),)))
    assert extent(drawn(dark, Profile(width=960, square=40))) == pytest.approx((400, 270, 560, 270), abs=4)


@pytest.mark.parametrize(
    ("grid", "fields", "move", "words"),
    [
        (Grid(), {}, (3.2, 0.3), "3 squares left"),
        (Grid(cell=1.5), {}, (-1.4, 3.1), "1 square right and 2 squares up"),
        (Grid(), {"turns": 1}, (3, 0), "3 squares up"),
        (Grid(), {"label_turns": 2}, (3, 0), "3 squares right"),
        (Grid(kind="hex_rows"), {}, (0.4, 0.9), "1.3 cm left and 2.2 cm up"),
        (Grid(kind="none"), {}, (0, -2.2), "5.1 cm down"),
    ],
)
def test_how_far_to_shift_the_miniatures(grid, fields, move, words):
    assert shift_in_words(grid, whole_squares(grid, move), Profile(**fields)) == f"Shift the miniatures {words}."
