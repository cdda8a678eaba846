"""A house of three rooms, with the party and one thug in the west room and nobody in the others.

West is x 0 to 10. East of it, the store (y 0 to 10) lies behind a door and the attic (y 10 to 20) is sealed.
"""

from random import Random

from rules.actions.cast import Add
from rules.encounter import Combatant
from rules.engine import apply, new_encounter
from rules.fudge.settings import preset
from rules.party.watching import witness
from rules.systems import system_named
from tests.maps.plans import map_of, prop, wall

DOOR, CRATE = 2, 6
STORE, ATTIC = (15.0, 5.0), (15.0, 15.0)


def things():
    return [
        wall(10, 0, 10, 4),
        wall(10, 4, 10, 6, door="closed"),
        wall(10, 6, 10, 10),
        wall(10, 10, 10, 20, material="stone"),
        wall(10, 10, 20, 10),
        prop(16, 2, 17, 3),
        prop(3, 12, 5, 14, kind="shelves", height=2.4),
    ]


def person(system, name, at, side=1, template=0, **fields):
    rules = system_named(system)
    made = rules.templates(rules.default_rules())[template].make(Random(name))
    return Combatant(name=name, at=at, side=side, character=made, **fields)


def do(encounter, *actions):
    """As the window does, with the GM overruling every breach."""
    for action in actions:
        result = apply(encounter, action, anyway=True)
        encounter = witness(encounter, result.encounter, result.events)
    return encounter


def house(system="fnff", built=None):
    """Ada is 1, Bo is 2 and the thug is 3."""
    cast = (person(system, "Ada", (5.5, 5.5)), person(system, "Bo", (4.5, 8.5)), person(system, "Thug", (8.5, 15.5), 2))
    start = new_encounter(system, map_of(*(built or things())))
    return do(start.but(rules=preset("Firefight!")) if system == "fudge" else start, Add(cast))
