"""Outlines, rings, lines and shading that lie over the ground and under the tokens."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely
from PySide6.QtCore import QLineF, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QImage, QPainter
from shapely.geometry.base import BaseGeometry

from desktop.canvas.art.roles import STYLES, Style
from desktop.canvas.frame import INK, Frame, blank, channels, kept, painting, pen, polygon_of, tint
from desktop.canvas.layers.captions import Caption, CaptionRequest
from desktop.canvas.layers.marks import draw_ends
from desktop.canvas.layers.tokens import base_radius
from maps.base.arrays import Floats, Objects
from maps.model.map import Bounds
from maps.queries.fog import polygons_in
from rules.model.view import Heat, Line, Mark, Ring, ShapeFigure, Token

_HEAT_STOPS = (0.0, 0.5, 1.0)
_HEAT = ((160, 60, 60), (210, 190, 50), (70, 255, 240), (30, 80, 115))
"""Blue, green, red and opacity at each stop: from a faint green to a strong red."""
_MARK_GAP = 18
_HIDDEN_BY_A_LABEL = 70
"""A smaller shape, such as the ring round a door, has its label beside it and not on its edge."""
_WIDEST_END, _WIDEST_MARK = 18, 42
"""How far a line's ends and glow, or a mark, reach from their points."""
_BEYOND = 14
"""How far past the screen's edge a line is still drawn."""


@dataclass(frozen=True, eq=False)
class TracedFigure:
    """A figure as a frame shows it."""

    frame: Frame
    figure: ShapeFigure | Ring | Line | Mark
    inside: BaseGeometry | None
    lines: list[Floats]
    """As much of its outline as is on the screen, in pixels."""
    ends: Floats | None
    box: QRect
    """It paints nothing outside this."""
    request: CaptionRequest | None

    def draw(self, painter: QPainter) -> None:
        """All but a mark, which goes over the tokens."""
        style = STYLES[self.figure.role]
        if self.inside:
            _fill(painter, self.frame, self.inside, style)
        if self.lines and not isinstance(self.figure, Mark):
            (_hairlines if style.hairlines else _stroke)(painter, self.frame, self.lines, style)
        if self.ends is not None:
            draw_ends(painter, self.frame, self.ends, style)


def traced(
    frame: Frame, figure: ShapeFigure | Ring | Line | Mark, tokens: Sequence[Token], edge: Bounds | None = None
) -> TracedFigure:
    """Works out a figure's pixels. Its outline stops at the `edge`."""
    style, shape, request = STYLES[figure.role], _geometry(figure, frame), None
    lines = [frame.pixels(figure.at)] if isinstance(figure, Mark) else _on_screen(frame, shape, edge)
    ends = _short_of_tokens(frame, figure, tokens) if isinstance(figure, Line) and lines else None
    if figure.label and lines:
        x, y, gap = _anchor(figure, lines, style, frame.dot)
        if -frame.dot * _BEYOND <= min(x, y, frame.width - x, frame.height - y):
            request = CaptionRequest(
                (Caption(figure.label, style.colour, style.text),),
                float(x),
                float(y),
                gap * frame.dot,
                needed=figure.role != "range",
                centred=figure.role == "note",
            )
    inside = shape if style.fill and shape.area else None
    margin = (_WIDEST_MARK if isinstance(figure, Mark) else _WIDEST_END) * frame.dot
    return TracedFigure(frame, figure, inside, lines, ends, _box(frame, shape, margin), request)


def _box(frame: Frame, shape: BaseGeometry, margin: float) -> QRect:
    if shape.is_empty:
        return QRect()
    x0, y0, x1, y1 = shape.bounds
    box = frame.transform.mapRect(QRectF(x0, y0, x1 - x0, y1 - y0)).adjusted(-margin, -margin, margin, margin)
    return (box & QRectF(0, 0, frame.width, frame.height)).toAlignedRect()


def _on_screen(frame: Frame, shape: BaseGeometry, edge: Bounds | None) -> list[Floats]:
    screen = frame.bounds((_BEYOND - 1) * frame.dot)
    if not edge and _one_line(shape) and _holds(screen, shape.bounds):
        # What follows the pointer is mostly this, and clipping would take most of its time.
        return [frame.pixels(shapely.get_coordinates(shape))]
    outlines = shapely.clip_by_rect(_outlines(shape), *edge) if edge else _outlines(shape)
    parts = shapely.get_parts(shapely.clip_by_rect(outlines, *screen))
    points, part = shapely.get_coordinates(parts, return_index=True)
    return np.split(frame.pixels(points), np.flatnonzero(np.diff(part)) + 1) if len(points) else []


def _one_line(shape: BaseGeometry) -> bool:
    return isinstance(shape, shapely.LineString) or (
        isinstance(shape, shapely.Polygon) and not shapely.get_num_interior_rings(shape)
    )


def _holds(outer: Bounds, inner: Bounds) -> bool:
    return outer[0] < inner[0] and outer[1] < inner[1] and inner[2] < outer[2] and inner[3] < outer[3]


def _anchor(
    figure: ShapeFigure | Ring | Line | Mark, lines: Sequence[Floats], style: Style, dot: float
) -> tuple[float, float, float]:
    """The pixel that a figure's label belongs to, and how far from it the label stays."""
    if isinstance(figure, Mark) or (isinstance(figure, Line) and style.ends == ("none", "arrow")):
        x, y = lines[-1][-1]
        return x, y, _MARK_GAP
    if isinstance(figure, Line):
        middle = shapely.LineString(max(lines, key=len)).interpolate(0.5, normalized=True)
        return middle.x, middle.y, 6
    points = np.vstack(lines)
    low, high = points.min(axis=0), points.max(axis=0)
    if isinstance(figure, ShapeFigure) and (across := (high - low).max() / dot) < _HIDDEN_BY_A_LABEL:
        x, y = (low + high) / 2
        return x, y, across / 2 + 3
    x, y = points[np.argmin(points[:, 1] + 0.01 * points[:, 0])]
    return x, y, 5


def _short_of_tokens(frame: Frame, line: Line, tokens: Sequence[Token]) -> Floats:
    """A line's pixels, with each end drawn back from under the token that stands on it."""
    points = frame.pixels(line.points)
    for end, inner in ((0, 1), (-1, -2)):
        for token in tokens:
            if token.at == line.points[end]:
                radius = base_radius(token.size, frame) + 7 * frame.dot
                way = points[inner] - points[end]
                if (length := np.hypot(*way)) > radius:
                    points[end] += way * radius / length
                break
    return points


def _geometry(figure: ShapeFigure | Ring | Line | Mark, frame: Frame) -> BaseGeometry:
    if isinstance(figure, Mark):
        return shapely.Point(figure.at)
    if isinstance(figure, ShapeFigure):
        return figure.shape
    if isinstance(figure, Line):
        return shapely.LineString(figure.points if len(figure.points) > 1 else ())
    sides = int(np.clip(2 * math.sqrt(max(figure.radius, 0) * frame.scale), 6, 400))
    return shapely.Point(figure.centre).buffer(figure.radius, quad_segs=sides // 2)


def _outlines(shape: BaseGeometry) -> Objects:
    if isinstance(shape, shapely.Polygon | shapely.LineString):
        return np.array([shape.boundary if isinstance(shape, shapely.Polygon) else shape])
    parts = shapely.get_parts(shapely.get_parts(shape))
    rings = shapely.get_parts(shapely.boundary(parts[shapely.get_dimensions(parts) == 2]))
    return np.concatenate([rings, parts[shapely.get_dimensions(parts) == 1]])


def _fill(painter: QPainter, frame: Frame, shape: BaseGeometry, style: Style) -> None:
    with kept(painter):
        # The outline covers the hard edge.
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform, False)
        painter.setBrushOrigin(*frame.origin)
        for polygon in polygons_in([shape]):
            brush = QBrush(_hatching(style, frame.dot)) if style.hatched else QBrush(tint(style.colour, style.fill))
            painter.fillPath(frame.path(polygon), brush)


@lru_cache(maxsize=8)
def _hatching(style: Style, dot: float) -> QImage:
    step = round(13 * dot)
    image = blank(8 * step, step)
    image.fill(tint(style.colour, style.fill))
    with painting(image) as painter:
        painter.setPen(pen(tint(style.colour, style.stripes), 2 * dot))
        painter.drawLines([QLineF(step * (n - 1), 2 * step, step * (n + 2), -step) for n in range(-1, 9)])
    return image


def _hairlines(painter: QPainter, frame: Frame, lines: Sequence[Floats], style: Style) -> None:
    """Lays one-pixel lines side by side, over a dark one that lifts them off pale ground."""
    width, polygons = max(1, round(style.width * frame.dot)), [polygon_of(line) for line in lines]
    shifts = {(x, y) for step in range(width) for x, y in ((step, 0), (0, step))}
    for colour, offsets in ((tint(INK, 0.6), [(width, width)]), (tint(style.colour, 1), sorted(shifts))):
        painter.setPen(pen(colour, 1))
        for x, y in offsets:
            for polygon in polygons:
                painter.drawPolyline(polygon.translated(x - (width - 1) / 2, y - (width - 1) / 2))
    painter.setPen(Qt.PenStyle.NoPen)


def _stroke(painter: QPainter, frame: Frame, lines: Sequence[Floats], style: Style) -> None:
    width, dashes = style.width * frame.dot, tuple(dash * frame.dot for dash in style.dashes)
    # Qt draws a line of one pixel many times faster than one that is a little wider.
    pens = [pen(style.colour, 1 if width < 1.25 else width, dashes)]
    if style.glow:
        pens[:0] = [pen(tint("#ff9a2e", 0.22), width * wider) for wider in (5, 2.6)]
    elif style.width > 1.2:
        pens.insert(0, pen(tint(INK, 0.5), width + 2 * frame.dot))
    # A selection may be thousands of single walls, which are far quicker in one call.
    straight = [QLineF(*line.ravel().tolist()) for line in lines if len(line) == 2]
    bent = [polygon_of(line) for line in lines if len(line) > 2]
    for stroke in pens:
        painter.setPen(stroke)
        if straight:
            painter.drawLines(straight)
        for polygon in bent:
            painter.drawPolyline(polygon)
    painter.setPen(Qt.PenStyle.NoPen)


@lru_cache(maxsize=6)
def heat_image(heat: Heat) -> QImage:
    """A pixel for each value."""
    rows, columns = heat.values.shape
    image = QImage(columns, rows, QImage.Format.Format_ARGB32)
    pixels, values = channels(image), np.nan_to_num(heat.values)
    for channel, stops in enumerate(_HEAT):
        pixels[..., channel] = np.interp(values, _HEAT_STOPS, stops)
    pixels[np.isnan(heat.values)] = 0
    image.convertTo(QImage.Format.Format_ARGB32_Premultiplied)
    return image


def draw_heat(painter: QPainter, frame: Frame, heat: Heat) -> None:
    if not heat.values.size:
        return
    rows, columns = heat.values.shape
    with kept(painter):
        painter.setTransform(frame.transform, combine=True)
        painter.drawImage(QRectF(*heat.corner, columns * heat.step, rows * heat.step), heat_image(heat))
