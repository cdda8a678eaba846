"""The words along the table's edges: the clock, whose go it is, and the news."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter, QTransform

from desktop import theme
from desktop.canvas.frame import INK, blank, kept, painting, pen, tint
from desktop.canvas.stamp import Stamp
from rules.view import Scene

_EDGE, _PADDING = 12, 9
_WIDEST = 0.8
_MIDDLES = ((0.5, 0.0), (1.0, 0.5), (0.5, 1.0), (0.0, 0.5))
"""Of each edge, clockwise from the top."""


class Words(NamedTuple):
    text: str
    size: float
    colour: str = theme.TEXT
    bold: bool = True


def banners(scene: Scene, notice: str, size: QSize, turns: int, dot: float) -> Iterator[Stamp]:
    clock = (Words(scene.clock, 15, theme.MUTED), Words(scene.up, 22, theme.ACCENT))
    news = (Words(notice, 22, theme.ACCENT),) if notice else tuple(Words(line, 18, bold=False) for line in scene.news)
    for lines, edge in ((clock, turns), (news, turns + 2)):
        if image := _plate(lines, size.height() if turns % 2 else size.width(), dot, turns):
            yield _placed(image, QRectF(0, 0, size.width(), size.height()), dot, _MIDDLES[edge % 4])


@contextmanager
def upright(painter: QPainter, size: QSize, turns: int) -> Iterator[QRectF]:
    """Turns the painter to face the reader, and gives the display's outline as they see it."""
    page = size.transposed() if turns % 2 else size
    with kept(painter):
        painter.translate(size.width() / 2, size.height() / 2)
        painter.rotate(90 * turns)
        painter.translate(-page.width() / 2, -page.height() / 2)
        yield QRectF(0, 0, page.width(), page.height())


def draw_plate(painter: QPainter, page: QRectF, lines: Sequence[Words], dot: float, place: tuple[float, float]) -> None:
    """Lines of text on a dark plate, placed by shares of the room across and down."""
    if image := _plate(tuple(lines), page.width(), dot, 0):
        painter.drawImage(*_placed(image, page, dot, place))


def _placed(image: QImage, page: QRectF, dot: float, place: tuple[float, float]) -> Stamp:
    edge = _EDGE * dot
    left = page.left() + edge + (page.width() - image.width() - 2 * edge) * place[0]
    top = page.top() + edge + (page.height() - image.height() - 2 * edge) * place[1]
    return Stamp(round(left), round(top), image)


@lru_cache(maxsize=8)
def _plate(lines: tuple[Words, ...], room: float, dot: float, turns: int) -> QImage | None:
    rows = []
    for words in (each for each in lines if each.text):
        font = theme.font(words.size * dot, words.bold)
        metrics = QFontMetricsF(font)
        text = metrics.elidedText(" ".join(words.text.split()), Qt.TextElideMode.ElideRight, _WIDEST * room)
        rows.append((text, font, words.colour, metrics.horizontalAdvance(text), metrics.height()))
    if not rows:
        return None
    padding = top = _PADDING * dot
    image = blank(max(row[3] for row in rows) + 4 * padding, sum(row[4] for row in rows) + 2 * padding)
    with painting(image) as painter:
        painter.setPen(pen(theme.EDGE, dot))
        painter.setBrush(tint(INK, 0.86))
        painter.drawRoundedRect(QRectF(image.rect()).adjusted(dot / 2, dot / 2, -dot / 2, -dot / 2), padding, padding)
        for text, font, colour, _, step in rows:
            painter.setFont(font)
            painter.setPen(QColor(colour))
            painter.drawText(QRectF(0, top, image.width(), step), Qt.AlignmentFlag.AlignCenter, text)
            top += step
    return image.transformed(QTransform().rotate(90 * turns))
