"""From the end of one fight to the next, in the window."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDoubleSpinBox

from rules.actions.combatants import ReplaceCombatant
from rules.fnff.model.character import Wound
from rules.saving.opening import open_sample
from tests.desktop.table_control.looking import back_to_the_map


def ines(gm):
    sheet = gm.named("Ines").character
    return len(sheet.wounds), sheet.weapons[0].loaded, sheet.weapons[0].spares


def after_the_forecourt(gm):
    gm.context.document.load(open_sample("campaign"), None)
    who = gm.named("Ines")
    sheet = who.character.with_weapon(0, who.character.weapons[0].but(loaded=2))
    gm.context.perform(ReplaceCombatant(who.but(character=sheet.but(wounds=(Wound(location="head", level="flesh"),)))))
    gm.choose("Fight", "End the fight")


def test_the_card_leads_through_a_rest_to_the_next_fight(gm):
    after_the_forecourt(gm)
    gm.push("Rest and reload…")
    gm.push("Months", gm.dialog())
    assert all(text in gm.reads(gm.dialog()) for text in ("Head: Flesh", "Heavy pistol 2/8", "Heavy pistol 8/8"))
    gm.push("Do it", gm.dialog())
    back_to_the_map(gm)
    assert ines(gm) == (0, 8, 3)
    gm.key("Ctrl+Z")
    assert ines(gm) == (1, 2, 3)
    gm.key("Ctrl+Shift+Z")
    gm.push("Next encounter")
    assert (gm.encounter.name, ines(gm)) == ("Halden Freight", (0, 8, 3))


def test_magazines_are_counted_and_bought_from_the_party_panel(gm):
    after_the_forecourt(gm)
    gm.key("Ctrl+E")
    listing = gm.dialog()
    gm.push("Rest and reload…", listing)
    gm.push("Count spare magazines and grenades", gm.dialog())
    gm.push("Do it", gm.dialog())
    assert ines(gm) == (1, 8, 2)
    assert "Heavy pistol 8/8, 2 spare" in gm.reads(listing)
    gm.push("Rest and reload…", listing)
    gm.push("Resupply", gm.dialog())
    box = gm.find("Ines: Heavy pistol magazines", QDoubleSpinBox, gm.dialog())
    assert box.value() == 3
    gm.type("5", box)
    assert ines(gm) == (1, 8, 5)


def test_escape_closes_the_list_and_a_notice_names_those_who_cannot_go_on(gm):
    after_the_forecourt(gm)
    wren = gm.named("Wren")
    gm.context.perform(ReplaceCombatant(wren.but(character=wren.character.but(state="unconscious"))))
    gm.key("Ctrl+E")
    QTest.keyClick(gm.dialog().name, Qt.Key.Key_Escape)
    assert gm.dialog() is None
    gm.push("Next encounter")
    assert "Wren cannot fight." in gm.reads()


def test_no_rest_is_advised_for_the_dead(gm):
    after_the_forecourt(gm)
    wren = gm.named("Wren")
    gm.context.perform(ReplaceCombatant(wren.but(character=wren.character.but(state="dead"))))
    gm.push("Next encounter")
    assert "Wren is dead." in gm.reads() and "Let time pass" not in gm.reads()
