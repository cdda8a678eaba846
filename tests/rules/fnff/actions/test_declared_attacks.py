"""At equal REF, who is asked first makes no difference to what an attack finds."""

import pytest

from maps.editing import edits
from rules.actions.combatants import Remove
from rules.actions.fight import Pass
from rules.actions.movement import Move, TakeStance
from rules.actions.prep import EditMap
from rules.battlefield.destruction import blasts
from rules.fnff import SYSTEM
from rules.saving import saves
from tests.support.floors.floor_plans import prop, wall
from tests.support.fnff import MISS, fight, loaded, log, luger, order, scar, shot
from tests.support.play import do

CORNER = wall(14, 11, 14, 20)


def declared(weapon="Hunting rifle", asked=None, things=(CORNER,), target=None):
    return do(fight(scar(weapon), target or luger(ref=9), things=things), asked or shot())


def test_the_attacker_is_shown_to_be_attacking_until_it_lands():
    encounter = declared()
    assert "attacking" in SYSTEM.describe(encounter, encounter.combatant(1)).tags
    encounter = do(encounter, Pass((2,)), *MISS)
    assert "attacking" not in SYSTEM.describe(encounter, encounter.combatant(1)).tags


def test_a_declared_grenade_is_drawn_without_trying_every_scatter(monkeypatch):
    encounter = declared("Grenade", order("throw_grenade", point=(15, 10)))
    monkeypatch.delattr(blasts, "scatter")
    assert [figure.role for figure in SYSTEM.declared(encounter, encounter.combatant(1))] == [
        "template",
        "range",
        "fire",
    ]


def test_it_is_lost_only_when_the_target_is_gone():
    assert "is lost. The target is gone." in log(do(declared(), Remove((2,))))


def test_stepping_out_of_sight_does_not_escape_it(tmp_path):
    saves.save(saves.Saved(do(declared(), Move(2, ((15, 14),))), {}), tmp_path / "tie.enfilade")
    encounter = do(saves.load(tmp_path / "tie.enfilade").encounter, Pass((2,)), *MISS)
    assert "Scar fires at Luger: a miss (17 against 25)." in log(encounter)
    assert (loaded(encounter), encounter.combatant(2).at) == (4, (15, 14))


def test_nor_does_stepping_out_of_a_pattern():
    encounter = declared("Shotgun", order("shoot", point=(15, 10), fire="two"))
    assert "Luger: a miss" in log(do(do(encounter, Move(2, ((15, 7),))), Pass((2,)), *MISS, *MISS))


def test_nor_does_dropping_behind_a_low_wall():
    encounter = do(declared(things=[wall(14, 0, 14, 20, top=1.0)]), TakeStance(2, "prone"))
    assert "Over cover +2" in log(do(encounter, Pass((2,)), *MISS))


@pytest.mark.parametrize("door", ["closed", "locked"])
def test_nor_does_shutting_a_door(door):
    encounter = declared(things=[wall(14, 9, 14, 11, door="open")])
    floor = encounter.map.floors[0]
    encounter = do(
        encounter, EditMap(encounter.map.with_floor(edits.replace(floor, [floor.walls[0].but(door=door)])), "shut")
    )
    encounter = do(encounter, Pass((2,)), *MISS)
    assert "Scar fires at Luger" in log(encounter)
    assert encounter.map.floors[0].walls[0].door == door


def test_a_driver_who_pulls_away_keeps_the_cover_of_the_car():
    encounter = fight(scar("Hunting rifle"), luger(ref=9), things=[prop(13, 9, 17, 11, kind="car", height=1.0), CORNER])
    encounter = encounter.with_combatants(encounter.combatant(2).but(riding=encounter.map.floors[0].props[0].id))
    stayed = do(do(encounter, shot()), Pass((2,)), *MISS)
    drove = do(do(do(encounter, shot()), Move(2, ((25, 10), (25, 13)))), Pass((2,)), *MISS)
    (before,), (after,) = ([e.detail for e in ending.log.events() if e.kind == "attack"] for ending in (stayed, drove))
    assert "cover" in before
    assert after == before
