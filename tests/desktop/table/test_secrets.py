"""Two fights are played alike, one with hidden things and one without. The table must not tell them apart."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from PySide6.QtCore import QSize

from desktop.canvas.pictures import Pictures
from desktop.table.profile import Profile
from desktop.table.renderer import TableFrame, TableRenderer
from maps.editing import edits
from maps.model.map import Label
from rules.actions.combatants import Add, ReplaceCombatant
from rules.actions.fight import Act, Begin, Pass
from rules.actions.movement import Face, Move, Place, TakeStance, UseDoor
from rules.actions.prep import EditMap
from rules.engine.apply import preview, turn_of
from rules.engine.orders import Order
from rules.engine.system_names import NAMES
from rules.engine.systems import system_of
from rules.scenes.table import table_scene
from tests.support.floors.floor_plans import area, prop, rectangle, seeds, wall
from tests.support.play import as_gm
from tests.support.ready.house import ATTIC, CRATE, DOOR, STORE, house, things
from tests.support.stage import ahead, ready_made

pytestmark = pytest.mark.usefixtures("qapp")

SNIPER = 4


@cache
def renderer():
    return TableRenderer(Pictures())


def picture(encounter, **passing):
    """Not all of the house fits, so that edge arrows count too."""
    scene, lurker = table_scene(encounter, 1, **passing), encounter.find(SNIPER)
    if lurker and lurker.shown == "never":
        # This one fires in the party's own room, where they rightly see the holes that its rounds make.
        scene = replace(scene, marks=())
    return renderer().image(TableFrame(scene, (9, 11)), Profile(width=470), QSize(480, 400))


def in_the_attic(rng):
    return rng.uniform(11, 18), rng.uniform(11, 18)


def order_for(action, at):
    """Just north of the sniper, so as to hit nobody, which the party would notice."""
    x, y = at
    return Order(actor=SNIPER, action=action, point=(x, y - 0.9), area=rectangle(x - 1, y - 0.9, x + 1, y - 0.1))


def with_secret_door(rng):
    """The stone wall, in three parts."""
    built, top = things(), rng.uniform(11, 17)
    built[3] = wall(10, 10, 10, top, material="stone")
    door = wall(10, top, 10, top + 1.5, door=rng.choice(["closed", "locked"]), secret=True, material="steel")
    return [*built, door, wall(10, 20, 10, top + 1.5, material="stone")]


def sniper(system, rng):
    """Somebody who can lay a zone: in the attic, or in plain sight but kept back by the GM."""
    at, fields = rng.choice([(in_the_attic(rng), {}), ((2.5, 2.5), {"shown": "never"}), (ATTIC, {"stance": "prone"})])
    start = as_gm(house(system), Begin())
    for template in range(len(system_of(start).templates(start.rules))):
        made = ready_made(system, "Sniper", at, 2, template, **fields)
        if not preview(as_gm(start, Add((made,))), order_for("suppress", at)).refusal:
            return ahead(made)
    raise AssertionError("no template can suppress")


def hidden_change(encounter, rng):
    floor, (x, y) = encounter.map.floor(1), in_the_attic(rng)
    added = rng.choice(
        [
            Label(at=(rng.uniform(1, 9), rng.uniform(1, 19)), text="Trap"),
            prop(x, y, x + 1, y + 1, height=2),
            area("smoke", x, y, x + 1, y + 1),
            wall(x, y, x + 1, y),
        ]
    )
    return rng.choice(
        [
            EditMap(encounter.map.with_floor(edits.add(floor, [added]))),
            EditMap(encounter.map.with_floor(edits.add(edits.remove(floor, {CRATE}), [prop(x, 2, x + 1, 3)]))),
            UseDoor(1, DOOR, rng.choice(["closed", "locked"])),
            Place(SNIPER, (x, y)),
            Face(SNIPER, rng.uniform(0, 360)),
            TakeStance(SNIPER, rng.choice(["prone", "crouching"])),
            ReplaceCombatant(encounter.combatant(SNIPER).but(conditions=("on fire",))),
        ]
    )


def snipers_go(encounter, rng):
    order = order_for(rng.choice(["aim", "suppress"]), encounter.combatant(SNIPER).at)
    if rng.random() < 0.2:
        return Move(SNIPER, (in_the_attic(rng),))
    return Pass((SNIPER,)) if preview(encounter, order).refusal else Act(order)


@pytest.mark.parametrize("system", NAMES)
@settings(max_examples=6)
@given(seed=seeds)
def test_hidden_things_change_no_pixel(system, seed):
    rng = Random(seed)
    # The party looks into the store first, so that there is remembered ground to change behind their backs.
    opening = (UseDoor(1, DOOR, "open"), UseDoor(1, DOOR, "closed"), Begin())
    plain = as_gm(house(system), *opening)
    secret = as_gm(house(system, with_secret_door(rng)), *opening, Add((sniper(system, rng),)))
    for _ in range(5):
        expected = picture(plain)
        secret = as_gm(secret, hidden_change(secret, rng))
        aiming = Order(actor=SNIPER, action=rng.choice(["shoot", "attack", "suppress"]), target=1, point=(5, 5))
        assert picture(secret, draft=aiming, dragging=(SNIPER, (6, 6))) == expected
        while SNIPER in turn_of(secret).acting and not set(turn_of(plain).acting) & set(turn_of(secret).acting):
            secret = as_gm(secret, snipers_go(secret, rng))
            assert picture(secret) == expected, secret.log.pages[-1][-3:]
        who = turn_of(plain).acting[0]
        x, y = plain.combatant(who).at
        played = (Move(who, ((x + rng.uniform(-0.2, 0.2), y + rng.uniform(-0.2, 0.2)),)), Pass((who,)))
        # With the same dice, as some rules roll initiative each round.
        plain, secret = as_gm(plain, *played), as_gm(secret.but(steps=plain.steps), *played)


@pytest.mark.parametrize("system", NAMES)
def test_an_unseen_snipers_zone_and_go_do_not_show(system):
    plain = as_gm(house(system), Begin())
    secret = as_gm(plain, Add((sniper(system, Random(1)),)))
    while SNIPER not in turn_of(secret).acting:
        plain, secret = (as_gm(each, Pass(turn_of(secret).acting)) for each in (plain, secret))
    assert picture(secret) == picture(plain)
    secret = as_gm(secret, Act(order_for("suppress", secret.combatant(SNIPER).at)))
    assert secret.zones
    assert picture(secret) == picture(plain)


@pytest.mark.parametrize("system", NAMES)
def test_the_same_things_do_show_once_they_are_seen(system):
    plain = as_gm(house(system), Begin())
    lurking = as_gm(plain, Add((ready_made(system, "Sniper", STORE, 2),)))
    opened = UseDoor(1, DOOR, "open")
    assert picture(lurking) == picture(plain)
    assert picture(as_gm(lurking, opened)) != picture(as_gm(plain, opened))
    assert picture(plain, dragging=(3, (6, 14))) != picture(plain)
    _, attack = system_of(plain).tactics.attacks(plain, plain.combatant(3), plain.combatant(1))[0]
    assert picture(plain, draft=attack) != picture(plain)
