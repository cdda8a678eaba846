"""Walls as welded panels.

Outside a pile a weld depends on its two walls alone, so an edit redoes only what it touches.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import shapely

from maps.base.arrays import Floats, Ints, Objects
from maps.base.caching import RecentItems, replaced
from maps.geometry.panels import BLOCKS, FLAGS, LIMITED, PANE, WALL, Panels, Row, nearest_on, segments
from maps.model.map import Wall

WELD = 0.03
_FEW = 200
"""With more new walls than this, all are prepared afresh."""
_PILE, _OF_A_PILE = 24, 3
_BATCH = 512


@dataclass(frozen=True, eq=False)
class WallPanels:
    """A floor's walls as panels, with the cracks between them welded shut."""

    walls: Sequence[Wall]
    by_identity: dict[int, Wall]
    panels: Panels
    welded_to: Ints
    """For a panel that closes a crack, the identity of the wall that it reaches; 0 for a wall's own panels."""

    def shares_with(self, walls: Sequence[Wall]) -> int:
        """How many of a small sample of these walls are here."""
        return sum(id(wall) in self.by_identity for wall in walls[:: len(walls) // 16 + 1])


def prepare(walls: Sequence[Wall]) -> WallPanels:
    """Turns walls into welded panels."""
    by_identity = dict(zip(map(id, walls), walls, strict=True))
    unique = list(by_identity.values())
    own = _panels([row for wall in unique for row in _rows(wall, *wall.a, *wall.b)])
    welds, welded_to = _welds(unique, len(unique))
    return WallPanels(walls, by_identity, own + welds, np.concatenate((np.zeros(len(own), np.int64), welded_to)))


def derive(old: WallPanels, walls: Sequence[Wall]) -> WallPanels:
    """The same as `prepare`, reusing the panels of the walls that `old` shares."""
    by_identity, new, gone = _difference(old, walls)
    if not new and not gone:
        return old
    if len(new) > _FEW:
        return prepare(walls)
    stays = ~(np.isin(old.panels.owner, gone) | np.isin(old.welded_to, gone))
    kept = old.panels[stays]
    own = _panels([row for wall in new for row in _rows(wall, *wall.a, *wall.b)])
    near = np.zeros(len(kept), bool)
    for x0, y0, x1, y1 in own.box.T.tolist():
        near |= kept.meet((x0 - 2 * WELD, y0 - 2 * WELD, x1 + 2 * WELD, y1 + 2 * WELD))
    welds, welded_to = _welds(new + [by_identity[key] for key in np.unique(kept.owner[near]).tolist()], len(new))
    return WallPanels(
        walls,
        by_identity,
        kept + (own + welds),
        np.concatenate((old.welded_to[stays], np.zeros(len(own), np.int64), welded_to)),
    )


def _difference(old: WallPanels, walls: Sequence[Wall]) -> tuple[dict[int, Wall], list[Wall], list[int]]:
    """All the walls by identity, those that are new, and the identities of those that are gone."""
    places = replaced(old.walls, walls)
    if places is not None and len(places) <= _FEW and len(old.by_identity) == len(walls):
        # Most edits leave every other wall in its place.
        before, after = ({id(version[place]): version[place] for place in places} for version in (old.walls, walls))
        by_identity = old.by_identity | after
        gone = [key for key in before if key not in after]
        for key in gone:
            del by_identity[key]
        return by_identity, [after[key] for key in after if key not in old.by_identity], gone
    by_identity = dict(zip(map(id, walls), walls, strict=True))
    new = [by_identity[key] for key in by_identity.keys() - old.by_identity.keys()]
    return by_identity, new, list(old.by_identity.keys() - by_identity.keys())


def ends_of(walls: Sequence[Wall]) -> Floats:
    """The ends of walls as four rows: x and y of one end, then of the other."""
    return np.fromiter(chain.from_iterable((*wall.a, *wall.b) for wall in walls), float).reshape(-1, 4).T


_recent_ends: RecentItems[tuple[Sequence[Wall], Floats]] = RecentItems(8)


def ends_of_floor(walls: tuple[Wall, ...]) -> Floats:
    """The same as `ends_of`, but quick for walls that differ little from recent ones. Do not write to the array."""
    for known, ends in _recent_ends.items:
        if known is walls:
            return ends
        if (places := replaced(known, walls)) is not None and len(places) <= _FEW:
            ends = ends.copy()
            ends[:, places] = ends_of([walls[place] for place in places])
            break
    else:
        ends = ends_of(walls)
    _recent_ends.use((walls, ends))
    return ends


def cracks(ends: Floats, within: float) -> tuple[Ints, Ints, Floats]:
    """Where an end is near a wall that its own does not touch: its wall, that wall, and the shortest way across."""
    lines: Objects = segments(ends)
    points, reach = np.concatenate((ends[:2], ends[2:]), axis=1), within + 1e-9
    tree, real, loose = shapely.STRtree(lines), (ends[:2] != ends[2:]).any(axis=0), _uncrowded(points)
    parts = []
    # A batch at a time, since an end may lie within the bounds of thousands of long walls.
    for batch in np.array_split(loose, len(loose) // _BATCH + 1):
        end, other = tree.query(shapely.box(*(points[:, batch] - reach), *(points[:, batch] + reach)))
        wall, (x, y) = batch[end] % max(len(lines), 1), points[:, batch[end]]
        to_x, to_y = nearest_on(ends[:, other], x, y)
        width = np.hypot(to_x - x, to_y - y)
        found = np.flatnonzero((width > 1e-12) & (width <= reach) & real[wall] & real[other])
        found = found[~shapely.intersects(lines[wall[found]], lines[other[found]])]
        parts.append((wall[found], other[found], np.stack((x, y, to_x, to_y))[:, found]))
    wall, other, across = (np.concatenate(column, axis=-1) for column in zip(*parts, strict=True))
    return wall, other, across


def _uncrowded(points: Floats) -> Ints:
    """Of ends piled on one spot, a few stand for all: welded to every wall there, they shut the spot."""
    x, y = np.floor(points / WELD)
    _, spot, counts = np.unique(x + 1j * y, return_inverse=True, return_counts=True)
    order = np.argsort(spot, kind="stable")
    place = np.arange(len(order)) - (np.cumsum(counts) - counts)[spot[order]]
    return np.sort(order[(counts[spot[order]] <= _PILE) | (place < _OF_A_PILE)])


def _welds(walls: Sequence[Wall], new: int) -> tuple[Panels, Ints]:
    """Short panels across the cracks that involve one of the first `new` walls. Each continues the wall that ends."""
    rows: list[Row] = []
    welded_to: list[int] = []
    ending, reached, across = cracks(ends_of(walls), WELD)
    for i, j, (x, y, to_x, to_y) in zip(ending.tolist(), reached.tolist(), across.T.tolist(), strict=True):
        wall, other = walls[i], walls[j]
        # Two limited walls that both reached across would count as two walls.
        twice = wall.limited and other.limited and (to_x, to_y) in (other.a, other.b) and (x, y) > (to_x, to_y)
        if min(i, j) < new and not twice:
            for row in _rows(wall, x, y, to_x, to_y):
                rows.append(row)
                welded_to.append(id(other))
    return _panels(rows), np.array(welded_to, dtype=np.int64)


def _rows(wall: Wall, ax: float, ay: float, bx: float, by: float) -> Iterator[Row]:
    """One panel, or with a window three: below it, the pane and above it."""
    if wall.a == wall.b:
        return
    bottom = wall.bottom if wall.bottom > 0 else -math.inf
    top = math.inf if wall.top is None else wall.top
    flags = WALL | FLAGS[wall.material] | LIMITED * wall.limited
    if wall.door == "open":
        yield (ax, ay, bx, by, bottom, top, WALL, wall)
    elif wall.window is None or wall.window.head <= wall.window.sill:
        yield (ax, ay, bx, by, bottom, top, flags, wall)
    else:
        sill, head = max(wall.window.sill, wall.bottom), min(wall.window.head, top)
        if wall.can_be_climbed:
            flags &= ~BLOCKS
        if sill > wall.bottom:
            yield (ax, ay, bx, by, bottom, min(sill, top), flags, wall)
        if head > sill and not wall.window.broken:
            yield (ax, ay, bx, by, sill, head, WALL | PANE | BLOCKS | FLAGS["glass"], wall)
        if top > head:
            yield (ax, ay, bx, by, max(head, bottom), top, flags, wall)


def _panels(rows: Sequence[Row]) -> Panels:
    panels = Panels.of(rows)
    for index, wall in enumerate(panels.things):
        if wall.one_way:
            (ax, ay), (bx, by) = wall.a, wall.b
            panels.side[:, index] = wall.one_way * np.array((ay - by, bx - ax, ax * by - ay * bx))
    return panels
