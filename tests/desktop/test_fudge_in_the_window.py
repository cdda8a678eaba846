"""Every offer of Fudge under each preset, taken through the real buttons, menu and card."""

from dataclasses import dataclass, field

import pytest
from PySide6.QtWidgets import QLineEdit

from desktop.gm.card import Card
from desktop.gm.prompt import Prompt
from rules.actions.fight import Begin
from rules.asking import Choose
from rules.fudge.character import Wound, army, carry, person
from rules.fudge.fight import Hold, refooted
from rules.fudge.offers import HANDLERS
from rules.fudge.settings import preset
from tests.rules.fudge.arena import FIRST, ann, arena, fight, foe, log, order, wounds

PRESETS = ("Core", "Firefight!", "Death Munchkin")
BOB, CY = (11, 10), (18, 14)
AROUND_CY = ((16, 12), (20, 16))


def brawl(rules, *spare, hiding=False, **options):
    """Ann is up, with a Hurt Bob beside her and Cy further off."""
    weapons = ["Assault rifle", "Grenade", *spare]
    return fight(
        ann(person("Fair", FIRST, weapons, wounds=[Wound(level=1)]), hiding=hiding),
        foe(person("Fair", {"Reflexes": "Great", "Agility": "Mediocre"}, ["Rifle"], wounds=[Wound(level=2)])),
        foe(person("Poor"), name="Cy", at=CY),
        rules=rules,
        agile_initiative=False,
        **options,
    )


def carrying(state):
    return lambda rules: brawl(rules, carry("Shotgun", state=state))


def held(holder, target):
    hold = Hold(order=order(actor=holder, target=target, weapon=0), degree=2)
    return lambda rules: refooted(brawl(rules), holder, hold=hold)


def grabbed(holder, target):
    return lambda rules: refooted(brawl(rules), holder, grabbing=target)


def cy_hides(rules):
    now = brawl(rules)
    return now.with_combatants(now.combatant(3).but(hiding=True))


def battle(rules):
    return fight(ann(army(training="Great")), foe(army()), rules=rules)


@dataclass
class Case:
    """What an offer needs, where it is aimed, and what the log then says."""

    told: str
    aim: tuple = ()
    setting: object = field(default=brawl)


CASES = {
    "attack": Case("Ann shoots at Cy", (CY,)),
    "story": Case(" gains", (CY,), lambda rules: brawl(rules, pacing="story")),
    "battle": Case(" against ", (BOB,), battle),
    "heroes": Case("Ann will make the next roll at +1", setting=battle),
    "backdrop": Case(" against ", (BOB,), battle),
    "blast": Case("Ann throws the grenade", ((19, 15),)),
    "suppress": Case("Ann lays down suppression fire", AROUND_CY),
    "gunpoint": Case(" Cy", (CY,)),
    "fire_held": Case("the held roll hits by 2", setting=held(1, 3)),
    "lower": Case("Ann lowers the weapon", setting=held(1, 3)),
    "trick": Case("Ann tries a trick", setting=held(2, 1)),
    "talk": Case("Bob lowers the weapon", setting=held(2, 1)),
    "grab": Case(" Bob", (BOB,)),
    "break_free": Case("Ann ", setting=grabbed(2, 1)),
    "let_go": Case("Ann lets go", setting=grabbed(1, 2)),
    "defend": Case("Ann does nothing but defend"),
    "dodge": Case("Ann dodges"),
    "reload": Case("Ann reloads", setting=carrying("empty")),
    "pick_up": Case("Ann picks up the shotgun", setting=carrying("dropped")),
    "draw": Case("Ann changes weapon: Grenade"),
    "repair": Case("Ann's shotgun is repaired", setting=carrying("jammed")),
    "roll": Case("Ann's Reflexes"),
    "oppose": Case("Ann's Reflexes against Bob's Reflexes", (BOB,)),
    "hide": Case("Ann hides"),
    "come_out": Case("Ann comes out of hiding", setting=lambda rules: brawl(rules, hiding=True)),
    "spot": Case(" spot", (CY,), cy_hides),
    "force": Case("Ann throws off Bob's timing", (BOB,)),
    "set_wound": Case("The GM sets Ann: Scratch, Hurt"),
    "heal": Case("Ann treats Bob", (BOB,)),
    "rest": Case("Ann rests for 1 week. Now unhurt"),
}
_ONLY_FIREFIGHT = {"suppress", "gunpoint", "fire_held", "lower", "trick", "talk", "force"}
LACKS = {
    "Core": {"dodge", *_ONLY_FIREFIGHT},
    "Firefight!": {"dodge"},
    "Death Munchkin": {"defend", *_ONLY_FIREFIGHT},
}


def take(gm, key, aim):
    """Any question gets its first answer."""
    offer = gm.take_offer(gm.named("Ann"), key)
    if aim:
        (gm.click if len(aim) == 1 else gm.drag)(*aim)
    if not offer.instant:
        assert gm.desk.preview.refusal == ""
        assert bool(gm.desk.preview.breaches) == (key == "repair")
        gm.push("Do it anyway" if key == "repair" else gm.desk.preview.button, gm.window.findChild(Card))
    while waiting := gm.desk.performer.waiting:
        (question,) = waiting.questions.values()
        assert isinstance(question, Choose)
        gm.push(question.options[0].label, gm.window.findChild(Prompt))


@pytest.mark.parametrize("rules", PRESETS)
def test_every_offer_can_be_taken_and_undone(gm, rules):
    for key in [each for each in HANDLERS if each not in LACKS[rules]]:
        case = CASES[key]
        gm.load(start := case.setting(rules))
        take(gm, key, case.aim)
        assert case.told in log(gm.encounter).removeprefix(log(start)), key
        gm.key("Ctrl+Z")
        assert gm.encounter == start, key


def test_each_offer_belongs_to_some_preset():
    assert set.intersection(*LACKS.values()) == set()
    assert set(CASES) == set(HANDLERS)


def test_a_typed_burst_steps_its_wounds_down(gm):
    gm.load(fight(ann(person("Fair", FIRST, ["Assault rifle"])), foe(person(), 3), rules="Firefight!"))
    gm.click((13, 10))
    assert gm.desk.preview.title == "Shoot Bob"
    gm.desk.set_draft(gm.desk.draft.choosing(mode="burst"))
    gm.settle()
    gm.key("Shift+Return")
    for name, faces in (("Ann's attack", "+ + - 0"), ("Ann's volley", "+ +"), ("Bob's defence", "+ - + -")):
        gm.type(faces, gm.find(name, QLineEdit))
    assert wounds(gm.encounter) == ["Very Hurt", "Hurt", "Scratch"]


def test_a_preset_is_switched_in_mid_fight(gm):
    gm.load(brawl("Core"))
    gm.key("Ctrl+R")
    gm.push("Firefight!", gm.dialog())
    assert gm.encounter.rules == preset("Firefight!")
    assert gm.encounter.fight is not None


def test_tied_initiative_offers_simultaneous_rounds(gm):
    gm.load(arena(ann(person()), foe(person()), pacing="by_initiative"))
    gm.desk.perform(Begin(), type_dice=True)
    gm.settle()
    for name in ("Ann", "Bob"):
        gm.type("+ 0 0 0", gm.find(f"{name}'s initiative", QLineEdit))
    gm.push("Simultaneous rounds", gm.window.findChild(Prompt))
    assert "Round 1, simultaneous" in gm.reads()
    assert gm.desk.acting == (1, 2)
