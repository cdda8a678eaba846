"""The drawings under assets, at any size."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from importlib import resources

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QIcon, QImage, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from desktop.canvas.frame import blank, painting

_LARGEST_SPRITE = 400 * 400
_REDS, _RED_VALUE = 345, 185
"""Paintwork is drawn in hues from this one up, and about this bright."""
_ICON_SIDES = (16, 32, 64, 128)


@cache
def _source(name: str) -> bytes:
    """A name such as "props/car #30507a" is that drawing with its red paintwork in the other colour."""
    file, _, paint = name.partition(" ")
    source = resources.files("assets").joinpath(f"{file}.svg").read_bytes()
    return re.sub(rb"#[0-9a-f]{6}", lambda found: _repainted(found[0], QColor(paint)), source) if paint else source


def _repainted(colour: bytes, paint: QColor) -> bytes:
    old = QColor(colour.decode())
    if old.hue() < _REDS:
        return colour
    value = min(255, old.value() * paint.value() // _RED_VALUE)
    return QColor.fromHsv(paint.hue(), paint.saturation(), value).name().encode()


def _drawing(name: str) -> QSvgRenderer:
    # A new one each time, since exports draw on a thread of their own.
    return QSvgRenderer(_source(name))


@lru_cache(maxsize=128)
def _sprite(name: str, width: int, height: int) -> QImage:
    image = blank(width, height)
    with painting(image) as painter:
        _drawing(name).render(painter)
    return image


def draw_art(painter: QPainter, name: str, box: QRectF) -> None:
    """Stretches a drawing over a box that is measured in device pixels."""
    if box.width() * box.height() > _LARGEST_SPRITE:
        _drawing(name).render(painter, box)
    else:
        painter.drawImage(box, _sprite(name, round(box.width()), round(box.height())))


def icon_from(draw: Callable[[QPainter, int], None]) -> QIcon:
    """An icon at the usual sizes, from a function that fills a square of a given side."""
    icon = QIcon()
    for side in _ICON_SIDES:
        image = blank(side, side)
        with painting(image) as painter:
            draw(painter, side)
        icon.addPixmap(QPixmap.fromImage(image))
    return icon


def app_icon() -> QIcon:
    return icon_from(lambda painter, side: draw_art(painter, "icon", QRectF(0, 0, side, side)))
