import pytest
import shapely

from maps import paths
from maps.editing import gaps
from maps.survey import survey
from rules.engine import preview, turn_of
from rules.party.watching import party, seen
from rules.samples import SAMPLES
from rules.saving import saves
from rules.scenes.table import table_scene
from rules.systems import system_of


@pytest.fixture(params=SAMPLES, scope="module")
def sample(request):
    return SAMPLES[request.param].build()


def test_blurbs_fit_the_start_page():
    assert max(len(each.blurb) for each in SAMPLES.values()) <= 70


def test_a_sample_is_under_way_and_saves_as_it_is(sample, tmp_path):
    assert turn_of(sample).acting
    saves.save(saves.Saved(sample), tmp_path / "sample.enfilade")
    assert saves.load(tmp_path / "sample.enfilade").encounter.model_dump() == sample.model_dump()


def test_nobody_stands_in_a_wall_or_a_prop(sample):
    floor = sample.map.floors[0]
    things = [shapely.LineString((wall.a, wall.b)) for wall in floor.walls]
    solid = shapely.union_all(things + [shapely.Polygon(prop.outline) for prop in floor.props])
    assert [each.name for each in sample.combatants if solid.distance(shapely.Point(each.at)) < each.size / 3] == []


def test_everyone_can_reach_the_players_without_opening_a_door(sample):
    ground, goal = survey(sample.map, 1), party(sample)[0].at
    costs = {each.name: system_of(sample).allowance(sample, each).costs for each in sample.combatants}
    assert [each.name for each in sample.combatants if not paths.route(ground, each.at, goal, costs[each.name])] == []


def test_a_sample_keeps_an_enemy_and_its_notes_from_the_table(sample):
    scene = table_scene(sample, 1)
    assert 0 < len(scene.tokens) - len(party(sample)) < len(sample.combatants) - len(party(sample))
    assert any(label.secret for label in sample.map.floors[0].labels)
    assert not any(label.secret for label in scene.floor.labels)


def test_no_wall_leaks_sight(sample):
    assert not gaps.gaps(survey(sample.map, 1))


def test_the_nightclub_opens_on_a_players_clear_shot():
    club = SAMPLES["nightclub"].build()
    [shooter] = map(club.combatant, turn_of(club).acting)
    [target] = [each for each in club.combatants if each.id in seen(club) and not club.allied(each, shooter)]
    shot = preview(club, system_of(club).tactics.attacks(club, shooter, target)[0][1])
    assert shooter in party(club)
    assert (shot.refusal or None, tuple(shot.breaches)) == (None, ())
