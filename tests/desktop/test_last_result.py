"""The last result in the panel, and its summary along the bottom."""

from desktop.gm.result import Result
from desktop.gm.status_line import StatusLine
from rules.actions.fight import Act
from rules.actions.movement import Move
from rules.planning.suggestion import Go
from rules.samples import SAMPLES
from rules.saving import saves
from tests.rules.fnff.arena import MISS, do, fight, luger, scar, shot, wait_for


def result(gm):
    return gm.reads(gm.window.findChild(Result))


def play(gm, action, *dice):
    gm.desk.perform(action, type_dice=True)
    gm.settle()
    for answer in dice:
        gm.type(str(answer))


def test_undo_and_redo_bring_back_the_result_that_went_with_the_state(gm):
    gm.load(fight(scar(), luger()))
    play(gm, Act(shot()), *MISS)
    first = result(gm)
    play(gm, Act(shot()), 2, 9)
    second = result(gm)
    assert "(15 against 21)" in first
    assert "(16 against 20)" in second
    gm.key("Ctrl+Z")
    assert result(gm) == first
    gm.key("Ctrl+Shift+Z")
    assert result(gm) == second
    gm.key("Ctrl+Z")
    gm.key("Ctrl+Z")
    assert "How a go works" in result(gm)


def test_a_reopened_fight_shows_its_last_attack_and_no_earlier_one(gm, tmp_path):
    now = do(do(fight(scar(), luger()), shot(), *MISS), shot(), 10, 1, 3, 3)
    saves.save(saves.Saved(wait_for(now, 1), {}), tmp_path / "fight.enfilade")
    gm.load(saves.load(tmp_path / "fight.enfilade").encounter)
    assert "Scar fires at Luger: a hit" in result(gm)
    assert "Luger is wounded" in result(gm)
    assert "a miss" not in result(gm)


def test_the_rolls_that_open_a_sample_do_not_take_the_place_of_the_hints(gm):
    gm.load(SAMPLES["ambush"].build())
    assert any(event.rolls for event in gm.encounter.log.events())
    assert "How a go works" in result(gm)


def test_the_bottom_line_leads_with_the_result_and_tells_who_fell(gm):
    gm.load(fight(scar(), luger(body=6)))
    last = gm.window.findChild(StatusLine).last
    play(gm, Go(1, (Move(1, ((6, 10),)),), shot()), *MISS)
    assert last.text().startswith("Scar fires at Luger: a miss")
    play(gm, Act(shot()), 10, 1, 3, 8, 10)
    assert last.text().endswith("to the torso. Luger passes out.")


def test_a_reopened_fight_still_says_that_armour_held(gm):
    gm.load(do(fight(scar(), luger(armour=["Vest"])), shot(), 10, 1, 3, 3))
    assert "a hit" in result(gm)
    assert "Luger is not hurt." in result(gm)
