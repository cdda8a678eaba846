"""Nothing in the dark, and nothing about the unseen source of a light, may change a pixel of the table."""

from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from PySide6.QtCore import QSize

from desktop.canvas.pictures import Pictures
from desktop.table.profile import Profile
from desktop.table.renderer import TableFrame, TableRenderer
from maps.editing import edits
from maps.model.map import Lamp, Switch
from rules.actions.combatants import Add
from rules.actions.fight import Begin
from rules.actions.lights import UseSwitch
from rules.actions.movement import Face
from rules.actions.prep import EditMap
from rules.battlefield.lighting.light import carried_lamp
from rules.engine.orders import SHOOT_LAMP, Order
from rules.engine.system_names import NAMES
from rules.scenes.table import table_scene
from tests.support.floors.floor_plans import area, prop, seeds, wall, walls_round
from tests.support.play import as_gm
from tests.support.ready.night import ADA, GUARD, LAMP, go_of, gunman, night, shot_at

pytestmark = [pytest.mark.usefixtures("qapp"), pytest.mark.parametrize("system", NAMES)]

CORNER = wall(0, 14, 12, 14)


@cache
def renderer():
    return TableRenderer(Pictures())


def picture(encounter, **passing):
    frame = TableFrame(table_scene(encounter, 1, **passing), (12, 11))
    return renderer().image(frame, Profile(width=660), QSize(480, 400))


def adding(encounter, *things):
    return as_gm(encounter, EditMap(encounter.map.with_floor(edits.add(encounter.map.floor(1), things))))


def without_guard(encounter):
    return as_gm(encounter.without([GUARD]), Begin())


@settings(max_examples=4)
@given(seed=seeds)
def test_nothing_in_the_dark_changes_a_pixel(system, seed):
    rng, plain = Random(seed), without_guard(night(system, LAMP))
    x, y = rng.uniform(15, 20), rng.uniform(4, 16)
    things = [
        prop(x, y, x + 1, y + 1, height=rng.choice([0.8, 2.5])),
        wall(x, y, x + 1, y + 2, door=rng.choice([None, "open", "closed"])),
        area(rng.choice(["smoke", "terrain", "ground", "raised"]), x, y, x + 2, y + 1),
        Lamp(at=(x, y), **rng.choice([{"on": False}, {"broken": True}])),
        Switch(at=(x, y)),
    ]
    lurker = gunman(system, "Lurker", (x - 1, y), 2, senses=rng.choice(["plain", "thermal"]))
    assert picture(as_gm(adding(plain, *things), Add((lurker,)))) == picture(plain)
    assert picture(adding(plain, Lamp(at=(x, y)))) != picture(plain)


def test_aiming_into_the_dark_shows_nobody_and_no_lamp(system):
    encounter = go_of(night(system, LAMP, Lamp(at=(18, 6), on=False)), ADA)
    at_lamp = Order(actor=ADA, action=SHOOT_LAMP, thing=2, floor=1, point=(18, 6))
    moved = encounter.with_combatants(encounter.combatant(GUARD).but(at=(16, 16)))
    assert picture(encounter, draft=shot_at(encounter)) == picture(moved, draft=shot_at(moved))
    assert picture(encounter, draft=at_lamp) == picture(encounter, draft=at_lamp.but(thing=99, point=(16, 16)))


def test_torch_comes_round_the_corner(system):
    nobody = without_guard(night(system, CORNER))
    away = as_gm(night(system, CORNER, guard=(8, 18), light="torch", facing=90), Begin())
    assert picture(away) == picture(nobody)
    assert picture(as_gm(away, Face(GUARD, 340))) != picture(nobody)


def test_a_beam_tells_nothing_of_who_or_what_casts_it(system):
    held = night(system, CORNER, guard=(8, 18), light="torch", facing=340)
    other = held.combatant(GUARD).but(name="Boss", size=1.4, colour="#00ff00", senses="thermal", muzzle_flash=True)
    fixed = without_guard(night(system, CORNER, carried_lamp(held, held.combatant(GUARD)).but(circuit="Alarm")))
    assert picture(as_gm(held, Begin())) == picture(as_gm(held.with_combatants(other), Begin())) == picture(fixed)


@pytest.mark.parametrize("ambient", ["dark", "dim"])
def test_a_light_in_a_shut_room_changes_no_pixel(system, ambient):
    room = (Switch(at=(9, 8), circuit="Store"), Lamp(at=(9, 9), circuit="Store"), *walls_round(8, 7, 14, 13), LAMP)
    lit = as_gm(night(system, *room, ambient=ambient, guard=(11, 10), light="lantern"), Begin())
    unlit = as_gm(night(system, *room, ambient=ambient, guard=(11, 10)), UseSwitch(1, 1), Begin())
    assert picture(lit) == picture(unlit)
