from random import Random

import pytest

from rules.actions.prep import SetRules, SwitchSystem
from rules.engine.apply import play
from rules.engine.systems import system_named
from rules.fnff.model.character import Wound
from rules.fnff.model.gear import Weapon
from rules.fnff.pages.templates import character
from rules.model.encounter import Combatant
from rules.samples import SAMPLES
from rules.saving import saves
from tests.support.floors.floor_plans import map_of
from tests.support.fnff2020 import ash, staged
from tests.support.stage import encounter_on, with_value

FIRST, SECOND, FUDGE = map(SwitchSystem, ("fnff", "fnff2020", "fudge"))


def first_edition(sheet):
    return encounter_on(map_of(), "fnff", [Combatant(name="Ash", at=(5, 5), character=sheet)])


def sheet(encounter):
    return encounter.combatant(1).character


def edited(encounter, **changes):
    return encounter.with_combatants(encounter.combatant(1).but(character=sheet(encounter).but(**changes)))


def test_a_sheet_comes_to_the_second_edition_with_its_skills_gear_and_wounds():
    wounds = (Wound(location="left_arm", level="serious"), Wound(location="torso", level="flesh"))
    old = character(
        "Submachine gun", "Club", armour=["Light jacket", "Helmet"], ref=9, pistol=3, rifle=6, wounds=wounds
    )
    new = sheet(play(first_edition(old.with_weapon(0, old.weapons[0].but(loaded=12))), SECOND))
    assert (new.ref, new.handgun, new.submachinegun, new.rifle, new.damage) == (9, 3, 6, 6, 6)
    assert [(one.label, one.skill, one.damage) for one in new.weapons] == [
        ("Submachine gun 12/30", "submachinegun", "2d6+1"),
        ("Club", "melee", "1d6"),
    ]
    assert [(layer.head, layer.torso, layer.left_leg) for layer in new.armour] == [(14, 14, 0)]


def test_a_sheet_goes_to_the_first_edition_within_its_bounds():
    wounded = {"damage": 10, "struck": {"left_leg": 7, "head": 3}}
    who = ash("Machine gun", armour=["Light jacket", "Flak vest"], ref=13, heavy_weapons=8, **wounded)
    old = sheet(play(staged(who), FIRST))
    assert (old.ref, old.rifle, old.armour.torso.stops, old.armour.left_arm.stops) == (10, 8, 24, 14)
    assert [(one.name, one.skill, one.damage) for one in old.weapons] == [("Machine gun", "rifle", "6d6")]
    assert {wound.location: wound.level for wound in old.wounds} == {"left_leg": "critical", "head": "flesh"}


@pytest.mark.parametrize(("name", "there", "back"), [("checkpoint", FIRST, SECOND), ("raid", SECOND, FIRST)])
def test_changing_back_loses_nothing_even_after_saving(name, there, back, tmp_path):
    start, file = SAMPLES[name].build(), tmp_path / "changed.enfilade"
    saves.save(saves.Saved(play(start, there)), file)
    again = play(saves.load(file).encounter, back, there, FUDGE, back)
    assert [who.character for who in again.combatants] == [who.character for who in start.combatants]
    assert again.rules == start.rules


def test_what_changed_under_the_other_edition_comes_back_and_the_rest_is_as_it_was():
    start = SAMPLES["checkpoint"].build()
    away = play(start, FIRST)
    gun, *rest = sheet(away).weapons
    away = edited(away, cool=3, weapons=(gun.but(loaded=4), *rest), wounds=(Wound(location="torso", level="critical"),))
    was = sheet(start)
    fired = (was.weapons[0].but(loaded=4), *was.weapons[1:])
    assert sheet(play(away, FUDGE, SECOND)) == was.but(cool=3, weapons=fired, damage=10, struck={"torso": 10})


def test_armour_that_was_changed_there_replaces_the_layers_only_on_that_location():
    away = play(staged(ash(armour=["Vest", "Light jacket"], cyberware=["Armoured skin"])), FIRST)
    away = edited(away, armour=with_value(sheet(away).armour, ("torso", "stops"), 25))
    back = play(away, SECOND)
    assert system_named("fnff2020").edition.facts(sheet(back), back.rules)["armour:torso"] == 25
    assert [(layer.name, layer.left_arm) for layer in sheet(back).armour] == [("Light jacket", 14), ("Armour", 0)]


def test_added_weapons_and_shared_tables_carry_over():
    start = first_edition(character())
    rules = with_value(start.rules, ("stopping", "brick"), 40)
    rules = rules.but(weapons={**rules.weapons, "kestrel_1": Weapon(name="Kestrel", damage="2d6+3")})
    new = play(start, SetRules(rules), SECOND).rules
    assert (new.stopping["brick"], new.weapons["kestrel_1"].skill, new.grenades.radius) == (40, "handgun", 5)


@pytest.mark.parametrize(("system", "other"), [("fnff", SECOND), ("fnff2020", FIRST)])
def test_every_template_becomes_a_valid_sheet(system, other):
    rules = system_named(system)
    cast = [Combatant(name=one.name, character=one.make(Random(1))) for one in rules.templates(rules.default_rules())]
    for who in play(encounter_on(map_of(), system, cast), other).combatants:
        assert type(who.character).model_validate(who.character.model_dump()) == who.character
