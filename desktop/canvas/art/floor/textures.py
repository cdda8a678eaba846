"""Seamless ground, computed from seeded noise. Each texture is four metres square."""

from collections.abc import Callable
from functools import cache, partial
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QIcon, QImage, QPainter, QTransform

from desktop.canvas.art.drawings import icon_from
from desktop.canvas.frame import Frame, blank, channels

SPAN = 4.0
_SIDE = 512
_MOST_HALVINGS, _TO_ONE_PIXEL = 4, 9

_Field: TypeAlias = NDArray[np.floating]
_X = np.arange(_SIDE, dtype=np.float32)[None, :] + 0.5
_Y = _X.T


@cache
def _grain() -> _Field:
    return np.random.default_rng(0).standard_normal((_SIDE, _SIDE), dtype=np.float32)


def _noise(seed: int, across: float, down: float | None = None) -> _Field:
    """Blotches about so many pixels in size, with a deviation of 1. Being made of whole waves, they wrap round."""
    x = np.fft.rfftfreq(_SIDE).astype(np.float32)[None, : int(2 * _SIDE / across)] * 3 * across
    y = np.fft.fftfreq(_SIDE).astype(np.float32)[:, None] * 3 * (down or across)
    chance = np.random.default_rng(seed).random((_SIDE, 2 * x.size), dtype=np.float32) - 0.5
    waves = chance.view(np.complex64) / (1 + np.square(x * x + y * y))
    waves[0, 0] = 0
    field = np.fft.irfft(np.fft.ifft(waves, axis=0), _SIDE)
    return np.asarray(field / field.std())


def _colour(name: str) -> _Field:
    colour = QColor(name)
    return np.array([colour.blue(), colour.green(), colour.red()], dtype=np.float32)[:, None, None]


def _lit(colour: _Field, light: _Field) -> _Field:
    return colour * (1 + light)


def _mixed(first: str, second: str, share: _Field) -> _Field:
    return _colour(first) + (_colour(second) - _colour(first)) * np.clip(share, 0, 1)


def _veins(field: _Field, width: float) -> _Field:
    return np.clip(1 - np.abs(field) / width, 0, 1)


def _courses(
    rows: int, columns: int, shifts: tuple[float, ...], joint: float, x: _Field = _X, y: _Field = _Y
) -> tuple[_Field, _Field]:
    """Slabs laid in rows: a number from -1 to 1 for each slab, and the light on their joints and bevels."""
    height, width = _SIDE / rows, _SIDE / columns
    row = (y // height).astype(int) % rows
    x = x + np.resize(np.array(shifts, dtype=np.float32), rows)[row] * width
    column = (x // width).astype(int) % columns
    near = np.minimum(x % width, y % height)
    far = np.minimum(width - x % width, height - y % height)
    light = -0.42 * np.clip(joint + 0.5 - np.minimum(near, far), 0, 1)
    light += 0.09 * _veins(near - joint - 1, 2.5) - 0.07 * _veins(far - joint - 1, 3.5)
    return np.random.default_rng(rows).uniform(-1, 1, (rows, columns)).astype(np.float32)[row, column], light


def _concrete() -> _Field:
    cracks = _veins(_noise(3, 120) + 0.1 * _noise(4, 7), 0.03) * np.clip(_noise(5, 110) - 0.7, 0, 1)
    return _lit(_colour("#62666c"), 0.022 * _noise(1, 45) + 0.014 * _noise(2, 6) + 0.018 * _grain() - 0.2 * cracks)


def _asphalt() -> _Field:
    grit = np.clip(_noise(7, 1.2) - 1.6, 0, 1)
    return _lit(_colour("#363940"), 0.03 * _noise(6, 50) + 0.05 * _grain() + 0.4 * grit)


def _paving() -> _Field:
    slab, joints = _courses(8, 8, (0, 0.5), 0.9)
    return _lit(_colour("#7b7973"), 0.045 * slab + 0.8 * joints + 0.02 * _noise(8, 16) + 0.02 * _grain())


def _planks(first: str = "#654630", second: str = "#82603f") -> _Field:
    board, joints = _courses(16, 2, (0, 0.45, 0.8, 0.25, 0.6, 0.1, 0.7, 0.35), 0.7)
    grain = 0.04 * _noise(9, 70, 1.5) + 0.025 * _noise(10, 90, 8)
    return _lit(_mixed(first, second, 0.5 + 0.45 * board), joints + grain)


def _tiles() -> _Field:
    tile, joints = _courses(8, 8, (0,), 0.9)
    chequer = (_X // 64 + _Y // 64) % 2
    return _lit(_mixed("#8b9a9c", "#74868b", chequer), 0.018 * tile + 0.7 * joints + 0.01 * _noise(11, 20))


def _carpet() -> _Field:
    diamond = np.abs(_X % 64 - 32) + np.abs(_Y % 64 - 32)
    pattern = 0.55 * _veins(diamond - 30, 2.5) + np.clip(5 - diamond, 0, 0.8)
    return _lit(_mixed("#4a2333", "#6d3d45", pattern), 0.045 * _grain() + 0.025 * _noise(12, 40))


def _dance_floor() -> _Field:
    lamps = np.array([_colour(name).ravel() for name in ("#272446", "#a53a92", "#2c8aa6", "#5a43b0", "#222b52")])
    lit = np.array([[1, 0, 3, 4], [4, 2, 0, 3], [3, 4, 1, 0], [0, 3, 4, 2]])
    panels = lamps.T[:, lit[(_Y // 128).astype(int), (_X // 128).astype(int)]]
    glow = np.sin(_X % 128 * np.pi / 128) ** 0.6 * np.sin(_Y % 128 * np.pi / 128) ** 0.6
    return _lit(panels, 0.5 * glow - 0.4 + _courses(4, 4, (0,), 2.5)[1] + 0.012 * _grain())


def _metal() -> _Field:
    plate, joints = _courses(4, 2, (0, 0.5), 1.1)
    slant = 1 - 2 * ((_X // 16 + _Y // 16) % 2)
    x, y = _X % 16 - 8, _Y % 16 - 8
    tread = np.clip(1.6 - np.hypot((x + slant * y) / 6, (x - slant * y) / 1.7), 0, 1)
    relief = 0.1 * tread - 0.12 * np.roll(tread, 2, axis=0) * (1 - tread)
    return _lit(_colour("#56606b"), 0.04 * plate + joints + relief + 0.02 * _noise(13, 40))


def _flagstones() -> _Field:
    x = _X + 1.1 * _noise(14, 18)
    y = _Y + 1.1 * _noise(15, 18)
    y = y + 9 * np.sin(y * 4 * np.pi / _SIDE)
    stone, joints = _courses(6, 4, (0, 0.55, 0.2, 0.7, 0.35, 0.8), 1.8, x + 20 * np.sin(x * 2 * np.pi / _SIDE), y)
    wear = 0.035 * _noise(16, 14) + 0.02 * _grain()
    return _lit(_mixed("#565a5c", "#6f6b62", 0.5 + 0.5 * stone), 1.1 * joints + wear)


def _earth(first: str, second: str, seed: int, blades: float = 1.5) -> _Field:
    patches = _mixed(first, second, 0.5 + 0.17 * _noise(seed, 45) + 0.1 * _noise(seed + 1, 9))
    return _lit(patches, 0.045 * _noise(seed + 2, 1.5, blades))


def _water(deep: str, shallow: str) -> _Field:
    ripples = _veins(_noise(20, 50, 14), 0.16) * np.clip(_noise(21, 36), 0, 1)
    return _lit(_mixed(deep, shallow, 0.5 + 0.18 * _noise(22, 70, 35)), 0.26 * ripples)


_RECIPES: dict[str, Callable[[], _Field]] = {
    "concrete": _concrete,
    "asphalt": _asphalt,
    "paving": _paving,
    "planks": _planks,
    "tiles": _tiles,
    "carpet": _carpet,
    "dance_floor": _dance_floor,
    "metal": _metal,
    "flagstones": _flagstones,
    "grass": partial(_earth, "#46633a", "#61793f", 30, 4),
    "dirt": partial(_earth, "#5f4b37", "#7a6448", 33),
    "rubble": partial(_earth, "#4d4944", "#6f685e", 36),
    "forest": partial(_earth, "#263f2a", "#365233", 39),
    "marsh": lambda: _lit(_mixed("#56643f", "#41666a", 3 * _noise(42, 44, 20) - 1), 0.03 * _noise(43, 2)),
    "hills": partial(_earth, "#737c45", "#8c894f", 45),
    "mountains": partial(_earth, "#66625a", "#807869", 48),
    "plains": partial(_earth, "#848c4b", "#a19e59", 51, 4),
    "road": partial(_earth, "#96805c", "#ab966e", 54),
    "bridge": lambda: _planks("#7b6347", "#9a8160").transpose(0, 2, 1),
    "water": partial(_water, "#2c6278", "#3b7c8e"),
    "river": partial(_water, "#33708f", "#4489a3"),
    "lake": partial(_water, "#285c80", "#336f92"),
    "sea": partial(_water, "#1b4066", "#24547b"),
    "smoke": lambda: _lit(_colour("#b4b8bf"), 0.13 * _noise(57, 70) + 0.04 * _noise(58, 20)),
}


@cache
def texture(name: str, halvings: int = 0) -> QImage:
    """The image of a texture, halved in size so many times."""
    if halvings:
        side = _SIDE >> halvings
        return texture(name, halvings - 1).scaled(side, side, mode=Qt.TransformationMode.SmoothTransformation)
    image = blank(_SIDE, _SIDE).convertToFormat(QImage.Format.Format_RGB32)
    for channel, values in enumerate(_RECIPES[name]()):
        channels(image)[..., channel] = np.clip(values, 0, 255)
    return image


def texture_brush(name: str, frame: Frame, enlarged: float = 1.0) -> QBrush:
    """A brush fixed to the map, so that a pattern runs on from one area to the next."""
    span = SPAN * enlarged
    halvings = max(0, int(np.log2(_SIDE / (span * frame.scale)) + 0.3))
    if halvings > _MOST_HALVINGS:
        # So small a repeat would show as a weave.
        return QBrush(texture(name, _TO_ONE_PIXEL).pixelColor(0, 0))
    brush = QBrush(texture(name, halvings))
    step = span / (_SIDE >> halvings)
    left, top, _, _ = frame.bounds()
    # Starting from a nearby repeat keeps Qt's fixed-point texture coordinates in range.
    brush.setTransform(QTransform(step, 0, 0, step, left - left % span, top - top % span) * frame.transform)
    return brush


def draw_swatch(name: str, painter: QPainter, side: int) -> None:
    brush = QBrush(texture(name, 1))
    brush.setTransform(QTransform.fromScale(side / 128, side / 128))
    painter.setBrush(brush)
    painter.drawRoundedRect(QRectF(0, 0, side, side), side / 8, side / 8)


@cache
def texture_icon(name: str) -> QIcon:
    return icon_from(partial(draw_swatch, name))
