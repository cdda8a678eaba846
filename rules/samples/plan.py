"""The words in which the samples are drawn and cast."""

import math
from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import Any

import shapely

from maps.base.frozen import Frozen
from maps.editing import edits, openings
from maps.editing.lamps import LAMP_KINDS
from maps.editing.outlines import Points, TurnedBox, prop_in, rectangle, tidy
from maps.editing.snapping import along
from maps.model.grid import towards
from maps.model.library import PROPS
from maps.model.map import Area, DoorState, Floor, Grid, Label, LightLevel, Map, Point, Stairs, Thing, Wall, Window
from rules.actions.combatants import Add
from rules.actions.fight import Begin
from rules.engine.apply import Action, play
from rules.model.encounter import SIDES, Combatant, Encounter
from rules.party.memory import update_party_knowledge

EAST, SOUTH, WEST, NORTH = 0, 90, 180, 270
PLAYERS, OPPOSITION = (side.id for side in SIDES)


def box(left: float, top: float, right: float, bottom: float) -> Points:
    return rectangle((left, top), (right, bottom))


def blob(centre: Point, across: float, down: float) -> Points:
    """An uneven oval with these radii, always the same in the same place."""
    chance = Random(str(centre))
    unit = [towards((0.0, 0.0), angle, chance.uniform(0.85, 1.15)) for angle in range(0, 360, 40)]
    corners = [(centre[0] + x * across, centre[1] + y * down) for x, y in unit]
    return tuple(_rounded([*corners, *corners[:2]], 2)[:-2])


def ribbon(width: float, *through: Point) -> Points:
    """A road or a river, bending past these points."""
    middle = shapely.LineString([through[0], *_rounded(through, 2), through[-1]])
    shape = middle.buffer(width / 2, cap_style="flat", quad_segs=2).simplify(width / 50)
    return tuple(tidy(x, y) for x, y in shapely.get_coordinates(shape)[:-1].tolist())


def _rounded(points: Sequence[Point], times: int) -> Sequence[Point]:
    """Cuts each corner off, so many times over."""
    for _ in range(times):
        points = [
            tidy(a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share)
            for a, b in pairwise(points)
            for share in (0.25, 0.75)
        ]
    return points


class FloorPlan:
    """A map of one floor. What is drawn later lies on top."""

    def __init__(self, width: float, height: float, ground: str, grid: Grid | None = None) -> None:
        self._map = Map(width=width, height=height, grid=grid or Grid())
        self._floor = Floor(ground=ground)

    @property
    def map(self) -> Map:
        return self._map.with_floor(self._floor)

    def add(self, *things: Thing) -> None:
        self._floor = edits.add(self._floor, things)

    def ambient(self, level: LightLevel) -> None:
        self._floor = self._floor.but(ambient=level)

    def ground(self, texture: str, *outlines: Points) -> None:
        self.add(*(Area(kind="ground", outline=outline, texture=texture) for outline in outlines))

    def raised(self, height: float, texture: str, outline: Points) -> None:
        self.add(Area(kind="raised", outline=outline, height=height, texture=texture))

    def terrain(self, terrain: str, *outlines: Points, flow: float | None = None) -> None:
        self.add(*(Area(kind="terrain", outline=outline, terrain=terrain, flow=flow) for outline in outlines))

    def steps(self, outline: Points) -> None:
        """A way up onto raised ground."""
        self.add(Stairs(outline=outline, to_floor=self._floor.id))

    def wall(self, material: str, *corners: Point, top: float | None = None) -> None:
        pattern = Wall(a=corners[0], b=corners[1], material=material, top=top)
        self._floor = openings.build(self._floor, pattern, corners)

    def room(self, material: str, texture: str, outline: Points) -> None:
        self.ground(texture, outline)
        self.wall(material, *outline, outline[0])

    def door(self, a: Point, b: Point, state: DoorState = "closed", material: str = "wood") -> None:
        self._cut(a, b, door=state, material=material)

    def secret_door(self, a: Point, b: Point) -> None:
        self._cut(a, b, door="closed", secret=True)

    def window(self, a: Point, b: Point) -> None:
        self._cut(a, b, window=Window())

    def archway(self, a: Point, b: Point) -> None:
        self._cut(a, b)
        self._floor = edits.remove(self._floor, [self._floor.walls[-1].id])

    def _cut(self, a: Point, b: Point, **traits: Any) -> None:
        middle = ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)
        wall = min(self._floor.walls, key=lambda wall: _detour(wall, middle))
        start, stop = sorted(along(wall, end) for end in (a, b))
        self._floor = openings.cut(self._floor, wall, (start, stop), **traits)

    def props(self, kind: str, *centres: Point, facing: float = EAST, size: Point | None = None, **traits: Any) -> None:
        length, width = size or (PROPS[kind].length, PROPS[kind].width)
        for at in centres:
            # A car's paint follows from its size.
            longer = 0.01 * (round(sum(at) * 10) % 7) if kind == "car" else 0.0
            self.add(prop_in(kind, TurnedBox(at, length + longer, width, facing)).but(**traits))

    def lamps(self, kind: str, *places: Point, **traits: Any) -> None:
        self.add(*(LAMP_KINDS[kind].at(at).but(**traits) for at in places))

    def sign(self, at: Point, text: str) -> None:
        self.add(Label(at=at, text=text, secret=False))

    def note(self, at: Point, text: str) -> None:
        """Writes a note for the GM alone."""
        self.add(Label(at=at, text=text))


def _detour(wall: Wall, point: Point) -> float:
    return math.dist(wall.a, point) + math.dist(point, wall.b) - math.dist(wall.a, wall.b)


def figure(name: str, side: int, at: Point, facing: float, character: Frozen, **more: Any) -> Combatant:
    """A combatant for a sample's cast."""
    return Combatant(name=name, side=side, at=at, facing=facing, character=character, **more)


def prepared(
    system: str, rules: Frozen, plan: FloorPlan | Map, sides: tuple[str, str], cast: Sequence[Combatant], seed: int = 0
) -> Encounter:
    """The encounter before anything is played. The first side is the players', and the seed decides who starts."""
    named = tuple(side.but(name=name) for side, name in zip(SIDES, sides, strict=True))
    on = plan if isinstance(plan, Map) else plan.map
    return play(Encounter(system=system, rules=rules, map=on, sides=named, seed=seed), Add(tuple(cast)))


def staged(
    system: str, rules: Frozen, plan: FloorPlan | Map, sides: tuple[str, str], cast: Sequence[Combatant], seed: int = 0
) -> Encounter:
    """The fight, just begun."""
    return opening_with(Begin(), prepared(system, rules, plan, sides, cast, seed))


def opening_with(action: Action, ready: Encounter) -> Encounter:
    """The encounter in play after its first action, with what the party then sees."""
    return update_party_knowledge(ready, play(ready, action), ())
