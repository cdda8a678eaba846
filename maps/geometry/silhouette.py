"""Which parts of figures lie behind which panels.

A figure is a board turned to the eye: six columns of sixty rows. A column's rows are the bits of one integer, so what
several things hide is a bitwise or, and a share is a count, exact at 0 and at 1.
"""

from dataclasses import dataclass

import numpy as np

from maps.base.arrays import Bools, Floats, Ints, runs
from maps.geometry.panels import BODY, HIDES, LIMITED, Panels, distance_to
from maps.geometry.viewpoint import Viewpoint
from maps.model.body import HEIGHT, LOCATIONS, OUTLINE, WIDTH

ROWS = 60
COLUMNS = np.linspace(-5 / 12, 5 / 12, 6)
"""The middle of each column, in widths to the eye's right."""

FORWARD = 1e-3
"""The board stands this much before the figure, so that a wall on whose line it stands does not hide it."""
TUCKED_IN = 0.99
"""An arm reaches no more than this share of the way to a wall beside the figure."""

_BELOW = (1 << np.arange(ROWS + 1, dtype=np.int64)) - 1


def rows_below(share: Floats) -> Ints:
    """The rows whose middles lie below this share of a figure's height."""
    return _BELOW[np.minimum(np.maximum(share * ROWS + 0.5, 0), ROWS).astype(np.int64)]


def _rows_of(left: float, right: float, bottom: float, top: float, squeeze: float = 1.0) -> Ints:
    below, up_to = rows_below(squeeze * np.array((bottom, top)) / HEIGHT["standing"])
    return np.where((left < COLUMNS * WIDTH) & (right > COLUMNS * WIDTH), up_to - below, 0)


_LOCATIONS = np.array([_rows_of(*OUTLINE[location]) for location in LOCATIONS])
_SIZES = np.bitwise_count(_LOCATIONS).sum(axis=1)
_CROUCHED = np.array([_rows_of(*OUTLINE[location], HEIGHT["crouching"] / HEIGHT["standing"]) for location in LOCATIONS])
_CROUCHED_SIZES = np.bitwise_count(_CROUCHED).sum(axis=1)
WHOLE: Ints = np.bitwise_or.reduce(_LOCATIONS)


def shares(rows: Ints) -> Floats:
    """Rows (n, 6 columns, from the figure's own left) as shares (n, 6 locations)."""
    counts: Floats = np.bitwise_count(rows[:, None, :] & _LOCATIONS).sum(axis=2) / _SIZES
    return counts


def shares_if_crouched(rows: Ints) -> Floats:
    """As `shares`, for someone who crouches where these rows of a standing figure are. It is good to a row, or 3 cm."""
    counts: Floats = np.bitwise_count(rows[:, None, :] & _CROUCHED).sum(axis=2) / _CROUCHED_SIZES
    return counts


@dataclass(frozen=True)
class Figures:
    """The places and sizes of several figures, as arrays."""

    at: Floats
    ground: Floats
    height: Floats
    width: Floats


@dataclass(frozen=True)
class Behind:
    """An entry for each figure and each panel that may be before it."""

    figure: Ints
    panel: Ints
    rows: Ints
    """By column, from the eye's left."""
    way: Floats
    """How far along the line to the figure the panel stands, from 0 to 1."""


def behind(eye: Viewpoint, panels: Panels, figures: Figures) -> Behind | None:
    """The parts of each figure that lie behind each panel, or None if no panel is in the way."""
    x, y = (figures.at - eye.at).T
    apart = np.maximum(np.hypot(x, y), 1e-9)
    ends = panels.from_eye(eye.at)
    figure, panel = _candidates(ends, x, y, apart, float(figures.width.max()) / 2)
    # From here on, u runs from the eye to the figure and v across.
    (ax, ay, bx, by), cos, sin = ends.take(panel, axis=1), (x / apart)[figure], (y / apart)[figure]
    va, vb, width = ay * cos - ax * sin, by * cos - bx * sin, figures.width[figure]
    ua, ub, depth = ax * cos + ay * sin, bx * cos + by * sin, apart[figure] - FORWARD
    near = (2 * np.minimum(va, vb) < width) & (2 * np.maximum(va, vb) > -width) & (np.minimum(ua, ub) < depth)
    near = np.flatnonzero(near & (np.maximum(ua, ub) > 0) & (depth > 0))
    if not len(near):
        return None
    figure, panel = figure[near], panel[near]
    ua, va, ub, vb, depth = (values[near] for values in (ua, va, ub, vb, depth))
    flags = panels.flags[panel]
    across = figures.width[:, None] * COLUMNS
    poked = np.flatnonzero((np.maximum(ua, ub) >= depth) & (flags & BODY == 0))
    if len(poked):
        _tuck_in(across, figure[poked], (va + (vb - va) * (depth - ua) / np.where(ua == ub, 1, ub - ua))[poked])
    # Numpy is quickest along long rows, so here each column of the figures is a row of the arrays.
    across = across.T.take(figure, axis=1)
    # Each end is on one side of a ray or the other, never on it, so no ray slips through a joint.
    a_side, b_side = va * depth - ua * across, vb * depth - ub * across
    crosses = (a_side > 0) != (b_side > 0)
    way = (ua + (ub - ua) * a_side / np.where(crosses, a_side - b_side, 1)) / depth
    crosses &= (way > 1e-9) & (way < 1)
    way = np.where(crosses, way, 1)
    ground, height, bottom = figures.ground[figure], figures.height[figure], panels.bottom[panel]
    rows = rows_below((eye.z + (panels.top[panel] - eye.z) / way - ground) / height) * crosses
    if len(lifted := np.flatnonzero(bottom > -np.inf)):
        from_below = eye.z + (bottom[lifted] - eye.z) / way[:, lifted]
        rows[:, lifted] &= ~rows_below((from_below - ground[lifted]) / height[lifted])
    found = Behind(figure, panel, rows.T, way.min(axis=0))
    limited = flags & (LIMITED | HIDES) == LIMITED | HIDES
    if limited.any():
        _pass_the_first(found, limited, len(apart))
    return found


def _candidates(ends: Floats, x: Floats, y: Floats, apart: Floats, half_width: float) -> tuple[Ints, Ints]:
    """Pairs of a figure and a panel. Among many, figures are sorted by angle so that each panel meets one slice."""
    count = ends.shape[1]
    if len(x) == 1 or len(x) * count < 2000:
        return np.divmod(np.arange(len(x) * count), max(count, 1))
    angle = np.arctan2(y, x)
    order = np.argsort(angle)
    angles = np.concatenate([angle[order] + turn for turn in (-2 * np.pi, 0, 2 * np.pi)])
    a, b = np.arctan2(ends[1], ends[0]), np.arctan2(ends[3], ends[2])
    sweep = (b - a + np.pi) % (2 * np.pi) - np.pi
    near = distance_to(ends, 0.0, 0.0)
    margin = np.arcsin(half_width / np.maximum(near, half_width)) + 1e-6
    first = np.searchsorted(angles, a + np.minimum(sweep, 0) - margin)
    last = np.minimum(np.searchsorted(angles, a + np.maximum(sweep, 0) + margin), first + len(x))
    panel, place = runs(first, last)
    figure = np.tile(order, 3)[place]
    before = near[panel] < apart[figure] + half_width
    return figure[before], panel[before]


def _tuck_in(across: Floats, figure: Ints, wall: Floats) -> None:
    """A figure beside a wall keeps its arm on its own side: else the wall would both cover it and give it away."""
    left, right = np.full(len(across), -np.inf), np.full(len(across), np.inf)
    np.maximum.at(left, figure[wall < 0], TUCKED_IN * wall[wall < 0])
    np.minimum.at(right, figure[wall >= 0], TUCKED_IN * wall[wall >= 0])
    np.clip(across, left[:, None], right[:, None], out=across)


def _pass_the_first(found: Behind, limited: Bools, figures: int) -> None:
    """Leaves a limited wall only the rows that are behind a nearer limited wall too."""
    waiting = np.flatnonzero(limited)
    waiting = waiting[np.argsort(found.way[waiting], kind="stable")]
    passed = np.zeros((figures, len(COLUMNS)), np.int64)
    while len(waiting):
        figure, first = np.unique(found.figure[waiting], return_index=True)
        rows = found.rows[waiting[first]]
        found.rows[waiting[first]] = rows & passed[figure]
        passed[figure] |= rows
        waiting = np.delete(waiting, first)
