"""Plain text on dark pills, placed so that it stays on the screen and off the tokens and other text."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QImage, QPainter, QTransform

from desktop import theme
from desktop.canvas.frame import INK, Frame, blank, painting, pen, tint

_WIDEST = 280
_LONGEST_TEXT = 400
_TEXT = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
_WAYS = ((0, 1), (0, -1), (1, 0), (-1, 0), (0.75, 0.75), (-0.75, 0.75), (0.75, -0.75), (-0.75, -0.75))
"""Where a caption may go, best first, as its reader sees it."""


class Caption(NamedTuple):
    text: str
    edge: str = ""
    size: float = 12
    bold: bool = True
    detail: str = ""
    """A second, smaller line."""
    opacity: float = 0.84


@lru_cache(maxsize=1024)
def pill(caption: Caption, dot: float, turns: int) -> QImage:
    lines = [(caption.text, theme.font(caption.size * dot, caption.bold), theme.TEXT)]
    if caption.detail:
        lines.append((caption.detail, theme.font(0.86 * caption.size * dot), "#c3cad6"))
    lines = [(text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…", *rest) for text, *rest in lines]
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


@dataclass(frozen=True)
class _Wish:
    choices: tuple[Caption, ...]
    x: float
    y: float
    gap: float
    needed: bool


class Captions:
    """Gathers a frame's captions and draws them last. Those that were added first get the best places."""

    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self._wishes: list[_Wish] = []
        self._cell = math.ceil(3 * frame.dot)
        self._taken = np.zeros((frame.height // self._cell + 1, frame.width // self._cell + 1), dtype=bool)
        self._ways = _WAYS
        for _ in range(frame.label_turns):
            self._ways = tuple((-y, x) for x, y in self._ways)

    def keep_clear(self, x: float, y: float, radius: float) -> None:
        self._under(int(x - radius), int(y - radius), int(2 * radius), int(2 * radius))[:] = True

    def add(self, choices: tuple[Caption, ...], x: float, y: float, gap: float, needed: bool = True) -> None:
        """Asks for the first of these that fits, a gap away from a pixel. One that is not needed may be left out."""
        self._wishes.append(_Wish(choices, x, y, gap, needed))

    def draw(self, painter: QPainter) -> None:
        for wish in self._wishes:
            if placed := self._placed(wish):
                left, top, image = placed
                self._under(left, top, image.width(), image.height())[:] = True
                painter.drawImage(left, top, image)

    def _placed(self, wish: _Wish) -> tuple[int, int, QImage] | None:
        best = None
        for caption in wish.choices:
            image = pill(caption, self._frame.dot, self._frame.label_turns)
            width, height = image.width(), image.height()
            for dx, dy in self._ways:
                left = wish.x + dx * wish.gap + (math.copysign(width, dx) if dx else 0) / 2 - width / 2
                top = wish.y + dy * wish.gap + (math.copysign(height, dy) if dy else 0) / 2 - height / 2
                left = max(min(round(left), self._frame.width - width - 2), 2)
                top = max(min(round(top), self._frame.height - height - 2), 2)
                if not np.count_nonzero(self._under(left, top, width, height)):
                    return left, top, image
                best = best or (left, top, image)
        return best if wish.needed else None

    def _under(self, left: int, top: int, width: int, height: int) -> "np.ndarray[tuple[int, ...], np.dtype[np.bool_]]":
        cell = self._cell
        rows = slice(max(0, top // cell), max(0, (top + height) // cell + 1))
        return self._taken[rows, max(0, left // cell) : max(0, (left + width) // cell + 1)]
