"""The words along the table's edges: the clock, whose go it is, and the news."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from desktop import theme
from desktop.canvas.frame import INK, kept, pen, tint
from rules.view import Scene

_EDGE, _PADDING = 12, 9
_WIDEST = 0.8


class Words(NamedTuple):
    text: str
    size: float
    colour: str = theme.TEXT
    bold: bool = True


def draw_banners(painter: QPainter, scene: Scene, notice: str, size: QSize, turns: int, dot: float) -> None:
    with upright(painter, size, turns) as page:
        draw_plate(
            painter, page, [Words(scene.clock, 15, theme.MUTED), Words(scene.up, 22, theme.ACCENT)], dot, (0.5, 0)
        )
        news = [Words(notice, 22, theme.ACCENT)] if notice else [Words(line, 18, bold=False) for line in scene.news]
        draw_plate(painter, page, news, dot, (0.5, 1))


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
    rows = []
    for words in (each for each in lines if each.text):
        font = theme.font(words.size * dot, words.bold)
        metrics = QFontMetricsF(font)
        text = metrics.elidedText(" ".join(words.text.split()), Qt.TextElideMode.ElideRight, _WIDEST * page.width())
        rows.append((text, font, words.colour, metrics.horizontalAdvance(text), metrics.height()))
    if not rows:
        return
    edge, padding = _EDGE * dot, _PADDING * dot
    width, height = max(row[3] for row in rows) + 4 * padding, sum(row[4] for row in rows) + 2 * padding
    left = page.left() + edge + (page.width() - width - 2 * edge) * place[0]
    top = page.top() + edge + (page.height() - height - 2 * edge) * place[1]
    painter.setPen(pen(theme.EDGE, dot))
    painter.setBrush(tint(INK, 0.86))
    painter.drawRoundedRect(QRectF(left, top, width, height), padding, padding)
    top += padding
    for text, font, colour, _, step in rows:
        painter.setFont(font)
        painter.setPen(QColor(colour))
        painter.drawText(QRectF(left, top, width, step), Qt.AlignmentFlag.AlignCenter, text)
        top += step
