import pytest
from PySide6.QtCore import QPointF, QSize

from desktop.canvas.camera import Camera

SIZE = QSize(800, 600)
each_turn = pytest.mark.parametrize("turns", range(4))


def test_a_quarter_turn_puts_east_at_the_bottom():
    assert Camera((10, 10), 20, turns=1).to_screen((15, 10), SIZE) == QPointF(400, 400)


@each_turn
def test_screen_and_map_agree(turns):
    camera = Camera((3, 4), 25, turns)
    assert camera.to_map(camera.to_screen((7, -2), SIZE), SIZE) == pytest.approx((7, -2))


@each_turn
def test_zooming_keeps_the_point_under_the_pointer(turns):
    camera, pointer = Camera((3, 4), 25, turns), QPointF(100, 500)
    closer = camera.zoomed(2, pointer, SIZE)
    assert closer.scale == 50
    assert closer.to_map(pointer, SIZE) == pytest.approx(camera.to_map(pointer, SIZE))


@each_turn
def test_the_map_follows_a_pan(turns):
    assert Camera((3, 4), 25, turns).panned(50, -25).to_screen((3, 4), SIZE) == QPointF(450, 275)


def test_fitting_leaves_the_margin():
    assert Camera.fitting(30, 10, SIZE, 25) == Camera((15, 5), 25)
    assert Camera.fitting(30, 10, SIZE, turns=1).scale == 20
