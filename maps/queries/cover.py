"""Lines of fire: how much of each body location an eye sees, and what hides the rest."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import TypeAlias

import numpy as np

from maps.base.arrays import Bools, Floats, Ints
from maps.geometry import one_figure
from maps.geometry.floor import FloorGeometry, cached_per_floor
from maps.geometry.occluders import Occluders, occluders
from maps.geometry.panels import FLOOR_BIT, HIDES, LIMITED, PANE, STOPS
from maps.geometry.plates import Plate
from maps.geometry.silhouette import COLUMNS, WHOLE, Figures, shares, shares_if_crouched
from maps.geometry.sweep import sight_outline
from maps.geometry.viewpoint import Viewpoint, viewpoint
from maps.model import grid
from maps.model.body import EYE, HEIGHT, LOCATIONS, WIDTH, Body, Location, Stance
from maps.model.facts import LineOfFire, Obstacle
from maps.model.library import MATERIALS
from maps.model.map import Area, Point, Prop, Wall
from maps.queries.sight import frame

_Figure: TypeAlias = tuple[Point, Stance, float]
"""Where a figure is, its stance and its width."""

BLAST_HEIGHT = 0.5
_FEW = 12
_ONE_BY_ONE = 4
"""Up to this many figures are quicker to work out one by one than all together."""
_WHOLE: list[int] = WHOLE.tolist()
_CELLS = sum(rows.bit_count() for rows in _WHOLE)
_CROWD = 200
"""Among more figures than this, it pays first to set aside those that are far behind solid walls."""
_MANY_PAIRS = 300_000
"""It pays too among more pairs of a figure and a panel than this."""


@dataclass(frozen=True)
class SpotCover:
    """The facts of a line of fire to each of many points, for a figure there that faces the shooter."""

    exposed: Floats
    """A row for each point, in the order of LOCATIONS."""
    distance: Floats
    around_corner: Bools


def line_of_fire(geometry: FloorGeometry, shooter: Body, target: Body, others: Sequence[Body] = ()) -> LineOfFire:
    """What a shooter sees of one target, and what is in the way."""
    # Leaving out those who are nowhere near lets the answer be reused while they move about.
    between = tuple(body for body in others if _may_hide(shooter, target, body))
    return _line_of_fire(geometry, _squarely(shooter, target.at), _squarely(target, shooter.at), between)


def _squarely(body: Body, other: Point) -> Body:
    """The body turned straight towards a point, or straight away: a line of fire tells no finer facings apart."""
    facing = grid.bearing(body.at, other) + (0 if grid.in_front(body.at, body.facing, other) else 180)
    return Body(body.at, body.stance, facing, body.width, body.id, body.floor)


def lines_of_fire(
    geometry: FloorGeometry, shooter: Body, targets: Sequence[Body], others: Sequence[Body] = ()
) -> list[LineOfFire]:
    """The line of fire to each target.

    A body among `others` that has the shooter's id, or a target's, does not hide that target.
    """
    others = [body for body in others if body.id != shooter.id]
    return _lines(geometry, shooter.at, EYE[shooter.stance], shooter.facing, targets, others)


def from_blast(
    geometry: FloorGeometry, at: Point, targets: Sequence[Body], height: float = BLAST_HEIGHT
) -> list[LineOfFire]:
    """The line to each target from an explosion, measured from this height above the ground. Bodies shield nobody."""
    return _lines(geometry, at, height, None, targets, ())


def unshielded_points(geometry: FloorGeometry, shooter: Body, targets: Sequence[Body]) -> list[Floats]:
    """For each target, the places on the plan, across its width, at which fire from the shooter reaches its body."""
    return _unshielded_points(geometry, shooter.at, shooter.stance, tuple(map(_figure, targets))) if targets else []


def share_shown(geometry: FloorGeometry, viewer: Body, target: Body) -> float:
    """The share of one target's body that shows. Bodies hide nobody. It is far cheaper than a line of fire."""
    return _share_shown(geometry, viewer.at, viewer.stance, _figure(target))


def sees(geometry: FloorGeometry, viewer: Body, targets: Sequence[Body], facing_only: bool = False) -> list[bool]:
    """Whether any part of each target shows. Bodies hide nobody."""
    if len(targets) <= (1 if geometry.others else _ONE_BY_ONE):
        seen = [share_shown(geometry, viewer, body) > 0 for body in targets]
    else:
        look = _sees_few if len(targets) <= _FEW else _sees_many
        seen = look(geometry, viewer.at, viewer.stance, tuple(map(_figure, targets)))
    return [
        shows and (not facing_only or grid.in_front(viewer.at, viewer.facing, body.at))
        for shows, body in zip(seen, targets, strict=True)
    ]


def field_of_fire(geometry: FloorGeometry, shooter: Body, points: Floats, stance: Stance) -> SpotCover:
    """What a shooter would see of a figure in this stance on each of many points."""
    distance, live, found = _over_many(geometry, shooter, points, stance)
    field = SpotCover(np.zeros((len(distance), len(LOCATIONS))), distance, np.zeros(len(distance), bool))
    field.exposed[live] = 1.0
    if found:
        field.exposed[live] = shares(~found.rows_behind(HIDES)[:, ::-1])
        field.around_corner[live] = found.around_corner()
    return field


def standing_and_crouching(geometry: FloorGeometry, shooter: Body, points: Floats) -> tuple[Floats, Floats]:
    """The distance to each of many points, and what a shooter would see there by stance, point and location.

    It takes half the time of two fields of fire. Crouching is only nearly exact: it may miss what hides just an arm.
    """
    distance, live, found = _over_many(geometry, shooter, points, "standing")
    exposed = np.zeros((2, len(distance), len(LOCATIONS)))
    exposed[:, live] = 1.0
    if found:
        showing = ~found.rows_behind(HIDES)[:, ::-1]
        exposed[:, live] = shares(showing), shares_if_crouched(showing)
    return distance, exposed


def _over_many(
    geometry: FloorGeometry, shooter: Body, points: Floats, stance: Stance
) -> tuple[Floats, Ints, Occluders | None]:
    """The distance to each point, which of them are not far behind solid walls, and what hides a figure on those."""
    points = np.asarray(points, dtype=float).reshape(-1, 2)
    eye, ground = viewpoint(geometry, shooter.at, EYE[shooter.stance]), geometry.raised.highest(points)
    x, y = (points - shooter.at).T
    distance = np.sqrt(x * x + y * y + (ground - eye.ground) ** 2)
    live = np.flatnonzero(_may_show(geometry, eye, points)) if len(points) > _CROWD else np.arange(len(points))
    figures = Figures(points[live], ground[live], np.full(len(live), HEIGHT[stance]), np.full(len(live), WIDTH))
    return distance, live, occluders(geometry, eye, figures) if len(live) else None


@cached_per_floor(4096)
def _line_of_fire(geometry: FloorGeometry, shooter: Body, target: Body, others: tuple[Body, ...]) -> LineOfFire:
    return lines_of_fire(geometry, shooter, (target,), others)[0]


@cached_per_floor(256)
def _unshielded_points(
    geometry: FloorGeometry, at: Point, stance: Stance, targets: tuple[_Figure, ...]
) -> list[Floats]:
    eye, found = viewpoint(geometry, at, EYE[stance]), []
    for (middle, _, width), rows in zip(targets, _rows_showing(geometry, eye, targets, HIDES | STOPS), strict=True):
        x, y = middle[0] - eye.at[0], middle[1] - eye.at[1]
        rightwards = np.array((-y, x)) * (width / max(math.hypot(x, y), 1e-9))
        found.append(middle + COLUMNS.compress(list(map(bool, rows)))[:, None] * rightwards)
    return found


@cached_per_floor(8192)
def _share_shown(geometry: FloorGeometry, at: Point, stance: Stance, target: _Figure) -> float:
    (showing,) = _rows_showing(geometry, viewpoint(geometry, at, EYE[stance]), (target,), HIDES)
    return sum(map(int.bit_count, showing)) / _CELLS


def _rows_showing(geometry: FloorGeometry, eye: Viewpoint, targets: Sequence[_Figure], flags: int) -> list[list[int]]:
    """For each column of each figure, the rows of its body that are behind nothing with all these flags."""
    if len(targets) <= _ONE_BY_ONE:
        each = [one_figure.rows_behind(geometry, eye, *target, flags) for target in targets]
        if len(known := list(filter(None, each))) == len(targets):
            return [[whole & ~rows for whole, rows in zip(_WHOLE, hidden, strict=True)] for hidden in known]
    found = occluders(geometry, eye, _figures(geometry, targets))
    return (WHOLE & ~found.rows_behind(flags)).tolist() if found else [_WHOLE] * len(targets)


def _sees(geometry: FloorGeometry, at: Point, stance: Stance, targets: tuple[_Figure, ...]) -> list[bool]:
    eye, seen = viewpoint(geometry, at, EYE[stance]), np.ones(len(targets), bool)
    if len(targets) * len(geometry.panels) > _MANY_PAIRS:
        widest = max(width for _, _, width in targets)
        seen = _may_show(geometry, eye, np.array([place for place, _, _ in targets], dtype=float), widest)
    if seen.any() and (found := occluders(geometry, eye, _figures(geometry, list(compress(targets, seen))))):
        seen[seen.nonzero()] = np.any(WHOLE & ~found.rows_behind(HIDES), axis=1)
    return list(seen.tolist())


# A rehearsal asks about the same few again and again. A question about a crowd takes kilobytes, and is seldom repeated.
_sees_few, _sees_many = cached_per_floor(4096)(_sees), cached_per_floor(128)(_sees)


def _may_hide(shooter: Body, target: Body, body: Body) -> bool:
    if body.id in (shooter.id, target.id):
        return False
    (x, y), (to_x, to_y) = shooter.at, target.at
    apart, dx, dy = math.dist(shooter.at, target.at), body.at[0] - x, body.at[1] - y
    along, across = dx * (to_x - x) + dy * (to_y - y), dy * (to_x - x) - dx * (to_y - y)
    margin = (body.width + target.width) / 2 * apart
    return abs(across) <= margin and -margin <= along <= apart * apart + margin


def _may_show(geometry: FloorGeometry, eye: Viewpoint, points: Floats, width: float = WIDTH) -> Bools:
    panels = geometry.panels
    solid = (panels.flags & (HIDES | LIMITED) == HIDES) & (panels.top == np.inf) & (panels.bottom == -np.inf)
    ends = panels.from_eye(eye.at)[:, solid & eye.facing_it(panels)]
    (x0, y0), (x1, y1) = points.min(axis=0) - width, points.max(axis=0) + width
    outline = sight_outline(ends, np.zeros(ends.shape[1], bool), frame(eye.at, (x0, y0, x1, y1)))
    x, y = (points - eye.at).T
    apart = np.sqrt(x * x + y * y)
    close = np.flatnonzero(apart < max(outline.start.max(), outline.end.max()) + 0.01)
    shows = np.zeros(len(points), bool)
    if len(close):
        fan = np.arctan2(width / 2, apart[close])
        shows[close] = apart[close] < outline.farthest(np.arctan2(y[close], x[close]), fan) + 0.01
    return shows


def _figure(body: Body) -> _Figure:
    return body.at, body.stance, body.width


def _figures(geometry: FloorGeometry, targets: Sequence[_Figure]) -> Figures:
    numbers = np.array([(*at, HEIGHT[stance], width) for at, stance, width in targets], dtype=float)
    return Figures(numbers[:, :2], geometry.raised.highest(numbers[:, :2]), numbers[:, 2], numbers[:, 3])


def _lines(
    geometry: FloorGeometry,
    at: Point,
    height: float,
    facing: float | None,
    targets: Sequence[Body],
    others: Sequence[Body],
) -> list[LineOfFire]:
    if not targets:
        return []
    eye, figures = viewpoint(geometry, at, height), _figures(geometry, list(map(_figure, targets)))
    turned_away = [not grid.in_front(body.at, body.facing, at) for body in targets]
    found = occluders(geometry, eye, figures, others, [body.id for body in targets])
    if found is None:
        clear = [[1.0] * len(LOCATIONS)] * len(targets)
        exposed, unshielded, corners = clear, clear, [False] * len(targets)
        obstacles: list[list[Obstacle]] = [[] for _ in targets]
    else:
        # Columns run from the eye's left, which is the left of a figure that has its back turned.
        rows = np.array((found.rows_behind(HIDES), found.rows_behind(HIDES | STOPS)))
        rows = np.where(np.array(turned_away)[:, None], rows, rows[:, :, ::-1])
        exposed, unshielded = shares(~rows.reshape(2 * len(targets), -1)).reshape(2, len(targets), -1).tolist()
        corners, obstacles = found.around_corner().tolist(), _obstacles(geometry, found, turned_away)
    rises = (figures.ground - eye.ground).tolist()
    return [
        LineOfFire(
            distance=math.hypot(math.dist(at, body.at), rises[i]),
            adjacent=abs(rises[i]) <= grid.ADJACENT and grid.adjacent(geometry.grid, at, body.at),
            from_behind=turned_away[i],
            in_front=facing is None or grid.in_front(at, facing, body.at),
            exposed=dict(zip(LOCATIONS, exposed[i], strict=True)),
            unshielded=dict(zip(LOCATIONS, unshielded[i], strict=True)),
            obstacles=tuple(obstacles[i]),
            around_corner=corners[i],
            rise=rises[i],
        )
        for i, body in enumerate(targets)
    ]


def _obstacles(geometry: FloorGeometry, found: Occluders, turned_away: Sequence[bool]) -> list[list[Obstacle]]:
    """For each figure, nearest the eye first. The panels of one thing are one obstacle, except a window's pane."""
    order = np.argsort(found.way, kind="stable")
    entries = zip(found.figure[order].tolist(), found.things[order], found.flags[order].tolist(), strict=True)
    groups: dict[tuple[int, int, int], tuple[int, Wall | Prop | Area | Body | Plate]] = {}
    group = [groups.setdefault((i, id(thing), flags), (len(groups), thing))[0] for i, thing, flags in entries]
    rows = np.zeros((len(groups), found.rows.shape[1]), np.int64)
    np.bitwise_or.at(rows, group, found.rows[order])
    rows = np.where(np.array([turned_away[figure] for figure, _, _ in groups])[:, None], rows, rows[:, ::-1])
    obstacles: list[list[Obstacle]] = [[] for _ in turned_away]
    for ((figure, _, flags), (_, thing)), covers in zip(groups.items(), shares(rows).tolist(), strict=True):
        if any(covers):
            obstacle = _obstacle(thing, flags, dict(zip(LOCATIONS, covers, strict=True)))
            if geometry.others and obstacle.floor is None:
                obstacle = replace(
                    obstacle, floor=(flags >> FLOOR_BIT) - 1 if flags >> FLOOR_BIT else geometry.floor.id
                )
            obstacles[figure].append(obstacle)
    return obstacles


def _obstacle(thing: Wall | Prop | Area | Body | Plate, flags: int, covers: Mapping[Location, float]) -> Obstacle:
    facts = (bool(flags & HIDES), bool(flags & STOPS), covers)
    if isinstance(thing, Plate):
        label, material = ("floor", "block") if thing.kind == "slab" else ("roof", "wood")
        return Obstacle(thing.kind, 0, label, material, *facts, thing.floor)
    if flags & PANE:
        return Obstacle("wall", thing.id, "window", "glass", *facts)
    if type(thing) is Wall:
        return Obstacle("wall", thing.id, _wall_label(thing), thing.material, *facts)
    if isinstance(thing, Body):
        return Obstacle("body", thing.id, "someone", None, *facts)
    if isinstance(thing, Prop):
        return Obstacle("prop", thing.id, thing.noun, thing.material, *facts)
    if flags & STOPS:
        return Obstacle("raised", thing.id, "raised ground", "block", *facts)
    return Obstacle("smoke", thing.id, "smoke", None, *facts)


def label_of(thing: Wall | Prop | Area | Plate, flags: int) -> str:
    """What a GM calls the thing that a panel with these flags is part of."""
    return _obstacle(thing, flags, {}).label


def _wall_label(wall: Wall) -> str:
    """A secret door is called a wall: these words may reach the table."""
    material = MATERIALS[wall.material]
    name = material.label.lower()
    if not material.blocks:
        return name
    if wall.door and not wall.secret:
        return f"{name} door"
    return f"low {name} wall" if wall.top is not None and wall.top < HEIGHT["standing"] else f"{name} wall"
