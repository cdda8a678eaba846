"""Orders, nerve and goals as the GM gives them, and playing the GM's goes with one key."""

import math

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from rules.engine.apply import turn_of
from rules.engine.system_names import NAMES
from rules.model.view import Ring
from tests.support.floors.floor_plans import wall
from tests.support.ready.planning import EAST, WEST, duel, fight, gunman


def right_click(gm, at, *labels):
    gm.click(at, button=Qt.MouseButton.RightButton)
    gm.choose(*labels)


def labels(gm):
    return [figure.label for figure in gm.view.scene.figures if isinstance(figure, Ring)]


def three_guards_first(**more):
    guards = ((f"Guard {n}", 2, (18.5, 4.5 * n), gunman("fnff", "Light pistol", ref=10)) for n in (1, 2, 3))
    return fight("fnff", ("West", 1, WEST, gunman("fnff", ref=9, body=10)), *guards, begun=True, **more)


def test_an_order_is_given_by_pointing_and_the_suggestion_says_why(gm):
    gm.load(duel("fnff", east=gunman("fnff", ref=10), begun=True))
    right_click(gm, EAST, "Order", "Get to there")
    gm.click((15, 18))
    assert "Told to get there" in gm.reads()
    assert "Get to here" in labels(gm)
    gm.key("G")
    assert math.dist(gm.named("East").at, (15, 18)) < 3


def test_escape_leaves_the_order_as_it_was(gm):
    gm.load(before := duel("fnff", begun=True))
    right_click(gm, EAST, "Order", "Guard this")
    gm.key("Escape")
    assert gm.context.tool.name
    assert gm.encounter.combatants == before.combatants


@pytest.mark.parametrize("system", NAMES)
def test_a_surrender_wins_the_fight_until_it_is_taken_back(gm, system):
    gm.load(duel(system, begun=True))
    right_click(gm, EAST, "Nerve", "Shaky")
    assert gm.named("East").briefing.nerve == "shaky"
    right_click(gm, EAST, "Nerve", "Has surrendered")
    assert "Still standing: Players" in gm.reads()
    right_click(gm, EAST, "Nerve", "Has surrendered")
    assert "Still standing" not in gm.reads()


def test_a_side_wins_by_getting_to_its_goal(gm):
    gm.load(duel("fnff", west=gunman("fnff", ref=10), begun=True))
    gm.choose("People", "Sides and who rolls")
    QTest.keyClick(gm.find("Goal of Players", within=gm.dialog()), Qt.Key.Key_Down)
    gm.settle()
    gm.click((5, 16))
    assert "Goal of Players" in labels(gm)
    assert "Goal met" not in gm.reads()
    gm.drag(WEST, (5, 12), (5.5, 14.5))
    assert "Goal met: Players" in gm.reads()


def test_one_key_plays_up_to_the_players_go_with_a_step_of_undo_for_each(gm):
    gm.load(three_guards_first())
    before, history = gm.encounter, gm.context.document.game.history
    gm.key("Shift+G")
    gm.wait(30)
    assert gm.acting == (1,)
    assert history.steps >= 3
    for _ in range(history.steps):
        assert gm.encounter is not before
        gm.key("Ctrl+Z")
    assert gm.encounter is before


def test_after_playing_through_a_notice_says_what_came_of_every_attack(gm):
    gm.load(three_guards_first())
    said = []
    gm.context.said.connect(lambda text, _warning: said.append(text))
    gm.key("Shift+G")
    gm.wait(30)
    blows = [event for event in gm.encounter.log.events() if event.kind in ("attack", "wound")]
    assert {event.kind for event in blows} == {"attack", "wound"}
    assert all(event.text in said[-1] for event in blows)
    assert all(line.count(" against ") in (1, 2) and "notices" not in line for line in said[-1].splitlines())


def test_playing_through_stops_at_a_real_die(gm):
    encounter = three_guards_first()
    gm.load(encounter.but(sides=(encounter.sides[0].but(throws_dice=True), encounter.sides[1])))
    gm.key("Shift+G")
    gm.wait(30)
    assert {question.who for question in gm.context.runner.waiting.questions.values()} == {1}


@pytest.mark.parametrize(("key", "goes_on"), [("Return", True), ("Esc", False)])
def test_playing_through_goes_on_after_a_real_die_unless_it_is_cancelled(gm, key, goes_on):
    encounter = three_guards_first()
    gm.load(encounter.but(sides=(encounter.sides[0].but(throws_dice=True), encounter.sides[1])))
    gm.key("Shift+G")
    gm.wait(30)
    while gm.context.runner.waiting:
        gm.key(key)
        gm.wait(30)
    assert (gm.acting == (1,)) == goes_on


def test_with_no_players_it_plays_a_turn_or_two_and_stops(gm):
    encounter = duel("fnff", things=[wall(10, 0, 10, 20)], begun=True)
    gm.load(encounter.but(sides=tuple(side.but(players=False) for side in encounter.sides)))
    gm.key("Shift+G")
    gm.wait(30)
    assert turn_of(gm.encounter).number == 3
