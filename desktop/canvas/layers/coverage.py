"""How much of each pixel some overlapping polygons cover.

It is worked out along scan lines, so the cost follows the length of the outlines. Qt would fill every overlap again,
and smooth the edges that lie inside another polygon.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from desktop.canvas.frame import Frame
from maps.queries.fog import edges_round, polygons_in

CELL = 32
"""Levels come in whole squares of so many pixels, reaching a little past the frame."""
_LINES, _STEPS = 2, 8
"""A pixel is sampled along so many lines, each in so many steps."""
_FULL = _LINES * _STEPS

Levels: TypeAlias = NDArray[np.uint8]
Spans: TypeAlias = NDArray[np.signedinteger]
"""Where the scan lines go in and come out by turns, counted in steps along all of them, laid end to end."""


def extent_of(frame: Frame) -> tuple[int, int]:
    """The rows and columns of a frame's levels."""
    return (frame.height // CELL + 1) * CELL, (frame.width // CELL + 1) * CELL


def spans_of(shapes: Sequence[BaseGeometry], frame: Frame) -> list[Spans]:
    """The spans that each shape covers. Several shapes take little longer than one."""
    if not shapes:
        return []
    rows, columns = extent_of(frame)
    edges = [np.concatenate([np.empty((0, 4)), *map(edges_round, polygons_in([shape]))]) for shape in shapes]
    corners = frame.pixels(np.concatenate(edges)) * (_STEPS, _LINES)
    # Rounded, so that no edge is so nearly level that its slope drowns its place.
    x0, y0, x1, y1 = corners.round(3).reshape(-1, 4).T
    first, last = np.ceil(np.sort([y0, y1], axis=0) - 0.5).clip(0, frame.height * _LINES).astype(np.intp)
    counts = last - first
    slope = (x1 - x0) / np.where(counts, y1 - y0, 1)
    # Narrow numbers sort twice as fast.
    kind = np.int32 if rows * columns * 4 * _FULL < 2**31 else np.int64
    lines = np.repeat((first + counts - counts.cumsum()).astype(kind), counts)
    lines += np.arange(len(lines), dtype=kind)
    steps = np.repeat(slope, counts)
    steps *= lines
    steps += np.repeat(x0 + (0.5 - y0) * slope + 0.5, counts)
    lines *= columns * _STEPS
    lines += steps.clip(0, frame.width * _STEPS, out=steps).astype(kind)
    ends = np.append(0, counts.cumsum())[list(accumulate(map(len, edges), initial=0))].tolist()
    return [np.sort(lines[start:end]) for start, end in pairwise(ends)]


def uncovered(span_sets: Sequence[Spans], frame: Frame, level: int) -> Levels:
    """Nought inside any of the polygons, `level` outside them all, and in between along the edges."""
    rows, columns = extent_of(frame)
    if not any(map(len, span_sets)):
        return np.full((rows, columns), level, np.uint8)
    changes = np.concatenate(
        [_changes(ends, sign, columns) for ends, sign in zip(_united(span_sets), (1, -1), strict=True)]
    )
    changes.sort()
    pixels, covered = changes // (4 * _FULL), np.cumsum((changes & (4 * _FULL - 1)) - _FULL, dtype=changes.dtype)
    shades = np.append(level, (_FULL - covered) * level // _FULL).astype(np.uint8)
    runs = np.diff(pixels, prepend=0, append=rows * columns)
    return np.repeat(shades, runs).reshape(rows, columns)


def _united(span_sets: Sequence[Spans]) -> tuple[Spans, Spans]:
    starts, ends = (np.sort(np.concatenate([spans[side::2] for spans in span_sets])) for side in (0, 1))
    gaps = np.flatnonzero(starts[1:] > ends[:-1])
    return starts[np.append(0, gaps + 1)], ends[np.append(gaps, -1)]


def _changes(ends: Spans, sign: int, columns: int) -> Spans:
    """An end changes the cover partly in its own pixel and partly in the next. The low bits hold by how much."""
    line, part = ends // (columns * _STEPS), ends & (_STEPS - 1)
    pixel = (ends // _STEPS - (line - line // _LINES) * columns) * (4 * _FULL) + _FULL
    return np.concatenate([pixel + sign * (_STEPS - part), pixel + 4 * _FULL + sign * part])
