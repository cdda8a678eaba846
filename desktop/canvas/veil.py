"""The fog of war: dark where the party has never looked, dim where it has, clear where it looks now."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPen

from desktop.canvas.backdrop import Patch
from desktop.canvas.frame import Frame, path_of
from maps import fog
from maps.arrays import Floats
from maps.fog import Fog, polygons_in
from rules.view import Veil

_REMEMBERED = 0.45
"""How much of the dark is lifted from remembered ground."""
_GM_DARK = 0.33
_RIM = 2
"""Pixels of fog beyond a tile's edge, so that the edge is smoothed like any other part."""

_Levels: TypeAlias = NDArray[np.uint16]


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

    def left_dark(self, frame: Frame, lifted: float) -> _Levels:
        """For each pixel of the tile, how much of the dark is left, out of 255. Qt takes four times as long."""
        bits = np.unpackbits(np.frombuffer(self.bits, np.uint8), count=len(self.rows) * len(self.columns))
        levels = 255 - bits.reshape(len(self.rows), -1) * np.uint16(round(255 * lifted))
        left, top, _, _ = frame.bounds()
        centres = (np.arange(frame.width) + 0.5) / frame.scale
        levels = _between(levels.T, (left + centres) / self.step - 0.5 - self.columns[0])
        return np.rot90(_between(levels.T, (top + centres) / self.step - 0.5 - self.rows[0]), -frame.turns)


def _between(levels: _Levels, places: Floats) -> _Levels:
    """A row for each place, blended from the two on either side of it."""
    levels, first = np.ascontiguousarray(levels), np.floor(places).astype(np.intp)
    share = ((places - first) * 256).astype(np.uint16)[:, None]
    return np.asarray((levels[first] * (256 - share) + levels[first + 1] * share) >> 8, np.uint16)


@dataclass(frozen=True)
class _Shade:
    """How dark a tile is while nobody looks at it."""

    cuttings: tuple[_Cutting | None, ...]
    image: QImage


class VeilLayer:
    def __init__(self) -> None:
        self._memory: tuple[Fog, Fog, float] = Fog(), Fog(), 0.0
        self._shades: dict[Frame, _Shade] = {}
        self._paths: dict[bytes, QPainterPath] = {}

    def draw(self, painter: QPainter, frame: Frame, patches: Sequence[Patch], veil: Veil, for_gm: bool) -> None:
        self._shade(patches, veil, _GM_DARK if for_gm else 1.0)
        known, sights = self._paths, {each.wkb: each for each in polygons_in(veil.visible)}
        self._paths = {key: known.get(key) or path_of(each) for key, each in sights.items()}
        dark = QImage(frame.width, frame.height, QImage.Format.Format_Alpha8)
        with QPainter(dark) as cutter:
            cutter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            for patch in patches:
                cutter.drawImage(patch.left, patch.top, self._shades[patch.frame].image)
            # A hard fill with a soft hairline round it looks like a soft fill, and takes a fraction of the time.
            paths = [frame.transform.map(self._paths[key]) for key in sorted(sights)]
            for path in paths:
                cutter.fillPath(path, Qt.GlobalColor.transparent)
            cutter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for path in paths:
                cutter.strokePath(path, QPen(Qt.GlobalColor.transparent, 0))
        painter.drawImage(0, 0, dark)

    def _shade(self, patches: Sequence[Patch], veil: Veil, dark: float) -> None:
        memory, known = (veil.remembered, veil.revealed, dark), self._shades if dark == self._memory[2] else {}
        same, shades = memory == self._memory, {}
        for frame in (patch.frame for patch in patches):
            shade = known.get(frame)
            if shade is None or not same:
                cuttings = tuple(_Cutting.of(each, frame) if each.tiles else None for each in memory[:2])
                if shade is None or shade.cuttings != cuttings:
                    shade = _Shade(cuttings, _shade_image(frame, cuttings, dark))
            shades[frame] = shade
        self._memory, self._shades = memory, shades


def _shade_image(frame: Frame, cuttings: Sequence[_Cutting | None], dark: float) -> QImage:
    levels = np.full((frame.height, frame.width), round(255 * dark), np.uint16)
    for cutting, lifted in zip(cuttings, (_REMEMBERED, 1.0), strict=True):
        if cutting:
            levels = levels * (cutting.left_dark(frame, lifted) + 1) >> 8
    alpha = np.ascontiguousarray(levels, np.uint8)
    return QImage(alpha.data, frame.width, frame.height, frame.width, QImage.Format.Format_Alpha8).copy()
