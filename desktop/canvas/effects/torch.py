"""The light that a walker carries. Like a flash, it only brightens the picture that the display ends on."""

import math

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QRadialGradient

from desktop.canvas.art.fields import blurred, whiteness
from desktop.canvas.effects.flash import brightened
from desktop.canvas.effects.people import on_the_way
from desktop.canvas.frame import Frame, blank, channels, painting, path_of, tint
from maps.model.map import Point
from maps.queries.fog import polygons_in
from rules.model.cues import Timed, Torch

_CELL = 0.16
"""The side in metres of the cells on which the beam is worked out."""
_FADE = 0.12
_TORCHLIGHT = ((0.06, 2.0, 0.56), (0.07, 3.8, 0.74), (0.07, 4.6, 0.62))
_DARK, _LIT = 30, 85
"""Ground up to the first brightness takes all of a torch's light, and from the second on it takes none."""


def _by_torchlight(ground: QImage, frame: Frame) -> QImage:
    """The ground as a torch would show it. What is lit already stays as it is, or it would be bleached."""
    size = (ground.size() / max(_CELL * frame.scale, 2.0)).expandedTo(QSize(1, 1))
    small = ground.scaled(size, Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation)
    darkness = blank(size.width(), size.height())
    channels(darkness)[:] = np.interp(channels(small)[..., :3].max(axis=2), (_DARK, _LIT), (255, 0))[..., None]
    lit = brightened(ground.copy(), _TORCHLIGHT, kept_too=True)
    lit.convertTo(QImage.Format.Format_ARGB32_Premultiplied)
    with painting(lit) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
        painter.drawImage(QRectF(lit.rect()), darkness)
    with painting(ground) as painter:
        painter.drawImage(0, 0, lit)
    return ground


def beam_of(cue: Torch, at: Point, facing: float) -> QPainterPath:
    """The ground that a torch would light from here if no wall stood in the way, in metres."""
    reach, cone = cue.lamp.reach, cue.lamp.cone
    path = QPainterPath()
    path.moveTo(*at)
    path.arcTo(QRectF(at[0] - reach, at[1] - reach, 2 * reach, 2 * reach), -facing - cone / 2, cone)
    path.closeSubpath()
    return path


class MovingLight:
    """Draws a torch's beam, or a lantern's pool, wherever its bearer has got to."""

    def __init__(self, cue: Torch, ground: QImage, frame: Frame) -> None:
        self._cue, self._frame = cue, frame
        (x0, y0), (x1, y1) = np.min(cue.path, axis=0) - cue.lamp.reach, np.max(cue.path, axis=0) + cue.lamp.reach
        self._box = frame.transform.mapRect(QRectF(x0, y0, x1 - x0, y1 - y0)).toAlignedRect() & frame.rect
        self._lit = QImage() if self._box.isEmpty() else _by_torchlight(ground.copy(self._box), frame)
        self._scratch = blank(self._box.width(), self._box.height())
        self._open = [[path_of(part) for part in polygons_in([shape])] for shape in cue.open_ground]

    def draw(self, painter: QPainter, time: float) -> None:
        cue, frame = self._cue, self._frame
        strength = Timed(cue.start, cue.start + _FADE).share(time) - Timed(cue.end, cue.end + _FADE).share(time)
        at, facing = on_the_way(cue.path, cue.share(time))
        beam = beam_of(cue, at, facing)
        box = frame.transform.mapRect(beam.boundingRect()).toAlignedRect() & self._box
        if strength <= 0 or box.isEmpty():
            return
        step = max(_CELL * frame.scale, 2.0)
        cells = blank(math.ceil(box.width() / step), math.ceil(box.height() / step))
        with painting(cells) as sketch:
            sketch.scale(1 / step, 1 / step)
            sketch.translate(-box.topLeft())
            sketch.setTransform(frame.transform, combine=True)
            sketch.setClipPath(beam)
            fading = QRadialGradient(*at, cue.lamp.reach)
            fading.setStops([(0.0, tint("#ffffff", 1)), (0.5, tint("#ffffff", 0.75)), (1.0, tint("#ffffff", 0))])
            for path in self._open[round(cue.share(time) * (len(self._open) - 1))]:
                sketch.fillPath(path, fading)
        channels(cells)[:] = (blurred(whiteness(cells), 1) * (255 * strength))[..., None]

        part = QRectF(0, 0, box.width(), box.height())
        with painting(self._scratch) as mixer:
            mixer.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            mixer.setClipRect(part, Qt.ClipOperation.ReplaceClip)
            mixer.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            mixer.drawImage(QRectF(0, 0, cells.width() * step, cells.height() * step), cells)
            mixer.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
            mixer.drawImage(self._box.topLeft() - box.topLeft(), self._lit)
        painter.drawImage(box.topLeft(), self._scratch, part.toRect())
