"""A two-storey house with a yard, for tests of height."""

from maps.editing import edits, heights
from maps.model.map import Floor, Map, Wall, Window

YARD, UPSTAIRS = 1, 2


def box(left, top, right, bottom):
    return ((left, top), (right, top), (right, bottom), (left, bottom))


def walls_round(outline, **traits):
    return [Wall(a=a, b=b, **traits) for a, b in zip(outline, (*outline[1:], outline[0]), strict=True)]


def two_storeys(broken=False):
    """The house runs from (2, 2) to (10, 18). Upstairs, at 3 m, its east wall has a window from y = 9 to 11."""
    north, _, south, west = walls_round(box(2, 2, 10, 18))
    east = [
        Wall(a=(10, 2), b=(10, 9)),
        Wall(a=(10, 9), b=(10, 11), window=Window(broken=broken)),
        Wall(a=(10, 11), b=(10, 18)),
    ]
    below = edits.add(Floor(id=YARD), walls_round(box(2, 2, 10, 18)))
    above = edits.add(Floor(id=UPSTAIRS, name="Upstairs"), [north, *east, south, west])
    return heights.slab_from_walls(Map(width=50, height=20, floors=(below, above)), UPSTAIRS)


def gallery():
    """A hall with a gallery at 3 m along its west side, as far as x = 6, behind a railing."""
    railing = Wall(a=(6, 0), b=(6, 20), top=1.0, material="railing")
    hall = Map(floors=(Floor(id=YARD), edits.add(Floor(id=UPSTAIRS, name="Gallery"), [railing])))
    return heights.cut_slab(hall, UPSTAIRS, box(6, 0, 30, 20))


def with_things(on, floor_id, *things):
    return on.with_floor(edits.add(on.floor(floor_id), things))
