"""The few strokes that every figure is made of. Lengths are in radii of the token, which faces along x."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QRadialGradient

from desktop.canvas.frame import INK, kept, pen, shape_of
from maps.model.map import Point

EDGE = 0.04
"""The width of the dark line round every part."""


def rod(painter: QPainter, colour: str | QColor, width: float, *points: Point, square: bool = False) -> None:
    """A limb, a barrel or a shaft: a thick line with a dark edge and light along its top."""
    line, colour = shape_of(*points), QColor(colour)
    cap = Qt.PenCapStyle.SquareCap if square else Qt.PenCapStyle.RoundCap
    for shade, across in ((QColor(INK), width + 2 * EDGE), (colour.darker(122), width), (colour, 0.55 * width)):
        painter.setPen(pen(shade, across, cap=cap))
        painter.drawPolyline(line)


def dome(painter: QPainter, colour: str | QColor, at: Point, along: float, across: float, turn: float = 0) -> None:
    """A head, a hand or a pair of shoulders: an oval that is lit from above."""
    colour, light = QColor(colour), QRadialGradient(QPointF(0, 0), 1)
    light.setCoordinateMode(QRadialGradient.CoordinateMode.ObjectMode)
    light.setCenter(0.5, 0.5)
    light.setFocalPoint(0.55, 0.45)
    light.setRadius(0.55)
    for stop, shade in ((0, colour.lighter(128)), (0.55, colour), (1, colour.darker(165))):
        light.setColorAt(stop, shade)
    with kept(painter):
        painter.translate(*at)
        painter.rotate(turn)
        painter.setPen(pen(INK, EDGE))
        painter.setBrush(light)
        painter.drawEllipse(QPointF(0, 0), along + EDGE / 2, across + EDGE / 2)


def plate(painter: QPainter, colour: str | QColor, *corners: Point) -> None:
    """A blade or any other flat piece."""
    painter.setPen(pen(INK, EDGE))
    painter.setBrush(QColor(colour))
    painter.drawPolygon(shape_of(*corners))


def thread(painter: QPainter, colour: str | QColor, width: float, *points: Point) -> None:
    """A line with no edge: a bowstring, a seam or a glint."""
    painter.setPen(pen(colour, width))
    painter.drawPolyline(shape_of(*points))
