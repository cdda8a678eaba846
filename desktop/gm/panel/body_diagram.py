"""A figure seen from the front, shaded by its wounds or by what hides it."""

from collections.abc import Collection, Mapping

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QWidget

from desktop.base import theme
from desktop.canvas.art.wounds import BOXES, HEIGHT, WIDTH, WOUND_LOOKS, body_part
from desktop.widgets import tip
from maps.model.body import Location, spoken
from maps.model.facts import LineOfFire
from rules.model.view import Harm


class _Figure(QWidget):
    def __init__(self, height: int) -> None:
        super().__init__()
        self.setFixedSize(round(height * WIDTH / HEIGHT), height)
        self._scaled = QTransform.fromScale(height / HEIGHT, height / HEIGHT)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(self._scaled)
            for location in BOXES:
                self._paint(painter, location)

    def _paint(self, painter: QPainter, location: Location) -> None:
        raise NotImplementedError


class WoundDiagram(_Figure):
    """A figure coloured by its wounds. A click gives the location under the pointer."""

    clicked = Signal(str)

    def __init__(self, wounds: Mapping[Location, Harm]) -> None:
        super().__init__(96)
        self._wounds = wounds
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        tip(self, "Click a part of the body to set its wound.")

    def centre_of(self, location: Location) -> QPointF:
        """The middle of a body location, in the widget's pixels."""
        return self._scaled.map(body_part(location).boundingRect().center())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = self._scaled.inverted()[0].map(event.position())
        if hit := [location for location in BOXES if body_part(location).contains(point)]:
            self.clicked.emit(hit[0])

    def _paint(self, painter: QPainter, location: Location) -> None:
        colour, sign = WOUND_LOOKS[self._wounds.get(location, "unhurt")]
        painter.fillPath(body_part(location), QColor(colour))
        painter.setPen(QColor(theme.BACKDROP))
        painter.setFont(theme.font(11, bold=True))
        painter.drawText(QRectF(*BOXES[location]), Qt.AlignmentFlag.AlignCenter, sign)


class Silhouette(_Figure):
    """A target as the attacker sees it: bright where it is exposed, and hatched where it cannot be hit.

    What is hidden but can be struck `through` the cover is amber.
    """

    def __init__(self, line: LineOfFire, height: int, through: Collection[Location] = ()) -> None:
        super().__init__(height)
        self._line, self._through = line, through
        hidden = [f"{spoken(where)} {1 - share:.0%}" for where, share in line.exposed.items() if share < 1]
        key = "Amber can be hit through the cover." if through else "What is wholly hatched cannot be hit."
        tip(self, f"Hidden: {', '.join(hidden)}. {key}" if hidden else "Nothing is hidden.")

    def _paint(self, painter: QPainter, location: Location) -> None:
        part, share = body_part(location), self._line.exposed[location]
        painter.setPen(QPen(QColor("#566174"), 1))
        painter.setBrush(QBrush(QColor("#566174"), Qt.BrushStyle.BDiagPattern))
        if location in self._through:
            painter.setBrush(QColor(theme.ACCENT).darker(135))
        painter.drawPath(part)
        box = part.boundingRect()
        if not self._line.around_corner:
            box.setHeight(box.height() * share)
        elif self._line.exposed["right_arm"] >= self._line.exposed["left_arm"]:
            box.setWidth(box.width() * share)
        else:
            box.setLeft(box.right() - box.width() * share)
        seen = QPainterPath()
        seen.addRect(box)
        painter.fillPath(part.intersected(seen), QColor(theme.TEXT))
