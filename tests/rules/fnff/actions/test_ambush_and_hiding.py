import pytest

from rules.engine.apply import preview, turn_of
from tests.support.fnff import (
    fight,
    luger,
    order,
    scar,
    shot,
    wounds,
)
from tests.support.play import do


def test_a_hider_is_unseen_until_it_attacks_and_only_the_fooled_are_unaware():
    people = scar(hiding=True), luger(), luger(at=(15, 14), awareness=10)
    encounter = fight(*people, dice=(5, 1, 1))
    assert not encounter.combatant(1).hiding, "the second defender spotted him"
    assert [preview(encounter, shot(who)).targets[0].checks[0].dice is None for who in (2, 3)] == [True, False]
    encounter = fight(*people[:2], dice=(5, 1))
    assert encounter.combatant(1).hiding
    encounter = do(encounter, shot(), 1, 3, 3)
    assert not encounter.combatant(1).hiding
    assert wounds(encounter) == [("torso", "flesh")]


def test_an_ambush_that_fools_nobody_gives_no_phase():
    assert turn_of(fight(scar(hiding=True), luger(), dice=(5, 5))).clock == "Turn 1, phase 1"


def test_hiders_can_be_looked_for():
    encounter = do(fight(scar(), luger()), order("hide", actor=2))
    assert preview(encounter, order("spot")).targets[0].chance == pytest.approx(0.55)
    assert do(encounter, order("spot"), 4, 5).combatant(2).hiding
    assert not do(encounter, order("spot"), 5, 5).combatant(2).hiding
