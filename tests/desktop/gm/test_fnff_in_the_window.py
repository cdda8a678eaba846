"""Every offer of Friday Night Firefight, taken through the real buttons, menu and card."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox

from rules.firefight.model.fight import AimMark
from rules.fnff.actions.offers import REGISTRY
from rules.fnff.model.character import Wound
from rules.fnff.model.fight import with_combat_state
from tests.support.floors.floor_plans import wall
from tests.support.fnff import fight, log, luger, scar
from tests.support.ready.offers import (
    AFAR,
    BESIDE,
    DOOR,
    DOOR_AND_CAR,
    by_night,
    on_a_roof,
    riding,
    take,
    take_and_undo_each,
)


def street(weapon="Submachine gun", **figures):
    """Scar is up, beside a car, a damaged door and a dying Luger."""
    dying = luger(at=BESIDE, wounds=[Wound(location="torso", level="mortal")])
    return fight(
        scar(weapon, "Grenade", **figures), dying, luger(at=AFAR).but(name="Koch"), things=DOOR_AND_CAR, side=24
    )


def hurt():
    return street(wounds=[Wound(location="left_arm", level="serious")])


def half_empty():
    encounter = street()
    who = encounter.combatant(1)
    return encounter.with_combatants(
        who.but(character=who.character.with_weapon(0, who.character.weapons[0].but(loaded=3)))
    )


# What each offer needs, where it is aimed, and what the log then says.
CASES = {
    "shoot": (street, AFAR, "Scar fires a burst at Koch"),
    "suppress": (street, AFAR, "Scar lays down suppressive fire"),
    "throw_grenade": (lambda: street("Grenade"), AFAR, "Scar throws a grenade"),
    "throw_flare": (lambda: by_night(street()), AFAR, "Scar throws a smoke grenade"),
    "shoot_lamp": (lambda: by_night(street()), (12, 5), "Scar fires at a lamp"),
    "hand_to_hand": (street, BESIDE, "Scar kicks at Luger"),
    "break_something": (street, DOOR, "Scar fires a burst at the door"),
    "aim": (street, AFAR, "Scar aims at Koch"),
    "aim_elsewhere": (lambda: with_combat_state(street(), 1, aim=1, mark=AimMark(who=3)), DOOR, "aims at the door"),
    "reload": (half_empty, None, "Scar reloads"),
    "parry": (street, None, "Scar parries"),
    "dodge": (street, None, "Scar dodges"),
    "feint": (lambda: street("Knife"), None, "Scar feints"),
    "change_weapon": (street, None, "Scar draws a weapon: Grenade"),
    "delay": (street, None, "Scar waits"),
    "escape": (lambda: with_combat_state(street(), 1, held_by=2), None, " against "),
    "let_go": (lambda: with_combat_state(street(), 2, held_by=1), None, "Scar lets go"),
    "leap": (street, (3, 10), "Scar leaps"),
    "climb": (lambda: on_a_roof(street()), (3, 10), "against 15"),
    "jump_down": (lambda: on_a_roof(street()), (3, 10), "Scar jumps down 3 m"),
    "acrobatics": (street, None, " a stunt"),
    "juggle": (street, None, "against 15"),
    "mount": (street, None, "Scar gets into the car"),
    "dismount": (lambda: riding(street()), None, "Scar gets out of the car"),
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


def test_every_offer_can_be_taken_and_undone(gm):
    assert {*CASES, "act_now"} == {handler.offer.key for handler in REGISTRY}
    take_and_undo_each(gm, CASES)


def test_a_delayed_go_is_claimed_from_the_panel(gm):
    gm.load(fight(scar(), luger(ref=8), side=24))
    take(gm, "delay")
    assert gm.acting == (2,)
    take(gm, "act_now")
    assert gm.acting == (1,)


def test_a_shotgun_card_names_its_target_and_warns_of_a_friend(gm):
    gm.load(fight(scar("Shotgun"), luger(), scar(at=(9, 10), ref=4, side=1).but(name="Matt"), side=24))
    gm.click((15, 10))
    assert gm.preview.title == "Shoot Luger"
    assert "Friends in the way: Matt." in gm.reads()


@pytest.mark.parametrize(
    ("weapon", "at", "choice", "option", "dice", "told"),
    [
        ("Submachine gun", AFAR, "Fire", "Full auto", (1, 2), "on full auto at Luger: 6 hits (16 against 10)"),
        ("Hunting rifle", AFAR, "Called shot", "Head", (10, 1), "Luger: a miss (13 against 14)"),
        ("Hunting rifle", AFAR, "Cover", "Fire through it", (9, 1, 10, 5), "Left leg: 8 damage less 5 stopped"),
        ("Shotgun", AFAR, "Choke", "Open: wider, weaker", ("9 1", "1 10", 9, 3), "Torso (half): 2 damage"),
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
    for _ in range(20):
        if gm.context.runner.waiting:
            gm.push("Done")
    assert gm.context.runner.waiting is None
    assert told in log(gm.encounter)
