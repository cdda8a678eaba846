"""Plain text on dark pills, placed so that it stays on the screen and off the tokens and other text."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QImage, QTransform

from desktop.base import theme
from desktop.canvas.frame import INK, Frame, blank, painting, pen, tint
from desktop.canvas.sprite import Sprite

_WIDEST = 280
_LONGEST_TEXT = 400
_TEXT = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
_WAYS: tuple[tuple[float, float], ...] = (
    (0, 1),
    (0, -1),
    (1, 0),
    (-1, 0),
    (0.01, 1),
    (-0.01, 1),
    (0.01, -1),
    (-0.01, -1),
    (1, 1),
    (-1, 1),
    (1, -1),
    (-1, -1),
)
"""Where a caption may go, best first, as its reader sees it."""
_FURTHER = (0, 16, 36, 64, 100, 150, 220)
"""The extra distances at which a needed caption is tried."""


class Caption(NamedTuple):
    """The text and look of one label."""

    text: str
    edge: str = ""
    size: float = 12
    bold: bool = True
    detail: str = ""
    """A second, smaller line."""
    opacity: float = 0.84


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


@lru_cache(maxsize=512)
def pill(caption: Caption, dot: float, turns: int) -> QImage:
    """Draws a caption on its dark, rounded ground."""
    lines = [(shortened(caption.text, _LONGEST_TEXT), theme.font(caption.size * dot, caption.bold), theme.TEXT)]
    if caption.detail:
        lines.append((shortened(caption.detail, _LONGEST_TEXT), theme.font(0.86 * caption.size * dot), "#c3cad6"))
    room = QRect(0, 0, round(_WIDEST * dot), 0)
    boxes = [QFontMetrics(font).boundingRect(room, _TEXT, text) for text, font, _ in lines]
    across, down = round(0.5 * caption.size * dot), round(0.2 * caption.size * dot)
    image = blank(max(box.width() for box in boxes) + 2 * across, sum(box.height() for box in boxes) + 2 * down)
    with painting(image) as painter:
        painter.setBrush(tint(INK, caption.opacity))
        if caption.edge:
            painter.setPen(pen(caption.edge, dot))
        corner = 0.55 * caption.size * dot
        painter.drawRoundedRect(QRectF(image.rect()).adjusted(dot / 2, dot / 2, -dot / 2, -dot / 2), corner, corner)
        top = down
        for (text, font, colour), box in zip(lines, boxes, strict=True):
            painter.setFont(font)
            painter.setPen(QColor(colour))
            painter.drawText(
                QRect((image.width() - room.width()) // 2, top, room.width(), box.height()),
                _TEXT | Qt.TextFlag.TextDontClip,
                text,
            )
            top += box.height()
    return image.transformed(QTransform().rotate(90 * turns)) if turns else image


class CaptionRequest(NamedTuple):
    """Asks for the first of these captions that fits, a gap away from a pixel. With no room it is left out."""

    choices: tuple[Caption, ...]
    x: float
    y: float
    gap: float
    needed: bool = True
    """One that is needed goes further off to find room. No caption is ever laid over another."""
    centred: bool = False
    """It belongs on its pixel, and steps aside only if that is taken."""
    neighbours: tuple[tuple[int, int], ...] = ()
    """The pixels of things that it must not seem to name. Unless it is needed, it is left out rather than mislead."""


@lru_cache(maxsize=1024)
def _offers(caption: Caption, gap: float, dot: float, turns: int) -> list[tuple[int, int, int, int]]:
    """Where a caption may go, from its pixel, and its size."""
    width, height = pill(caption, dot, turns).width(), pill(caption, dot, turns).height()
    ways = list(_WAYS)
    for _ in range(turns):
        ways = [(-y, x) for x, y in ways]
    return [
        (
            round(dx * gap) - (0 if dx > 0 else width if dx else width // 2),
            round(dy * gap) - (0 if dy > 0 else height if dy else height // 2),
            width,
            height,
        )
        for dx, dy in ways
    ]


def _misleads(request: CaptionRequest, x: float, y: float) -> bool:
    """Whether a caption with its middle here is out of line with its own pixel, and nearer to a neighbour."""
    if min(abs(x - request.x), abs(y - request.y)) <= 1:
        return False
    own = math.dist((x, y), (request.x, request.y))
    return any(math.dist((x, y), neighbour) < own for neighbour in request.neighbours)


class Captions:
    """Finds room for a frame's captions. All writing on the map goes through one, so that none covers another.

    Say what must stay in view with `keep_clear` and `keep_off`, then hand `placed` the requests, best first.
    """

    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self._cell = math.ceil(4 * frame.dot)
        self._taken = [0] * (frame.height // self._cell + 1)
        """A number for each row of cells, with a bit for each cell."""

    def keep_clear(self, x: float, y: float, radius: float) -> None:
        left, top = int(x - radius), int(y - radius)
        self.keep_off(QRect(left, top, int(x + radius) - left, int(y + radius) - top))

    def keep_off(self, box: QRect) -> None:
        if box.isValid() and not (box := box & self._frame.rect).isEmpty():
            rows, bits = self._cells(box.left(), box.top(), box.width(), box.height())
            self._taken[rows] = [row | bits for row in self._taken[rows]]

    def placed(self, requests: Iterable[CaptionRequest]) -> list[Sprite]:
        """Finds a place for each caption.

        The first requests get the best places. The room stays free for another set of requests.
        """
        taken, sprites = self._taken.copy(), []
        for request in requests:
            if sprite := self._place(request, taken):
                rows, bits = self._cells(sprite.left, sprite.top, sprite.image.width(), sprite.image.height())
                taken[rows] = [row | bits for row in taken[rows]]
                sprites.append(sprite)
        return sprites

    def _place(self, request: CaptionRequest, taken: list[int]) -> Sprite | None:
        for caption, left, top, width, height in self._places(request):
            rows, bits = self._cells(left, top, width, height)
            for row in taken[rows]:
                if row & bits:
                    break
            else:
                if not request.needed and _misleads(request, left + width / 2, top + height / 2):
                    continue
                return Sprite(left, top, pill(caption, self._frame.dot, self._frame.label_turns))
        return None

    def _places(self, request: CaptionRequest) -> Iterator[tuple[Caption, int, int, int, int]]:
        """Each box that would serve, best first."""
        frame, x, y = self._frame, int(request.x), int(request.y)
        if request.centred:
            # It may run off the screen, like the ground that it is written on.
            box = Sprite.centred(request.x, request.y, pill(request.choices[0], frame.dot, frame.label_turns)).box
            if box.intersects(frame.rect):
                yield request.choices[0], box.left(), box.top(), box.width(), box.height()
            if not frame.rect.contains(x, y):
                return
        for further in _FURTHER[: None if request.needed else 3 if request.centred else 1]:
            for caption in request.choices:
                gap = request.gap + further * frame.dot
                for dx, dy, width, height in _offers(caption, gap, frame.dot, frame.label_turns):
                    left, top = x + dx, y + dy
                    if not (0 <= left <= frame.width - width and 0 <= top <= frame.height - height):
                        left, top = max(min(left, frame.width - width), 0), max(min(top, frame.height - height), 0)
                    yield caption, left, top, width, height

    def _cells(self, left: int, top: int, width: int, height: int) -> tuple[slice, int]:
        cell = self._cell
        rows = slice(max(top, 0) // cell, (top + height - 1) // cell + 1)
        return rows, (2 << (left + width - 1) // cell) - (1 << max(left, 0) // cell)
