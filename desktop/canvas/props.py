"""Props seen from above, and the cracks in whatever is damaged."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache

import numpy as np
import shapely
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter

from desktop.canvas.art import draw_art, icon_from
from desktop.canvas.frame import INK, Frame, clip_to, kept, pen, tint
from desktop.canvas.materials import LOOKS
from maps.editing.outlines import Box
from maps.library import PROPS
from maps.model import Point, Prop
from maps.shapes import polygon

_BARE = "object"
_IN_SECTIONS = ("bar", "shelves", "barrier")
"""A long one is several side by side, not one stretched."""
_MOST_SECTIONS = 40
_CANOPY = 3.8
_PAINTS = ("", "#3f6ea8", "#c9ccd2", "#d9a52e", "#3f7d63", "#5b6070", "#7b4f96")


def has_art(prop: Prop) -> bool:
    return prop.kind != _BARE


def canopy_width(prop: Prop) -> float:
    trunk = float(np.ptp(prop.outline, axis=0).max())
    return max(1.3 * trunk, min(5.5 * trunk, _CANOPY))


def cast_shadows(shadows: QPainter, frame: Frame, props: Sequence[Prop]) -> None:
    shadows.setPen(Qt.PenStyle.NoPen)
    shadows.setBrush(QColor(INK))
    for prop in props:
        fall = min(0.05 + 0.07 * prop.height, 0.26) * frame.scale
        outline = frame.polygon(prop.outline)
        shadows.drawPolygon(outline)
        shadows.drawPolygon(outline.translated(0.7 * fall, fall))


def draw_prop(painter: QPainter, frame: Frame, prop: Prop) -> None:
    if has_art(prop) and (box := _art_box(prop.outline, prop.facing)):
        _draw_fitted(painter, frame, prop, box)
    else:
        _draw_slab(painter, frame, prop)
    if prop.damage > 0 and (shape := polygon(prop.outline)).area:
        with kept(painter):
            clip_to(painter, frame.polygon(prop.outline))
            middle = shape.representative_point()
            draw_cracks(painter, frame, (middle.x, middle.y), math.sqrt(shape.area) * 0.6, prop.damage)


def _draw_slab(painter: QPainter, frame: Frame, prop: Prop) -> None:
    """No drawing fits a bent outline, such as a bar that turns a corner."""
    colour = QColor(LOOKS[prop.material].colour)
    painter.setPen(pen(INK, max(1, 0.03 * frame.scale)))
    painter.setBrush(colour.darker(165))
    painter.drawPolygon(frame.polygon(prop.outline))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour.darker(125))
    for top in shapely.get_parts(polygon(prop.outline).buffer(-0.07)):
        painter.drawPath(frame.path(top))


def mark_prop(painter: QPainter, frame: Frame, prop: Prop) -> None:
    """For the GM, the outline of something that the picture shows."""
    painter.setPen(pen("#a6e08a", 1.5 * frame.dot))
    painter.setBrush(tint("#a6e08a", 0.12))
    painter.drawPolygon(frame.polygon(prop.outline))


def draw_canopies(painter: QPainter, frame: Frame, props: Sequence[Prop]) -> None:
    """Leaves hide nobody, so one sees through them to the trunk, which does."""
    for prop in props:
        if prop.kind == "tree":
            x, y = np.mean(prop.outline, axis=0).tolist()
            side = canopy_width(prop) * frame.scale
            with kept(painter):
                painter.setOpacity(0.62)
                painter.translate(*frame.pixel((x, y)))
                painter.rotate((x * 37 + y * 91) % 60)
                draw_art(painter, "props/canopy", QRectF(-side / 2, -side / 2, side, side))


def draw_cracks(painter: QPainter, frame: Frame, at: Point, reach: float, damage: int) -> None:
    chance = random.Random(f"{at[0]:.2f} {at[1]:.2f}")
    cracks = []
    for number in range(min(3 + damage // 5, 8)):
        heading, points = number * 2.4 + chance.random(), [at]
        for _ in range(4):
            turn, step = heading + chance.uniform(-0.7, 0.7), reach * chance.uniform(0.15, 0.35)
            points.append((points[-1][0] + step * math.cos(turn), points[-1][1] + step * math.sin(turn)))
        cracks.append(frame.polygon(points))
    width = max(1, 0.025 * frame.scale)
    for colour, shift in ((tint("#ffffff", 0.45), width * 0.7), (QColor(INK), 0)):
        painter.setPen(pen(colour, width))
        for crack in cracks:
            painter.drawPolyline(crack.translated(shift, shift))


def _paint_of(prop: Prop) -> str:
    """A car's paint follows from its size, which it keeps when driven. Its id would count the GM's hidden things."""
    if prop.kind != "car":
        return ""
    return _PAINTS[round(polygon(prop.outline).length * 50) % len(_PAINTS)]


def in_paint(car: Box, number: int) -> Box:
    """Each centimetre of length gives the next paint."""
    return replace(car, length=car.length + 0.01 * (number % len(_PAINTS)))


@lru_cache(maxsize=2048)
def _art_box(outline: tuple[Point, ...], facing: float) -> tuple[float, ...] | None:
    """Left, top, length and width, from the first corner and along the facing. None if the outline is bent."""
    shape = polygon(outline)
    if shape.area <= 0.9 * shape.convex_hull.area:
        return None
    cos, sin = math.cos(math.radians(facing)), math.sin(math.radians(facing))
    local = (np.array(outline) - outline[0]) @ np.array([[cos, -sin], [sin, cos]])
    return *local.min(axis=0).tolist(), *np.ptp(local, axis=0).tolist()


def _draw_fitted(painter: QPainter, frame: Frame, prop: Prop, metres: tuple[float, ...]) -> None:
    left, top, length, width = (each * frame.scale for each in metres)
    sections, paint = 1, _paint_of(prop)
    if prop.kind in _IN_SECTIONS and width:
        usual = PROPS[prop.kind].length / PROPS[prop.kind].width
        sections = min(max(1, round(length / width / usual)), _MOST_SECTIONS)
    with kept(painter):
        painter.translate(*frame.pixel(prop.outline[0]))
        painter.rotate(prop.facing + 90 * frame.turns)
        for section in range(sections):
            box = QRectF(left + section * length / sections, top, length / sections, width)
            draw_art(painter, f"props/{prop.kind} {paint}", box)


@cache
def prop_icon(kind: str) -> QIcon:
    def draw(painter: QPainter, side: int) -> None:
        height = side * max(PROPS[kind].width / PROPS[kind].length, 0.3)
        draw_art(painter, f"props/{'canopy' if kind == 'tree' else kind}", QRectF(0, (side - height) / 2, side, height))

    return icon_from(draw)
