"""Each weapon, and how it is held. They are stouter than life, so that they can be told apart across a table."""

import math
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtGui import QPainter

from desktop.canvas.art.tokens.strokes import dome, plate, rod, thread
from maps.model.map import Point
from rules.model.view import WeaponShape

STEEL, WOOD = "#eef3f9", "#d39a55"
_GUNMETAL, _DARK_METAL, _BRASS, _OLIVE = "#dce3ec", "#8793a3", "#f0c75a", "#9db85c"


class Hold(NamedTuple):
    """A weapon and the arms that hold it. Places are measured from the head; the right hand is towards +y."""

    draw: Callable[[QPainter], None]
    """Draws the weapon along x, with the right hand at the origin."""
    right: tuple[Point, Point]
    """The elbow and the hand."""
    left: tuple[Point, Point]
    slant: float = 0
    """The weapon's turn from straight ahead, in degrees."""
    twist: float = 0
    """How far the left shoulder leads, in degrees."""
    one_handed: bool = False


def _nothing(painter: QPainter) -> None:
    """Bare hands."""


def _pistol(painter: QPainter) -> None:
    rod(painter, _GUNMETAL, 0.13, (0.08, 0), (0.33, 0), square=True)


def _submachine_gun(painter: QPainter) -> None:
    rod(painter, _DARK_METAL, 0.08, (0.2, 0), (0.22, 0.24), square=True)
    rod(painter, _GUNMETAL, 0.07, (0.3, 0), (0.62, 0), square=True)
    rod(painter, _GUNMETAL, 0.16, (-0.04, 0), (0.36, 0), square=True)


def _rifle(painter: QPainter) -> None:
    rod(painter, STEEL, 0.075, (0.4, 0), (0.87, 0), square=True)
    rod(painter, _GUNMETAL, 0.14, (-0.28, 0), (0.48, 0), square=True)
    rod(painter, _DARK_METAL, 0.06, (0.06, 0), (0.28, 0), square=True)


def _shotgun(painter: QPainter) -> None:
    rod(painter, WOOD, 0.19, (-0.26, 0), (0.42, 0))
    for side in (-0.05, 0.05):
        rod(painter, _GUNMETAL, 0.07, (0.16, side), (0.76, side), square=True)


def _launcher(painter: QPainter) -> None:
    rod(painter, _OLIVE, 0.22, (-0.66, 0), (0.45, 0), square=True)
    plate(painter, _GUNMETAL, (0.52, -0.07), (0.64, -0.15), (0.88, 0), (0.64, 0.15), (0.52, 0.07))


def _grenade(painter: QPainter) -> None:
    dome(painter, _OLIVE, (0.14, 0), 0.18, 0.15)
    rod(painter, STEEL, 0.06, (0.33, 0), (0.24, -0.12))


def _blade(painter: QPainter, length: float, guard: float) -> None:
    plate(painter, STEEL, (0.1, -0.08), (length - 0.18, -0.075), (length, 0), (length - 0.18, 0.075), (0.1, 0.08))
    thread(painter, _DARK_METAL, 0.02, (0.14, 0), (length - 0.16, 0))
    rod(painter, _BRASS, 0.06, (0.12, -guard), (0.12, guard))


def _knife(painter: QPainter) -> None:
    _blade(painter, 0.55, 0.07)


def _sword(painter: QPainter) -> None:
    dome(painter, _BRASS, (-0.15, 0), 0.05, 0.05)
    _blade(painter, 0.98, 0.17)


def _axe(painter: QPainter) -> None:
    rod(painter, WOOD, 0.08, (-0.18, 0), (0.72, 0))
    edge = (0.33, -0.26), (0.45, -0.33), (0.6, -0.35), (0.75, -0.3), (0.83, -0.22)
    plate(painter, STEEL, (0.5, 0.1), (0.5, -0.1), *edge, (0.66, -0.1), (0.66, 0.1))


def _club(painter: QPainter) -> None:
    plate(painter, WOOD, (-0.16, -0.05), (0.6, -0.13), (0.6, 0.13), (-0.16, 0.05))
    dome(painter, WOOD, (0.6, 0), 0.19, 0.13)


def _staff(painter: QPainter) -> None:
    rod(painter, WOOD, 0.09, (-0.45, 0), (1.1, 0))
    for end in (-0.45, 1.1):
        dome(painter, _BRASS, (end, 0), 0.06, 0.06)


def _spear(painter: QPainter) -> None:
    rod(painter, WOOD, 0.07, (-0.7, 0), (0.7, 0))
    plate(painter, STEEL, (0.58, 0), (0.72, -0.12), (1.06, 0), (0.72, 0.12))


def _bow(painter: QPainter) -> None:
    limbs = [(0.66 - 0.3 * (step / 5) ** 2, 0.62 * step / 5) for step in range(-5, 6)]
    thread(painter, STEEL, 0.03, limbs[0], (0, 0), limbs[-1])
    rod(painter, WOOD, 0.085, *limbs)
    thread(painter, STEEL, 0.04, (0, 0), (0.8, 0))
    plate(painter, STEEL, (0.76, -0.08), (0.95, 0), (0.76, 0.08))


def _whip(painter: QPainter) -> None:
    rod(painter, WOOD, 0.05, *((0.2 + 0.32 * math.sin(step / 2.6), -0.06 * step) for step in range(16)))
    rod(painter, _DARK_METAL, 0.08, (-0.1, 0), (0.2, 0))


_SWINGING, _GUARDING = ((0.08, 0.6), (0.38, 0.5)), ((0.18, -0.58), (0.42, -0.42))
_AT_SHOULDER, _UNDER_BARREL = ((0.04, 0.56), (0.28, 0.24)), ((0.5, -0.24), (0.66, 0.14))

HOLDS: dict[WeaponShape, Hold] = {
    "none": Hold(_nothing, ((0.18, 0.58), (0.46, 0.34)), ((0.3, -0.54), (0.62, -0.3)), twist=8, one_handed=True),
    "pistol": Hold(_pistol, ((0.36, 0.36), (0.7, 0.04)), ((0.36, -0.36), (0.66, -0.05))),
    "submachine_gun": Hold(_submachine_gun, ((0.12, 0.56), (0.4, 0.16)), ((0.46, -0.34), (0.7, 0.04)), -5, 16),
    "rifle": Hold(_rifle, _AT_SHOULDER, _UNDER_BARREL, -8, 26),
    "shotgun": Hold(_shotgun, _AT_SHOULDER, _UNDER_BARREL, -8, 26),
    "launcher": Hold(_launcher, ((0.06, 0.62), (0.24, 0.38)), ((0.48, -0.14), (0.52, 0.26)), 0, 24),
    "grenade": Hold(_grenade, ((-0.22, 0.68), (0.04, 0.72)), ((0.42, -0.42), (0.74, -0.3)), 0, 20, True),
    "knife": Hold(_knife, ((0.24, 0.54), (0.56, 0.34)), _GUARDING, -14, -8, True),
    "sword": Hold(_sword, _SWINGING, _GUARDING, -36, 6, True),
    "axe": Hold(_axe, _SWINGING, _GUARDING, -24, 6, True),
    "club": Hold(_club, _SWINGING, _GUARDING, -28, 6, True),
    "staff": Hold(_staff, ((0.1, 0.58), (0.42, 0.34)), ((0.36, -0.52), (0.64, -0.24)), -69, 12),
    "spear": Hold(_spear, ((-0.2, 0.62), (0.1, 0.46)), _GUARDING, -12, 14, True),
    "bow": Hold(_bow, ((-0.16, 0.5), (0.22, 0.08)), ((0.52, -0.2), (0.84, 0.02)), -3, 38),
    "whip": Hold(_whip, _SWINGING, _GUARDING, 0, 6, True),
}
