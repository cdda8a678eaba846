"""Day, dusk and night: the ambient light of all the floors above ground at once."""

from maps.height.levels import levels
from maps.model.map import Floor, LightLevel, Map

TIMES: dict[LightLevel, str] = {"bright": "Day", "dim": "Dusk", "dark": "Night"}


def under_the_sky(on: Map) -> list[Floor]:
    """The floors whose light follows the time of day, lowest first. A cellar keeps its own, unless all are cellars."""
    return [level.floor for level in levels(on) if level.elevation >= 0] or list(on.floors)


def time_of_day(on: Map) -> LightLevel:
    return under_the_sky(on)[0].ambient


def with_time_of_day(on: Map, ambient: LightLevel) -> Map:
    for floor in under_the_sky(on):
        if floor.ambient != ambient:
            on = on.with_floor(floor.but(ambient=ambient))
    return on
