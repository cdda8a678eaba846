"""Draws a whole scene. The same arguments give the same pixels, whatever was drawn before.

All that holds still under the pointer (the floor, the veil and the lasting figures) is kept as one image, so a drag or
a hover repaints only the box that it touches.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QImage, QPainter

from desktop import theme
from desktop.canvas.backdrop import Backdrop, Patch
from desktop.canvas.camera import Camera
from desktop.canvas.captions import Wish
from desktop.canvas.figures import Traced, draw_heat, traced
from desktop.canvas.frame import Frame, kept, smooth
from desktop.canvas.lettering import draw_strokes
from desktop.canvas.marks import draw_marks
from desktop.canvas.pictures import Pictures
from desktop.canvas.roles import LASTING
from desktop.canvas.stamp import Stamp, clear_of, differing, draw_stamps
from desktop.canvas.tokens import Placed, TokenLayer
from desktop.canvas.veil import VeilLayer
from maps.model import Floor
from rules.view import Figure, Heat, Mark, Scene

_STRETCHES = (0.6, 3)


@dataclass(frozen=True, eq=False)
class _Still:
    frame: Frame
    floor: Floor
    patches: list[Patch]
    made_of: tuple[object, ...]
    image: QImage
    wishes: list[Wish]


@dataclass(frozen=True, eq=False)
class _Drawing:
    frame: Frame
    still: _Still
    tokens: Placed
    passing: list[Traced]
    stamps: list[Stamp]

    def changes_from(self, before: "_Drawing") -> list[QRect]:
        boxes = [stamp.box for stamp in differing(self.stamps, before.stamps)]
        if boxes or [each.figure for each in self.passing] != [each.figure for each in before.passing]:
            # Every one whole, since Qt rounds a line differently where a clip cuts it.
            boxes += [each.box for each in (*self.passing, *before.passing)]
        return boxes


class Renderer:
    """Each window has its own, since it keeps what it drew last."""

    def __init__(self, pictures: Pictures) -> None:
        self._backdrop = Backdrop(pictures)
        self._veil = VeilLayer()
        self._tokens = TokenLayer(pictures)
        self._drawing: _Drawing | None = None

    def holds(self, frame: Frame) -> bool:
        return self._drawing is not None and self._drawing.frame == frame

    def compose(self, scene: Scene, frame: Frame, rough: bool = False, over: Sequence[Stamp] = ()) -> QRect:
        """Makes a scene ready to paint, with stamps `over` it, and gives the pixels that differ from the last one's.

        In mid-zoom, `rough` lets what holds still be stretched and not redrawn.
        """
        before, whole = self._drawing, QRect(0, 0, frame.width, frame.height)
        stretch = rough and before and before.still.floor is scene.floor and frame.scale / before.still.frame.scale
        still = before.still if before and _STRETCHES[0] < (stretch or 0) < _STRETCHES[1] else self._still(scene, frame)
        known = {id(each.figure): each for each in before.passing} if before and before.frame == frame else {}
        tokens = self._tokens.placed(frame, scene.tokens, still.wishes if still.frame == frame else ())
        passing = [
            (before and before.tokens is tokens and known.get(id(each))) or traced(frame, each, scene.tokens)
            for each in scene.figures
            if not isinstance(each, Heat) and not _lasts(each)
        ]
        # Names hold still in a drag, but for those that would be under its label, which are left out.
        labels = tokens.captions.placed(each.wish for each in passing if each.wish)
        names = clear_of(tokens.names, labels)
        self._drawing = now = _Drawing(frame, still, tokens, passing, [*names, *labels, *over])
        if before is None or before.frame != frame or before.still is not still or before.tokens is not tokens:
            return whole
        return reduce(QRect.united, now.changes_from(before), QRect()) & whole

    def paint(self, painter: QPainter, area: QRect) -> None:
        """Paints these device pixels of the scene that was last composed."""
        drawing, ratio = self._drawing, painter.device().devicePixelRatioF()
        if drawing is None or area.isEmpty():
            return
        frame, still = drawing.frame, drawing.still
        with kept(painter):
            painter.scale(1 / ratio, 1 / ratio)
            painter.setClipRect(area)
            if still.frame == frame:
                painter.drawImage(area.topLeft(), still.image, area)
            else:
                with kept(painter):
                    painter.fillRect(area, theme.BACKDROP)
                    painter.setTransform(still.frame.transform.inverted()[0] * frame.transform, combine=True)
                    painter.drawImage(0, 0, still.image)
            smooth(painter)
            for figure in drawing.passing:
                figure.draw(painter)
            draw_stamps(painter, drawing.tokens.stamps, area)
            draw_marks(painter, frame, [each.figure for each in drawing.passing])
            draw_stamps(painter, drawing.stamps, area)

    def _still(self, scene: Scene, frame: Frame) -> _Still:
        patches, figures = self._backdrop.patches(scene, frame), [each for each in scene.figures if _lasts(each)]
        made_of = frame, scene.veil, scene.for_gm, figures, [(each.at, each.size) for each in scene.tokens]
        old = self._drawing and self._drawing.still
        if old and old.patches is patches and old.made_of == made_of:
            return old
        # The old image is drawn over, so it is forgotten first: were this to fail, it might lack its veil.
        self._drawing, size = None, QSize(frame.width, frame.height)
        image = old.image if old and old.image.size() == size else QImage(size, QImage.Format.Format_RGB32)
        outlines = [traced(frame, each, scene.tokens) for each in figures if not isinstance(each, Heat)]
        with QPainter(image) as painter:
            for patch in patches:
                painter.drawImage(patch.left, patch.top, patch.image)
            if scene.veil:
                self._veil.draw(painter, frame, patches, scene.veil, scene.for_gm)
            smooth(painter)
            draw_strokes(painter, frame, scene.floor.strokes)
            for heat in (each for each in figures if isinstance(each, Heat)):
                draw_heat(painter, frame, heat)
            for outline in outlines:
                outline.draw(painter)
        return _Still(frame, scene.floor, patches, made_of, image, [each.wish for each in outlines if each.wish])


def _lasts(figure: Figure) -> bool:
    return isinstance(figure, Heat) or (figure.role in LASTING and not isinstance(figure, Mark))


def render_image(
    scene: Scene,
    camera: Camera,
    size: QSize,
    pictures: Pictures,
    label_turns: int = 0,
    text_scale: float = 1.0,
    ratio: float = 1.0,
) -> QImage:
    """The scene as a picture of `size` times `ratio` pixels. Waits for pictures that are still being decoded."""
    if pictures.busy:
        pictures.wait()
    frame, renderer = Frame.seen_by(camera, size, ratio, label_turns, text_scale), Renderer(pictures)
    image = QImage(frame.width, frame.height, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        renderer.paint(painter, renderer.compose(scene, frame))
    image.setDevicePixelRatio(ratio)
    return image
