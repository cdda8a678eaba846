"""The last result in the panel, and its summary along the bottom."""

from desktop.gm.bars.status_line import StatusLine
from desktop.gm.panel.result import Result
from rules.actions.fight import Act
from rules.actions.movement import Move
from rules.engine.apply import preview
from rules.planning.tactics.go import Go
from rules.samples import SAMPLES
from rules.saving import saves
from tests.released.rewrite import FOLDER
from tests.support import fnff2020, fudge
from tests.support.fnff import MISS, fight, luger, scar, shot, wait_for
from tests.support.play import do


def result(gm):
    return gm.reads(gm.window.findChild(Result))


def play(gm, action, *dice):
    gm.context.perform(action, type_dice=True)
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
    encounter = do(do(fight(scar(), luger()), shot(), *MISS), shot(), 10, 1, 3, 3)
    saves.save(saves.Saved(wait_for(encounter, 1), {}), tmp_path / "fight.enfilade")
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


def test_a_fight_saved_in_format_1_shows_its_last_result(gm):
    gm.load(saves.load(FOLDER / "format-1-fudge.enfilade").encounter)
    assert "Kit shoots at Rex" in result(gm)
    assert "Initiative" not in result(gm)


def test_every_number_of_a_result_can_be_added_up_from_its_dice(gm):
    gm.load(fight(scar("Submachine gun"), luger()))
    shown = preview(gm.encounter, order := shot(fire="one"))
    attack, defence = (check.total for check in (*shown.checks, *shown.targets[0].checks))
    gm.load(do(gm.encounter, order, 10, 1, 3, "2 3", 1))
    assert f"({10 + attack} against {1 + defence})" in result(gm)
    assert "Torso: 6 damage" in result(gm)
    sums = {f"+ {attack} = {10 + attack}", f"+ {defence} = {1 + defence}", "+ 1 = 6"}
    assert sums <= set(result(gm).splitlines())


def test_a_ten_that_is_rolled_again_carries_its_sum_on(gm):
    gm.load(do(fnff2020.fight(fnff2020.ash(), fnff2020.vogel()), shot(), 10, 4, 2, 3, 1))
    assert "(27 against 15)" in result(gm)
    assert "+ 13 = 23" in result(gm)
    assert "+ 23 = 27" in result(gm)


def test_a_new_result_is_read_from_its_top_though_the_last_was_scrolled(gm):
    gunners = scar("Submachine gun", rifle=10), scar("Submachine gun", rifle=10, ref=8, at=(5, 14))
    gm.load(fight(*gunners, luger(athletics=0), luger(at=(15, 14), athletics=0)))
    for actor, target in ((1, 3), (2, 4)):
        assert gm.context.perform(Act(shot(target, actor=actor, fire="auto")), anyway=True)
        gm.wait(1)
        area = gm.window.findChild(Result).parent().parent().parent()
        assert area.verticalScrollBar().value() == 0 < area.verticalScrollBar().maximum()
        area.verticalScrollBar().setValue(40)


def test_fudge_dice_are_added_up_in_the_words_of_the_ladder(gm):
    gm.load(do(fudge.fight(fudge.shooter("Great"), fudge.target()), fudge.order(), "- - 0 0", "0 0 0 0"))
    assert "Great −2 = Fair" in result(gm).splitlines()


def test_a_defence_out_of_turn_says_what_raised_it(gm):
    start = fudge.fight(fudge.shooter(gun="Bow"), fudge.target(15), rules="Death Munchkin", agile_initiative=False)
    gm.load(do(start, fudge.order(reaction="dodge"), "0", "-1"))
    assert "Bob dodges out of turn: Fair." in result(gm)
    assert "Dodge Fair, 15 m away +1" in result(gm)
    assert "falls short of Good" in result(gm)
