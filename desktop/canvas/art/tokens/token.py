"""One token's picture: a figure or a portrait on a base, or only a ring for a miniature to stand in.

A figure and its badges keep inside the token's square, so neighbours never overlap. A miniature hides its whole base,
so its ring and badges lie just outside.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QRadialGradient, QTransform

from desktop.base import theme
from desktop.canvas.art.tokens import badges
from desktop.canvas.art.tokens.army import Army, draw_army
from desktop.canvas.art.tokens.person import Person, draw_person
from desktop.canvas.art.tokens.strokes import plate
from desktop.canvas.frame import INK, blank, kept, painting, pen, tint
from maps.model.body import Stance
from rules.model.view import Emblem, Harm

DOWN: tuple[Harm, ...] = ("out", "dead")
MINIATURE_REACH = 1.42
"""How far a miniature's pointer reaches, in radii of its base."""
_CENTRE = QPointF(0, 0)
_RING, _MINIATURE_RING = 0.86, 1.07
_SMALLEST_BADGED = 12
"""The radius in nominal pixels below which a badge could not be read, and would only hide the figure."""
_SMALLEST_WEAPON = 20
_FINEST = 96
"""Up to this radius a figure is drawn at twice its size, so that it stays sharp when it is turned."""


class TokenLook(NamedTuple):
    """All that a token's picture depends on. Lengths are in device pixels, angles on the screen."""

    radius: int
    dot: float
    turns: int
    facing: int
    figure: Person | Army
    form: Literal["figure", "miniature", "last_seen"]
    number: str
    emblem: Emblem
    stance: Stance
    harm: Harm
    acting: bool
    selected: bool
    unseen: bool
    above: bool | None = None
    """Whether it is on a higher floor or a lower one. None is on the floor in view."""


def draw_token(look: TokenLook, portrait: QImage | None) -> QImage:
    """The token, in the middle of a square image."""
    half = math.ceil(look.radius * MINIATURE_REACH) if look.form == "miniature" else look.radius
    image = blank(2 * half, 2 * half)
    with painting(image) as painter:
        painter.translate(half, half)
        painter.scale(look.radius, look.radius)
        if look.form == "last_seen":
            _last_seen(painter, look)
            return image
        if look.form == "miniature":
            _ring(painter, look, _MINIATURE_RING, 0.12)
            _pointer(painter, look, MINIATURE_REACH, "#ffffff")
        elif portrait:
            _portrait(painter, look, portrait)
            _ring(painter, look, _RING - 0.06, 0.1)
            _pointer(painter, look, 1, "#ffffff")
        else:
            _figure_on_its_base(painter, look)
        if look.unseen:
            with kept(painter):
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
                painter.fillRect(QRectF(-2, -2, 4, 4), tint(INK, 0.66))
            _circle(painter, _RING, "#ffffff", 0.07, (0.14, 0.2))
        if look.selected:
            _corners(painter)
        _badges(painter, look, shows_stance=look.form == "figure" and not portrait)
    return image


def _circle(painter: QPainter, radius: float, colour: str | QColor, width: float, dash: tuple[float, ...] = ()) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(pen(colour, width, dash))
    painter.drawEllipse(_CENTRE, radius, radius)


def _disc(painter: QPainter, radius: float, fill: QBrush | QColor | QRadialGradient) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(fill)
    painter.drawEllipse(_CENTRE, radius, radius)


def _ring(painter: QPainter, look: TokenLook, radius: float, width: float) -> None:
    """The side's ring. Whoever is up has a thicker one in the accent colour."""
    width += 0.07 * look.acting
    _circle(painter, radius, tint(INK, 0.85), width + 0.07)
    _circle(painter, radius, theme.ACCENT if look.acting else look.figure.colour, width)


def _pointer(painter: QPainter, look: TokenLook, tip: float, colour: str | QColor) -> None:
    if look.harm not in DOWN:
        with kept(painter):
            painter.rotate(look.facing)
            plate(painter, colour, (tip - 0.36, -0.36), (tip - 0.02, 0), (tip - 0.36, 0.36), (tip - 0.28, 0))


def _figure_on_its_base(painter: QPainter, look: TokenLook) -> None:
    if isinstance(look.figure, Person) and look.harm not in DOWN:
        ground = QRadialGradient(_CENTRE, _RING)
        ground.setColorAt(0.3, tint(INK, 0.82))
        ground.setColorAt(1, tint(QColor(theme.ACCENT if look.acting else look.figure.colour).darker(330), 0.7))
        _disc(painter, _RING, ground)
        _ring(painter, look, _RING, 0.06)
        # Beside a weapon that can be made out, a white pointer would be taken for part of it.
        far_off = look.radius < _SMALLEST_WEAPON * look.dot
        _pointer(painter, look, 1, "#ffffff" if far_off else theme.ACCENT if look.acting else look.figure.colour)
    elif look.acting:
        _disc(painter, 0.92, tint(theme.ACCENT, 0.35))
        _circle(painter, 0.92, theme.ACCENT, 0.13)
    elif look.harm in DOWN and isinstance(look.figure, Person):
        _disc(painter, _RING, tint(INK, 0.3))
    with kept(painter):
        painter.rotate(look.facing)
        painter.drawImage(QRectF(-1, -1, 2, 2), _facing_right(look.figure, look.radius))


@lru_cache(maxsize=96)
def _facing_right(figure: Person | Army, radius: int) -> QImage:
    """The slow part of a token. All who look alike share it, whichever way they face."""
    half = 2 * radius if radius <= _FINEST else radius
    image = blank(2 * half, 2 * half)
    with painting(image) as painter:
        painter.translate(half, half)
        painter.scale(half, half)
        if isinstance(figure, Army):
            draw_army(painter, figure)
        else:
            draw_person(painter, figure)
    return image


def _portrait(painter: QPainter, look: TokenLook, portrait: QImage) -> None:
    radius = _RING - 0.06
    scale = 2 * radius / min(portrait.width(), portrait.height())
    brush = QBrush(portrait)
    # A tall portrait keeps its top, where the face is.
    brush.setTransform(QTransform(scale, 0, 0, scale, -portrait.width() * scale / 2, -radius))
    with kept(painter):
        painter.rotate(90 * look.turns)
        _disc(painter, radius, brush)
    if look.harm in DOWN:
        _disc(painter, radius, tint(INK, 0.55))


def _last_seen(painter: QPainter, look: TokenLook) -> None:
    _disc(painter, 0.8, tint(INK, 0.5))
    _circle(painter, 0.8, look.figure.colour, 0.09, (0.2, 0.22))
    painter.rotate(90 * look.turns)
    painter.scale(0.62, 0.62)
    badges.draw_letters(painter, "?", look.figure.colour)


def _corners(painter: QPainter) -> None:
    """Brackets round the square of the one who is selected."""
    for colour, width in ((INK, 0.16), ("#ffffff", 0.08)):
        painter.setPen(pen(colour, width))
        for x, y in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            painter.drawPolyline([QPointF(0.92 * x, 0.6 * y), QPointF(0.92 * x, 0.92 * y), QPointF(0.6 * x, 0.92 * y)])


def _badges(painter: QPainter, look: TokenLook, shows_stance: bool) -> None:
    """The side, the wounds, the stance and the number, each always in the same corner as the labels are read."""
    small = look.radius < _SMALLEST_BADGED * look.dot
    size, out = (0.24, 0.9) if look.form == "miniature" else (0.28, 0.72)

    def corner(x: int, y: int, draw: Callable[[], None]) -> None:
        with kept(painter):
            painter.rotate(90 * look.turns)
            painter.translate(x * out, y * out)
            painter.scale(size, size)
            draw()

    corner(-1, -1, lambda: badges.draw_emblem(painter, look.emblem, look.figure.colour))
    if look.harm != "unhurt":
        corner(1, -1, lambda: badges.draw_harm(painter, look.harm))
    # From above, a crouch is too like standing to be left to the figure alone.
    if look.harm not in DOWN and (look.stance == "crouching" or (look.stance == "prone" and not shows_stance)):
        corner(-1, 1, lambda: badges.draw_stance(painter, look.stance))
    if (above := look.above) is not None:
        corner(0, -1 if above else 1, lambda: badges.draw_other_floor(painter, above))
    if look.number and not small:
        corner(1, 1, lambda: badges.draw_number(painter, look.number, look.figure.colour))
