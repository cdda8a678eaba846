import pytest

from rules.actions.fight import Pass
from rules.engine.apply import preview, turn_of
from rules.fnff import SYSTEM
from tests.support.fnff import (
    attack_of,
    defence_of,
    fight,
    loaded,
    luger,
    offered,
    order,
    scar,
    shot,
    until,
    wait_for,
)
from tests.support.play import do


def test_aim_counts_only_the_phases_in_which_one_acts():
    encounter = until(do(wait_for(fight(scar(ref=4), luger(ref=2)), 1), Pass((1, 2))), 1)
    encounter = do(encounter, order("aim"))
    for _ in range(2):
        encounter = wait_for(until(encounter, 1), 1)
    assert turn_of(encounter).clock == "Turn 2, phase 3"
    assert attack_of(encounter, shot())["aim"] == 2
    assert "aim" not in attack_of(wait_for(encounter, 1), shot())


@pytest.mark.parametrize(("options", "bonus"), [([], 8), (["aim_is_limited"], 6)])
def test_aim_may_be_limited(options, bonus):
    encounter = fight(scar(), luger(), options=options)
    for _ in range(4):
        encounter = until(do(encounter, order("aim")), 1)
    assert attack_of(encounter, shot())["aim"] == bonus


def test_a_guard_lasts_until_the_next_action_and_a_parry_stops_no_bullet():
    encounter = fight(scar(), luger("Light pistol", at=(6, 10)))
    dodging, parrying = until(do(encounter, order("dodge")), 1), do(encounter, order("parry"))
    assert defence_of(dodging, shot(1, actor=2))["dodge"] == 2
    assert "dodge" not in defence_of(do(dodging, order("aim")), shot(1, actor=2))
    assert "parry" not in defence_of(parrying, shot(1, actor=2))
    assert defence_of(parrying, order("hand_to_hand", 1, actor=2))["parry"] == 3


def test_a_feint_helps_only_the_next_action():
    encounter = until(do(fight(scar("Knife"), luger(at=(6, 10))), order("feint")), 1)
    assert attack_of(encounter, order("hand_to_hand", 2))["feint"] == 2
    assert "feint" not in attack_of(wait_for(encounter, 1), order("hand_to_hand", 2))
    assert preview(fight(scar()), order("feint")).breaches


def test_an_empty_gun_is_reloaded_and_another_is_drawn():
    encounter = fight(scar("Submachine gun", "Knife"), luger(athletics=10, ref=7))
    encounter = until(do(encounter, shot(fire="auto"), 1, 10), 1)
    assert preview(encounter, shot()).refusal == "Submachine gun is empty. Reload first."
    assert offered(encounter)["reload"].group == ""
    encounter = until(do(encounter, SYSTEM.tactics.upkeep(encounter, encounter.combatant(1))), 1)
    assert loaded(encounter) == 30
    encounter = do(encounter, order("change_weapon"))
    assert SYSTEM.describe(encounter, encounter.combatant(1)).weapon == "Knife"
