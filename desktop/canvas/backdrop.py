"""The floor as the window shows it, pieced together from tiles that outlast a pan or an edit elsewhere."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

import numpy as np
from PySide6.QtGui import QImage

from desktop.canvas.areas import enlargement
from desktop.canvas.floor_tile import Contents, Setting, floor_tile
from desktop.canvas.frame import Bounds, Frame
from desktop.canvas.pictures import Pictures
from desktop.canvas.props import canopy_width
from maps.model import Area, Floor, Label, Point, Prop, Stairs, Wall
from rules.view import Scene

_TILE = 384
_CROWDED = 1000
_SPILL = 1.0
"""Metres by which a shadow, a thick wall or a soft edge may pass the thing's own outline."""
_SPILL_DOTS = 26
_LABEL_DOTS = 220
_T = TypeVar("_T")


@dataclass(frozen=True)
class Patch:
    """A tile of the floor, and the pixel of the window at which it starts."""

    left: int
    top: int
    frame: Frame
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
        found = np.flatnonzero((x0 <= box[2]) & (y0 <= box[3]) & (x1 >= box[0]) & (y1 >= box[1]))
        return tuple(map(self._things.__getitem__, found.tolist()))


def _round(points: tuple[Point, ...], margin: float = 0.0) -> Bounds:
    xs, ys = zip(*points, strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def _wall_bounds(wall: Wall) -> Bounds:
    (ax, ay), (bx, by), swing = wall.a, wall.b, math.dist(wall.a, wall.b) if wall.door == "open" else 0.0
    return min(ax, bx) - swing, min(ay, by) - swing, max(ax, bx) + swing, max(ay, by) + swing


def _prop_bounds(prop: Prop) -> Bounds:
    # Art that is turned against its outline fills a larger box.
    x0, y0, x1, y1 = _round(prop.outline)
    return _round(prop.outline, canopy_width(prop) * 0.7 if prop.kind == "tree" else max(x1 - x0, y1 - y0) / 2)


class Backdrop:
    def __init__(self, pictures: Pictures) -> None:
        self._pictures = pictures
        self._areas = _Layer[Area](lambda area: _round(area.outline))
        self._stairs = _Layer[Stairs](lambda stairs: _round(stairs.outline))
        self._props = _Layer(_prop_bounds)
        self._walls = _Layer(_wall_bounds)
        self._labels = _Layer[Label](lambda label: _round((label.at,)))
        self._tiles: dict[Frame, tuple[Contents, QImage]] = {}
        self._shown: tuple[Frame, Setting, Floor] | None = None
        self._patches: list[Patch] = []

    def patches(self, scene: Scene, frame: Frame) -> list[Patch]:
        """Tiles that cover the frame. Each keeps its very image for as long as nothing in it changes."""
        shown = frame, self._setting(scene, frame), scene.floor
        if shown != self._shown:
            if self._shown and self._shown[1] != shown[1]:
                self._tiles = {}
            self._hold(scene.floor, shown[1])
            self._patches = self._pieced(frame, shown[1])
        self._shown = shown
        return self._patches

    def _setting(self, scene: Scene, frame: Frame) -> Setting:
        floor = scene.floor
        image = self._pictures.image(floor.picture.name, floor.picture.width * frame.scale) if floor.picture else None
        picture, key = (floor.picture, image.cacheKey()) if image else (None, 0)
        return Setting(scene.width, scene.height, scene.grid, floor.ground, scene.for_gm, picture, key, image)

    def _hold(self, floor: Floor, setting: Setting) -> None:
        self._areas.hold(floor.areas)
        self._stairs.hold(floor.stairs)
        self._props.hold(floor.props)
        painted = setting.picture and not setting.for_gm
        # The picture shows plain walls already, so learning of one need not redraw a tile.
        self._walls.hold(tuple(wall for wall in floor.walls if wall.door or wall.damage) if painted else floor.walls)
        self._labels.hold(floor.labels)

    def _pieced(self, frame: Frame, setting: Setting) -> list[Patch]:
        (x, y), tiles, patches = frame.origin, {}, []
        # From far off one tile would hold thousands of walls, and opening a door would redraw them all.
        share = min(1, (_TILE / frame.scale) ** 2 / (setting.width * setting.height))
        side = _TILE if len(self._walls) * share < _CROWDED else _TILE // 3
        for top in range(-(-y % side), frame.height, side):
            for left in range(-(-x % side), frame.width, side):
                part = replace(frame, width=side, height=side, origin=(x - left, y - top))
                contents, known = self._contents(part, setting), self._tiles.get(part)
                image = known[1] if known and known[0] == contents else floor_tile(part, setting, contents)
                tiles[part] = contents, image
                patches.append(Patch(left, top, part, image))
        self._tiles = tiles
        return patches

    def _contents(self, frame: Frame, setting: Setting) -> Contents:
        box = frame.bounds(_SPILL * frame.scale + _SPILL_DOTS * frame.dot)
        return Contents(
            self._areas.within(frame.bounds(2 * enlargement(setting.grid) * frame.scale + _SPILL_DOTS * frame.dot)),
            self._stairs.within(box),
            self._props.within(box),
            self._walls.within(box),
            self._labels.within(frame.bounds(_LABEL_DOTS * frame.dot)),
        )
