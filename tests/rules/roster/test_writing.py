from random import Random

import pytest

from rules.engine.apply import new_encounter
from rules.engine.system_names import NAMES
from rules.engine.systems import system_named
from rules.fnff.model.character import Wound
from rules.fnff.model.gear import Weapon
from rules.fnff.pages.templates import character
from rules.fudge.model.character import Gift, carry, person
from rules.model.encounter import Combatant
from rules.roster.reading import understand
from rules.roster.sheets import parse_cells
from rules.roster.store import portable
from rules.roster.writing import to_csv
from rules.samples import SAMPLES


def again(system, kind, things):
    read = understand(parse_cells(to_csv(system, kind, things).decode()), "export.csv")
    assert (read.system, read.kind) == (system, kind)
    return read.things


def sheets(combatants):
    """Traits come back in the order of their columns."""
    data = [portable(each) for each in combatants]
    for each in data:
        each["character"].get("traits", []).sort(key=str)
    return data


@pytest.mark.parametrize("name", SAMPLES)
def test_a_samples_cast_imports_again_the_same(name):
    sample = SAMPLES[name].build()
    assert sheets(again(sample.system, "combatants", sample.combatants)) == sheets(sample.combatants)


@pytest.mark.parametrize("system", NAMES)
def test_templates_and_the_weapon_list_import_again_the_same(system):
    rules = new_encounter(system).rules
    cast = [Combatant(name=each.name, character=each.make(Random(1))) for each in system_named(system).templates(rules)]
    weapons = system_named(system).columns.weapons_in(rules)
    assert sheets(again(system, "combatants", cast)) == sheets(cast)
    assert again(system, "weapons", weapons) == tuple(weapons)


def test_wounds_ammunition_and_odd_gear_survive():
    rex = character("Heavy pistol", Weapon(name="Zip; gun", damage="1d6"), ref=8, armour=["Vest"])
    rex = rex.with_weapon(0, rex.weapons[0].but(loaded=3)).but(wounds=(Wound(location="head", level="serious"),))
    traits = {"Level": "Good", "pick locks": "Poor", "Guns": "Great", "Sleight of hand": "Fair"}
    ana = person("Poor", traits, [carry("Rifle", spent=2)], gifts=[Gift(name="Tough, very", helps="toughness")])
    for system, sheet in (("fnff", rex), ("fudge", ana)):
        cast = [Combatant(name="Rex", character=sheet, colour="#123456", conditions=("on fire",), size=1.2)]
        assert sheets(again(system, "combatants", cast)) == sheets(cast)


def test_an_unhurt_gang_needs_no_details():
    cast = [Combatant(name="Rex", character=character("Shotgun", "Knife", armour=["Vest", "Helmet"], rifle=4))]
    assert to_csv("fnff", "combatants", cast).decode().splitlines()[1].endswith(",Shotgun; Knife,Vest; Helmet")


@pytest.mark.parametrize("name", ["=SUM(A1:A9)", "+1", "@home", "Total", "9.0", "-", 'The "Kid", Jr; ok', "Name"])
def test_any_name_stays_text(name):
    cast = [Combatant(name=name, character=character())]
    assert not to_csv("fnff", "combatants", cast).decode().splitlines()[1].startswith(("=", "+", "@"))
    assert again("fnff", "combatants", cast)[0].name == name
