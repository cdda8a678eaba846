"""Whatever extra actions drag below Terrible fails without a roll."""

import pytest

from rules.actions.fight import Pass
from rules.engine.apply import preview
from rules.fudge.model.character import person
from rules.fudge.model.fight import with_combat_state
from rules.fudge.model.traits import HOPELESS
from tests.support.fudge import BEST, LEVEL, WORST, card, defence, fight, foe, log, order, shooter, status, wounds
from tests.support.play import do

AROUND_ANN = ((8, 8), (12, 8), (12, 12), (8, 12))
BOB = {"actor": 2, "target": 1}


def hurrying(actions, facing=0):
    """Ann, Fair but for her gun, has declared so many actions. Bob is up."""
    start = fight(shooter("Legendary"), foe(person("Fair", {}, ["Assault rifle"]), 3), rules="Firefight!")
    after = do(do(start, order(actions=actions), WORST, BEST), Pass((1,)))
    return after.with_combatants(after.combatant(1).but(facing=facing))


def test_the_panel_counts_the_actions_left():
    start = fight(shooter(), foe(person(), 3), rules="Firefight!")
    assert status(start, 1).weapon == "Medium handgun"
    assert status(do(start, order(actions=3), WORST, BEST), 1).weapon == "Medium handgun · 2 actions left"


def test_a_defence_at_terrible_is_rolled_and_one_below_it_is_not():
    assert defence(hurrying(4), **BOB).shown == "Terrible"
    assert wounds(do(hurrying(4), order(**BOB), LEVEL, BEST), 1) == []
    assert defence(hurrying(5), **BOB).shown == "Fails"
    assert card(hurrying(5), **BOB).chance == pytest.approx(76 / 81)
    assert "Fair beats Poor by 2" in log(do(hurrying(5), order(**BOB), LEVEL))


def test_an_attack_from_behind_goes_unnoticed():
    four, five = (with_combat_state(hurrying(actions, facing=180), 1, aware_of=()) for actions in (4, 5))
    assert (labels(four)[0], labels(five)[0]) == ("Notices on Fair", "Difficulty")


def labels(encounter):
    return [check.label for check in card(encounter, **BOB).targets[0].checks]


def test_grit_fails():
    held = order("suppress", actor=2, target=None).but(area=AROUND_ANN)
    assert preview(hurrying(5), held).targets[0].chance == 1
    assert "too many actions for a Grit check" in log(do(do(hurrying(5), held), order(actions=5)))


def test_suppressing_dodging_and_breaking_free_are_refused():
    start = fight(shooter(gun="Assault rifle"), foe(person()), rules="Firefight!", out_of_turn=True)
    grabbed = with_combat_state(start, 2, grabbing=1)
    for action in ("suppress", "dodge", "break_free"):
        tried = order(action, target=None).but(area=AROUND_ANN)
        assert preview(grabbed, tried.choosing(actions="4")).refusal == ""
        assert preview(grabbed, tried.choosing(actions="5")).refusal == HOPELESS
