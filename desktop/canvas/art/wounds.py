"""The parts of a figure seen from the front, and the look of each grade of wound."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath

from desktop.base import theme
from maps.model.body import Location
from rules.model.view import Harm

WIDTH, HEIGHT = 60, 104
BOXES: dict[Location, tuple[float, float, float, float]] = {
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


def body_part(location: Location) -> QPainterPath:
    path = QPainterPath()
    radius = 9 if location == "head" else 5
    path.addRoundedRect(QRectF(*BOXES[location]), radius, radius)
    return path
