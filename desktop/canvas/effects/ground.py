"""The ground while an action is shown: each pixel changes from the old picture to the new at a time of its own.

Both pictures have been, or are about to be, on the display, so no blend of them can show a secret.
"""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from desktop.canvas.art.fields import Field, blurred, whiteness
from desktop.canvas.art.floor.doors import SWING, leaf_width, leaves_of
from desktop.canvas.effects.people import on_the_way
from desktop.canvas.effects.torch import beam_of
from desktop.canvas.frame import Frame, blank, channels, kept, paged, painting, path_of, pen
from desktop.canvas.layers.coverage import spans_of, uncovered
from desktop.canvas.renderer import Still
from maps.model.grid import towards
from maps.queries.fog import polygons_in
from rules.model.cues import Cue, SightOnTheWay, Swing, Torch

FADE = 0.14
"""The seconds that a pixel takes to change."""
_BLOCK = 64
"""The side in pixels of the squares that are blended, or copied whole, as one."""
_CELLS_ACROSS = 160
_MOST_VIEWS = 12
_SPREADS = 60.0
"""The metres a second at which sight spreads from a door."""
_STEPS = 255


def ground_of(still: Still) -> QImage:
    """The floor under its light and its fog, as one picture."""
    image = paged(still.frame.width, still.frame.height, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        still.draw_ground(painter, image.rect())
    return image


class ChangingGround:
    """Blends two pictures of the ground. What no cue accounts for changes at the time `usually`."""

    def __init__(self, before: QImage, after: QImage, frame: Frame, cues: Sequence[Cue], usually: float) -> None:
        self.before, self.after = before, after
        self._step = max(cue.end for cue in cues) / _STEPS
        self._levels = _times(frame, cues, usually, self._step)
        """When each pixel starts to change, in steps."""
        self._mask = QImage(
            self._levels.data, frame.width, frame.height, self._levels.shape[1], QImage.Format.Format_Indexed8
        )
        self._scratch = blank(frame.width, _BLOCK)
        starts = np.arange(0, frame.height, _BLOCK), np.arange(0, frame.width, _BLOCK)
        unequal = channels(before).view(np.uint32)[..., 0] != channels(after).view(np.uint32)[..., 0]
        self._differs = _by_block(np.maximum, unequal.view(np.uint8), *starts) > 0
        self._first, self._last = (
            _by_block(choose, self._levels[:, : frame.width], *starts) * self._step
            for choose in (np.minimum, np.maximum)
        )

    def changes_at(self, x: float, y: float) -> float:
        """When a pixel starts to change."""
        rows, columns = self._mask.height(), self._mask.width()
        return float(self._levels[min(max(int(y), 0), rows - 1), min(max(int(x), 0), columns - 1)]) * self._step

    def draw(self, painter: QPainter, time: float) -> None:
        left = 1 - ((time - np.arange(_STEPS + 1) * self._step) / FADE).clip(0, 1)
        self._mask.setColorTable(((left * 255).astype(np.uint32) << 24).tolist())
        old = self._differs & (time <= self._first)
        blended = self._differs & ~old & (time < self._last + FADE)
        for box in _runs(~old):
            painter.drawImage(box.topLeft(), self.after, box)
        for box in _runs(old):
            painter.drawImage(box.topLeft(), self.before, box)
        # Most squares change all at one time, and those need no mask.
        even = blended & (self._first == self._last)
        for start in np.unique(self._first[even]):
            with kept(painter):
                painter.setOpacity(1 - (time - start) / FADE)
                for box in _runs(even & (self._first == start)):
                    painter.drawImage(box.topLeft(), self.before, box)
        for box in _runs(blended & ~even):
            with QPainter(self._scratch) as mixer:
                mixer.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
                mixer.drawImage(box.left(), 0, self.before, box.left(), box.top(), box.width(), _BLOCK)
                mixer.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
                mixer.drawImage(box.left(), 0, self._mask, box.left(), box.top(), box.width(), _BLOCK)
            painter.drawImage(box.left(), box.top(), self._scratch, box.left(), 0, box.width(), _BLOCK)


def _by_block(choose: np.ufunc, values: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    bands = np.stack([choose.reduce(values[top : top + _BLOCK], axis=0) for top in rows])
    return np.asarray(choose.reduceat(bands, columns, axis=1))


def _runs(blocks: np.ndarray) -> list[QRect]:
    runs = np.argwhere(np.diff(blocks, prepend=False, append=False)).reshape(-1, 4) * _BLOCK
    return [QRect(left, top, right - left, _BLOCK) for top, left, _, right in runs.tolist()]


def _times(frame: Frame, cues: Sequence[Cue], usually: float, step: float) -> np.ndarray:
    """When each pixel starts to change, in steps."""
    shrunk = max(1, math.ceil(frame.width / _CELLS_ACROSS))
    origin = round(frame.origin[0] / shrunk), round(frame.origin[1] / shrunk)
    cells = Frame(frame.width // shrunk + 1, frame.height // shrunk + 1, origin, frame.scale / shrunk, frame.turns, 1)
    times = np.full((cells.height, cells.width), usually, np.float32)
    swings = [cue for cue in cues if isinstance(cue, Swing)]
    if swings:
        times = _from_door(cells, swings[0])
    for look in reversed([cue for cue in cues if isinstance(cue, SightOnTheWay)]):
        times = _on_the_way(cells, look, times)

    for torch in (cue for cue in cues if isinstance(cue, Torch)):
        times = _without_the_beam(cells, torch, times)

    levels = (times / step).clip(0, _STEPS).astype(np.uint8)
    if not swings and levels.min() == levels.max():
        return np.full((frame.height, frame.width + -frame.width % 4), levels[0, 0])
    small = blank(cells.width, cells.height)
    channels(small)[:] = 255
    channels(small)[..., :3] = levels[..., None]
    whole = paged(frame.width + -frame.width % 4, frame.height, QImage.Format.Format_RGB32)
    with QPainter(whole) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(QRectF(0, 0, cells.width * shrunk, cells.height * shrunk), small)
        for swing in swings:
            _without_the_leaf(painter, frame, swing, step)
    return np.ascontiguousarray(channels(whole)[..., 0])


def _from_door(cells: Frame, swing: Swing) -> Field:
    """Sight spreads from a door as it opens, and draws back to it as it shuts."""
    (ax, ay), (bx, by) = cells.pixel(swing.door.a), cells.pixel(swing.door.b)
    apart = np.hypot(np.arange(cells.width) - (ax + bx) / 2, np.arange(cells.height)[:, None] - (ay + by) / 2)
    lasts = max(swing.end - swing.start - FADE, 0.0)
    delay = np.minimum(apart / cells.scale / _SPREADS, lasts)
    return np.asarray(swing.start + (delay if swing.door.door == "open" else lasts - delay), np.float32)


def _on_the_way(cells: Frame, look: SightOnTheWay, otherwise: Field) -> Field:
    """Ground changes when it first comes into the walker's view, or first leaves it."""
    chosen = np.unique(np.linspace(0, len(look.views) - 1, _MOST_VIEWS).round().astype(int))
    hidden = np.stack(
        [
            uncovered(spans_of(look.views[index], cells), cells, 255)[: cells.height, : cells.width] > 200
            for index in chosen
        ]
    )
    differs = hidden != hidden[0]
    shares = chosen[differs.argmax(axis=0)] / max(len(look.views) - 1, 1)
    known = differs.any(axis=0).astype(np.float32)
    times = np.maximum(look.start + shares * (look.end - look.start) - FADE, look.start).astype(np.float32)
    # The fog's soft edge and a wall's face lie just outside a view, and change with the ground beside them.
    weight = blurred(known, 3)
    return np.where(weight > 0.01, blurred(times * known, 3) / np.maximum(weight, 0.01), otherwise).astype(np.float32)


def _without_the_beam(cells: Frame, torch: Torch, otherwise: Field) -> Field:
    """A carried light leaves the old picture as its bearer sets off, and joins the new one when they stop."""
    lit = []
    for share, index in ((0.0, 0), (1.0, -1)):
        image, (at, facing) = blank(cells.width, cells.height), on_the_way(torch.path, share)
        with painting(image) as painter:
            painter.setTransform(cells.transform)
            painter.setClipPath(beam_of(torch, at, facing if share else torch.lamp.facing))
            for part in polygons_in([torch.open_ground[index]]):
                painter.fillPath(path_of(part), Qt.GlobalColor.white)
        lit.append(blurred(whiteness(image), 2) > 0.02)
    return np.where(lit[1], torch.end, np.where(lit[0], torch.start, otherwise)).astype(np.float32)


def _without_the_leaf(painter: QPainter, frame: Frame, swing: Swing, step: float) -> None:
    """Each picture has the leaf at one end of its swing. Under each end the other picture shows while it moves."""
    opening = swing.door.door == "open"
    ends = ((SWING, swing.end), (0, 0.0)) if opening else ((0, swing.end), (SWING, 0.0))
    with kept(painter):
        for angle, time in ends:
            level = min(round(max(time - FADE / 2, 0) / step), _STEPS)
            painter.setPen(pen(QColor(level, level, level), 2.4 * leaf_width(frame), cap=Qt.PenCapStyle.FlatCap))
            for hinge, heading, hand, length in leaves_of(swing.door):
                tip = towards(hinge, heading + hand * angle, length + 0.05)
                painter.drawLine(QPointF(*frame.pixel(hinge)), QPointF(*frame.pixel(tip)))
