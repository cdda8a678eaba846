"""A shot drawn from the side, for when the shooter and the target stand at different heights."""

from PySide6.QtCore import QEvent, QLineF, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QEnterEvent, QHideEvent, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QWidget

from desktop.base import theme
from desktop.canvas.frame import pen, shape_of, smooth, tint
from maps.base.words import metres
from maps.height.side_view import MARGIN, CutThing, SideView
from rules.battlefield.perception import side_view_of
from rules.engine.orders import TargetPreview
from rules.model.encounter import Encounter

_WIDTH, _HEIGHT, _PADDING = 136, 40, 3
"""It stands beside the card's title, where it takes next to no room from the modifiers."""
_ENLARGED = 420, 170
_SOLID, _CLEAR = "#8791a3", "#6fd3f5"
_HEADROOM = 0.4
_LEVEL = 1.0
"""Two whose feet are less than this many metres apart in height count as level."""


class _Drawing(QWidget):
    """The two figures, the floors and walls between them, and the fan of lines that reach the target.

    Heights are stretched to fill it, so its angles are not true.
    """

    def __init__(self, view: SideView, colours: tuple[str, str], words: str, font_size: int) -> None:
        super().__init__()
        self.view, self._colours, self._words, self._font_size = view, colours, words, font_size

    def paintEvent(self, event: QPaintEvent) -> None:
        view, place = self.view, self._placing()
        with QPainter(self) as painter:
            smooth(painter)
            painter.setBrush(QColor(theme.BACKDROP))
            painter.drawRoundedRect(self.rect(), 4, 4)
            painter.setPen(pen(theme.MUTED, 1))
            painter.drawLine(place.map(QLineF(-MARGIN, view.ground, view.length + MARGIN, view.ground)))
            for thing in view.things:
                _draw_thing(painter, place, thing)
            self._draw_fire(painter, place)
            _draw_figure(painter, place, 0, view.shooter_feet, view.shooter_head, self._colours[0])
            _draw_figure(painter, place, view.length, view.target_feet, view.target_head, self._colours[1])

            # The sky over the lower of the two is always clear of the shot.
            side = Qt.AlignmentFlag.AlignRight if view.target_feet < view.shooter_feet else Qt.AlignmentFlag.AlignLeft
            painter.setPen(QColor(theme.TEXT))
            painter.setFont(theme.font(self._font_size))
            painter.drawText(self.rect().adjusted(4, 0, -4, 0), side | Qt.AlignmentFlag.AlignTop, self._words)

    def _placing(self) -> QTransform:
        """From metres along and up to the widget's pixels."""
        view = self.view
        top = max(view.shooter_head, view.target_head) + _HEADROOM
        across = (self.width() - 2 * _PADDING) / (view.length + 2 * MARGIN)
        up = (self.height() - 2 * _PADDING) / (top - view.ground)
        return QTransform(across, 0, 0, -up, _PADDING + MARGIN * across, _PADDING + top * up)

    def _draw_fire(self, painter: QPainter, place: QTransform) -> None:
        view = self.view
        if view.showing is None:
            painter.setPen(pen(theme.DANGER, 1.2, (3, 3)))
            painter.drawLine(place.map(QLineF(0, view.eye, view.length, (view.target_feet + view.target_head) / 2)))
            return
        painter.setPen(pen(theme.ACCENT, 1))
        painter.setBrush(tint(theme.ACCENT, 0.3))
        painter.drawPolygon(place.map(shape_of((0, view.eye), *((view.length, height) for height in view.showing))))


class ShotFromTheSide(_Drawing):
    """The small drawing on the card. A large one shows under it while the pointer is on it."""

    def __init__(self, view: SideView, shooter_colour: str, target_colour: str) -> None:
        rise, colours = view.target_feet - view.shooter_feet, (shooter_colour, target_colour)
        words = f"{metres(abs(rise))} {'up' if rise > 0 else 'down'}"
        super().__init__(view, colours, words, 10)
        self.setAccessibleName("The shot from the side")
        self.setFixedSize(_WIDTH, _HEIGHT)
        self.enlarged = _Drawing(view, colours, f"{metres(view.length)} across, {words}", 13)
        self.enlarged.setParent(self, Qt.WindowType.ToolTip)
        self.enlarged.setFixedSize(*_ENLARGED)

    def enterEvent(self, event: QEnterEvent) -> None:
        self.enlarged.move(self.mapToGlobal(QPoint(_WIDTH - self.enlarged.width(), _HEIGHT + _PADDING)))
        self.enlarged.show()

    def leaveEvent(self, event: QEvent) -> None:
        self.enlarged.hide()

    def hideEvent(self, event: QHideEvent) -> None:
        self.enlarged.hide()


def shot_from_the_side(encounter: Encounter, shooter_id: int, row: TargetPreview) -> ShotFromTheSide | None:
    """The drawing for one target of the card, or None where the two are level."""
    shooter, target = encounter.combatant(shooter_id), encounter.find(row.target)
    if target is None or row.line is None or abs(row.line.rise) < _LEVEL:
        return None
    view = side_view_of(encounter, shooter, target)
    # The line of a blast starts where it goes off, which may be level with neither.
    if view is None or abs(view.target_feet - view.shooter_feet - row.line.rise) > 1e-6:
        return None
    return ShotFromTheSide(view, encounter.colour_of(shooter), encounter.colour_of(target))


def _draw_thing(painter: QPainter, place: QTransform, thing: CutThing) -> None:
    colour = _SOLID if thing.hides else _CLEAR
    box = place.mapRect(QRectF(QPointF(thing.start, thing.bottom), QPointF(thing.end, thing.top)))
    if thing.kind == "solid":
        painter.fillRect(box, tint(colour, 0.55))
    else:
        painter.setPen(pen(colour, 2.5 if thing.hides else 1, cap=Qt.PenCapStyle.FlatCap))
        painter.drawLine(box.topLeft(), box.bottomRight())


def _draw_figure(painter: QPainter, place: QTransform, along: float, feet: float, head: float, colour: str) -> None:
    bottom, top = place.map(QPointF(along, feet)), place.map(QPointF(along, head))
    radius = max(1.6, min(0.19 * abs(place.m22()), (bottom.y() - top.y()) / 2))
    painter.setPen(pen(colour, 1.7 * radius))
    painter.drawLine(
        bottom - QPointF(0, 0.8 * radius), QPointF(top.x(), min(top.y() + 3 * radius, bottom.y() - radius))
    )
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour).lighter(125))
    painter.drawEllipse(top + QPointF(0, radius), radius, radius)
