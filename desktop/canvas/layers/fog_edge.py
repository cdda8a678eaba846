"""Softens the table's fog: its edge fades inwards, and a narrow shadow across known ground is shaded, not black.

It is worked out on coarse cells, from nothing but what the party sees, remembers and knows of the walls. An edge that
a wall makes stays sharp, so that a door can be made out, and what walls shut in is never shaded, however narrow.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from desktop.canvas.art.fields import Field, blurred, eased, whiteness
from desktop.canvas.frame import Frame, blank, pen
from desktop.canvas.layers.coverage import spans_of, uncovered
from maps.base.arrays import Bools, Floats
from maps.base.caching import by_identity
from maps.model.body import EYE
from maps.model.map import Bounds, Wall
from maps.queries import fog
from maps.queries.fog import GroundBitmap
from maps.queries.sight import WALL_SHOWN
from rules.model.view import FogView, Scene

_BITMAP_PIXELS = 4
"""The side of a cell, in pixels of the remembered ground: 20 cm on most maps."""
_LEAST_PIXELS = 4
"""From far off the cells grow, so that each takes at least this much of the display."""
_FADE = 4
"""The cells over which the edge fades."""
_NARROW, _NARROW_ON_A_PICTURE = 10, 5
"""A shadow is narrow up to so many cells across. A drawn floor shows only known things; a picture shows all."""
_OPEN_SIDED = 0.4
"""The least share of a shadow's edge that must be known ground, and not wall."""
_RIM = 2 * _NARROW + 2


@dataclass(frozen=True, eq=False)
class FogEdge:
    """How clear each cell may be, from 0 to 1. It holds only where the sharp fog is lifted."""

    step: float
    """The side of a cell in metres."""
    columns: range
    rows: range
    seen: Field
    known: Field
    narrow: Bools
    """Ground that is at least as clear as if it were remembered, which fills the narrow shadows."""


def fog_edge(scene: Scene, fog_view: FogView, bounds: Bounds, scale: float) -> FogEdge:
    """The fog's edge within these bounds, for a display with so many pixels a metre."""
    finest = fog_view.remembered.pixel * _BITMAP_PIXELS
    coarser = 2 ** max(0, math.ceil(math.log2(_LEAST_PIXELS / (finest * scale))))
    step = finest * coarser
    left, top, right, bottom = (math.floor(side / step) for side in bounds)
    columns, rows = range(left - _RIM, right + _RIM + 1), range(top - _RIM, bottom + _RIM + 1)
    cells = Frame(len(columns), len(rows), (-columns[0], -rows[0]), 1 / step, 0, 1)

    walls = _walls(scene, cells, 2 * WALL_SHOWN / step + 1.5)
    hidden = uncovered(spans_of(fog_view.visible, cells), cells, 255)[: cells.height, : cells.width]
    visible = 1 - hidden.astype(np.float32) / np.float32(255)
    looked_at = np.maximum(visible, _share_of(fog_view.remembered, step, columns, rows))
    revealed = _share_of(fog_view.revealed, step, columns, rows)

    # With nobody looking, what is covered was covered by the GM's hand.
    narrow = np.zeros_like(walls)
    if fog_view.visible:
        pictured = scene.floor.picture is not None
        width = (_NARROW_ON_A_PICTURE if pictured else _NARROW) / coarser
        narrow = _shaded(looked_at > 0.7, walls, _walls(scene, cells, 1), width, pictured)
    known = np.maximum(np.maximum(looked_at, revealed), narrow)
    seen, known = _faded((np.maximum(visible, revealed), known), walls)
    return FogEdge(step, columns, rows, seen, known, narrow)


def _share_of(bitmap: GroundBitmap, step: float, columns: range, rows: range) -> Field:
    """How much of each cell a bitmap holds, judged at four points."""
    if not bitmap.tiles:
        return np.zeros((len(rows), len(columns)), np.float32)
    x, y = (
        np.floor((np.arange(2 * span.start, 2 * span.stop) + 0.5) * step / 2 / bitmap.pixel).astype(np.int64)
        for span in (columns, rows)
    )
    held = fog.cutting(bitmap, x, y).view(np.uint8)
    pairs = held[::2] + held[1::2]
    return np.asarray((pairs[:, ::2] + pairs[:, 1::2]) * np.float32(0.25))


def _walls(scene: Scene, cells: Frame, thickness: float) -> Bools:
    """The cells under the known walls, drawn so many cells thick, and those beyond the map's edge."""
    image, ends = blank(cells.width, cells.height), _wall_ends(scene.floor.walls)
    left, top, right, bottom = cells.bounds()
    near = (ends.min(axis=1) <= (right, bottom)) & (ends.max(axis=1) >= (left, top))
    with QPainter(image) as painter:
        painter.setPen(pen("#ffffff", thickness, cap=Qt.PenCapStyle.SquareCap))
        painter.drawLines(cells.lines(ends[near.all(axis=1)]))
    x = left + (np.arange(cells.width) + 0.5) / cells.scale
    y = top + (np.arange(cells.height)[:, None] + 0.5) / cells.scale
    return np.asarray((whiteness(image) > 0) | (x < 0) | (x > scene.width) | (y < 0) | (y > scene.height))


@by_identity(4)
def _wall_ends(walls: tuple[Wall, ...]) -> Floats:
    """The lower end comes first, so that nothing tells which way round a wall was drawn."""
    tall = (wall for wall in walls if wall.door != "open" and (wall.top is None or wall.top > EYE["standing"]))
    return np.array([sorted((wall.a, wall.b)) for wall in tall], float).reshape(-1, 2, 2)


def _shaded(known: Bools, walls: Bools, middles: Bools, width: float, pictured: bool) -> Bools:
    """The narrow shadows and the ground round them, as far as the `middles` of the walls."""
    from scipy import ndimage  # Importing scipy takes as long as the rest of starting up.

    # A shadow is narrow if a disc does not fit in it. It has known ground on both sides, or is a sliver along a wall.
    open_ground, ends = known & ~walls, known | walls
    gaps = _closed(ends, width) & (_closed(open_ground, 2 * width) | _closed(ends, width / 3)) & ~ends

    # A small island of dark is a shadow too.
    islands, _ = ndimage.label(~(ends | gaps))
    gaps |= (np.bincount(islands.ravel()) < 3 * width**2)[islands] & ~ends

    # What lies between walls, such as a secret passage, is no shadow.
    labels, count = ndimage.label(gaps)
    open_sides, walled = (np.bincount(labels[_grown(side, 1)], minlength=count + 1) for side in (open_ground, walls))
    is_shadow = open_sides > _OPEN_SIDED * (open_sides + walled)

    # Nor is the mere corner of a wide darkness.
    is_shadow &= np.bincount(labels[~_grown(~(ends | gaps), width / 3)], minlength=count + 1) > 0
    is_shadow[0] = False

    # Known ground is taken in too, but for its outer edge, since a shadow may be thinner than a cell.
    shaded = is_shadow[labels] | open_ground
    shaded &= ~_grown(~(shaded | walls), 1.5)
    for _ in range(2):
        shaded |= _grown(shaded, 1) & walls & ~middles
    return np.asarray(shaded if pictured else shaded | (_grown(shaded, 1) & walls))


def _closed(cells: Bools, width: float) -> Bools:
    """The cells, with every gap among them filled in which a disc of this width does not fit."""
    return ~_grown(~_grown(cells, width / 2), width / 2)


def _grown(cells: Bools, radius: float) -> Bools:
    """The cells within a radius of these. For so small a disc this is many times quicker than scipy."""
    grown, wide, reach = np.zeros_like(cells), cells.copy(), 0
    for down in range(int(radius), -1, -1):
        while reach < int(math.sqrt(radius**2 - down**2)):
            reach += 1
            wide[:, reach:] |= cells[:, :-reach]
            wide[:, :-reach] |= cells[:, reach:]
        grown[down:] |= wide[: len(wide) - down]
        grown[: len(wide) - down] |= wide[down:]
    return grown


def _faded(clears: Iterable[Field], walls: Bools) -> Iterator[Field]:
    """Each falls from 1 to 0 on the way out to the edge of what is clear. The dark does not spread through a wall."""
    free = (~walls).astype(np.float32)
    weight = free / np.maximum(blurred(free, 1), np.float32(1e-3))
    for clear in clears:
        spread = clear * free
        for _ in range(_FADE):
            spread = blurred(spread, 1) * weight
        # A thin beam is measured against its own middle, or it would fade away altogether.
        middle = np.maximum(_greatest_near(spread, _FADE - 1), np.float32(0.4))
        faded = eased((spread / middle - 0.42) / 0.56)
        # A wall is as clear as the ground at its foot.
        yield np.where(walls, _greatest_near(faded, 2), faded)


def _greatest_near(values: Field, reach: int) -> Field:
    """The greatest value within so many cells each way. For so small a square this is quicker than scipy."""
    for _ in range(2):
        greatest = values.copy(order="K")
        for shift in range(1, reach + 1):
            np.maximum(greatest[shift:], values[:-shift], out=greatest[shift:])
            np.maximum(greatest[:-shift], values[shift:], out=greatest[:-shift])
        values = greatest.T
    return values
