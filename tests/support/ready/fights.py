"""A small fight under either system, with a little of everything that a file can hold."""

from functools import cache

from maps.editing import edits
from maps.formats.pictures import name_for
from maps.model.map import Floor, Label, Map, Picture, Stairs, Stroke, Window
from rules.actions.combatants import Add
from rules.actions.fight import Act, Begin, Pass
from rules.engine.apply import new_encounter, turn_of
from rules.engine.systems import system_of
from rules.model.framing import Framing
from rules.saving.saves import Saved
from tests.support.floors.floor_plans import area, prop, rectangle, wall
from tests.support.play import as_gm
from tests.support.stage import ready_made

PICTURE = bytes.fromhex(
    "89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c489"
    "0000000d49444154789c6360606060000000050001a5f645400000000049454e44ae426082"
)


def next_go(encounter):
    """Whoever is up attacks the other side if the rules let them, or else passes."""
    if not (acting := turn_of(encounter).acting):
        return encounter
    who, system = encounter.combatant(acting[0]), system_of(encounter)
    for target in (other for other in encounter.combatants if other.side != who.side):
        for _, order in system.tactics.attacks(encounter, who, target):
            if not system.preview(encounter, order).refusal:
                return as_gm(encounter, Act(order))
    return as_gm(encounter, Pass((who.id,)))


@cache
def mid_fight(system="fnff"):
    """What is saved one go into a fight, two against two on a dock."""
    things = [
        wall(1, 6, 5, 6),
        wall(5, 6, 6, 6, door="closed"),
        wall(6, 6, 9, 6, window=Window()),
        prop(8, 1, 9, 2),
        area("smoke", 1, 7, 2, 8),
        Stairs(outline=rectangle(3, 7, 4, 8), to_floor=2),
        Label(at=(2, 2), text="Zoë's <b>stash</b>"),
        Stroke(points=((1, 1), (2, 1))),
    ]
    ground = edits.add(Floor(picture=Picture(name=name_for(PICTURE), width=10, height=9)), things)
    encounter = new_encounter(system, Map(width=10, height=9, floors=(ground, Floor(id=2, name="Roof"))), "Dock")
    places = {"Rex": (1, (1, 3), 0), "Ivy": (1, (1, 5), 0), "Moss": (2, (9, 3), 180), "Kit": (2, (9, 5), 180)}
    cast = [
        ready_made(system, name, at, side, template=1, facing=facing) for name, (side, at, facing) in places.items()
    ]
    begun = as_gm(encounter, Add(tuple(cast)), Begin())
    return Saved(next_go(begun), {name_for(PICTURE): PICTURE}, Framing(floor=1, centre=(4, 4)))
