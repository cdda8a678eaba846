"""The fog of war: dark where the party has never looked, dim where it has, clear where it looks now."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import shapely
from PySide6.QtCore import QRectF
from PySide6.QtGui import QBrush, QImage, QPainter, QPainterPath

from desktop.canvas.backdrop import Patch
from desktop.canvas.frame import Bounds, Frame, blank, channels, kept, path_of, tint
from maps.arrays import Floats, Ints, runs
from maps.fog import TILE, Fog, edges_of, polygons_in
from rules.view import Veil

_REMEMBERED = 0.45
"""How much of the dark is lifted from remembered ground."""
_GM_DARK = 0.33


class _Mask:
    """A fog as one image, opaque where it is set."""

    def __init__(self, fog: Fog) -> None:
        self.fog = fog
        if not fog.tiles:
            return
        places = np.array([(tile.column, tile.row) for tile in fog.tiles])
        (left, top), (columns, rows) = places.min(axis=0).tolist(), (np.ptp(places, axis=0) + 1).tolist()
        bits = np.zeros((rows, TILE, columns, TILE // 8), np.uint8)
        for tile in fog.tiles:
            bits[tile.row - top, :, tile.column - left] = np.frombuffer(tile.bits, np.uint8).reshape(TILE, -1)
        # A clear rim, so that the image's edge is smoothed like any other.
        bits = np.pad(bits.reshape(rows * TILE, -1), ((8, 8), (1, 1)))
        height, width = bits.shape[0], bits.shape[1] * 8
        image = QImage(bits.data, width, height, width // 8, QImage.Format.Format_MonoLSB)
        image.setColorTable([0, 0xFF000000])
        self._image = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
        self._box = QRectF(*(fog.pixel * pixels for pixels in (left * TILE - 8, top * TILE - 8, width, height)))

    def draw(self, painter: QPainter, opacity: float) -> None:
        if self.fog.tiles:
            painter.setOpacity(opacity)
            painter.drawImage(self._box, self._image)


@dataclass(frozen=True, eq=False)
class _Sight:
    path: QPainterPath
    bounds: Bounds
    edges: Floats

    @classmethod
    def of(cls, polygon: shapely.Polygon) -> "_Sight":
        return cls(path_of(polygon), polygon.bounds, edges_of(shapely.get_rings(polygon)))


@dataclass
class _Veiled:
    """A tile under the veil, with the sight of those who stand still already let in."""

    key: tuple[int, float, _Mask, _Mask]
    image: QImage
    sights: set[_Sight] = field(default_factory=set)


class VeilLayer:
    def __init__(self) -> None:
        self._remembered = self._revealed = _Mask(Fog())
        self._sights: dict[bytes, _Sight] = {}
        self._tiles: dict[Frame, _Veiled] = {}

    def over(self, patches: Sequence[Patch], veil: Veil, for_gm: bool) -> list[Patch]:
        """The floor as it looks through the veil. In a drag, only the mover's sight is drawn again."""
        if veil.remembered is not self._remembered.fog and veil.remembered != self._remembered.fog:
            self._remembered = _Mask(veil.remembered)
        if veil.revealed is not self._revealed.fog and veil.revealed != self._revealed.fog:
            self._revealed = _Mask(veil.revealed)
        before, self._sights = self._sights, {}
        for polygon in polygons_in(veil.visible):
            key = polygon.wkb
            self._sights[key] = before.get(key) or _Sight.of(polygon)
        still, known, self._tiles = set(before.values()), self._tiles, {}
        dark = _GM_DARK if for_gm else 1.0
        return [self._veiled(patch, known.get(patch.frame), still, dark) for patch in patches]

    def _veiled(self, patch: Patch, tile: _Veiled | None, still: set[_Sight], dark: float) -> Patch:
        x0, y0, x1, y1 = patch.frame.bounds(2)
        near = {
            sight
            for sight in self._sights.values()
            if sight.bounds[0] < x1 and sight.bounds[1] < y1 and sight.bounds[2] > x0 and sight.bounds[3] > y0
        }
        key = patch.image.cacheKey(), dark, self._remembered, self._revealed
        if tile is None or tile.key != key or not tile.sights <= near:
            tile = _Veiled(key, self._darkened(patch, dark))
        self._tiles[patch.frame] = tile
        if settled := (near & still) - tile.sights:
            _let_in(tile.image, patch, settled, dark)
            tile.sights |= settled
        image = tile.image
        if moving := near - tile.sights:
            image = image.copy()
            _let_in(image, patch, moving, dark)
        return replace(patch, image=image)

    def _darkened(self, patch: Patch, dark: float) -> QImage:
        """The tile as it would be if nobody were looking."""
        image = blank(patch.frame.width, patch.frame.height)
        image.fill(tint("#000000", dark))
        with QPainter(image) as painter:
            with kept(painter):
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOut)
                painter.setTransform(patch.frame.transform)
                self._remembered.draw(painter, _REMEMBERED)
                self._revealed.draw(painter, 1.0)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOver)
            painter.drawImage(0, 0, patch.image)
        image.reinterpretAsFormat(QImage.Format.Format_RGB32)
        return image


def _let_in(image: QImage, clear: Patch, sights: set[_Sight], dark: float) -> None:
    """A hard fill with a soft hairline round it. A pixel takes the brightest value offered, in any order."""
    with QPainter(image) as painter:
        for sight in sights:
            painter.fillPath(clear.frame.transform.map(sight.path), QBrush(clear.image))
    edges = clear.frame.pixels(np.vstack([sight.edges for sight in sights])).reshape(-1, 4)
    places, shares = _hairlines(edges - 0.5, clear.frame.width)
    bright = np.frombuffer(clear.image.constBits(), np.uint32)[places].view(np.uint8).reshape(-1, 4)
    softened = (bright * (1 - dark + dark * shares)[:, None]).astype(np.uint8).view(np.uint32).ravel() | 0xFF000000
    np.maximum.at(channels(image).view(np.uint32).ravel(), places, softened)


def _hairlines(edges: Floats, side: int) -> tuple[Ints, Floats]:
    """The pixels on each side of these lines, as indices into a square image, and how near to the line each is."""
    a, b = edges[:, :2], edges[:, 2:]
    edges = edges[((np.maximum(a, b) > -1) & (np.minimum(a, b) < side)).all(axis=1)]
    steep = np.abs(edges[:, 3] - edges[:, 1]) > np.abs(edges[:, 2] - edges[:, 0])
    u0, v0, u1, v1 = np.where(steep[:, None], edges[:, [1, 0, 3, 2]], edges).T
    first, end = np.clip(np.ceil(np.sort([u0, u1], axis=0)), 0, side).astype(np.int64)
    edge, u = runs(first, end)
    v = v0[edge] + (u - u0[edge]) * (v1 - v0)[edge] / (u1 - u0)[edge]
    across = np.floor(v).astype(np.int64) + np.array([[0], [1]])
    inside = (across >= 0) & (across < side)
    places = np.where(steep[edge], u * side + across, across * side + u)
    return places[inside], (1 - np.abs(across - v))[inside]
