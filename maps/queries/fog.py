"""Remembered ground: a bitmap for a floor, in immutable tiles that snapshots share."""

import base64
import math
import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, TypeAlias

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from pydantic import BeforeValidator, Field, PlainSerializer, field_validator
from shapely.geometry.base import BaseGeometry

from maps.base.arrays import Bools, Floats, Ints, Objects, runs
from maps.base.frozen import Frozen
from maps.model.map import FARTHEST, Map, Point

TILE = 128
"""Pixels along the side of a tile."""

_FINEST = 0.05
_PIXELS_ACROSS_A_MAP = 2048
_FIRST, _LAST = -8, 39  # Tiles that may exist, each way: well beyond the map, yet 5 MB at the most.
_TILE_BYTES = TILE * TILE // 8
_BLANK = bytes(_TILE_BYTES)
_WORD = np.dtype("<u8")
_WORDS_A_TILE = TILE // 64
_ONES = np.uint64(2**64 - 1)
_CROSSINGS_AT_ONCE = 20_000

_Place: TypeAlias = tuple[int, int]


def _checked(saved: object) -> object:
    if not isinstance(saved, str | bytes):
        return saved
    inflater = zlib.decompressobj()
    try:
        deflated = base64.b64decode(saved, validate=True) if isinstance(saved, str) else saved
        bits = inflater.decompress(deflated, _TILE_BYTES + 1)
    except (ValueError, zlib.error):
        bits = b""
    if len(bits) != _TILE_BYTES or not inflater.eof:
        raise ValueError("the remembered ground is damaged")
    return zlib.compress(bits)


def _as_text(deflated: bytes) -> str:
    return base64.b64encode(deflated).decode("ascii")


@lru_cache(maxsize=1024)
def _inflated(deflated: bytes) -> bytes:
    return zlib.decompress(deflated)


class Tile(Frozen):
    """One square of a bitmap of ground."""

    column: Annotated[int, Field(ge=_FIRST, le=_LAST)]
    row: Annotated[int, Field(ge=_FIRST, le=_LAST)]
    bits: Annotated[bytes, Field(repr=False), BeforeValidator(_checked), PlainSerializer(_as_text, when_used="json")]
    """Row after row; the lowest bit of a byte is its leftmost pixel. Deflated, since undo keeps every version."""


_ALL_FIELDS = set(Tile.model_fields)


def _tile(place: _Place, bits: bytes) -> Tile:
    # Left to itself, pydantic gives each tile its own set of field names, which is as large as the bits.
    return Tile.model_construct(_ALL_FIELDS, column=place[0], row=place[1], bits=zlib.compress(bits))


class GroundBitmap(Frozen):
    """Some of a floor's ground, such as all that the party has seen, with a bit for each pixel."""

    pixel: Annotated[float, Field(ge=0.001, le=FARTHEST)] = _FINEST
    """The side of a pixel in metres. A pixel is set when its centre was covered."""
    tiles: tuple[Tile, ...] = ()

    @field_validator("tiles", mode="before")
    @classmethod
    def _few_enough(cls, tiles: object) -> object:
        if isinstance(tiles, list | tuple) and len(tiles) > (_LAST - _FIRST + 1) ** 2:
            raise ValueError("there is more remembered ground than any map has")
        return tiles


def pixel_for(battle_map: Map) -> float:
    """The side of a map's fog pixels: 5 cm on a map of up to 100 m, doubling as the map does."""
    needed = max(battle_map.width, battle_map.height) / _PIXELS_ACROSS_A_MAP
    return _FINEST * 2.0 ** max(0, math.ceil(math.log2(max(needed / _FINEST, 1))))


def with_shapes(fog: GroundBitmap, shapes: Iterable[BaseGeometry], pixel: float) -> GroundBitmap:
    """The fog with these shapes added; the very same object if they add nothing."""
    return _painted(fog, shapes, pixel, add=True)


def without_shapes(fog: GroundBitmap, shapes: Iterable[BaseGeometry], pixel: float) -> GroundBitmap:
    """The fog with these shapes rubbed out; the very same object if it had none of them."""
    return _painted(fog, shapes, pixel, add=False)


def contains(fog: GroundBitmap, point: Point) -> bool:
    return bool(contains_each(fog, [point])[0])


def contains_each(fog: GroundBitmap, points: ArrayLike) -> Bools:
    """One answer for each row of x and y."""
    pixels = np.floor(np.asarray(points, dtype=float).reshape(-1, 2) / fog.pixel).astype(np.int64)
    # The rim of this table, like each missing tile, points at a blank one.
    wanted = np.zeros((_LAST - _FIRST + 3,) * 2, dtype=bool)
    columns, rows = np.clip(pixels // TILE - _FIRST + 1, 0, len(wanted) - 1).T
    wanted[columns, rows] = True
    numbers, found = np.zeros(wanted.shape, dtype=np.intp), [_BLANK]
    for tile in fog.tiles:
        if wanted[place := (tile.column - _FIRST + 1, tile.row - _FIRST + 1)]:
            numbers[place] = len(found)
            found.append(_inflated(tile.bits))
    bits = np.frombuffer(b"".join(found), np.uint8).reshape(-1, TILE, TILE // 8)
    x, y = (pixels % TILE).T
    return np.asarray((bits[numbers[columns, rows], y, x // 8] >> (x % 8)) & 1, dtype=np.bool_)


def cutting(fog: GroundBitmap, columns: Ints, rows: Ints) -> Bools:
    """The pixels at which these rows cross these columns. Both are in rising order."""
    pixels = np.zeros((len(rows), len(columns)), bool)
    edges = np.arange(_FIRST, _LAST + 2) * TILE
    lefts, tops = np.searchsorted(columns, edges).tolist(), np.searchsorted(rows, edges).tolist()
    for tile in fog.tiles:
        column, row = tile.column - _FIRST, tile.row - _FIRST
        if lefts[column] < lefts[column + 1] and tops[row] < tops[row + 1]:
            across, down = slice(*lefts[column : column + 2]), slice(*tops[row : row + 2])
            lines = np.frombuffer(_inflated(tile.bits), np.uint8).reshape(TILE, -1)[rows[down] % TILE]
            pixels[down, across] = np.unpackbits(lines, axis=1, bitorder="little")[:, columns[across] % TILE]
    return pixels


def _painted(fog: GroundBitmap, shapes: Iterable[BaseGeometry], pixel: float, add: bool) -> GroundBitmap:
    start = _resampled(fog, pixel)
    old = {(tile.column, tile.row): tile for tile in start.tiles}
    changed: dict[_Place, Tile | None] = {}
    for place, cover in _rasterised(shapes, pixel):
        before = _inflated(old[place].bits) if place in old else _BLANK
        words = np.frombuffer(before, _WORD)
        after = (words | cover if add else words & ~cover).tobytes()
        if after != before:
            changed[place] = None if after == _BLANK else _tile(place, after)
    if not changed:
        return fog
    return start.but(tiles=tuple(tile for _, tile in sorted((old | changed).items()) if tile))


def _resampled(fog: GroundBitmap, pixel: float) -> GroundBitmap:
    """The same ground in pixels of another size, for a map that has been resized."""
    if fog.pixel == pixel:
        return fog
    ratio = fog.pixel / pixel

    def under(index: int) -> range:
        return range(max(_FIRST, math.floor(index * ratio)), min(_LAST + 1, math.ceil((index + 1) * ratio)))

    places = {(column, row) for tile in fog.tiles for column in under(tile.column) for row in under(tile.row)}
    centres = np.indices((TILE, TILE))[::-1].reshape(2, -1).T + 0.5
    tiles = []
    for column, row in sorted(places):
        inside = contains_each(fog, (centres + np.array([column, row]) * TILE) * pixel)
        if inside.any():
            tiles.append(_tile((column, row), np.packbits(inside, bitorder="little").tobytes()))
    return GroundBitmap(pixel=pixel, tiles=tuple(tiles))


def polygons_in(shapes: Iterable[BaseGeometry]) -> Iterator[shapely.Polygon]:
    """Every polygon among the shapes, however they are nested."""
    for shape in shapes:
        if not isinstance(shape, shapely.Polygon):
            yield from polygons_in(getattr(shape, "geoms", ()))
        elif not shape.is_empty:
            yield shape


def edges_of(lines: Objects) -> Floats:
    """A row of x0, y0, x1, y1 for each edge of these rings or lines."""
    points, ring = shapely.get_coordinates(lines, return_index=True)
    edges: Floats = np.hstack([points[:-1], points[1:]])[ring[:-1] == ring[1:]]
    return edges


def edges_round(polygon: shapely.Polygon) -> Floats:
    """The edges of its outline and of its holes."""
    if shapely.get_num_interior_rings(polygon):
        return edges_of(shapely.get_rings(polygon))
    points = shapely.get_coordinates(polygon)
    return np.concatenate((points[:-1], points[1:]), axis=1)


def _rasterised(shapes: Iterable[BaseGeometry], pixel: float) -> Iterator[tuple[_Place, NDArray[np.uint64]]]:
    polygons = list(polygons_in(shapes))
    if not polygons:
        return
    bounds = np.floor(shapely.total_bounds(polygons) / pixel / TILE)
    left, top, right, bottom = np.clip(bounds, _FIRST, _LAST).astype(int).tolist()
    columns, rows = right - left + 1, bottom - top + 1
    words = np.zeros((rows * TILE, columns * _WORDS_A_TILE), _WORD)
    rings, polygon = shapely.get_rings(polygons, return_index=True)
    points, ring = shapely.get_coordinates(rings, return_index=True)
    points = points / pixel - np.array([left, top]) * TILE - 0.5
    joined = (ring[:-1] == ring[1:]).nonzero()[0]
    _fill(words, np.concatenate((points[joined].T, points[joined + 1].T)), polygon[ring[joined]])
    tiles = words.reshape(rows, TILE, columns, _WORDS_A_TILE).transpose(2, 0, 1, 3).reshape(columns, rows, -1)
    for column, row in np.argwhere(tiles.any(axis=2)).tolist():
        yield (left + column, top + row), tiles[column, row]


def _fill(words: NDArray[np.uint64], edges: Floats, polygon: Ints) -> None:
    """Sets the pixels inside polygons. Each column of `edges` is an edge, and `polygon` says whose, in rising order."""
    height, width = words.shape
    first, end = np.clip(np.ceil((np.minimum(edges[1], edges[3]), np.maximum(edges[1], edges[3]))), 0, height)
    first, end = first.astype(np.int64), end.astype(np.int64)

    # Whole polygons are taken together, but not so many that the arrays grow large.
    batch = (np.bincount(polygon, end - first).cumsum() // _CROSSINGS_AT_ONCE)[polygon]
    limits = [0, *((batch[1:] != batch[:-1]).nonzero()[0] + 1).tolist(), len(batch)]
    for start, stop in pairwise(limits):
        edge, y = runs(first[start:stop], end[start:stop])
        if len(edge):
            ax, ay, bx, by = edges[:, start:stop].take(edge, axis=1)
            x = np.clip(np.ceil(ax + (y - ay) * (bx - ax) / (by - ay)), 0, width * 64).astype(np.int64)
            _set_between(words, *_merged_spans(polygon[start:stop][edge], y, x))


def _merged_spans(polygon: Ints, y: Ints, x: Ints) -> tuple[Ints, Ints]:
    """From where polygons' edges cross rows of pixels: the y and x at which their union begins or ends."""
    # In order along a row, a polygon's crossings enter it and leave it by turns. A stable sort is the quick one
    # here, since each edge's crossings are in order already.
    crossings = np.sort(polygon << 32 | y << 16 | x, kind="stable").astype(np.uint32)
    enters, leaves = np.sort(crossings[::2], kind="stable"), np.sort(crossings[1::2], kind="stable")
    gap = (enters[1:] > leaves[:-1]).nonzero()[0]
    ends = np.concatenate((enters[:1], leaves[gap], enters[gap + 1], leaves[-1:])).astype(np.int64)
    return ends >> 16, ends & 0xFFFF


def _set_between(words: NDArray[np.uint64], y: Ints, x: Ints) -> None:
    """Sets the pixels between these ends of spans, 64 at a time: each end flips the rest of its row."""
    top, bottom, width = y.min(), y.max() + 1, words.shape[1]
    # A flip starts inside one word and is whole from the next; both are written as differences along the row.
    flips = np.zeros((bottom - top, width + 2), _WORD)
    part, word = _ONES << (x & 63).astype(np.uint64), (y - top) * (width + 2) + (x >> 6)
    np.bitwise_xor.at(flips.ravel(), word, part)
    np.bitwise_xor.at(flips.ravel(), word + 1, ~part)
    words[top:bottom] |= np.bitwise_xor.accumulate(flips, axis=1)[:, :width]
