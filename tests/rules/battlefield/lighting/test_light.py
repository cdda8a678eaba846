"""Who makes out whom by night, and what the table may show of it."""

from random import Random

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from maps.model.map import Lamp, Window
from maps.queries import fog
from rules.actions.fight import Begin
from rules.actions.movement import Face, Move
from rules.battlefield import perception
from rules.engine.system_names import NAMES
from rules.party import sight
from rules.party.player_view import player_view
from tests.support.floors.floor_plans import area, at_night, spot, tangle, wall, walls_round
from tests.support.play import as_gm
from tests.support.stage import encounter_on, ready_made

pytestmark = pytest.mark.parametrize("system", NAMES)

LAMP = Lamp(at=(5, 10), bright=4, dim=8)
ADA, GUARD = 1, 2


def night(system, *things, ada=(5, 10), guard=(17, 10), ambient="dark", eyes=None, **of_the_guard):
    cast = [ready_made(system, "Ada", ada, **(eyes or {})), ready_made(system, "Guard", guard, 2, **of_the_guard)]
    return encounter_on(at_night(*things, ambient=ambient, side=70), system, cast)


def makes_out(encounter, viewer=ADA, target=GUARD):
    """The light and its reason, after checking that the cheap query agrees with the full one."""
    viewer, target = encounter.combatant(viewer), encounter.combatant(target)
    line = perception.line_to(encounter, viewer, target)
    assert perception.sees(encounter, viewer, [target]) == [line.made_out]
    return (line.light, line.light_reason) if line.made_out else None


def sent(encounter):
    return player_view(encounter).model_dump_json()


def test_dark_hides_the_watcher(system):
    encounter = night(system, LAMP)
    assert makes_out(encounter, GUARD, ADA) == ("bright", "")
    assert makes_out(encounter) is None
    assert sight.seen(encounter) == {ADA}
    assert sent(encounter) == sent(encounter.without([GUARD]))


@pytest.mark.parametrize(
    ("changes", "found"),
    [
        ({"guard": (11, 10)}, ("dim", "")),
        ({"muzzle_flash": True}, ("dim", "muzzle flash")),
        ({"light": "torch"}, ("bright", "carrying a torch")),
        ({"ada": (16, 10)}, ("dim", "dark, but adjacent")),
        ({"ada": (30, 10)}, ("dim", "silhouetted")),
        ({"ada": (30, 10), "guard": (20, 10)}, None),
        ({"eyes": {"senses": "low_light"}, "guard": (11, 10)}, ("bright", "low-light eyes")),
        ({"eyes": {"senses": "low_light"}, "guard": (34, 10)}, ("dim", "low-light eyes")),
        ({"eyes": {"senses": "low_light"}, "guard": (36, 10)}, None),
        ({"eyes": {"senses": "thermal"}, "guard": (54, 10)}, ("bright", "thermal sight")),
        ({"eyes": {"senses": "thermal"}, "guard": (56, 10)}, None),
        ({"eyes": {"dazzled": True}, "ambient": "bright"}, None),
        ({"eyes": {"dazzled": True}, "guard": (6, 10)}, ("bright", "")),
    ],
)
def test_what_makes_someone_out(system, changes, found):
    assert makes_out(night(system, LAMP, **changes)) == found


def test_light_behind_a_wall_outlines_nobody(system):
    assert makes_out(night(system, LAMP, wall(14, 0, 14, 20), ada=(30, 10))) is None


def test_thermal_sees_through_smoke(system):
    thermal = {"senses": "thermal"}
    smoky = night(system, area("smoke", 9, 5, 13, 15), eyes=thermal)
    assert makes_out(smoky) == ("bright", "thermal sight")
    assert sight.in_sight(smoky, 1, (17, 10))
    glazed = night(system, wall(11, 5, 11, 15, window=Window()), eyes=thermal)
    assert makes_out(glazed) is None
    assert not sight.in_sight(glazed, 1, (17, 10))


def test_dark_ground_in_sight_is_not_remembered(system):
    begun = as_gm(night(system, LAMP), Begin())
    remembered = begun.knowledge.memory(1).remembered
    assert [fog.contains(remembered, at) for at in ((11, 10), (15, 10))] == [True, False]


def test_a_torch_shows_the_ground_along_a_walk(system):
    start = as_gm(night(system, ada=(5, 5), guard=(60, 60), eyes={"light": "torch"}), Begin())
    remembered = as_gm(start, Move(ADA, ((5, 10), (2, 10)))).knowledge.memory(1).remembered
    assert [fog.contains(remembered, at) for at in ((5, 25), (18, 25))] == [True, False]


def test_torch_comes_round_the_corner(system):
    away = as_gm(night(system, wall(0, 14, 12, 14), guard=(8, 18), light="torch", facing=90), Begin())
    assert sent(away) == sent(as_gm(night(system, wall(0, 14, 12, 14), guard=(4, 20), facing=90), Begin()))

    turned = as_gm(away, Face(GUARD, 340))
    assert sight.seen(turned) == {ADA}
    assert sight.in_sight(turned, 1, (20, 13))
    assert fog.contains(turned.knowledge.memory(1).remembered, (20, 13))
    (light,) = player_view(turned).floors[0].lights
    assert light.ground.distance(shapely.Point(8, 18)) > 4
    assert '"source"' not in sent(turned)


@pytest.mark.parametrize("ambient", ["dark", "dim"])
def test_a_light_in_a_shut_room_changes_nothing(system, ambient):
    room = (*walls_round(8, 7, 14, 13), LAMP)
    unlit = sent(night(system, *room, ambient=ambient, guard=(11, 10)))
    assert sent(night(system, *room, ambient=ambient, guard=(11, 10), light="lantern")) == unlit
    assert sent(night(system, *room, Lamp(at=(9, 9)), ambient=ambient, guard=(11, 10))) == unlit


def test_the_party_remembers_a_lamp_but_not_its_circuit(system):
    (lamp,) = sight.known_floor(night(system, LAMP.but(circuit="Alarm"), Lamp(at=(40, 40), on=False)), 1).lamps
    assert (lamp.at, lamp.circuit) == (LAMP.at, "")


@settings(max_examples=10)
@given(seed=st.integers(0, 2**32))
def test_ground_shows_by_night_just_where_a_figure_would(system, seed):
    rng = Random(seed)
    lamps = [Lamp(at=spot(rng), bright=0, dim=6) for _ in range(3)]
    encounter = night(system, *tangle(rng, rng.randint(1, 12)), *lamps, ada=spot(rng))
    (shown,) = sight.fog_view(encounter, 1).visible
    assert shown.is_valid
    for at in (spot(rng) for _ in range(20)):
        if shown.boundary.distance(shapely.Point(at)) > 0.5:
            thin = encounter.with_combatants(encounter.combatant(GUARD).but(at=at, size=0.001))
            assert shapely.intersects_xy(shown, *at) == (GUARD in sight.seen(thin))
