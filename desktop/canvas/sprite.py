"""Small ready-made images at whole pixels, which look the same however a repaint cuts them."""

import operator
from collections.abc import Iterable, Sequence
from itertools import takewhile, zip_longest
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QPainter


class Sprite(NamedTuple):
    """An image and the pixel of its top left corner."""

    left: int
    top: int
    image: QImage

    @classmethod
    def centred(cls, x: float, y: float, image: QImage) -> "Sprite":
        return cls(round(x) - image.width() // 2, round(y) - image.height() // 2, image)

    @property
    def box(self) -> QRect:
        return QRect(self.left, self.top, self.image.width(), self.image.height())


def _meeting(sprites: Iterable[Sprite], area: QRect) -> list[Sprite]:
    left, top, right, bottom = area.left(), area.top(), area.right(), area.bottom()
    return [
        sprite
        for sprite in sprites
        if sprite.left <= right and sprite.top <= bottom and sprite.left + sprite.image.width() > left
        if sprite.top + sprite.image.height() > top
    ]


def draw_sprites(painter: QPainter, sprites: Iterable[Sprite], area: QRect) -> None:
    for sprite in _meeting(sprites, area):
        painter.drawImage(*sprite)


def clear_of(sprites: Sequence[Sprite], others: Iterable[Sprite]) -> list[Sprite]:
    """The sprites that none of the others overlaps."""
    covered = {id(sprite) for other in others for sprite in _meeting(sprites, other.box)}
    return [sprite for sprite in sprites if id(sprite) not in covered]


def differing(these: Sequence[Sprite], those: Sequence[Sprite]) -> list[QRect]:
    """The boxes of those that are on one side only, or that have changed places in the pile."""
    if these is those:
        return []
    # In a drag only the last few change.
    shared_start = sum(takewhile(bool, map(operator.is_, these, those)))
    these, those = these[shared_start:], those[shared_start:]
    one, other = ([(sprite.left, sprite.top, id(sprite.image)) for sprite in side] for side in (these, those))
    if one == other:
        return []
    sprites, shared = dict(zip(one + other, (*these, *those), strict=True)), set(one) & set(other)
    orders = ([key for key in side if key in shared] for side in (one, other))
    shuffled = {key for pair in zip_longest(*orders) if pair[0] != pair[1] for key in pair}
    return [sprite.box for key, sprite in sprites.items() if key not in shared or key in shuffled]
