"""The drawings under assets, at any size."""

from collections.abc import Callable
from functools import cache, lru_cache
from importlib import resources

from PySide6.QtCore import QRectF
from PySide6.QtGui import QIcon, QImage, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from desktop.canvas.frame import blank, painting

_LARGEST_SPRITE = 400 * 400
_ICON_SIDES = (16, 32, 64, 128)


@cache
def _source(name: str) -> bytes:
    return resources.files("assets").joinpath(f"{name}.svg").read_bytes()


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
