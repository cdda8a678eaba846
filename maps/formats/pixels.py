"""The two things for which an import must decode a picture: joining tiles, and finding what is opaque."""

import io
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import shapely
from shapely import affinity

from maps.base import limits
from maps.model.map import Bounds, Picture, Point
from maps.model.shapes import Shape, ground, mended

if TYPE_CHECKING:
    from PIL.Image import Image

_MOST_PIXELS, _LONGEST_SIDE = 48_000_000, 16_000
_MASK_SIDE = 600
_SPECK = 0.25
"""In square metres. A smaller hole or island is a flaw in the picture."""


@dataclass(frozen=True)
class PictureTile:
    """A picture where a scene lays it, in metres."""

    data: bytes
    centre: Point
    size: Point
    """A negative width or height mirrors it."""
    turn: float = 0.0
    """Degrees clockwise."""
    opacity: float = 1.0

    @property
    def bounds(self) -> Bounds:
        cos, sin = abs(math.cos(math.radians(self.turn))), abs(math.sin(math.radians(self.turn)))
        (x, y), (width, height) = self.centre, map(abs, self.size)
        across, down = (width * cos + height * sin) / 2, (width * sin + height * cos) / 2
        return x - across, y - down, x + across, y + down

    @property
    def is_plain(self) -> bool:
        """Whether its picture can be used just as it came."""
        return min(self.size) > 0 and self.turn % 360 == 0 and self.opacity == 1


def joined(tiles: Sequence[PictureTile], bounds: Bounds, pixels_a_metre: float) -> tuple[bytes, int]:
    """One picture of the tiles within the bounds, later ones on top; and how many of them were damaged."""
    from PIL import Image

    left, top, right, bottom = bounds
    across, down = right - left, bottom - top
    scale = min(pixels_a_metre, math.sqrt(_MOST_PIXELS / across / down), _LONGEST_SIDE / max(across, down))
    whole = Image.new("RGBA", (max(1, round(across * scale)), max(1, round(down * scale))))
    damaged = 0
    for tile in tiles:
        # Edges are rounded, not sizes, so that neighbours meet without a seam.
        edges = (round((edge - origin) * scale) for edge, origin in zip(tile.bounds, (left, top) * 2, strict=True))
        x0, y0, x1, y1 = edges
        box = max(x0, 0), max(y0, 0), min(x1, whole.width), min(y1, whole.height)
        if box[0] >= box[2] or box[1] >= box[3]:
            continue
        if image := _decoded(tile.data):
            whole.alpha_composite(_placed(image, tile, scale, (x0, y0, x1, y1), box), box[:2])
        else:
            damaged += 1
    content = io.BytesIO()
    whole.save(content, "WEBP", quality=92, method=0)
    return content.getvalue(), damaged


def _placed(
    image: "Image", tile: PictureTile, scale: float, edges: tuple[int, int, int, int], box: tuple[int, int, int, int]
) -> "Image":
    """The part of a tile that falls in a box of the joined picture's pixels."""
    from PIL.Image import Resampling, Transform

    x0, y0, x1, y1 = edges
    width, height = tile.size[0] * scale, tile.size[1] * scale
    if tile.turn % 180 == 0:
        width, height = math.copysign(x1 - x0, width), math.copysign(y1 - y0, height)
    if (shrink := int(min(image.width / abs(width), image.height / abs(height), *image.size))) > 1:
        image = image.reduce(shrink)
    cos, sin = math.cos(math.radians(tile.turn)), math.sin(math.radians(tile.turn))
    per_x, per_y = image.width / width, image.height / height
    x, y = box[0] - (x0 + x1) / 2, box[1] - (y0 + y1) / 2
    to_source = (
        *(cos * per_x, sin * per_x, (x * cos + y * sin) * per_x + image.width / 2),
        *(-sin * per_y, cos * per_y, (y * cos - x * sin) * per_y + image.height / 2),
    )
    placed = image.transform((box[2] - box[0], box[3] - box[1]), Transform.AFFINE, to_source, Resampling.BILINEAR)
    if tile.opacity < 1:
        placed.putalpha(placed.getchannel("A").point(lambda alpha: round(alpha * tile.opacity)))
    return placed


def opaque_part(data: bytes, place: Picture) -> Shape | None:
    """The ground that a picture covers, where it lies on the map. None if none of it is transparent."""
    if not (image := _decoded(data, only_with_alpha=True)):
        return None
    alpha = image.getchannel("A")
    alpha.thumbnail((_MASK_SIDE, _MASK_SIDE))
    # A shadow painted round a building is faint, and nothing to stand on.
    opaque = np.asarray(alpha) >= 160
    if opaque.mean() > 0.995:
        return None
    rows, columns = np.nonzero(np.diff(opaque, axis=1, prepend=False, append=False))
    runs = shapely.box(columns[::2], rows[::2], columns[1::2], rows[::2] + 1)
    shape = mended(shapely.union_all(runs).simplify(0.9))
    x, y = place.width / alpha.width, place.height / alpha.height
    parts = shapely.get_parts(affinity.affine_transform(shape, (x, 0, 0, y, *place.at)))
    filled = [
        shapely.Polygon(part.exterior, [hole for hole in part.interiors if shapely.Polygon(hole).area > _SPECK])
        for part in parts
        if part.area > _SPECK
    ]
    return ground(shapely.union_all(filled))


def _decoded(data: bytes, only_with_alpha: bool = False) -> "Image | None":
    from PIL import Image, ImageOps  # Most imports decode nothing.

    Image.MAX_IMAGE_PIXELS = limits.PIXELS
    try:
        image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
        if only_with_alpha and not image.has_transparency_data:
            return None
        return ImageOps.exif_transpose(image).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
