from random import Random

import pytest
import shapely

from maps.model.map import Grid, Lamp
from rules.actions.combatants import ReplaceCombatant
from rules.actions.lights import SetLamp
from rules.actions.movement import Move, Place, TakeStance, UseDoor
from rules.dice.asking import TypedDice
from rules.engine.apply import Applied, Asking, apply, own_dice, preview
from rules.model.watch import Watch
from rules.planning.patrols import LetTimePass
from rules.stealth.spotting import in_view
from rules.stealth.watched_ground import ground_watched
from tests.support.floors.floor_plans import prop, wall
from tests.support.play import do
from tests.support.ready.guards import ADA, GUARD, caught, guard, guarded, rolls, states, told, with_luck
from tests.support.ready.night import go_of, shot_at

WEST = Move(ADA, ((5, 5),))


def test_behind_a_guards_back_nothing_is_rolled(system):
    after = do(guarded(system), Move(ADA, ((25, 20),)))
    assert (after.combatant(ADA).at, states(after)) == ((25, 20), ["unaware"])


@pytest.mark.parametrize(("y", "at"), [(9.159, (24.2, 15.1)), (9.159, (20.5, 14.5)), (9.333, (24.2, 15.1))])
def test_a_lit_room_behind_a_wall_outlines_nobody_on_this_side(y, at):
    state = guarded(
        "fnff", wall(0, y, 70, y), Lamp(at=(16, 6)), guards=[guard("fnff", at=at, facing=270)], ambient="dark"
    )
    watcher = state.combatant(GUARD)
    assert shapely.Point(at).buffer(3).covers(ground_watched(state, watcher, watcher.floor))


def test_coming_into_view_stops_the_move_and_is_rolled_once(system):
    stopped = with_luck(guarded(system), WEST)
    assert stopped.combatant(ADA).at == pytest.approx((20, 5), abs=0.51)
    assert "Ada goes unnoticed by Guard." in told(stopped)
    assert "and stops in a guard's view." in "".join(told(stopped))
    onwards = caught(stopped, WEST, LetTimePass(), Move(ADA, ((6, 15),)))
    assert (onwards.combatant(ADA).at, rolls(onwards), states(onwards)) == ((6, 15), 1, ["unaware"])


def test_a_roll_lapses_when_time_passes_out_of_view(system):
    back = with_luck(guarded(system), WEST, Move(ADA, ((25, 5),)))
    assert rolls(with_luck(back, WEST)) == 1
    assert rolls(with_luck(back, LetTimePass(), WEST)) == 2


def test_a_guard_who_wins_is_alert_faces_the_sneak_and_tells_his_side(system):
    after = caught(guarded(system, hiding=True), WEST)
    ada = after.combatant(ADA)
    assert (states(after), ada.hiding) == (["alert"], False)
    assert after.combatant(GUARD).facing == pytest.approx(270, abs=8)
    assert [(lead.who, lead.spot.at) for lead in after.memory_of(2).leads] == [(ADA, ada.at)]


def test_someone_who_is_no_guard_asks_for_no_roll(system):
    after = do(guarded(system, guards=[guard(system).but(watch=None)]), WEST)
    assert after.combatant(ADA).at == (5, 5)


def with_figures(encounter, who, **figures):
    return encounter.with_combatants((one := encounter.combatant(who)).but(character=one.character.but(**figures)))


@pytest.mark.parametrize(("die", "state"), [(4, "unaware"), (5, "suspicious"), (7, "suspicious"), (8, "alert")])
def test_in_the_firefight_the_guard_takes_a_tie_and_a_narrow_win_is_a_glimpse(die, state):
    even = with_figures(
        with_figures(guarded("fnff"), ADA, intelligence=6, stealth=3), GUARD, intelligence=5, awareness=4
    )
    after = do(even, WEST, 5, die)
    assert states(after) == [state]
    assert any(event.detail == f"Stealth 14 against Guard's Awareness {9 + die}" for event in after.log.events())


def test_the_same_roll_fails_when_dim_light_turns_bright():
    even = guarded("fnff", Lamp(at=(10, 5), bright=2, dim=4), ambient="dim")
    even = with_figures(with_figures(even, ADA, intelligence=6, stealth=3), GUARD, intelligence=5, awareness=4)
    in_the_dusk = do(even, WEST, 5, 6)
    assert states(in_the_dusk) == ["unaware"]
    under_the_lamp = do(in_the_dusk, WEST)
    assert states(under_the_lamp) == ["suspicious"]
    assert under_the_lamp.combatant(ADA).at == pytest.approx((12, 5), abs=0.51)


def test_the_dark_hides_until_a_lamp_is_lit_or_a_torch_carried(system):
    dark = guarded(system, Lamp(at=(5, 5), on=False), ambient="dark")
    crept = do(dark, WEST)
    assert states(caught(crept, SetLamp(1, dark.map.floors[0].lamps[0].id, "on"))) == ["alert"]
    with_a_torch = do(crept, ReplaceCombatant(crept.combatant(ADA).but(light="torch")))
    assert "Guard spots Ada by the light of the torch." in told(with_a_torch)


@pytest.mark.parametrize(("ambient", "stopped_at"), [("bright", 16), ("dim", 19)])
def test_no_roll_hides_someone_who_walks_up_to_a_guards_face(system, ambient, stopped_at):
    after = with_luck(guarded(system, ambient=ambient), WEST, Move(ADA, ((15, 5), (15, 10), (19.2, 10))))
    assert after.combatant(ADA).at == pytest.approx((stopped_at, 10), abs=0.51)
    assert (states(after), rolls(after)) == (["alert"], 1)


def test_a_door_that_opens_or_a_head_that_rises_comes_into_view(system):
    shut = guarded(system, wall(10, 0, 10, 9), wall(10, 9, 10, 11, door="closed"), wall(10, 11, 10, 30), ada=(8, 10))
    assert states(caught(shut, UseDoor(1, shut.map.floors[0].walls[1].id, "open"))) == ["alert"]
    low = do(guarded(system, wall(10, 0, 10, 30, top=1.3), ada=(9.5, 5), stance="prone"), Move(ADA, ((9.5, 10),)))
    assert states(caught(low, TakeStance(ADA, "standing"))) == ["alert"]


def test_what_the_gm_lifts_into_view_is_not_seen_until_something_happens(system):
    lifted = do(do(guarded(system), LetTimePass()), Place(ADA, (10, 10)))
    assert states(lifted) == ["unaware"]
    assert states(caught(lifted, LetTimePass())) == ["alert"]


def test_a_player_is_asked_for_dice_and_stopped_only_by_a_guard_whom_the_party_sees(system):
    def thrown(encounter):
        return apply(encounter, WEST, TypedDice(own_dice(encounter), throwers=[ADA]))

    assert isinstance(thrown(guarded(system)), Asking)
    lurking = guarded(system, guards=[guard(system, hiding=True)])
    assert isinstance(thrown(lurking), Applied)
    after = with_luck(lurking, WEST)
    assert (after.combatant(ADA).at, rolls(after)) == ((5, 5), 1)
    assert "stops" not in "".join(told(after))


@pytest.mark.parametrize("ambient", ["bright", "dark"])
def test_the_ground_that_is_drawn_as_watched_is_where_a_guard_sees(ambient):
    things = wall(12, 2, 12, 8), prop(8, 12, 10, 14, height=2.4), Lamp(at=(4, 10), bright=3, dim=5)
    state, chance = guarded("fnff", *things, ambient=ambient), Random(1)
    watcher, ada = state.combatant(GUARD), state.combatant(ADA)
    drawn = ground_watched(state, watcher, 1)
    places = [(chance.uniform(0, 24), chance.uniform(0, 20)) for _ in range(400)]
    clear = [at for at in places if drawn.boundary.distance(shapely.Point(at)) > 0.6]
    seen = {who.at for who in in_view(state, watcher, [ada.but(at=at) for at in clear])}
    assert len(seen) > 30
    assert seen == {at for at in clear if shapely.intersects_xy(drawn, *at)}


@pytest.mark.parametrize("kind", ["square", "hex_rows", "hex_columns", "none"])
@pytest.mark.parametrize("cell", [1, 1.5, 2, 3])
def test_in_the_dark_the_hatching_is_as_long_as_a_guards_arm_on_any_grid(kind, cell):
    state, chance = guarded("fnff", guards=[guard("fnff", at=(20.3, 10.4))], ambient="dark"), Random(1)
    state = state.but(map=state.map.but(grid=Grid(kind=kind, cell=cell)))
    watcher, ada = state.combatant(GUARD), state.combatant(ADA)
    drawn = ground_watched(state, watcher, 1)
    places = [(chance.uniform(16, 21), chance.uniform(6, 15)) for _ in range(300)]
    clear = [at for at in places if drawn.boundary.distance(shapely.Point(at)) > 0.1]
    seen = {who.at for who in in_view(state, watcher, [ada.but(at=at) for at in clear])}
    assert seen and seen == {at for at in clear if shapely.intersects_xy(drawn, *at)}


def test_an_unaware_guard_is_easier_to_hit_even_for_one_who_is_not_hiding(system):
    def chance(state):
        fight = go_of(guarded(system, ada=(2, 10), guards=[guard(system).but(watch=None)]), ADA)
        fight = fight.with_combatants(fight.combatant(GUARD).but(watch=Watch(state=state)))
        return preview(fight, shot_at(fight)).chance

    assert chance("unaware") > chance("alert")


def test_in_the_second_edition_a_guards_1_shows_no_sum_since_it_fails():
    after = do(guarded("fnff2020"), WEST, 5, 1)
    own, guards = (rolled for event in after.log.events() for rolled in event.rolls)
    assert own.working.endswith(f"= {5 + own.modifier}")
    assert (guards.working, guards.in_words) == ("", "A 1 always fails")
