"""The floor as the window shows it, pieced together from tiles that outlast a pan or an edit elsewhere."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

import numpy as np
from PySide6.QtGui import QImage

from desktop.base.looks import looks
from desktop.canvas.art.fight_marks import REACH
from desktop.canvas.art.floor.areas import enlargement
from desktop.canvas.art.floor.doors import corners_of_door
from desktop.canvas.art.floor.props import corners_of_prop
from desktop.canvas.frame import Frame
from desktop.canvas.layers.floor_tile import Contents, TileSetting, floor_tile
from desktop.canvas.pictures import Pictures
from maps.base.caching import by_identity
from maps.model.map import Area, Bounds, Floor, Point, Prop, Stairs, Wall
from rules.model.marks import FightMark
from rules.model.view import Scene

_TILE = 384
_CROWDED = 1000
_SPARE_TILES = 6
_WALL_SPILL, _PROP_SPILL, _FLAT_SPILL = 1.0, 0.7, 0.3
"""Metres by which a thing's thickness and shadow may pass its outline. Doors and stairs cast no shadow."""
_SPILL_DOTS, _OUTLINE_DOTS = 26, 8
"""The nominal pixels to add to that, with a badge or an arrow and without."""
_T = TypeVar("_T")


@dataclass(frozen=True)
class Patch:
    """A tile of the floor, and the pixel of the window at which it starts."""

    left: int
    top: int
    frame: Frame
    image: QImage


@dataclass(frozen=True)
class _Tile:
    """A drawn tile, with all that it was drawn from."""

    frame: Frame
    setting: TileSetting
    contents: Contents
    image: QImage


class _Layer(Generic[_T]):
    """Finds the things of one kind that lie in a box."""

    def __init__(self, bounds_of: Callable[[_T], Bounds]) -> None:
        self._bounds_of = bounds_of
        self._things: tuple[_T, ...] = ()
        self._bounds = np.empty((0, 4))

    def __len__(self) -> int:
        return len(self._things)

    def hold(self, things: tuple[_T, ...]) -> None:
        if things is self._things:
            return
        if len(things) == len(self._things):
            for number, (new, old) in enumerate(zip(things, self._things, strict=True)):
                if new is not old:
                    self._bounds[number] = self._bounds_of(new)
        else:
            self._bounds = np.asfortranarray(np.reshape([self._bounds_of(thing) for thing in things], (-1, 4)), float)
        self._things = things

    def within(self, box: Bounds) -> tuple[_T, ...]:
        if not self._things:
            return ()
        x0, y0, x1, y1 = self._bounds.T
        found = ((x0 <= box[2]) & (y0 <= box[3]) & (x1 >= box[0]) & (y1 >= box[1])).nonzero()[0]
        return tuple(map(self._things.__getitem__, found.tolist()))


def box_round(points: tuple[Point, ...], margin: float = 0.0) -> Bounds:
    """The box that holds some points, with a margin."""
    xs, ys = zip(*points, strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def _wall_bounds(wall: Wall) -> Bounds:
    if wall.door:
        return box_round(corners_of_door(wall), _FLAT_SPILL)
    (ax, ay), (bx, by), spill = wall.a, wall.b, _WALL_SPILL
    return min(ax, bx) - spill, min(ay, by) - spill, max(ax, bx) + spill, max(ay, by) + spill


@by_identity(4)
def _pictured(props: tuple[Prop, ...]) -> list[Prop]:
    return [prop for prop in props if prop.picture]


def _marks_shown(scene: Scene) -> tuple[FightMark, ...]:
    return scene.marks if looks().blood else tuple(mark for mark in scene.marks if mark.kind != "blood")


class Backdrop:
    """Keeps the tiles of the floor in view, and redraws only those whose contents change."""

    def __init__(self, pictures: Pictures) -> None:
        self._pictures = pictures
        self._areas = _Layer[Area](lambda area: box_round(area.outline))
        self._stairs = _Layer[Stairs](lambda stairs: box_round(stairs.outline, _FLAT_SPILL))
        self._props = _Layer[Prop](lambda prop: box_round(corners_of_prop(prop), _PROP_SPILL))
        self._walls = _Layer(_wall_bounds)
        self._marks = _Layer[FightMark](lambda mark: box_round((mark.at,), REACH * mark.radius))
        self._tiles: dict[Frame, _Tile] = {}
        self._prepared: dict[Frame, _Tile] = {}
        self._replaced: deque[_Tile] = deque(maxlen=_SPARE_TILES)
        """The tiles that were last redrawn, as they were. They serve again after Undo, or when a door is shut."""
        self._shown: tuple[Frame, TileSetting, Floor, tuple[FightMark, ...]] | None = None
        self._patches: list[Patch] = []
        self._listed: tuple[object, list[tuple[Frame, Contents]]] = None, []

    def patches(self, scene: Scene, frame: Frame) -> list[Patch]:
        """Tiles that cover the frame. Each keeps its very image for as long as nothing in it changes."""
        shown = frame, self._setting(scene, frame), scene.floor, _marks_shown(scene)
        if shown != self._shown:
            self._patches = self._pieced(frame, shown[1], self._in_view(scene, frame, shown[1]))
        self._shown = shown
        return self._patches

    def prepare(self, scene: Scene, frame: Frame) -> Iterator[object]:
        """Draws the tiles that `patches` would lack, one at a time."""
        setting, self._prepared = self._setting(scene, frame), {}
        if (frame, setting, scene.floor, _marks_shown(scene)) != self._shown:
            for part, contents in self._in_view(scene, frame, setting):
                self._prepared[part] = self._tile(part, setting, contents)
                yield part

    def _setting(self, scene: Scene, frame: Frame) -> TileSetting:
        floor = scene.floor
        image = self._pictures.image(floor.picture.name, floor.picture.width * frame.scale) if floor.picture else None
        picture, key = (floor.picture, image.cacheKey()) if image else (None, 0)
        of_props = self._pictures.of_props(_pictured(floor.props), frame.scale)
        keys = tuple(each.cacheKey() for each in of_props.values())
        return TileSetting(
            scene.width, scene.height, scene.grid, floor.ground, scene.for_gm, picture, key, image, keys, of_props
        )

    def _in_view(self, scene: Scene, frame: Frame, setting: TileSetting) -> list[tuple[Frame, Contents]]:
        """Each tile's frame and contents. The last answer is kept, since `prepare` and `patches` both ask."""
        if (asked := (frame, setting, scene.floor, _marks_shown(scene))) != self._listed[0]:
            self._hold(scene, setting)
            self._listed = asked, [(part, self._contents(part, setting)) for part in self._parts(frame, setting)]
        return self._listed[1]

    def _hold(self, scene: Scene, setting: TileSetting) -> None:
        floor = scene.floor
        self._marks.hold(_marks_shown(scene))
        self._areas.hold(floor.areas)
        self._stairs.hold(floor.stairs)
        self._props.hold(floor.props)
        painted = setting.picture and not setting.for_gm
        # The picture shows plain walls already, so learning of one need not redraw a tile.
        self._walls.hold(tuple(wall for wall in floor.walls if wall.door or wall.damage) if painted else floor.walls)

    def _parts(self, frame: Frame, setting: TileSetting) -> list[Frame]:
        """The frame of each tile that is in view."""
        # From far off one tile would hold thousands of walls, and opening a door would redraw them all.
        share = min(1, (_TILE / frame.scale) ** 2 / (setting.width * setting.height))
        side, (x, y) = _TILE if len(self._walls) * share < _CROWDED else _TILE // 3, frame.origin
        return [
            replace(frame, width=side, height=side, origin=(x - left, y - top))
            for top in range(-(-y % side), frame.height, side)
            for left in range(-(-x % side), frame.width, side)
        ]

    def _pieced(self, frame: Frame, setting: TileSetting, in_view: list[tuple[Frame, Contents]]) -> list[Patch]:
        tiles = {part: self._tile(part, setting, contents) for part, contents in in_view}
        if self._shown and self._shown[1] == setting:
            self._replaced.extend(old for part, old in self._tiles.items() if tiles.get(part, old) is not old)
        else:
            self._replaced.clear()
        self._tiles, self._prepared, (x, y) = tiles, {}, frame.origin
        return [Patch(x - part.origin[0], y - part.origin[1], part, tile.image) for part, tile in tiles.items()]

    def _tile(self, part: Frame, setting: TileSetting, contents: Contents) -> _Tile:
        for tile in (self._tiles.get(part), self._prepared.get(part), *self._replaced):
            if tile and (tile.frame, tile.setting, tile.contents) == (part, setting, contents):
                return tile
        return _Tile(part, setting, contents, floor_tile(part, setting, contents))

    def _contents(self, frame: Frame, setting: TileSetting) -> Contents:
        box = frame.bounds(_OUTLINE_DOTS * frame.dot)
        return Contents(
            self._areas.within(frame.bounds(2 * enlargement(setting.grid) * frame.scale + _SPILL_DOTS * frame.dot)),
            self._stairs.within(box),
            self._props.within(box),
            self._walls.within(frame.bounds(_SPILL_DOTS * frame.dot)),
            self._marks.within(frame.bounds()),
        )
