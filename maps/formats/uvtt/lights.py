"""Universal VTT's lights and ambient colour, in and out. Its colours are AARRGGBB."""

import re
from collections.abc import Callable
from typing import Any

from maps.base import limits, loose
from maps.formats.imported import Draft
from maps.model.map import FARTHEST, Floor, Lamp, LightLevel, Point

_DUSK_BELOW, _NIGHT_BELOW = 0.75, 0.4
_AMBIENT_COLOURS: dict[LightLevel, str] = {"bright": "ffffffff", "dim": "ff8c8ca0", "dark": "ff303048"}


def read_lamps(
    document: dict[str, Any], place: Callable[[object], Point | None], cell: float, size: Point, draft: Draft
) -> list[Lamp]:
    """A light has one radius. As in Foundry, the inner half of it is bright."""
    painted = loose.is_true(loose.mapping(document, "environment").get("baked_lighting"))
    lamps = []
    for entry in map(loose.mapping, loose.items(document.get("lights"))):
        reach = min(round(loose.number(entry.get("range"), 0) * cell, 6), FARTHEST)
        if reach <= 0:
            draft.leave_out("light", which="with no reach")
        elif at := draft.spot(place(entry.get("position")), size, "light"):
            colour = _rgb(entry.get("color"))
            lamp = Lamp(at=at, bright=reach / 2, dim=reach, painted=painted)
            lamps.append(lamp.but(colour=f"#{colour}") if colour else lamp)
    limits.check(draft.file, len(lamps), limits.LAMPS, "lights on a floor")
    return lamps


def read_ambient(document: dict[str, Any], has_lamps: bool, draft: Draft) -> LightLevel:
    """White is the authors' default and no proof of daylight, so with lamps about it is only a guess."""
    red, green, blue = bytes.fromhex(_rgb(loose.mapping(document, "environment").get("ambient_light")) or "ffffff")
    brightness = (0.3 * red + 0.59 * green + 0.11 * blue) / 255
    if brightness < _NIGHT_BELOW:
        return draft.ambient("dark", "The file's ambient light is dark, so it opens at night.")
    if brightness < _DUSK_BELOW:
        return draft.ambient("dim", "The file's ambient light is shaded, so it opens at dusk.")
    return draft.ambient("bright", "The file has lights but no darkness, so it opens by day." if has_lamps else "")


def _rgb(value: object) -> str | None:
    found = re.fullmatch("#?(?:[0-9a-f]{2})?([0-9a-f]{6})", loose.text(value).lower())
    return found[1] if found else None


def written(floor: Floor, cell: float, squares: Callable[[Point], object]) -> dict[str, Any]:
    """The format has no cones and no switches: a lamp that shines goes all round, and any other stays behind."""
    lamps = [lamp for lamp in floor.lamps if lamp.shining and lamp.reach > 0]
    baked = all(lamp.painted for lamp in lamps) and (bool(lamps) or floor.ambient == "bright")
    return {
        "environment": {"baked_lighting": baked, "ambient_light": _AMBIENT_COLOURS[floor.ambient]},
        "lights": [
            {
                "position": squares(lamp.at),
                "range": round(lamp.reach / cell, 6),
                "intensity": 1,
                "color": "ff" + lamp.colour[1:].lower(),
                "shadows": True,
            }
            for lamp in lamps
        ],
    }
