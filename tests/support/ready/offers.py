"""What both editions of Friday Night Firefight need to take each of their offers in the window."""

from desktop.gm.panel.card import Card
from maps.editing import edits
from maps.model.map import Lamp
from rules.model.encounter import Throwables
from tests.support.floors.floor_plans import area, prop, wall
from tests.support.floors.storeys import with_things
from tests.support.fnff import log

BESIDE, AFAR, DOOR = (6, 10), (15, 12), (5, 9)
DOOR_AND_CAR = (wall(4, 9, 6, 9, door="closed", damage=1), prop(1, 11, 5, 13, kind="car"))


def by_night(encounter):
    dark = edits.add(encounter.map.floors[0].but(ambient="dark"), [Lamp(at=(12, 5))])
    armed = encounter.combatant(1).but(throwables=Throwables(smoke=1))
    return encounter.with_combatants(armed).but(map=encounter.map.with_floor(dark))


def riding(encounter):
    return encounter.with_combatants(encounter.combatant(1).but(at=(3, 12), riding=encounter.map.floors[0].props[0].id))


def on_a_roof(encounter):
    return encounter.but(map=with_things(encounter.map, 1, area("raised", 4, 9.5, 7, 10.5, height=3)))


def take(gm, key, aim=None):
    """Takes an offer for the first combatant, through its button or menu and its card."""
    offer = gm.take_offer(gm.encounter.combatant(1), key)
    if aim:
        gm.click(aim)
    if not offer.instant:
        assert (gm.preview.refusal, gm.preview.breaches) == ("", ()), key
        gm.push(gm.preview.button, gm.window.findChild(Card))


def take_and_undo_each(gm, cases):
    """Each case gives what its offer needs, where it is aimed, and what the log then says."""
    for key, (setting, aim, told) in cases.items():
        gm.load(start := setting())
        assert told not in log(start), key
        take(gm, key, aim)
        assert told in log(gm.encounter), key
        gm.key("Ctrl+Z")
        assert gm.encounter == start, key
