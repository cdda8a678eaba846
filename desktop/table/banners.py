"""The words along the table's edges: the clock, who is up and next, and the news."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter, QTransform

from desktop.base import theme
from desktop.canvas.frame import INK, blank, kept, painting, pen, tint
from desktop.canvas.sprite import Sprite
from desktop.table.edge_room import EdgeRoom
from rules.model.view import Scene

_EDGE, _PADDING = 12, 9
_WIDEST = 0.8


class Words(NamedTuple):
    """One line of a banner."""

    text: str
    size: float
    colour: str = theme.TEXT
    bold: bool = True


def banners(scene: Scene, notice: str, wanted: Sequence[str], room: EdgeRoom, turns: int, dot: float) -> list[Sprite]:
    """The clock and the news: at opposite edges of the display, or wherever along the edges they hide nobody.

    `wanted` is the dice that are asked of players who have no seat.
    """
    following = f"Next: {scene.following}" if scene.following else ""
    clock = (Words(scene.clock, 15, theme.MUTED), Words(scene.up, 22, theme.ACCENT), Words(following, 15, bold=False))
    news = (Words(notice, 22, theme.ACCENT),) if notice else tuple(Words(line, 18, bold=False) for line in scene.news)
    news += tuple(Words(line, 22, theme.ACCENT) for line in wanted)
    across = room.size.height() if turns % 2 else room.size.width()
    plates = ((_plate(lines, across, dot, turns), edge % 4) for lines, edge in ((clock, turns + 2), (news, turns)))
    return [room.take(image, edge, 0.5, any_edge=True) for image, edge in plates if image]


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


def _placed(image: QImage, page: QRectF, dot: float, place: tuple[float, float]) -> Sprite:
    edge = _EDGE * dot
    left = page.left() + edge + (page.width() - image.width() - 2 * edge) * place[0]
    top = page.top() + edge + (page.height() - image.height() - 2 * edge) * place[1]
    return Sprite(round(left), round(top), image)


@lru_cache(maxsize=8)
def _plate(lines: tuple[Words, ...], room: float, dot: float, turns: int) -> QImage | None:
    rows = []
    for words in (line for line in lines if line.text):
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
