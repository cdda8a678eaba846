"""The floor below, as it shows through the open air of the one in view: lit, under its own fog, and dimmed."""

from collections.abc import Iterator
from dataclasses import replace

import shapely
from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath
from shapely.geometry.base import BaseGeometry

from desktop.canvas.art.floor import props, walls
from desktop.canvas.art.floor.doors import draw_doors
from desktop.canvas.art.soft import softened
from desktop.canvas.frame import INK, Frame, blank, painting, pen, tint
from desktop.canvas.layers.floors import Floors
from desktop.canvas.layers.light import LightLayer
from desktop.canvas.layers.overlay import OverlayLayer
from desktop.canvas.sprite import Sprite, draw_sprites
from maps.base.caching import by_identity
from maps.geometry.movement import sides_of
from maps.model.map import Floor
from maps.model.shapes import polygon
from maps.queries.fog import polygons_in
from maps.queries.light import is_daylight
from rules.model.view import Scene

_HAZE = "#0a1020"
_DIMMED, _DIMMED_AT_NIGHT = 0.36, 0.2
"""At night the floor below is dimmed less, or its bright light would be taken for dim."""
_SHADOW, _SHADOW_BLUR = 0.9, 0.3
"""The width in metres of the shadow along the slab's edge, and how far it is blurred."""
_BLOCK = 128
_OVERHANG = 1.5
"""Metres from the edge within which a wall, a door or a prop may hang over it."""


class BelowLayer:
    """Draws what lies under a scene's open air as one sprite, and keeps it while nothing there changes."""

    def __init__(self, floors: Floors) -> None:
        self._floors = floors
        self._hanging = LightLayer()
        self._overlay = OverlayLayer()
        self._deeper: BelowLayer | None = None
        self._opening: tuple[object, QImage, QImage] | None = None
        self._parts: tuple[object, ...] = ()
        self._sprites: list[Sprite] = []

    def prepare(self, scene: Scene, frame: Frame) -> Iterator[object]:
        """Draws the slow parts of `sprites` in short pieces."""
        if (below := scene.below) and not _box(scene, frame).isEmpty():
            yield from self._floors.of(below).prepare(below, frame)
            yield from self._next_down().prepare(below, frame)
            yield self.sprites(scene, frame)

    def sprites(self, scene: Scene, frame: Frame) -> list[Sprite]:
        """What goes over the scene's own floor and fog. It is the very same list for as long as nothing changes."""
        below, air, box = scene.below, scene.open_air, _box(scene, frame)
        if below is None or air is None or box.isEmpty():
            if self._sprites:
                self._parts, self._sprites = (), []
            return self._sprites

        layers = self._floors.of(below)
        unlit = layers.backdrop.patches(below, frame)
        patches, fittings = layers.light.patches(below, unlit), layers.light.fittings(below, frame)
        dark, overlay = layers.fog.dark(frame, unlit, below), self._overlay.overlay(below, frame)
        deeper = self._next_down().sprites(below, frame)
        edge = _at_the_edge(scene.floor, air)
        hanging = self._hanging.fittings(replace(scene, floor=edge), frame)
        part = _whole_blocks(frame, box)
        cut, shade = self._cut_and_shade(scene, edge, air, part)
        corner = QPoint(*frame.origin) - QPoint(*part.origin)
        parts = patches, fittings, dark, overlay, deeper, hanging, cut
        if list(map(id, parts)) == list(map(id, self._parts)):
            return self._sprites

        image = blank(box.width(), box.height())
        with QPainter(image) as painter:
            painter.translate(-box.topLeft())
            draw_sprites(painter, [*(Sprite(patch.left, patch.top, patch.image) for patch in patches), *fittings], box)
            if dark:
                dark.draw(painter, box)
            draw_sprites(painter, deeper, box)
            painter.drawImage(corner, shade)
            draw_sprites(painter, overlay.sprites, box)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
            painter.drawImage(corner, cut)
        self._parts, self._sprites = parts, [Sprite(box.left(), box.top(), image), *hanging]
        return self._sprites

    def _next_down(self) -> "BelowLayer":
        self._deeper = self._deeper or BelowLayer(self._floors)
        return self._deeper

    def _cut_and_shade(self, scene: Scene, edge: Floor, air: BaseGeometry, part: Frame) -> tuple[QImage, QImage]:
        by_day = scene.below is not None and is_daylight(scene.below.floor)
        asked = part, air, edge.walls, edge.props, edge.picture, scene.for_gm, by_day
        if self._opening is None or self._opening[0] != asked:
            self._opening = asked, _cut(part, air, edge, scene.for_gm), _shade(part, air, scene, by_day)
        return self._opening[1:]


def _whole_blocks(frame: Frame, box: QRect) -> Frame:
    """A frame round the box that is fixed to the map, and so serves again through a short pan."""
    left, top = (
        (side - origin) // _BLOCK * _BLOCK for side, origin in zip((box.x(), box.y()), frame.origin, strict=True)
    )
    width, height = ((side // _BLOCK + 2) * _BLOCK for side in (box.width(), box.height()))
    return replace(frame, width=width, height=height, origin=(-left, -top))


def _box(scene: Scene, frame: Frame) -> QRect:
    """The pixels round the open air."""
    if scene.open_air is None:
        return QRect()
    left, top, right, bottom = scene.open_air.bounds
    whole = frame.transform.mapRect(QRectF(left, top, right - left, bottom - top))
    return whole.intersected(QRectF(frame.rect)).toAlignedRect()


@by_identity(8)
def _at_the_edge(floor: Floor, air: BaseGeometry) -> Floor:
    """The floor with only what is in or beside its open air, and so must stay in front of the floor below."""
    lines = [shapely.LineString((wall.a, wall.b)) for wall in floor.walls]
    near = shapely.dwithin(air, lines, _OVERHANG).tolist() if lines else []
    return floor.but(
        walls=tuple(wall for wall, is_near in zip(floor.walls, near, strict=True) if is_near),
        props=tuple(prop for prop in floor.props if air.intersects(polygon(prop.outline))),
        lamps=tuple(lamp for lamp in floor.lamps if shapely.intersects_xy(air, *lamp.at)),
        switches=tuple(switch for switch in floor.switches if shapely.intersects_xy(air, *switch.at)),
    )


def _cut(frame: Frame, air: BaseGeometry, edge: Floor, for_gm: bool) -> QImage:
    """Opaque where the floor below shows: the open air, less what hangs over it."""
    image, path = blank(frame.width, frame.height), QPainterPath()
    for part in polygons_in([air]):
        path.addPath(frame.path(part))
    with painting(image) as painter:
        painter.fillPath(path, Qt.GlobalColor.black)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOut)
        for prop in edge.props:
            if edge.picture is None or props.has_art(prop):
                props.draw_prop(painter, frame, prop, {})
        if edge.picture is None:
            walls.draw_walls(painter, frame, walls.runs_of(edge.walls, joined=True))
        elif for_gm:
            walls.mark_walls(painter, frame, walls.runs_of(edge.walls, joined=True))
        draw_doors(painter, frame, edge.walls, for_gm)
    return image


def _shade(frame: Frame, air: BaseGeometry, scene: Scene, by_day: bool) -> QImage:
    """The haze over the floor below, and the shadow of the slab's edge on it."""
    image = blank(frame.width, frame.height)
    image.fill(tint(_HAZE, _DIMMED if by_day else _DIMMED_AT_NIGHT))
    edges = sides_of(air.boundary - shapely.box(0, 0, scene.width, scene.height).boundary)
    with painting(image) as painter, softened(painter, frame, _SHADOW_BLUR, 0.6) as shadow:
        shadow.setPen(pen(INK, _SHADOW * frame.scale))
        shadow.drawLines(frame.lines(edges))
    return image
