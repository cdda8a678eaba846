"""Draws each player's seat: wounds, weapon and rounds, with the dice above them."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter, QTransform

from desktop.base import theme
from desktop.canvas.art.wounds import BOXES, HEIGHT, WOUND_LOOKS, body_part
from desktop.canvas.frame import INK, blank, kept, painting, pen, tint
from desktop.canvas.sprite import Sprite
from desktop.table.edge_room import EdgeRoom
from desktop.table.profile import SeatPlace
from rules.model.seats import Seat, Throw

_WIDTH, _CARD, _PADDING, _CORNER = 300, 96, 10, 10
_FIGURE = 76
_WANTED, _THROW, _GAP = 38, 44, 4
_MOST_ROWS = 3
_MOST_PIPS = 40
_DIE = 32
_LEFT, _RIGHT, _CENTRE = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight, Qt.AlignmentFlag.AlignHCenter
_GOES = {"now": "YOUR GO", "next": "next", "": ""}


def seat_sprites(seats: Sequence[Seat], places: Sequence[SeatPlace], room: EdgeRoom, dot: float) -> dict[str, Sprite]:
    """The seats that have a place, by name."""
    by_name = {seat.name: seat for seat in seats}
    return {
        place.name: room.take(_image(by_name[place.name].model_dump_json(), place.turns, dot), place.turns, place.along)
        for place in places
        if place.name in by_name
    }


@lru_cache(maxsize=32)
def _image(written: str, turns: int, dot: float) -> QImage:
    """A seat that says the same is the very same image, so it is not painted again."""
    seat = Seat.model_validate_json(written)
    wanted, throws = seat.dice_wanted[:_MOST_ROWS], seat.throws
    above = len(wanted) * (_WANTED + _GAP) + len(throws) * (_THROW + _GAP)
    image = blank(_WIDTH * dot, (above + _CARD) * dot)
    with painting(image) as painter:
        painter.scale(dot, dot)
        for throw in throws:
            _draw_throw(painter, throw)
            painter.translate(0, _THROW + _GAP)
        for dice in wanted:
            _plate(painter, QRectF(0, 0, _WIDTH, _WANTED), QColor(theme.ACCENT), theme.ACCENT)
            _write(painter, QRectF(_PADDING, 0, _WIDTH - 2 * _PADDING, _WANTED), str(dice), 19, INK, True, _CENTRE)
            painter.translate(0, _WANTED + _GAP)
        _draw_card(painter, seat)
    return image.transformed(QTransform().rotate(90 * turns))


def _draw_card(painter: QPainter, seat: Seat) -> None:
    lit, down = seat.go == "now", seat.harm in ("out", "dead")
    ground = tint("#3a2a0e" if lit else INK, 0.94)
    _plate(painter, QRectF(0, 0, _WIDTH, _CARD), ground, theme.ACCENT if lit else seat.colour, 3 if lit else 1.2)
    _draw_figure(painter, seat)
    left = 2 * _PADDING + 44
    line = QRectF(left, 6, _WIDTH - left - _PADDING - 2, 26)

    state = seat.harm if down else _GOES[seat.go]
    colour = theme.DANGER if down else theme.ACCENT if lit else theme.MUTED
    used = _write(painter, line, state, 14, colour, True, _RIGHT)
    _write(painter, line.adjusted(0, 0, -used - 6, 0), seat.name, 20, theme.MUTED if down else theme.TEXT, True)

    line = QRectF(left, 32, line.width(), 19)
    count = "" if seat.rounds is None else "{}/{}".format(*seat.rounds) if seat.rounds[0] else "empty"
    used = _write(painter, line, count, 15, theme.DANGER if count == "empty" else theme.TEXT, True, _RIGHT)
    _write(painter, line.adjusted(0, 0, -used - 6, 0), seat.weapon, 15, "#c3cad6")
    if seat.rounds:
        _draw_rounds(painter, QRectF(left, 53, line.width(), 9), *seat.rounds)
    _draw_wounds(painter, QRectF(left, 67, line.width(), 21), seat)


def _draw_figure(painter: QPainter, seat: Seat) -> None:
    with kept(painter):
        painter.translate(_PADDING + 2, (_CARD - _FIGURE) / 2)
        painter.scale(_FIGURE / HEIGHT, _FIGURE / HEIGHT)
        for location in BOXES:
            colour, sign = WOUND_LOOKS[seat.body.get(location, "unhurt")]
            painter.fillPath(body_part(location), QColor(colour))
            _write(painter, QRectF(*BOXES[location]).adjusted(-6, 0, 6, 0), sign, 16, INK, True, _CENTRE)


def _draw_rounds(painter: QPainter, box: QRectF, left: int, holds: int) -> None:
    """A pip for each round, or a bar for a belt."""
    painter.setPen(Qt.PenStyle.NoPen)
    if holds > _MOST_PIPS:
        painter.fillRect(box, QColor(theme.EDGE))
        painter.fillRect(box.adjusted(0, 0, -box.width() * max(0, 1 - left / holds), 0), QColor("#e0c068"))
        return
    stride = min(9.0, box.width() / max(holds, 1))
    for number in range(holds):
        painter.setBrush(QColor("#e0c068" if number < left else theme.EDGE))
        painter.drawRoundedRect(QRectF(box.left() + number * stride, box.top(), 0.66 * stride, box.height()), 2, 2)


def _draw_wounds(painter: QPainter, box: QRectF, seat: Seat) -> None:
    """The track's boxes and its worst level; or, where the rules have no track, the worst wound in words."""
    colour = WOUND_LOOKS[seat.harm][0] if seat.wounds else theme.MUTED
    if not seat.track:
        more = f" +{len(seat.wounds) - 1}" if len(seat.wounds) > 1 else ""
        used = _write(painter, box, more, 14, colour, True, _RIGHT)
        _write(painter, box.adjusted(0, 0, -used, 0), seat.wounds[0] if seat.wounds else "Unhurt", 14, colour)
        return
    worst = next((level.label for level in reversed(seat.track) if level.filled), "Unhurt")
    room = box.width() - _write(painter, box, worst, 14, colour, align=_RIGHT) - 4
    stride = min(15.0, room / (sum(level.size for level in seat.track) + 0.3 * len(seat.track)))
    left, side = box.left(), min(12.0, 0.8 * stride)
    for level in seat.track:
        shade = WOUND_LOOKS[level.harm][0]
        for number in range(level.size):
            painter.setPen(pen(shade, 1))
            painter.setBrush(QColor(shade if number < level.filled else INK))
            painter.drawRect(QRectF(left, box.center().y() - 6, side, 12))
            left += stride
        left += 0.3 * stride


def _draw_throw(painter: QPainter, throw: Throw) -> None:
    colour = {None: theme.TEXT, True: theme.GOOD, False: theme.DANGER}[throw.made]
    _plate(painter, QRectF(0, 0, _WIDTH, _THROW), tint(INK, 0.94), theme.EDGE if throw.made is None else colour)
    left = 6.0
    for fell in throw.fell[:_MOST_ROWS]:
        die = QRectF(left, (_THROW - _DIE) / 2, _DIE, _DIE)
        _plate(painter, die, QColor(theme.TEXT), theme.TEXT, corner=6)
        _write(painter, die, fell.replace("-", "−"), 19, INK, True, _CENTRE)
        left += _DIE + _GAP
    words = QRectF(left + 4, 3, _WIDTH - left - _PADDING, _THROW - 6)
    if throw.outcome:
        _write(painter, words.adjusted(0, 16, 0, 0), throw.outcome, 16, colour, True)
        words.setHeight(17)
    _write(painter, words, throw.wanted, 13, "#c3cad6")


def _plate(
    painter: QPainter, box: QRectF, ground: QColor, edge: str, width: float = 1, corner: float = _CORNER
) -> None:
    painter.setPen(pen(edge, width))
    painter.setBrush(ground)
    painter.drawRoundedRect(box.adjusted(width / 2, width / 2, -width / 2, -width / 2), corner, corner)


def _write(
    painter: QPainter,
    box: QRectF,
    text: str,
    size: int,
    colour: str,
    bold: bool = False,
    align: Qt.AlignmentFlag = _LEFT,
) -> float:
    """Writes one line, a little smaller or cut short if it must be, and gives its width."""
    text = " ".join(text.split())
    fonts = [theme.font(smaller, bold) for smaller in range(size, round(0.72 * size) - 1, -1)]
    font = next((font for font in fonts if QFontMetricsF(font).horizontalAdvance(text) < box.width()), fonts[-1])
    text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, text)
    return QFontMetricsF(font).horizontalAdvance(text)
