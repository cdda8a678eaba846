"""The worked examples of the rules, each under its own name."""

import pytest

from rules.actions.fight import Pass
from rules.actions.movement import Move, cost_of
from rules.engine import preview, turn_of
from rules.fnff import SYSTEM, pace
from rules.fnff.fight import footing
from tests.maps.plans import area, prop, wall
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
    until,
    wait_for,
    wounds,
)


def test_phases_follow_reflexes():
    now = fight(*(person(f"REF {ref}", (2, 2 + n), ref=ref) for n, ref in enumerate((10, 9, 8, 5, 5, 4))))
    goes = {1: [], 2: [], 3: []}
    while (turn := turn_of(now)).number == 1:
        if next(slot for slot in turn.slots if slot.state == "now").note != "moves only":
            goes[turn.phase].append([sheet(now, who).ref for who in turn.acting])
        now = do(now, Pass(turn.acting))
    assert goes == {1: [[10], [9], [8]], 2: [[10], [9], [8], [5, 5]], 3: [[10], [9], [8], [5, 5], [4]]}


def test_equal_reflexes_shoot_each_other():
    now = wait_for(fight(scar("Hunting rifle", ref=5), luger("Hunting rifle")), 1)
    assert preview(now, shot()).button == "Declare"
    now = do(now, shot())
    assert not wounds(now)
    now = do(now, shot(1, actor=2), *(10, 1, 3, 20) * 2)
    assert sheet(now, 1).dead
    assert sheet(now, 2).dead


def test_run_is_split_over_phases():
    now = fight(scar(ma=6), luger(), things=[area("terrain", 0, 0, 60, 60, terrain="rubble")])
    who = now.combatant(1)
    assert pace.run(who.character, now.rules) == 30
    assert SYSTEM.allowance(now, who).left == 10
    assert cost_of(now, who, ((5, 10), (5, 15))) == pytest.approx(10)
    assert pace.leap(who.character, now.rules) == 3


def test_tie_misses():
    now = fight(scar(), luger())
    card = preview(now, shot())
    assert (card.checks[0].total, card.prospects[0].checks[0].total) == (14, 11)
    assert card.chance == pytest.approx(0.72)
    assert "a miss (18 against 18)" in log(do(now, shot(), 4, 7))


def test_aim_carries_across_turns():
    now = wait_for(wait_for(fight(scar(ref=8), luger()), 1), 1)
    assert turn_of(now).phase == 3
    now = until(do(until(do(now, order("aim")), 1), order("aim")), 1)
    assert turn_of(now).clock == "Turn 2, phase 2"
    assert attack_of(now, shot())["aim"] == 4


def test_called_shot_halves_the_total():
    assert "(10 against 12)" in log(do(fight(scar(), luger()), shot(called="head"), 7, 1))


@pytest.mark.parametrize(("die", "margin", "rounds"), [(1, 2, 2), (6, 7, 3)])
def test_burst_hits_by_margin(die, margin, rounds):
    now = fight(scar("Submachine gun", rifle=4), luger())
    now = do(now, shot(fire="burst"), die, 4, *[3] * rounds, *[2] * rounds)
    assert f"({13 + margin} against 13)" in log(now)
    assert wounds(now) == [("torso", "flesh")] * rounds
    assert loaded(now) == 27


def test_suppression_hits_nearest_first():
    now = fight(scar("Submachine gun"), luger(at=(16, 10)), luger(at=(13, 10)), luger(at=(14, 10)))
    now = do(now, order("suppress", point=(15, 10), rounds="2"), 10, 1, 1, 1, 3, 3, 2, 2)
    assert [len(wounds(now, who)) for who in (3, 4, 2)] == [1, 1, 0]


def test_crossing_suppression_draws_fire():
    now = fight(scar("Submachine gun"), luger(at=(15, 6), ma=6))
    now = do(now, order("suppress", point=(15, 10)), 1)
    now = do(now, Move(2, ((15, 14),)), 10)
    assert log(now).count("Luger's defence") == 1
    assert now.combatant(2).at == (15, 14)


def test_shotgun_splits_damage():
    now = do(fight(scar("Shotgun"), luger()), shot(), 10, 1, 1, 14, 1, 1)
    assert "Left arm (half): 7 damage, Serious\nTorso (half): 7 damage, Serious" in log(now)


def test_pillar_shields_from_grenade():
    pillar = prop(21.6, 9.6, 22.4, 10.4, kind="pillar", height=4, material="stone")
    now = fight(
        scar("Grenade", athletics=5), luger(at=(20, 14)), luger(at=(24, 10)), luger(at=(20, 3.5)), things=[pillar]
    )
    throw = order("throw_grenade", point=(20, 10))
    assert [each.target for each in preview(now, throw).prospects] == [2]
    now = do(now, throw, 10, 3, 8)
    assert [wounds(now, who) for who in (2, 3, 4)] == [[("torso", "flesh")], [], []]


def test_hidden_legs_are_rerolled():
    now = fight(scar(), luger(), things=[wall(14.5, 8, 14.5, 12, top=1.0)])
    damage = 4  # It is asked for together with the first location.
    assert wounds(do(now, shot(), 10, 1, 8, damage, 9, 3)) == [("torso", "flesh")]


def test_martial_kick_is_bludgeoning():
    now = fight(scar(body=8, martial_arts=5), luger(at=(6, 10)))
    now = do(now, order("hand_to_hand", 2, technique="kick", blows="one"), 10, 1, 3, 9, 1)
    assert "Torso (÷5): 3 damage, Flesh" in log(now)


def test_blade_halves_modern_armour():
    now = fight(scar("Sword"), luger(at=(6, 10), armour=["Vest"]))
    assert "Torso: 12 damage less 5 stopped, Serious" in log(
        do(now, order("hand_to_hand", 2, blows="one"), 10, 1, 3, 12, 1)
    )


@pytest.mark.parametrize(("body", "level", "saves"), [(2, "critical", [1]), (6, "serious", [1]), (8, "flesh", [])])
def test_wound_depends_on_body(body, level, saves):
    assert wounds(do(fight(scar(), luger(body=body)), shot(), 10, 1, 3, 5, *saves)) == [("torso", level)]


def test_turning_costs_two():
    now = fight(scar(), luger("Light pistol", facing=0, ref=8, athletics=2))
    now = do(now, shot(), 10, *MISS)
    assert "Turning round -2" in log(now)
    assert now.combatant(2).facing == 180
    assert defence_of(now, shot())["turning"] == -2
    now = wait_for(now, 2)
    assert attack_of(now, shot(1, actor=2))["turning"] == -2
    now = wait_for(now, 2)
    assert not footing(now, 2).turned
    assert "turning" not in attack_of(now, shot(1, actor=2))


def test_ambush_gives_a_free_phase():
    now = fight(scar(ref=2, stealth=5, hiding=True), luger(ref=10, awareness=2), dice=(7, 5))
    assert "Stealth 17 against Luger 12" in log(now)
    assert (turn_of(now).title, turn_of(now).acting) == ("Ambush", (1,))
    now = do(now, Pass((1,)))
    assert (turn_of(now).clock, turn_of(now).acting) == ("Turn 1, phase 1", (2,))
