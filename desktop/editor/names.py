"""What the editor calls things."""

from collections import Counter
from collections.abc import Sequence

from maps.base.words import plural
from maps.editing.openings import sort_of
from maps.model.library import MATERIALS, PROPS
from maps.model.map import Area, Label, Lamp, Map, Prop, Stairs, Switch, Thing, Wall

MATERIAL_NAMES = {name: material.label for name, material in MATERIALS.items()}
PROP_NAMES = {name: kind.label for name, kind in sorted(PROPS.items(), key=lambda pair: pair[1].label)}
DOOR_STATES = {"closed": "Closed", "open": "Open", "locked": "Locked"}
LIGHT_LEVELS = {"bright": "Bright", "dim": "Dim", "dark": "Dark"}
WAYS = {"stairs": "Stairs", "ladder": "Ladder", "lift": "Lift"}

_AREAS = {
    "smoke": "cloud",
    "fire": "fire",
    "raised": "raised area",
    "terrain": "terrain area",
    "ground": "floor texture",
    "light": "light area",
}


def noun(thing: Thing) -> str:
    """What the editor calls a thing."""
    match thing:
        case Wall():
            return sort_of(thing)
        case Prop():
            return "prop"
        case Area():
            return _AREAS[thing.kind]
        case Stairs():
            return "staircase" if thing.kind == "stairs" else thing.kind
        case Lamp():
            return "lamp"
        case Switch():
            return "switch"
        case Label():
            return "note" if thing.secret else "label"
    return "drawing"


def counted(things: Sequence[Thing]) -> str:
    """Counts things in words, such as "3 walls, 1 door"."""
    # A lift's way up and its way down are one lift.
    distinct = {thing.outline if isinstance(thing, Stairs) else index: thing for index, thing in enumerate(things)}
    return ", ".join(plural(number, what) for what, number in Counter(map(noun, distinct.values())).most_common())


def destinations(on: Map, floor_id: int) -> dict[str, str]:
    """Where stairs may lead, by floor id."""
    others = {str(floor.id): floor.name for floor in on.floors if floor.id != floor_id}
    return others | {str(floor_id): "A raised area on this floor"}


_COMPASS = ("East", "South-east", "South", "South-west", "West", "North-west", "North", "North-east")
FLOW_NAMES = {"": "Not at all"} | {str(45 * step): name for step, name in enumerate(_COMPASS)}
"""The ways in which a river can run, by their degrees."""
