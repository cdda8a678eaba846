"""Changes to a floor. Each returns a new floor that shares what it left alone."""

from collections.abc import Collection, Iterable

from maps.base.errors import Refusal
from maps.base.limits import LAMPS
from maps.model.map import Area, Floor, Label, Lamp, Prop, Stairs, Stroke, Switch, Thing, Wall

LAYERS: dict[type[Thing], str] = {
    Wall: "walls",
    Prop: "props",
    Area: "areas",
    Stairs: "stairs",
    Label: "labels",
    Stroke: "strokes",
    Lamp: "lamps",
    Switch: "switches",
}


def next_id(floor: Floor) -> int:
    return max((thing.id for thing in floor.things()), default=0) + 1


def add(floor: Floor, things: Iterable[Thing]) -> Floor:
    """Adds things, numbering them in order from `next_id`."""
    added: dict[str, list[Thing]] = {}
    for thing_id, thing in enumerate(things, next_id(floor)):
        added.setdefault(LAYERS[type(thing)], []).append(thing.but(id=thing_id))
    if len(floor.lamps) + len(added.get("lamps", ())) > LAMPS:
        raise Refusal(f"A floor has at most {LAMPS:,} lamps.")
    return floor.but(**{layer: (*getattr(floor, layer), *new) for layer, new in added.items()})


def replace(floor: Floor, things: Iterable[Thing]) -> Floor:
    """Puts each thing in the place of the one that has its id."""
    by_id = {thing.id: thing for thing in things}
    layers = {LAYERS[type(thing)] for thing in by_id.values()}
    return floor.but(**{layer: tuple([by_id.get(old.id, old) for old in getattr(floor, layer)]) for layer in layers})


def remove(floor: Floor, ids: Collection[int]) -> Floor:
    layers = {LAYERS[type(thing)] for thing in floor.things() if thing.id in ids}
    return floor.but(**{layer: tuple(old for old in getattr(floor, layer) if old.id not in ids) for layer in layers})
