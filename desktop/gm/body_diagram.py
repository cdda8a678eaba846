"""A figure seen from the front, shaded by its wounds or by what hides it."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QWidget

from desktop import theme
from desktop.widgets import tip
from maps.body import Location, spoken
from maps.facts import LineOfFire
from rules.view import Harm

_WIDTH, _HEIGHT = 60, 104
_BOXES: dict[Location, tuple[float, float, float, float]] = {
    "head": (21, 1, 18, 19),
    "torso": (17, 22, 26, 36),
    "right_arm": (4, 23, 11, 37),
    "left_arm": (45, 23, 11, 37),
    "right_leg": (17, 60, 12, 43),
    "left_leg": (31, 60, 12, 43),
}
WOUND_LOOKS: dict[Harm, tuple[str, str]] = {
    "unhurt": ("#4a5566", ""),
    "light": ("#d9c36a", "•"),
    "serious": (theme.ACCENT, "!"),
    "grave": (theme.DANGER, "!!"),
    "out": ("#d8463a", "×"),
    "dead": ("#a52f27", "×"),
}


def _part(location: Location) -> QPainterPath:
    path = QPainterPath()
    radius = 9 if location == "head" else 5
    path.addRoundedRect(QRectF(*_BOXES[location]), radius, radius)
    return path


class _Figure(QWidget):
    def __init__(self, height: int) -> None:
        super().__init__()
        self.setFixedSize(round(height * _WIDTH / _HEIGHT), height)
        self._scaled = QTransform.fromScale(height / _HEIGHT, height / _HEIGHT)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(self._scaled)
            for location in _BOXES:
                self._paint(painter, location)

    def _paint(self, painter: QPainter, location: Location) -> None:
        raise NotImplementedError


class WoundDiagram(_Figure):
    clicked = Signal(str)

    def __init__(self, wounds: Mapping[Location, Harm]) -> None:
        super().__init__(96)
        self._wounds = wounds
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        tip(self, "Click a part of the body to set its wound.")

    def centre_of(self, location: Location) -> QPointF:
        return self._scaled.map(_part(location).boundingRect().center())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = self._scaled.inverted()[0].map(event.position())
        if hit := [location for location in _BOXES if _part(location).contains(point)]:
            self.clicked.emit(hit[0])

    def _paint(self, painter: QPainter, location: Location) -> None:
        colour, sign = WOUND_LOOKS[self._wounds.get(location, "unhurt")]
        painter.fillPath(_part(location), QColor(colour))
        painter.setPen(QColor(theme.BACKDROP))
        painter.setFont(theme.font(11, bold=True))
        painter.drawText(QRectF(*_BOXES[location]), Qt.AlignmentFlag.AlignCenter, sign)


class Silhouette(_Figure):
    """What the attacker sees is bright; what is hidden is hatched."""

    def __init__(self, line: LineOfFire, height: int) -> None:
        super().__init__(height)
        self._line = line
        hidden = [f"{spoken(where)} {1 - share:.0%}" for where, share in line.exposed.items() if share < 1]
        tip(self, f"Hidden: {', '.join(hidden)}" if hidden else "Nothing is hidden.")

    def _paint(self, painter: QPainter, location: Location) -> None:
        part, share = _part(location), self._line.exposed[location]
        painter.setPen(QPen(QColor("#566174"), 1))
        painter.setBrush(QBrush(QColor("#566174"), Qt.BrushStyle.BDiagPattern))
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
