"""Marks on the GM's map for doors that the dark would hide."""

import shapely

from maps.base.caching import by_identity
from maps.model.map import Floor
from rules.model.view import Figure, ShapeFigure

_HALF_A_LEAF = 0.04


@by_identity(2)
def doors_in_the_dark(floor: Floor) -> tuple[Figure, ...]:
    """The shut doors of a dark floor, which the GM could not otherwise find to click. Secret ones keep their colour."""
    shut = [(wall.a, wall.b) for wall in floor.walls if wall.door not in (None, "open") and not wall.secret]
    if floor.ambient != "dark" or not shut:
        return ()
    return (ShapeFigure("door", shapely.MultiLineString(shut).buffer(_HALF_A_LEAF, cap_style="flat")),)
