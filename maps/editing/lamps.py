"""The usual kinds of lamp, and the circuits that join lamps to switches."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count
from typing import Literal

import shapely

from maps.base.errors import Refusal
from maps.editing import edits
from maps.geometry.floor import floor_geometry
from maps.model.map import Floor, Lamp, Map, Point, Switch, Thing
from maps.queries.rooms import walled_rooms


@dataclass(frozen=True)
class LampKind:
    """A usual sort of lamp, ready to place."""

    label: str
    colour: str
    bright: float
    dim: float
    height: float
    cone: float = 360.0
    flicker: bool = False

    def at(self, point: Point) -> Lamp:
        return self.apply(Lamp(at=point))

    def apply(self, lamp: Lamp) -> Lamp:
        """The lamp as one of this kind. It keeps its place, its aim and its circuit."""
        return lamp.but(
            colour=self.colour,
            bright=self.bright,
            dim=self.dim,
            height=self.height,
            cone=self.cone,
            flicker=self.flicker,
        )


LAMP_KINDS = {
    "bulb": LampKind("Bulb", "#ffd9a0", bright=4.0, dim=8.0, height=2.5),
    "street": LampKind("Street lamp", "#ffb45e", bright=5.0, dim=10.0, height=5.0),
    "flood": LampKind("Floodlight", "#e6f0ff", bright=12.0, dim=20.0, height=2.8, cone=70.0),
    "neon": LampKind("Neon", "#ff4fd8", bright=2.0, dim=5.0, height=2.2),
    "candle": LampKind("Candle", "#ffc470", bright=1.0, dim=3.0, height=0.9, flicker=True),
    "fire": LampKind("Fire", "#ff8a3d", bright=3.0, dim=7.0, height=1.2, flicker=True),
}


def kind_of(lamp: Lamp) -> str:
    """The key of the kind that a lamp is, or "" if it has been changed."""
    return next((key for key, kind in LAMP_KINDS.items() if kind.apply(lamp) == lamp), "")


def wired(things: Iterable[Thing]) -> list[Lamp | Switch]:
    """The lamps and switches among some things."""
    return [thing for thing in things if isinstance(thing, Lamp | Switch)]


def circuits(on: Map) -> list[str]:
    """The names of the circuits on all floors, in the order of the alphabet."""
    names = {thing.circuit for floor in on.floors for thing in wired((*floor.lamps, *floor.switches))}
    return sorted(names - {""}, key=str.casefold)


def new_circuit(on: Map) -> str:
    """A name that no circuit has yet."""
    taken = set(circuits(on))
    return next(name for number in count(1) if (name := f"Circuit {number}") not in taken)


def lamps_on(on: Map, circuit: str) -> list[Lamp]:
    """The lamps of a circuit, on all floors."""
    return [lamp for floor in on.floors for lamp in floor.lamps if lamp.circuit == circuit]


def is_electric(lamp: Lamp) -> bool:
    """Whether a switch would be expected to work it. What flickers and is on no circuit is taken for a flame."""
    return bool(lamp.circuit) or not lamp.flicker


def with_radius(lamp: Lamp, ring: Literal["bright", "dim"], radius: float) -> Lamp:
    """The lamp with one ring changed. The other gives way, so that the bright one stays inside the dim."""
    if ring == "bright":
        return lamp.but(bright=radius, dim=max(lamp.dim, radius))
    return lamp.but(dim=radius, bright=min(lamp.bright, radius))


def with_reach(lamp: Lamp, reach: float) -> Lamp:
    """The lamp with both rings grown or shrunk together, to the nearest 10 cm."""
    share = lamp.bright / lamp.reach if lamp.reach else 0.5
    return lamp.but(bright=round(reach * share, 1), dim=round(reach, 1))


def with_wiring(on: Map, change: Callable[[Lamp | Switch], Lamp | Switch]) -> Map:
    """The map with a change made to each lamp and switch on every floor."""
    for floor in on.floors:
        if changed := [new for old in wired((*floor.lamps, *floor.switches)) if (new := change(old)) != old]:
            on = on.with_floor(edits.replace(floor, changed))
    return on


def with_circuit_renamed(on: Map, circuit: str, name: str) -> Map:
    if not name:
        raise Refusal("A circuit needs a name.")
    if name != circuit and name in circuits(on):
        raise Refusal("Another circuit has that name.")
    return with_wiring(on, lambda thing: thing.but(circuit=name) if thing.circuit == circuit else thing)


def with_circuit_lit(on: Map, circuit: str, lit: bool) -> Map:
    return with_wiring(on, lambda it: it.but(on=lit) if isinstance(it, Lamp) and it.circuit == circuit else it)


def with_fuse_box(on: Map, circuit: str) -> Map:
    """The map with every electric lamp that has no switch yet on this circuit."""
    switched = {switch.circuit for floor in on.floors for switch in floor.switches} - {""}

    def joined(thing: Lamp | Switch) -> Lamp | Switch:
        free = isinstance(thing, Lamp) and is_electric(thing) and thing.circuit not in switched
        return thing.but(circuit=circuit) if free else thing

    return with_wiring(on, joined)


def with_new_switch(on: Map, floor_id: int, at: Point, circuit: str) -> Floor:
    """A floor with one more switch, which takes the electric lamps of its walled room that are on no circuit."""
    floor, rooms = on.floor(floor_id), walled_rooms(floor_geometry(on, floor_id))
    room = shapely.union_all(rooms[shapely.intersects_xy(rooms, *at)])
    free = [lamp for lamp in floor.lamps if not lamp.circuit and is_electric(lamp)]
    taken = [lamp.but(circuit=circuit) for lamp in free if shapely.intersects_xy(room, *lamp.at)]
    return edits.add(edits.replace(floor, taken), [Switch(at=at, circuit=circuit)])
