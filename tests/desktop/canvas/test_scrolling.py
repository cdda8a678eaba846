from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent

from desktop.base.scrolling import ScrollReader
from rules.engine.apply import new_encounter


def pans(delta):
    """As Windows reports it: with no phase, and from a mouse."""
    plain = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
    return ScrollReader().pans(QWheelEvent(QPointF(), QPointF(), QPoint(), QPoint(0, delta), *plain))


def test_small_steps_pan_and_notches_zoom_unless_the_gm_chooses(gm):
    gm.load(new_encounter("fnff"))
    assert (pans(-14), pans(120)) == (True, False)
    gm.choose("View", "Scrolling always zooms")
    assert (pans(-14), pans(120)) == (False, False)
    gm.choose("View", "Scrolling always pans")
    assert (pans(-14), pans(120)) == (True, True)
