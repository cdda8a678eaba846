"""Walls, low cover, glass, railings and curtains."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, TypeAlias

import numpy as np
import shapely
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter

from desktop.canvas.art.materials import LOOKS
from desktop.canvas.frame import INK, Frame, kept, pen, polygon_of, tint
from maps.base.arrays import Floats
from maps.model.body import HEIGHT
from maps.model.map import Wall
from maps.queries.fog import edges_of

Build: TypeAlias = Literal["overhead", "curtain", "railing", "low", "glass", "window", "broken", "limited", "full"]
Runs: TypeAlias = dict[tuple[Build, str], Floats]
"""Straight stretches of wall, by how they are built and of what."""

_FLAT, _SQUARE, _ROUND = Qt.PenCapStyle.FlatCap, Qt.PenCapStyle.SquareCap, Qt.PenCapStyle.RoundCap
_EDGE = "#15171c"
_PALE = "#fffdf6"
_FAR_OFF, _FAR_WIDTH = 12, 3
"""Below so many pixels a metre, a wall is a pale line of this width."""
_GLASS = LOOKS["glass"].colour
_SPLINTERS = (1.0, -2.2, 2.6, -0.9, -2.8, 1.8, -1.4)
"""How far to one side or the other each splinter of a broken pane lies."""
_MARKS: dict[Build, tuple[str, tuple[float, ...]]] = {
    "overhead": ("#c5cbd6", (1, 7)),
    "curtain": ("#f08aa8", (10, 4, 2, 4)),
    "railing": ("#c5cbd6", (3, 3)),
    "low": ("#a6e08a", (8, 4)),
    "glass": ("#6fd3f5", (14, 3)),
    "window": ("#6fd3f5", (14, 3)),
    "broken": ("#6fd3f5", (2, 6)),
    "limited": ("#d8c27a", (2, 4)),
    "full": ("#fff3d6", ()),
}
"""The colour and dashes of each build over a picture, in the order in which builds are drawn."""


def build_of(wall: Wall) -> Build:
    if wall.bottom >= HEIGHT["standing"]:
        return "overhead"
    if wall.window:
        return "broken" if wall.window.broken else "window"
    match wall.material:
        case "glass" | "railing" | "curtain" as build:
            return build
    if wall.top is not None and wall.top < HEIGHT["standing"]:
        return "low"
    return "limited" if wall.limited else "full"


def runs_of(walls: Sequence[Wall], joined: bool) -> Runs:
    """Groups walls by build and material.

    Walls that continue one another are best joined: a joint would show the players where a secret door is.
    """
    groups: dict[tuple[Build, str], list[tuple[float, ...]]] = defaultdict(list)
    for wall in walls:
        if wall.door is None and wall.a != wall.b:
            groups[build_of(wall), wall.material].append(wall.a + wall.b)
    order = list(_MARKS)
    keys = sorted(groups, key=lambda key: (order.index(key[0]), key[1]))
    return {key: _joined(tuple(groups[key])) if joined else np.array(groups[key]) for key in keys}


@lru_cache(maxsize=256)
def _joined(ends: tuple[tuple[float, ...], ...]) -> Floats:
    segments = np.array(ends)
    lines = shapely.multilinestrings(np.asarray(shapely.linestrings(segments.reshape(-1, 2, 2))))
    merged = shapely.normalize(shapely.simplify(shapely.line_merge(lines), 1e-6, preserve_topology=False))
    return edges_of(shapely.get_parts(merged))


def thickness(material: str, frame: Frame) -> float:
    """The width in pixels of a wall of this material."""
    return max(LOOKS[material].thickness * frame.scale, 1.5)


def edge_width(frame: Frame) -> float:
    return min(max(0.03 * frame.scale, 0.6), 3 * frame.dot)


def cast_shadows(shadows: QPainter, frame: Frame, runs: Runs) -> None:
    for (build, material), rows in runs.items():
        fall = {"full": 0.13, "limited": 0.08, "low": 0.04, "window": 0.04}.get(build)
        if fall:
            with kept(shadows):
                shadows.translate(fall * 0.7 * frame.scale, fall * frame.scale)
                shadows.setPen(pen(INK, thickness(material, frame) + 2 * fall * frame.scale, cap=_SQUARE))
                shadows.drawLines(frame.lines(rows))


def draw_walls(painter: QPainter, frame: Frame, runs: Runs) -> None:
    for (build, material), rows in runs.items():
        if build != "full":
            _DRAWERS[build](painter, frame, rows, material)
    full = sorted((thickness(material, frame), material) for build, material in runs if build == "full")
    if full and frame.scale < _FAR_OFF * frame.dot:
        # At its true thickness and colour a wall would be lost on the ground.
        lines = frame.lines(np.vstack([runs["full", material] for _, material in full]))
        for colour, width in ((_EDGE, _FAR_WIDTH + 1.4), (_PALE, _FAR_WIDTH)):
            painter.setPen(pen(colour, width * frame.dot, cap=_SQUARE))
            painter.drawLines(lines)
        return
    # All the edges go first and the thickest wall last, so that walls which meet flow into one another.
    for width, material in full:
        _stroke(painter, frame, runs["full", material], _EDGE, width + 2 * edge_width(frame))
    for width, material in full:
        _stroke(painter, frame, runs["full", material], QColor(LOOKS[material].colour).darker(122), width)
        if width > 3:
            _stroke(painter, frame, runs["full", material], LOOKS[material].colour, 0.6 * width)


def mark_walls(painter: QPainter, frame: Frame, runs: Runs) -> None:
    """Thin lines over a picture, for the GM."""
    for (build, _), rows in runs.items():
        colour, dashes = _MARKS[build]
        lines = frame.lines(rows)
        painter.setPen(pen(tint(INK, 0.55), 4 * frame.dot, cap=_FLAT))
        painter.drawLines(lines)
        painter.setPen(pen(colour, 1.8 * frame.dot, tuple(dash * frame.dot for dash in dashes), _FLAT))
        painter.drawLines(lines)


def mark_one_way(painter: QPainter, frame: Frame, walls: Sequence[Wall]) -> None:
    """Arrowheads on the side where a one-way wall acts, pointing at it."""
    painter.setPen(pen(INK, frame.dot))
    painter.setBrush(QColor("#fff3d6"))
    for wall in walls:
        if wall.one_way and wall.a != wall.b:
            places, ways = _along(frame.pixels([wall.a, wall.b]).reshape(1, 4), 44 * frame.dot, frame, 0.5)
            for at, along in zip(places, ways * 4.5 * frame.dot, strict=True):
                out = np.array([-along[1], along[0]]) * wall.one_way
                tip = at + out * 0.6
                painter.drawPolygon(polygon_of(np.array([tip, tip + 1.8 * out + along, tip + 1.8 * out - along])))


def _stroke(painter: QPainter, frame: Frame, rows: Floats, colour: str | QColor, width: float) -> None:
    # A square end makes a crisp right angle, but would stick out of any other.
    square = (rows[:, 0] == rows[:, 2]) | (rows[:, 1] == rows[:, 3]) | (width < 4)
    for cap, chosen in ((_ROUND, rows[~square]), (_SQUARE, rows[square])):
        if len(chosen):
            painter.setPen(pen(colour, width, cap=cap))
            painter.drawLines(frame.lines(chosen))


def _along(pixels: Floats, spacing: float, frame: Frame, first: float = 0.0) -> tuple[Floats, Floats]:
    """Evenly spaced places on each line, and the line's direction at each. `first` is 0 to have one at each end."""
    places, ways = [], []
    for line in pixels:
        start, run = line[:2], line[2:] - line[:2]
        length = float(np.hypot(*run))
        count = max(1, round(length / spacing))
        nearest = (np.array([frame.width, frame.height]) / 2 - start) @ run / length**2 * count
        reach = frame.width / spacing + 2
        steps = np.arange(max(0, int(nearest - reach)), min(count + (not first), int(nearest + reach) + 1))
        places.append(start + np.outer((steps + first) / count, run))
        ways.append(np.tile(run / length, (len(steps), 1)))
    return np.vstack(places), np.vstack(ways)


def _in_pixels(frame: Frame, rows: Floats) -> Floats:
    return frame.pixels(rows).reshape(-1, 4)


def _low(painter: QPainter, frame: Frame, rows: Floats, material: str) -> None:
    """Dark and banded, where a full wall is pale and plain."""
    width, colour = max(thickness(material, frame), 0.2 * frame.scale), QColor(LOOKS[material].colour)
    _stroke(painter, frame, rows, _EDGE, width + 2 * edge_width(frame))
    _stroke(painter, frame, rows, colour.darker(215), width)
    band = max(0.16 * frame.scale, 3)
    painter.setPen(pen(colour.darker(108), width * 0.66, (band, band * 0.8), _FLAT))
    painter.drawLines(frame.lines(rows))


def _glass(painter: QPainter, frame: Frame, rows: Floats, material: str) -> None:
    width = thickness("glass", frame)
    _stroke(painter, frame, rows, tint("#173947", 0.8), width + 2 * edge_width(frame))
    _stroke(painter, frame, rows, "#62b4d2", width)
    _stroke(painter, frame, rows, "#dff6ff", width * 0.35)


def _window(painter: QPainter, frame: Frame, rows: Floats, material: str) -> None:
    width, lines = max(thickness(material, frame), 0.16 * frame.scale), frame.lines(rows)
    for colour, wide in ((_EDGE, width + 2 * edge_width(frame)), ("#46525c", width), (_GLASS, width * 0.42)):
        painter.setPen(pen(colour, wide, cap=_FLAT))
        painter.drawLines(lines)


def _broken(painter: QPainter, frame: Frame, rows: Floats, material: str) -> None:
    """The bare sill of a window, with splinters of glass on both sides."""
    width, lines = max(thickness(material, frame), 0.16 * frame.scale), frame.lines(rows)
    for colour, wide in ((_EDGE, width + 2 * edge_width(frame)), ("#46525c", width)):
        painter.setPen(pen(colour, wide, cap=_FLAT))
        painter.drawLines(lines)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(_GLASS))
    places, ways = _along(_in_pixels(frame, rows), max(0.2 * frame.scale, 5), frame, 0.5)
    for number, (at, along) in enumerate(zip(places, ways * width * 0.3, strict=True)):
        out = np.array([-along[1], along[0]]) * _SPLINTERS[number % len(_SPLINTERS)]
        painter.drawPolygon(polygon_of(np.array([at + out - along, at + out + along, at + 1.7 * out + along / 2])))


def _railing(painter: QPainter, frame: Frame, rows: Floats, material: str) -> None:
    posts = polygon_of(_along(_in_pixels(frame, rows), max(0.5 * frame.scale, 8), frame)[0])
    width = thickness(material, frame)
    for colour, more in ((_EDGE, 2 * edge_width(frame)), (LOOKS[material].colour, 0)):
        _stroke(painter, frame, rows, colour, width + more)
        painter.setPen(pen(colour, 2.6 * width + more))
        painter.drawPoints(posts)


def _curtain(painter: QPainter, frame: Frame, rows: Floats, material: str) -> None:
    width = thickness(material, frame)
    for line in _in_pixels(frame, rows):
        places, ways = _along(line[None], width * 0.5, frame)
        folds = np.sin((places - line[:2]) @ (ways[0] if len(ways) else line[:2]) / width * 1.5)
        wave = polygon_of(places + ways[:, ::-1] * [-1, 1] * folds[:, None] * width * 0.7)
        for colour, wide in ((_EDGE, width + 2 * edge_width(frame)), (LOOKS[material].colour, width)):
            painter.setPen(pen(colour, wide))
            painter.drawPolyline(wave)


def _limited(painter: QPainter, frame: Frame, rows: Floats, material: str) -> None:
    far = frame.scale < _FAR_OFF * frame.dot
    width, top = (_FAR_WIDTH * frame.dot, _PALE) if far else (thickness(material, frame), LOOKS[material].colour)
    beads = polygon_of(_along(_in_pixels(frame, rows), max(1.15 * width, 4), frame)[0])
    for colour, wide in ((_EDGE, width + 2 * edge_width(frame)), (top, width)):
        painter.setPen(pen(colour, wide))
        painter.drawPoints(beads)


def _overhead(painter: QPainter, frame: Frame, rows: Floats, material: str) -> None:
    dash = max(0.3 * frame.scale, 4)
    painter.setPen(pen(tint(LOOKS[material].colour, 0.4), thickness(material, frame), (dash, dash / 2), _FLAT))
    painter.drawLines(frame.lines(rows))


_DRAWERS = {
    "overhead": _overhead,
    "curtain": _curtain,
    "railing": _railing,
    "low": _low,
    "glass": _glass,
    "window": _window,
    "broken": _broken,
    "limited": _limited,
}
