"""What gives a hider away."""

import pytest

from rules.actions.fight import Pass
from rules.fudge.model.character import army, person
from tests.support.fudge import BEST, LEVEL, WORST, ann, fight, foe, log, order, shooter, target, wounds
from tests.support.play import do


def hidden(gun, metres=3, **settings):
    return fight(shooter(gun=gun).but(hiding=True), target(metres), **settings)


@pytest.mark.parametrize(("gun", "metres"), [("Rifle", 3), ("Bow", 3), ("Dagger", 3), ("Club", 1)])
def test_even_a_miss_gives_a_hider_away(gun, metres):
    assert not do(hidden(gun, metres), order(), WORST).combatant(1).hiding


def test_so_do_a_grenade_and_suppression():
    lob = order("blast", target=None).but(point=(19, 20))
    assert not do(hidden("Grenade"), lob, BEST).combatant(1).hiding
    area = order("suppress", target=None).but(area=((12, 8), (16, 8), (16, 12)))
    assert not do(hidden("Assault rifle", rules="Firefight!"), area).combatant(1).hiding


def test_gunpoint_from_hiding_stays_hidden_until_the_shot():
    holding = do(hidden("Rifle", rules="Firefight!"), order("gunpoint"), LEVEL)
    assert holding.combatant(1).hiding
    assert not do(holding, order("fire_held")).combatant(1).hiding


def test_a_blow_declared_from_hiding_still_lands_on_the_unaware():
    declared = do(hidden("Club", 1, pacing="simultaneous"), order())
    landed = do(declared, Pass((2,)), LEVEL)
    assert "Fair beats Poor by 2" in log(landed)
    assert wounds(landed) == ["Hurt"]
    assert not landed.combatant(1).hiding


def test_a_battle_gives_a_hidden_army_away():
    ambush = fight(ann(army("Good", training="Great"), hiding=True), foe(army()))
    assert not do(ambush, order("battle"), LEVEL, LEVEL).combatant(1).hiding


@pytest.mark.parametrize("character", [person(), army()], ids=["person", "army"])
def test_anyone_can_stop_hiding(character):
    assert not do(fight(ann(character, hiding=True), target()), order("come_out")).combatant(1).hiding
