import pytest

from rules.actions.combatants import Add
from rules.actions.fight import Finish, Pass
from rules.actions.movement import Place
from rules.engine.apply import preview, turn_of
from rules.engine.step import Breach
from rules.fnff import SYSTEM
from tests.support.fnff import (
    MISS,
    attack_of,
    fight,
    loaded,
    log,
    luger,
    metres_left,
    offered,
    order,
    scar,
    sheet,
    shot,
    until,
)
from tests.support.play import do


def test_those_who_can_only_move_share_the_last_slot():
    encounter = fight(luger(), scar(), luger(at=(15, 12), ref=3))
    assert [(slot.who, slot.note) for slot in turn_of(encounter).slots] == [((2,), "REF 9"), ((1, 3), "moves only")]
    with pytest.raises(Breach, match="Luger has no action in this phase"):
        do(until(encounter, 1), order("dodge"))


def test_the_option_to_move_only_when_acting_skips_empty_phases():
    assert turn_of(fight(luger(ref=4), options=["move_only_when_acting"])).clock == "Turn 1, phase 3"


def test_an_action_ends_the_go_unless_a_move_is_to_follow():
    encounter = fight(scar(ma=6), luger())
    assert turn_of(do(encounter, order("dodge"))).acting == (2,)
    encounter = do(encounter, shot(fire="two").but(then_move=True), *MISS, *MISS)
    assert turn_of(encounter).acting == (1,)
    assert metres_left(encounter) == 5, "one who shot without running may only walk on"
    assert preview(encounter, order("dodge")).breaches == ("Scar has already acted in this phase.",)


def test_the_second_shot_may_go_to_another_target():
    encounter = do(fight(scar(), luger(), luger(at=(15, 14))), shot(), *MISS)
    assert preview(encounter, order("aim")).breaches == ("Scar has only a second shot left.",)
    encounter = do(encounter, order("shoot", 3), *MISS)
    assert (loaded(encounter), turn_of(encounter).acting) == (6, (2, 3))


def test_a_delayed_go_comes_last_or_when_it_is_claimed():
    encounter = do(fight(scar(), luger(ref=8), luger(at=(15, 14))), order("delay"))
    assert [slot.who for slot in turn_of(encounter).slots] == [(2,), (3,), (1,)]
    assert offered(encounter)["act_now"].group == ""
    encounter = do(encounter, order("act_now"))
    assert turn_of(encounter).acting == (1,)
    assert [slot.who for slot in turn_of(encounter).slots] == [(1,), (2,), (3,)]
    after = turn_of(do(encounter, order("dodge")))
    assert [(slot.who, slot.state) for slot in after.slots] == [((1,), "done"), ((2,), "now"), ((3,), "waiting")]


def test_the_last_with_an_action_can_wait_for_those_who_only_move():
    encounter = do(fight(scar(), luger()), order("delay"))
    assert turn_of(encounter).acting == (2,)
    encounter = do(encounter, Pass((2,)))
    assert (turn_of(encounter).phase, turn_of(encounter).acting) == (1, (1,))
    assert "act_now" not in offered(encounter), "the go has come by itself"


def test_the_last_of_all_is_told_that_there_is_nobody_to_wait_for():
    encounter = do(fight(scar(), luger(ref=8)), Pass((1,)))
    assert "nobody to wait for" in preview(encounter, order("delay", actor=2)).refusal


def test_a_dodge_at_equal_reflexes_counts_against_the_declared_shot():
    encounter = do(fight(scar("Hunting rifle"), luger(ref=9)), shot())
    assert "Dodging +2" in log(do(encounter, order("dodge", actor=2), *MISS))


def test_a_declared_shot_lands_before_the_move_that_follows_it():
    encounter = do(fight(scar("Hunting rifle"), luger(ref=9)), shot().but(then_move=True))
    assert (turn_of(encounter).acting, metres_left(encounter)) == ((2,), 0)
    encounter = do(encounter, Pass((2,)), *MISS)
    assert turn_of(encounter).acting == (1,)
    assert metres_left(encounter) > 0


def test_newcomers_who_declare_do_not_wait_for_an_earlier_slot():
    encounter = do(fight(scar("Hunting rifle"), luger(ref=9)), shot())
    encounter = do(
        encounter, Add((scar("Hunting rifle", at=(5, 12), ref=10), scar("Hunting rifle", at=(5, 14), ref=10)))
    )
    encounter = do(do(encounter, shot(actor=3).but(then_move=True)), shot(actor=4).but(then_move=True), *MISS, *MISS)
    assert turn_of(encounter).acting == (3, 4)
    assert len(encounter.fight.declared) == 1


def test_the_clock_stands_still_when_nobody_is_up():
    encounter = do(fight(scar()), order("knock_out"))
    assert (turn_of(encounter).clock, turn_of(encounter).acting) == ("Turn 1, phase 1", ())
    assert turn_of(do(encounter, order("wake"))).acting == (1,)


def test_combat_experience_wears_off():
    encounter = fight(scar(cool=7, firefights=5), luger(), options=["combat_experience"])
    assert attack_of(encounter, shot())["experience"] == -3
    assert sheet(do(encounter, Finish()), 1).firefights == 6
    assert "experience" not in attack_of(
        fight(scar(cool=10, firefights=9), luger(), options=["combat_experience"]), shot()
    )
    assert sheet(do(fight(scar()), Finish()), 1).firefights == 0


def test_a_hold_ends_when_the_two_are_parted():
    encounter = do(fight(scar(), luger(at=(6, 10))), order("hand_to_hand", 2, technique="grapple"), 10, 1)
    assert (metres_left(encounter, 2), len(SYSTEM.figures(encounter, 1))) == (0, 1)
    assert SYSTEM.figures(encounter.without([1]), 1) == []
    assert metres_left(do(encounter, Place(1, (1, 1))), 2) > 0
    assert metres_left(do(encounter, order("let_go")), 2) > 0
