"""Draws a whole scene. The same arguments give the same pixels, whatever was drawn before.

A scene is a pile of ready-made images, with the few figures that follow the pointer in between. A window paints
the pile straight on to itself, and only where it differs from the last one.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QRegion

from desktop import theme
from desktop.canvas.backdrop import Backdrop, Patch
from desktop.canvas.camera import Camera
from desktop.canvas.figures import Traced, traced
from desktop.canvas.frame import Frame, kept, region_of, smooth, tint
from desktop.canvas.marks import draw_mark
from desktop.canvas.overlay import Overlay, lasts, overlay_of
from desktop.canvas.pictures import Pictures
from desktop.canvas.stamp import Stamp, clear_of, differing, draw_stamps
from desktop.canvas.tokens import Placed, TokenLayer
from desktop.canvas.veil import Dark, VeilLayer
from maps.model import Floor
from rules.view import Heat, Mark, Scene

_LEAST_STRETCH, _MOST_STRETCH = 0.6, 3


@dataclass(frozen=True, eq=False)
class _Still:
    """All that holds still under the pointer."""

    frame: Frame
    floor: Floor
    patches: list[Patch]
    dark: Dark | None
    overlay: Overlay

    @cached_property
    def tiles(self) -> list[Stamp]:
        return [Stamp(each.left, each.top, each.image) for each in self.patches]

    @cached_property
    def image(self) -> QImage:
        image = QImage(self.frame.rect.size(), QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            self.draw(painter, self.frame.rect)
        return image

    def stretches_to(self, frame: Frame, floor: Floor) -> bool:
        return floor is self.floor and _LEAST_STRETCH < frame.scale / self.frame.scale < _MOST_STRETCH

    def draw(self, painter: QPainter, area: QRect) -> None:
        draw_stamps(painter, self.tiles, area)
        if self.dark:
            self.dark.draw(painter, area)
        draw_stamps(painter, self.overlay.stamps, area)

    def changes_from(self, before: "_Still") -> list[QRect]:
        if self is before:
            return []
        if bool(self.dark) != bool(before.dark):
            return [self.frame.rect]
        veiled = self.dark.changes_from(before.dark) if self.dark and before.dark else []
        return [*veiled, *differing(self.tiles, before.tiles), *differing(self.overlay.stamps, before.overlay.stamps)]


@dataclass(frozen=True, eq=False)
class _Drawing:
    frame: Frame
    still: _Still
    tokens: Placed
    passing: list[Traced]
    stamps: list[Stamp]
    brightness: float

    def changes_from(self, before: "_Drawing | None") -> QRegion:
        if before is None or self._outlook != before._outlook:
            return QRegion(self.frame.rect)
        boxes = self.still.changes_from(before.still)
        boxes += differing(self.tokens.stamps, before.tokens.stamps) + differing(self.stamps, before.stamps)
        same = self.tokens is before.tokens and self._figures == before._figures
        if boxes or not same:
            # Every one whole, since Qt rounds a line differently where a clip cuts it.
            boxes += [each.box for each in (*self.passing, *before.passing)]
        return region_of(boxes) & self.frame.rect

    @property
    def _outlook(self) -> tuple[Frame, Frame, float]:
        return self.frame, self.still.frame, self.brightness

    @property
    def _figures(self) -> list[object]:
        return [each.figure for each in self.passing]

    def draw(self, painter: QPainter, area: QRect) -> None:
        if self.still.frame == self.frame:
            self.still.draw(painter, area)
        else:
            self._stretch(painter)
        smooth(painter)
        for figure in self.passing:
            with kept(painter):
                painter.setClipRect(figure.box, Qt.ClipOperation.IntersectClip)
                figure.draw(painter)
        draw_stamps(painter, self.tokens.stamps, area)
        self._mark(painter, handles=False)
        draw_stamps(painter, self.stamps, area)
        self._mark(painter, handles=True)
        if self.brightness < 1:
            painter.fillRect(self.frame.rect, tint("#000000", 1 - self.brightness))

    def _stretch(self, painter: QPainter) -> None:
        with kept(painter):
            painter.fillRect(self.frame.rect, theme.BACKDROP)
            painter.setTransform(self.still.frame.transform.inverted()[0] * self.frame.transform, combine=True)
            painter.drawImage(0, 0, self.still.image)

    def _mark(self, painter: QPainter, handles: bool) -> None:
        for each in self.passing:
            if isinstance(each.figure, Mark) and (each.figure.role == "handle") == handles:
                with kept(painter):
                    painter.setClipRect(each.box, Qt.ClipOperation.IntersectClip)
                    draw_mark(painter, self.frame, each.figure)


class Renderer:
    """Each window has its own, since it keeps what it drew last."""

    def __init__(self, pictures: Pictures) -> None:
        self._backdrop = Backdrop(pictures)
        self._veil = VeilLayer()
        self._tokens = TokenLayer(pictures)
        self._drawing: _Drawing | None = None
        self.changed = QRegion()
        """The pixels in which the scene that was last composed may differ from the one before."""

    def holds(self, frame: Frame) -> bool:
        return self._drawing is not None and self._drawing.frame == frame

    def compose(
        self, scene: Scene, frame: Frame, rough: bool = False, over: Sequence[Stamp] = (), brightness: float = 1.0
    ) -> QRect:
        """Makes a scene ready to paint, with stamps `over` it, and gives the box round what has changed.

        In mid-zoom, `rough` lets what holds still be stretched and not redrawn. If this fails, the last scene stays.
        """
        before = self._drawing
        if rough and before and before.still.stretches_to(frame, scene.floor):
            still = before.still
        else:
            still = self._still(scene, frame)
        tokens = self._tokens.placed(frame, scene, still.overlay.wishes if still.frame == frame else ())
        # The very same tokens mean the same frame too.
        known = {id(each.figure): each for each in before.passing} if before and before.tokens is tokens else {}
        passing = [
            known.get(id(each)) or traced(frame, each, scene.tokens)
            for each in scene.figures
            if not isinstance(each, Heat) and not lasts(each)
        ]
        # Names hold still in a drag, but for those that would be under its label, which are left out.
        labels = tokens.captions.placed(each.wish for each in passing if each.wish)
        names = clear_of(tokens.names, labels)
        now = _Drawing(frame, still, tokens, passing, [*names, *labels, *over], brightness)
        self.changed, self._drawing = now.changes_from(before), now
        return self.changed.boundingRect()

    def paint(self, painter: QPainter, area: QRect, corner: QPoint | None = None) -> None:
        """Paints these pixels of the scene that was last composed, which starts at the device's `corner`."""
        if self._drawing and not area.isEmpty():
            ratio = painter.device().devicePixelRatioF()
            with kept(painter):
                painter.scale(1 / ratio, 1 / ratio)
                painter.translate(corner or QPoint())
                painter.setClipRect(area & self._drawing.frame.rect, Qt.ClipOperation.IntersectClip)
                self._drawing.draw(painter, area)

    def _still(self, scene: Scene, frame: Frame) -> _Still:
        old, patches = self._drawing and self._drawing.still, self._backdrop.patches(scene, frame)
        dark = self._veil.dark(frame, patches, scene.veil, scene.for_gm) if scene.veil else None
        overlay = overlay_of(scene, frame, old.overlay if old else None)
        if old and old.floor is scene.floor and old.patches is patches and (old.dark, old.overlay) == (dark, overlay):
            return old
        return _Still(frame, scene.floor, patches, dark, overlay)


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
