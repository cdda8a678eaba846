"""A table repaints only what has changed, under margins and keystone too."""

import random
from dataclasses import replace

import pytest
from PySide6.QtGui import QImage, QPainter

from desktop.canvas.frame import logical, scaled
from desktop.canvas.layers.fog import FogMask
from desktop.canvas.pictures import Pictures
from desktop.table.profile import Profile
from desktop.table.renderer import TableFrame, TableRenderer
from maps.model.map import Grid
from rules.model.view import Line
from tests.desktop.canvas.scenes import CAMERA, SIZE, array, scene
from tests.desktop.canvas.test_renderer import FOG, changed

pytestmark = pytest.mark.usefixtures("qapp")

PLAIN = Profile(width=480, square=40)
KEYSTONE = PLAIN.but(corners=((0.08, 0.03), (0.9, 0.0), (1.0, 1.0), (0.0, 0.94)))
PROFILES = {
    "plain": PLAIN,
    "margins": PLAIN.but(margins=(13, 7, 21, 2)),
    "keystone": KEYSTONE,
    "both": KEYSTONE.but(margins=(13, 7, 21, 2), height=300),
}
START = scene(fog_view=FOG, grid=Grid())


class Display:
    def __init__(self, ratio=1.0):
        self.renderer, self.image = TableRenderer(Pictures()), QImage(SIZE, QImage.Format.Format_RGB32)
        self.image.fill("white")
        self.image.setDevicePixelRatio(ratio)

    def show(self, shown, profile):
        ratio = self.image.devicePixelRatio()
        self.repainted = logical(self.renderer.draw(shown and TableFrame(shown, (6, 4)), profile, SIZE), ratio)
        with QPainter(self.image) as painter:
            painter.setClipRegion(self.repainted)
            self.renderer.paint(painter, scaled(self.repainted.boundingRect(), ratio))
        return array(self.image)


@pytest.mark.parametrize("ratio", [1.0, 2.0])
@pytest.mark.parametrize("name", PROFILES)
def test_it_shows_just_what_a_new_table_would(name, ratio):
    display, chance, shown = Display(ratio), random.Random(name), START
    for step in range(16):
        shown, _ = changed(shown, CAMERA, chance)
        profile = chance.choice(list(PROFILES.values())) if step % 7 == 6 else PROFILES[name]
        now = None if step == 9 else shown
        assert (display.show(now, profile) == Display().show(now, profile)).all()


@pytest.mark.parametrize("name", PROFILES)
def test_a_dragged_path_repaints_only_its_own_rows(name):
    display = Display()
    for shown in (START, replace(START, figures=(Line("path", ((2, 2), (4, 2))),))):
        display.show(shown, PROFILES[name])
    assert 0 < display.repainted.boundingRect().height() < SIZE.height() / 5


def test_a_keystoned_picture_that_lacks_its_fog_is_never_shown(monkeypatch):
    display, moved = Display(), replace(START, figures=(Line("path", ((2, 2), (9, 7))),))
    display.show(START, KEYSTONE)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(FogMask, "draw", lambda *_: 1 / 0)
        display.show(moved, KEYSTONE)
    with QPainter(display.image) as painter:
        display.renderer.paint(painter, display.image.rect())
    assert not array(display.image).any()
    assert (display.show(moved, KEYSTONE) == Display().show(moved, KEYSTONE)).all()
