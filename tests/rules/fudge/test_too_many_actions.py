"""Whatever extra actions drag below Terrible fails without a roll."""

import pytest

from rules.actions.fight import Act, Pass
from rules.engine import preview
from rules.fudge.character import person
from rules.fudge.fight import refooted
from rules.fudge.traits import HOPELESS
from tests.rules.fudge.arena import (
    BEST,
    LEVEL,
    WORST,
    card,
    defence,
    do,
    fight,
    foe,
    log,
    order,
    run,
    shooter,
    status,
    wounds,
)

AROUND_ANN = ((8, 8), (12, 8), (12, 12), (8, 12))
BOB = {"actor": 2, "target": 1}


def hurrying(actions, facing=0):
    """Ann, Fair but for her gun, has declared so many actions. Bob is up."""
    start = fight(shooter("Legendary"), foe(person("Fair", {}, ["Assault rifle"]), 3), rules="Firefight!")
    after = run(do(start, WORST, BEST, actions=actions), Pass((1,)))
    return after.with_combatants(after.combatant(1).but(facing=facing))


def test_the_panel_counts_the_actions_left():
    start = fight(shooter(), foe(person(), 3), rules="Firefight!")
    assert status(start, 1).weapon == "Medium handgun"
    assert status(do(start, WORST, BEST, actions=3), 1).weapon == "Medium handgun · 2 actions left"


def test_a_defence_at_terrible_is_rolled_and_one_below_it_is_not():
    assert defence(hurrying(4), **BOB).shown == "Terrible"
    assert wounds(do(hurrying(4), LEVEL, BEST, **BOB), 1) == []
    assert defence(hurrying(5), **BOB).shown == "Fails"
    assert card(hurrying(5), **BOB).chance == pytest.approx(76 / 81)
    assert "Fair beats Poor by 2" in log(do(hurrying(5), LEVEL, **BOB))


def test_an_attack_from_behind_goes_unnoticed():
    assert labels(hurrying(4, facing=180))[0] == "Notices on Fair"
    assert labels(hurrying(5, facing=180))[0] == "Difficulty"


def labels(encounter):
    return [each.label for each in card(encounter, **BOB).prospects[0].checks]


def test_grit_fails():
    held = order("suppress", actor=2, target=None).but(area=AROUND_ANN)
    assert preview(hurrying(5), held).prospects[0].chance == 1
    assert "too many actions for a Grit check" in log(do(run(hurrying(5), Act(held)), actions=5))


def test_suppressing_dodging_and_breaking_free_are_refused():
    start = fight(shooter(gun="Assault rifle"), foe(person()), rules="Firefight!", out_of_turn=True)
    grabbed = refooted(start, 2, grabbing=1)
    for action in ("suppress", "dodge", "break_free"):
        tried = order(action, target=None).but(area=AROUND_ANN)
        assert preview(grabbed, tried.choosing(actions="4")).refusal == ""
        assert preview(grabbed, tried.choosing(actions="5")).refusal == HOPELESS
