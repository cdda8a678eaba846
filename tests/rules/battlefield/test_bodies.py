"""Bodies take up room, under every rule system."""

from itertools import pairwise
from random import Random

import pytest
import shapely

from maps.model.map import Floor, Stairs
from maps.queries import paths
from rules import api
from rules.actions.movement import Face, Move, TakeStairs, breaches
from rules.battlefield.distances import geometry_at
from rules.engine.apply import play
from rules.engine.step import Breach
from rules.engine.system_names import NAMES
from rules.engine.systems import system_of
from rules.fudge.model.character import army
from rules.fudge.model.wounds import INCAPACITATED
from rules.model.briefing import Briefing, Spot
from rules.model.view import Line, ShapeFigure
from rules.party.reach import reach_of, way
from rules.party.sight import seen
from rules.planning.rehearsal import Rehearsal
from rules.planning.tactics.manoeuvre import intent_of
from rules.samples import castle
from rules.scenes.table import table_scene
from tests.support import fnff, fudge
from tests.support.floors.floor_plans import area, map_of, rectangle, spot, tangle, wall
from tests.support.play import as_gm, do
from tests.support.stage import staged

DOORWAY = (wall(8, 0, 8, 5), wall(8, 6, 8, 20))
BEYOND = (9.5, 5.5)
each_system = pytest.mark.parametrize("system", NAMES)


def changed(encounter, who, **fields):
    return encounter.with_combatants(encounter.combatant(who).but(**fields))


def ours_is_up(encounter):
    return fudge.next_go(encounter, 1)


def objections(encounter, to, who=1):
    mover = encounter.combatant(who)
    return [breach for breach in breaches(encounter, mover, way(encounter, mover, to)) if "go." not in breach]


def knocked_out(encounter, who):
    if encounter.system != "fudge":
        return do(encounter, fnff.order("knock_out", actor=who))
    return do(encounter, fudge.order("set_wound", who, None, level=INCAPACITATED))


@each_system
@pytest.mark.parametrize("guard", [(8, 5.5), (7.5, 5.5), (8.5, 5.5)])
def test_guard_holds_a_doorway(system, guard):
    encounter = ours_is_up(staged(system, *DOORWAY, theirs=(guard, (6.5, 7.5)), begun=True))
    assert objections(encounter, BEYOND) == ["There is no way past Theirs 1."]
    assert reach_of(encounter, encounter.combatant(1)).outline().intersection(shapely.box(9.2, 0, 20, 20)).area < 0.01
    assert objections(encounter, BEYOND, who=3) == []
    assert objections(changed(encounter, 2, stance="crouching"), BEYOND) == ["There is no way past Theirs 1."]
    assert objections(changed(encounter, 2, stance="prone"), BEYOND) == []

    out = knocked_out(encounter, 2)
    assert system_of(out).condition(out, out.combatant(2)).out
    assert objections(out, BEYOND) == objections(out, guard) == []

    with pytest.raises(Breach):
        play(encounter, Move(1, (BEYOND,)))
    assert play(encounter, Move(1, (BEYOND,)), anyway=True).combatant(1).at == BEYOND


def test_army_holds_a_bridge():
    river = [area("terrain", 80, 0, 120, 200, terrain="river"), area("terrain", 78, 88, 122, 112, terrain="bridge")]
    levies, guard = fudge.ann(army("Fair"), at=(50, 100), size=20), fudge.foe(army("Good"), 90, y=100, size=20)
    encounter = fudge.arena(levies, guard).but(map=map_of(*river, side=200))
    encounter = encounter.but(knowledge=encounter.knowledge.but(mode="off"))
    assert objections(encounter, (150, 100)) == ["There is no way past Bob."]
    assert objections(encounter, (80, 100)) == []

    broken = guard.character.army.but(marks=(len(encounter.rules.morale),))
    assert objections(changed(encounter, 2, character=guard.character.but(army=broken)), (150, 100)) == []


def test_the_bridge_guard_holds_harrow_bridge():
    encounter = castle.build().but(fight=None)
    named = {who.name: who for who in encounter.combatants}
    encounter = encounter.without([named["Vanguard"].id])
    for to in ((390, 210), (350, 270), (370, 250)):
        assert objections(encounter, to, named["Levies"].id) == ["There is no way past Bridge guard."]


@each_system
def test_unseen_foe_stops_a_move(system):
    begun = as_gm(ours_is_up(staged(system, theirs=((7.5, 5.5), (18.5, 18.5)), begun=True)), Face(1, 0))
    encounter = changed(begun, 2, hiding=True)

    def on_the_table(state):
        figures = table_scene(state, 1, dragging=(1, BEYOND), chosen=1).figures
        return [figure for figure in figures if isinstance(figure, Line | ShapeFigure)]

    assert {"reach", "path"} <= {figure.role for figure in on_the_table(encounter)}
    assert on_the_table(encounter) == on_the_table(changed(encounter, 2, at=(18.5, 1.5))) != on_the_table(begun)

    after = as_gm(encounter, Move(1, way(encounter, encounter.combatant(1), BEYOND)[1:]))
    assert after.combatant(1).at == pytest.approx((6.9, 5.5), abs=0.01)
    assert 2 in seen(after)
    assert after.knowledge.news.lines == ("Theirs 1 is in the way",)
    assert "Overruled" not in fnff.log(after)


@each_system
def test_a_foe_whom_the_gm_shows_dents_the_table_and_one_kept_off_it_does_not(system):
    encounter = staged(system, theirs=((7.5, 5.5),))

    def corners(**fields):
        figures = table_scene(changed(encounter, 2, **fields), 1, dragging=(1, BEYOND)).figures
        return len(next(figure for figure in figures if figure.role == "path").points)

    assert corners(shown="never") == 2 < corners(shown="always", hiding=True)
    after = as_gm(changed(encounter, 2, shown="never"), Move(1, (BEYOND,)))
    assert not any("Theirs" in line for line in after.knowledge.heard)


@each_system
def test_nobody_stops_on_anyone_but_the_fallen(system):
    encounter = changed(staged(system, ours=((5.5, 5.5), (6.5, 5.5)), theirs=((7.5, 5.5),)), 3, stance="prone")
    assert way(encounter, encounter.combatant(1), BEYOND) == ((5.5, 5.5), BEYOND)
    assert objections(encounter, (6.5, 5.5)) == ["Ours 1 cannot stop on Ours 2."]
    assert objections(encounter, (7.5, 5.5)) == ["Ours 1 cannot stop on Theirs 1."]


@each_system
def test_one_who_is_stopped_by_a_hider_does_not_end_on_a_friend(system):
    encounter = changed(staged(system, ours=((3.5, 5.5), (6.5, 5.5)), theirs=((7.5, 5.5),)), 3, hiding=True)
    assert do(encounter, Move(1, (BEYOND,))).combatant(1).at == pytest.approx((5.9, 5.5), abs=0.05)


@each_system
def test_nobody_blocks_or_is_found_through_a_wall(system):
    encounter = staged(system, wall(0, 5.7, 20, 5.7), theirs=((7.5, 5.9),))
    after = do(changed(encounter, 2, hiding=True), Move(1, (BEYOND,)))
    assert (after.combatant(1).at, after.combatant(2).hiding) == (BEYOND, True)


@each_system
def test_one_who_starts_against_a_foe_may_leave_but_not_pass_through(system):
    encounter = staged(system, theirs=((5.9, 5.5),))
    assert objections(encounter, (2.5, 5.5)) == objections(encounter, BEYOND) == []
    assert breaches(encounter, encounter.combatant(1), ((5.5, 5.5), BEYOND)) == ["There is no way past Theirs 1."]


@each_system
def test_whoever_takes_the_stairs_arrives_beside_the_one_at_the_top(system):
    encounter = staged(system, Stairs(outline=rectangle(5, 5, 6, 6), to_floor=2))
    encounter = encounter.but(map=encounter.map.but(floors=(*encounter.map.floors, Floor(id=2))))
    arrived = do(changed(encounter, 2, floor=2, at=(5.5, 5.5)), TakeStairs(1)).combatant(1)
    assert (arrived.floor, arrived.at) == (2, pytest.approx((6.3, 5.5)))


def test_a_leap_does_not_pass_through_a_foe():
    encounter = fnff.fight(fnff.scar(ma=8), fnff.luger(at=(6, 10)))
    shown = system_of(encounter).preview(encounter, fnff.order("leap", point=(8, 10)))
    assert shown.breaches == ("There is no way past Luger.",)


def test_a_script_goes_round_a_foe_or_is_refused():
    fight = api.Fight(api.saves.Saved(staged("fnff", *DOORWAY, theirs=((8, 5.5), (5.5, 7.5))), {}))
    assert fight.move("Ours 1", (5.5, 9.5)).log[-1] == "Ours 1 moves 4.2 m."
    with pytest.raises(api.Refusal, match="no way past Theirs 1"):
        fight.move("Ours 1", BEYOND)


def passes_through(encounter, path, foe):
    """By brute force: some point of the path is within 0.6 m of the foe, with no wall between."""
    line, geometry = shapely.LineString(path), geometry_at(encounter, foe)
    close = line.intersection(
        shapely.Point(foe.at).buffer(min(0.59, shapely.Point(foe.at).distance(shapely.Point(path[0])) - 0.01))
    )
    points = shapely.get_coordinates(shapely.segmentize(close, 0.05)).tolist()
    return any(not paths.blocked(geometry, (foe.at, tuple(point))) for point in points)


@each_system
@pytest.mark.parametrize("seed", range(3))
def test_no_path_passes_through_a_foe(system, seed):
    rng = Random(seed)
    encounter = staged(system, *tangle(rng, 6), ours=(spot(rng),), theirs=[spot(rng) for _ in range(25)])
    encounter = encounter.but(knowledge=encounter.knowledge.but(mode="off"))
    mover, *foes = encounter.combatants
    detours = 0
    for to in (spot(rng) for _ in range(25)):
        straight, path = (mover.at, to), way(encounter, mover, to)
        if any(passes_through(encounter, straight, foe) for foe in foes):
            assert breaches(encounter, mover, straight)
            detours += not breaches(encounter, mover, path)
        if not breaches(encounter, mover, path):
            assert not any(passes_through(encounter, path, foe) for foe in foes)
    assert detours


@each_system
def test_the_tactics_go_round_a_foe(system):
    encounter = ours_is_up(staged(system, ours=((2.5, 5.5),), theirs=((4.5, 5.5), (19.5, 5.5)), begun=True))
    mover, guard, far = encounter.combatants
    mover = mover.but(briefing=Briefing(task="go_to", spot=Spot(floor=far.floor, at=far.at)))
    path = intent_of(encounter.with_combatants(mover), mover).plan.path
    assert path[-1][0] > guard.at[0] + 1
    assert not passes_through(encounter, path, guard)
    assert breaches(encounter, mover, path) == []


def test_no_army_marches_through_another_in_a_rehearsal():
    moments = list(Rehearsal(castle.build(), seed=1).moments(0))
    marches = 0
    for before, after in pairwise(moments):
        state = before.encounter
        for event in (event for event in after.events if event.kind == "move"):
            mover, marches = state.combatant(event.actor), marches + 1
            for foe in state.combatants:
                if not (state.allied(mover, foe) or system_of(state).condition(state, foe).out):
                    assert shapely.LineString(event.path).distance(shapely.Point(foe.at)) > 19.9
    assert marches
