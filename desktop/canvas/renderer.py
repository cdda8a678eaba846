"""Draws a whole scene. The same arguments give the same pixels, whatever was drawn before.

A scene is a pile of ready-made images, with the few figures that follow the pointer in between. A window paints
the pile straight on to itself, and only where it differs from the last one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QRegion

from desktop.base import theme
from desktop.canvas.camera import Camera
from desktop.canvas.frame import Frame, kept, region_of, smooth, tint
from desktop.canvas.layers.backdrop import Patch
from desktop.canvas.layers.below import BelowLayer
from desktop.canvas.layers.figures import TracedFigure, traced
from desktop.canvas.layers.floors import Floors
from desktop.canvas.layers.fog import FogMask
from desktop.canvas.layers.marks import draw_mark
from desktop.canvas.layers.overlay import Overlay, OverlayLayer, lasts
from desktop.canvas.layers.tokens import PlacedTokens, TokenLayer
from desktop.canvas.pictures import Pictures
from desktop.canvas.sprite import Sprite, clear_of, differing, draw_sprites
from maps.model.map import Floor
from rules.model.view import Heat, Mark, Scene

_LEAST_STRETCH, _MOST_STRETCH = 0.6, 3


@dataclass(frozen=True, eq=False)
class Still:
    """All that holds still under the pointer."""

    frame: Frame
    floor: Floor
    patches: list[Patch]
    """The floor under its light."""
    fittings: list[Sprite]
    dark: FogMask | None
    overlay: Overlay
    below: list[Sprite]
    """The floor below, where this one has no slab."""

    @cached_property
    def tiles(self) -> list[Sprite]:
        return [*(Sprite(patch.left, patch.top, patch.image) for patch in self.patches), *self.fittings]

    @cached_property
    def image(self) -> QImage:
        image = QImage(self.frame.rect.size(), QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            self.draw(painter, self.frame.rect)
        return image

    def stretches_to(self, frame: Frame, floor: Floor) -> bool:
        return floor is self.floor and _LEAST_STRETCH < frame.scale / self.frame.scale < _MOST_STRETCH

    def draw(self, painter: QPainter, area: QRect) -> None:
        self.draw_ground(painter, area)
        draw_sprites(painter, self.overlay.sprites, area)

    def draw_ground(self, painter: QPainter, area: QRect) -> None:
        """Draws all that lies under the overlay: the floor, its light and its fog."""
        draw_sprites(painter, self.tiles, area)
        if self.dark:
            self.dark.draw(painter, area)
        draw_sprites(painter, self.below, area)

    def changes_from(self, before: "Still") -> list[QRect]:
        if self is before:
            return []
        if bool(self.dark) != bool(before.dark):
            return [self.frame.rect]
        fogged = self.dark.changes_from(before.dark) if self.dark and before.dark else []
        fogged += differing(self.below, before.below)
        return [*fogged, *differing(self.tiles, before.tiles), *differing(self.overlay.sprites, before.overlay.sprites)]


@dataclass(frozen=True, eq=False)
class Drawing:
    """A scene that is ready to paint."""

    scene: Scene
    frame: Frame
    still: Still
    tokens: PlacedTokens
    passing: list[TracedFigure]
    sprites: list[Sprite]
    """All the writing, with what is laid `over` the scene last."""
    over: Sequence[Sprite]
    brightness: float

    def changes_from(self, before: "Drawing | None") -> QRegion:
        if before is None or self._view != before._view:
            return QRegion(self.frame.rect)
        boxes = self.still.changes_from(before.still)
        boxes += differing(self.tokens.sprites, before.tokens.sprites) + differing(self.sprites, before.sprites)
        same = self.tokens is before.tokens and self._figures == before._figures
        if boxes or not same:
            # Every one whole, since Qt rounds a line differently where a clip cuts it.
            boxes += [figure.box for figure in (*self.passing, *before.passing)]
        return region_of(boxes) & self.frame.rect

    @property
    def _view(self) -> tuple[Frame, Frame, float]:
        return self.frame, self.still.frame, self.brightness

    @property
    def _figures(self) -> list[object]:
        return [traced_figure.figure for traced_figure in self.passing]

    def draw(self, painter: QPainter, area: QRect) -> None:
        if self.still.frame == self.frame:
            self.still.draw(painter, area)
        else:
            self._stretch(painter)
        self.draw_passing(painter)
        draw_sprites(painter, self.tokens.sprites, area)
        self.draw_top(painter, area, self.sprites)

    def draw_passing(self, painter: QPainter) -> None:
        """Draws the figures that follow the pointer, which lie under the tokens."""
        smooth(painter)
        for figure in self.passing:
            with kept(painter):
                painter.setClipRect(figure.box, Qt.ClipOperation.IntersectClip)
                figure.draw(painter)

    def draw_top(self, painter: QPainter, area: QRect, writing: Sequence[Sprite]) -> None:
        """Draws what lies over the tokens, with this writing."""
        self._mark(painter, handles=False)
        draw_sprites(painter, writing, area)
        self._mark(painter, handles=True)
        if self.brightness < 1:
            painter.fillRect(self.frame.rect, tint("#000000", 1 - self.brightness))

    def _stretch(self, painter: QPainter) -> None:
        with kept(painter):
            painter.fillRect(self.frame.rect, theme.BACKDROP)
            painter.setTransform(self.still.frame.transform.inverted()[0] * self.frame.transform, combine=True)
            painter.drawImage(0, 0, self.still.image)

    def _mark(self, painter: QPainter, handles: bool) -> None:
        for passing in self.passing:
            if isinstance(passing.figure, Mark) and (passing.figure.role == "handle") == handles:
                with kept(painter):
                    painter.setClipRect(passing.box, Qt.ClipOperation.IntersectClip)
                    draw_mark(painter, self.frame, passing.figure)


class Renderer:
    """Composes scenes and paints them. Each window has its own, since it keeps what it drew last."""

    def __init__(self, pictures: Pictures) -> None:
        self._floors = Floors(pictures)
        self._below = BelowLayer(self._floors)
        self._overlay = OverlayLayer()
        self._tokens = TokenLayer(pictures)
        self._drawing: Drawing | None = None
        self.changed = QRegion()
        """The pixels in which the scene that was last composed may differ from the one before."""

    def holds(self, frame: Frame) -> bool:
        return self._drawing is not None and self._drawing.frame == frame

    def prepare(self, scene: Scene, frame: Frame) -> Iterator[object]:
        """Draws the slow layers of a scene in short pieces, ready for `compose`. What is painted does not change."""
        yield from self._floors.of(scene).prepare(scene, frame)
        yield from self._below.prepare(scene, frame)
        yield self._overlay.overlay(scene, frame)

    def compose(
        self, scene: Scene, frame: Frame, rough: bool = False, over: Sequence[Sprite] = (), brightness: float = 1.0
    ) -> QRect:
        """Makes a scene ready to paint, with sprites `over` it, and gives the box round what has changed.

        In mid-zoom, `rough` lets what holds still be stretched and not redrawn. If this fails, the last scene stays.
        """
        before = self._drawing
        if rough and before and before.still.stretches_to(frame, scene.floor):
            still = before.still
        else:
            still = self._still(scene, frame)
        requests = still.overlay.requests if still.frame == frame else ()
        tokens = self._tokens.placed(frame, scene, requests, [sprite.box for sprite in over])
        # The very same tokens mean the same frame too.
        known = {id(figure.figure): figure for figure in before.passing} if before and before.tokens is tokens else {}
        passing = [
            known.get(id(figure)) or traced(frame, figure, scene.tokens)
            for figure in scene.figures
            if not isinstance(figure, Heat) and not lasts(figure)
        ]
        # Names hold still in a drag, but for those that would be under its label, which are left out.
        labels = tokens.captions.placed(figure.request for figure in passing if figure.request)
        names = clear_of(tokens.names, labels)
        drawing = Drawing(scene, frame, still, tokens, passing, [*names, *labels, *over], over, brightness)
        self.changed, self._drawing = drawing.changes_from(before), drawing
        return self.changed.boundingRect()

    def paint(self, painter: QPainter, area: QRect, corner: QPoint | None = None) -> None:
        """Paints these pixels of the scene that was last composed, which starts at the device's `corner`."""
        if self._drawing and not area.isEmpty():
            ratio = painter.device().devicePixelRatioF()
            with kept(painter):
                painter.scale(1 / ratio, 1 / ratio)
                painter.translate(corner or QPoint())
                painter.setClipRect(area & self._drawing.frame.rect, Qt.ClipOperation.IntersectClip)
                self._draw(self._drawing, painter, area)

    def _draw(self, drawing: Drawing, painter: QPainter, area: QRect) -> None:
        drawing.draw(painter, area)

    def _still(self, scene: Scene, frame: Frame) -> Still:
        old, layers = self._drawing.still if self._drawing else None, self._floors.of(scene)
        patches = layers.light.patches(scene, layers.backdrop.patches(scene, frame))
        fittings, dark = layers.light.fittings(scene, frame), layers.fog.dark(frame, patches, scene)
        overlay, below = self._overlay.overlay(scene, frame), self._below.sprites(scene, frame)
        self._floors.keep_for(scene)
        same_floor = old and old.floor is scene.floor and old.patches is patches and old.fittings is fittings
        if old and same_floor and old.below is below and (old.dark, old.overlay) == (dark, overlay):
            return old
        return Still(frame, scene.floor, patches, fittings, dark, overlay, below)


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
