import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtWidgets import QApplication

from desktop.canvas.map_view import MapView
from desktop.canvas.renderer import render_image
from tests.desktop.canvas.scenes import scene

LEFT, MIDDLE = Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton
SPOT = QPointF(100, 100)


@pytest.fixture
def view(qtbot, pictures):
    view = MapView(pictures)
    qtbot.addWidget(view)
    view.resize(520, 360)
    view.show()
    view.show_scene(scene())
    return view


def scroll(view, notch=0, fingers=None):
    phase = Qt.ScrollPhase.ScrollUpdate if fingers else Qt.ScrollPhase.NoScrollPhase
    still = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(view, QWheelEvent(SPOT, SPOT, fingers or QPoint(), QPoint(0, notch), *still, phase, False))


def drag(qtbot, view, button):
    qtbot.mousePress(view, button, pos=QPoint(100, 100))
    qtbot.mouseMove(view, QPoint(140, 180))
    qtbot.mouseRelease(view, button, pos=QPoint(140, 180))


def test_it_stays_fitted_until_the_gm_zooms(view):
    assert view.camera.scale == 40
    view.resize(280, 360)
    assert view.camera.scale == 20
    scroll(view, 120)
    view.resize(520, 360)
    view.show_scene(scene())
    assert view.camera.scale == 24
    view.fit()
    assert view.camera.scale == 40


def test_wheel_and_pinch_zoom_at_the_pointer(view):
    scroll(view, 120)
    device, zoom = QPointingDevice.primaryPointingDevice(), Qt.NativeGestureType.ZoomNativeGesture
    QApplication.sendEvent(view, QNativeGestureEvent(zoom, device, 2, SPOT, SPOT, SPOT, 0.5, QPointF()))
    assert view.camera.scale == pytest.approx(72)
    assert view.camera.to_map(SPOT, view.size()) == pytest.approx((2, 2))


def test_the_picture_is_sharp_again_once_zooming_stops(view, held_clock, pictures):
    view.grab()
    scroll(view, 120)
    sharp = render_image(view.scene, view.camera, view.size(), pictures)
    held_clock.advance(200)
    assert view.grab().toImage() == sharp


def test_two_fingers_pan(view):
    scroll(view, 16, fingers=QPoint(40, 80))
    assert (view.camera.centre, view.camera.scale) == ((5, 2), 40)


@pytest.mark.parametrize("button", [LEFT, MIDDLE])
def test_space_or_the_middle_button_drags_the_map_and_no_tool_hears(view, qtbot, button):
    view.setCursor(Qt.CursorShape.CrossCursor)
    if button == LEFT:
        qtbot.keyPress(view, Qt.Key.Key_Space)
    with qtbot.assertNotEmitted(view.pressed), qtbot.assertNotEmitted(view.released):
        drag(qtbot, view, button)
    qtbot.keyRelease(view, Qt.Key.Key_Space)
    assert view.camera.centre == (5, 2)
    assert view.cursor().shape() == Qt.CursorShape.CrossCursor


def test_other_input_is_reported_in_metres(view, qtbot):
    heard = []
    for signal in (view.pressed, view.moved, view.released):
        signal.connect(heard.append)
    drag(qtbot, view, LEFT)
    assert [(pointer.at, pointer.pixel) for pointer in heard[-3:]] == [
        ((2, 2), 0.025),
        ((3, 4), 0.025),
        ((3, 4), 0.025),
    ]
    assert heard[-1].button == LEFT
