"""The fog of war: dark where the party has never looked, dim where it has, clear where it looks now."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QPainter
from shapely.geometry.base import BaseGeometry

from desktop.canvas.backdrop import Patch
from desktop.canvas.coverage import CELL, Levels, Spans, spans_of, uncovered
from desktop.canvas.frame import Frame
from maps import fog
from maps.arrays import Floats
from maps.fog import Fog
from rules.view import Veil

_REMEMBERED = 0.45
"""How much of the dark is lifted from remembered ground."""
_GM_DARK = 84
_RIM = 2
"""Pixels of fog beyond a tile's edge, so that the edge is smoothed like any other part."""

_Wide: TypeAlias = NDArray[np.uint16]


@dataclass(frozen=True)
class _Cutting:
    """The pixels of a fog that lie under a tile."""

    step: float
    columns: range
    rows: range
    bits: bytes

    @classmethod
    def of(cls, whole: Fog, frame: Frame) -> "_Cutting | None":
        # From far off, every second pixel or fewer will do.
        stride = 2 ** max(0, math.floor(-math.log2(whole.pixel * frame.scale)))
        step = whole.pixel * stride
        left, top, right, bottom = (math.floor(side / step) for side in frame.bounds())
        columns, rows = range(left - _RIM, right + _RIM + 1), range(top - _RIM, bottom + _RIM + 1)
        pixels = fog.cutting(whole, np.array(columns) * stride, np.array(rows) * stride)
        return cls(step, columns, rows, np.packbits(pixels).tobytes()) if pixels.any() else None

    def left_dark(self, frame: Frame, lifted: float) -> _Wide:
        """For each pixel of the tile, how much of the dark is left, out of 255. Qt takes four times as long."""
        bits = np.unpackbits(np.frombuffer(self.bits, np.uint8), count=len(self.rows) * len(self.columns))
        if bits.all():
            return np.full((1, 1), 255 - round(255 * lifted), np.uint16)
        levels = 255 - bits.reshape(len(self.rows), -1) * np.uint16(round(255 * lifted))
        left, top, _, _ = frame.bounds()
        centres = (np.arange(frame.width) + 0.5) / frame.scale
        levels = _between(levels.T, (left + centres) / self.step - 0.5 - self.columns[0])
        return np.rot90(_between(levels.T, (top + centres) / self.step - 0.5 - self.rows[0]), -frame.turns)


def _between(levels: _Wide, places: Floats) -> _Wide:
    """A row for each place, blended from the two on either side of it."""
    levels, first = np.ascontiguousarray(levels), np.floor(places).astype(np.intp)
    share = ((places - first) * 256).astype(np.uint16)[:, None]
    return np.asarray((levels[first] * (256 - share) + levels[first + 1] * share) >> 8, np.uint16)


@dataclass(frozen=True, eq=False)
class _Shade:
    """How dark a tile is while nobody looks at it."""

    cuttings: tuple[_Cutting | None, ...]
    levels: Levels | None
    """None if it is all unknown."""


@dataclass(frozen=True, eq=False)
class Dark:
    """How much black lies over each pixel, out of 255."""

    levels: Levels

    def draw(self, painter: QPainter, area: QRect) -> None:
        rows, columns = self.levels.shape
        image = QImage(self.levels.data, columns, rows, columns, QImage.Format.Format_Alpha8)
        painter.drawImage(area.topLeft(), image, area)

    def changes_from(self, before: "Dark") -> list[QRect]:
        """Runs of the squares that differ, in reading order."""
        if self is before:
            return []
        unequal = self.levels.view(np.uint64) != before.levels.view(np.uint64)
        bands = unequal.reshape(-1, CELL, unequal.shape[1]).any(axis=1)
        cells = bands.reshape(len(bands), -1, CELL // 8).any(axis=2)
        runs = np.argwhere(np.diff(cells, prepend=False, append=False)).reshape(-1, 4) * CELL
        return [QRect(left, top, right - left, CELL) for top, left, _, right in runs.tolist()]


class VeilLayer:
    def __init__(self) -> None:
        self._memory: tuple[Fog, Fog, int] = Fog(), Fog(), 0
        self._shades: dict[Frame, _Shade] = {}
        self._spans: list[tuple[BaseGeometry, Frame, Spans]] = []
        self._last: tuple[object, Dark] | None = None

    def dark(self, frame: Frame, patches: Sequence[Patch], veil: Veil, for_gm: bool) -> Dark:
        """The very same answer for as long as nothing changes."""
        asked = frame, patches[0].frame, veil, for_gm
        if self._last is None or self._last[0] != asked:
            self._last = asked, self._darken(frame, patches, veil, _GM_DARK if for_gm else 255)
        return self._last[1]

    def _darken(self, frame: Frame, patches: Sequence[Patch], veil: Veil, darkest: int) -> Dark:
        levels = uncovered(self._spans_of(veil, frame), frame, darkest)
        self._shade(patches, veil, darkest)
        for patch in patches:
            if (shade := self._shades[patch.frame].levels) is not None:
                shade = shade[max(0, -patch.top) :, max(0, -patch.left) :]
                part = levels[max(0, patch.top) :, max(0, patch.left) :][: shade.shape[0], : shade.shape[1]]
                # Numpy is many times slower with one number than with a row of them.
                shade = shade[: part.shape[0], : part.shape[1]]
                np.minimum(part, shade if shade.strides[0] else shade[0].copy(), out=part)
        return Dark(levels)

    def _spans_of(self, veil: Veil, frame: Frame) -> list[Spans]:
        known = {id(each): spans for each, seen_in, spans in self._spans if seen_in == frame}
        new = [each for each in veil.visible if id(each) not in known]
        known |= zip(map(id, new), spans_of(new, frame), strict=True)
        self._spans = [(each, frame, known[id(each)]) for each in veil.visible]
        return [spans for _, _, spans in self._spans]

    def _shade(self, patches: Sequence[Patch], veil: Veil, darkest: int) -> None:
        memory, known = (veil.remembered, veil.revealed, darkest), self._shades if darkest == self._memory[2] else {}
        same, shades = memory == self._memory, {}
        for frame in (patch.frame for patch in patches):
            shade = known.get(frame)
            if shade is None or not same:
                cuttings = tuple(_Cutting.of(each, frame) if each.tiles else None for each in memory[:2])
                if shade is None or shade.cuttings != cuttings:
                    shade = _Shade(cuttings, _shade_levels(frame, cuttings, darkest) if any(cuttings) else None)
            shades[frame] = shade
        self._memory, self._shades = memory, shades


def _shade_levels(frame: Frame, cuttings: Sequence[_Cutting | None], darkest: int) -> Levels:
    levels: NDArray[np.integer] = np.full((1, 1), darkest, np.uint16)
    for cutting, lifted in zip(cuttings, (_REMEMBERED, 1.0), strict=True):
        if cutting:
            levels = levels * (cutting.left_dark(frame, lifted) + 1) >> 8
    # A tile of one shade takes a single byte.
    return np.broadcast_to(np.ascontiguousarray(levels, np.uint8), (frame.height, frame.width))
