"""At equal REF, who is asked first makes no difference to what an attack finds."""

import pytest

from maps.editing import edits
from rules import fire_areas
from rules.actions.cast import Remove
from rules.actions.fight import Pass
from rules.actions.movement import Move, TakeStance
from rules.actions.prep import EditMap
from rules.fnff import SYSTEM
from rules.saving import saves
from tests.maps.plans import prop, wall
from tests.rules.fnff.arena import MISS, do, fight, loaded, log, luger, order, scar, shot

CORNER = wall(14, 11, 14, 20)


def declared(weapon="Hunting rifle", asked=None, things=(CORNER,), target=None):
    return do(fight(scar(weapon), target or luger(ref=9), things=things), asked or shot())


def test_the_attacker_is_shown_to_be_attacking_until_it_lands():
    now = declared()
    assert "attacking" in SYSTEM.status(now, now.combatant(1)).tags
    now = do(now, Pass((2,)), *MISS)
    assert "attacking" not in SYSTEM.status(now, now.combatant(1)).tags


def test_a_declared_grenade_is_drawn_without_trying_every_scatter(monkeypatch):
    now = declared("Grenade", order("throw_grenade", point=(15, 10)))
    monkeypatch.delattr(fire_areas, "scatter")
    assert [each.role for each in SYSTEM.declared(now, now.combatant(1))] == ["template", "range", "fire"]


def test_it_is_lost_only_when_the_target_is_gone():
    assert "is lost. The target is gone." in log(do(declared(), Remove((2,))))


def test_stepping_out_of_sight_does_not_escape_it(tmp_path):
    saves.save(saves.Saved(do(declared(), Move(2, ((15, 14),))), {}), tmp_path / "tie.enfilade")
    now = do(saves.load(tmp_path / "tie.enfilade").encounter, Pass((2,)), *MISS)
    assert "Scar fires at Luger: a miss (17 against 25)." in log(now)
    assert (loaded(now), now.combatant(2).at) == (4, (15, 14))


def test_nor_does_stepping_out_of_a_pattern():
    now = declared("Shotgun", order("shoot", point=(15, 10), fire="two"))
    assert "Luger: a miss" in log(do(do(now, Move(2, ((15, 7),))), Pass((2,)), *MISS, *MISS))


def test_nor_does_dropping_behind_a_low_wall():
    now = do(declared(things=[wall(14, 0, 14, 20, top=1.0)]), TakeStance(2, "prone"))
    assert "Over cover +2" in log(do(now, Pass((2,)), *MISS))


@pytest.mark.parametrize("door", ["closed", "locked"])
def test_nor_does_shutting_a_door(door):
    now = declared(things=[wall(14, 9, 14, 11, door="open")])
    floor = now.map.floors[0]
    now = do(now, EditMap(now.map.with_floor(edits.replace(floor, [floor.walls[0].but(door=door)])), "shut"))
    now = do(now, Pass((2,)), *MISS)
    assert "Scar fires at Luger" in log(now)
    assert now.map.floors[0].walls[0].door == door


def test_a_driver_who_pulls_away_keeps_the_cover_of_the_car():
    now = fight(scar("Hunting rifle"), luger(ref=9), things=[prop(13, 9, 17, 11, kind="car", height=1.0), CORNER])
    now = now.with_combatants(now.combatant(2).but(riding=now.map.floors[0].props[0].id))
    stayed = do(do(now, shot()), Pass((2,)), *MISS)
    drove = do(do(do(now, shot()), Move(2, ((25, 10), (25, 13)))), Pass((2,)), *MISS)
    (before,), (after,) = ([e.detail for e in each.log.events() if e.kind == "attack"] for each in (stayed, drove))
    assert "cover" in before
    assert after == before
