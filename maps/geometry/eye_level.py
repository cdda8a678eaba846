"""The panels that stop level sight at one height, sorted out once for all the eyes at that height."""

from dataclasses import dataclass

import numpy as np

from maps.base.arrays import Bools, Floats
from maps.geometry.floor import FloorGeometry, cached_per_floor
from maps.geometry.panels import HIDES, LIMITED, Panels, meet
from maps.model.map import Bounds, Point


@dataclass(frozen=True, eq=False)
class EyeLevel:
    """A floor's panels that hide at one height.

    From outside a closed ring of solid panels, such as a crate, the near sides hide the far ones. So a ring's panels
    are given a side to act on, as one-way walls have, which halves the work of the sweep.
    """

    ends: Floats
    box: Floats
    limited: Bools
    side: Floats | None
    """As in `Panels`. It is None if every panel acts on both sides."""
    ring_box: Floats
    """The bounds of each panel's ring, within which it acts on both sides. They are not numbers if it is in no ring."""

    def facing(self, at: Point, bounds: Bounds | None) -> tuple[Floats, Bools]:
        """The panels that can stop sight from a point within the bounds: their ends from it, and which are limited."""
        x, y = at
        ends, limited = self.ends, self.limited
        chosen = None if bounds is None else meet(self.box, bounds)
        if self.side is not None:
            a, b, c = self.side
            acting = (a * x + b * y + c > 0) | meet(self.ring_box, (x, y, x, y))
            chosen = acting if chosen is None else chosen & acting
        if chosen is not None:
            index = chosen.nonzero()[0]
            ends, limited = ends.take(index, axis=1), limited[index]
        return ends - np.array((x, y, x, y))[:, None], limited


@cached_per_floor(6)
def eye_level(geometry: FloorGeometry, z: float) -> EyeLevel:
    """The panels that hide at this height above the floor."""
    panels = geometry.panels
    panels = panels[panels.have(HIDES) & (panels.top > z) & (panels.bottom <= z)]
    side, ring_box = _facing_outwards(panels) if len(panels) else (panels.side, panels.box)
    return EyeLevel(panels.ends, panels.box, panels.have(LIMITED), side if side[:2].any() else None, ring_box)


def _facing_outwards(panels: Panels) -> tuple[Floats, Floats]:
    """The side on which each panel acts, and the bounds of its ring. A ring's panels follow each other, end to end."""
    ax, ay, bx, by = panels.ends
    begins = np.concatenate(((True,), (ax[1:] != bx[:-1]) | (ay[1:] != by[:-1])))
    first, chain = begins.nonzero()[0], begins.cumsum() - 1
    count = np.bincount(chain)
    closed = (ax[first] == bx[first + count - 1]) & (ay[first] == by[first + count - 1])
    if not closed.any():
        return panels.side, np.broadcast_to(np.nan, panels.box.shape)

    # Every side must turn the same way round the middle, or a ray from outside could meet a far side first.
    x, y = ((np.bincount(chain, ends) / count)[chain] for ends in (ax, ay))
    solid = ~panels.have(LIMITED) & ~panels.side[:2].any(axis=0)
    turn = np.sign((ax - x) * (by - y) - (ay - y) * (bx - x)) * solid
    in_ring = (closed & (np.abs(np.bincount(chain, turn)) == count))[chain]

    outwards = turn * np.array((by - ay, ax - bx, (bx - ax) * ay - (by - ay) * ax))
    least, most = np.minimum.reduceat(panels.box[:2], first, axis=1), np.maximum.reduceat(panels.box[2:], first, axis=1)
    bounds = np.concatenate((least, most)).take(chain, axis=1)
    return np.where(in_ring, outwards, panels.side), np.where(in_ring, bounds, np.nan)
