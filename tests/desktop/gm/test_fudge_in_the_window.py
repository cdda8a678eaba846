"""Every offer of Fudge under each preset, taken through the real buttons, menu and card."""

from dataclasses import dataclass, field

import pytest
from PySide6.QtWidgets import QLineEdit

from desktop.gm.panel.card import Card
from desktop.gm.prompt import Prompt
from maps.editing import edits
from maps.model.map import Lamp
from rules.actions.fight import Begin
from rules.dice.asking import Choose
from rules.fudge.actions.offers import REGISTRY
from rules.fudge.model.character import Wound, army, carry, person
from rules.fudge.model.fight import Hold, with_combat_state
from rules.fudge.model.house_rules import preset
from rules.model.encounter import Throwables
from tests.support.floors.floor_plans import area, prop
from tests.support.floors.storeys import with_things
from tests.support.fudge import FIRST, ann, arena, fight, foe, log, order, wounds

PRESETS = ("Core", "Firefight!", "Death Munchkin")
BOB, CY = (11, 10), (18, 14)
LAMP = (16, 6)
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
    return lambda rules: with_combat_state(brawl(rules), holder, hold=hold)


def grabbed(holder, target):
    return lambda rules: with_combat_state(brawl(rules), holder, grabbing=target)


def cy_hides(rules):
    encounter = brawl(rules)
    return encounter.with_combatants(encounter.combatant(3).but(hiding=True))


def by_night(rules):
    encounter = brawl(rules)
    dark = edits.add(encounter.map.floors[0].but(ambient="dark"), [Lamp(at=LAMP)])
    armed = encounter.combatant(1).but(throwables=Throwables(flare=1))
    return encounter.with_combatants(armed).but(map=encounter.map.with_floor(dark))


def beside_a_crate(rules):
    encounter = brawl(rules)
    return encounter.but(map=with_things(encounter.map, 1, prop(9.5, 5.5, 10.5, 6.5)))


def battle(rules):
    return fight(ann(army(training="Great")), foe(army()), rules=rules)


def on_a_roof(rules):
    encounter = brawl(rules)
    return encounter.but(
        map=with_things(encounter.map.but(width=30, height=20), 1, area("raised", 9.5, 5, 11.5, 15, height=3))
    )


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
    "throw_flare": Case("A flare bursts into light", ((19, 15),), by_night),
    "shoot_lamp": Case("Ann fires at a lamp", (LAMP,), by_night),
    "attack_thing": Case("Ann fires at the crate", ((10, 6),), beside_a_crate),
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
    "climb": Case("Ann ", ((8.5, 10),), on_a_roof),
    "jump_down": Case("Ann jumps down 3 m", ((8.5, 10),), on_a_roof),
    "throw_over": Case(" Bob over the edge", (BOB,), on_a_roof),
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
        assert gm.preview.refusal == ""
        assert bool(gm.preview.breaches) == (key == "repair")
        gm.push("Do it anyway" if key == "repair" else gm.preview.button, gm.window.findChild(Card))
    while waiting := gm.context.runner.waiting:
        (question,) = waiting.questions.values()
        assert isinstance(question, Choose)
        gm.push(question.options[0].label, gm.window.findChild(Prompt))


@pytest.mark.parametrize("rules", PRESETS)
def test_every_offer_can_be_taken_and_undone(gm, rules):
    for key in [handler.offer.key for handler in REGISTRY if handler.offer.key not in LACKS[rules]]:
        case = CASES[key]
        gm.load(start := case.setting(rules))
        take(gm, key, case.aim)
        assert case.told in log(gm.encounter).removeprefix(log(start)), key
        gm.key("Ctrl+Z")
        assert gm.encounter == start, key


def test_each_offer_belongs_to_some_preset():
    assert set.intersection(*LACKS.values()) == set()
    assert set(CASES) == {handler.offer.key for handler in REGISTRY}


def test_a_typed_burst_steps_its_wounds_down(gm):
    gm.load(fight(ann(person("Fair", FIRST, ["Assault rifle"])), foe(person(), 3), rules="Firefight!"))
    gm.click((13, 10))
    assert gm.preview.title == "Shoot Bob"
    gm.context.set_draft(gm.context.draft.choosing(mode="burst"))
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
    gm.context.perform(Begin(), type_dice=True)
    gm.settle()
    for name in ("Ann", "Bob"):
        gm.type("+ 0 0 0", gm.find(f"{name}'s initiative", QLineEdit))
    gm.push("Simultaneous rounds", gm.window.findChild(Prompt))
    assert "Round 1, simultaneous" in gm.reads()
    assert gm.acting == (1, 2)


@pytest.mark.parametrize("player_defends", [False, True])
def test_only_a_player_is_asked_about_a_defence_out_of_turn_so_a_shot_at_a_foe_is_two_clicks(gm, player_defends):
    encounter = brawl("Death Munchkin")
    sides = encounter.sides[0].but(players=not player_defends), encounter.sides[1].but(players=player_defends)
    gm.load(encounter.but(sides=sides))
    gm.click(BOB)
    gm.push("Roll")
    assert bool(gm.context.runner.waiting) == player_defends
    assert ("Ann" in log(gm.encounter).removeprefix(log(encounter))) != player_defends
