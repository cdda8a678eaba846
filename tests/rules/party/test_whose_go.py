"""Whose go the table says it is, while the real go belongs to someone unseen."""

import pytest

from rules.actions.cast import Add
from rules.actions.fight import Act, Begin, Pass
from rules.engine import turn_of
from rules.fnff.character import Wound
from rules.orders import Order
from rules.scenes.table import table_scene
from tests.rules.party.house import ATTIC, do, house, person

ADA, BO, THUG, SNIPER = 1, 2, 3, 4


def fight(*refs, seed=0):
    start = do(house().but(seed=seed), Add((person("fnff", "Sniper", ATTIC, 2),)))
    cast = (each.but(character=each.character.but(ref=ref)) for each, ref in zip(start.combatants, refs, strict=True))
    return do(start.with_combatants(*cast), Begin())


@pytest.mark.parametrize("seed", range(6))
def test_an_attack_that_waits_for_an_unseen_equal_is_not_guessed_at(seed):
    declared = do(fight(10, 8, 9, 10, seed=seed), Act(Order(actor=ADA, action="shoot", target=THUG)))
    assert turn_of(declared).acting == (SNIPER,)
    assert table_scene(declared, 1).up == "Thug"


@pytest.mark.parametrize("seed", range(6))
def test_a_death_save_not_yet_rolled_drops_nobody(seed):
    start = fight(12, 11, 10, 9, seed=seed)
    ada = start.combatant(ADA)
    now = start.with_combatants(
        ada.but(character=ada.character.but(body=2, wounds=(Wound(location="torso", level="mortal"),)))
    )
    now = do(now.but(fight=now.fight.but(phase=3)), Pass((ADA,)), Pass((BO,)), Pass((THUG,)))
    assert turn_of(now).acting == (SNIPER,)
    assert table_scene(now, 1).up == "Ada"
