"""Sight the slow and obvious way, sharing no code with the real thing."""

import math

import shapely
from shapely.ops import nearest_points

from maps.model.library import MATERIALS


def welded(walls):
    """Each wall as (wall, a, b), and a piece for each crack of up to 3 cm."""
    lines = [(wall, shapely.LineString([wall.a, wall.b])) for wall in walls if wall.a != wall.b]
    pieces = [(wall, wall.a, wall.b) for wall, _ in lines]
    for wall, line in lines:
        for _, other in lines:
            for end in map(shapely.Point, (wall.a, wall.b)) if 0 < line.distance(other) <= 0.03 else ():
                if end.distance(other) <= 0.03:
                    pieces.append((wall, end.coords[0], nearest_points(other, end)[0].coords[0]))
    return pieces


def shadow_union(segments, eye, width, height):
    """What an eye sees among solid walls: the map, less every wall's shadow."""
    far = 4 * (math.hypot(width, height) + math.hypot(*eye))
    shadows = []
    for a, b in segments:
        start, end = (math.atan2(y - eye[1], x - eye[0]) for x, y in (a, b))
        turn = math.remainder(end - start, math.tau)
        if abs(turn) > 1e-9:
            beyond = [(eye[0] + far * math.cos(t), eye[1] + far * math.sin(t)) for t in (end, start + turn / 2, start)]
            shadows.append(shapely.Polygon([a, b, *beyond]))
    return shapely.box(0, 0, width, height) - shapely.union_all(shapely.make_valid(shadows))


def crossing(eye, point, a, b):
    """How far along the line from the eye to the point the segment lies, if they cross."""
    dx, dy, ex, ey = point[0] - eye[0], point[1] - eye[1], b[0] - a[0], b[1] - a[1]
    if (across := dx * ey - dy * ex) == 0:
        return None
    way = ((a[0] - eye[0]) * ey - (a[1] - eye[1]) * ex) / across
    on = ((a[0] - eye[0]) * dy - (a[1] - eye[1]) * dx) / across
    return way if 0 < way < 1 and 0 <= on <= 1 else None


class Rays:
    """Follows one ray at a time through a floor whose props and areas are rectangles."""

    def __init__(self, floor):
        self.pieces = welded(floor.walls)
        self.roofs = [area for area in floor.areas if area.kind == "raised"]
        self.smoke = [area for area in floor.areas if area.kind == "smoke"]
        self.props = floor.props
        self.tops = {roof.id: roof.height for roof in self.roofs}
        for thing in (*self.props, *self.smoke):
            (x0, y0), _, (x1, y1), _ = thing.outline
            self.tops[thing.id] = self.ground(((x0 + x1) / 2, (y0 + y1) / 2)) + thing.height

    def ground(self, point):
        return max((roof.height for roof in self.roofs if holds(roof, point)), default=0)

    def clear(self, eye, eye_z, point, z):
        passed = 0
        for wall, a, b in self.pieces:
            way = crossing(eye, point, a, b)
            if way is not None and _hides(wall, eye, eye_z + way * (z - eye_z)):
                passed += 1 if wall.limited else 2
        solids = [*self.roofs, *self.smoke, *(prop for prop in self.props if not holds(prop, eye))]
        for solid in solids:
            top = self.tops[solid.id]
            if holds(solid, point) and z < top:
                return False
            ways = [crossing(eye, point, solid.outline[i - 1], solid.outline[i]) for i in range(4)]
            if any(way is not None and eye_z + way * (z - eye_z) < top for way in ways):
                return False
        return passed < 2


def holds(thing, point):
    (x0, y0), _, (x1, y1), _ = thing.outline
    return x0 <= point[0] <= x1 and y0 <= point[1] <= y1


def _hides(wall, eye, z):
    (ax, ay), (bx, by) = wall.a, wall.b
    return (
        wall.door != "open"
        and MATERIALS[wall.material].hides
        and wall.one_way * ((bx - ax) * (eye[1] - ay) - (by - ay) * (eye[0] - ax)) >= 0
        and wall.bottom <= z < (math.inf if wall.top is None else wall.top)
        and not (wall.window and wall.window.sill <= z < wall.window.head)
    )
