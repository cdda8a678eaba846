"""The fog of war: dark where the party has never looked, dim where it has, clear where it looks now."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPen

from desktop.canvas.backdrop import Patch
from desktop.canvas.frame import Frame, path_of, tint
from maps import fog
from maps.fog import Fog, polygons_in
from rules.view import Veil

_REMEMBERED = 0.45
"""How much of the dark is lifted from remembered ground."""
_GM_DARK = 0.33
_RIM = 2
"""Pixels of fog beyond a tile's edge, so that the edge is smoothed like any other part."""

_Mode: TypeAlias = QPainter.CompositionMode


@dataclass(frozen=True)
class _Cutting:
    """The pixels of a fog that lie under a tile."""

    box: tuple[float, float, float, float]
    columns: int
    bits: bytes

    @classmethod
    def of(cls, whole: Fog, frame: Frame) -> "_Cutting | None":
        # From far off, every second pixel or fewer will do.
        stride = 2 ** max(0, math.floor(-math.log2(whole.pixel * frame.scale)))
        step = whole.pixel * stride
        left, top, right, bottom = (math.floor(side / step) for side in frame.bounds())
        columns, rows = range(left - _RIM, right + _RIM + 1), range(top - _RIM, bottom + _RIM + 1)
        pixels = fog.cutting(whole, np.array(columns) * stride, np.array(rows) * stride)
        if not pixels.any():
            return None
        box = columns[0] * step, rows[0] * step, len(columns) * step, len(rows) * step
        return cls(box, len(columns), np.packbits(pixels, axis=1).tobytes())

    def lift(self, painter: QPainter, share: float) -> None:
        line = math.ceil(self.columns / 8)
        image = QImage(self.bits, self.columns, len(self.bits) // line, line, QImage.Format.Format_Mono)
        image.setColorTable([0, tint("#000000", share).rgba()])
        painter.drawImage(QRectF(*self.box), image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied))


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
            cutter.setCompositionMode(_Mode.CompositionMode_Source)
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
    image = QImage(frame.width, frame.height, QImage.Format.Format_Alpha8)
    image.fill(round(255 * dark))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setCompositionMode(_Mode.CompositionMode_DestinationOut)
        painter.setTransform(frame.transform)
        for cutting, share in zip(cuttings, (_REMEMBERED, 1.0), strict=True):
            if cutting:
                cutting.lift(painter, share)
    return image
