"""Arrows at the table's edge for the combatants who are beyond it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import shapely
from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QColor, QImage

from desktop.canvas.camera import Camera
from desktop.canvas.frame import INK, Frame, blank, painting, pen, shape_of
from desktop.canvas.layers.captions import Caption, CaptionRequest, Captions
from desktop.canvas.sprite import Sprite
from rules.model.view import Token

_MOST = 16
_INSET = 20
_LONGEST_NAME = 24


@dataclass(frozen=True)
class Arrow:
    """An arrow at the table's edge that points at a token beyond it."""

    token: Token
    x: float
    y: float
    angle: float
    metres: float
    """How far beyond the edge it is."""


def edge_arrows(tokens: Sequence[Token], camera: Camera, size: QSize, inset: float = 0.0) -> list[Arrow]:
    """The arrows for the tokens that are off the display. Whoever's go it is comes first, then the nearest."""
    screen, to_screen = shapely.box(0, 0, size.width(), size.height()), camera.transform(size)
    rim = shapely.box(inset, inset, size.width() - inset, size.height() - inset).exterior
    places = [(token, shapely.Point(to_screen.map(QPointF(*token.at)).toTuple())) for token in tokens]
    beyond = [(token, at, pixels) for token, at in places if (pixels := screen.distance(at))]
    arrows: list[Arrow] = []
    for token, at, pixels in sorted(beyond, key=lambda entry: (not entry[0].acting, entry[2]))[:_MOST]:
        x, y = _free_place(rim, at, arrows, 2 * inset)
        arrows.append(Arrow(token, x, y, math.degrees(math.atan2(at.y - y, at.x - x)), pixels / camera.scale))
    return arrows


def _free_place(rim: shapely.LinearRing, at: shapely.Point, taken: list[Arrow], apart: float) -> tuple[float, float]:
    """The place on the rim nearest to `at`, slid along it until it is clear of the other arrows."""
    start = rim.project(at)
    slides = (way * step * apart / 2 for step in range(2 * _MOST) for way in (1, -1))
    spots = (rim.interpolate((start + slide) % rim.length) for slide in slides)
    clear = (spot for spot in spots if all(math.hypot(spot.x - arrow.x, spot.y - arrow.y) >= apart for arrow in taken))
    spot = next(clear, rim.interpolate(start))
    return spot.x, spot.y


@lru_cache(maxsize=2)
def arrow_sprites(tokens: tuple[Token, ...], camera: Camera, size: QSize, label_turns: int, dot: float) -> list[Sprite]:
    sprites, requests, captions = [], [], Captions(Frame.seen_by(camera, size, 1.0, label_turns, dot))
    for arrow in edge_arrows(tokens, camera, size, _INSET * dot):
        sprites.append(Sprite.centred(arrow.x, arrow.y, _arrow(round(arrow.angle), arrow.token.colour, dot)))
        text = f"{arrow.token.name[:_LONGEST_NAME]} · {max(1, round(arrow.metres)):,} m"
        captions.keep_clear(arrow.x, arrow.y, 12 * dot)
        requests.append(CaptionRequest((Caption(text, arrow.token.colour, 13),), arrow.x, arrow.y, 18 * dot))
    return sprites + captions.placed(requests)


@lru_cache(maxsize=4 * _MOST)
def _arrow(angle: int, colour: str, dot: float) -> QImage:
    image = blank(2 * _INSET * dot, 2 * _INSET * dot)
    with painting(image) as painter:
        painter.translate(image.width() / 2, image.height() / 2)
        painter.rotate(angle)
        painter.scale(dot, dot)
        painter.setPen(pen(INK, 2))
        painter.setBrush(QColor(colour))
        painter.drawPolygon(shape_of((16, 0), (-11, -13), (-5, 0), (-11, 13)))
    return image
