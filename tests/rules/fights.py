"""A small fight under either system, with a little of everything that a file can hold."""

from functools import cache
from random import Random

from maps.editing import edits
from maps.formats.pictures import name_for
from maps.model import Area, Floor, Label, Map, Picture, Prop, Stairs, Stroke, Wall, Window
from rules.actions.cast import Add
from rules.actions.fight import Act, Begin, Pass
from rules.encounter import Combatant
from rules.engine import apply, new_encounter, turn_of
from rules.framing import Framing
from rules.party.watching import witness
from rules.saving.saves import Saved
from rules.systems import system_named, system_of

PICTURE = bytes.fromhex(
    "89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c489"
    "0000000d49444154789c6360606060000000050001a5f645400000000049454e44ae426082"
)


def square(x, y):
    return (x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)


def step(encounter, action):
    done = apply(encounter, action, anyway=True)
    return witness(encounter, done.encounter, done.events)


def next_go(encounter):
    """Whoever is up attacks the other side if the rules let them, or else passes."""
    if not (acting := turn_of(encounter).acting):
        return encounter
    who, system = encounter.combatant(acting[0]), system_of(encounter)
    for target in (each for each in encounter.combatants if each.side != who.side):
        for _, order in system.tactics.attacks(encounter, who, target):
            if not system.preview(encounter, order).refusal:
                return step(encounter, Act(order))
    return step(encounter, Pass((who.id,)))


@cache
def mid_fight(system="fnff"):
    things = [
        Wall(a=(1, 6), b=(5, 6)),
        Wall(a=(5, 6), b=(6, 6), door="closed"),
        Wall(a=(6, 6), b=(9, 6), window=Window()),
        Prop(outline=square(8, 1)),
        Area(kind="smoke", outline=square(1, 7)),
        Stairs(outline=square(3, 7), to_floor=2),
        Label(at=(2, 2), text="Zoë's <b>stash</b>"),
        Stroke(points=((1, 1), (2, 1))),
    ]
    ground = edits.add(Floor(picture=Picture(name=name_for(PICTURE), width=10, height=9)), things)
    encounter = new_encounter(system, Map(width=10, height=9, floors=(ground, Floor(id=2, name="Roof"))), "Dock")
    template = system_named(system).templates(encounter.rules)[1]
    places = {"Rex": (1, (1, 3), 0), "Ivy": (1, (1, 5), 0), "Moss": (2, (9, 3), 180), "Kit": (2, (9, 5), 180)}
    cast = [
        Combatant(name=name, side=side, at=at, facing=facing, character=template.make(Random(name)))
        for name, (side, at, facing) in places.items()
    ]
    begun = step(step(encounter, Add(tuple(cast))), Begin())
    return Saved(next_go(begun), {name_for(PICTURE): PICTURE}, Framing(floor=1, centre=(4, 4)))
