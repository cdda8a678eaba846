import math
from random import Random

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from maps.editing import edits
from maps.geometry.floor import floor_geometry
from maps.geometry.viewpoint import off_walls
from maps.model.map import Lamp, Window
from maps.queries.light import LEVELS, LIT_AT, lighting
from tests.support.floors.floor_plans import SIDE, area, at_night, clutter, spot, tangle, wall
from tests.support.oracles.brute_force import Rays, holds

LAMP = Lamp(at=(5, 10), bright=4, dim=8)


def light_on(on):
    return lighting(floor_geometry(on, 1))


def changed(on, thing, /, **fields):
    return on.with_floor(edits.replace(on.floors[0], [thing.but(**fields)]))


def test_lamp_has_two_rings():
    light = light_on(at_night(LAMP))
    assert [light.level_at((5 + metres, 10)) for metres in (3, 6, 9)] == ["bright", "dim", "dark"]


def test_door_shuts_out_the_light():
    shut = at_night(LAMP, wall(6, 0, 6, 9.5), wall(6, 9.5, 6, 10.5, door="closed"), wall(6, 10.5, 6, 20))
    assert light_on(shut).level_at((7, 10)) == "dark"
    assert light_on(changed(shut, shut.floors[0].walls[1], door="open")).level_at((7, 10)) == "bright"


def test_light_spills_through_a_window():
    house = at_night(LAMP, wall(8, 0, 8, 9), wall(8, 9, 8, 11, window=Window()), wall(8, 11, 8, 20))
    assert [light_on(house).level_at(at) for at in ((10, 10), (10, 14))] == ["dim", "dark"]


def test_two_dims_make_no_bright():
    assert light_on(at_night(LAMP, LAMP.but(at=(17, 10)), ambient="dim")).level_at((11, 10)) == "dim"


@pytest.mark.parametrize(
    "fields", [{"on": False}, {"broken": True}, {"bright": 0, "dim": 0}, {"cone": 40, "facing": 180}]
)
def test_a_lamp_that_is_off_broken_or_turned_away_gives_no_light(fields):
    lit = at_night(LAMP)
    assert light_on(lit).level_at((7, 10)) == "bright"
    assert light_on(changed(lit, lit.floors[0].lamps[0], **fields)).level_at((7, 10)) == "dark"


def test_a_cellar_is_dark_by_day_but_for_its_lamp():
    light = light_on(at_night(LAMP, area("light", 0, 0, 16, 20, light="dark"), ambient="bright"))
    assert [light.level_at((x, 10)) for x in (7, 11, 15, 17)] == ["bright", "dim", "dark", "bright"]


def test_by_day_no_lamp_is_worked_out():
    assert light_on(at_night(LAMP, ambient="bright")).pools == ()


def test_a_door_has_only_the_lamps_that_reach_it_worked_out_again():
    shut = at_night(LAMP, Lamp(at=(18, 3), bright=1, dim=3), wall(6, 9.5, 6, 10.5, door="closed"))
    before, after = light_on(shut), light_on(changed(shut, shut.floors[0].walls[0], door="open"))
    assert [old.ground is new.ground for old, new in zip(before.pools, after.pools, strict=True)] == [False, True]


def by_single_rays(rays, geometry, point):
    floor = geometry.floor
    levels = [patch.light for patch in floor.areas if patch.kind == "light" and holds(patch, point)] or [floor.ambient]
    levels = levels[-1:]
    for lamp in floor.lamps:
        metres, z = math.dist(lamp.at, point), rays.ground(lamp.at) + lamp.height
        bearing = math.degrees(math.atan2(point[1] - lamp.at[1], point[0] - lamp.at[0]))
        in_beam = abs((bearing - lamp.facing + 180) % 360 - 180) <= lamp.cone / 2
        if in_beam and metres <= lamp.dim:
            clear = rays.clear(off_walls(geometry, lamp.at), z, point, rays.ground(point) + LIT_AT)
            levels.append("dark" if not clear else "bright" if metres <= lamp.bright else "dim")
    return max(levels, key=LEVELS.index)


@settings(max_examples=25)
@given(st.integers(0, 2**32))
def test_levels_and_lit_ground_agree_with_single_rays(seed):
    rng = Random(seed)
    things = [*tangle(rng, rng.randint(1, 14), varied=True), *clutter(rng)]
    smoke = [thing for thing in things if getattr(thing, "kind", "") == "smoke"]
    lamps = [
        Lamp(at=at, height=rng.choice([0.3, 1.4, 2.5]), cone=rng.choice([360, 40, 200]), facing=rng.uniform(0, 360))
        for at in (spot(rng) for _ in range(4))
        if not any(holds(cloud, at) for cloud in smoke)
    ]
    patch = area("light", 3, 3, 9, 12, light=rng.choice(LEVELS))
    geometry = floor_geometry(at_night(*things, *lamps, patch, ambient=rng.choice(["dark", "dark", *LEVELS])), 1)
    light, rays, whole = lighting(geometry), Rays(geometry.floor), shapely.box(0, 0, SIDE, SIDE)
    dim, bright = light.lit_part(whole), light.lit_part(whole, "bright")
    points = [spot(rng) for _ in range(40)]
    for point, level in zip(points, light.levels_at(np.array(points)), strict=True):
        if not any(shape.boundary.distance(shapely.Point(point)) < 0.05 for shape in (dim, bright) if shape.area):
            assert LEVELS[level] == by_single_rays(rays, geometry, point)
            assert sum(bool(shapely.intersects_xy(shape, *point)) for shape in (dim, bright)) == level
