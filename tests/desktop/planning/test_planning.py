import multiprocessing
import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from desktop.planning.bars import Bar
from desktop.planning.damage_odds import DamageOdds
from desktop.planning.replay import Replay
from desktop.planning.threat_panel import ThreatPanel
from desktop.widgets.background import Job
from rules.dice.odds import percent
from rules.engine.apply import preview
from rules.engine.orders import Order
from rules.engine.system_names import NAMES
from rules.model.view import Heat, Line
from tests.support.floors.floor_plans import prop, wall
from tests.support.ready.planning import EAST, WEST, duel, fight, gunman, rehearsed

BAR = prop(13, 11.5, 14, 14, kind="bar", height=1.2)


def heat(scene):
    return next((each for each in scene.figures if isinstance(each, Heat)), None)


def shade(gm, at):
    gm.finish_idle_work()
    shading = heat(gm.view.scene)
    return shading.values[int(at[1] / shading.step), int(at[0] / shading.step)]


def players_first(weapon=None, **more):
    return duel("fnff", west=gunman("fnff", weapon, ref=10), begun=True, **more)


def gms_first():
    return duel("fnff", east=gunman("fnff", ref=10), things=[BAR], begun=True)


def test_the_threat_map_follows_stance_pointer_and_tokens(gm):
    gm.load(players_first(things=[wall(8, 2, 8, 7, top=1)]))
    behind = (7.4, 4.4)
    gm.key("Ctrl+H")
    gm.hover(behind)
    assert shade(gm, behind) > 0
    assert f"{percent(shade(gm, behind))} here" in gm.reads()
    gm.push("Prone", gm.window.findChild(ThreatPanel))
    assert shade(gm, behind) == 0
    gm.drag(EAST, (10, 8), (4.5, 4.5), modifiers=Qt.KeyboardModifier.ControlModifier)
    QTest.keyClick(gm.find("Threat to"), Qt.Key.Key_Down)
    gm.settle()
    assert shade(gm, behind) > 0
    gm.key("Ctrl+H")
    assert heat(gm.view.scene) is None


def test_the_threat_map_reaches_the_table_only_when_shared_and_only_for_the_party(gm):
    gm.load(players_first())
    gm.key("Ctrl+H")
    assert gm.context.shared_threat is None
    gm.push("On the table")
    assert gm.context.shared_threat.to == 1
    gm.key("N")
    assert gm.selected.name == "East"
    assert gm.context.shared_threat is None
    gm.key("Ctrl+Z")
    assert gm.context.shared_threat
    gm.load(players_first())
    assert gm.context.shared_threat is None
    assert heat(gm.view.scene) is None


def test_the_card_shows_outcomes_and_a_click_takes_another_choice(gm, qtbot):
    gm.load(players_first("Submachine gun"))
    gm.click(EAST)
    gm.finish_idle_work()
    assert "What it does to East" in gm.reads()
    assert {"exact", "Miss", "Dead"} <= set(gm.reads().splitlines())
    gm.push("Compare")
    gm.push("Full auto")
    assert gm.context.draft.choices["fire"] == "auto"
    gm.finish_idle_work()
    assert "sampled, 300 tries" in gm.reads()
    assert percent(preview(gm.encounter, gm.context.draft).chance) in gm.reads(gm.find("Full auto", QAbstractButton))
    gm.push("Aim first")
    gm.key("Return")
    assert "aims" in " ".join(event.text for event in gm.encounter.log.events())


def test_one_key_accepts_a_suggestion_as_one_undo_step(gm):
    gm.load(gms_first())
    before = gm.encounter
    assert "behind the bar" in gm.reads()
    assert [each.points[-1] for each in gm.view.scene.figures if isinstance(each, Line)][-1] == WEST
    gm.key("G")
    assert gm.named("East").at != EAST
    assert {"move", "attack"} <= {event.kind for event in gm.encounter.log.events()}
    gm.key("Ctrl+Z")
    assert gm.encounter is before


def test_an_accepted_suggestion_asks_for_the_players_dice(gm):
    encounter = gms_first()
    gm.load(encounter.but(sides=(encounter.sides[0].but(throws_dice=True), encounter.sides[1])))
    gm.push("Accept (G)")
    assert {each.who for each in gm.context.runner.waiting.questions.values()} == {1}
    assert gm.named("East").at == EAST


def test_suggestions_are_not_made_for_players_and_can_be_switched_off(gm):
    gm.load(players_first())
    before = gm.encounter
    gm.key("G")
    assert gm.encounter is before
    gm.key("N")
    assert "attack West" in gm.reads()
    gm.choose("Plan", "Suggest goes for the GM's characters")
    before = gm.encounter
    gm.key("G")
    assert gm.encounter is before
    assert "attack West" not in gm.reads()


def test_a_rehearsal_reports_and_replays_and_changes_nothing(gm):
    gm.load(gms_first())
    before = gm.encounter
    gm.key("F5")
    dialog = gm.dialog()
    gm.type("3", gm.find("Runs", within=dialog))
    expected = rehearsed(before, 3)
    assert "played 3 times" in gm.reads(dialog)
    for name, count in expected.wins.items():
        assert f"{name}\n{percent(count / 3)}" in gm.reads(dialog)
    replay = dialog.findChild(Replay)
    assert heat(replay.view.scene)
    gm.push("One run", dialog)
    start = replay.view.scene.tokens
    gm.push("The next go", dialog)
    assert replay.log.selectedItems()
    replay.log.scrollToBottom()
    last = replay.log.visualItemRect(replay.log.item(replay.log.count() - 1))
    QTest.mouseClick(replay.log.viewport(), Qt.MouseButton.LeftButton, pos=last.center())
    assert replay.view.scene.tokens != start
    assert tuple(token.harm for token in replay.view.scene.tokens) == expected.runs[0].harm
    assert gm.encounter is before
    assert not gm.context.document.game.history.steps


def test_results_show_as_they_come_and_the_workers_last_as_long_as_the_window(gm, qtbot):
    gm.load(players_first())
    gm.key("F5")
    dialog = gm.dialog()
    gm.find("Runs", within=dialog).setValue(5000)
    QTest.mouseClick(gm.find("Rehearse", within=dialog), Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: "±" in gm.reads(dialog), timeout=60_000)
    gm.push("Stop", dialog)
    assert not dialog.findChildren(Job)
    assert 0 < int(re.search(r"played (\d+) time", gm.reads(dialog))[1]) < 5000

    workers = set(multiprocessing.active_children())
    gm.push("Close", dialog)
    gm.choose("Plan", "Rehearse the fight")
    gm.type("2", gm.find("Runs", within=gm.dialog()))
    assert "played 2 times" in gm.reads(gm.dialog())
    assert workers and workers <= set(multiprocessing.active_children())
    gm.window.close_now()
    assert not multiprocessing.active_children()


def test_a_rehearsal_with_nobody_to_fight_says_so(gm):
    gm.load(duel("fnff").without([2]))
    gm.key("F5")
    gm.push("Rehearse", gm.dialog())
    assert "two opposed sides" in gm.reads()


def test_an_order_that_is_not_meant_to_harm_has_no_bar(gm):
    gm.load(duel("fudge", begun=True))
    actor = gm.acting[0]
    offers = gm.context.system.offers(gm.encounter, gm.encounter.combatant(actor))
    gunpoint = next(each.key for each in offers if each.label == "Hold at gunpoint")
    gm.context.set_draft(Order(actor=actor, action=gunpoint, target=3 - actor))
    gm.finish_idle_work()
    assert gm.preview.chance
    assert "What it does" not in gm.reads()


def test_a_shot_planned_before_the_fight_does_not_wait_for_odds_or_for_a_target(gm):
    gm.load(duel("fnff", west=gunman("fnff", "Submachine gun")))
    gm.key("Ctrl+2")
    gm.click(WEST)
    gm.push("Shoot")
    gm.click(EAST)
    gm.finish_idle_work()
    assert gm.reads(gm.window.findChild(DamageOdds)).count("–") >= 3
    assert "Begin the fight first." in gm.reads()
    assert "Click a target." not in gm.reads()


@pytest.mark.parametrize("system", NAMES)
@pytest.mark.parametrize("x", [6.5, 9.5, 19.5])
def test_the_outcomes_on_the_card_add_up_and_run_from_mild_to_grave(gm, system, x):
    gm.load(fight(system, ("West", 1, WEST, gunman(system)), ("East", 2, (x, WEST[1]), gunman(system)), begun=True))
    gm.click(next(who.at for who in gm.encounter.combatants if who != gm.selected))
    gm.finish_idle_work()
    legend = gm.window.findChild(DamageOdds).outcomes.findChild(Bar).toolTip()
    assert sum(map(int, re.findall(r" (\d+)%", legend))) == 100
    assert re.findall("Incapacitated|Near Death", legend) != ["Near Death", "Incapacitated"]
