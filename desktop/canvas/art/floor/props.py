"""Props seen from above, and the cracks in whatever is damaged."""

import math
import random
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

import numpy as np
import shapely
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QImage, QPainter

from desktop.canvas.art.drawings import draw_art, icon_from
from desktop.canvas.art.materials import LOOKS
from desktop.canvas.frame import INK, Frame, clip_to, kept, pen, tint
from maps.model.grid import towards
from maps.model.library import PROPS
from maps.model.map import Point, Prop
from maps.model.shapes import polygon

_BARE = "object"
_IN_SECTIONS = ("bar", "shelves", "barrier", "bookcase", "partition", "lockers", "sandbags", "duct", "server_rack")
"""A long one is several side by side, not one stretched."""
_MOST_SECTIONS = 40
_CANOPY = 3.8
PAINTS = {
    "#b9363d": "Red",
    "#3f6ea8": "Blue",
    "#c9ccd2": "White",
    "#d9a52e": "Yellow",
    "#3f7d63": "Green",
    "#5b6070": "Grey",
    "#7b4f96": "Purple",
    "#2c2f36": "Black",
}
_CAR_PAINTS = ("", *list(PAINTS)[1:7])


def has_art(prop: Prop) -> bool:
    return prop.kind != _BARE or prop.picture is not None


def canopy_width(prop: Prop) -> float:
    trunk = float(np.ptp(prop.outline, axis=0).max())
    return max(1.3 * trunk, min(5.5 * trunk, _CANOPY))


def corners_of_prop(prop: Prop) -> tuple[Point, ...]:
    """Points whose box holds a prop's outline, its art, which may be turned against that, and a tree's crown."""
    corners = list(prop.outline)
    if has_art(prop) and (box := _art_box(prop.outline, prop.facing)):
        left, top, length, width = box
        ends = [towards(prop.outline[0], prop.facing, along) for along in (left, left + length)]
        corners += [towards(end, prop.facing + 90, across) for end in ends for across in (top, top + width)]
    if prop.kind == "tree":
        (x, y), reach = np.mean(prop.outline, axis=0).tolist(), 0.71 * canopy_width(prop)
        corners += [(x - reach, y - reach), (x + reach, y + reach)]
    return tuple(corners)


def cast_shadows(shadows: QPainter, frame: Frame, props: Sequence[Prop]) -> None:
    shadows.setPen(Qt.PenStyle.NoPen)
    shadows.setBrush(QColor(INK))
    # A picture's shape is not its outline's, and most bring a shadow of their own.
    for prop in (prop for prop in props if not prop.picture):
        fall = min(0.05 + 0.07 * prop.height, 0.26) * frame.scale
        outline = frame.polygon(prop.outline)
        shadows.drawPolygon(outline)
        shadows.drawPolygon(outline.translated(0.7 * fall, fall))


def draw_prop(painter: QPainter, frame: Frame, prop: Prop, images: Mapping[str, QImage]) -> None:
    """Draws a prop. One whose own picture is not among the `images` is drawn as if it had none."""
    image = images.get(prop.picture or "")
    if (image or prop.kind != _BARE) and (box := _art_box(prop.outline, prop.facing)):
        _draw_fitted(painter, frame, prop, box, image)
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
    for top in _tops(prop.outline):
        painter.drawPath(frame.path(top))


@lru_cache(maxsize=512)
def _tops(outline: tuple[Point, ...]) -> tuple[shapely.Polygon, ...]:
    return tuple(shapely.get_parts(polygon(outline).buffer(-0.07)))


def mark_prop(painter: QPainter, frame: Frame, prop: Prop) -> None:
    """Outlines, for the GM, something that the picture shows."""
    painter.setPen(pen("#a6e08a", 1.5 * frame.dot))
    painter.setBrush(tint("#a6e08a", 0.12))
    painter.drawPolygon(frame.polygon(prop.outline))


def draw_canopies(painter: QPainter, frame: Frame, props: Sequence[Prop]) -> None:
    """Draws the crowns of trees, half clear. Leaves hide nobody, so one sees through them to the trunk, which does."""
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
    """An unpainted car's colour follows from its size, which it keeps when driven. Its id would count hidden things."""
    if prop.kind == "car" and not prop.colour:
        return _CAR_PAINTS[round(polygon(prop.outline).length * 50) % len(_CAR_PAINTS)]
    return PROPS[prop.kind].paint and (prop.colour or PROPS[prop.kind].paint)


@lru_cache(maxsize=2048)
def _art_box(outline: tuple[Point, ...], facing: float) -> tuple[float, ...] | None:
    """Left, top, length and width, from the first corner and along the facing. None if the outline is bent."""
    shape = polygon(outline)
    if shape.area <= 0.9 * shape.convex_hull.area:
        return None
    cos, sin = math.cos(math.radians(facing)), math.sin(math.radians(facing))
    local = (np.array(outline) - outline[0]) @ np.array([[cos, -sin], [sin, cos]])
    return *local.min(axis=0).tolist(), *np.ptp(local, axis=0).tolist()


def _draw_fitted(painter: QPainter, frame: Frame, prop: Prop, metres: tuple[float, ...], image: QImage | None) -> None:
    left, top, length, width = (measure * frame.scale for measure in metres)
    sections, paint = 1, _paint_of(prop)
    if prop.kind in _IN_SECTIONS and width:
        usual = PROPS[prop.kind].length / PROPS[prop.kind].width
        sections = min(max(1, round(length / width / usual)), _MOST_SECTIONS)
    with kept(painter):
        painter.translate(*frame.pixel(prop.outline[0]))
        painter.rotate(prop.facing + 90 * frame.turns)
        if image:
            painter.drawImage(QRectF(left, top, length, width), image)
            return
        for section in range(sections):
            box = QRectF(left + section * length / sections, top, length / sections, width)
            draw_art(painter, f"props/{prop.kind} {paint}", box)


@cache
def prop_icon(kind: str) -> QIcon:
    def draw(painter: QPainter, side: int) -> None:
        usual = PROPS[kind]
        length, width = (side * max(part / max(usual.length, usual.width), 0.2) for part in (usual.length, usual.width))
        box = QRectF((side - length) / 2, (side - width) / 2, length, width)
        draw_art(painter, f"props/{'canopy' if kind == 'tree' else kind} {usual.paint}", box)

    return icon_from(draw)
