"""The signs in the corners of a token's square. Each is drawn round the origin, with a radius of one."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from desktop.base import theme
from desktop.canvas.art.emblems import emblem_shape
from desktop.canvas.frame import INK, kept, pen, shape_of
from maps.model.body import Stance
from rules.model.view import Emblem, Harm

_BARS: dict[Harm, int] = {"light": 1, "serious": 2, "grave": 3}
_WOUNDED = "#d81f2d"
_LETTER = 40
"""Letters are set at this size and scaled, since a font has no sizes between whole pixels."""


def _disc(painter: QPainter, colour: str, edge: str = INK) -> None:
    painter.setPen(pen(edge, 0.16))
    painter.setBrush(QColor(colour))
    painter.drawEllipse(QPointF(0, 0), 0.92, 0.92)


def draw_emblem(painter: QPainter, emblem: Emblem, colour: str) -> None:
    painter.setPen(pen(INK, 0.24))
    painter.setBrush(QColor(colour).lighter(115))
    painter.drawPolygon(emblem_shape(emblem, 0.7))


def draw_letters(painter: QPainter, letters: str, colour: str = "#ffffff") -> None:
    with kept(painter):
        scale = (1.55 if len(letters) < 2 else 1.15) / _LETTER
        painter.scale(scale, scale)
        painter.setFont(theme.font(_LETTER, bold=True))
        painter.setPen(QColor(colour))
        painter.drawText(QRectF(-_LETTER, -_LETTER, 2 * _LETTER, 2 * _LETTER), Qt.AlignmentFlag.AlignCenter, letters)


def draw_number(painter: QPainter, number: str, colour: str) -> None:
    _disc(painter, INK, colour)
    draw_letters(painter, number)


def draw_harm(painter: QPainter, harm: Harm) -> None:
    """A bar for each degree of wound, one stroke for someone who is out of the fight, and a cross for the dead."""
    if bars := _BARS.get(harm):
        _disc(painter, _WOUNDED)
        painter.setPen(pen("#ffffff", 0.26))
        for bar in range(bars):
            x = 0.46 * (bar - (bars - 1) / 2)
            painter.drawLine(QPointF(x, -0.4), QPointF(x, 0.4))
    else:
        _disc(painter, INK, theme.TEXT)
        painter.setPen(pen(theme.DANGER if harm == "dead" else theme.TEXT, 0.3))
        for slant in (0.42, -0.42)[: 1 + (harm == "dead")]:
            painter.drawLine(QPointF(-0.42, slant), QPointF(0.42, -slant))


def draw_other_floor(painter: QPainter, above: bool) -> None:
    """An arrowhead that points up for someone on a higher floor, and down for one on a lower."""
    way = -1 if above else 1
    painter.setPen(pen(INK, 0.26))
    painter.setBrush(QColor("#ffffff"))
    painter.drawPolygon(shape_of((-1.15, -0.55 * way), (0, 0.85 * way), (1.15, -0.55 * way)))


def draw_stance(painter: QPainter, stance: Stance) -> None:
    """An arrow down for crouching; down to the ground for prone."""
    _disc(painter, theme.TEXT)
    painter.setPen(pen(INK, 0.27))
    lift = 0.24 if stance == "prone" else 0
    painter.drawPolyline(shape_of((-0.45, -0.16 - lift), (0, 0.32 - lift), (0.45, -0.16 - lift)))
    if stance == "prone":
        painter.drawLine(QPointF(-0.48, 0.45), QPointF(0.48, 0.45))
