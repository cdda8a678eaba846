import pytest

from rules.actions.fight import Pass
from rules.actions.movement import Move, TakeStance
from rules.engine.apply import preview
from tests.support.floors.floor_plans import area
from tests.support.fnff import (
    LOW_WALL,
    fight,
    loaded,
    luger,
    order,
    scar,
    shot,
    until,
    wounds,
)
from tests.support.play import do


def test_suppression_stops_whoever_it_hits_and_lasts_until_the_next_action():
    encounter = do(
        fight(scar("Submachine gun"), luger(at=(15, 6), ma=6)), order("suppress", point=(15, 10), rounds="2"), 10
    )
    assert loaded(encounter) == 28
    hit = do(encounter, Move(2, ((15, 14),)), 1, 3, 2)
    assert hit.combatant(2).at == pytest.approx((15, 7.25))
    encounter = until(hit, 1)
    assert encounter.zones
    assert not do(encounter, order("dodge")).zones
    assert not do(encounter, Pass((1,))).zones
    assert not do(encounter, order("knock_out")).zones


def test_suppression_catches_one_who_rises_from_cover_and_runs_out():
    encounter = fight(scar("Submachine gun"), luger(stance="prone"), things=[LOW_WALL])
    encounter = do(encounter, order("suppress", point=(15, 10), rounds="1"), 10)
    encounter = do(encounter, TakeStance(2, "standing"), 1, 3, 2)
    assert (wounds(encounter), encounter.zones) == ([("torso", "flesh")], ())


def test_smoke_hides_from_a_shot_but_not_from_suppression():
    encounter = fight(scar("Submachine gun"), luger(), things=[area("smoke", 9, 5, 11, 15)])
    assert preview(encounter, shot()).refusal
    assert preview(encounter, order("suppress", point=(15, 10))).targets[0].chance > 0


def test_suppression_stops_nobody_on_top_of_a_friend():
    encounter = fight(scar("Submachine gun"), luger(at=(15, 6), ma=6))
    encounter = do(encounter, order("suppress", point=(15, 10), rounds="2"), 10)
    friend = encounter.combatant(2).but(id=3, name="Friend", at=(15, 7.2))
    hit = do(encounter.but(combatants=(*encounter.combatants, friend)), Move(2, ((15, 14),)), 1, 3, 2)
    assert 6 < hit.combatant(2).at[1] <= 6.6
