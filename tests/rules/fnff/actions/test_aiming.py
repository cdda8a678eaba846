"""An aim has a mark: what it counts against, what ends it, and what the table is shown of it."""

import json

import pytest

from maps.model.map import Window
from rules.actions.fight import Pass
from rules.actions.movement import Face, Move, Place, TakeStance, UseDoor
from rules.engine.apply import preview
from rules.fnff import SYSTEM
from rules.fnff.model.fight import FightState, combat_state, with_combat_state
from rules.party.player_view import player_view
from rules.scenes.gm import gm_scene
from rules.scenes.table import table_scene
from tests.support.floors.floor_plans import wall
from tests.support.fnff import MISS, attack_of, fight, log, luger, offered, order, scar, shot, until, wait_for
from tests.support.play import do

DOOR = (12, 10)
HOUSE = (wall(12, 9.5, 12, 10.5, door="closed"), wall(12, 0, 12, 9.5), wall(12, 10.5, 12, 14))


def aiming(*people, **setting):
    """Scar has aimed at Luger, whose go it is."""
    return do(fight(*(people or (scar(), luger("Light pistol", ref=8))), **setting), order("aim", 2))


def phases(encounter):
    return combat_state(encounter, 1).aim


def aims_drawn(scene):
    return [figure for figure in scene.figures if getattr(figure, "role", "") == "aim"]


def test_nobody_aims_at_what_they_cannot_see():
    encounter = fight(scar(), luger(), things=HOUSE)
    assert preview(encounter, order("aim")).refusal.startswith("Click a target in sight")
    assert preview(encounter, order("aim", 2)).refusal.startswith("Scar cannot see Luger.")
    assert preview(encounter, order("aim", point=(20, 5))).refusal.startswith("Scar cannot see the spot.")


def test_with_nothing_picked_the_mark_is_the_nearest_foe_in_sight_and_then_the_same():
    encounter = fight(scar(), luger(), luger(at=(10, 12)).but(name="Koch"))
    assert (preview(encounter, order("aim")).title, offered(encounter)["aim"].instant) == ("Aim at Koch", False)
    encounter = until(do(encounter, order("aim", point=(15, 10))), 1)
    assert (preview(encounter, order("aim")).title, offered(encounter)["aim"].instant) == ("Aim at Luger", True)
    assert phases(do(encounter, order("aim"))) == 2
    assert attack_of(until(do(encounter, order("aim_elsewhere", 3)), 1), shot(3))["aim"] == 2


@pytest.mark.parametrize(
    ("point", "title", "allowed"),
    [
        ((11.7, 10.3), "Aim at the door", True),
        ((11.8, 14.2), "Aim at the corner", True),
        ((8.2, 3.5), "Aim at the window", True),
        ((9, 10), "Aim at the spot", False),
        ((3.5, 15.9), "Aim at the spot", False),
    ],
)
def test_a_spot_must_be_a_door_a_window_or_a_corner(point, title, allowed):
    secret = [wall(0, 16, 3, 16), wall(3, 16, 4, 16, door="closed", secret=True), wall(4, 16, 9, 16)]
    encounter = fight(scar(), luger(), things=[*HOUSE, wall(7, 3, 9, 3, window=Window()), *secret])
    shown = preview(encounter, order("aim", point=point))
    assert (shown.title, shown.refusal, not shown.breaches) == (title, "", allowed)


@pytest.mark.parametrize(("at", "bonus"), [((12.5, 10), 2), ((11.5, 10.9), 2), ((14, 10), None), ((10, 10), None)])
def test_an_aim_at_a_door_is_for_whoever_appears_at_it(at, bonus):
    encounter = until(do(fight(scar(), luger(), things=HOUSE), order("aim", point=DOOR)), 1)
    encounter = do(do(encounter, UseDoor(1, encounter.map.floors[0].walls[0].id, "open")), Place(2, at))
    assert attack_of(encounter, shot()).get("aim") == bonus


def test_a_wound_spoils_an_aim_and_a_miss_does_not():
    assert phases(do(aiming(), shot(1, actor=2), *MISS)) == 1
    wounded = do(aiming(), shot(1, actor=2), 10, 1, 3, 2)
    assert phases(wounded) == 0
    assert "Scar's aim is lost: wounded." in log(wounded)
    assert phases(do(aiming(), order("set_wound", location="torso", level="flesh"))) == 0


def test_losing_sight_spoils_an_aim():
    encounter = aiming(things=[wall(14, 11, 14, 15), wall(14.5, 9, 14.5, 11, top=1.0)])
    assert phases(do(encounter, Move(2, ((17, 10),)))) == 1
    for change in (Move(2, ((15, 13),)), TakeStance(2, "prone"), order("hide", actor=2), Face(1, 180)):
        assert phases(do(encounter, change)) == 0


def test_a_declared_shot_keeps_its_aim_though_the_mark_ducks():
    encounter = aiming(scar(ref=8), luger("Light pistol", ref=8), things=[wall(14, 11, 14, 15)])
    encounter = do(do(do(encounter, Pass((2,))), shot(fire="two")), Move(2, ((15, 13),)))
    assert "Aimed 1 phase +2" in log(do(encounter, Pass((2,)), *MISS, *MISS))


def test_a_shotgun_keeps_its_aim_for_a_pattern_on_the_mark():
    encounter = until(aiming(scar("Shotgun"), luger()), 1)
    assert attack_of(encounter, shot(None, point=(15, 10)))["aim"] == 2
    assert "aim" not in attack_of(encounter, shot(None, point=(15, 14)))


def test_an_aim_saved_without_a_mark_still_counts_and_goes_on():
    encounter = with_combat_state(fight(scar(), luger()), 1, aim=2)
    saved = json.loads(encounter.fight.model_dump_json())
    del saved["footings"]["1"]["mark"], saved["footings"]["1"]["began"]
    encounter = encounter.but(fight=FightState.model_validate(saved))
    assert attack_of(encounter, shot())["aim"] == 4
    assert attack_of(until(do(encounter, order("aim")), 1), shot())["aim"] == 6


def test_both_maps_show_an_aim_between_two_who_are_seen():
    encounter = aiming()
    for scene in (gm_scene(encounter, 1), table_scene(encounter, 1)):
        assert [line.points for line in aims_drawn(scene)] == [((5, 10), (15, 10))]
    assert not aims_drawn(gm_scene(wait_for(until(encounter, 1), 1), 1))


def test_the_table_is_not_told_of_an_aim_by_or_at_someone_unseen():
    encounter = aiming()
    for unseen in encounter.combatants:
        kept_off = encounter.with_combatants(unseen.but(shown="never"))
        assert aims_drawn(gm_scene(kept_off, 1))
        assert not aims_drawn(table_scene(kept_off, 1))
    assert SYSTEM.known_fight(encounter.fight, {1}).footings[1].mark is None


def test_an_enemy_who_aims_at_a_door_in_the_dark_does_not_map_it():
    things = [wall(12, 0, 12, 8), wall(20, 1, 20, 2, door="closed"), wall(20, 3, 20, 4, door="closed")]
    encounter = wait_for(fight(scar(), luger("Light pistol", ref=8), things=things), 2)
    orders = [order("aim", actor=2, point=point) for point in ((20, 1.5), (20, 3.5))]
    assert table_scene(encounter, 1, draft=orders[0]).figures == table_scene(encounter, 1, draft=orders[1]).figures

    one, other = (do(encounter, aim) for aim in orders)
    one, other = (state.with_combatants(state.combatant(2).but(facing=300)) for state in (one, other))
    assert aims_drawn(gm_scene(one, 1)) != aims_drawn(gm_scene(other, 1))
    assert player_view(one).model_dump_json() == player_view(other).model_dump_json()
