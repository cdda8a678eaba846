"""Lines of fire: how much of each body location an eye sees, and what hides the rest."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from maps import grid
from maps.arrays import Bools, Floats
from maps.body import EYE, HEIGHT, LOCATIONS, WIDTH, Body, Location, Stance
from maps.facts import LineOfFire, Obstacle
from maps.geometry.panels import HIDES, LIMITED, PANE, STOPS
from maps.geometry.screens import Screens, screens
from maps.geometry.silhouette import WHOLE, Figures, shares
from maps.geometry.sweep import horizon
from maps.geometry.vantage import Vantage, vantage
from maps.library import MATERIALS, PROPS
from maps.model import Area, Point, Prop, Wall
from maps.sight import frame
from maps.survey import Survey, per_survey

BLAST_HEIGHT = 0.2
_CROWD = 200
"""Among more figures than this, it pays first to set aside those that are far behind solid walls."""
_MANY_PAIRS = 300_000
"""It pays too among more pairs of a figure and a panel than this."""


@dataclass(frozen=True)
class Field:
    """The facts of a line of fire to each of many points, for a figure there that faces the shooter."""

    exposed: Floats
    """A row for each point, in the order of LOCATIONS."""
    distance: Floats
    around_corner: Bools


def line_of_fire(survey: Survey, shooter: Body, target: Body, others: Sequence[Body] = ()) -> LineOfFire:
    # Leaving out those who are nowhere near lets the answer be reused while they move about.
    between = tuple(body for body in others if _may_screen(shooter, target, body))
    return _line_of_fire(survey, shooter, target, between)


def lines_of_fire(
    survey: Survey, shooter: Body, targets: Sequence[Body], others: Sequence[Body] = ()
) -> list[LineOfFire]:
    """A body among `others` that has the shooter's id, or a target's, does not hide that target."""
    others = [body for body in others if body.id != shooter.id]
    return _lines(survey, shooter.at, EYE[shooter.stance], shooter.facing, targets, others)


def from_blast(survey: Survey, at: Point, targets: Sequence[Body], others: Sequence[Body] = ()) -> list[LineOfFire]:
    return _lines(survey, at, BLAST_HEIGHT, None, targets, others)


def sees(survey: Survey, viewer: Body, targets: Sequence[Body], facing_only: bool = False) -> list[bool]:
    """Whether any part of each target shows. Bodies hide nobody."""
    seen = _sees(survey, viewer.at, viewer.stance, tuple((body.at, body.stance, body.width) for body in targets))
    return [
        shows and (not facing_only or grid.in_front(viewer.at, viewer.facing, body.at))
        for shows, body in zip(seen, targets, strict=True)
    ]


def field_of_fire(survey: Survey, shooter: Body, points: Floats, stance: Stance) -> Field:
    points = np.asarray(points, dtype=float).reshape(-1, 2)
    eye, ground = vantage(survey, shooter.at, EYE[shooter.stance]), survey.raised.highest(points)
    x, y = (points - shooter.at).T
    distance = np.sqrt(x * x + y * y + (ground - eye.ground) ** 2)
    field = Field(np.zeros((len(points), len(LOCATIONS))), distance, np.zeros(len(points), bool))
    live = np.flatnonzero(_may_show(survey, eye, points)) if len(points) > _CROWD else np.arange(len(points))
    if len(live):
        figures = Figures(points[live], ground[live], np.full(len(live), HEIGHT[stance]), np.full(len(live), WIDTH))
        field.exposed[live] = 1.0
        if found := screens(survey, eye, figures):
            field.exposed[live] = shares(~found.rows_behind(HIDES)[:, ::-1])
            field.around_corner[live] = found.around_corner()
    return field


@per_survey(4096)
def _line_of_fire(survey: Survey, shooter: Body, target: Body, others: tuple[Body, ...]) -> LineOfFire:
    return lines_of_fire(survey, shooter, (target,), others)[0]


@per_survey(256)
def _sees(survey: Survey, at: Point, stance: Stance, targets: tuple[tuple[Point, Stance, float], ...]) -> list[bool]:
    eye, seen = vantage(survey, at, EYE[stance]), np.ones(len(targets), bool)
    if len(targets) * len(survey.panels) > _MANY_PAIRS:
        widest = max(width for _, _, width in targets)
        seen = _may_show(survey, eye, np.array([place for place, _, _ in targets], dtype=float), widest)
    if seen.any() and (found := screens(survey, eye, _figures(survey, list(compress(targets, seen))))):
        seen[seen.nonzero()] = np.any(WHOLE & ~found.rows_behind(HIDES), axis=1)
    return list(seen.tolist())


def _may_screen(shooter: Body, target: Body, body: Body) -> bool:
    if body.id in (shooter.id, target.id):
        return False
    (x, y), (to_x, to_y) = shooter.at, target.at
    apart, dx, dy = math.dist(shooter.at, target.at), body.at[0] - x, body.at[1] - y
    along, across = dx * (to_x - x) + dy * (to_y - y), dy * (to_x - x) - dx * (to_y - y)
    margin = (body.width + target.width) / 2 * apart
    return abs(across) <= margin and -margin <= along <= apart * apart + margin


def _may_show(survey: Survey, eye: Vantage, points: Floats, width: float = WIDTH) -> Bools:
    panels = survey.panels
    solid = (panels.flags & (HIDES | LIMITED) == HIDES) & (panels.top == np.inf) & (panels.bottom == -np.inf)
    ends = panels.from_eye(eye.at)[:, solid & eye.facing_it(panels)]
    (x0, y0), (x1, y1) = points.min(axis=0) - width, points.max(axis=0) + width
    outline = horizon(ends, np.zeros(ends.shape[1], bool), frame(eye.at, (x0, y0, x1, y1)))
    x, y = (points - eye.at).T
    apart = np.sqrt(x * x + y * y)
    close = np.flatnonzero(apart < max(outline.start.max(), outline.end.max()) + 0.01)
    shows = np.zeros(len(points), bool)
    if len(close):
        fan = np.arctan2(width / 2, apart[close])
        shows[close] = apart[close] < outline.farthest(np.arctan2(y[close], x[close]), fan) + 0.01
    return shows


def _figures(survey: Survey, targets: Sequence[tuple[Point, Stance, float]]) -> Figures:
    numbers = np.array([(*at, HEIGHT[stance], width) for at, stance, width in targets], dtype=float)
    return Figures(numbers[:, :2], survey.raised.highest(numbers[:, :2]), numbers[:, 2], numbers[:, 3])


def _lines(
    survey: Survey, at: Point, height: float, facing: float | None, targets: Sequence[Body], others: Sequence[Body]
) -> list[LineOfFire]:
    if not targets:
        return []
    eye, figures = vantage(survey, at, height), _figures(survey, [(b.at, b.stance, b.width) for b in targets])
    turned_away = [not grid.in_front(body.at, body.facing, at) for body in targets]
    found = screens(survey, eye, figures, others, [body.id for body in targets])
    if found is None:
        clear = [[1.0] * len(LOCATIONS)] * len(targets)
        exposed, unshielded, corners = clear, clear, [False] * len(targets)
        obstacles: list[list[Obstacle]] = [[] for _ in targets]
    else:
        # Columns run from the eye's left, which is the left of a figure that has its back turned.
        rows = np.array((found.rows_behind(HIDES), found.rows_behind(HIDES | STOPS)))
        rows = np.where(np.array(turned_away)[:, None], rows, rows[:, :, ::-1])
        exposed, unshielded = shares(~rows.reshape(2 * len(targets), -1)).reshape(2, len(targets), -1).tolist()
        corners, obstacles = found.around_corner().tolist(), _obstacles(found, turned_away)
    rises = (figures.ground - eye.ground).tolist()
    return [
        LineOfFire(
            distance=math.hypot(math.dist(at, body.at), rises[i]),
            adjacent=abs(rises[i]) <= grid.ADJACENT and grid.adjacent(survey.grid, at, body.at),
            from_behind=turned_away[i],
            in_front=facing is None or grid.in_front(at, facing, body.at),
            exposed=dict(zip(LOCATIONS, exposed[i], strict=True)),
            unshielded=dict(zip(LOCATIONS, unshielded[i], strict=True)),
            obstacles=tuple(obstacles[i]),
            around_corner=corners[i],
        )
        for i, body in enumerate(targets)
    ]


def _obstacles(found: Screens, turned_away: Sequence[bool]) -> list[list[Obstacle]]:
    """For each figure, nearest the eye first. The panels of one thing are one obstacle, except a window's pane."""
    order = np.argsort(found.way, kind="stable")
    entries = zip(found.figure[order].tolist(), found.things[order], found.flags[order].tolist(), strict=True)
    groups: dict[tuple[int, int, int], tuple[int, Wall | Prop | Area | Body]] = {}
    group = [groups.setdefault((i, id(thing), flags), (len(groups), thing))[0] for i, thing, flags in entries]
    rows = np.zeros((len(groups), found.rows.shape[1]), np.int64)
    np.bitwise_or.at(rows, group, found.rows[order])
    rows = np.where(np.array([turned_away[figure] for figure, _, _ in groups])[:, None], rows, rows[:, ::-1])
    obstacles: list[list[Obstacle]] = [[] for _ in turned_away]
    for ((figure, _, flags), (_, thing)), covers in zip(groups.items(), shares(rows).tolist(), strict=True):
        if any(covers):
            obstacles[figure].append(_obstacle(thing, flags, dict(zip(LOCATIONS, covers, strict=True))))
    return obstacles


def _obstacle(thing: Wall | Prop | Area | Body, flags: int, covers: Mapping[Location, float]) -> Obstacle:
    facts = (bool(flags & HIDES), bool(flags & STOPS), covers)
    if flags & PANE:
        return Obstacle("wall", thing.id, "window", "glass", *facts)
    if type(thing) is Wall:
        return Obstacle("wall", thing.id, _wall_label(thing), thing.material, *facts)
    if isinstance(thing, Body):
        return Obstacle("body", thing.id, "someone in the way", None, *facts)
    if isinstance(thing, Prop):
        return Obstacle("prop", thing.id, PROPS[thing.kind].label.lower(), thing.material, *facts)
    if flags & STOPS:
        return Obstacle("raised", thing.id, "raised ground", "block", *facts)
    return Obstacle("smoke", thing.id, "smoke", None, *facts)


def _wall_label(wall: Wall) -> str:
    """A secret door is called a wall: these words may reach the table."""
    material = MATERIALS[wall.material]
    name = material.label.lower()
    if not material.blocks:
        return name
    if wall.door and not wall.secret:
        return f"{name} door"
    return f"low {name} wall" if wall.top is not None and wall.top < HEIGHT["standing"] else f"{name} wall"
