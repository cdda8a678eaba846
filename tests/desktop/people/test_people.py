import pytest
from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QListWidget,
    QTableWidget,
)

from desktop import people
from rules.actions.combatants import ReplaceCombatant
from rules.engine.apply import new_encounter
from rules.roster import store
from rules.roster.reading import read_sheet, understood_row
from rules.samples import SAMPLES
from tests.support.driver import LEFT, PLAIN

GANG = "Name\tINT\tREF\tCOOL\tMA\tBODY\tPistol\n<b>Rex</b>\t5\t8\t5\t5\t7\t4\nAda\t7\t9\t6\t5\t4\t6\n"


@pytest.fixture
def blank(gm):
    gm.load(new_encounter("fnff"))
    gm.view.setFocus()
    return gm


def names(gm):
    return [each.name for each in gm.encounter.combatants]


def in_roster(home):
    return {each.name: each.combatant() for each in store.load(home / "roster.json")[0].members}


def pick(gm, text):
    listed = gm.find("Who", QListWidget)
    [item] = listed.findItems(text, Qt.MatchFlag.MatchExactly)
    listed.scrollToItem(item)
    QTest.mouseClick(listed.viewport(), LEFT, pos=listed.visualItemRect(item).center())
    gm.settle()


def pick_row(gm, row, modifiers=PLAIN):
    table = gm.find("Roster", QTableWidget)
    QTest.mouseClick(table.viewport(), LEFT, modifiers, table.visualItemRect(table.item(row, 0)).center())
    gm.settle()


def paste(gm, text):
    QGuiApplication.clipboard().setText(text)
    gm.choose("People", "Paste cells")


def test_six_gangers_are_one_click_and_one_undo(blank):
    gm = blank
    gm.key("X")
    gm.type("6", gm.find("Copies", QLineEdit))
    gm.hover((10.2, 10.2))
    ghost = {each.centre for each in gm.view.scene.figures if hasattr(each, "centre")}
    gm.double_click((10.2, 10.2))
    assert names(gm) == [f"Ganger {number}" for number in range(1, 7)]
    assert {each.at for each in gm.encounter.combatants} == ghost
    assert {each.side for each in gm.encounter.combatants} == {2}
    gm.key("Ctrl+Z")
    assert names(gm) == []


def test_a_named_player_character_opens_its_sheet(blank):
    gm = blank
    gm.key("X")
    QTest.keyClick(gm.find("Side", QComboBox), Qt.Key.Key_Up)
    pick(gm, "Solo")
    gm.type("Nix", gm.find("Name", QLineEdit))
    gm.push("Edit the sheet after placing")
    gm.click((5, 5))
    assert (gm.named("Nix").side, gm.named("Nix").character.ref) == (1, 9)
    assert gm.dialog().windowTitle() == "Sheet"


def test_a_new_army_joins_a_battle_at_the_size_of_a_cell(gm):
    gm.load(SAMPLES["castle"].build())
    gm.key("X")
    pick(gm, "Horde")
    gm.click((250, 110))
    assert (gm.named("Horde").at, gm.named("Horde").size) == ((250, 110), 16)


def test_ammunition_and_a_portrait_carry_over_to_the_next_encounter(gm, home):
    picture, face = QBuffer(), QImage(8, 8, QImage.Format.Format_RGB32)
    face.fill(Qt.GlobalColor.red)
    face.save(picture, "PNG")
    gm.load(SAMPLES["nightclub"].build())
    portrait = gm.context.document.add_picture(picture.data().data())
    gm.context.perform(ReplaceCombatant(gm.named("Vesper").but(portrait=portrait)))
    gm.choose("People", "Keep the whole side in the roster")
    assert list(in_roster(home)) == ["Vesper", "Anvil"]
    gm.click(gm.named("Dace").at)
    gm.key("Return")
    assert "After the fight" not in gm.reads()
    gm.choose("Fight", "End the fight")
    after = gm.named("Vesper").character
    assert after.weapons[0].loaded < 8 and gm.dialog() is None
    gm.push("Update the roster")
    assert "After the fight" not in gm.reads()

    gm.load(new_encounter("fnff"))
    gm.key("X")
    pick(gm, "Vesper")
    gm.click((5, 5))
    assert (gm.named("Vesper").character, gm.named("Vesper").side) == (after, 1)
    assert gm.context.document.pictures[gm.named("Vesper").portrait] == picture.data().data()


def test_pasted_cells_are_previewed_and_placed_as_a_gang(blank):
    gm = blank
    gm.choose("People", "Roster")
    QGuiApplication.clipboard().setText(GANG)
    gm.push("Paste cells")
    assert "2 combatants for Friday Night Firefight" in gm.reads(gm.dialog())
    assert gm.find("Preview", QTableWidget).item(0, 0).text() == "<b>Rex</b>"
    gm.push("Place on the map", gm.dialog())
    assert (names(gm), gm.dialog()) == ([], None)
    gm.click((8, 8))
    assert [(each.name, each.character.ref) for each in gm.encounter.combatants] == [("<b>Rex</b>", 8), ("Ada", 9)]


def test_the_good_rows_are_offered_and_the_bad_ones_named(blank, home):
    paste(blank, GANG + "Bo\t5\tfast\n")
    assert "Row 4, column C (REF) holds “fast”" in blank.reads(blank.dialog())
    assert in_roster(home) == {}
    blank.push("Add to the roster")
    assert list(in_roster(home)) == ["<b>Rex</b>", "Ada"]


def test_a_sheet_with_no_good_row_imports_nothing(blank):
    paste(blank, "Name\tINT\tREF\nBo\t5\tfast\n")
    assert "Nothing was imported" in blank.reads(blank.dialog())


def test_a_guess_at_a_weapons_kind_is_marked_and_can_be_changed(blank):
    gm = blank
    paste(gm, "Name\tType\tDamage\tROF\nNine\tP\t2D6\t2\nPersuader\tMEL\t2D6\t1\n")
    table = gm.find("Preview", QTableWidget)
    assert ["?" in table.item(row, 1).text() for row in (0, 1)] == [False, True]
    QTest.mouseClick(table.viewport(), LEFT, pos=table.visualItemRect(table.item(1, 1)).center())
    menu = QApplication.activePopupWidget()
    [club] = [action for action in menu.actions() if action.text() == "Club"]
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(club).center())
    assert "?" not in table.item(1, 1).text()
    gm.push("Add to the rules")
    assert [weapon.kind for weapon in gm.encounter.rules.weapons.values()][-2:] == ["gun", "club"]


def test_space_offers_the_kinds_of_the_weapon_in_that_row(blank):
    paste(blank, "Name\tType\tDamage\tROF\nNine\tP\t2D6\t2\nPersuader\tMEL\t2D6\t1\n")
    table = blank.find("Preview", QTableWidget)
    table.setFocus()
    blank.key("Down")
    blank.key("Space")
    blank.choose("Club")
    assert table.item(1, 1).text().startswith("club ")


def test_a_spreadsheet_replaces_a_member_only_when_the_gm_says_so(blank, home):
    gm, older = blank, "Name\tINT\tREF\nAda\t7\t3\nBo\t5\t5\n"
    paste(gm, GANG)
    gm.push("Add to the roster")
    for answer, ref in (("Keep the roster's", 9), ("Replace with the spreadsheet's", 3)):
        paste(gm, older)
        gm.push("Add to the roster")
        assert "Skipped: Ada." in gm.reads(gm.dialog())
        gm.push(answer, gm.dialog())
        assert (in_roster(home)["Ada"].character.ref, "Bo" in in_roster(home)) == (ref, True)


def test_the_roster_is_renamed_pruned_undone_and_placed_from(blank, home):
    gm = blank
    paste(gm, GANG)
    gm.push("Add to the roster")
    gm.choose("People", "Roster")
    pick_row(gm, 0)
    gm.push("Rename…")
    gm.type("Rex", gm.find("New name", QLineEdit))
    pick_row(gm, 1)
    gm.push("Remove", gm.dialog())
    assert list(in_roster(home)) == ["Rex"]
    gm.push("Undo", gm.dialog())
    pick_row(gm, 0)
    pick_row(gm, 1, Qt.KeyboardModifier.ShiftModifier)
    gm.push("Place on the map")
    gm.click((8, 8))
    assert names(gm) == list(in_roster(home)) == ["Rex", "Ada"]


def test_a_dropped_weapon_list_joins_the_rules_in_one_undo_step(blank, tmp_path):
    gm, before = blank, blank.encounter.rules
    (tmp_path / "guns.csv").write_text("name;wa;dmg;shots;rof;range\nKestrel;+1;2D6+1;12;2;50\n")
    people.import_sheet(gm.context, tmp_path / "guns.csv")
    gm.settle()
    gm.push("Add to the rules")
    assert [*gm.encounter.rules.weapons.values()][-1].name == "Kestrel"
    gm.choose("Edit", "Undo")
    assert gm.encounter.rules == before


def test_another_systems_gang_can_only_go_to_the_roster(blank, home):
    paste(blank, "Name\tGuns\nAna\tgreat\n")
    assert not blank.find("Place on the map", QAbstractButton).isEnabled()
    blank.push("Add to the roster")
    assert in_roster(home)["Ana"].character.trait("Guns") == ("Guns", 2)


def test_the_cast_is_exported(gm, tmp_path):
    gm.load(SAMPLES["crypt"].build())
    gm.choose("People", "Export combatants")
    gm.type(str(tmp_path / "cast"), gm.window.findChild(QFileDialog).findChild(QLineEdit, "fileNameEdit"))
    assert read_sheet(tmp_path / "cast.csv").rows == [understood_row("fudge", each) for each in gm.encounter.combatants]


def test_the_gm_is_told_of_a_damaged_roster(blank, home):
    (home / "roster.json").write_text('{"format": 1, "memb')
    blank.key("X")
    assert "roster-damaged-1.json" in blank.reads(blank.dialog())
