"""Thermal sight, which ignores darkness and smoke but stops at glass."""

from maps.base.caching import by_identity
from maps.model.map import Area, Floor, Map, Prop, Wall


@by_identity(4)
def without_smoke(on: Map) -> Map:
    """The map on which to trace a shot that is aimed by thermal sight."""
    return _with_floors(on, [_without_smoke(floor) for floor in on.floors])


@by_identity(4)
def as_heat_sees(on: Map) -> Map:
    """The map with no smoke, and with a solid wall for every pane."""
    return _with_floors(on, [_without_glass(floor) for floor in without_smoke(on).floors])


def _with_floors(on: Map, floors: list[Floor]) -> Map:
    return on if all(new is old for new, old in zip(floors, on.floors, strict=True)) else on.but(floors=tuple(floors))


@by_identity(16)
def _without_smoke(floor: Floor) -> Floor:
    areas = _clear_areas(floor.areas)
    return floor if areas is floor.areas else floor.but(areas=areas)


@by_identity(16)
def _clear_areas(areas: tuple[Area, ...]) -> tuple[Area, ...]:
    clear = tuple(area for area in areas if area.kind != "smoke")
    return areas if len(clear) == len(areas) else clear


@by_identity(16)
def _without_glass(floor: Floor) -> Floor:
    if not any(map(_has_glass, floor.walls)) and not any(map(_has_glass, floor.props)):
        return floor
    walls = tuple(wall.but(window=None, material="brick") if _has_glass(wall) else wall for wall in floor.walls)
    props = tuple(prop.but(material="brick") if _has_glass(prop) else prop for prop in floor.props)
    return floor.but(walls=walls, props=props)


def _has_glass(thing: Wall | Prop) -> bool:
    return thing.material == "glass" or (isinstance(thing, Wall) and bool(thing.window and not thing.window.broken))
