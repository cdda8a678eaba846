"""What the editor calls things."""

from collections import Counter
from collections.abc import Sequence

from maps.editing.openings import sort_of
from maps.library import MATERIALS, PROPS
from maps.model import Area, Label, Map, Prop, Stairs, Thing, Wall
from maps.words import plural

MATERIAL_NAMES = {name: material.label for name, material in MATERIALS.items()}
PROP_NAMES = {name: kind.label for name, kind in PROPS.items()}
DOOR_STATES = {"closed": "Closed", "open": "Open", "locked": "Locked"}

_AREAS = {"smoke": "cloud", "raised": "raised area", "terrain": "terrain area", "ground": "floor texture"}


def noun(thing: Thing) -> str:
    match thing:
        case Wall():
            return sort_of(thing)
        case Prop():
            return "prop"
        case Area():
            return _AREAS[thing.kind]
        case Stairs():
            return "staircase"
        case Label():
            return "note" if thing.secret else "label"
    return "drawing"


def counted(things: Sequence[Thing]) -> str:
    """Such as "3 walls, 1 door"."""
    return ", ".join(plural(number, what) for what, number in Counter(map(noun, things)).most_common())


def destinations(on: Map, floor_id: int) -> dict[str, str]:
    """Where stairs may lead, by floor id."""
    others = {str(floor.id): floor.name for floor in on.floors if floor.id != floor_id}
    return others | {str(floor_id): "A raised area on this floor"}
