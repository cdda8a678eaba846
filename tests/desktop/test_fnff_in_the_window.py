"""Every offer of Friday Night Firefight, taken through the real buttons, menu and card."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox

from desktop.gm.card import Card
from rules.fnff.actions import ACTIONS
from rules.fnff.character import Wound
from rules.fnff.fight import refooted
from tests.maps.plans import prop, wall
from tests.rules.fnff.arena import fight, log, luger, scar

BESIDE, AFAR, DOOR = (6, 10), (15, 12), (5, 9)


def street(weapon="Submachine gun", **figures):
    """Scar is up, beside a car, a damaged door and a dying Luger."""
    things = [wall(4, 9, 6, 9, door="closed", damage=1), prop(1, 11, 5, 13, kind="car")]
    dying = luger(at=BESIDE, wounds=[Wound(location="torso", level="mortal")])
    return fight(scar(weapon, "Grenade", **figures), dying, luger(at=AFAR).but(name="Koch"), things=things, side=24)


def hurt():
    return street(wounds=[Wound(location="left_arm", level="serious")])


def half_empty():
    now = street()
    who = now.combatant(1)
    return now.with_combatants(who.but(character=who.character.with_weapon(0, who.character.weapons[0].but(loaded=3))))


def riding():
    now = street()
    return now.with_combatants(now.combatant(1).but(at=(3, 12), riding=now.map.floors[0].props[0].id))


# What each offer needs, where it is aimed, and what the log then says.
CASES = {
    "shoot": (street, AFAR, "Scar fires a burst at Koch"),
    "suppress": (street, AFAR, "Scar lays down suppressive fire"),
    "throw_grenade": (lambda: street("Grenade"), AFAR, "Scar throws a grenade"),
    "hand_to_hand": (street, BESIDE, "Scar kicks at Luger"),
    "break_something": (street, DOOR, "Scar fires a burst at the door"),
    "aim": (street, None, "Scar aims"),
    "reload": (half_empty, None, "Scar reloads"),
    "parry": (street, None, "Scar parries"),
    "dodge": (street, None, "Scar dodges"),
    "feint": (lambda: street("Knife"), None, "Scar feints"),
    "change_weapon": (street, None, "Scar draws a weapon: Grenade"),
    "delay": (street, None, "Scar waits"),
    "escape": (lambda: refooted(street(), 1, held_by=2), None, " against "),
    "let_go": (lambda: refooted(street(), 2, held_by=1), None, "Scar lets go"),
    "leap": (street, (3, 10), "Scar leaps"),
    "acrobatics": (street, None, " a stunt"),
    "juggle": (street, None, "needing 15"),
    "mount": (street, None, "Scar gets into the car"),
    "dismount": (riding, None, "Scar gets out of the car"),
    "aid": (street, BESIDE, "stabilise Luger"),
    "repair": (street, DOOR, " the door"),
    "task": (street, None, "at a task"),
    "hide": (street, None, "Scar hides"),
    "spot": (street, None, "Scar spots nobody"),
    "set_wound": (street, None, "The GM sets Scar's head"),
    "record_injury": (hurt, None, "Scar has a lasting injury: Broken left arm"),
    "knock_out": (street, None, "The GM knocks Scar out"),
    "wake": (lambda: street(state="unconscious"), None, "The GM wakes Scar"),
    "heal": (hurt, None, "Scar heals for 1 month"),
}


def take(gm, key, aim=None):
    offer = gm.take_offer(gm.named("Scar"), key)
    if aim:
        gm.click(aim)
    if not offer.instant:
        assert (gm.desk.preview.refusal, gm.desk.preview.breaches) == ("", ())
        gm.push(gm.desk.preview.button, gm.window.findChild(Card))


def test_every_offer_can_be_taken_and_undone(gm):
    assert {*CASES, "act_now"} == {offer.key for _, offer in ACTIONS}
    for key, (setting, aim, told) in CASES.items():
        gm.load(start := setting())
        assert told not in log(start), key
        take(gm, key, aim)
        assert told in log(gm.encounter), key
        gm.key("Ctrl+Z")
        assert gm.encounter == start, key


def test_a_delayed_go_is_claimed_from_the_panel(gm):
    gm.load(fight(scar(), luger(ref=8), side=24))
    take(gm, "delay")
    assert gm.desk.acting == (2,)
    take(gm, "act_now")
    assert gm.desk.acting == (1,)


def test_a_shotgun_card_names_its_target_and_warns_of_a_friend(gm):
    gm.load(fight(scar("Shotgun"), luger(), scar(at=(9, 10), ref=4, side=1).but(name="Matt"), side=24))
    gm.click((15, 10))
    assert gm.desk.preview.title == "Shoot Luger"
    assert "Friends in the way: Matt." in gm.reads()


@pytest.mark.parametrize(
    ("weapon", "at", "choice", "option", "dice", "told"),
    [
        ("Submachine gun", AFAR, "Fire", "Full auto", (1, 2), "on full auto at Luger: 6 hits (16 against 10)"),
        ("Hunting rifle", AFAR, "Called shot", "Head", (10, 1), "Luger: a miss (13 against 14)"),
        ("Hunting rifle", AFAR, "Cover", "Fire through it", (9, 1, 10, 5), "Left leg: 8 damage less 5 stopped"),
        ("Shotgun", AFAR, "Choke", "Open: wider, weaker", (9, 1, 1, 10, 9, 3), "Torso (half): 2 damage"),
        ("Knife", BESIDE, "Attack", "Grapple", (9, 1), "Scar grabs at Luger: a hit"),
        ("Knife", BESIDE, "Attack", "Throw", (9, 1, 3, 1, 4), "Luger is thrown, and stunned for 4 phases"),
    ],
)
def test_a_choice_on_the_card_is_played_with_typed_dice(gm, weapon, at, choice, option, dice, told):
    gm.load(fight(scar(weapon), luger(at=at), things=[wall(14.5, 9, 14.5, 15, top=1.0, material="wood")], side=24))
    gm.click(at)
    picker = gm.find(choice, QComboBox)
    picker.setCurrentIndex(picker.findText(option) - 1)
    QTest.keyClick(picker, Qt.Key.Key_Down)
    gm.settle()
    gm.key("Shift+Return")
    for answer in dice:
        gm.type(str(answer))
    while "What was rolled?" in gm.reads():
        gm.push("Done")
    assert told in log(gm.encounter)
