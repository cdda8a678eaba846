"""A token shows the weapon in hand, under every rule system."""

import pytest

from rules.engine.systems import statuses
from rules.samples import SAMPLES
from rules.scenes.gm import token
from rules.scenes.table import table_scene


@pytest.mark.parametrize("sample", SAMPLES)
def test_the_table_shows_the_gear_that_the_gm_sees(sample):
    encounter = SAMPLES[sample].build()
    shown = table_scene(encounter, None).tokens
    assert shown
    assert [each.gear for each in shown] == [token(encounter, encounter.combatant(each.id)).gear for each in shown]


@pytest.mark.parametrize(
    ("sample", "shapes"),
    [
        ("ambush", {"Heavy pistol": "pistol", "Submachine gun": "submachine_gun", "Assault rifle": "rifle"}),
        ("ambush", {"Hunting rifle": "rifle", "Shotgun": "shotgun"}),
        ("warehouse", {"Small handgun": "pistol", "Small submachine gun": "submachine_gun", "Shotgun": "shotgun"}),
        ("crypt", {"Large club": "club", "Great sword": "sword", "Bow": "bow", "Axe": "axe", "Spear": "spear"}),
    ],
)
def test_each_weapon_has_the_shape_that_its_name_suggests(sample, shapes):
    encounter = SAMPLES[sample].build()
    held = {status.weapon.rstrip(" /0123456789"): status.gear.weapon for status in statuses(encounter).values()}
    assert {name: held[name] for name in shapes} == shapes
