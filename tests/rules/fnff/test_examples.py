"""The worked examples of the rules, each under its own name."""

import pytest

from rules.actions.fight import Pass
from rules.actions.movement import Face, Move, cost_of
from rules.engine.apply import preview, turn_of
from rules.fnff import SYSTEM
from rules.fnff.model.fight import combat_state
from rules.fnff.turn import movement
from tests.support.floors.floor_plans import area, prop, wall
from tests.support.fnff import (
    MISS,
    attack_of,
    defence_of,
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
from tests.support.play import do


def test_phases_follow_reflexes():
    encounter = fight(*(person(f"REF {ref}", (2, 2 + n), ref=ref) for n, ref in enumerate((10, 9, 8, 5, 5, 4))))
    goes = {1: [], 2: [], 3: []}
    while (turn := turn_of(encounter)).number == 1:
        if next(slot for slot in turn.slots if slot.state == "now").note != "moves only":
            goes[turn.phase].append([sheet(encounter, who).ref for who in turn.acting])
        encounter = do(encounter, Pass(turn.acting))
    assert goes == {1: [[10], [9], [8]], 2: [[10], [9], [8], [5, 5]], 3: [[10], [9], [8], [5, 5], [4]]}


def test_equal_reflexes_shoot_each_other():
    encounter = wait_for(fight(scar("Hunting rifle", ref=5), luger("Hunting rifle")), 1)
    assert preview(encounter, shot()).button == "Declare"
    encounter = do(encounter, shot())
    assert not wounds(encounter)
    encounter = do(encounter, shot(1, actor=2), *(10, 1, 3, 20) * 2)
    assert sheet(encounter, 1).dead
    assert sheet(encounter, 2).dead


def test_run_is_split_over_phases():
    encounter = fight(scar(ma=6), luger(), things=[area("terrain", 0, 0, 60, 60, terrain="rubble")])
    who = encounter.combatant(1)
    assert movement.run(who.character, encounter.rules) == 30
    assert SYSTEM.allowance(encounter, who).left == 10
    assert cost_of(encounter, who, ((5, 10), (5, 15))) == pytest.approx(10)
    assert movement.leap(who.character, encounter.rules) == 3


def test_tie_misses():
    encounter = fight(scar(), luger())
    card = preview(encounter, shot())
    assert (card.checks[0].total, card.targets[0].checks[0].total) == (14, 11)
    assert card.chance == pytest.approx(0.72)
    assert "a miss (18 against 18)" in log(do(encounter, shot(), 4, 7))


def test_aim_carries_across_turns():
    encounter = wait_for(wait_for(fight(scar(ref=8), luger()), 1), 1)
    assert turn_of(encounter).phase == 3
    encounter = until(do(until(do(encounter, order("aim")), 1), order("aim")), 1)
    assert turn_of(encounter).clock == "Turn 2, phase 2"
    assert attack_of(encounter, shot())["aim"] == 4


def test_called_shot_halves_the_total():
    assert "(10 against 12)" in log(do(fight(scar(), luger()), shot(called="head"), 7, 1))


@pytest.mark.parametrize(("die", "margin", "rounds"), [(1, 2, 2), (6, 7, 3)])
def test_burst_hits_by_margin(die, margin, rounds):
    encounter = fight(scar("Submachine gun", rifle=4), luger())
    encounter = do(encounter, shot(fire="burst"), die, 4, *[3] * rounds, *[2] * rounds)
    assert f"({13 + margin} against 13)" in log(encounter)
    assert wounds(encounter) == [("torso", "flesh")] * rounds
    assert loaded(encounter) == 27


def test_suppression_hits_nearest_first():
    encounter = fight(scar("Submachine gun"), luger(at=(16, 10)), luger(at=(13, 10)), luger(at=(14, 10)))
    encounter = do(encounter, order("suppress", point=(15, 10), rounds="2"), 10, 1, 1, 1, 3, 3, 2, 2)
    assert [len(wounds(encounter, who)) for who in (3, 4, 2)] == [1, 1, 0]


def test_crossing_suppression_draws_fire():
    encounter = fight(scar("Submachine gun"), luger(at=(15, 6), ma=6))
    encounter = do(encounter, order("suppress", point=(15, 10)), 1)
    encounter = do(encounter, Move(2, ((15, 14),)), 10)
    assert log(encounter).count("Luger's defence") == 1
    assert encounter.combatant(2).at == (15, 14)


def test_shotgun_splits_damage():
    encounter = do(fight(scar("Shotgun"), luger()), shot(), 10, 1, 1, 14, 1, 1)
    assert "Left arm (half): 7 damage, Serious\nTorso (half): 7 damage, Serious" in log(encounter)


def test_pillar_shields_from_grenade():
    pillar = prop(21.6, 9.6, 22.4, 10.4, kind="pillar", height=4, material="stone")
    encounter = fight(
        scar("Grenade", athletics=5), luger(at=(20, 14)), luger(at=(24, 10)), luger(at=(20, 3.5)), things=[pillar]
    )
    throw = order("throw_grenade", point=(20, 10))
    assert [row.target for row in preview(encounter, throw).targets] == [2]
    encounter = do(encounter, throw, 10, 3, 8)
    assert [wounds(encounter, who) for who in (2, 3, 4)] == [[("torso", "flesh")], [], []]


def test_hidden_legs_are_rerolled():
    encounter = fight(scar(), luger(), things=[wall(14.5, 8, 14.5, 12, top=1.0)])
    damage = 4  # It is asked for together with the first location.
    assert wounds(do(encounter, shot(), 10, 1, 8, damage, 9, 3)) == [("torso", "flesh")]


def test_martial_kick_is_bludgeoning():
    encounter = fight(scar(body=8, martial_arts=5), luger(at=(6, 10)))
    encounter = do(encounter, order("hand_to_hand", 2, technique="kick", blows="one"), 10, 1, 3, 9, 1)
    assert "Torso (÷5): 3 damage, Flesh" in log(encounter)


def test_blade_halves_modern_armour():
    encounter = fight(scar("Sword"), luger(at=(6, 10), armour=["Vest"]))
    assert "Torso: 12 damage less 5 stopped, Serious" in log(
        do(encounter, order("hand_to_hand", 2, blows="one"), 10, 1, 3, 12, 1)
    )


@pytest.mark.parametrize(("body", "level", "saves"), [(2, "critical", [1]), (6, "serious", [1]), (8, "flesh", [])])
def test_wound_depends_on_body(body, level, saves):
    assert wounds(do(fight(scar(), luger(body=body)), shot(), 10, 1, 3, 5, *saves)) == [("torso", level)]


def test_turning_costs_two():
    encounter = fight(scar(), luger("Light pistol", facing=0, ref=8, athletics=2))
    encounter = do(encounter, shot(), 10, *MISS)
    assert "Turning round −2" in log(encounter)
    assert encounter.combatant(2).facing == 180
    assert defence_of(encounter, shot())["turning"] == -2
    encounter = wait_for(encounter, 2)
    assert attack_of(encounter, shot(1, actor=2))["turning"] == -2
    encounter = wait_for(encounter, 2)
    assert not combat_state(encounter, 2).turned
    assert "turning" not in attack_of(encounter, shot(1, actor=2))


def test_turning_the_token_first_still_costs():
    encounter = fight(scar(facing=180), luger())
    turned = do(encounter, Face(1, 0))
    assert attack_of(turned, shot())["turning"] == -2
    assert preview(turned, shot()).chance == preview(encounter, shot()).chance == pytest.approx(0.55)
    assert attack_of(do(encounter, Move(1, ((6, 10),))), shot())["turning"] == -2
    assert "turning" not in attack_of(wait_for(turned, 1), shot())


def test_aim_needs_a_mark():
    encounter = fight(scar(), luger(), luger(at=(15, 14)))
    for _ in range(2):
        encounter = until(do(encounter, order("aim", 2)), 1)
    assert attack_of(encounter, shot())["aim"] == 4
    assert "aim" not in attack_of(encounter, shot(3))
    assert "aim" not in attack_of(do(encounter, shot(3), *MISS), shot())
    assert "aim" not in attack_of(do(encounter, Move(1, ((5, 11),))), shot())


def test_driven_car_is_harder_to_hit():
    encounter = fight(scar(), luger(at=(15, 10)), things=[prop(13, 9, 17, 11, kind="car")])
    car = encounter.map.floors[0].props[0].id
    encounter = encounter.with_combatants(encounter.combatant(2).but(riding=car))
    at_the_car = order("break_something", thing=car)
    parked = defence_of(encounter, at_the_car)

    driven = wait_for(do(wait_for(encounter, 2), Move(2, ((16, 10),))), 1)
    assert defence_of(driven, at_the_car) == parked | {"moving": 2} != parked
    assert defence_of(wait_for(driven, 1), at_the_car) == parked


def test_ambush_gives_a_free_phase():
    encounter = fight(scar(ref=2, stealth=5, hiding=True), luger(ref=10, awareness=2), dice=(7, 5))
    assert "Stealth 17 against Luger's Awareness 12" in log(encounter)
    assert (turn_of(encounter).title, turn_of(encounter).acting) == ("Ambush", (1,))
    encounter = do(encounter, Pass((1,)))
    assert (turn_of(encounter).clock, turn_of(encounter).acting) == ("Turn 1, phase 1", (2,))
