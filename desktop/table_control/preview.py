"""The table's picture, small, on the GM's display."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QDialog, QSizePolicy, QWidget

from desktop import widgets
from desktop.base import theme
from desktop.canvas.frame import pen, smooth
from desktop.table.profile import uncrossed
from desktop.table.renderer import TableRenderer
from desktop.table_control.controller import TableController

_LARGEST = QSize(1600, 1600)
_HANDLE = 10
_STATES = {
    "off": "The table is off. This is what the players would see.",
    "unplugged": "The table's display is unplugged. This is what the players would see.",
    "blank": "The table is blank. This is what the players would see.",
    "frozen": "The table is frozen on this picture.",
    "live": "The players see this now.",
}


class TablePicture(QWidget):
    """A small copy of the table's picture, which shows even while the table itself is blank."""

    def __init__(self, controller: TableController, rim: int = 0) -> None:
        super().__init__()
        self.controller, self._rim = controller, rim
        self._renderer = TableRenderer(controller.context.document.decoded)
        self._drawn: object = None
        self._image = QImage()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(400, 230)
        controller.refreshed.connect(self._follow)
        controller.context.document.decoded.ready.connect(self._draw_afresh)
        self._follow()

    @property
    def box(self) -> QRectF:
        """The part of this widget in which the display is drawn."""
        room = QRectF(self.rect()).adjusted(self._rim, self._rim, -self._rim, -self._rim)
        box = QRectF(QPointF(), self._image.size().toSizeF().scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
        box.moveCenter(room.center())
        return box

    def paintEvent(self, event: QPaintEvent) -> None:
        size = (self.box.size() * self.devicePixelRatioF()).toSize()
        small = self._image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
        with QPainter(self) as painter:
            painter.drawImage(self.box, small)
            painter.setPen(pen(theme.EDGE, 1))
            painter.drawRect(self.box.adjusted(0, 0, -1, -1))

    def _follow(self) -> None:
        profile, size = self.controller.display.surface
        wanted = self.controller.table_frame(), profile, size.scaled(_LARGEST, Qt.AspectRatioMode.KeepAspectRatio)
        if wanted != self._drawn:
            self._drawn, self._image = wanted, self._renderer.image(*wanted)
            self.update()

    def _draw_afresh(self) -> None:
        self._drawn = None
        self._follow()


class CornerPicture(TablePicture):
    """The picture with its four corners to drag, for a projector that stands at an angle."""

    refused = Signal(bool)

    def __init__(self, controller: TableController) -> None:
        super().__init__(controller, _HANDLE + 2)
        self._held: tuple[int, QPointF] | None = None

    def corner(self, index: int) -> QPointF:
        """Returns where one of the picture's corners lies in this widget."""
        (x, y), box = self.controller.display.profile.corners[index], self.box
        return box.topLeft() + QPointF(x * box.width(), y * box.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            smooth(painter)
            painter.setPen(pen(theme.ACCENT, 1))
            painter.drawPolygon([self.corner(index) for index in range(4)])
            painter.setBrush(QColor(theme.ACCENT))
            painter.setPen(pen(theme.BACKDROP, 1.5))
            painter.setFont(theme.font(11, bold=True))
            for index in range(4):
                disc = QRectF(-_HANDLE, -_HANDLE, 2 * _HANDLE, 2 * _HANDLE).translated(self.corner(index))
                painter.drawEllipse(disc)
                painter.drawText(disc, Qt.AlignmentFlag.AlignCenter, str(index + 1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        gap, index = min(((self.corner(index) - event.position()).manhattanLength(), index) for index in range(4))
        self._held = (index, event.position()) if gap <= 3 * _HANDLE else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._held:
            return
        (index, last), box, profile = self._held, self.box, self.controller.display.profile
        # One pixel here is several on the table.
        step = (event.position() - last) * (0.1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1.0)
        corners = list(profile.corners)
        x, y = corners[index][0] + step.x() / box.width(), corners[index][1] + step.y() / box.height()
        corners[index] = min(max(x, 0.0), 1.0), min(max(y, 0.0), 1.0)
        moved = corners[0], corners[1], corners[2], corners[3]
        self.refused.emit(not uncrossed(moved))
        if uncrossed(moved):
            self._held = index, event.position()
            self.controller.display.set_profile(profile.but(corners=moved))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._held = None


class TablePreview(QDialog):
    """The window that shows what the players see. It floats, and leaves the keys with the map."""

    def __init__(self, controller: TableController) -> None:
        super().__init__(controller.context.window, Qt.WindowType.Tool | Qt.WindowType.WindowDoesNotAcceptFocus)
        self._controller = controller
        self.caption = widgets.label(role="muted")
        self.picture = TablePicture(controller)
        self.setWindowTitle("What the players see")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setLayout(widgets.column(self.picture, self.caption, spacing=6, margin=8))
        self.resize(496, 310)
        view = controller.context.view
        self.move(view.mapToGlobal(QPointF(12, max(12, view.height() - self.height() - 40)).toPoint()))
        controller.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self.caption.setText(_STATES["live" if self._controller.handout else self._controller.state])
