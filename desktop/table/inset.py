"""The small picture of another floor in a corner of the table."""

from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QImage, QPainter

from desktop.base import theme
from desktop.canvas.camera import Camera
from desktop.canvas.frame import Frame, pen
from desktop.canvas.layers.captions import Caption, CaptionRequest, Captions
from desktop.canvas.pictures import Pictures
from desktop.canvas.renderer import Renderer
from desktop.canvas.sprite import Sprite
from maps.base.words import metres
from rules.model.inset import Inset
from rules.model.view import Scene

_WIDE, _HIGH = 0.27, 0.36
"""Its share of the display."""
_ROUND_THE_PARTY = 5.0
"""Metres that it shows on every side of them."""
_EDGE, _BORDER = 12, 2
_LETTERING = 0.8


class InsetRenderer:
    """Draws the inset as a sprite, whose image stays the very same while nothing in it changes."""

    def __init__(self, pictures: Pictures) -> None:
        self._renderer = Renderer(pictures)
        self._image = QImage()

    def prepare(self, inset: Inset | None, under: Frame) -> Iterator[object]:
        """Does the slow parts of `sprites` in short pieces."""
        if inset:
            yield from self._renderer.prepare(inset.scene, _frame(inset, under))

    def sprites(self, inset: Inset | None, scene: Scene, under: Frame) -> list[Sprite]:
        """The inset over the table's scene and frame, in the corner where it covers the fewest tokens."""
        if inset is None:
            return []
        frame = _frame(inset, under)
        self._renderer.compose(inset.scene, frame, over=_title(inset, frame))
        if not self._renderer.changed.isEmpty() or self._image.isNull():
            # It is kept only when whole: half painted, it might lack its fog.
            self._image, image = QImage(), QImage(frame.rect.size(), QImage.Format.Format_RGB32)
            with QPainter(image) as painter:
                self._renderer.paint(painter, frame.rect)
                painter.setPen(pen(theme.MUTED, 2 * _BORDER * under.dot))
                painter.drawRect(frame.rect)
            self._image = image
        corner = _emptiest_corner(scene, under, frame.rect.size())
        return [Sprite(corner.left(), corner.top(), self._image)]


def _frame(inset: Inset, under: Frame) -> Frame:
    size = QSize(max(1, round(under.width * _WIDE)), max(1, round(under.height * _HIGH)))
    xs, ys = zip(*inset.places, strict=True)
    margin = 2 * _ROUND_THE_PARTY * max(1.0, inset.scene.grid.cell / 2)
    camera = Camera.fitting(max(xs) - min(xs) + margin, max(ys) - min(ys) + margin, size, turns=under.turns)
    centre = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    return Frame.seen_by(replace(camera, centre=centre), size, 1.0, under.label_turns, under.dot * _LETTERING)


def _title(inset: Inset, frame: Frame) -> list[Sprite]:
    words = f"{metres(abs(inset.rise))} {'above' if inset.rise > 0 else 'below'}" if inset.rise else "Elsewhere"
    return Captions(frame).placed(
        [CaptionRequest((Caption(words, theme.TEXT, 18),), frame.width / 2, 0, _EDGE * frame.dot)]
    )


def _emptiest_corner(scene: Scene, under: Frame, size: QSize) -> QRect:
    edge, clear = round(_EDGE * under.dot), round(scene.grid.cell * under.scale)
    lefts, tops = (under.width - size.width() - edge, edge), (edge, under.height - size.height() - edge)
    places = [QPoint(*map(round, under.pixel(token.at))) for token in (*scene.tokens, *scene.other_tokens)]

    def covered(corner: QRect) -> int:
        return sum(map(corner.adjusted(-clear, -clear, clear, clear).contains, places))

    return min((QRect(QPoint(left, top), size) for top in tops for left in lefts), key=covered)
