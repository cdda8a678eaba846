"""Poor light, by the numbers."""

import pytest

from maps.model.map import Lamp
from rules.actions.fight import Begin
from rules.engine.apply import preview
from tests.support.fnff import fight, luger, order, scar, shot, staged
from tests.support.play import do


def lit(encounter, ambient):
    return encounter.but(map=encounter.map.with_floor(encounter.map.floors[0].but(ambient=ambient)))


def test_dim_light_changes_the_odds():
    by_day = fight(scar(), luger())
    assert [preview(lit(by_day, level), shot()).chance for level in ("bright", "dim")] == pytest.approx([0.72, 0.55])


def test_a_target_who_notices_a_shot_from_the_dark_does_not_turn():
    encounter = lit(fight(scar(), luger(facing=120, awareness=5), things=[Lamp(at=(15, 10), dim=5)]), "dark")
    after = do(encounter, shot(), 10, 1, 10)
    assert "Luger notices the attack from the dark." in [event.text for event in after.log.events()]
    assert after.combatant(2).facing == 120


def test_no_location_is_called_on_someone_unseen():
    encounter = fight(scar(), luger())
    offered = [[choice.label for choice in preview(lit(encounter, level), shot()).choices] for level in ("dim", "dark")]
    assert ["Called shot" in labels for labels in offered] == [True, False]


@pytest.mark.parametrize(("ambient", "surprised"), [("bright", "nobody"), ("dim", "nobody"), ("dark", "Luger")])
def test_the_dark_helps_an_ambush(ambient, surprised):
    start = lit(staged(scar(hiding=True, intelligence=5, stealth=2), luger(intelligence=5, awareness=2)), ambient)
    assert f"Scar surprises {surprised}." in [event.text for event in do(start, Begin(), 3, 8).log.events()]


def test_a_lamp_is_a_small_object():
    encounter = lit(fight(scar(), luger(at=(30, 30)), things=[Lamp(at=(15, 10))]), "dark")
    at_it = order("shoot_lamp", thing=1)
    (to_beat,) = preview(encounter, at_it).targets[0].checks
    assert to_beat.total == 18
    assert [do(encounter, at_it, die).map.floors[0].lamps[0].broken for die in (4, 5)] == [False, True]
