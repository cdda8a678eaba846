from rules.dice.modifiers import Overrides
from rules.engine.apply import preview, turn_of
from rules.fnff import SYSTEM
from rules.fnff.model.fight import combat_state
from tests.support.fnff import (
    fight,
    luger,
    order,
    scar,
    wait_for,
    wounds,
)
from tests.support.play import do


def test_a_break_needs_a_grapple_and_finds_a_limb():
    encounter, wrench = (
        fight(scar(martial_arts=9), luger(at=(6, 10), ref=8, athletics=0)),
        order("hand_to_hand", 2, technique="break"),
    )
    assert preview(encounter, wrench).refusal == "A break needs a grapple first."
    encounter = do(do(encounter, order("hand_to_hand", 2, technique="grapple"), 5, 5), wrench, 5, 5, 3, 6, 5, 1)
    assert wounds(encounter) == [("right_arm", "flesh")]
    escape = SYSTEM.tactics.upkeep(encounter, encounter.combatant(2))
    assert preview(encounter, escape).chance == 0
    bribed = escape.but(overrides=Overrides(off=(("hold", "martial_arts"),)))
    assert SYSTEM.figures(do(encounter, bribed, 2, 1), 1)
    assert not SYSTEM.figures(do(encounter, bribed, 3, 1), 1)


def test_a_throw_floors_and_stuns():
    encounter = do(fight(scar(), luger(at=(6, 10))), order("hand_to_hand", 2, technique="throw"), 10, 1, 3, 2, 2)
    assert (encounter.combatant(2).stance, SYSTEM.describe(encounter, encounter.combatant(2)).tags) == (
        "prone",
        ("stunned",),
    )
    assert turn_of(wait_for(encounter, 2)).clock == "Turn 1, phase 3"


def test_hand_to_hand_needs_reach():
    shown = preview(fight(scar("Knife"), luger()), order("hand_to_hand", 2))
    assert (shown.breaches, shown.chance) == (("Luger is 10 m away. Move next to them first.",), None)


def test_a_grapple_offers_to_hold_and_stops_a_runner():
    encounter = fight(scar(), luger(at=(6, 10)))
    encounter = encounter.but(
        fight=encounter.fight.but(
            footings={**encounter.fight.footings, 2: combat_state(encounter, 2).but(gait="running")}
        )
    )
    grapple = order("hand_to_hand", 2, technique="grapple")
    assert {outcome.label for outcome in SYSTEM.tactics.outcomes(encounter, grapple)} == {"Miss", "Held"}
    assert combat_state(do(encounter, grapple, 10, 1), 2).gait == "still"
