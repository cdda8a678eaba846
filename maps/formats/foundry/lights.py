"""A scene's darkness, its lights, and the places that it keeps darker than the rest."""

import re
from collections.abc import Iterator
from typing import Any

import shapely

from maps.base import loose
from maps.base.words import plural
from maps.formats.foundry.canvas import Canvas, Scene, entries, facing_of
from maps.formats.foundry.regions import behaviours, outlines_on_map, region_outlines
from maps.formats.foundry.storeys import Storey, floor_of, height_of
from maps.formats.imported import Draft
from maps.model.map import FARTHEST, Area, Lamp, LightLevel

_NIGHT_FROM, _DUSK = 0.75, 0.5
_FLICKERING = ("torch", "flame")
_OVERRIDE, _BRIGHTEN, _DARKEN = 0, 1, 2
_RAISED = 0.5
"""Most lights lie at their floor's own elevation, which says nothing of how high they hang."""


def _darkness(scene: Scene) -> float:
    return loose.number(
        loose.mapping(scene, "environment").get("darknessLevel"), loose.number(scene.get("darkness"), 0)
    )


def read_ambient(scene: Scene, draft: Draft) -> LightLevel:
    """Darkness 0 does not mean lit, but authors leave it so and rely on the tokens' sight. Only a high one is night."""
    darkness, new = _darkness(scene), loose.mapping(scene, "environment", "globalLight")
    limits = loose.mapping(new, "darkness") if new else {"max": scene.get("globalLightThreshold")}
    lit = loose.is_true(new.get("enabled") if new else scene.get("globalLight")) and _within(darkness, limits)
    if lit:
        return draft.ambient("bright", "The scene's global light is on, so it opens by day.")
    if darkness >= _NIGHT_FROM:
        return draft.ambient(
            "dark", f"The scene's darkness is {darkness:g} with no global light, so it opens at night."
        )
    return draft.ambient(
        "bright", f"The scene has no global light, but its darkness is {darkness:g}, so it opens by day."
    )


def _within(darkness: float, limits: dict[str, Any]) -> bool:
    return loose.number(limits.get("min"), 0) <= darkness <= loose.number(limits.get("max"), 1)


def read_lights(
    scene: Scene, ambient: LightLevel, storeys: list[Storey], canvas: Canvas, draft: Draft
) -> Iterator[tuple[int, Lamp | Area]]:
    """Each lamp and each patch of darkness, with the id of its floor."""
    # Lamps matter only after dark, so one that burns only at some darkness is set as it would be then.
    darkness = _DUSK if ambient == "dim" else _darkness(scene) if _darkness(scene) >= _NIGHT_FROM else 1.0
    through_walls = 0
    for entry in entries(scene, "lights"):
        config = _config(entry)
        radii = [loose.number(config.get(key), 0) * canvas.unit for key in ("bright", "dim")]
        bright, dim = (min(round(abs(radius), 6), FARTHEST) for radius in radii)
        if not (reach := max(bright, dim)):
            draft.leave_out("light", which="with no reach")
            continue
        if not (at := draft.spot(canvas.place(entry), canvas.size, "light")):
            continue
        floor = floor_of(entry, storeys, canvas.unit)
        on = not loose.is_true(entry.get("hidden")) and _within(darkness, loose.mapping(config, "darkness"))
        if min(radii) < 0 or loose.is_true(config.get("negative")) or loose.number(config.get("luminosity"), 0) < 0:
            outlines = outlines_on_map(shapely.Point(at).buffer(reach, 8), canvas) if on else []
            draft.leave_out("source", not outlines, "of darkness switched off")
            yield from ((floor, Area(kind="light", outline=outline, light="dark")) for outline in outlines)
            continue
        through_walls += not loose.is_true(config.get("walls", entry.get("walls", True)))
        lamp = Lamp(at=at, bright=bright, dim=reach, on=on, facing=facing_of(entry), **_looks(config))
        storey = storeys[floor - 1]
        if _RAISED <= (height := (height_of(entry, canvas.unit) or 0) - storey.base) < min(storey.height, FARTHEST):
            lamp = lamp.but(height=round(height, 6))
        yield floor, lamp
    if through_walls:
        draft.notices.append(f"Walls now stop {plural(through_walls, 'light')} that shone through them.")
    yield from _shaded_regions(scene, storeys, canvas)


def _config(entry: dict[str, Any]) -> dict[str, Any]:
    """A light's settings as they are laid out from version 9."""
    if isinstance(entry.get("config"), dict):
        return loose.mapping(entry, "config")
    return entry | {
        "color": entry.get("tintColor"),
        "animation": entry.get("lightAnimation"),
        "darkness": loose.mapping(entry, "darkness") or {"min": entry.get("darknessThreshold")},
        "walls": entry.get("t") != "u",
    }


def _looks(config: dict[str, Any]) -> dict[str, Any]:
    angle, colour = loose.number(config.get("angle"), 360), loose.text(config.get("color")).lower()
    return {
        "cone": angle if 0 < angle < 360 else 360,
        "flicker": loose.mapping(config, "animation").get("type") in _FLICKERING,
        **({"colour": colour} if re.fullmatch("#[0-9a-f]{6}", colour) else {}),
    }


def _shaded_regions(scene: Scene, storeys: list[Storey], canvas: Canvas) -> Iterator[tuple[int, Area]]:
    for region in entries(scene, "regions"):
        for behaviour in behaviours(region):
            if behaviour.get("type") == "adjustDarknessLevel":
                level = _adjusted(_darkness(scene), loose.mapping(behaviour, "system"))
                floor = floor_of(region, storeys, canvas.unit)
                for outline in region_outlines(region, canvas):
                    yield floor, Area(kind="light", outline=outline, light=level)


def _adjusted(darkness: float, system: dict[str, Any]) -> LightLevel:
    by, mode = loose.number(system.get("modifier"), 0), loose.number(system.get("mode"), _OVERRIDE)
    darkness = darkness * (1 - by) if mode == _BRIGHTEN else 1 - (1 - darkness) * (1 - by) if mode == _DARKEN else by
    return "dark" if darkness >= _NIGHT_FROM else "dim" if darkness >= _DUSK else "bright"
