import math

import pytest

from maps.grid import snap_centre
from maps.model import Grid
from rules import ground
from rules.actions.fight import Begin
from rules.engine import apply, play, turn_of
from rules.planning.suggestion import suggest
from rules.samples import SAMPLES
from tests.maps.plans import map_of, prop, wall
from tests.rules.planning.fights import EAST, WEST, duel, fight, gunman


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
    assert ground.line(after, after.combatant(1), after.combatant(2)).hidden > 0.4
    assert "attack" in [event.kind for event in done.events]


def test_in_the_open_and_in_range_it_just_shoots():
    text, done = go(duel("fnff", east=quick(), begun=True))
    assert text.startswith("Attack West")
    assert done.encounter.combatant(2).at == EAST


def test_a_knife_closes_in():
    _, done = go(fight("fnff", ("A", 1, WEST, gunman("fnff")), ("B", 2, (9.0, 10.0), quick("Knife")), begun=True))
    assert math.dist(done.encounter.combatant(2).at, WEST) > 0.7
    assert ground.adjacent(done.encounter, *done.encounter.combatants)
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
    assert text.startswith("Reload")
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
    encounter = SAMPLES[name].build()
    encounter = encounter if encounter.fight else play(encounter, Begin())
    for _ in range(8):
        if not (suggestion := suggest(encounter, encounter.combatant(turn_of(encounter).acting[0]))):
            break
        before, encounter = encounter, apply(encounter, suggestion.go).encounter
        places = [each.at for each in encounter.combatants]
        assert [snap_centre(encounter.map.grid, at) for at in places] == list(dict.fromkeys(places))
        assert encounter.fight != before.fight or encounter.combatants != before.combatants
