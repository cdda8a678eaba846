"""The GM's map: it pans and zooms by itself, and reports all other pointer input."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import (
    QCursor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from desktop.base import theme
from desktop.base.scheduler import IdleWork
from desktop.base.scrolling import NOTCH, ScrollReader
from desktop.canvas.camera import Camera
from desktop.canvas.effects.frames import FrameClock
from desktop.canvas.effects.moving_renderer import MovingRenderer
from desktop.canvas.frame import Frame, logical, scaled
from desktop.canvas.pictures import Pictures
from desktop.canvas.pointer import Pointer
from maps.model.map import Point
from rules.model.cues import Cue
from rules.model.view import Figure, Scene

_MARGIN = 20
_ZOOM_A_NOTCH = 1.2
_SLICE_MS = 12
_FURTHEST = 0.2
"""How much smaller than the window the map may be made."""


class MapView(QWidget):
    """The widget that shows the GM a scene."""

    camera_changed = Signal()
    pressed = Signal(Pointer)
    moved = Signal(Pointer)
    released = Signal(Pointer)
    double_clicked = Signal(Pointer)
    left = Signal()

    def __init__(self, pictures: Pictures, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._scrolling = ScrollReader()
        self.scene: Scene | None = None
        self._renderer = MovingRenderer(pictures)
        self._clock = FrameClock(self, self._show_moment)
        self._camera = Camera((0.0, 0.0), 40.0)
        self._stale = False
        """The renderer has yet to hear of a new scene, a decoded picture or the end of a zoom."""
        self._marks: tuple[Figure, ...] = ()
        """What is drawn on the scene for as long as an action is shown."""
        self._fitted = True
        self._space_held = False
        self._grip: tuple[Qt.MouseButton, QPointF] | None = None
        self._tool_cursor: QCursor | None = None
        self._zooming = False
        """The last sharp frame is stretched, until the next has been drawn."""
        self._sharpening = IdleWork(self, slice_ms=_SLICE_MS, awaited=True)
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
        if not (self.isVisible() and self._renderer.holds(self._frame())):
            self.update()
        elif not self.is_held:
            self._show(scene)

    def prepare(self, scene: Scene) -> Iterator[object]:
        """Draws the slow layers of a scene in short pieces, so that showing it takes little time."""
        if self.isVisible():
            yield from self._renderer.prepare(scene, self._frame())

    def hold(self, opening: Scene, marks: tuple[Figure, ...]) -> None:
        """Shows the start of an action in place of any scene, until `play` or `skip`. The marks stay until it ends."""
        if self.isVisible() and self._renderer.holds(self._frame()):
            self._show(_marked(opening, marks))
            self._renderer.hold()
            self._marks, self._stale = marks, True

    @property
    def is_held(self) -> bool:
        """Whether it shows the start of an action, and waits for `play`."""
        return self._renderer.is_held

    def play(self, cues: Sequence[Cue]) -> None:
        """Shows an action happening, from the held picture to the scene."""
        if self.is_held:
            if cues and self.scene and self.isVisible():
                self._compose(self.scene)
            self._renderer.play(cues if self.isVisible() else ())
            if self._show_moment(0.0):
                self._clock.start()

    def skip(self) -> None:
        """Shows the scene as it is, without the rest of an action."""
        self._clock.skip()
        self.play(())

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
        self._zooming = True
        self._sharpening.start(self._sharpen())
        self.camera = self._camera.zoomed(factor, middle if about is None else about, self.size())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.scene:
                if (self._stale and not self.is_held) or not self._renderer.holds(self._frame()):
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
        if self._scrolling.pans(event):
            shift = event.angleDelta() / 2 if event.pixelDelta().isNull() else event.pixelDelta()
            self.camera = self._camera.panned(shift.x(), shift.y())
        elif event.angleDelta().y():
            self.zoom(_ZOOM_A_NOTCH ** (event.angleDelta().y() / NOTCH), event.position())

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

    @property
    def is_playing(self) -> bool:
        """Whether an action is still being shown."""
        return self._renderer.is_playing

    def _show_moment(self, time: float) -> bool:
        self._renderer.seek(time)
        self._stale |= bool(self._marks) and not self.is_playing
        self.update()
        return self._renderer.is_playing

    def _sharpen(self) -> Iterator[object]:
        """The wheel's next notch drops this work, so it need not wait for the wheel to stop."""
        yield IdleWork.GIVE_WAY
        if self.scene:
            yield from self.prepare(self.scene)
        self._zooming = False
        self._redraw()

    def _redraw(self) -> None:
        self._stale = True
        self.update()

    def _frame(self) -> Frame:
        return Frame.seen_by(self._camera, self.size(), self.devicePixelRatioF(), 0, 1.0)

    def _show(self, scene: Scene) -> None:
        self._compose(scene)
        self.update(logical(self._renderer.changed, self.devicePixelRatioF()))

    def _compose(self, scene: Scene) -> None:
        frame = self._frame()
        if not self._renderer.holds(frame):
            self._renderer.stop()
        if not (self.is_held or self.is_playing):
            self._marks = ()
        self._renderer.compose(_marked(scene, self._marks), frame, rough=self._zooming)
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


def _marked(scene: Scene, marks: tuple[Figure, ...]) -> Scene:
    return replace(scene, figures=(*scene.figures, *marks)) if marks else scene
