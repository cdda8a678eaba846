"""Figures show what they should, keep to their squares, and no writing covers them or other writing."""

import random
from dataclasses import replace
from itertools import combinations, product
from typing import get_args

import numpy as np
import pytest
import shapely
from PySide6.QtCore import QRect

from desktop.canvas.camera import Camera
from desktop.canvas.frame import Frame, channels
from desktop.canvas.layers.captions import Caption, CaptionRequest
from desktop.canvas.layers.tokens import TokenLayer, handle_at
from maps.model.body import STANCES
from maps.model.map import Area, Floor, Grid, Label
from maps.queries.fog import GroundBitmap
from rules.model.view import FogView, Gear, Mark, WeaponShape
from tests.desktop.canvas.scenes import SIZE, pixels, scene, token
from tests.desktop.canvas.test_looks import LEAST_PIXELS, least_difference
from tests.support.floors.floor_plans import rectangle

pytestmark = pytest.mark.usefixtures("qapp")
AN_INCH = 51
"""Pixels on a 43-inch TV."""


def frame_at(scale, turns=0, label_turns=0, dot=1):
    return Frame.seen_by(Camera((6, 4), scale, turns), SIZE, 1, label_turns, dot)


def look(pictures, scale=AN_INCH, **fields):
    return channels(TokenLayer(pictures).sprite(token(**fields), frame_at(scale), 1).image).copy()


@pytest.mark.parametrize("stance", STANCES)
def test_every_weapon_can_be_told_from_every_other_at_an_inch(pictures, stance):
    looks = [look(pictures, stance=stance, gear=Gear(weapon)) for weapon in get_args(WeaponShape)]
    assert least_difference(looks, step=40) >= LEAST_PIXELS


@pytest.mark.parametrize("scale", [10, AN_INCH])
def test_stance_falls_facing_and_gear_show_however_far_the_map_is_zoomed(pictures, scale):
    states = [{"stance": stance} for stance in STANCES] + [{"harm": "out"}, {"harm": "dead"}, {"facing": 45}]
    states += [{"gear": Gear(shield=True)}, {"gear": Gear(helmet=True)}, {"army": True}]
    assert least_difference([look(pictures, scale, **state) for state in states]) >= LEAST_PIXELS


def test_an_armys_ranks_thin_as_its_morale_goes(pictures):
    def helmets(harm):
        middle = look(pictures, 200, army=True, harm=harm, colour="#ff0000")[40:-40, 45:-45]
        return np.count_nonzero(middle[..., :3].min(axis=2) > 140)

    counts = [helmets(harm) for harm in ("unhurt", "light", "serious", "grave", "out")]
    assert counts == sorted(set(counts), reverse=True)


@pytest.mark.parametrize(("cell", "size"), [(1, 0.8), (1, 1), (1.5, 1.5), (50, 50)])
def test_neighbours_do_not_overlap_at_an_inch_to_the_square(pictures, cell, size):
    places = product((6 - cell, 6, 6 + cell), (4 - cell, 4, 4 + cell))
    tokens = tuple(token(at=at, size=size, acting=True, selected=True, harm="grave") for at in places)
    placed = TokenLayer(pictures).placed(frame_at(51.3 / cell), scene(tokens=tokens, grid=Grid(cell=cell)), ())
    assert len(placed.sprites) == 9
    assert not any(one.box.intersects(other.box) for one, other in combinations(placed.sprites, 2))


def test_a_miniature_gets_only_a_ring_and_all_of_it_outside_the_base(pictures):
    image = look(pictures, 100, size=1, miniature=True, stance="prone", harm="grave", name="Orc 2", acting=True)
    from_middle = np.hypot(*(np.mgrid[: len(image), : len(image)] - len(image) / 2))
    assert not image[from_middle < 45].any()
    assert image[(from_middle > 52) & (from_middle < 55), 3].min() == 255


def test_those_who_look_alike_share_one_picture(pictures):
    tokens = tuple(token(at=(1 + step, 4)) for step in range(10))
    assert (
        len({id(each.image) for each in TokenLayer(pictures).placed(frame_at(40), scene(tokens=tokens), ()).sprites})
        == 1
    )


@pytest.mark.parametrize("seed", range(40))
def test_no_writing_covers_a_token_the_handle_or_other_writing(pictures, seed):
    chance = random.Random(seed)

    def place():
        return chance.gauss(6, 2.5), chance.gauss(4, 2)

    def words():
        return " ".join(chance.choices(("Rex", "the", "Ganger 12", "storeroom"), k=chance.randint(1, 5)))

    tokens = [
        token(name=words(), at=place(), facing=chance.uniform(0, 360), size=chance.choice((0.8, 0.8, 2)))
        for _ in range(chance.choice((3, 12, 60)))
    ]
    tokens = [replace(each, acting=chance.random() < 0.3, miniature=chance.random() < 0.2) for each in tokens]
    chosen = tokens[0] = replace(tokens[0], selected=True, at=(6, 4), tags=("aiming",))
    labels = tuple(Label(at=place(), text=words(), secret=chance.random() < 0.5) for _ in range(5))
    floor = Floor(labels=labels, areas=(Area(kind="raised", outline=rectangle(4, 2, 9, 7)),))
    shown = scene(floor, tokens=tuple(tokens), last_seen=(token(at=place()),), for_gm=bool(seed % 2))
    frame = frame_at(chance.uniform(8, 70), chance.randrange(4), chance.randrange(4), chance.choice((0.8, 1, 2)))
    asked = [CaptionRequest((Caption(words()),), *frame.pixel(place()), 6) for _ in range(4)]
    x, y = frame.pixel(handle_at(chosen.at, chosen.facing, chosen.size, frame.scale / frame.dot))

    placed = TokenLayer(pictures).placed(frame, shown, asked)
    covered = [QRect(round(x) - 5, round(y) - 5, 10, 10), *(sprite.box for sprite in placed.sprites)]
    assert placed.names or len(tokens) > 12
    for writing in (placed.names, placed.captions.placed(asked)):
        boxes = [sprite.box & frame.rect for sprite in writing]
        assert not any(one.intersects(other) for one, other in (*combinations(boxes, 2), *product(boxes, covered)))


def test_whoever_is_up_is_named_even_in_the_middle_of_a_crowd(pictures):
    crowd = [token(name="", at=(x, y)) for x, y in product(range(4, 9), range(2, 7)) if (x, y) != (6, 4)]
    assert len(TokenLayer(pictures).placed(frame_at(40), scene(tokens=(*crowd, token(acting=True))), ()).names) == 1


def test_a_name_gets_out_of_the_way_of_the_handle_as_it_is_turned(pictures):
    still, layer, frame = scene(tokens=(token(selected=True),), for_gm=True), TokenLayer(pictures), frame_at(40)
    (name,) = layer.placed(frame, still, ()).names
    handle = handle_at((6, 4), 90, 0.8, 40)
    assert name.box.contains(*map(round, frame.pixel(handle)))
    (name,) = layer.placed(frame, replace(still, figures=(Mark("handle", handle),)), ()).names
    assert not name.box.contains(*map(round, frame.pixel(handle)))


def test_a_note_steps_aside_for_a_token_and_folds_on_a_display(pictures):
    noted = scene(Floor(labels=(Label(at=(6, 4), text="The guard is asleep behind the bar"),)), for_gm=True)

    def note(*tokens, whole=True):
        return (
            TokenLayer(pictures).placed(frame_at(40), replace(noted, tokens=tokens, open_notes=whole), ()).names[0].box
        )

    assert note().contains(240, 160)
    assert note(token()).size() == note().size() and not note(token()).contains(240, 160)
    assert note(whole=False).width() < 0.6 * note().width()


def test_the_players_cannot_read_what_is_written_in_the_dark(pictures):
    fog = FogView((shapely.box(0, 0, 5, 8),), GroundBitmap(), GroundBitmap())

    def picture(*places):
        floor = Floor(labels=tuple(Label(at=at, text="Vault", secret=False) for at in places))
        return pixels(scene(floor, fog_view=fog, tokens=(token(at=(4.6, 3)),)), pictures)

    assert (picture((5.3, 4)) == picture()).all()
    assert (picture((2, 4)) != picture()).any()


def test_in_a_rank_no_name_is_put_over_a_neighbour(pictures):
    def places(*xs):
        rank = tuple(token(name="M" * (2 + x), at=(x, 4)) for x in xs)
        return [name.box for name in TokenLayer(pictures).placed(frame, scene(tokens=rank), ()).names]

    frame, rank = frame_at(30), range(4, 9)
    # Each name is of a different length, which tells whose it is.
    whose = {places(x)[0].width(): x for x in rank}
    boxes = places(*rank)
    assert len(boxes) >= 3
    for box in boxes:
        assert whose[box.width()] == min(rank, key=lambda x: abs(frame.pixel((x, 4))[0] - box.center().x()))
