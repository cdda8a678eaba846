"""A house of three rooms, with the party and one thug in the west room and nobody in the others.

West is x 0 to 10. East of it, the store (y 0 to 10) lies behind a door and the attic (y 10 to 20) is sealed.
"""

from rules.actions.combatants import Add
from rules.engine.apply import new_encounter
from tests.support.floors.floor_plans import map_of, prop, wall
from tests.support.play import as_gm
from tests.support.stage import modern_rules, ready_made

DOOR, CRATE = 2, 6
STORE, ATTIC = (15.0, 5.0), (15.0, 15.0)


def things():
    """The walls, the door and the furniture."""
    return [
        wall(10, 0, 10, 4),
        wall(10, 4, 10, 6, door="closed"),
        wall(10, 6, 10, 10),
        wall(10, 10, 10, 20, material="stone"),
        wall(10, 10, 20, 10),
        prop(16, 2, 17, 3),
        prop(3, 12, 5, 14, kind="shelves", height=2.4),
    ]


def house(system="fnff", built=None):
    """The house before any fight. Ada is 1, Bo is 2 and the thug is 3."""
    cast = (
        ready_made(system, "Ada", (5.5, 5.5)),
        ready_made(system, "Bo", (4.5, 8.5)),
        ready_made(system, "Thug", (8.5, 15.5), 2),
    )
    empty = new_encounter(system, map_of(*(built or things()))).but(rules=modern_rules(system))
    return as_gm(empty, Add(cast))
