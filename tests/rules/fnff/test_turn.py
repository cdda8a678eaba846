import math

import pytest

from rules.actions.cast import Add
from rules.actions.fight import Finish, Pass
from rules.actions.movement import Move, Place, TakeStance
from rules.engine import preview, turn_of
from rules.fnff import SYSTEM
from rules.step import Breach
from tests.maps.plans import prop, wall
from tests.rules.fnff.arena import (
    MISS,
    attack_of,
    defence_of,
    do,
    fight,
    loaded,
    log,
    luger,
    order,
    person,
    scar,
    sheet,
    shot,
    staged,
    until,
    wait_for,
    wounds,
)


def left(now, who=1):
    return SYSTEM.allowance(now, now.combatant(who)).left


def offered(now, who=1):
    return {offer.key: offer for offer in SYSTEM.offers(now, now.combatant(who))}


def test_those_who_can_only_move_share_the_last_slot():
    now = fight(luger(), scar(), luger(at=(15, 12), ref=3))
    assert [(slot.who, slot.note) for slot in turn_of(now).slots] == [((2,), "REF 9"), ((1, 3), "moves only")]
    with pytest.raises(Breach, match="Luger has no action in this phase"):
        do(until(now, 1), order("dodge"))


def test_the_option_to_move_only_when_acting_skips_empty_phases():
    assert turn_of(fight(luger(ref=4), options=["move_only_when_acting"])).clock == "Turn 1, phase 3"


def test_an_action_ends_the_go_unless_a_move_is_to_follow():
    now = fight(scar(ma=6), luger())
    assert turn_of(do(now, order("dodge"))).acting == (2,)
    now = do(now, shot(fire="two").but(then_move=True), *MISS, *MISS)
    assert turn_of(now).acting == (1,)
    assert left(now) == 5, "one who shot without running may only walk on"
    assert preview(now, order("dodge")).breaches == ("Scar has already acted in this phase.",)


def test_the_second_shot_may_go_to_another_target():
    now = do(fight(scar(), luger(), luger(at=(15, 14))), shot(), *MISS)
    assert preview(now, order("aim")).breaches == ("Scar has only a second shot left.",)
    now = do(now, order("shoot", 3), *MISS)
    assert (loaded(now), turn_of(now).acting) == (6, (2, 3))


def test_a_delayed_go_comes_last_or_when_it_is_claimed():
    now = do(fight(scar(), luger(ref=8), luger(at=(15, 14))), order("delay"))
    assert [slot.who for slot in turn_of(now).slots] == [(2,), (3,), (1,)]
    assert offered(now)["act_now"].group == ""
    now = do(now, order("act_now"))
    assert turn_of(now).acting == (1,)
    assert [slot.who for slot in turn_of(now).slots] == [(1,), (2,), (3,)]
    after = turn_of(do(now, order("dodge")))
    assert [(slot.who, slot.state) for slot in after.slots] == [((1,), "done"), ((2,), "now"), ((3,), "waiting")]


def test_the_last_with_an_action_can_wait_for_those_who_only_move():
    now = do(fight(scar(), luger()), order("delay"))
    assert turn_of(now).acting == (2,)
    now = do(now, Pass((2,)))
    assert (turn_of(now).phase, turn_of(now).acting) == (1, (1,))
    assert "act_now" not in offered(now), "the go has come by itself"


def test_the_last_of_all_is_told_that_there_is_nobody_to_wait_for():
    now = do(fight(scar(), luger(ref=8)), Pass((1,)))
    assert "nobody to wait for" in preview(now, order("delay", actor=2)).refusal


def test_a_dodge_at_equal_reflexes_counts_against_the_declared_shot():
    now = do(fight(scar("Hunting rifle"), luger(ref=9)), shot())
    assert "Dodging +2" in log(do(now, order("dodge", actor=2), *MISS))


def test_a_declared_shot_lands_before_the_move_that_follows_it():
    now = do(fight(scar("Hunting rifle"), luger(ref=9)), shot().but(then_move=True))
    assert (turn_of(now).acting, left(now)) == ((2,), 0)
    now = do(now, Pass((2,)), *MISS)
    assert turn_of(now).acting == (1,)
    assert left(now) > 0


def test_newcomers_who_declare_do_not_wait_for_an_earlier_slot():
    now = do(fight(scar("Hunting rifle"), luger(ref=9)), shot())
    now = do(now, Add((scar("Hunting rifle", at=(5, 12), ref=10), scar("Hunting rifle", at=(5, 14), ref=10))))
    now = do(do(now, shot(actor=3).but(then_move=True)), shot(actor=4).but(then_move=True), *MISS, *MISS)
    assert turn_of(now).acting == (3, 4)
    assert len(now.fight.declared) == 1


def test_the_clock_stands_still_when_nobody_is_up():
    now = do(fight(scar()), order("knock_out"))
    assert (turn_of(now).clock, turn_of(now).acting) == ("Turn 1, phase 1", ())
    assert turn_of(do(now, order("wake"))).acting == (1,)


def test_running_spoils_aim_and_attack_and_helps_until_the_next_go():
    now = until(do(fight(scar(ma=6), luger("Light pistol")), order("aim")), 1)
    walked, ran = do(now, Move(1, ((10, 10),))), do(now, Move(1, ((11, 10),)))
    assert attack_of(walked, shot()) == {"ref": 9, "pistol": 5, "aim": 2}
    assert attack_of(ran, shot()) == {"ref": 9, "pistol": 5, "running": -3}
    assert preview(ran, order("aim")).breaches == ("A runner cannot aim.",)
    ran = wait_for(ran, 1)
    assert defence_of(ran, shot(1, actor=2))["running"] == 2
    assert "running" not in defence_of(do(ran, Pass((1,))), shot(1, actor=2))


def test_stances_and_legs_slow_a_move():
    now = fight(scar(ma=6), luger())
    assert left(do(now, TakeStance(1, "crouching"))) == 5
    assert left(do(do(now, Move(1, ((10, 10),))), TakeStance(1, "prone"))) == pytest.approx(10 / 2 / 3)
    assert left(do(now, order("set_wound", location="left_leg", level="serious"))) == 5
    crippled = do(now, order("set_wound", location="left_leg", level="critical"))
    assert (crippled.combatant(1).stance, left(crippled)) == ("prone", pytest.approx(10 / 2 / 3))
    assert left(fight(scar(ma=6), options=["short_run"])) == 8
    assert left(staged(scar())) == math.inf


def test_aim_counts_only_the_phases_in_which_one_acts():
    now = until(do(wait_for(fight(scar(ref=4), luger(ref=2)), 1), Pass((1, 2))), 1)
    now = do(now, order("aim"))
    for _ in range(2):
        now = wait_for(until(now, 1), 1)
    assert turn_of(now).clock == "Turn 2, phase 3"
    assert attack_of(now, shot())["aim"] == 2
    assert "aim" not in attack_of(wait_for(now, 1), shot())


@pytest.mark.parametrize(("options", "bonus"), [([], 8), (["aim_is_limited"], 6)])
def test_aim_may_be_limited(options, bonus):
    now = fight(scar(), luger(), options=options)
    for _ in range(4):
        now = until(do(now, order("aim")), 1)
    assert attack_of(now, shot())["aim"] == bonus


def test_a_guard_lasts_until_the_next_action_and_a_parry_stops_no_bullet():
    now = fight(scar(), luger("Light pistol", at=(6, 10)))
    dodging, parrying = until(do(now, order("dodge")), 1), do(now, order("parry"))
    assert defence_of(dodging, shot(1, actor=2))["dodge"] == 2
    assert "dodge" not in defence_of(do(dodging, order("aim")), shot(1, actor=2))
    assert "parry" not in defence_of(parrying, shot(1, actor=2))
    assert defence_of(parrying, order("hand_to_hand", 1, actor=2))["parry"] == 3


def test_a_feint_helps_only_the_next_action():
    now = until(do(fight(scar("Knife"), luger(at=(6, 10))), order("feint")), 1)
    assert attack_of(now, order("hand_to_hand", 2))["feint"] == 2
    assert "feint" not in attack_of(wait_for(now, 1), order("hand_to_hand", 2))
    assert preview(fight(scar()), order("feint")).breaches


def test_an_empty_gun_is_reloaded_and_another_is_drawn():
    now = fight(scar("Submachine gun", "Knife"), luger(athletics=10, ref=7))
    now = until(do(now, shot(fire="auto"), 1, 10), 1)
    assert preview(now, shot()).refusal == "Submachine gun is empty. Reload first."
    assert offered(now)["reload"].group == ""
    now = until(do(now, SYSTEM.tactics.upkeep(now, now.combatant(1))), 1)
    assert loaded(now) == 30
    now = do(now, order("change_weapon"))
    assert SYSTEM.status(now, now.combatant(1)).weapon == "Knife"


@pytest.mark.parametrize(("die", "at", "stance"), [(6, (8, 10), "standing"), (5, (5, 10), "prone")])
def test_a_leap_clears_a_low_wall_or_ends_in_a_fall(die, at, stance):
    now = fight(scar(ma=6), luger(), things=[wall(6, 0, 6, 20, top=0.9)])
    assert preview(now, order("leap", point=(9, 10))).breaches == ("That is 4 m, and Scar leaps 3 m.",)
    assert preview(now, order("leap", point=(8, 10))).chance == 0.5
    who = do(now, order("leap", point=(8, 10)), die).combatant(1)
    assert (who.at, who.stance) == (at, stance)


def test_failed_stunts_are_a_fall_and_a_drop():
    now = fight(scar(), luger())
    assert do(now, order("acrobatics", difficulty="difficult"), 10).combatant(1).stance == "prone"
    assert do(now, order("acrobatics", difficulty="easy"), 1).combatant(1).stance == "standing"
    assert sheet(do(now, order("juggle", what="weapon"), 1), 1).weapon(now.rules) is None


def test_a_task_roll_takes_no_go():
    now = do(fight(scar(), luger()), order("task", actor=2, stat="ref", skill="athletics"), 5)
    assert "Luger succeeds at a task.\n15, needing 15" in log(now)
    assert turn_of(now).acting == (1,)


def test_a_vehicle_carries_its_riders_and_covers_them():
    car = prop(3, 11, 7.4, 12.8, kind="car", material="car_body")
    now = fight(scar(), person("Koch", (4, 10), ref=8), luger("Light pistol", at=(25, 20)), things=[car])
    now = until(do(do(now, order("mount")), order("mount", actor=2)), 1)
    assert (left(now, 1), left(now, 2)) == (30, 0)
    assert defence_of(now, shot(1, actor=3))["cover"] == 2
    (x, y), seat = now.combatant(1).at, now.combatant(2).at
    now = do(now, Move(1, ((x + 25, y),)))
    assert now.combatant(2).at == pytest.approx((seat[0] + 25, seat[1]))
    who = do(now, order("dismount")).combatant(1)
    assert who.riding is None
    assert who.at[1] < 11


def test_a_hider_is_unseen_until_it_attacks_and_only_the_fooled_are_unaware():
    people = scar(hiding=True), luger(), luger(at=(15, 14), awareness=10)
    now = fight(*people, dice=(5, 1, 1))
    assert not now.combatant(1).hiding, "the second defender spotted him"
    assert [preview(now, shot(who)).prospects[0].checks[0].dice is None for who in (2, 3)] == [True, False]
    now = fight(*people[:2], dice=(5, 1))
    assert now.combatant(1).hiding
    now = do(now, shot(), 1, 3, 3)
    assert not now.combatant(1).hiding
    assert wounds(now) == [("torso", "flesh")]


def test_an_ambush_that_fools_nobody_gives_no_phase():
    assert turn_of(fight(scar(hiding=True), luger(), dice=(5, 5))).clock == "Turn 1, phase 1"


def test_hiders_can_be_looked_for():
    now = do(fight(scar(), luger()), order("hide", actor=2))
    assert preview(now, order("spot")).prospects[0].chance == pytest.approx(0.55)
    assert do(now, order("spot"), 4, 5).combatant(2).hiding
    assert not do(now, order("spot"), 5, 5).combatant(2).hiding


def test_combat_experience_wears_off():
    now = fight(scar(cool=7, firefights=5), luger(), options=["combat_experience"])
    assert attack_of(now, shot())["experience"] == -3
    assert sheet(do(now, Finish()), 1).firefights == 6
    assert "experience" not in attack_of(
        fight(scar(cool=10, firefights=9), luger(), options=["combat_experience"]), shot()
    )
    assert sheet(do(fight(scar()), Finish()), 1).firefights == 0


def test_a_hold_ends_when_the_two_are_parted():
    now = do(fight(scar(), luger(at=(6, 10))), order("hand_to_hand", 2, technique="grapple"), 10, 1)
    assert (left(now, 2), len(SYSTEM.figures(now, 1))) == (0, 1)
    assert SYSTEM.figures(now.without([1]), 1) == []
    assert left(do(now, Place(1, (1, 1))), 2) > 0
    assert left(do(now, order("let_go")), 2) > 0
