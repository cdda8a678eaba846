import math

import pytest

from rules.actions.fight import Pass
from rules.actions.movement import Face, Move, TakeStance
from rules.engine.apply import play, preview
from rules.fnff import SYSTEM
from rules.fnff.model.fight import with_combat_state
from rules.planning.suggestion import suggest
from tests.support.floors.floor_plans import prop
from tests.support.fnff import (
    attack_of,
    defence_of,
    fight,
    log,
    luger,
    metres_left,
    order,
    scar,
    shot,
    staged,
    until,
    wait_for,
)
from tests.support.play import do


def test_moving_spoils_aim_and_running_spoils_attack_and_helps_until_the_next_go():
    encounter = until(do(fight(scar(ma=6), luger("Light pistol")), order("aim")), 1)
    walked, ran = do(encounter, Move(1, ((10, 10),))), do(encounter, Move(1, ((11, 10),)))
    assert attack_of(walked, shot()) == {"ref": 9, "pistol": 5}
    assert attack_of(encounter, shot())["aim"] == 2
    assert attack_of(ran, shot()) == {"ref": 9, "pistol": 5, "running": -3}
    assert preview(ran, order("aim")).breaches == ("A runner cannot aim.",)
    ran = wait_for(ran, 1)
    assert defence_of(ran, shot(1, actor=2))["running"] == 2
    assert "running" not in defence_of(do(ran, Pass((1,))), shot(1, actor=2))


def test_stances_and_legs_slow_a_move():
    encounter = fight(scar(ma=6), luger())
    assert metres_left(do(encounter, TakeStance(1, "crouching"))) == 5
    assert metres_left(do(do(encounter, Move(1, ((10, 10),))), TakeStance(1, "prone"))) == pytest.approx(10 / 2 / 3)
    assert metres_left(do(encounter, order("set_wound", location="left_leg", level="serious"))) == 5
    crippled = do(encounter, order("set_wound", location="left_leg", level="critical"))
    assert (crippled.combatant(1).stance, metres_left(crippled)) == ("prone", pytest.approx(10 / 2 / 3))
    assert metres_left(fight(scar(ma=6), options=["short_run"])) == 8
    assert metres_left(staged(scar())) == math.inf


def tags(encounter, who=1):
    return SYSTEM.describe(encounter, encounter.combatant(who)).tags


def test_someone_who_is_floored_is_running_no_longer():
    ran = do(fight(scar(ma=6), luger("Light pistol")), Move(1, ((11, 10),)))
    assert tags(ran) == ("running",)
    for change in (TakeStance(1, "prone"), order("set_wound", location="left_leg", level="critical")):
        for floored in (do(ran, change), wait_for(do(ran, change), 2), do(wait_for(ran, 2), change)):
            assert tags(floored) == ()
            assert {"prone", "running"} & set(defence_of(floored, shot(1, actor=2))) == {"prone"}


def test_a_crawl_is_never_a_run():
    crawled = do(do(fight(scar(ma=6), luger()), TakeStance(1, "prone")), Move(1, ((8, 10),)))
    assert tags(crawled) == tags(wait_for(crawled, 2)) == ()


def test_those_who_are_out_or_held_are_not_shown_doing_what_they_cannot():
    encounter = fight(scar("Submachine gun"), luger(at=(6, 10)))
    assert tags(do(with_combat_state(encounter, 1, stunned=3), order("knock_out"))) == ()
    for doing, dice in ((order("aim"), ()), (order("suppress", point=(5, 20)), (5,))):
        busy = do(encounter, doing, *dice)
        assert tags(busy)
        held = do(with_combat_state(busy, 1, held_by=2), Face(2, 170))
        assert (tags(held), held.zones) == (("held",), ())


def test_lying_prone_gives_nothing_hand_to_hand():
    encounter = fight(scar(), luger(at=(6, 10), stance="prone"))
    assert defence_of(encounter, shot())["prone"] == 1
    assert "prone" not in defence_of(encounter, order("hand_to_hand", 2))


def test_a_passenger_moves_as_the_car_does():
    people = scar(at=(3, 9.5)), scar(at=(3, 10.5), ref=8), luger("Light pistol", at=(40, 10))
    encounter = fight(*people, things=[prop(1, 9, 5, 11, kind="car")])
    car = encounter.map.floors[0].props[0].id
    encounter = encounter.with_combatants(*(who.but(riding=car) for who in encounter.combatants[:2]))
    encounter = do(with_combat_state(encounter, 2, passenger=True, aim=2), Move(1, ((23, 9.5),)))
    assert defence_of(encounter, shot(2, actor=3, aware="unaware"))["moving"] == 2
    assert tags(encounter, 2) == ()


def test_backing_away_from_a_foe_who_was_in_front_costs_no_turn():
    assert "turning" not in attack_of(do(fight(scar(), luger()), Move(1, ((4, 10),))), shot())


def test_a_suggestion_pays_for_turning_round():
    encounter = fight(scar(facing=180), luger())
    assert "Turning round −2" in log(play(encounter, suggest(encounter, encounter.combatant(1)).go))
