"""The floor's tiles under their light, and the lamps and switches on them.

A lit tile is a finished image, so painting the night costs what painting the day does. The unlit tiles are left as
they were: whatever lights the dark for a moment can paint them over the top.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from desktop.canvas.art.floor.fittings import LampState, fitting_radius, lamp_image, switch_image
from desktop.canvas.art.light import (
    LampShapes,
    LitCells,
    drained,
    light_on,
    lit,
    margin_of,
    pool_on,
    where_light_differs,
)
from desktop.canvas.frame import Frame
from desktop.canvas.layers.backdrop import Patch, box_round
from desktop.canvas.sprite import Sprite
from maps.base.arrays import Floats, Ints
from maps.base.caching import by_identity
from maps.model.map import Area, Bounds, Lamp, LightLevel, Prop
from maps.queries.light import is_daylight
from rules.model.view import Glow, Scene


@by_identity(8)
def _tinted_areas(areas: tuple[Area, ...]) -> tuple[Area, ...]:
    """Ground with its own light, and over that any smoke, which is paler than the night round it."""
    return tuple(area for kind in ("light", "smoke") for area in areas if area.kind == kind)


@by_identity(8)
def _catching_light(props: tuple[Prop, ...], areas: tuple[Area, ...]) -> tuple[Prop, ...]:
    """The props, and each cloud as one more: smoke glows all through with the light that falls on its side."""
    clouds = [Prop(outline=area.outline, height=area.height) for area in areas if area.kind == "smoke"]
    return (*props, *clouds) if clouds else props


@dataclass(frozen=True)
class _Sources:
    """All that the light on one tile is made from."""

    ambient: LightLevel
    areas: tuple[Area, ...]
    lamps: tuple[LampShapes, ...]
    pictured: bool
    for_gm: bool


@dataclass(frozen=True, eq=False)
class _LitTile:
    sources: _Sources
    pools: dict[LampShapes, LitCells | None]
    """Those of its lamps, and those that it had before them, which serve again after Undo."""
    light: QImage
    unlit: QImage
    image: QImage


@dataclass(frozen=True)
class _Lamps:
    """The lamps that shine on a floor, each with its shapes and the box round them."""

    glows: tuple[Glow, ...] = ()
    props: tuple[Prop, ...] = ()
    shapes: dict[tuple[Glow, tuple[Prop, ...]], LampShapes] = field(default_factory=dict)
    boxes: Floats = field(default_factory=lambda: np.empty((0, 4)))
    for_undo: dict[tuple[Glow, tuple[Prop, ...]], LampShapes] = field(default_factory=dict)
    """The shapes before these."""


class LightLayer:
    """Lights the backdrop's tiles, and lights again only those on which something has changed."""

    def __init__(self) -> None:
        self._lamps = _Lamps()
        self._tiles: dict[Frame, _LitTile] = {}
        self._shown: tuple[object, list[Patch], list[Patch]] | None = None
        self._fittings: tuple[object, list[Sprite]] = None, []

    def patches(self, scene: Scene, unlit: list[Patch]) -> list[Patch]:
        """The tiles as they are lit: the very same list while nothing changes, and by day the one that was given."""
        for _ in self.prepare(scene, unlit):
            pass
        return self._shown[2] if self._shown else unlit

    def prepare(self, scene: Scene, unlit: list[Patch]) -> Iterator[object]:
        """Lights the tiles that `patches` would lack, one at a time."""
        floor = scene.floor
        if is_daylight(floor):
            self._shown, self._tiles = None, {}
            return
        asked = floor.ambient, floor.areas, floor.props, scene.glows, scene.for_gm
        if self._shown and self._shown[1] is unlit and self._shown[0] == asked:
            return
        self._hold(scene)
        lamps, tiles = self._lamps, {}
        for patch in unlit:
            old = self._tiles.get(patch.frame)
            tiles[patch.frame] = self._tiles[patch.frame] = _lit_tile(scene, patch, _sources(scene, patch, lamps), old)
            if tiles[patch.frame] is not old:
                yield patch
        patches = [Patch(patch.left, patch.top, patch.frame, tiles[patch.frame].image) for patch in unlit]
        self._tiles, self._shown = tiles, (asked, unlit, patches)

    def fittings(self, scene: Scene, frame: Frame) -> list[Sprite]:
        """The lamps and switches in the frame."""
        floor = scene.floor
        asked = frame, floor.lamps, floor.switches, floor.ambient, floor.areas, scene.glows, scene.for_gm
        if asked != self._fittings[0]:
            self._fittings = asked, _fittings(scene, frame)
        return self._fittings[1]

    def _hold(self, scene: Scene) -> None:
        old, props = self._lamps, _catching_light(scene.floor.props, scene.floor.areas)
        if (old.glows, old.props) == (scene.glows, props):
            return
        shapes = {}
        # In order of place: their order in the scene would show in how the sums are rounded.
        for glow in sorted(scene.glows, key=lambda glow: (glow.lamp.at, glow.lamp.reach, glow.lamp.colour)):
            if not glow.ground.is_empty and glow.lamp.reach:
                near = _meeting(_boxes(props), glow.ground.bounds, 0.1)
                key = glow, tuple(sorted((props[index] for index in near), key=lambda it: (it.height, it.outline)))
                shapes[key] = old.shapes.get(key) or old.for_undo.get(key) or LampShapes(*key)
        boxes = np.reshape([each.bounds for each in shapes.values()], (-1, 4))
        self._lamps = _Lamps(scene.glows, props, shapes, boxes, old.shapes)


@by_identity(8)
def _boxes(things: Sequence[Prop | Area]) -> Floats:
    return np.reshape([box_round(thing.outline) for thing in things], (-1, 4))


def _meeting(boxes: Floats, box: Bounds, margin: float = 0.0) -> Ints:
    x0, y0, x1, y1 = boxes.T
    return np.flatnonzero(
        (x0 <= box[2] + margin) & (y0 <= box[3] + margin) & (x1 >= box[0] - margin) & (y1 >= box[1] - margin)
    )


def _sources(scene: Scene, patch: Patch, lamps: _Lamps) -> _Sources:
    floor, box = scene.floor, patch.frame.bounds(margin_of(patch.frame))
    areas, shapes = _tinted_areas(floor.areas), list(lamps.shapes.values())
    return _Sources(
        floor.ambient,
        tuple(areas[index] for index in _meeting(_boxes(areas), box)),
        tuple(shapes[index] for index in _meeting(lamps.boxes, box)),
        floor.picture is not None,
        scene.for_gm,
    )


def _lit_tile(scene: Scene, patch: Patch, sources: _Sources, old: _LitTile | None) -> _LitTile:
    if old and old.sources == sources:
        if old.unlit is patch.image:
            return old
        pools, light = old.pools, old.light
    else:
        alike = old and (old.sources.pictured, old.sources.for_gm) == (sources.pictured, sources.for_gm)
        known = old.pools if old and alike else {}
        pools = {
            shapes: known[shapes]
            if shapes in known
            else pool_on(patch.frame, shapes, shapes.lamp.painted and sources.pictured, sources.for_gm)
            for shapes in sources.lamps
        }
        falling = [pool for pool in pools.values() if pool]
        light = light_on(patch.frame, sources.ambient, sources.areas, falling, sources.for_gm)
        if old and alike:
            pools |= {shapes: known[shapes] for shapes in old.sources.lamps}
    return _LitTile(sources, pools, light, patch.image, _under(light, scene, patch, sources, old))


def _under(light: QImage, scene: Scene, patch: Patch, sources: _Sources, old: _LitTile | None) -> QImage:
    """The tile under its light. What lies beyond the map's edge, and what is written on it, stay as by day."""
    frame, under = patch.frame, patch.image
    part = frame.transform.mapRect(QRectF(0, 0, scene.width, scene.height)).intersected(QRectF(frame.rect)).toRect()
    # Where only the lamps have changed, most of the tile is as it was.
    if old and old.unlit is patch.image and replace(old.sources, lamps=sources.lamps) == sources:
        part, under = part & where_light_differs(old.light, light, frame), old.image
    if part.isEmpty():
        return under
    floor = patch.image.copy(part)
    if sources.ambient == "dark" and not sources.pictured:
        origin = frame.origin[0] - part.left(), frame.origin[1] - part.top()
        floor = drained(floor, replace(frame, origin=origin), sources.areas)
    if part == frame.rect:
        return lit(floor, light, frame, part)
    image = under.copy()
    with QPainter(image) as painter:
        painter.drawImage(part.topLeft(), lit(floor, light, frame, part))
    return image


def _fittings(scene: Scene, frame: Frame) -> list[Sprite]:
    floor, radius = scene.floor, fitting_radius(frame)
    if not (floor.lamps or floor.switches):
        return []
    night, glowing = not is_daylight(floor), {glow.lamp.at for glow in scene.glows}

    def image_of(lamp: Lamp) -> QImage:
        # The party may remember a lamp as lit that has since gone out. It shows lit only while they see its light.
        shining = lamp.shining and (scene.for_gm or not night or lamp.at in glowing)
        state: LampState = "broken" if lamp.broken else "lit" if shining else "off"
        aim = round(lamp.facing + 90 * frame.turns) % 360 if lamp.cone < 360 else None
        return lamp_image(radius, lamp.colour, state, aim, shining and night and not (lamp.painted and floor.picture))

    placed = [(switch.at, switch_image(radius)) for switch in floor.switches]
    placed += [(lamp.at, image_of(lamp)) for lamp in floor.lamps]
    sprites = (Sprite.centred(*frame.pixel(at), image) for at, image in sorted(placed, key=lambda each: each[0]))
    return [sprite for sprite in sprites if sprite.box.intersects(frame.rect)]
