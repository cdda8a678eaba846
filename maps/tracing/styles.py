"""What the wall under a stroke looks like: its colours from one side to the other."""

import math
from dataclasses import dataclass

import numpy as np

from maps.base.arrays import Floats
from maps.base.errors import Refusal
from maps.model.map import Point
from maps.tracing.raster import Raster

_STEP = 0.5
"""Pixels between the samples of a cross-section."""
_SIDEWAYS = 26
"""How many pixels to each side of a stroke are looked at."""
_MISSED_BY = 7.0
"""A hand misses the middle of a wall by up to about this many pixels."""
_THICKEST = 14.0
"""Half the thickness of the thickest wall, in pixels."""
_NARROWEST_PASSAGE = 7.5
"""Half its width, in pixels."""
_USUAL_HALF = 4.0
_SHORTEST = 8
_ONE_SIDED = 0.16
"""With a second edge weaker than this share of the first, the stroke is on the rim of solid rock or ink."""


@dataclass(frozen=True, eq=False)
class WallStyle:
    """A wall's mean cross-section."""

    offsets: Floats
    """Pixels from the middle of the wall."""
    colours: Floats
    """A column for each offset."""
    weights: Floats
    flank: float | None
    """How far from the middle the ground beside the wall is found. It is None for a rim, which has one side only."""
    contrast: float
    """How far that ground differs in colour from the wall."""
    middle: Floats
    """The ends of the stroke, moved on to the middle of the wall."""


def style_under(raster: Raster, stroke: tuple[Point, Point]) -> WallStyle:
    """Finds the wall near a stroke, which is given in metres, and gives its style."""
    ends = raster.in_pixels(np.array(stroke, float))
    if math.dist(*ends) < _SHORTEST:
        raise Refusal("Drag along the wall for a square or more.")
    if (
        np.clip(ends.mean(axis=0), -_MISSED_BY, np.add(raster.colours.shape[:0:-1], _MISSED_BY)) != ends.mean(axis=0)
    ).any():
        raise Refusal("That stroke is outside the picture.")
    offsets = np.arange(-_SIDEWAYS, _SIDEWAYS + _STEP, _STEP)

    # A stroke is never quite parallel to its wall. The turn that gives the sharpest section is the right one.
    slips = np.arange(-5, 6)
    turned = [ends + np.outer((-slip, slip), _normal(ends)) for slip in slips]
    sections = [_section(raster, line, offsets) for line in turned]
    near = np.exp(-0.5 * (offsets / (2 * _MISSED_BY)) ** 2)
    sharpness = np.array([(_edges(section) ** 2 * near).sum() for section in sections])
    best = int(np.argmax(sharpness / (1 + (slips / 10) ** 2)))
    ends, section = turned[best], sections[best]

    centre, half = _middle_and_half_width(offsets, section)
    middle = ends + centre * _normal(ends)
    return _rim(raster, middle) if half is None else _bar(raster, middle, half)


def standing_out(raster: Raster, style: WallStyle) -> float:
    """How far a wall differs in colour from most of the ground on one side or the other, whatever its joints."""
    out = np.abs(style.offsets).max() + np.arange(2, _THICKEST)
    grounds = (np.median(_section(raster, style.middle, side * out), axis=1, keepdims=True) for side in (-1, 1))
    return max(float(_difference(style.colours, ground).mean()) for ground in grounds)


def _normal(ends: Floats) -> Floats:
    x, y = (ends[1] - ends[0]) / math.dist(*ends)
    return np.array((-y, x))


def _section(raster: Raster, ends: Floats, offsets: Floats) -> Floats:
    along = np.linspace(ends[0], ends[1], min(400, round(math.dist(*ends))))
    points = along[:, None] + offsets[:, None] * _normal(ends)
    return np.asarray(raster.colours_at(points[..., 0], points[..., 1]).mean(axis=1))


def _difference(one: Floats, other: Floats) -> Floats:
    return np.asarray(np.sqrt(((one - other) ** 2).mean(axis=0)))


def _edges(section: Floats) -> Floats:
    """How fast the colour changes at each sample."""
    return np.pad(_difference(section[:, 2:], section[:, :-2]), 1)


def _middle_and_half_width(offsets: Floats, section: Floats) -> tuple[float, float | None]:
    """The pair of edges that best make a band near the stroke, mirrored about its middle."""
    edges = _edges(section)
    best, found = 0.0, (0.0, 1.0)
    for middle in np.flatnonzero(np.abs(offsets) <= 1.5 * _MISSED_BY):
        halves = np.arange(2, round(_THICKEST / _STEP))
        left, right = section[:, middle - halves + 2], section[:, middle + halves - 2]
        lopsided = np.maximum.accumulate(_difference(left, right))
        strength = np.sqrt(edges[middle - halves] * edges[middle + halves])
        missed = np.maximum(abs(offsets[middle]) - halves * _STEP / 2, 0)

        # An inked wall's two outlines make a band, and so does each alone. The wider is the wall.
        scores = strength * np.minimum(halves * _STEP, 4) ** 0.7 / (1 + lopsided / 25) / (1 + (missed / 5) ** 2)
        # Joints in the floor beside a wall make a wider band with it, but one that has edges inside.
        inside = np.maximum.accumulate(np.maximum(edges[middle - halves + 2], edges[middle + halves - 2]))
        inside = np.concatenate((np.zeros(3), inside[:-3]))
        scores /= 1 + np.maximum(halves * _STEP - _USUAL_HALF, 0) * np.minimum(inside / (strength + 1), 1)
        # A stroke along the side of a wide band is on the wall of a passage, and the band is its floor.
        scores[(halves * _STEP > _NARROWEST_PASSAGE) & (halves * _STEP < 2 * abs(offsets[middle]))] = 0
        if scores.max() > best:
            best, found = scores.max(), (offsets[middle], halves[scores.argmax()] * _STEP)

    single = edges / (1 + (offsets / _MISSED_BY) ** 2)
    if best < _ONE_SIDED * single.max() * 4**0.7:
        return float(offsets[single.argmax()]), None
    return float(found[0]), float(found[1])


def _bar(raster: Raster, middle: Floats, half: float) -> WallStyle:
    """The style of a wall with ground on both sides. The ground differs from room to room, so it counts for little."""
    offsets = np.linspace(-half, half, 3 if half < 1.75 else 5 if half < 2.75 else 7) * max(0.6, 1 - 0.6 / half)
    colours = _section(raster, middle, offsets)
    colours = (colours + colours[:, ::-1]) / 2
    flank = half + 1.5
    contrast = _difference(_section(raster, middle, np.array((-flank, flank))), colours[:, :1]).min()
    return WallStyle(offsets, colours, np.full(len(offsets), 1 / len(offsets)), flank, float(contrast), middle)


def _rim(raster: Raster, middle: Floats) -> WallStyle:
    """The style of the border between two kinds of ground."""
    offsets = np.array((-4.0, -2.5, -1.0, 1.0, 2.5, 4.0))
    colours = _section(raster, middle, offsets)
    contrast = float(_difference(colours[:, 0], colours[:, -1]))
    return WallStyle(offsets, colours, np.full(len(offsets), 1 / len(offsets)), None, contrast, middle)
