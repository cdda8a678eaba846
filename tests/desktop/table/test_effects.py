"""Every frame of an effect on the table: what it shows, and that no secret changes a pixel of it."""

from functools import cache
from itertools import combinations
from random import Random

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from PySide6.QtCore import QPoint, QSize

from desktop.base.looks import Looks, set_looks
from desktop.canvas.effects.blast import ground_reached
from desktop.canvas.frame import Frame, channels
from desktop.canvas.pictures import Pictures
from desktop.table.profile import Profile
from desktop.table.renderer import TableFrame, TableRenderer
from maps.editing import edits
from maps.model.map import Lamp
from rules.actions.combatants import Add, ReplaceCombatant
from rules.actions.fight import Act, Begin, Pass
from rules.actions.movement import Move, Place, UseDoor
from rules.actions.prep import EditMap
from rules.engine.systems import system_of
from rules.model.cues import Blast
from rules.model.events import Strike
from rules.scenes.table import table_scene
from tests.desktop.table.test_secrets import in_the_attic, with_secret_door
from tests.support.floors.floor_plans import prop, seeds, wall
from tests.support.play import as_gm
from tests.support.ready.effects import Staged, felling, frames, watched
from tests.support.ready.house import ATTIC, DOOR, STORE, house
from tests.support.stage import ready_made

pytestmark = pytest.mark.usefixtures("qapp")

ADA, BO, THUG, SNIPER = 1, 2, 3, 4
OPEN = UseDoor(1, DOOR, "open")
SIZE, CENTRE, METRE = QSize(400, 400), (10, 10), 20
PROFILE = Profile(width=20 * 25.4)
STRIKES = {
    "shot": Strike(form="shot"),
    "burst": Strike(form="burst", rounds=3, hits=1),
    "suppression": Strike(form="suppression", rounds=20, radius=2.5),
    "shotgun": Strike(form="shotgun", radius=1),
    "arrow": Strike(form="arrow"),
    "thrown": Strike(form="thrown"),
    "blade": Strike(form="blade"),
    "blow": Strike(form="blow"),
    "blast": Strike(form="blast", radius=5),
}


@cache
def renderer():
    return TableRenderer(Pictures())


def film(before, action, every=0.05, profile=PROFILE):
    """The frames of an action, as arrays."""
    after, cues = watched(before, action)
    shown = frames(renderer(), before, after, cues, profile, SIZE, CENTRE, every)
    return np.stack([channels(image)[..., :3].astype(np.int16) for image in shown])


def still(encounter, profile=PROFILE):
    image = TableRenderer(Pictures()).image(TableFrame(table_scene(encounter, 1), CENTRE), profile, SIZE)
    return channels(image)[..., :3].copy()


def around(pictures, x, y, pixels=4):
    row, column = round(y * METRE), round(x * METRE)
    return pictures[..., row - pixels : row + pixels, column - pixels : column + pixels, :]


def brightness(pictures, x, y):
    return around(pictures, x, y).mean(axis=(-3, -2, -1))


def at_night(encounter):
    floor = edits.add(encounter.map.floor(1), [Lamp(at=(7, 14))]).but(ambient="dark")
    return as_gm(encounter, EditMap(encounter.map.with_floor(floor)))


@pytest.mark.parametrize("light", [lambda state: state, at_night], ids=["day", "night"])
@settings(max_examples=2)
@given(seed=seeds)
def test_hidden_things_change_no_pixel_of_any_frame(light, seed):
    rng = Random(seed)
    plain, secret = light(house()), light(house(built=with_secret_door(rng)))
    x, y = in_the_attic(rng)
    behind = [wall(10.6, 11, 10.6, 19), prop(x, y, x + 1, y + 1, height=2)]
    lurker = ready_made("fnff", "Sniper", in_the_attic(rng), 2)
    secret = as_gm(secret, EditMap(secret.map.with_floor(edits.add(secret.map.floor(1), behind))), Add((lurker,)))
    plain, secret = (as_gm(state, Move(ADA, ((7.5, 12.5),))) for state in (plain, secret))
    for action in (
        Move(BO, ((8.5, 8.5), (8.5, 5.5))),
        OPEN,
        Move(THUG, ((9.2, 17.5),)),
        Staged(ADA, THUG, STRIKES["burst"], felling(plain, THUG)),
        Staged(ADA, (9, 14), STRIKES["blast"]),
    ):
        expected = film(plain, action, 0.08)
        assert len(expected) > 3
        assert np.array_equal(film(secret, action, 0.08), expected), action
        plain, secret = as_gm(plain, action), as_gm(secret, action)


@pytest.mark.parametrize("form", STRIKES)
def test_no_frame_tells_where_an_unseen_attacker_is(form):
    attack = Staged(SNIPER, BO, STRIKES[form].but(hits=1), felling(house(), BO))
    hidden = (STORE, {}), (ATTIC, {}), ((2.5, 2.5), {"shown": "never"})
    films = [
        film(as_gm(house(), Add((ready_made("fnff", "Sniper", at, 2, **how),))), attack, 0.07) for at, how in hidden
    ]
    assert len(films[0]) > 3
    assert all(np.array_equal(other, films[0]) for other in films[1:])


def test_no_frame_tells_where_an_enemy_with_a_torch_came_from():
    start = at_night(as_gm(house(), Place(ADA, (9.5, 5.5)), Place(BO, (9.5, 6.5)), OPEN, UseDoor(1, DOOR, "closed")))
    start = as_gm(start, ReplaceCombatant(start.combatant(THUG).but(light="torch", facing=0)))
    arriving = Move(THUG, ((12, 19), (7, 19), (7, 17)))
    films = [film(as_gm(start, Place(THUG, at)), arriving) for at in ((18, 12), (12, 15))]
    assert len(films[0]) > 3
    assert np.array_equal(*films)


def test_what_happens_out_of_sight_has_no_frames():
    start = as_gm(house(), Place(THUG, ATTIC), Move(ADA, ((5, 5),)))
    for action in (
        Move(THUG, ((17, 17),)),
        Staged(THUG, (13, 13), STRIKES["blast"]),
        Staged(THUG, (18, 12), STRIKES["burst"]),
    ):
        assert np.array_equal(film(start, action), [still(start)])


def test_a_token_passes_along_its_path_and_the_fog_opens_as_it_goes():
    start = as_gm(house(), Place(ADA, (5.5, 1.5)), Place(BO, (2.5, 1.5)), OPEN)
    walk = Move(ADA, ((5.5, 8.5),))
    shown = film(start, walk, 0.02)
    changed = [np.abs(around(shown, 5.5, y) - around(shown[-1], 5.5, y)).mean(axis=(1, 2, 3)) for y in (3, 5, 7)]
    passes = [int(np.argmax(change)) for change in changed]
    assert passes == sorted(set(passes))
    assert all(change.max() > 20 for change in changed)

    # Through the door, the middle of the store comes into view before its north.
    middle, north = (int(np.argmax(brightness(shown, 14, y) > 12)) for y in (4.8, 2.8))
    assert 0 < middle < north - 3
    assert np.array_equal(shown[-1], still(as_gm(start, walk)))


def test_a_door_passes_through_the_angles_between_shut_and_open():
    start = as_gm(house(), OPEN, UseDoor(1, DOOR, "closed"))
    half_open = around(film(start, OPEN, 0.02), 9.55, 4.55, 2)
    redness = (half_open[..., 2] - half_open[..., 0]).mean(axis=(1, 2))
    assert redness.max() > max(redness[0], redness[-1]) + 25


def test_each_form_of_attack_looks_like_itself():
    start = as_gm(house(), Place(THUG, (5.5, 11.5)))
    films = {form: film(start, Staged(ADA, THUG, strike))[:8] for form, strike in STRIKES.items()}
    for one, other in combinations(films, 2):
        assert (np.abs(films[one] - films[other]).max(axis=3) > 40).sum() > 60, (one, other)


def test_a_muzzle_flash_lights_the_dark_on_its_own_side_of_a_wall():
    start = at_night(as_gm(house(), Place(ADA, (9, 8)), Place(BO, (2, 2))))
    shown = film(start, Staged(ADA, THUG, STRIKES["shot"]))
    assert brightness(shown, 7.5, 7).max() > brightness(shown[-1], 7.5, 7) + 25
    assert brightness(shown, 11, 8).max() == brightness(shown[-1], 11, 8)


def test_without_blood_there_is_no_red_in_any_frame():
    def red(pictures):
        near = around(pictures, 4.5, 8.5, 2 * METRE)
        return ((near[..., 2] > 2.5 * near[..., 1]) & (near[..., 2] > 70)).sum(axis=(1, 2))

    attack = Staged(THUG, BO, Strike(form="arrow", hits=1), felling(house(), BO))
    with_blood = red(film(house(), attack))
    set_looks(Looks(blood=False))
    # The badge of the fallen is red too.
    assert red(film(house(), attack)).max() < 30 < 100 < with_blood[-1]


def test_keystone_shows_effects_too_and_ends_on_the_same_picture():
    skewed = PROFILE.but(corners=((0.05, 0.0), (0.95, 0.05), (1.0, 1.0), (0.0, 0.95)), height=20 * 25.4)
    attack = Staged(ADA, (5, 9), STRIKES["blast"])
    shown = film(house(), attack, 0.2, skewed)
    assert shown[2].mean() > shown[-1].mean() + 5
    assert np.array_equal(shown[-1], still(as_gm(house(), attack), skewed))


def test_the_news_waits_for_the_round_to_land():
    start = as_gm(house(), Begin())
    _, attack = system_of(start).tactics.attacks(start, start.combatant(ADA), start.combatant(THUG))[0]
    start = as_gm(start, *(Pass((who,)) for who in (BO, THUG)))
    foot = film(start, Act(attack))[:, -24:, 230:]
    assert (foot[1] == still(start)[-24:, 230:]).all()
    assert (foot[-2] != foot[1]).any()


def test_a_moving_torch_does_not_bleach_ground_that_is_lit_already():
    night = at_night(house())
    night = as_gm(night, ReplaceCombatant(night.combatant(ADA).but(light="torch", at=(7, 7), facing=90)))
    under_the_lamp = brightness(film(night, Move(ADA, ((7, 11),))), 7.5, 17.5)
    assert under_the_lamp.max() < 1.05 * max(under_the_lamp[0], under_the_lamp[-1])


def test_a_blast_beside_a_corner_covers_all_the_ground_that_it_lights():
    centre, frame = (10.0, 10.0), Frame(400, 400, (0, 0), METRE, 0, 1)
    lit = shapely.Point(centre).buffer(8) - shapely.Polygon([(10.3, 8.5), (11.3, 8.5), (19, 0), (12, 0)])
    reached = ground_reached(frame, Blast(0, 1, centre, 5, lit))
    assert reached.contains(QPoint(round(10.4 * METRE), round(9 * METRE)))
    assert not reached.contains(QPoint(13 * METRE, 4 * METRE))
