"""A floor as the players may be shown it: no secret door, no lock, no note, and no field that is not listed here."""

import math
from collections.abc import Sequence
from typing import Any, TypeVar, cast

import numpy as np

from maps.base.caching import by_identity
from maps.geometry.panels import distance_to
from maps.geometry.walls import WELD, ends_of_floor
from maps.model.map import Area, Floor, Label, Lamp, Prop, Stairs, Stroke, Switch, Thing, Wall

T = TypeVar("T", bound=Thing)

PUBLIC: dict[type[Thing], set[str]] = {
    Wall: {"id", "a", "b", "bottom", "top", "material", "door", "window", "one_way", "limited", "damage"},
    Prop: {"id", "kind", "outline", "facing", "height", "material", "damage", "colour", "picture", "name", "burnt_out"},
    Area: {"id", "kind", "outline", "height", "terrain", "texture", "light"},
    Stairs: {"id", "outline", "to_floor", "kind"},
    Label: {"id", "at", "text", "secret"},
    Stroke: {"id", "points", "colour"},
    Lamp: {"id", "at", "height", "bright", "dim", "colour", "cone", "facing", "flicker", "on", "broken", "painted"},
    Switch: {"id", "at"},
}
"""The fields that the players may know of each kind of thing. An id serves only within the process."""

_LAYERS = ("walls", "props", "areas", "stairs", "labels", "strokes", "lamps", "switches")


@by_identity(4)
def public_floor(things: Floor, real: Floor) -> Floor:
    """The real floor with only these things on it, less their secrets.

    What the GM drew for the players is always up to date.
    """
    return Floor.model_construct(
        id=real.id,
        picture=real.picture,
        ground=real.ground,
        walls=_walls(things.walls),
        props=_public(things.props),
        areas=_public(things.areas),
        stairs=_public(things.stairs),
        labels=_public(tuple(label for label in things.labels if not label.secret)),
        strokes=_public(real.strokes),
        ambient=real.ambient,
        lamps=_public(things.lamps),
        switches=_public(things.switches),
    )


def floor_as_data(floor: Floor) -> dict[str, Any]:
    """Writes a public floor for sending, with the listed fields only.

    Things lose their ids, whose gaps would count the unseen ones. Walls are put in order of place, so that nothing
    tells which of them was joined up across a secret door.
    """
    walls = sorted((_lower_end_first(wall) for wall in floor.walls), key=lambda wall: (wall.a, wall.b))
    in_order = floor.but(walls=tuple(walls))
    return floor.model_dump(mode="json", include={"id", "picture", "ground", "ambient"}) | {
        layer: [
            thing.model_dump(mode="json", include=PUBLIC[type(thing)] - {"id"}) for thing in getattr(in_order, layer)
        ]
        for layer in _LAYERS
    }


def _lower_end_first(wall: Wall) -> Wall:
    """A door is left as it is, since its first end is its hinge."""
    return wall if wall.door or wall.a <= wall.b else wall.but(a=wall.b, b=wall.a, one_way=-wall.one_way)


@by_identity(4)
def secret_door_runs(walls: tuple[Wall, ...]) -> list[list[Wall]]:
    """Each secret door with the plain walls, and other secret doors, that continue it in a straight line."""
    runs: list[list[Wall]] = []
    for door in (wall for wall in walls if wall.secret and wall.door):
        run = [door, *(wall for wall in _touching(door, walls) if _continues(door, wall))]
        joined = [other for other in runs if any(wall in other for wall in run)]
        whole = {wall.id: wall for part in (run, *joined) for wall in part}
        runs = [*(other for other in runs if other not in joined), list(whole.values())]
    return runs


@by_identity(4)
def _walls(walls: tuple[Wall, ...]) -> tuple[Wall, ...]:
    # An open secret door is a door like any other.
    walls = tuple(wall.but(secret=False) if wall.secret and wall.door == "open" else wall for wall in walls)

    # A shut one is part of the wall beside it, and a locked door looks closed.
    runs = secret_door_runs(walls)
    merged = {wall.id for run in runs for wall in run}
    plain = [wall.but(door="closed") if wall.door == "locked" else wall for wall in walls if wall.id not in merged]
    plain += [_as_one_wall(run, walls) for run in runs]
    return _public(tuple(sorted(plain, key=lambda wall: wall.id)))


def _as_one_wall(run: Sequence[Wall], walls: tuple[Wall, ...]) -> Wall:
    beside = (wall for wall in (*run, *_touching(run[0], walls)) if _plain(wall))
    like = next(beside, Wall(a=run[0].a, b=run[0].b))
    along = like if like in run else run[0]
    (x, y), (to_x, to_y) = along.a, along.b
    ends = sorted((end for wall in run for end in (wall.a, wall.b)), key=lambda end: np.dot(end, (to_x - x, to_y - y)))
    return like.but(id=min(wall.id for wall in run), a=ends[0], b=ends[-1])


def _plain(wall: Wall) -> bool:
    return wall.door is None and wall.window is None and wall.top is None and not wall.bottom


def _continues(door: Wall, wall: Wall) -> bool:
    (x, y), (to_x, to_y) = door.a, door.b
    off = max(abs((to_x - x) * (end[1] - y) - (to_y - y) * (end[0] - x)) for end in (wall.a, wall.b))
    return (_plain(wall) or (wall.secret and wall.door is not None)) and off < WELD * math.dist(door.a, door.b)


def _touching(door: Wall, walls: tuple[Wall, ...]) -> list[Wall]:
    ends = ends_of_floor(walls)
    near = (distance_to(ends, *door.a) <= WELD) | (distance_to(ends, *door.b) <= WELD)
    return [walls[index] for index in np.flatnonzero(near) if walls[index] is not door]


def _public(things: tuple[T, ...]) -> tuple[T, ...]:
    """The things, with every field that is not listed back at its default."""
    if not things:
        return things
    kind = cast(type[Thing], type(things[0]))
    blank = {name: field.default for name, field in kind.model_fields.items() if name not in PUBLIC[kind]}
    return tuple(
        thing if all(getattr(thing, name) == value for name, value in blank.items()) else cast(T, thing.but(**blank))
        for thing in things
    )
