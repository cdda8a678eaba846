"""Initiative, actions, movement, and hand to hand."""

import pytest

from rules.actions.combatants import Add
from rules.actions.fight import Begin
from rules.actions.movement import Move
from rules.engine.apply import preview, turn_of
from rules.fnff2020 import SYSTEM
from tests.support.fnff import log, order, sheet
from tests.support.fnff2020 import TORSO, act, ash, fight, modifiers, next_round, shot, staged, vogel
from tests.support.play import acting, do, values


def in_order(encounter):
    return [(slot.who[0], slot.note) for slot in turn_of(encounter).slots]


def test_initiative_is_rolled_each_round_with_combat_sense_and_cyberware():
    start = do(staged(ash(combat_sense=2), vogel(ref=9, cyberware=["Reflex booster"])), Begin(), 7, 3)
    assert in_order(start) == [(1, "Initiative 17"), (2, "Initiative 14")]
    assert in_order(next_round(start, 1, 10)) == [(2, "Initiative 21"), (1, "Initiative 11")]


def test_a_newcomer_rolls_and_does_not_break_into_a_go_that_is_under_way():
    start = do(fight(ash(), vogel()), Move(1, ((5, 11),)))
    joined = do(start, Add((vogel(name="Quick", at=(20, 20), ref=15),)), 10)
    assert [who for who, _ in in_order(joined)] == [1, 3, 2]


def test_a_fast_draw_gains_three_and_costs_three():
    start = fight(ash(combat_sense=0), vogel(ref=10))
    drawn = do(start, order("fast_draw"))
    assert (acting(start), acting(drawn), modifiers(drawn, shot())["fast_draw"]) == ((2,), (1,), -3)


def test_anyone_may_wait_and_cut_in():
    waiting = do(fight(ash(), vogel()), order("delay"))
    assert (acting(waiting), acting(do(waiting, order("act_now")))) == ((2,), (1,))


def test_a_walk_is_free_and_a_run_is_an_action():
    start = fight(ash(ma=6), vogel(at=(30, 10)))
    reach = SYSTEM.allowance(start, start.combatant(1))
    assert (reach.free, reach.left) == pytest.approx((6, 18))
    walked = do(start, Move(1, ((11, 10),)))
    assert modifiers(walked, shot()) == {"ref": 8, "handgun": 5}
    ran = do(do(walked, Move(1, ((13, 10),))), Move(1, ((15, 10),)))
    assert modifiers(ran, shot()) == {"ref": 8, "handgun": 5, "actions": -3, "running": -3}


def test_an_action_ends_the_go_unless_the_card_keeps_it():
    start = fight(ash(), vogel(at=(45, 10)))
    assert preview(start, shot()).goes_on == "Then move, or act again at −3"
    assert (acting(do(start, shot(keep=False), 2)), acting(do(start, shot(), 2))) == ((2,), (1,))


def brawl(**figures):
    return fight(ash("Knife", brawling=4, melee=4, in_hand=-1, **figures), vogel("Club", at=(6, 10), ref=7, melee=5))


def blow(technique, **more):
    return act("hand_to_hand", 2, technique=technique, **more)


def test_the_attacker_must_win():
    assert values(preview(brawl(), blow("kick")).targets[0].checks[0]) == {"ref": 7, "melee": 5}
    assert "a miss (17 against 17)" in log(do(brawl(), blow("kick"), 5, 5))
    assert sheet(do(brawl(), blow("kick"), 6, 5, TORSO, 6, 1)).damage == 4


def test_dodging_is_minus_two_to_a_blow_and_nothing_to_a_shot():
    start = do(fight(ash(), vogel(at=(6, 10))), act("dodge", actor=2), anyway=True)
    assert modifiers(start, blow("strike"))["dodging"] == -2
    assert "dodging" not in modifiers(start, shot())


def test_strength_and_martial_arts_add_to_damage():
    assert preview(brawl(body=10, martial_arts=5), blow("strike")).notes[0] == "1d3+7 damage."
    after = do(brawl(body=10, martial_arts=5), blow("strike"), 9, 2, TORSO, 2, 1)
    rolls = [rolled for event in after.log.events() for rolled in event.rolls if rolled.purpose == "damage"]
    assert [rolled.working for rolled in rolls] == ["+ 7 = 9"]


def test_a_throw_floors_and_asks_a_save_at_minus_two():
    after = do(brawl(), blow("throw"), 9, 2, TORSO, 3, 5)
    assert (after.combatant(2).stance, sheet(after).state) == ("prone", "stunned")
    assert "needing 4 or less" in log(after)


def test_a_sweep_floors_and_a_disarm_empties_the_hand():
    assert do(brawl(), blow("sweep"), 9, 2).combatant(2).stance == "prone"
    assert sheet(do(brawl(), blow("disarm"), 9, 2)).in_hand == -1


def test_a_choke_needs_a_grapple_and_hurts_each_round_until_the_escape():
    assert "choke" not in [option.value for option in preview(brawl(), blow("kick")).choices[0].options]
    choked = do(do(brawl(), blow("grapple"), 9, 2), blow("choke"), 9, 2, 4, 1)
    assert sheet(choked).damage == 2
    assert "pinned" in preview(choked, act("hand_to_hand", 1, actor=2)).breaches[-1]
    again = next_round(choked, 4, 1, 5, 5)
    assert sheet(again).damage == 4
    free = do(again, act("escape", actor=2), 9, 2, anyway=True)
    assert sheet(next_round(free, 5, 5)).damage == 4


def test_initiative_is_not_run_together_with_a_number_in_a_name():
    after = next_round(fight(ash(), vogel()), 1, 10)
    assert "Initiative: Ash (19), Vogel (15)." in log(after)
