"""Ground, terrain, raised areas, stairs and smoke."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
import shapely
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QIcon, QPainter, QPen, QPolygonF
from shapely.geometry.base import BaseGeometry

from desktop.canvas.art.drawings import draw_art, icon_from
from desktop.canvas.art.floor.ladders import draw_ladder, draw_lift
from desktop.canvas.art.floor.textures import draw_swatch, texture_brush
from desktop.canvas.art.soft import softened
from desktop.canvas.frame import INK, Frame, clip_to, kept, pen, polygon_of, tint
from maps.base.arrays import Floats
from maps.model.grid import towards
from maps.model.map import Area, Grid, Point, Stairs
from maps.model.shapes import polygon

_WATERS = ("water", "river", "lake", "sea")
_RIPPLE_SPACING = 1.2
_TREAD = 0.28
_MOST_TREADS = 60
_SMALLEST_GLYPH = 7


@dataclass(frozen=True)
class _Scatter:
    art: str
    spacing: float
    size: float


_SCATTERS = {
    "rubble": _Scatter("terrain/stones", 0.55, 0.6),
    "forest": _Scatter("terrain/treetop", 0.72, 1.0),
    "marsh": _Scatter("terrain/reeds", 0.9, 0.6),
    "hills": _Scatter("terrain/hill", 1.15, 1.3),
    "mountains": _Scatter("terrain/peak", 1.0, 1.6),
    "plains": _Scatter("terrain/tuft", 1.1, 0.4),
}


def enlargement(grid: Grid) -> float:
    """How many times its true size a texture is drawn.

    On an army's map, textures and trees are signs that grow with the cell, not things of their true size.
    """
    return grid.cell if grid.cell > 3 else 1.0


def draw_ground(painter: QPainter, frame: Frame, area: Area, unit: float) -> None:
    painter.setPen(pen(tint(INK, 0.4), max(1, 0.03 * frame.scale)))
    painter.setBrush(texture_brush(area.texture, frame, unit))
    painter.drawPolygon(frame.polygon(area.outline))


def draw_terrain(painter: QPainter, frame: Frame, area: Area, unit: float) -> None:
    outline, size = frame.polygon(area.outline), unit * frame.scale
    brush = texture_brush(area.terrain, frame, unit)
    if area.terrain in _SCATTERS:
        with softened(painter, frame, 0.1 * unit, 1.0, brush) as shapes:
            shapes.setBrush(QColor(INK))
            shapes.drawPolygon(outline)
        return
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(brush)
    painter.drawPolygon(outline)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if area.terrain in _WATERS:
        _rim(painter, outline, [pen(tint("#bfe6e8", 0.13), share * size) for share in (0.5, 0.26, 0.12)])
    painter.setPen(pen("#3d2c1c", 0.12 * size) if area.terrain == "bridge" else pen(tint("#2c2618", 0.4), 0.04 * size))
    painter.drawPolygon(outline)
    if area.is_river and area.flow is not None and size >= _SMALLEST_GLYPH:
        _draw_flow(painter, frame, area, area.flow, unit)


def _draw_flow(painter: QPainter, frame: Frame, area: Area, flow: float, unit: float) -> None:
    """Ripples that point downstream, on a lattice that is fixed to the map."""
    step = _RIPPLE_SPACING * unit
    x0, y0, x1, y1 = (math.floor(edge / step) for edge in frame.bounds(step * frame.scale))
    row, column = (axis.ravel() for axis in np.mgrid[y0 : y1 + 1, x0 : x1 + 1])
    x, y = (column + row % 2 / 2) * step, row * step
    inside = shapely.contains_xy(_inside(area.outline, 0.25 * unit), x, y)
    painter.setPen(pen(tint("#dff4f5", 0.55), 0.05 * unit * frame.scale))
    for tip in zip(x[inside].tolist(), y[inside].tolist(), strict=True):
        left, right = (towards(tip, flow + 180 + turn, 0.25 * unit) for turn in (-40, 40))
        painter.drawPolyline(frame.polygon((left, tip, right)))


def draw_scatter(painter: QPainter, frame: Frame, area: Area, unit: float, over: Sequence[Area]) -> None:
    """Trees, peaks or stones, on a shaken lattice that is fixed to the map. None stands under another area."""
    scatter = _SCATTERS.get(area.terrain)
    if scatter is None or scatter.size * unit * frame.scale < _SMALLEST_GLYPH:
        return
    step, size = scatter.spacing * unit, scatter.size * unit * frame.scale
    x0, y0, x1, y1 = (math.floor(edge / step) for edge in frame.bounds(size + step * frame.scale))
    row, column = (axis.ravel() for axis in np.mgrid[y0 : y1 + 1, x0 : x1 + 1])
    shake = [np.sin(column * a + row * b) * 43758.5453 % 1 for a, b in ((12.99, 78.23), (39.35, 11.14), (73.16, 52.24))]
    x, y = (column + row % 2 / 2 + 0.45 * shake[0]) * step, (row + 0.45 * shake[1]) * step
    inside = shapely.contains_xy(_inside(area.outline), x, y)
    for other in over if inside.any() else ():
        inside &= ~shapely.contains_xy(_inside(other.outline), x, y)
    sides = np.round(size * (0.75 + 0.125 * np.floor(shake[2][inside] * 3)))
    for (left, top), side in zip(frame.pixels(np.column_stack([x, y])[inside]).tolist(), sides.tolist(), strict=True):
        draw_art(painter, scatter.art, QRectF(round(left - side / 2), round(top - side / 2), side, side))


def _inside(outline: tuple[Point, ...], margin: float = 0.0) -> BaseGeometry:
    # A copy, since a test of points prepares a shape, and exports draw on a thread of their own.
    return shapely.from_wkb(_packed(outline, margin))


@lru_cache(maxsize=128)
def _packed(outline: tuple[Point, ...], margin: float) -> bytes:
    return (polygon(outline).buffer(-margin) if margin else polygon(outline)).wkb


def draw_raised(painter: QPainter, frame: Frame, area: Area, unit: float) -> None:
    outline = frame.polygon(area.outline)
    fall = min(0.15 + 0.07 * abs(area.height), 0.5) * frame.scale
    with softened(painter, frame, 0.14, 0.6) as shapes:
        shapes.setBrush(QColor(INK))
        for share in (0.0, 0.5, 1.0):
            shapes.drawPolygon(outline.translated(fall * share * 0.8, fall * share))
    painter.setPen(Qt.PenStyle.NoPen)
    for brush in (texture_brush(area.texture, frame, unit), QBrush(tint("#ffffff", 0.07))):
        painter.setBrush(brush)
        painter.drawPolygon(outline)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    _rim(painter, outline, [pen(tint("#ffffff", 0.26), max(3, 0.22 * frame.scale))])
    painter.setPen(pen(tint(INK, 0.85), max(1, 0.035 * frame.scale)))
    painter.drawPolygon(outline)


def mark_area(painter: QPainter, frame: Frame, area: Area) -> None:
    """Outlines an area over a picture, which shows the thing itself, so that the GM sees where it counts."""
    colour = "#f2e3b3" if area.kind == "raised" else "#9fe0a8"
    painter.setPen(pen(colour, 1.5 * frame.dot, () if area.kind == "raised" else (2 * frame.dot, 5 * frame.dot)))
    painter.setBrush(tint(colour, 0.14))
    painter.drawPolygon(frame.polygon(area.outline))


def draw_smoke(painter: QPainter, frame: Frame, areas: Sequence[Area], unit: float) -> None:
    with softened(painter, frame, 0.25 * unit, 0.8, texture_brush("smoke", frame, 1.5 * unit)) as shapes:
        shapes.setBrush(QColor(INK))
        for area in areas:
            shapes.drawPolygon(frame.polygon(area.outline))


def _draw_treads(painter: QPainter, frame: Frame, corner: Floats, run: Floats, across: Floats) -> None:
    treads = int(np.clip(np.hypot(*run) / _TREAD, 3, _MOST_TREADS))
    side = corner + np.outer(np.arange(treads + 1), run) / treads
    corners = np.stack([side[:-1], side[1:], side[1:] + across, side[:-1] + across], axis=1)
    for tread, pixels in enumerate(frame.pixels(corners).reshape(-1, 4, 2)):
        painter.setBrush(QColor("#aaa69c").darker(100 + 170 * tread // treads))
        painter.drawPolygon(polygon_of(pixels))


_WAYS = {"stairs": _draw_treads, "ladder": draw_ladder, "lift": draw_lift}


def draw_stairs(painter: QPainter, frame: Frame, stairs: Stairs) -> None:
    """Stairs, a ladder or a lift. Treads and rungs lie across the outline's longer way."""
    outline = frame.polygon(stairs.outline)
    box = shapely.get_coordinates(shapely.oriented_envelope(shapely.MultiPoint(stairs.outline)))
    if len(box) < 4:
        return
    corner = box[1]
    run, across = sorted([box[0] - corner, box[2] - corner], key=lambda side: -float(np.hypot(*side)))
    with kept(painter):
        clip_to(painter, outline)
        painter.setPen(pen(tint(INK, 0.7), max(1, 0.035 * frame.scale)))
        _WAYS[stairs.kind](painter, frame, corner, run, across)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(pen("#22242a", max(1.5, 0.07 * frame.scale)))
    painter.drawPolygon(outline)


def _rim(painter: QPainter, outline: QPolygonF, pens: Sequence[QPen]) -> None:
    """Strokes the inner side of an outline."""
    with kept(painter):
        clip_to(painter, outline)
        for stroke in pens:
            painter.setPen(stroke)
            painter.drawPolygon(outline)


@cache
def terrain_icon(name: str) -> QIcon:
    def draw(painter: QPainter, side: int) -> None:
        draw_swatch(name, painter, side)
        if name in _SCATTERS:
            draw_art(painter, _SCATTERS[name].art, QRectF(side / 8, side / 8, side * 0.75, side * 0.75))

    return icon_from(draw)
