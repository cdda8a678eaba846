import pytest
import shapely

from maps.editing import gaps
from maps.editing.transforms import middle_of
from maps.geometry.floor import floor_geometry
from maps.queries import paths
from rules.engine.apply import preview, turn_of
from rules.engine.orders import Order
from rules.engine.systems import system_of
from rules.party.sight import party, seen
from rules.samples import SAMPLES
from rules.saving import saves
from rules.scenes.table import table_scene


@pytest.fixture(params=SAMPLES, scope="module")
def sample(request):
    return SAMPLES[request.param].build()


@pytest.fixture(params=[*((name, 0) for name in SAMPLES), ("campaign", 1), ("campaign", 2)], scope="module", ids=str)
def any_map(request):
    name, place = request.param
    return SAMPLES[name].encounters()[place]


def test_blurbs_fit_the_start_page():
    assert max(len(each.blurb) for each in SAMPLES.values()) <= 70


def test_a_sample_is_under_way_and_saves_as_it_is(sample, tmp_path):
    assert sample.setup
    assert turn_of(sample).acting if sample.fight else any(who.watch for who in sample.combatants)
    saves.save(saves.Saved(sample), tmp_path / "sample.enfilade")
    assert saves.load(tmp_path / "sample.enfilade").encounter.model_dump() == sample.model_dump()


def test_nobody_stands_in_a_wall_or_a_prop(any_map):
    for floor in any_map.map.floors:
        things = [shapely.LineString((wall.a, wall.b)) for wall in floor.walls]
        solid = shapely.union_all(things + [shapely.Polygon(prop.outline) for prop in floor.props])
        here = any_map.on_floor(floor.id)
        assert [each.name for each in here if solid.distance(shapely.Point(each.at)) < each.size / 3] == []


def test_everyone_can_reach_the_players_without_opening_a_door(any_map):
    def can_walk(who):
        costs, goal = system_of(any_map).allowance(any_map, who).costs, party(any_map)[0].at
        legs = [(1, who.at, goal)]
        if who.floor != 1:
            stairs = middle_of(any_map.map.floor(who.floor).stairs[:1])
            legs = [(who.floor, who.at, stairs), (1, stairs, goal)]
        return all(paths.route(floor_geometry(any_map.map, floor), a, b, costs) for floor, a, b in legs)

    assert [each.name for each in any_map.combatants if not can_walk(each)] == []


def test_a_sample_keeps_an_enemy_and_its_notes_from_the_table(sample):
    scene = table_scene(sample, 1)
    assert 0 < len(scene.tokens) - len(party(sample)) < len(sample.combatants) - len(party(sample))
    assert any(label.secret for label in sample.map.floors[0].labels)
    assert not any(label.secret for label in scene.floor.labels)


def test_no_wall_leaks_sight(any_map):
    assert not any(gaps.gaps(floor_geometry(any_map.map, floor.id)) for floor in any_map.map.floors)


def test_the_campaign_has_one_party_and_opens_on_a_gunfight_in_sight():
    first, *later = SAMPLES["campaign"].encounters()
    members = [(who.member, who.character) for who in party(first)]
    assert len(dict(members)) == 3
    assert [[(who.member, who.character) for who in party(each)] for each in later] == [members, members]
    assert first.combatant(turn_of(first).acting[0]) in party(first)
    assert len(seen(first)) == 6


def test_the_nightclub_opens_on_a_players_clear_shot():
    club = SAMPLES["nightclub"].build()
    [shooter] = map(club.combatant, turn_of(club).acting)
    [target] = [each for each in club.combatants if each.id in seen(club) and not club.allied(each, shooter)]
    shot = preview(club, system_of(club).tactics.attacks(club, shooter, target)[0][1])
    assert shooter in party(club)
    assert (shot.refusal or None, tuple(shot.breaches)) == (None, ())


def test_the_first_army_to_go_can_give_battle_from_where_it_stands():
    castle = SAMPLES["castle"].build()
    vanguard = next(who for who in castle.combatants if who.name == "Vanguard")
    shown = preview(castle, Order(actor=turn_of(castle).acting[0], action="battle", target=vanguard.id))
    assert shown.chance and not shown.breaches
