import pytest

from maps.base.errors import Refusal
from rules.actions.fight import Begin, Restart
from rules.planning.patrols import LetTimePass
from tests.support.floors.floor_plans import wall
from tests.support.play import do
from tests.support.ready.guards import ADA, GUARD, caught, guard, guarded, rolls, states, with_luck


def walked(state, times):
    places = []
    for _ in range(times):
        state = do(state, LetTimePass())
        places.append(tuple(round(metres) for metres in state.combatant(GUARD).at))
    return places


def patrolling(system, *points, things=(), **more):
    return guarded(
        system, *things, guards=[guard(system, patrol=points)], **{"ada": (60, 60), "ambient": "dark"} | more
    )


def test_an_open_patrol_is_walked_back_and_forth(system):
    state = patrolling(system, (20, 10), (26, 10), (26, 16))
    assert walked(state, 7) == [(24, 10), (26, 12), (26, 16), (26, 12), (24, 10), (20, 10), (24, 10)]


def test_a_closed_patrol_is_walked_round():
    state = patrolling("fudge", (20, 10), (24, 10), (24, 14), (20, 14), (20, 10))
    assert walked(state, 5) == [(24, 10), (24, 14), (20, 14), (20, 10), (24, 10)]


def test_a_point_that_cannot_be_reached_is_passed_over():
    state = patrolling("fudge", (20, 10), (40, 10), (20, 14), (20, 10), things=[wall(30, 0, 30, 70)])
    assert walked(state, 2) == [(20, 14), (20, 10)]


def test_a_patrol_that_rounds_a_corner_rolls_there_and_stops_only_if_it_sees(system):
    state = patrolling(
        system, (20, 10), (16, 10), things=[wall(18, 11, 18, 30), wall(18, 11, 40, 11)], ada=(17, 25), ambient="bright"
    )
    state = state.with_combatants(state.combatant(ADA).but(at=(12, 25)))
    missed, found = with_luck(state, LetTimePass()), caught(state, LetTimePass())
    assert (missed.combatant(GUARD).at, rolls(missed)) == (pytest.approx((16, 10)), 1)
    assert states(found) == ["alert"]
    assert 17 < found.combatant(GUARD).at[0] < 19.5


def test_restart_puts_guards_back_and_a_fight_keeps_its_own_time():
    state = patrolling("fudge", (20, 10), (30, 10))
    assert with_luck(state, LetTimePass(), Restart()).combatants == state.combatants
    with pytest.raises(Refusal, match="go by go"):
        with_luck(state, Begin(), LetTimePass())
