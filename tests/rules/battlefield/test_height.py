"""Sight and fire between floors: the worked examples, under both rule systems."""

from random import Random

import pytest
import shapely

from maps.editing import heights
from maps.model.body import LEGS
from maps.model.map import Lamp, Prop
from rules import api
from rules.actions.combatants import Add
from rules.actions.fight import Act, Begin
from rules.actions.prep import EditMap
from rules.battlefield import perception
from rules.battlefield.gunfire import fire_areas
from rules.battlefield.lighting.light import light_at, light_notes
from rules.dice.asking import Scripted
from rules.engine.apply import new_encounter, play, preview
from rules.engine.system_names import NAMES
from rules.engine.systems import system_of
from rules.party.player_view import player_view
from rules.planning.tactics.manoeuvre import intent_of
from rules.planning.threat import Threat, threat_map
from rules.samples import SAMPLES
from rules.saving import saves
from rules.scenes.gm import gm_scene
from rules.scenes.table import table_scene
from tests.released.rewrite import FOLDER
from tests.support import fnff, fudge
from tests.support.floors.storeys import UPSTAIRS, YARD, box, gallery, two_storeys, with_things
from tests.support.play import as_gm, do
from tests.support.stage import ready_made

SNIPER, TARGET = 1, 2


def standoff(above=(9.5, 10), below=(29.5, 10), on=None, system="fnff", sides=(1, 2)):
    people = (
        ready_made(system, "Sniper", above, sides[0], floor=UPSTAIRS),
        ready_made(system, "Target", below, sides[1], facing=180),
    )
    return as_gm(new_encounter(system, on or two_storeys()), Add(people))


def line(encounter, start=SNIPER, end=TARGET):
    return perception.line_to(encounter, encounter.combatant(start), encounter.combatant(end))


def armed(system, weapon, on, above, below):
    """A fight in which the one upstairs has the go."""
    if system == "fnff":
        start = fnff.staged(fnff.scar(weapon, at=above).but(side=1, facing=0), fnff.luger(at=below).but(side=2))
    else:
        start = fudge.arena(fudge.shooter(gun=weapon).but(at=above), fudge.target().but(at=below), rules="Firefight!")
    return do(start.but(map=on).with_combatants(start.combatant(SNIPER).but(floor=UPSTAIRS)), Begin())


def test_sniper_sees_the_yard():
    shot = line(standoff())
    assert (shot.hidden, round(shot.distance, 1), shot.rise) == (pytest.approx(0), 20.2, -3)


def test_sill_hides_the_snipers_legs():
    shot = line(standoff(), TARGET, SNIPER)
    assert [shot.exposed[part] for part in (*LEGS, "head")] == [0, 0, 1]
    assert 1.5 - 0.6 * shot.exposed["torso"] == pytest.approx(0.96, abs=0.015)


def test_dead_ground_under_the_window():
    encounter = standoff(below=(11, 10))
    assert not line(encounter).seen and not line(encounter, TARGET, SNIPER).seen


def test_deep_in_the_room_sees_only_far():
    assert not line(standoff((5, 10), (20, 10))).seen
    far = line(standoff((5, 10), (35, 10))).exposed
    assert far["torso"] == 1 and 0.9 * (1 - far["left_leg"]) == pytest.approx(0.15, abs=0.015)


def test_slab_blocks_sight():
    for start, end in ((SNIPER, TARGET), (TARGET, SNIPER)):
        assert not line(standoff((5, 10), (5, 10)), start, end).seen
        assert not line(standoff((5, 10), (7, 10)), start, end).seen
        opened = heights.cut_slab(two_storeys(), UPSTAIRS, box(5.3, 8, 8, 12))
        assert line(standoff((5, 10), (7, 10), opened), start, end).seen


def test_grenade_falls_from_the_gallery():
    start = armed("fnff", "Grenade", gallery(), (1, 10), (11, 10))
    start = start.with_combatants(start.combatant(SNIPER).but(character=fnff.scar("Grenade", ref=6).character))
    # A miss that carries straight on for 6 m, and then whatever the blast asks for.
    typed = Scripted(1, 1, 6, *[6] * 20)
    after = play(start, Act(fnff.order("throw_grenade", point=(5, 10))), dice=typed, anyway=True)
    assert "falls over the edge" in fnff.log(after) and "catches Luger at 0" in fnff.log(after)


@pytest.mark.parametrize(("system", "gun"), [("fnff", "Heavy pistol"), ("fudge", "Rifle")])
def test_a_shot_into_the_yard_breaks_the_window_and_the_tactics_stay_for_it(system, gun):
    start = armed(system, gun, two_storeys(), (9.5, 10), (24, 10))
    sniper, target = start.combatants
    order = system_of(start).tactics.attacks(start, sniper, target)[0][1]
    assert (preview(start, order).refusal, preview(start, order).breaches) == ("", ())
    assert [wall.window.broken for wall in as_gm(start, Act(order)).map.floor(UPSTAIRS).walls if wall.window] == [True]
    assert intent_of(start, sniper).plan.path == (sniper.at,)
    assert len(intent_of(start.with_combatants(back := sniper.but(at=(4, 4))), back, pressing=True).plan.path) > 1
    threat = threat_map(start, YARD, Threat(TARGET))
    assert threat.chance_at((24, 10)) > 0 and threat.chance_at((11, 10)) == 0


def test_a_grenade_goes_out_of_the_window_to_the_dead_ground():
    shown = preview(
        armed("fnff", "Grenade", two_storeys(), (9.5, 10), (12, 10)), fnff.order("throw_grenade", point=(12, 10))
    )
    assert shown.breaches == () and shown.targets[0].name == "Luger" and "breaks the window" in shown.notes[-1]


def test_suppression_from_upstairs_falls_on_the_yard():
    start = armed("fnff", "Submachine gun", two_storeys(), (9.5, 10), (24, 10))
    area = fire_areas.wedge(start, start.combatant(SNIPER), (24, 10), 5, 2, YARD)
    assert [shapely.intersects_xy(area.shape, x, 10) for x in (11, 24)] == [False, True]
    assert [row.name for row in preview(start, fnff.order("suppress", point=(24, 10))).targets] == ["Luger"]


def test_light_from_a_gallery_shows_someone_below():
    night = gallery().with_floor(gallery().floor(YARD).but(ambient="dark"))
    lit = standoff(below=(8, 10), above=(5, 10), on=with_things(night, UPSTAIRS, Lamp(at=(5, 10))))
    assert light_at(lit, lit.combatant(TARGET)) == "bright"


@pytest.mark.parametrize("system", NAMES)
def test_both_displays_show_the_yard_from_upstairs_and_the_window_from_the_yard(system):
    encounter = standoff(system=system)
    for scene in (gm_scene(encounter, UPSTAIRS), table_scene(encounter, UPSTAIRS)):
        assert [(token.id, token.rise) for token in scene.other_tokens] == [(TARGET, -3)]
        assert scene.below.floor.id == YARD and shapely.intersects_xy(scene.open_air, 29.5, 10)
        assert [any(shapely.intersects_xy(scene.below.fog_view.visible, x, 10)) for x in (5, 11, 29)] == [0, 0, 1]
    from_the_yard = table_scene(standoff(system=system, sides=(2, 1)), YARD)
    assert [(token.name, token.rise) for token in from_the_yard.other_tokens] == [("Sniper", 3)]


@pytest.mark.parametrize("system", NAMES)
def test_nothing_unseen_on_another_floor_changes_a_byte(system):
    start = standoff(system=system, sides=(2, 1))
    secret = heights.cut_slab(
        with_things(start.map, UPSTAIRS, Prop(outline=box(3, 3, 4, 4))), UPSTAIRS, box(3, 14, 5, 16)
    )
    twin = as_gm(start, EditMap(secret), Add((ready_made(system, "Lurker", (5, 4), 2, floor=UPSTAIRS),)))
    assert player_view(twin).model_dump_json() == player_view(start).model_dump_json()
    assert len(player_view(start).floors) == 2


def test_a_grenade_falls_from_the_gallery_in_fudge_too():
    start = armed("fudge", "Grenade", gallery(), (1, 10), (7, 10))
    # A bad miss, which scatters towards 3 o'clock.
    throw = fudge.order("blast", target=None).but(point=(5, 10))
    after = play(start, Act(throw), dice=Scripted(fudge.WORST, 3, *[1] * 5), anyway=True)
    assert "It falls over the edge" in fudge.log(after) and "The blast catches Bob" in fudge.log(after)


def test_a_shot_at_the_window_names_the_wall_and_not_the_floor_behind_it():
    assert perception.behind_what(line(standoff(), TARGET, SNIPER)) == "behind brick wall, through window"


@pytest.mark.parametrize("system", ["fnff", "fudge"])
def test_a_file_of_format_1_has_whole_slabs_and_nobody_sees_between_its_floors(system):
    encounter = saves.load(FOLDER / f"format-1-{system}.enfilade").encounter
    ground, roof = encounter.map.floors
    stairs = shapely.Polygon(ground.stairs[0].outline).centroid.coords[0]
    apart = encounter.with_combatants(
        encounter.combatant(1).but(floor=roof.id, at=stairs), encounter.combatant(2).but(at=stairs)
    )
    assert not line(apart).seen and not line(apart, 2, 1).seen
    scene = gm_scene(apart, roof.id)
    assert (scene.below, scene.other_tokens) == (None, ())


@pytest.mark.parametrize("seed", range(3))
def test_the_panel_names_the_light_that_the_rules_use(seed):
    random, raid, found = Random(seed), SAMPLES["raid"].build(), set()
    for _ in range(40):
        floor = random.choice((1, 2))
        who = raid.combatants[2].but(
            at=(random.uniform(12, 32), random.uniform(1, 13 if floor == 2 else 24)), floor=floor
        )
        placed = raid.with_combatants(who)
        found.add(level := light_at(placed, who))
        assert level in light_notes(placed, who)[0]
    assert found == {"bright", "dim", "dark"}


def test_scripts_read_the_floor_and_the_light():
    raid = api.load("raid")
    assert {who.name for who in raid.fighters if who.floor == 2} == {"Heron", "Voss"}
    assert [raid.shot("Vega", name).light for name in ("Heron", "Tully")] == ["dark", "bright"]


def test_one_floor_by_day_works_out_no_light_and_no_other_floor(monkeypatch):
    for slow in (
        "maps.queries.light._lit_ground",
        "maps.height.stack._layers_of",
        "rules.party.ground.lit_ground._made_out",
    ):
        monkeypatch.setattr(slow, lambda *_, slow=slow: pytest.fail(f"{slow} was called"))
    fight = api.load("nightclub").attack("Vesper", "Dace")
    encounter = fight._encounter
    assert gm_scene(encounter, encounter.map.floors[0].id).glows == ()
    assert player_view(encounter).floors
