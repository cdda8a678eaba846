"""Small ready-made images at whole pixels, which look the same however a repaint cuts them."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QPainter


class Stamp(NamedTuple):
    left: int
    top: int
    image: QImage

    @classmethod
    def centred(cls, x: float, y: float, image: QImage) -> "Stamp":
        return cls(round(x) - image.width() // 2, round(y) - image.height() // 2, image)

    @property
    def box(self) -> QRect:
        return QRect(self.left, self.top, self.image.width(), self.image.height())


def _meeting(stamps: Iterable[Stamp], area: QRect) -> list[Stamp]:
    left, top, right, bottom = area.left(), area.top(), area.right(), area.bottom()
    return [
        each
        for each in stamps
        if each.left <= right and each.top <= bottom and each.left + each.image.width() > left
        if each.top + each.image.height() > top
    ]


def draw_stamps(painter: QPainter, stamps: Iterable[Stamp], area: QRect) -> None:
    for stamp in _meeting(stamps, area):
        painter.drawImage(*stamp)


def clear_of(stamps: Sequence[Stamp], others: Iterable[Stamp]) -> list[Stamp]:
    covered = {id(each) for other in others for each in _meeting(stamps, other.box)}
    return [each for each in stamps if id(each) not in covered]


def differing(these: Sequence[Stamp], those: Sequence[Stamp]) -> list[QRect]:
    """The boxes of those that are on one side only, or that have changed places in the pile."""
    if these is those:
        return []
    one, other = ([(each.left, each.top, id(each.image)) for each in side] for side in (these, those))
    if one == other:
        return []
    stamps, shared = dict(zip(one + other, (*these, *those), strict=True)), set(one) & set(other)
    orders = ([key for key in side if key in shared] for side in (one, other))
    shuffled = {key for pair in zip_longest(*orders) if pair[0] != pair[1] for key in pair}
    return [stamp.box for key, stamp in stamps.items() if key not in shared or key in shuffled]
