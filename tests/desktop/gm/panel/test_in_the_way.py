"""Hostages, panes and blasts as a GM meets them: on the card beforehand, and on the map afterwards."""

import pytest

from desktop.gm.panel.card import Card
from maps.model.map import Window
from tests.support import fnff, fudge
from tests.support.floors.floor_plans import map_of, wall

WINDOW = wall(10, 8, 10, 12, window=Window())


def firefight(weapon, *others, things=()):
    return fnff.fight(fnff.scar(weapon, athletics=9), fnff.luger(), *others, things=things, side=24)


def fudge_fight(weapon, *others, things=()):
    people = fudge.shooter(gun=weapon).but(at=(5, 10)), fudge.target(5), *others
    return fudge.fight(*people).but(map=map_of(*things, side=24))


HOSTAGES = {
    "fnff": lambda: firefight("Heavy pistol", fnff.luger(at=(14.2, 10.2), side=1).but(name="Cat"), things=[WINDOW]),
    "fudge": lambda: fudge_fight("Rifle", fudge.target().but(name="Cat", at=(14.2, 10.2), side=1), things=[WINDOW]),
}


@pytest.mark.parametrize("system", HOSTAGES)
def test_the_card_warns_of_a_hostage_and_a_pane_and_undo_mends_the_pane(gm, system):
    gm.load(start := HOSTAGES[system]())
    gm.click((15, 10))
    card = gm.reads(gm.window.findChild(Card))
    assert f"Cat, a friend, is in the way: {gm.preview.bystanders[0].chance:.0%} to be hit by a near miss" in card
    assert "it breaks the window" in card
    gm.key("Return")
    assert gm.floor.walls[0].window.broken
    gm.key("Ctrl+Z")
    assert gm.encounter.map == start.map
