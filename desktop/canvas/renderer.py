"""Draws a whole scene. The same arguments give the same pixels, whatever was drawn before."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter

from desktop import theme
from desktop.canvas.backdrop import Backdrop, Patch
from desktop.canvas.camera import Camera
from desktop.canvas.captions import Captions
from desktop.canvas.figures import draw_figures
from desktop.canvas.frame import Frame, kept, smooth
from desktop.canvas.marks import draw_marks
from desktop.canvas.pictures import Pictures
from desktop.canvas.tokens import TokenLayer
from desktop.canvas.veil import VeilLayer
from maps.model import Floor
from rules.view import Scene


class Renderer:
    """Each window has its own, since it keeps what it drew last."""

    def __init__(self, pictures: Pictures) -> None:
        self._backdrop = Backdrop(pictures)
        self._veil = VeilLayer()
        self._tokens = TokenLayer(pictures)
        self._drawn: tuple[Frame, Floor, list[Patch]] | None = None

    def paint(
        self,
        painter: QPainter,
        scene: Scene,
        camera: Camera,
        size: QSize,
        label_turns: int = 0,
        text_scale: float = 1.0,
        rough: bool = False,
    ) -> None:
        """Fills `size` logical pixels. In mid-zoom, `rough` lets the last floor be stretched and not redrawn."""
        ratio = painter.device().devicePixelRatioF()
        frame = Frame.seen_by(camera, size, ratio, label_turns, text_scale)
        with kept(painter):
            smooth(painter)
            if painter.worldTransform().isIdentity():
                painter.scale(1 / ratio, 1 / ratio)
                self._draw(painter, scene, frame, rough)
                return
            # Drawn flat and then warped, since a perspective transform loses the holes in the veil.
            flat = QImage(frame.width, frame.height, QImage.Format.Format_RGB32)
            with QPainter(flat) as flat_painter:
                smooth(flat_painter)
                self._draw(flat_painter, scene, frame, rough)
            painter.drawImage(QRectF(0, 0, frame.width / ratio, frame.height / ratio), flat)

    def _draw(self, painter: QPainter, scene: Scene, frame: Frame, rough: bool) -> None:
        painter.setClipRect(0, 0, frame.width, frame.height, Qt.ClipOperation.IntersectClip)
        self._draw_floor(painter, scene, frame, rough)
        captions = Captions(frame)
        draw_figures(painter, frame, scene, captions)
        self._tokens.draw(painter, frame, scene.tokens, captions)
        draw_marks(painter, frame, scene.figures)
        captions.draw(painter)

    def _draw_floor(self, painter: QPainter, scene: Scene, frame: Frame, rough: bool) -> None:
        with kept(painter):
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform, False)
            if rough and self._drawn and self._drawn[1] is scene.floor and 0.6 < frame.scale / self._drawn[0].scale < 3:
                painter.fillRect(0, 0, frame.width, frame.height, theme.BACKDROP)
                painter.setTransform(self._drawn[0].transform.inverted()[0] * frame.transform, combine=True)
            else:
                patches = self._backdrop.patches(scene, frame)
                if scene.veil:
                    patches = self._veil.over(patches, scene.veil, scene.for_gm)
                self._drawn = frame, scene.floor, patches
            for patch in self._drawn[2]:
                painter.drawImage(patch.left, patch.top, patch.image)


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
    image = QImage(size * ratio, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    with QPainter(image) as painter:
        Renderer(pictures).paint(painter, scene, camera, size, label_turns, text_scale)
    return image
