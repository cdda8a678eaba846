"""Fights in the real window, with mouse and key events."""

import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QLineEdit

from desktop.gm.panel.body_diagram import WoundDiagram
from desktop.gm.panel.combatant_panel import CombatantPanel
from maps.model.map import Floor, Stairs
from rules.actions.combatants import ReplaceCombatant, SetSides
from rules.actions.fight import Begin
from rules.actions.prep import EditMap
from rules.engine.apply import play, turn_of
from rules.fnff.pages.templates import character
from rules.fudge.model.character import person
from rules.saving import saves
from tests.support.driver import LEFT
from tests.support.floors.floor_plans import rectangle, wall
from tests.support.ready.in_the_window import OURS, THEIRS, firefight, labels, log, type_dice, with_characters
from tests.support.stage import staged


def test_a_first_shot_is_a_sample_a_target_and_roll(gm):
    gm.push(gm.window.start.tiles["nightclub"].accessibleName())
    shooter = gm.selected
    target = next(token for token in gm.view.scene.tokens if not token.unseen and token.colour != "#4cc2ff")
    gm.click(target.at)
    gm.push("Roll")
    assert f"{shooter.name} fires" in log(gm)
    assert "Last result" in gm.reads()


def test_a_whole_fnff_turn_and_undoing_all_of_it(gm):
    start = firefight(wall(15, 3, 15, 8, top=1.0))
    gm.load(start)
    gm.drag(OURS, (7, 5.5), (8.5, 5.5))
    assert gm.named("Ours 1").at == (8.5, 5.5)
    assert "7.0 m left to move" in gm.reads()
    gm.push("Aim")
    gm.key("Return")
    assert gm.selected.name == "Theirs 1"
    gm.key("N")
    assert turn_of(gm.encounter).clock == "Turn 1, phase 2"

    gm.hover(THEIRS)
    assert any("%" in label and "7 m" in label for label in labels(gm))
    gm.click(THEIRS)
    gm.find("Over cover", QAbstractButton)
    gm.key("Shift+Return")
    # Two attacks and defences; one hit, first on a hidden leg and then on the torso, for 6; then the save.
    type_dice(gm, "8 1", "1 10", 9, 6, 3, 1)
    assert [(wound.location, wound.level) for wound in gm.named("Theirs 1").character.wounds] == [("torso", "serious")]

    gm.key("C")
    assert gm.named("Theirs 1").stance == "crouching"
    gm.push("Dodge")
    gm.push("More")
    gm.choose("Reload")
    gm.key("N")
    assert turn_of(gm.encounter).clock == "Turn 2, phase 1"

    end = gm.encounter
    while gm.context.document.game.history.can_undo:
        gm.key("Ctrl+Z")
    assert gm.encounter is start
    while gm.context.document.game.history.can_redo:
        gm.key("Ctrl+Shift+Z")
    assert gm.encounter is end


def test_a_whole_fudge_round(gm):
    swordsmen = (person("Good", weapons=["Medium sword"]), person("Fair", weapons=["Medium sword"]))
    encounter = with_characters(staged("fudge", theirs=[(9.5, 5.5)]), *swordsmen)
    thrown = ("attack", "defence", "initiative")
    gm.load(play(encounter, SetSides(tuple(side.but(throws_dice=True, thrown=thrown) for side in encounter.sides))))
    gm.push("Begin the fight")
    type_dice(gm, "++00", "--00")
    assert turn_of(gm.encounter).acting == (1,)
    gm.drag(OURS, (7, 5.5), (8.5, 5.5))
    gm.click((9.5, 5.5))
    gm.push("Roll")
    type_dice(gm, "+000", "0000")
    assert "Hurt" in gm.reads()
    gm.click((8.5, 5.5))
    gm.key("Return")
    type_dice(gm, "--00", "++00")
    assert turn_of(gm.encounter).number == 2
    assert gm.context.system.condition(gm.encounter, gm.named("Ours 1")).harm == "unhurt"


def test_the_gm_switches_a_modifier_off_and_adds_another(gm):
    gm.load(firefight())
    gm.click(THEIRS)
    plain = gm.preview.chance
    gm.push("Pistol")
    assert gm.preview.chance < plain
    gm.push("Add a modifier")
    gm.type("5")
    assert gm.preview.chance == pytest.approx(plain)
    gm.push("Roll")
    assert "GM's ruling: Pistol switched off (Ours 1's attack), GM's call +5 (Ours 1's attack)." in log(gm)


def test_a_modifier_and_its_reason_are_added_by_keyboard(gm):
    gm.load(firefight())
    gm.click(THEIRS)
    gm.push("Add a modifier")
    for keys in ("-3\t", "smoke\r"):
        QTest.keyClicks(QApplication.activePopupWidget().focusWidget(), keys)
    gm.settle()
    gm.push("Roll")
    assert "smoke -3" in log(gm).replace("−", "-")


def test_a_drag_bends_round_a_wall_and_too_long_a_one_needs_the_gm(gm):
    gm.load(start := firefight(wall(7, 0, 7, 9)))
    gm.drag(OURS, (8, 5.5), (12.5, 2.5), release=False)
    warning = next(figure for figure in gm.view.scene.figures if figure.role == "warning")
    assert len(warning.points) > 2
    gm.release((12.5, 2.5))
    assert gm.encounter is start
    gm.push("Do it anyway")
    assert gm.named("Ours 1").at == (12.5, 2.5)
    assert "Overruled" in log(gm)


def test_escape_cancels_a_drag_and_ctrl_lifts_anyone_anywhere(gm):
    gm.load(start := firefight(wall(7, 0, 7, 20)))
    gm.drag(OURS, (3, 3), release=False)
    gm.key("Esc")
    gm.release((3, 3))
    assert gm.encounter is start
    gm.drag(THEIRS, (2.5, 15.5), modifiers=Qt.KeyboardModifier.ControlModifier)
    assert gm.named("Theirs 1").at == (2.5, 15.5)


def test_a_pass_ends_one_go_of_a_tie_but_all_of_those_who_only_move(gm):
    sheets = [character("Light pistol", ref=ref) for ref in (9, 9, 4, 3)]
    gm.load(play(with_characters(staged("fnff", theirs=[THEIRS, (15, 8), (15, 11)]), *sheets), Begin()))
    gm.key("N")
    assert gm.acting == (2,)
    gm.key("N")
    assert "can only move" in gm.reads()
    gm.key("N")
    assert turn_of(gm.encounter).phase == 2


def test_beginning_the_fight_puts_the_stamp_down(gm):
    gm.load(staged("fnff"))
    gm.key("X")
    gm.push("Begin the fight")
    assert gm.context.tool.name == "Move and attack"


def test_what_changes_nothing_leaves_nothing_to_undo(gm):
    gm.load(firefight())
    gm.push("Stand")
    assert not gm.context.document.unsaved


def test_a_combatant_is_hidden_from_the_panel_in_prep_and_then_looks_it(gm):
    gm.load(staged("fnff"))
    gm.click(THEIRS)
    gm.push("Hiding")
    assert [token.unseen for token in gm.view.scene.tokens] == [False, True]


def test_the_view_follows_a_combatant_up_the_stairs_and_back_on_undo(gm):
    encounter = firefight(Stairs(outline=rectangle(5, 5, 6, 6), to_floor=2))
    gm.load(play(encounter, EditMap(encounter.map.but(floors=(*encounter.map.floors, Floor(id=2))))))
    gm.push("Stairs")
    assert gm.view.scene.floor.id == 2
    gm.key("Ctrl+Z")
    assert gm.view.scene.floor.id == 1


def test_the_panel_says_when_one_side_is_left_and_offers_to_end_the_fight(gm):
    gm.load(firefight())
    assert "Still standing" not in gm.reads()
    gm.click(THEIRS)
    gm.key("Shift+Return")
    type_dice(gm, "10 1", "1 10", 1, 18)
    assert "Still standing: Players" in gm.reads()
    gm.push("End the fight")
    assert gm.encounter.fight is None


def test_turning_by_handle_and_key(gm):
    gm.load(firefight())
    handle = next(figure.at for figure in gm.view.scene.figures if figure.role == "handle")
    gm.drag(handle, (5.5, 9))
    assert gm.named("Ours 1").facing == 90
    gm.key("E")
    assert gm.named("Ours 1").facing == 135


def test_a_door_opens_on_a_click_and_changes_who_is_seen(gm):
    gm.load(firefight(wall(10, 0, 10, 5), wall(10, 5, 10, 6, door="closed"), wall(10, 6, 10, 20)))
    assert [token.unseen for token in gm.view.scene.tokens] == [False, True]
    gm.click((10, 5.5))
    assert [token.unseen for token in gm.view.scene.tokens] == [False, False]


def test_a_template_follows_the_pointer_until_pinned_and_a_path_through_it_warns(gm):
    gm.load(firefight(weapon="Submachine gun", theirs=[(12.5, 5.5), (12.5, 10.5)]))
    gm.push("More")
    gm.choose("Suppress")
    gm.hover((13, 10.5))
    assert [target.name for target in gm.preview.targets] == ["Theirs 2"]
    gm.click((13, 5))
    gm.hover((3, 15))
    assert [target.name for target in gm.preview.targets] == ["Theirs 1"]
    gm.key("Return")
    gm.drag((12.5, 10.5), (12.5, 6.5), release=False)
    assert any("crosses suppressing fire" in label for label in labels(gm))


def test_a_click_on_the_body_sets_a_wound(gm):
    gm.load(firefight())
    diagram = next(widget for widget in gm.window.findChildren(WoundDiagram) if widget.isVisible())
    QTest.mouseClick(diagram, LEFT, pos=diagram.centre_of("left_arm").toPoint())
    gm.settle()
    gm.key("Return")
    assert [wound.location for wound in gm.named("Ours 1").character.wounds] == ["left_arm"]


def test_a_fight_saved_in_mid_phase_goes_on_from_there(gm, tmp_path):
    gm.load(firefight())
    gm.drag(OURS, (7.5, 5.5))
    gm.window.files.save_to(tmp_path / "fight.enfilade")
    gm.settle()
    assert saves.load(tmp_path / "fight.enfilade").encounter == gm.encounter
    gm.load(staged("fudge"))
    gm.window.files.open(str(tmp_path / "fight.enfilade"))
    gm.settle()
    assert "8.0 m left to move" in gm.reads()


def test_the_ruler_and_the_dice_box(gm):
    gm.load(firefight())
    gm.key("M")
    gm.drag((2, 12), (5, 16))
    assert labels(gm) == ["5.0 m"]
    gm.key("Ctrl+K")
    gm.type("3d1+2")
    assert "3d1+2 gives 5." in gm.window.workspace.log.text.toPlainText()


def test_a_name_with_markup_shows_as_typed(gm):
    encounter = firefight()
    gm.load(play(encounter, ReplaceCombatant(encounter.combatant(1).but(name="<b>R&x</b>"))))
    gm.click(THEIRS)
    gm.push("Roll")
    gm.key("L")
    assert "<b>R&x</b> fires" in gm.window.workspace.log.text.toPlainText()
    gm.push("<b>R&&x</b>")
    gm.key("Ctrl+I")
    assert gm.find("Name", QLineEdit).text() == "<b>R&x</b>"
    named = [label for label in gm.window.findChildren(QLabel) if "R&x" in label.text()]
    assert named
    assert all(label.textFormat() == Qt.TextFormat.PlainText for label in named)


def test_no_two_commands_or_tools_share_a_key(gm):
    for mode in ("prep", "play"):
        keys = [key for command in gm.window.commands if mode in command.modes for key in command.keys]
        keys += [tool.key for tool in gm.window.tools if mode in tool.modes and tool.key]
        assert sorted(keys) == sorted(set(keys))


def test_the_panel_in_prep_is_not_built_during_play_and_is_up_to_date_when_shown(gm):
    gm.load(firefight())
    unseen = next(widget for widget in gm.window.findChildren(CombatantPanel) if not widget.isVisible())
    gm.context.perform(ReplaceCombatant(gm.selected.but(name="Renamed")))
    gm.settle()
    assert not unseen.findChildren(QLabel)
    gm.push("Prep")
    assert "Renamed" in gm.reads(unseen)


def test_a_drags_metres_add_up_to_what_was_left_and_leave_what_the_panel_then_shows(gm):
    gm.load(firefight())
    for _ in range(4):
        before = re.search(r"([\d.]+) m left to move", gm.reads())[1]
        at = gm.named("Ours 1").at
        to = (at[0] + 1, at[1] + 1)
        gm.drag(at, to, release=False)
        used, left = re.match(r"([\d.]+) m · ([\d.]+) m left", labels(gm)[0]).groups()
        gm.release(to)
        assert f"{float(used) + float(left):.1f}" == before
        assert f"{left} m left to move" in gm.reads()
