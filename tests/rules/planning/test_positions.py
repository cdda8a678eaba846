"""The tactical positions of a floor on which something has been broken or moved."""

from random import Random

from hypothesis import given, settings

from maps.editing import edits
from maps.geometry.floor import floor_geometry
from rules.planning.tactics.ground.positions import TacticalPositions, positions_on
from tests.support.floors.floor_plans import area, awkward_spots, clutter, map_of, prop, seeds, spot, tangle


@settings(max_examples=15)
@given(seeds)
def test_answers_that_are_carried_over_are_those_that_would_be_found_afresh(seed):
    rng = Random(seed)
    walls = tangle(rng, 12, varied=True)
    before = map_of(*walls, *clutter(rng))
    floor, (x, y) = before.floor(1), spot(rng)
    floor = edits.add(floor.but(walls=floor.walls[2:], props=floor.props[1:]), [prop(x, y, x + 2, y + 1)])
    after = floor_geometry(before.with_floor(floor), 1)

    carried, afresh = TacticalPositions(after, TacticalPositions(floor_geometry(before, 1))), TacticalPositions(after)
    for at in awkward_spots(rng, walls):
        assert carried.ways(at, frozenset(), (), ()).cost.tolist() == afresh.ways(at, frozenset(), (), ()).cost.tolist()
        for name in ("shown", "eye_to_eye", "distance"):
            assert getattr(carried.exposure(at), name).tolist() == getattr(afresh.exposure(at), name).tolist()


def test_a_broken_crate_keeps_the_answers_and_new_smoke_does_not():
    whole = map_of(prop(4, 4, 5, 5), prop(9, 9, 10, 10), side=17)
    original, floor = positions_on(whole, 1), whole.floor(1)
    assert positions_on(whole.with_floor(floor.but(props=floor.props[1:])), 1).original is original
    assert positions_on(whole.with_floor(edits.add(floor, [area("smoke", 1, 1, 3, 3)])), 1).original is None
