"""The colour of the light on a square of floor: the ambient, and each lamp's pool with its shadows.

Light is worked out on cells of a few pixels and then enlarged. A value of 1 leaves the floor as it is by day.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter
from shapely.geometry.base import BaseGeometry

from desktop.canvas.art.fields import Field, blurred, eased, whiteness
from desktop.canvas.frame import Frame, blank, channels, painting, path_of, tint
from maps.model.map import Area, Lamp, LightLevel, Point, Prop
from maps.model.shapes import polygon
from maps.queries.fog import polygons_in
from rules.model.view import Glow

_CELL = 0.09
"""The side of a cell in metres, as near as whole pixels allow."""
_FINEST, _COARSEST = 2, 32
_RIM = 6
"""Cells beyond a tile's edge, so that a blur gives the same on both sides of it."""
_UNIT = 128
"""The byte that stands for daylight. A lamp's middle is brighter than that."""

# Blue, green and red, as in an image's memory.
_AMBIENT: dict[LightLevel, tuple[float, float, float]] = {
    "bright": (1.0, 1.0, 1.0),
    "dim": (0.80, 0.62, 0.60),
    "dark": (0.56, 0.33, 0.23),
}
_GM_AMBIENT = _AMBIENT | {"dim": (0.84, 0.71, 0.69), "dark": (0.68, 0.47, 0.37)}
_SMOKE = (0.56, 0.47, 0.43)
_BRIGHTEST = 1.98
_DRAINED = 0.35
_BLUE, _GREEN, _RED = 19, 183, 54
"""Each colour's share of luminance, out of 256."""
_BAND = 48
_LOW_SHADOW = 0.6
"""How much light a low prop takes from the ground. The rules count its shadow as lit, so it is never quite dark."""
_LONGEST_SHADOW = 1.7
"""The end of a low prop's shadow is at most this many times as far from the lamp as the prop."""
_IN_LIGHT, _ABOVE_THE_LAMP = QBrush(QColor("#ffffff")), QBrush(QColor("#b0b0b0"))
_IN_SHADOW = QBrush(tint("#000000", _LOW_SHADOW * 0.75))


@dataclass(frozen=True, eq=False)
class LitCells:
    """How strongly one lamp lights some of a tile's cells."""

    lamp: Lamp
    painted: bool
    cells: tuple[slice, slice]
    strength: Field


class LampShapes:
    """A lamp's lit ground and the shadows of the props on it, ready to be drawn into any tile."""

    def __init__(self, glow: Glow, props: Sequence[Prop]) -> None:
        self.lamp = lamp = glow.lamp
        self.ground = [path_of(part) for part in polygons_in([glow.ground])]
        outlines = [_footprint(prop.outline) for prop in props]
        reached = shapely.dwithin(glow.ground, np.array(outlines, object), 0.05)
        lit = [(prop, shape) for prop, shape, near in zip(props, outlines, reached, strict=True) if near]
        self.tops = [(path_of(part), prop.height < lamp.height) for prop, shape in lit for part in polygons_in([shape])]
        shadows = [_shadow(lamp.at, lamp.height, prop.outline, prop.height) for prop, _ in lit]
        self.shadows = [path_of(part) for part in polygons_in(shadows)]
        self.bounds: tuple[float, ...] = tuple(shapely.total_bounds([glow.ground, *(shape for _, shape in lit)]))


_footprint = lru_cache(maxsize=1024)(polygon)


@lru_cache(maxsize=1024)
def _shadow(lamp: Point, lamp_height: float, outline: tuple[Point, ...], height: float) -> BaseGeometry:
    """A prop casts no shadow from a lamp that stands on it."""
    if polygon(outline).intersects(shapely.Point(lamp)):
        return shapely.Polygon()
    stretch = lamp_height / max(lamp_height - height, lamp_height / _LONGEST_SHADOW)
    foot = np.array(outline)
    return shapely.MultiPoint(np.concatenate((foot, (foot - lamp) * stretch + lamp))).convex_hull


def cell_pixels(frame: Frame) -> int:
    """The side of a cell. It is a power of two, so that the cells of neighbouring tiles line up."""
    return int(min(_COARSEST, max(_FINEST, 2 ** round(math.log2(_CELL * frame.scale)))))


def margin_of(tile: Frame) -> int:
    """The pixels beyond a tile from which light bears on it."""
    return 2 * _RIM * cell_pixels(tile)


def _cells_of(tile: Frame) -> Frame:
    """The tile and its rim, with a pixel for each cell."""
    step = cell_pixels(tile)
    x, y = (side // step + _RIM for side in tile.origin)
    wide, high = (side // step + 2 * _RIM for side in (tile.width, tile.height))
    return replace(tile, width=wide, height=high, origin=(x, y), scale=tile.scale / step)


def pool_on(tile: Frame, shapes: LampShapes, painted: bool, for_gm: bool) -> LitCells | None:
    """One lamp's light on a tile, or None if none falls there."""
    whole, (x0, y0, x1, y1) = _cells_of(tile), shapes.bounds
    box = whole.transform.mapRect(QRectF(x0, y0, x1 - x0, y1 - y0)).adjusted(-3, -3, 3, 3)
    cut = box.intersected(QRectF(whole.rect)).toAlignedRect()
    if cut.isEmpty():
        return None
    origin = whole.origin[0] - cut.left(), whole.origin[1] - cut.top()
    cells = replace(whole, width=cut.width(), height=cut.height(), origin=origin)
    reached = _reached(cells, shapes, painted)
    if reached is None:
        return None
    place = slice(cut.top(), cut.bottom() + 1), slice(cut.left(), cut.right() + 1)
    return LitCells(shapes.lamp, painted, place, reached * _falloff(cells, shapes.lamp, painted, for_gm))


def _reached(cells: Frame, shapes: LampShapes, painted: bool) -> Field | None:
    """From 0 where the lamp's light is stopped to 1 where it falls freely, or None if it is stopped everywhere."""
    image = blank(cells.width, cells.height)
    with painting(image) as painter:
        painter.setTransform(cells.transform)
        for path in shapes.ground:
            painter.fillPath(path, _IN_LIGHT)
        # A picture has its shadows already.
        for path in () if painted else shapes.shadows:
            painter.fillPath(path, _IN_SHADOW)
        for path, under_the_lamp in shapes.tops:
            painter.fillPath(path, _IN_LIGHT if under_the_lamp or painted else _ABOVE_THE_LAMP)
    if not channels(image).any():
        return None
    # The blur's outer tail is dropped, or light would seep through walls.
    reached = np.maximum(blurred(whiteness(image), 2) * 1.33 - 0.33, 0)
    return reached if reached.any() else None


def _falloff(cells: Frame, lamp: Lamp, painted: bool, for_gm: bool) -> Field:
    """The lamp's strength by distance, with a shoulder at each radius that the rules count."""
    x, y = cells.pixel(lamp.at)
    across = ((np.arange(cells.width) + 0.5 - x) / cells.scale).astype(np.float32)
    down = ((np.arange(cells.height) + 0.5 - y) / cells.scale).astype(np.float32)[:, None]
    apart = np.sqrt(across * across + down * down)
    curve = _curve(lamp.bright / lamp.reach, painted, for_gm)
    strength: Field = curve.take((apart * np.float32((len(curve) - 1) / lamp.reach)).astype(np.intp), mode="clip")
    if lamp.cone < 360 and not painted:
        facing = math.radians(lamp.facing + 90 * cells.turns)
        ahead = (across * math.cos(facing) + down * math.sin(facing)) / np.maximum(apart, 1e-6)
        inside = 1 - np.arccos(ahead.clip(-1, 1)) / math.radians(lamp.cone / 2)
        # The GM must see where a beam ends. On the table it fades towards its sides.
        side = 0.55 if for_gm else 0.28
        strength *= side + (1.1 - side) * eased(inside * max(1.6, lamp.cone / 50)) ** 0.8
    if lamp.flicker and not painted:
        strength *= _tongues(np.arctan2(down, across) - math.radians(90 * cells.turns), apart / lamp.reach)
    return strength


def _tongues(angle: NDArray[np.floating], out: NDArray[np.floating]) -> Field:
    """A flame's uneven light. It holds still, since a resting display must use no processor."""
    waves = np.sin(5 * angle + 4 * out) + 0.7 * np.sin(8 * angle + 2 - 6 * out) + 0.5 * np.sin(13 * angle + 4)
    return np.asarray(1 + 0.085 * waves * (3 * out).clip(0, 1), np.float32)


@lru_cache(maxsize=256)
def _curve(bright: float, painted: bool, for_gm: bool) -> Field:
    """The strength from the lamp out to its reach, of which `bright` is the share that is brightly lit."""
    out = np.linspace(0, 1, 256)
    # The GM must tell bright from dim and dim from dark, so the GM's shoulders are steep.
    shoulder, rim = (0.05, 0.08) if for_gm else (0.2, 0.22)
    inner = eased((bright - out) / (2 * shoulder) + 0.5) if bright else np.zeros_like(out)
    if painted:
        strength = 1 - 0.4 * for_gm * (1 - inner)
    else:
        middle = 0.6 * np.exp(-((out / max(0.6 * bright, 0.05)) ** 2))
        # The table's dim light is well short of day, or a white lamp would look like noon.
        dim = 0.98 - 0.3 * out if for_gm else 0.86 - 0.4 * out
        strength = dim + (0.45 + middle if for_gm else 0.3 + 1.35 * middle) * inner
    return np.asarray(strength * eased((1 - out) / (0.08 if painted else rim)), np.float32)


def light_on(
    tile: Frame, ambient: LightLevel, areas: Sequence[Area], pools: Sequence[LitCells], for_gm: bool
) -> QImage:
    """All the light on a tile, with a pixel for each cell."""
    cells = _cells_of(tile)
    light, day = _ambient(cells, ambient, areas, for_gm)
    if pools:
        lamps, painted = np.zeros_like(light), np.zeros_like(light[0])
        for pool in pools:
            if pool.painted:
                np.maximum(painted[pool.cells], pool.strength, out=painted[pool.cells])
            else:
                # Light adds up by its square, so that two dim pools do not look like a bright one.
                lamps[:, *pool.cells] += _colour(pool.lamp.colour)[:, None, None] ** 2 * pool.strength**2
        # A picture's own glow is shown as it was painted, and a lamp adds nothing to daylight.
        light += (1 - light) * painted
        lamps *= 1 - day
        # The eye loses the blue of the night where a lamp is strong.
        light = np.sqrt(light * light / (1 + 2.5 * lamps.max(axis=0) * (1 - painted)) + lamps)
        light *= _BRIGHTEST / np.maximum(light.max(axis=0), _BRIGHTEST)
    image = QImage(cells.width, cells.height, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.black)
    for channel, values in enumerate(light):
        channels(image)[..., channel] = values * _UNIT + 0.5
    return image


@lru_cache(maxsize=64)
def _colour(name: str) -> Field:
    """A lamp's hue at full strength. The radii say how well it lights, so a deep colour is paled until it does."""
    given = QColor(name)
    colour = np.array((given.blue(), given.green(), given.red()), np.float32) + 1
    return np.asarray(0.14 + 0.86 * (colour / colour.max()) ** 1.25, np.float32)


def _ambient(cells: Frame, ambient: LightLevel, areas: Sequence[Area], for_gm: bool) -> tuple[Field, Field]:
    """The blue, green and red of the ambient light, and where it is daylight."""
    colours = _GM_AMBIENT if for_gm else _AMBIENT
    light = np.empty((3, cells.height, cells.width), np.float32)
    light[:] = np.reshape(colours[ambient], (3, 1, 1))
    day = np.full((1, 1), ambient == "bright", np.float32)
    for area in areas:
        image = blank(cells.width, cells.height)
        with painting(image) as painter:
            painter.setBrush(Qt.GlobalColor.white)
            painter.drawPolygon(cells.polygon(area.outline))
        if area.kind == "smoke":
            light += np.maximum(np.reshape(_SMOKE, (3, 1, 1)) - light, 0) * blurred(whiteness(image), 2)
            continue
        inside = blurred(whiteness(image), 1)
        light += (np.reshape(colours[area.light], (3, 1, 1)) - light) * inside
        day = day + ((area.light == "bright") - day) * inside
    return light, day


def drained(floor: QImage, tile: Frame, areas: Sequence[Area]) -> QImage:
    """A tile with less of its own colour, but in bright areas. A lawn under a white lamp would look like noon."""
    image, width, height = floor.copy(), floor.width(), floor.height()
    grey = _grey(channels(image).view(np.uint32)[..., 0])
    with QPainter(image) as painter:
        painter.setOpacity(_DRAINED)
        painter.drawImage(0, 0, QImage(grey.data, width, height, width, QImage.Format.Format_Grayscale8))
        painter.setOpacity(1)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(floor)
        for area in areas:
            if area.kind == "light" and area.light == "bright":
                painter.drawPolygon(tile.polygon(area.outline))
    return image


def _grey(pixels: NDArray[np.uint32]) -> NDArray[np.uint8]:
    """The luminance of each pixel, summed in its top byte. Qt takes five times as long."""
    summed = (pixels & 0xFF00FF) * np.uint32((_BLUE << 16) + _RED)
    summed += (pixels & 0xFF00) * np.uint32(_GREEN << 8)
    summed >>= 24
    return summed.astype(np.uint8)


def where_light_differs(one: QImage, other: QImage, tile: Frame) -> QRect:
    """The box round the pixels of a tile that two lights would not light alike."""
    rows, columns = np.nonzero(channels(one).view(np.uint32)[..., 0] != channels(other).view(np.uint32)[..., 0])
    if not len(rows):
        return QRect()
    # Enlarging spreads each cell into its neighbours.
    step = cell_pixels(tile)
    left, top = (int(side.min() - _RIM - 1) * step for side in (columns, rows))
    right, bottom = (int(side.max() - _RIM + 2) * step for side in (columns, rows))
    return QRect(left, top, right - left, bottom - top) & tile.rect


def lit(floor: QImage, light: QImage, tile: Frame, part: QRect) -> QImage:
    """A part of a tile under its light. `floor` is just that part."""
    step, whole = cell_pixels(tile), QImage(tile.rect.size(), QImage.Format.Format_RGB32)
    with QPainter(whole) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        # Whole rows, since Qt samples a little differently from where a clip cuts in.
        painter.setClipRect(0, part.top(), tile.width, part.height())
        painter.drawImage(QRectF(-_RIM * step, -_RIM * step, light.width() * step, light.height() * step), light)
    image = whole.copy(part)
    pixels = channels(image)
    pairs = np.multiply(pixels, 256, dtype=np.uint16)
    pairs += np.frombuffer(floor.constBits(), np.uint8).reshape(pixels.shape)
    # A band at a time, since numpy first copies each index into eight bytes.
    for top in range(0, len(pairs), _BAND):
        _shades().take(pairs[top : top + _BAND], out=pixels[top : top + _BAND], mode="wrap")
    return image


@cache
def _shades() -> NDArray[np.uint8]:
    """What each byte of light makes of each byte of the floor."""
    light, floor = np.arange(256)[:, None] / _UNIT, np.arange(256) / 255
    # Weak light dims what is pale most, so that asphalt keeps its grid. Strong light shows its colour even on black,
    # and does not burn out what is white.
    dimmed = floor * light ** (0.72 + 0.55 * floor)
    brightened = 1 - (1 - floor) * np.exp((1 - light) * (0.1 + 1.5 * floor))
    return np.asarray(np.where(light < 1, dimmed, brightened) * 255 + 0.5, np.uint8).ravel()
