"""The second edition through the real buttons, menus and card."""

import pytest

from desktop.gm.bars.log_drawer import LogDrawer
from desktop.gm.panel.card import Card
from rules.firefight.model.fight import AimMark
from rules.fnff2020.actions.offers import REGISTRY
from rules.fnff2020.model.fight import with_combat_state
from rules.fnff2020.pages.templates import issue
from rules.samples import SAMPLES
from tests.rules.fnff2020.pages.test_foundry import FILE
from tests.support.fnff2020 import ash, fight, vogel
from tests.support.ready.offers import AFAR, BESIDE, DOOR, DOOR_AND_CAR, by_night, on_a_roof, riding, take_and_undo_each


def street(weapon="Submachine gun", **figures):
    """Ash is up, beside a car, a damaged door and a dying Vogel."""
    people = ash(weapon, "Grenade", **figures), vogel(at=BESIDE, damage=13), vogel(at=AFAR, name="Koch")
    return fight(*people, things=DOOR_AND_CAR, side=24)


# What each offer needs, where it is aimed, and what the log then says.
CASES = {
    "shoot": (street, AFAR, "Ash fires on full auto at Koch"),
    "suppress": (street, AFAR, "Ash lays down suppressive fire"),
    "throw_grenade": (lambda: street("Grenade"), AFAR, "Ash throws a grenade"),
    "throw_flare": (lambda: by_night(street()), AFAR, "Ash throws a smoke grenade"),
    "shoot_lamp": (lambda: by_night(street()), (12, 5), "Ash fires at a lamp"),
    "hand_to_hand": (street, BESIDE, "Ash kicks at Vogel"),
    "break_something": (street, DOOR, "Ash fires a burst at the door"),
    "aim": (street, AFAR, "Ash aims at Koch"),
    "aim_elsewhere": (lambda: with_combat_state(street(), 1, aim=1, mark=AimMark(who=3)), DOOR, "aims at the door"),
    "clear_jam": (lambda: street(issue("Submachine gun", jammed=1)), None, "Ash clears a jam"),
    "reload": (lambda: street(issue("Submachine gun", loaded=3)), None, "Ash reloads"),
    "change_rounds": (street, None, "with armour-piercing rounds"),
    "dodge": (street, None, "Ash dodges"),
    "change_weapon": (street, None, "Ash draws a weapon: Grenade"),
    "fast_draw": (street, None, "Ash makes a fast draw"),
    "delay": (street, None, "Ash waits"),
    "escape": (lambda: with_combat_state(street(), 1, held_by=2), None, " against "),
    "let_go": (lambda: with_combat_state(street(), 2, held_by=1), None, "Ash lets go"),
    "leap": (street, (3, 10), "Ash leaps"),
    "climb": (lambda: on_a_roof(street()), (3, 10), "against 15"),
    "jump_down": (lambda: on_a_roof(street()), (3, 10), "Ash jumps down 3 m"),
    "acrobatics": (street, None, " a stunt"),
    "mount": (street, None, "Ash gets into the car"),
    "dismount": (lambda: riding(street()), None, "Ash gets out of the car"),
    "aid": (street, BESIDE, "stabilise"),
    "repair": (street, DOOR, " the door"),
    "task": (street, None, "at a task"),
    "hide": (street, None, "Ash hides"),
    "spot": (street, None, "Ash spots nobody"),
    "set_wound": (street, None, "The GM sets Ash's torso"),
    "knock_out": (street, None, "The GM knocks Ash out"),
    "wake": (lambda: street(state="stunned"), None, "The GM wakes Ash"),
    "heal": (lambda: street(damage=3), None, "Ash heals for 7 days"),
    "luck_returns": (lambda: street(luck_spent=2), None, "Ash's LUCK returns"),
}


def test_every_offer_can_be_taken_and_undone(gm):
    assert {*CASES, "act_now"} == {handler.offer.key for handler in REGISTRY}
    take_and_undo_each(gm, CASES)


def test_full_auto_through_layers_is_two_clicks_and_a_line_for_each_hit(gm):
    gm.load(SAMPLES["checkpoint"].build().but(seed=11))
    gm.click(gm.named("Stahl").at)
    gm.push("Roll", gm.window.findChild(Card))
    gm.key("L")
    lines = [line.strip() for line in gm.window.findChild(LogDrawer).text.toPlainText().splitlines()]
    assert any(line.startswith("Sable fires on full auto at Stahl: 12 hits") for line in lines)
    assert [line.split(".")[0] for line in lines if line[0].isdigit()] == [str(hit) for hit in range(1, 13)]
    assert any("stun save" in line for line in lines)


def test_beyond_close_range_a_click_picks_a_burst(gm):
    gm.load(fight(ash("Submachine gun"), vogel(at=(50, 10))))
    gm.click((50, 10))
    assert gm.preview.choices[0].value == "burst"


def test_a_dropped_foundry_character_is_previewed_and_placed(gm):
    gm.load(street())
    gm.window.files.open(str(FILE))
    gm.settle()
    assert "Streetwise" in gm.reads(gm.dialog())
    gm.push("Place on the map")
    gm.click((10.5, 4.5))
    assert gm.named("Zoë Marsh").character.weapon(gm.encounter.rules).label == "Kestrel 11 20/35 AP"


def test_the_rules_page_changes_the_edition_and_back(gm):
    gm.load(start := SAMPLES["checkpoint"].build())
    gm.choose("Fight", "Rules")
    gm.push("Friday Night Firefight")
    assert (gm.encounter.system, gm.named("Sable").character.rifle) == ("fnff", 7)
    gm.push("Friday Night Firefight 2020")
    assert [who.character for who in gm.encounter.combatants] == [who.character for who in start.combatants]


@pytest.mark.parametrize(("damage", "decided"), [(4, False), (28, True)])
def test_a_fight_is_not_won_while_a_stunned_foe_has_a_save_left_to_make(gm, damage, decided):
    start = fight(ash(), vogel())
    foe = start.combatant(2)
    gm.load(start.with_combatants(foe.but(character=foe.character.but(state="stunned", damage=damage))))
    assert ("Still standing: Players" in gm.reads()) is decided
    assert ("Vogel may yet recover" in gm.reads()) is not decided
