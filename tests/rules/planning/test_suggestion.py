import math

import pytest

from maps.model.grid import snap_centre
from maps.model.map import Grid
from rules.battlefield import distances, perception
from rules.engine.apply import apply, turn_of
from rules.fnff.model.character import Wound
from rules.planning.rehearsal import Rehearsal
from rules.planning.suggestion import suggest
from rules.planning.tactics.ground.routes import Manoeuvre
from rules.planning.tactics.ground.squares import on_squares
from rules.samples import SAMPLES
from tests.support.floors.floor_plans import map_of, prop, wall
from tests.support.play import in_open_fight
from tests.support.ready.planning import EAST, WEST, duel, fight, gunman


def go(encounter):
    suggestion = suggest(encounter, encounter.combatant(turn_of(encounter).acting[0]))
    return suggestion.text, apply(encounter, suggestion.go)


def quick(weapon=None):
    return gunman("fnff", weapon, ref=10)


def test_it_takes_cover_and_shoots():
    text, done = go(duel("fnff", east=quick(), things=[prop(13, 11.5, 14, 14, kind="bar", height=1.2)], begun=True))
    after = done.encounter
    assert " behind the bar" in text
    assert "attack West" in text
    assert perception.line_to(after, after.combatant(1), after.combatant(2)).hidden > 0.4
    assert "attack" in [event.kind for event in done.events]


def test_in_the_open_and_in_range_it_lies_down_and_shoots():
    text, done = go(duel("fnff", east=quick(), begun=True))
    assert text.startswith("Go prone, attack West")
    assert done.encounter.combatant(2).at == EAST


def test_a_knife_closes_in():
    _, done = go(fight("fnff", ("A", 1, WEST, gunman("fnff")), ("B", 2, (9.0, 10.0), quick("Knife")), begun=True))
    assert math.dist(done.encounter.combatant(2).at, WEST) > 0.7
    assert distances.adjacent(done.encounter, *done.encounter.combatants)
    assert "attack" in [event.kind for event in done.events]


@pytest.mark.parametrize("kind", ["square", "hex_rows"])
@pytest.mark.parametrize(("weapon", "start"), [("Knife", (9.0, 10.0)), ("Heavy pistol", EAST)])
def test_a_move_ends_in_the_middle_of_a_square_and_keeps_its_attack(kind, weapon, start):
    on = map_of(prop(13, 11.5, 14, 14, kind="bar", height=1.2)).but(grid=Grid(kind=kind))
    _, done = go(fight("fnff", ("A", 1, WEST, gunman("fnff")), ("B", 2, start, quick(weapon)), on=on, begun=True))
    at = done.encounter.combatant(2).at
    assert start != at == snap_centre(on.grid, at)
    assert "attack" in [event.kind for event in done.events]


def test_the_grid_does_not_keep_anyone_from_a_foe_in_a_narrow_passage():
    passage = [wall(0, 9.55, 8, 9.55), wall(0, 10.45, 8, 10.45)]
    people = ("A", 1, WEST, gunman("fnff")), ("B", 2, (8.5, 10.5), quick("Knife"))
    _, done = go(fight("fnff", *people, things=passage, begun=True))
    assert "attack" in [event.kind for event in done.events]


def test_an_empty_gun_is_reloaded_where_it_stands():
    dry = quick().but(weapons=(quick().weapons[0].but(loaded=0),))
    text, done = go(duel("fnff", east=dry, begun=True))
    assert text.endswith("reload")
    assert done.encounter.combatant(2).at == EAST


def test_a_shotgun_is_not_fired_through_a_friend():
    people = (("A", 1, WEST, gunman("fnff")), ("B", 2, EAST, quick("Shotgun")), ("C", 2, (6.0, 10.3), gunman("fnff")))
    _, done = go(fight("fnff", *people, begun=True))
    assert not [event for event in done.events if event.target == 3]


def test_there_is_none_out_of_turn():
    encounter = duel("fnff", east=quick(), begun=True)
    assert suggest(encounter, encounter.combatant(1)) is None


@pytest.mark.parametrize("name", SAMPLES)
def test_every_suggestion_in_a_sample_can_be_accepted(name):
    encounter = in_open_fight(SAMPLES[name].build())
    for _ in range(8):
        if not (suggestion := suggest(encounter, encounter.combatant(turn_of(encounter).acting[0]))):
            break
        before, encounter = encounter, apply(encounter, suggestion.go).encounter
        places = [each.at for each in encounter.combatants]
        assert [snap_centre(encounter.map.grid, at) for at in places] == list(dict.fromkeys(places))
        assert encounter.fight != before.fight or encounter.combatants != before.combatants


@pytest.mark.parametrize("weapon", ["Heavy pistol", "Knife"])
def test_one_who_can_only_crawl_is_never_told_to_stand(weapon):
    lamed = quick(weapon).but(wounds=(Wound(location="right_leg", level="critical"),))
    encounter = fight("fnff", ("A", 1, WEST, gunman("fnff", ref=2)), ("B", 2, (9.0, 10.0), lamed), begun=True)
    text, done = go(encounter.with_combatants(encounter.combatant(2).but(stance="prone")))
    assert text.startswith("Crawl" if weapon == "Knife" else "Attack A")
    assert done.encounter.combatant(2).stance == "prone"


def test_a_go_that_is_said_to_be_for_a_throw_ends_in_no_gunfire():
    rehearsal = Rehearsal(SAMPLES["warehouse"].build(), seed=1)
    pike = next(who.id for who in rehearsal.start.combatants if who.name == "Pike")
    states = (moment.encounter for run in range(1, 5) for moment in rehearsal.moments(run))
    goes = [found for state in states if (found := suggest(state, state.combatant(pike)))]
    assert any("grenade" in each.text for each in goes)
    for text in (each.text for each in goes if "to throw" in each.why.lower()):
        assert "(grenade)" in text or not ("attack" in text or "suppress" in text)


def test_no_move_ends_on_a_square_that_a_wall_runs_through():
    encounter = duel("fnff", things=[wall(2, 2.1, 18, 18.1)], begun=True)
    who = encounter.combatant(2)
    ends = [plan.path[-1] for plan in on_squares(encounter, who, Manoeuvre((who.at, (12.0, 11.0))))]
    assert (12.5, 11.5) in ends
    assert all(x > y for x, y in ends)
