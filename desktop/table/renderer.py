"""Makes the picture that a display shows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QRegion, QTransform

from desktop.canvas.effects.moving_renderer import MovingRenderer
from desktop.canvas.frame import Frame, kept, painting, smooth, tint
from desktop.canvas.pictures import Pictures
from desktop.table.banners import banners
from desktop.table.edge_arrows import arrow_sprites
from desktop.table.edge_room import EdgeRoom
from desktop.table.handout import handout_image
from desktop.table.inset import InsetRenderer
from desktop.table.pattern import draw_pattern
from desktop.table.profile import Profile, width_of
from desktop.table.seats import seat_sprites
from maps.model.grid import snap_corner
from maps.model.map import Point
from rules.model.framing import Framing
from rules.model.inset import Inset
from rules.model.seats import Seat
from rules.model.view import Scene, Token

_SMALLEST_DOT = 0.8
_DOTS_DOWN = 960
"""Lettering is sized as if the display were this many pixels high."""


@dataclass(frozen=True)
class TableFrame:
    """What the table is to show: a scene, the point at its middle, and any notice."""

    scene: Scene
    centre: Point | None
    """None fits the whole map."""
    notice: str = ""
    inset: Inset | None = None
    seats: tuple[Seat, ...] = ()
    handout: str = ""
    """The name of a picture that is shown in place of all the rest."""


class _Layout(NamedTuple):
    """While this stays the same, only what changes in the scene needs painting."""

    size: QSize
    inside: QRect
    warp: QTransform
    without_map: bool


class TableRenderer:
    """Draws the table's picture, with its banners, margins and keystone.

    Each window has its own, since a renderer keeps what it drew last.
    """

    def __init__(self, pictures: Pictures) -> None:
        self._renderer = MovingRenderer(pictures)
        self._pictures = pictures
        self._inset = InsetRenderer(pictures)
        self._flat = QImage()
        """The picture before keystone, a handout or the test pattern. With none, the renderer paints for itself."""
        self._layout = _Layout(QSize(), QRect(), QTransform(), False)

    def image(self, table_frame: TableFrame | None, profile: Profile, size: QSize) -> QImage:
        """A picture to keep."""
        self.draw(table_frame, profile, size)
        image = QImage(size, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            self.paint(painter, image.rect())
        return image

    def prepare(self, table_frame: TableFrame, profile: Profile, size: QSize) -> Iterator[object]:
        """Does the slow parts of `draw` in short pieces. What is painted does not change."""
        camera, room = profile.camera(size, table_frame.scene, table_frame.centre), profile.inside(size).size()
        frame = Frame.seen_by(camera, room, 1.0, profile.label_turns, dot_of(size))
        yield from self._renderer.prepare(_under_miniatures(table_frame, profile), frame)
        yield from self._inset.prepare(table_frame.inset, frame)

    def draw(self, table_frame: TableFrame | None, profile: Profile, size: QSize) -> QRegion:
        """Draws a frame, or for None the test pattern, and gives the pixels that have changed."""
        inside, warp, whole = profile.inside(size), profile.keystone(size), QRegion(QRect(QPoint(), size))
        layout = _Layout(size, inside, warp, without_map=table_frame is None or bool(table_frame.handout))
        if table_frame is None:
            self._flat, self._layout = _pattern(profile, size, dot_of(size)), layout
            return whole
        if table_frame.handout:
            self._flat, self._layout = handout_image(table_frame.handout, self._pictures, profile, size), layout
            return whole
        self._compose(table_frame, profile, size, dot_of(size))
        same, self._layout = layout == self._layout, layout
        changed = self._renderer.changed.translated(inside.topLeft())
        if warp.isIdentity():
            self._flat = QImage()
            return changed if same else whole
        patching = same and not self._flat.isNull()
        self._flatten(inside.size(), patching)
        return _rows_of(changed.boundingRect(), warp, size) if patching else whole

    @property
    def effects(self) -> MovingRenderer:
        """Where to `hold` a frame and `play` cues. To move through them, use this renderer's own `seek`."""
        return self._renderer

    def seek(self, time: float) -> None:
        """Draws the action as it is so many seconds from its start. Any pixel may change."""
        self._renderer.seek(time)
        if not (self._layout.without_map or self._layout.warp.isIdentity()):
            self._flatten(self._layout.inside.size(), patching=False)

    def paint(self, painter: QPainter, area: QRect) -> None:
        """Paints these device pixels of the last that was drawn."""
        (size, inside, warp, _), ratio = self._layout, painter.device().devicePixelRatioF()
        with kept(painter):
            painter.scale(1 / ratio, 1 / ratio)
            if inside.size() != size or not warp.isIdentity():
                painter.fillRect(area, Qt.GlobalColor.black)
            if not self._flat.isNull():
                smooth(painter)
                painter.setTransform(warp, combine=True)
                painter.drawImage(inside.topLeft(), self._flat)
        if self._flat.isNull() and warp.isIdentity():
            self._renderer.paint(painter, area.translated(-inside.topLeft()), inside.topLeft())

    def _flatten(self, size: QSize, patching: bool) -> None:
        flat = self._flat if patching else QImage(size, QImage.Format.Format_RGB32)
        changed = self._renderer.changed if patching else QRegion(flat.rect())
        # It is put back only when whole: half painted, it might lack its fog.
        self._flat = QImage()
        with QPainter(flat) as painter:
            painter.setClipRegion(changed)
            self._renderer.paint(painter, changed.boundingRect())
        self._flat = flat

    def _compose(self, table_frame: TableFrame, profile: Profile, size: QSize, dot: float) -> None:
        scene, room, turns = table_frame.scene, profile.inside(size).size(), profile.label_turns
        camera = profile.camera(size, scene, table_frame.centre)
        frame, shown = Frame.seen_by(camera, room, 1.0, turns, dot), _under_miniatures(table_frame, profile)
        fixed = [
            *self._inset.sprites(table_frame.inset, scene, frame),
            *arrow_sprites(scene.tokens, camera, room, turns, dot),
        ]
        edges = EdgeRoom.round(shown, frame, fixed)
        seats = seat_sprites(table_frame.seats, profile.seats, edges, dot)
        wanted = [
            f"{seat.name}: {dice}" for seat in table_frame.seats if seat.name not in seats for dice in seat.dice_wanted
        ]
        over = [*fixed, *seats.values(), *banners(scene, table_frame.notice, wanted, edges, turns, dot)]
        self._renderer.compose(shown, frame, over=over, brightness=profile.brightness)


def dot_of(size: QSize) -> float:
    """The device pixels for each nominal pixel of lettering on a display of this size."""
    return max(_SMALLEST_DOT, min(size.width(), size.height()) / _DOTS_DOWN)


def _rows_of(changed: QRect, warp: QTransform, size: QSize) -> QRegion:
    """Whole rows, since Qt samples a warped picture a little differently from where a clip cuts in."""
    if changed.isEmpty():
        return QRegion()
    box = warp.mapRect(changed.adjusted(-2, -2, 2, 2))
    return QRegion(0, box.top() - 1, size.width(), box.height() + 2)


def _pattern(profile: Profile, size: QSize, dot: float) -> QImage:
    image = QImage(profile.inside(size).size(), QImage.Format.Format_RGB32)
    with painting(image) as painter:
        draw_pattern(painter, profile, profile.pitch(size), image.size(), dot)
        painter.fillRect(image.rect(), tint("#000000", 1 - profile.brightness))
    return image


def _under_miniatures(table_frame: TableFrame, profile: Profile) -> Scene:
    """No token is smaller than a real base, which would cover its rings and its facing."""
    scene = table_frame.scene
    if table_frame.centre is None:
        # The miniatures stay where they were, so the overview draws everyone.
        return replace(scene, tokens=tuple(replace(token, miniature=False) for token in scene.tokens))
    if profile.scale_by == "fit":
        return scene
    return replace(scene, tokens=_no_smaller_than(profile.base(scene.grid.cell), scene.tokens))


@lru_cache(maxsize=2)
def _no_smaller_than(base: float, tokens: tuple[Token, ...]) -> tuple[Token, ...]:
    return tuple(replace(token, size=max(token.size, base)) for token in tokens)


def centre_on(scene: Scene, span: tuple[float, float], points: list[Point]) -> Point:
    """A place for the table that holds these points if it can, and wastes no room beyond the map's edge."""

    def along(axis: int, side: float) -> float:
        values = [point[axis] for point in points] or [side / 2]
        middle = (min(values) + max(values)) / 2 if max(values) - min(values) < span[axis] else fmean(values)
        return side / 2 if span[axis] >= side else min(max(middle, span[axis] / 2), side - span[axis] / 2)

    return snap_corner(scene.grid, (along(0, scene.width), along(1, scene.height)))


def first_centre(scene: Scene, profile: Profile, size: QSize) -> Point:
    """The point on which the table first centres.

    It holds every token if it can, and at least the one whose go it is.
    """
    span = profile.span(size, scene.grid.cell)
    centre = centre_on(scene, span, [token.at for token in scene.tokens])
    acting = [token.at for token in scene.tokens if token.acting]
    held = all(abs(at[axis] - centre[axis]) < span[axis] / 2 for at in acting for axis in (0, 1))
    return centre if held else centre_on(scene, span, acting)


def table_image(scene: Scene, pictures: Pictures, size: QSize, framing: Framing, diagonal: float | None) -> QImage:
    """What a display of that size and diagonal shows at an inch to the square; with no diagonal, the whole map."""
    if pictures.busy:
        pictures.wait()
    profile = Profile(scale_by="fit") if diagonal is None else Profile().but(width=width_of(diagonal, size))
    return TableRenderer(pictures).image(
        TableFrame(scene, framing.centre or first_centre(scene, profile, size)), profile, size
    )
