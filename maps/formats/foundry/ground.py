"""The picture of each storey: its background, with the tiles that lie on it."""

import math
from dataclasses import replace
from typing import Any

from maps.base import loose
from maps.formats import pictures
from maps.formats.foundry.canvas import Canvas, Scene, entries
from maps.formats.foundry.storeys import HEADROOM, Storey, floor_of, floors_listed, height_of
from maps.formats.imported import Draft
from maps.formats.pixels import PictureTile, joined
from maps.model.map import FARTHEST, Picture

_VIDEOS = (".webm", ".mp4", ".m4v", ".ogv")
_LEAST = 0.001


def read_ground(
    scene: Scene, storeys: list[Storey], canvas: Canvas, draft: Draft, by_stem: bool
) -> list[Picture | None]:
    """A picture for each storey. With `by_stem`, one named like the scene's file will do for its background."""
    laid = _tiles_by_floor(scene, storeys, canvas, draft)
    shared = loose.text(loose.mapping(scene, "background").get("src")) or loose.text(scene.get("img"))
    street = floor_of({}, storeys, canvas.unit)
    first_own = next((number for number, storey in enumerate(storeys, 1) if storey.picture), None)
    found: list[Picture | None] = []
    for number, storey in enumerate(storeys, 1):
        on_it = laid.get(number, [])
        # A storey with nothing of its own shares the scene's background.
        shares = not first_own and (number == street or not on_it)
        tiles = []
        if storey.picture or (shares and (shared or not laid)):
            reference = storey.picture or shared
            data = draft.finder.find(reference, by_stem=by_stem and first_own in (None, number))
            if data := draft.or_chosen(data, _name(reference)):
                tiles.append(_textured(_whole(data, canvas), storey.textures, canvas))
        # The widest tile is the one that a picture named like the file, or chosen by the GM, stands for.
        main = max(on_it, key=_area, default=None) if number == street and not (shared or first_own) else None
        for entry in on_it:
            data = draft.finder.find(_source(entry), by_stem=by_stem and entry is main)
            if data := draft.or_chosen(data, _name(_source(entry)), may_choose=entry is main):
                tiles.append(_tile(data, entry, canvas))
        found.append(_picture(tiles, canvas, draft))
    return found


def _name(reference: str) -> str:
    return "" if reference.startswith("data:") else pictures.file_name(reference)


def _source(entry: dict[str, Any]) -> str:
    return loose.text(loose.mapping(entry, "texture").get("src")) or loose.text(entry.get("img"))


def _area(entry: dict[str, Any]) -> float:
    return abs(loose.number(entry.get("width"), 0) * loose.number(entry.get("height"), 0))


def _tiles_by_floor(
    scene: Scene, storeys: list[Storey], canvas: Canvas, draft: Draft
) -> dict[int, list[dict[str, Any]]]:
    """The tiles that are ground, from the bottom of the pile."""

    def order(entry: dict[str, Any]) -> tuple[float, float]:
        return height_of(entry, canvas.unit) or 0, loose.number(entry.get("sort"), loose.number(entry.get("z"), 0))

    laid: dict[int, list[dict[str, Any]]] = {}
    for entry in sorted(entries(scene, "tiles"), key=order):
        floor = floor_of(entry, storeys, canvas.unit)
        if not (_source(entry) and _area(entry) and canvas.place(entry)):
            draft.leave_out("tile")
        elif loose.is_true(entry.get("hidden")) or loose.number(entry.get("alpha"), 1) <= 0:
            draft.leave_out("hidden tile")
        elif _name(_source(entry)).lower().endswith(_VIDEOS) and not draft.finder.find(_source(entry)):
            draft.leave_out("video tile")
        elif _is_overhead(entry, storeys[floor - 1], canvas):
            draft.leave_out("overhead tile")
        else:
            everywhere = storeys[0].level is not None and height_of(entry, canvas.unit) is None
            for number in floors_listed(entry, storeys) if everywhere and entry.get("levels") else [floor]:
                laid.setdefault(number, []).append(entry)
    return laid


def _is_overhead(entry: dict[str, Any], storey: Storey, canvas: Canvas) -> bool:
    """A roof or a treetop, which would hide the rooms under it. To the Levels module every floor is overhead."""
    height = height_of(entry, canvas.unit)
    if height is None:
        return loose.is_true(entry.get("overhead"))
    return height - storey.base >= HEADROOM


def _whole(data: bytes, canvas: Canvas) -> PictureTile:
    return PictureTile(data, (canvas.size[0] / 2, canvas.size[1] / 2), canvas.size)


def _tile(data: bytes, entry: dict[str, Any], canvas: Canvas) -> PictureTile:
    x, y = canvas.place(entry) or (0, 0)
    width, height = (loose.number(entry.get(key), 0) * canvas.scale for key in ("width", "height"))
    tile = PictureTile(
        data,
        centre=(x + abs(width) / 2, y + abs(height) / 2),
        size=(width, height),
        turn=loose.number(entry.get("rotation"), 0) % 360,
        opacity=min(loose.number(entry.get("alpha"), 1), 1),
    )
    return _textured(tile, loose.mapping(entry, "texture"), canvas)


def _textured(tile: PictureTile, texture: dict[str, Any], canvas: Canvas) -> PictureTile:
    """The tile scaled, turned and shifted about its middle, as its texture says."""
    scale_x, scale_y = (loose.number(texture.get(key)) or 1 for key in ("scaleX", "scaleY"))
    dx, dy = (loose.number(texture.get(key), 0) * canvas.scale for key in ("offsetX", "offsetY"))
    return replace(
        tile,
        centre=(tile.centre[0] + dx, tile.centre[1] + dy),
        size=(tile.size[0] * scale_x, tile.size[1] * scale_y),
        turn=tile.turn + loose.number(texture.get("rotation"), 0) % 360,
    )


def _picture(tiles: list[PictureTile], canvas: Canvas, draft: Draft) -> Picture | None:
    """One plain tile is kept as it came. Any others are joined, as finely as the largest of them is drawn."""
    shown = [tile for tile in tiles if _is_on_map(tile, canvas)]
    draft.leave_out("tile", len(tiles) - len(shown), "off the map")
    sizes = [pictures.size_of(tile.data, draft.file) for tile in shown]
    if not shown:
        return None
    if len(shown) == 1 and shown[0].is_plain:
        return draft.keep(shown[0].data, shown[0].bounds)
    lefts, tops, rights, bottoms = zip(*(tile.bounds for tile in shown), strict=True)
    bounds = max(min(lefts), 0), max(min(tops), 0), min(max(rights), canvas.size[0]), min(max(bottoms), canvas.size[1])
    largest, size = max(zip(shown, sizes, strict=True), key=lambda pair: abs(math.prod(pair[0].size)))
    data, damaged = joined(shown, bounds, max(size[0] / abs(largest.size[0]), 1 / canvas.scale))
    draft.leave_out("damaged picture", damaged)
    return draft.keep(data, bounds)


def _is_on_map(tile: PictureTile, canvas: Canvas) -> bool:
    if not all(_LEAST <= abs(length) <= FARTHEST for length in tile.size):
        return False
    left, top, right, bottom = tile.bounds
    return min(right, canvas.size[0]) - max(left, 0) >= _LEAST and min(bottom, canvas.size[1]) - max(top, 0) >= _LEAST
