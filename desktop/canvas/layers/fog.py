"""The fog of war: dark where the party has never looked, dim where it has, clear where it looks now."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QPainter
from shapely.geometry.base import BaseGeometry

from desktop.canvas.art.fields import Field
from desktop.canvas.frame import Frame
from desktop.canvas.layers.backdrop import Patch
from desktop.canvas.layers.coverage import CELL, Levels, Spans, spans_of, uncovered
from desktop.canvas.layers.fog_edge import FogEdge, fog_edge
from maps.base.arrays import Bools, Floats
from maps.model.map import Bounds
from maps.queries import fog
from maps.queries.fog import GroundBitmap
from maps.queries.light import is_daylight
from rules.model.view import FogView, Scene

_REMEMBERED, _REMEMBERED_AT_NIGHT = 0.45, 0.72
"""At night remembered ground has no lamplight on it, and is dim enough for that."""
_GM_DARK, _GM_DARK_AT_NIGHT = 84, 36
"""At night the GM's fog is thin, or it would be taken for a level of light."""
_RIM = 2
"""Pixels of fog beyond a tile's edge, so that the edge is smoothed like any other part."""

_Wide: TypeAlias = NDArray[np.uint16]


@dataclass(frozen=True)
class _Cutting:
    """The cells of a grid that lie under a tile, each with how clear it is, out of 255."""

    step: float
    columns: range
    rows: range
    clear: bytes

    @property
    def is_clear(self) -> bool:
        """Whether every cell is quite clear."""
        return not self.clear.lstrip(b"\xff")

    def enlarged(self, frame: Frame) -> _Wide:
        """How clear each pixel of the tile is. Qt takes four times as long."""
        if self.is_clear:
            return np.full((1, 1), 255, np.uint16)
        cells = np.frombuffer(self.clear, np.uint8).reshape(len(self.rows), -1)
        left, top, _, _ = frame.bounds()
        centres = (np.arange(frame.width) + 0.5) / frame.scale
        levels = _between(cells.T.astype(np.uint16), (left + centres) / self.step - 0.5 - self.columns[0])
        return np.rot90(_between(levels.T, (top + centres) / self.step - 0.5 - self.rows[0]), -frame.turns)


@dataclass(frozen=True, eq=False)
class _Grid:
    """The cells under all the tiles, each with how clear it is, out of 255."""

    step: float
    columns: range
    rows: range
    clear: Levels

    @classmethod
    def of_bitmap(cls, whole: GroundBitmap, bounds: Bounds, scale: float) -> "_Grid | None":
        if not whole.tiles:
            return None
        # From far off, every second pixel or fewer will do.
        stride = 2 ** max(0, math.floor(-math.log2(whole.pixel * scale)))
        columns, rows = _under(bounds, whole.pixel * stride)
        x, y = (np.arange(span.start, span.stop) * stride for span in (columns, rows))
        return cls(whole.pixel * stride, columns, rows, fog.cutting(whole, x, y) * np.uint8(255))

    @classmethod
    def of_edge(cls, edge: FogEdge, clear: Field | Bools) -> "_Grid":
        return cls(edge.step, edge.columns, edge.rows, (clear * np.float32(255) + 0.5).astype(np.uint8))


def _cut(grid: _Grid | None, bounds: Bounds) -> _Cutting | None:
    """The cells under a tile, or None if none is at all clear."""
    if grid is None:
        return None
    columns, rows = _under(bounds, grid.step)
    left, top = columns.start - grid.columns.start, rows.start - grid.rows.start
    part = grid.clear[top : top + len(rows), left : left + len(columns)]
    return _Cutting(grid.step, columns, rows, part.tobytes()) if part.any() else None


def _under(bounds: Bounds, step: float) -> tuple[range, range]:
    left, top, right, bottom = [math.floor(side / step) for side in bounds]
    return range(left - _RIM, right + _RIM + 1), range(top - _RIM, bottom + _RIM + 1)


def _between(levels: _Wide, places: Floats) -> _Wide:
    """A row for each place, blended from the two on either side of it."""
    levels, first = np.ascontiguousarray(levels), np.floor(places).astype(np.intp)
    # A fall wraps round below nought, and comes right again in the sum.
    blend: _Wide = (levels[1:] - levels[:-1]).take(first, axis=0)
    blend *= ((places - first) * 256).astype(np.uint16)[:, None]
    blend += (levels << 8).take(first, axis=0)
    blend >>= 8
    return blend


@dataclass(frozen=True)
class _Depths:
    """How dark the fog is."""

    darkest: int
    lifted: float
    """How much of the dark is lifted from remembered ground."""

    @classmethod
    def of(cls, scene: Scene) -> "_Depths":
        if scene.for_gm:
            return cls(_GM_DARK if is_daylight(scene.floor) else _GM_DARK_AT_NIGHT, _REMEMBERED)
        return cls(255, _REMEMBERED_AT_NIGHT if scene.floor.ambient == "dark" else _REMEMBERED)


@dataclass(frozen=True)
class _Memory:
    """All that decides how dark a tile is while nobody looks at it. A cutting that is nowhere clear is None."""

    depths: _Depths
    remembered: _Cutting | None
    revealed: _Cutting | None
    narrow: _Cutting | None
    fading: _Cutting | None
    soft: bool


@dataclass(frozen=True, eq=False)
class _Shade:
    """How dark a tile is while nobody looks at it, and how dark the soft edge leaves it while somebody does."""

    memory: _Memory
    unwatched: Levels | None
    """None if it is all unknown."""
    sight: _Cutting | None
    watched: Levels | None
    """None if the edge is sharp."""


@dataclass(frozen=True, eq=False)
class FogMask:
    """How much black lies over each pixel, out of 255."""

    levels: Levels

    def draw(self, painter: QPainter, area: QRect) -> None:
        rows, columns = self.levels.shape
        image = QImage(self.levels.data, columns, rows, columns, QImage.Format.Format_Alpha8)
        painter.drawImage(area.topLeft(), image, area)

    def changes_from(self, before: "FogMask") -> list[QRect]:
        """Runs of the squares that differ, in reading order."""
        if self is before:
            return []
        unequal = self.levels.view(np.uint64) != before.levels.view(np.uint64)
        bands = unequal.reshape(-1, CELL, unequal.shape[1]).any(axis=1)
        cells = bands.reshape(len(bands), -1, CELL // 8).any(axis=2)
        runs = np.argwhere(np.diff(cells, prepend=False, append=False)).reshape(-1, 4) * CELL
        return [QRect(left, top, right - left, CELL) for top, left, _, right in runs.tolist()]


class FogLayer:
    """Turns what the party sees and remembers into a mask, reusing whatever has not changed.

    The table's fog has a soft edge. The GM's is sharp, to show just where sight ends.
    """

    def __init__(self) -> None:
        self._shades: dict[Frame, _Shade] = {}
        self._spans: list[tuple[BaseGeometry, Frame, Spans]] = []
        self._last: tuple[object, FogMask] | None = None
        self._for_undo: tuple[object, FogMask] | None = None
        """The mask before the last."""

    def dark(self, frame: Frame, patches: Sequence[Patch], scene: Scene) -> FogMask | None:
        """The mask for a frame. It is the very same object for as long as nothing changes."""
        for _ in self.prepare(frame, patches, scene):
            pass
        return self._last[1] if self._last and scene.fog_view else None

    def prepare(self, frame: Frame, patches: Sequence[Patch], scene: Scene) -> Iterator[object]:
        """Works out the mask in short pieces, ready for `dark`."""
        if (fog_view := scene.fog_view) is None:
            return
        depths, walls = _Depths.of(scene), None if scene.for_gm else (scene.floor.walls, scene.width, scene.height)
        asked = frame, patches[0].frame, fog_view, depths, walls
        if self._last and self._last[0] == asked:
            return
        if self._for_undo and self._for_undo[0] == asked:
            self._last, self._for_undo = self._for_undo, self._last
            return
        known, shades, bounds = self._shades, {}, _round(patches)
        grids = [_Grid.of_bitmap(bitmap, bounds, frame.scale) for bitmap in (fog_view.remembered, fog_view.revealed)]
        if scene.for_gm:
            grids += [None] * 3
        else:
            edge = fog_edge(scene, fog_view, bounds, frame.scale)
            grids += [_Grid.of_edge(edge, clear) for clear in (edge.narrow, edge.known, edge.seen)]
        for tile in (patch.frame for patch in patches):
            old, box = known.get(tile), tile.bounds()
            remembered, revealed, narrow, fading, sight = [_cut(grid, box) for grid in grids]
            memory = _Memory(depths, remembered, revealed, narrow, fading, soft=not scene.for_gm)
            shades[tile] = _shade(tile, memory, sight, old)
            if shades[tile] is not old:
                yield tile
        levels = uncovered(self._spans_of(fog_view, frame), frame, depths.darkest)
        for patch in patches:
            _lay(np.maximum, shades[patch.frame].watched, patch, levels)
            _lay(np.minimum, shades[patch.frame].unwatched, patch, levels)
        self._shades = shades
        self._last, self._for_undo = (asked, FogMask(levels)), self._last

    def _spans_of(self, fog_view: FogView, frame: Frame) -> list[Spans]:
        known = {id(shape): spans for shape, seen_in, spans in self._spans if seen_in == frame}
        new = [shape for shape in fog_view.visible if id(shape) not in known]
        known |= zip(map(id, new), spans_of(new, frame), strict=True)
        self._spans = [(shape, frame, known[id(shape)]) for shape in fog_view.visible]
        return [spans for _, _, spans in self._spans]


def _round(patches: Sequence[Patch]) -> Bounds:
    x0, y0, x1, y1 = zip(patches[0].frame.bounds(), patches[-1].frame.bounds(), strict=True)
    return min(x0), min(y0), max(x1), max(y1)


def _lay(choose: np.ufunc, shade: Levels | None, patch: Patch, levels: Levels) -> None:
    """Puts the darker or the clearer of a tile's levels and the frame's into the frame's."""
    if shade is not None:
        shade = shade[max(0, -patch.top) :, max(0, -patch.left) :]
        part = levels[max(0, patch.top) :, max(0, patch.left) :][: shade.shape[0], : shade.shape[1]]
        # Numpy is many times slower with one number than with a row of them.
        shade = shade[: part.shape[0], : part.shape[1]]
        choose(part, shade if shade.strides[0] else shade[0].copy(), out=part)


def _shade(tile: Frame, memory: _Memory, sight: _Cutting | None, old: _Shade | None) -> _Shade:
    if old and (old.memory, old.sight) == (memory, sight):
        return old
    unwatched = old.unwatched if old and old.memory == memory else _unwatched(tile, memory)
    if not memory.soft:
        return _Shade(memory, unwatched, None, None)
    # Sight fades to whatever lies round it: to remembered ground, or to black.
    if sight is None:
        return _Shade(memory, unwatched, None, _whole(np.full((1, 1), 255), tile) if unwatched is None else unwatched)
    dark: NDArray[np.integer] = 255 - _clear(sight, tile)
    if unwatched is not None and dark.any():
        dark = (dark + 1) * unwatched >> 8
    return _Shade(memory, unwatched, sight, _whole(dark, tile))


def _unwatched(tile: Frame, memory: _Memory) -> Levels | None:
    if not (memory.remembered or memory.revealed or memory.narrow):
        return None
    known: NDArray[np.integer]
    if memory.narrow and (memory.narrow.is_clear or not memory.remembered):
        known = _clear(memory.narrow, tile)
    else:
        known = _clear(memory.remembered, tile)
        if memory.narrow and not (memory.remembered and memory.remembered.is_clear):
            known = np.maximum(known, _clear(memory.narrow, tile))
    if memory.soft and not (memory.fading and memory.fading.is_clear):
        known = known * (_clear(memory.fading, tile) + 1) >> 8
    left = 256 - ((known * np.uint16(round(256 * memory.depths.lifted)) + 128) >> 8)
    levels = left * np.uint16(memory.depths.darkest) >> 8
    return _whole(levels * (256 - _clear(memory.revealed, tile)) >> 8 if memory.revealed else levels, tile)


def _clear(cutting: _Cutting | None, tile: Frame) -> _Wide:
    return cutting.enlarged(tile) if cutting else np.zeros((1, 1), np.uint16)


def _whole(levels: NDArray[np.integer], tile: Frame) -> Levels:
    """A tile of one shade takes a single byte."""
    return np.broadcast_to(np.ascontiguousarray(levels, np.uint8), (tile.height, tile.width))
