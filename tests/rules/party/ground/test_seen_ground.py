"""Ground that is shown as seen never hides someone who stands openly on it."""

from random import Random

import pytest
import shapely
from hypothesis import given, settings

from maps.model.map import Lamp, Window
from maps.model.shapes import polygon
from maps.queries.sight import WALL_SHOWN
from rules.party.sight import fog_view, seen
from tests.support.floors.floor_plans import at_night, clutter, seeds, spot, tangle, wall
from tests.support.stage import encounter_on, ready_made

THUG = ready_made("fnff", "Thug", (0, 0), 2)


def hidden_on_seen_ground(battle_map, viewer, places):
    """The places, on ground in view, at which someone standing is not shown. Nobody stands in a wall or a prop."""
    start, floor = encounter_on(battle_map, "fnff", [viewer]), battle_map.floors[0]
    things = [shapely.LineString([each.a, each.b]) for each in floor.walls]
    things += [polygon(each.outline) for each in (*floor.props, *floor.areas)]
    (shown,), taken = fog_view(start, 1).visible, shapely.union_all(things)
    # Lit ground is given a little wide, to take in the faces of walls. That rim lies under the fog's soft edge.
    inside = (shown if floor.ambient == "bright" else shown.buffer(-1.1 * WALL_SHOWN)) - taken.buffer(2 * WALL_SHOWN)
    crowd = [THUG.but(id=number, at=at) for number, at in enumerate(places, 2) if shapely.contains_xy(inside, *at)]
    found = seen(start.but(combatants=(*start.combatants, *crowd)))
    return len(crowd), [who.at for who in crowd if who.id not in found]


@pytest.mark.parametrize("ambient", ["bright", "dark"])
@settings(max_examples=60)
@given(seed=seeds)
def test_whoever_stands_on_seen_ground_is_shown(ambient, seed):
    rng = Random(seed)
    things = [*tangle(rng, 8, varied=True), *clutter(rng), Lamp(at=spot(rng)), Lamp(at=spot(rng), cone=90)]
    stance, senses = rng.choice(["standing", "crouching", "prone"]), rng.choice(["plain", "low_light", "thermal"])
    viewer = ready_made("fnff", "Ada", spot(rng), stance=stance, senses=senses)
    assert hidden_on_seen_ground(at_night(*things, ambient=ambient), viewer, [spot(rng) for _ in range(80)])[1] == []


@pytest.mark.parametrize("gap", [(), (wall(10, 4, 10, 5, window=Window(broken=True)),)], ids=["door", "window"])
def test_whoever_stands_on_ground_seen_through_what_was_shot_out_is_shown(gap):
    battle_map = at_night(wall(10, 0, 10, 4), *gap, wall(10, 5, 10, 20), ambient="bright")
    places = [(x / 2, y / 8) for x in range(21, 40) for y in range(1, 60)]
    standing, hidden = hidden_on_seen_ground(battle_map, ready_made("fnff", "Ada", (6.5, 5.5)), places)
    assert standing > 50
    assert hidden == []
