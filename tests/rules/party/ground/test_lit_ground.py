from random import Random

import pytest

from maps.model.body import EYE
from maps.queries import sight
from rules.party.ground import lit_ground
from rules.samples import SAMPLES


@pytest.mark.parametrize("sample", ["raid", "warehouse"])
def test_what_is_made_out_at_night_is_never_beyond_the_view_by_day(sample):
    encounter, rng, areas = SAMPLES[sample].build(), Random(0), []
    on = encounter.map
    for stance in ("standing", "prone") * 6:
        who = encounter.combatants[0].but(at=(rng.uniform(0, on.width), rng.uniform(0, on.height)), stance=stance)
        for floor in on.floors:
            made_out = lit_ground.ground_made_out(encounter, who, floor.id)
            by_day = sight.view(lit_ground.looking_at(on, who, floor.id), who.at, EYE[stance])
            assert (made_out - by_day).area < 1e-6
            areas.append(made_out.area)
    assert max(areas) > 50


def test_among_bare_walls_one_sweep_serves_for_the_ground_and_the_light(monkeypatch):
    encounter = SAMPLES["raid"].build()
    floor = encounter.map.floors[0].but(props=(), areas=())
    encounter = encounter.but(map=encounter.map.but(floors=(floor,)))
    who, eyes, sweep = encounter.combatants[0].but(at=(7.31, 8.17)), [], sight._all_round
    monkeypatch.setattr(sight, "_all_round", lambda on, eye, *rest: eyes.append(eye.at) or sweep(on, eye, *rest))
    assert lit_ground.ground_made_out(encounter, who, floor.id).area
    lit_ground.light_in_sight(encounter, floor.id, [who])
    assert eyes.count(who.at) == 1
