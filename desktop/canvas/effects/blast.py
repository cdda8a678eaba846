"""An explosion: a flash, a shock wave out to its radius, flying embers, and a fireball that cools into smoke."""

from functools import cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QRegion

from desktop.canvas.art.clouds import billows, from_middle
from desktop.canvas.effects.strokes import glow, metre_of, scatter, slowing, streak
from desktop.canvas.frame import Frame, blank, channels, kept, pen, tint
from maps.model.shapes import widened
from maps.queries.fog import polygons_in
from rules.model.cues import Blast

_SIDE = 224
_FIREBALL = 0.85
"""The smoke's last radius, as a share of the blast's."""
_PILLAR = 0.9
"""Fire rolls round whatever leaves a shadow less than twice so many metres wide."""
_HEATS = (0.0, 0.14, 0.3, 0.46, 0.64, 0.82, 1.0)
_COLOURS = ((38, 35, 35), (74, 66, 62), (128, 38, 14), (226, 78, 14), (255, 158, 36), (255, 226, 128), (255, 255, 240))
"""The red, green and blue at each of those heats, from soot to white."""


def blast_strength(cue: Blast, time: float) -> float:
    """How strongly a blast lights the ground."""
    share = cue.share(time)
    return 0.0 if time < cue.start else min(share / 0.04, 1.0) * (0.9 * (1 - share) ** 8 + (1 - share) ** 1.6)


def ground_reached(frame: Frame, cue: Blast) -> QRegion:
    """The pixels that no wall keeps from a blast."""
    region = QRegion()
    # Filling the narrow shadows can sharpen a wide one into a spike, so the lit ground is added back.
    for part in polygons_in([cue.lit, widened(widened(cue.lit, _PILLAR), -_PILLAR)]):
        path: QPainterPath = frame.path(part)
        region += QRegion(path.toFillPolygon().toPolygon(), Qt.FillRule.OddEvenFill)
    return region & frame.rect


def draw_blast(painter: QPainter, frame: Frame, cue: Blast, time: float, reached: QRegion) -> None:
    """Draws a blast as it is at this time, on the pixels that it has `reached`."""
    if not 0 < (share := cue.share(time)) < 1:
        return
    (x, y), radius, metre = frame.pixel(cue.at), cue.radius * frame.scale, metre_of(frame)
    at = QPointF(x, y)
    with kept(painter):
        painter.setClipRegion(reached, Qt.ClipOperation.IntersectClip)
        if (wave := share / 0.36) < 1:
            _shock_wave(painter, at, radius * slowing(wave), metre, 1 - wave)
        ball = _FIREBALL * radius * (0.12 + 0.7 * slowing(share / 0.3) + 0.18 * share)
        painter.drawImage(QRectF(x - ball, y - ball, 2 * ball, 2 * ball), _fireball(share))
        for dx, dy, big in scatter(cue.at, 26, None, 0) if share < 0.7 else ():
            way, flown = QPointF(dx, dy) * radius * 1.3, share / 0.7
            tail, head = at + way * slowing(flown - 0.07), at + way * slowing(flown)
            streak(painter, tail, head, metre * (0.05 + 0.07 * big), "#ffd27a", 2 * (1 - flown))
        if share < 0.12:
            glow(painter, x, y, radius * 0.7, "#fff4d8", 1 - share / 0.12)


def _shock_wave(painter: QPainter, at: QPointF, radius: float, metre: float, strength: float) -> None:
    with kept(painter):
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for width, opacity in ((0.5, 0.16), (0.12, 0.7)):
            painter.setPen(pen(tint("#fff0d8", opacity * strength), width * metre))
            inside = max(radius - width * metre / 2, 1.0)
            painter.drawEllipse(at, inside, inside)


def _fireball(share: float) -> QImage:
    """The lumps glow while they are hot. It cools from the rim inwards, and thins away from the middle outwards."""
    lumps, apart = billows(_SIDE, 7, 7), from_middle(_SIDE)
    depth = np.float32(0.6) + np.float32(0.4) * lumps - apart
    heat = (1.5 * depth + 0.75 * lumps - 0.25) * np.float32(1.2 * (1 - share) ** 2.2) + np.float32(
        0.25 * (1 - share) ** 6
    )
    heat = np.maximum(heat, _sunlit())
    thinning = max(0.0, (share - 0.48) / 0.52)
    opacity = (depth * np.float32(14 - 11 * thinning)).clip(0, 1) * (
        lumps * 0.9 + np.float32(1.0 - 1.6 * thinning)
    ).clip(0, 1)
    image = blank(_SIDE, _SIDE).convertToFormat(QImage.Format.Format_ARGB32)
    pixels = channels(image)
    pixels.view(np.uint32)[..., 0] = _palette().take((heat * np.float32(255)).astype(np.intp), mode="clip")
    pixels[..., 3] = opacity * np.float32(255 * (1 - thinning**3))
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


@cache
def _sunlit() -> np.ndarray:
    """The least heat of each cell, which shades cold smoke as if it were lit from one side."""
    lumps = billows(_SIDE, 7, 7)
    slope = lumps - np.roll(lumps, (2, 2), (0, 1))
    return np.asarray((0.02 + 0.08 * lumps + 0.45 * slope).clip(0, _HEATS[1]), np.float32)


@cache
def _palette() -> np.ndarray:
    red, green, blue = (
        np.interp(np.linspace(0, 1, 256), _HEATS, part).astype(np.uint32) for part in zip(*_COLOURS, strict=True)
    )
    return np.asarray(red << 16 | green << 8 | blue, np.uint32)
