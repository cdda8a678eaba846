"""Trails for miniatures, and marks where enemies were last seen."""

import pytest

from maps.editing import edits
from maps.model.map import Lamp
from rules.actions.combatants import ReplaceCombatant, SetSides
from rules.actions.fight import Begin, Pass
from rules.actions.movement import Move, Place, UseDoor
from rules.actions.prep import EditMap
from rules.engine.apply import turn_of
from rules.model.cues import Walk
from rules.scenes.table import table_scene
from tests.support.play import as_gm
from tests.support.ready.effects import watched
from tests.support.ready.house import ATTIC, DOOR, house

ADA, BO, THUG = 1, 2, 3
OUT_BY_THE_DOOR = ((8.5, 5), (11.5, 5), (11.5, 0.5))


def fight(miniatures=True):
    """Ada goes first, then the thug, and then Bo."""
    start = house()
    cast = (
        who.but(character=who.character.but(ref=ref)) for who, ref in zip(start.combatants, (12, 10, 11), strict=True)
    )
    sides = SetSides(tuple(side.but(miniatures=miniatures) for side in start.sides))
    return as_gm(start.with_combatants(*cast), sides, UseDoor(1, DOOR, "open"), Begin())


def trails(encounter):
    return [figure.points for figure in table_scene(encounter, 1).figures if figure.role == "trail"]


def marks(encounter):
    return [(mark.name, mark.at) for mark in table_scene(encounter, 1).last_seen]


def test_a_trail_lasts_until_the_next_player_does_something():
    ours, theirs = ((5.5, 5.5), (5.5, 3.5), (3.5, 3.5)), ((8.5, 15.5), (8.5, 13.5))
    now = as_gm(fight(), Move(ADA, ours[1:2]), Move(ADA, ours[2:]), Pass((ADA,)), Move(THUG, theirs[1:]), Pass((THUG,)))
    assert turn_of(now).acting == (BO,)
    assert trails(now) == [ours, theirs]
    assert trails(as_gm(now, Move(BO, ((4.5, 9.5),)))) == [((4.5, 8.5), (4.5, 9.5))]


def test_a_drawn_figure_leaves_no_trail():
    assert trails(as_gm(fight(miniatures=False), Move(ADA, ((5.5, 3.5),)))) == []


@pytest.mark.parametrize("ambient", ["bright", "dark"])
def test_the_trail_and_the_mark_end_where_the_walker_was_last_shown(ambient):
    """In the dark he is seen by his own torch, on ground that is dark again once he has gone."""
    start = fight()
    floor = edits.add(start.map.floor(1), [Lamp(at=(8, 17), bright=2, dim=3)]).but(ambient=ambient)
    start = as_gm(
        start, EditMap(start.map.with_floor(floor)), ReplaceCombatant(start.combatant(THUG).but(light="torch"))
    )
    gone, cues = watched(start, Move(THUG, OUT_BY_THE_DOOR))
    shown = [cue.path for cue in cues if isinstance(cue, Walk)][-1]
    assert 10 < shown[-1][0] <= 11.5 and shown[-1][1] > 2
    assert marks(gone) == [("Thug", shown[-1])]
    assert trails(gone) == [shown]


def test_a_mark_goes_when_he_is_seen_again():
    gone = as_gm(fight(), Place(THUG, ATTIC))
    assert (marks(gone), trails(gone)) == ([("Thug", (8.5, 15.5))], [])
    assert marks(as_gm(gone, Place(THUG, (17, 17)))) == marks(gone)
    assert marks(as_gm(gone, Place(THUG, (2.5, 2.5)))) == []


def test_a_mark_goes_when_the_party_looks_again_and_finds_nobody():
    shut_in = as_gm(fight(), Place(THUG, (13, 5)), UseDoor(1, DOOR, "closed"), Place(THUG, ATTIC))
    assert marks(shut_in) == [("Thug", (13, 5))]
    assert marks(as_gm(shut_in, UseDoor(1, DOOR, "open"))) == []
