"""Whose go the table says it is, while the real go belongs to someone unseen."""

import pytest

from rules.actions.combatants import Add
from rules.actions.fight import Act, Begin, Pass
from rules.engine.apply import turn_of
from rules.engine.orders import Order
from rules.fnff.model.character import Wound
from rules.model.watch import Watch
from rules.scenes.table import table_scene
from tests.support.play import as_gm
from tests.support.ready.house import ATTIC, house
from tests.support.stage import ready_made

ADA, BO, THUG, SNIPER = 1, 2, 3, 4


def fight(*refs, seed=0):
    start = as_gm(house().but(seed=seed), Add((ready_made("fnff", "Sniper", ATTIC, 2),)))
    cast = (each.but(character=each.character.but(ref=ref)) for each, ref in zip(start.combatants, refs, strict=True))
    return as_gm(start.with_combatants(*cast), Begin())


@pytest.mark.parametrize("seed", range(6))
def test_an_attack_that_waits_for_an_unseen_equal_is_not_guessed_at(seed):
    declared = as_gm(fight(10, 8, 9, 10, seed=seed), Act(Order(actor=ADA, action="shoot", target=THUG)))
    assert turn_of(declared).acting == (SNIPER,)
    assert table_scene(declared, 1).up == "Thug"


@pytest.mark.parametrize("seed", range(6))
def test_a_death_save_not_yet_rolled_drops_nobody(seed):
    start = fight(12, 11, 10, 9, seed=seed)
    ada = start.combatant(ADA)
    now = start.with_combatants(
        ada.but(character=ada.character.but(body=2, wounds=(Wound(location="torso", level="mortal"),)))
    )
    now = as_gm(now.but(fight=now.fight.but(phase=3)), Pass((ADA,)), Pass((BO,)), Pass((THUG,)))
    assert turn_of(now).acting == (SNIPER,)
    assert table_scene(now, 1).up == "Ada"


def test_who_is_next_is_told_across_phases_and_is_never_someone_unseen():
    now, told = fight(12, 11, 10, 14), []
    while turn_of(now).number == 1:
        if SNIPER not in turn_of(now).acting:
            told.append((table_scene(now, 1).up, table_scene(now, 1).following))
        now = as_gm(now, Pass(turn_of(now).acting))
    assert told == [("Ada", "Bo"), ("Bo", ""), ("Thug", "Ada")] * 3


@pytest.mark.parametrize("state", ["unaware", "alert"])
def test_a_guard_is_not_named_as_next_whether_or_not_its_go_will_be_passed(state):
    now = fight(12, 10, 11, 9)
    now = now.with_combatants(now.combatant(THUG).but(watch=Watch(state=state)))
    assert (table_scene(now, 1).up, table_scene(now, 1).following) == ("Ada", "")
