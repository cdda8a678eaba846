"""The GM's map: it pans and zooms by itself, and reports all other pointer input."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QCursor,
    QFocusEvent,
    QInputDevice,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from desktop import theme
from desktop.canvas.camera import Camera
from desktop.canvas.frame import Frame, logical, scaled
from desktop.canvas.pictures import Pictures
from desktop.canvas.pointer import Pointer
from desktop.canvas.renderer import Renderer
from maps.model import Point
from rules.view import Scene

_MARGIN = 20
_ZOOM_A_NOTCH = 1.2
_NOTCH = 120
_SETTLE_MS = 110
_FURTHEST = 0.2
"""How much smaller than the window the map may be made."""


class MapView(QWidget):
    camera_changed = Signal()
    pressed = Signal(Pointer)
    moved = Signal(Pointer)
    released = Signal(Pointer)
    double_clicked = Signal(Pointer)
    left = Signal()

    def __init__(self, pictures: Pictures, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.scene: Scene | None = None
        self._renderer = Renderer(pictures)
        self._camera = Camera((0.0, 0.0), 40.0)
        self._stale = False
        """The renderer has yet to hear of a new scene, a decoded picture or the end of a zoom."""
        self._fitted = True
        self._space_held = False
        self._grip: tuple[Qt.MouseButton, QPointF] | None = None
        self._tool_cursor: QCursor | None = None
        self._zooming = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._zooming.timeout.connect(self._redraw)
        pictures.ready.connect(self._redraw)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName("Map")

    @property
    def camera(self) -> Camera:
        return self._camera

    @camera.setter
    def camera(self, camera: Camera) -> None:
        self._fitted = False
        self._aim(camera)

    def show_scene(self, scene: Scene) -> None:
        self.scene, self._stale = scene, True
        if self._fitted:
            self.fit()
        if self.isVisible() and self._renderer.holds(self._frame()):
            self._compose(scene)
            self.update(logical(self._renderer.changed, self.devicePixelRatioF()))
        else:
            self.update()

    def fit(self) -> None:
        """Shows the whole map, and keeps doing so until the GM pans or zooms."""
        self._fitted = True
        if self.scene:
            self._aim(self._fitting(self.scene))

    def look_at(self, point: Point) -> None:
        self.camera = replace(self._camera, centre=point)

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        """Zooms at a pixel, or else at the middle."""
        if self.scene:
            factor = max(factor, min(1, self._fitting(self.scene).scale * _FURTHEST / self._camera.scale))
        middle = QPointF(self.width() / 2, self.height() / 2)
        self._zooming.start()
        self.camera = self._camera.zoomed(factor, middle if about is None else about, self.size())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.scene:
                if self._stale or not self._renderer.holds(self._frame()):
                    self._compose(self.scene)
                self._renderer.paint(painter, scaled(event.rect(), self.devicePixelRatioF()))
            else:
                painter.fillRect(self.rect(), theme.BACKDROP)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._fitted:
            self.fit()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom(1 + event.value(), event.position())
            return True
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Windows reports a pinch as the wheel with Ctrl held.
        if _by_two_fingers(event) and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            shift = event.angleDelta() / 2 if event.pixelDelta().isNull() else event.pixelDelta()
            self.camera = self._camera.panned(shift.x(), shift.y())
        elif event.angleDelta().y():
            self.zoom(_ZOOM_A_NOTCH ** (event.angleDelta().y() / _NOTCH), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._take_grip(event):
            self.pressed.emit(self._pointer(event))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._take_grip(event):
            self.double_clicked.emit(self._pointer(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip:
            button, last = self._grip
            self._grip = button, event.position()
            self.camera = self._camera.panned(event.position().x() - last.x(), event.position().y() - last.y())
        else:
            self.moved.emit(self._pointer(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._grip and self._grip[0] == event.button():
            self._grip = None
            self._show_hand()
        else:
            self.released.emit(self._pointer(event))

    def leaveEvent(self, event: QEvent) -> None:
        self.left.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Space:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self._space_held = True
            self._show_hand()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Space:
            super().keyReleaseEvent(event)
        elif not event.isAutoRepeat():
            self._space_held = False
            self._show_hand()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._space_held = False
        self._grip = None
        self._show_hand()

    def _redraw(self) -> None:
        self._stale = True
        self.update()

    def _frame(self) -> Frame:
        return Frame.seen_by(self._camera, self.size(), self.devicePixelRatioF(), 0, 1.0)

    def _compose(self, scene: Scene) -> None:
        self._renderer.compose(scene, self._frame(), rough=self._zooming.isActive())
        self._stale = False

    def _fitting(self, scene: Scene) -> Camera:
        return Camera.fitting(scene.width, scene.height, self.size(), _MARGIN)

    def _aim(self, camera: Camera) -> None:
        if camera != self._camera:
            self._camera = camera
            self.camera_changed.emit()
            self.update()

    def _take_grip(self, event: QMouseEvent) -> bool:
        button = event.button()
        if button != Qt.MouseButton.MiddleButton and not (self._space_held and button == Qt.MouseButton.LeftButton):
            return False
        self._grip = button, event.position()
        self._show_hand()
        return True

    def _show_hand(self) -> None:
        if self._grip or self._space_held:
            if self._tool_cursor is None:
                self._tool_cursor = self.cursor()
            self.setCursor(Qt.CursorShape.ClosedHandCursor if self._grip else Qt.CursorShape.OpenHandCursor)
        elif self._tool_cursor is not None:
            self.setCursor(self._tool_cursor)
            self._tool_cursor = None

    def _pointer(self, event: QMouseEvent) -> Pointer:
        at = self._camera.to_map(event.position(), self.size())
        screen = event.globalPosition().toPoint()
        return Pointer(at, event.button(), event.buttons(), event.modifiers(), 1 / self._camera.scale, screen)


def _by_two_fingers(event: QWheelEvent) -> bool:
    if event.phase() != Qt.ScrollPhase.NoScrollPhase or event.angleDelta().x():
        return True
    # Some systems call every pointer a touchpad, but only a wheel moves by whole notches.
    return event.deviceType() == QInputDevice.DeviceType.TouchPad and event.angleDelta().y() % _NOTCH != 0
