"""Maps of any size that are the same on every run.

Rooms and open ground have 5 square metres to a wall, so that 2,000 walls fill 100x100 m.
"""

import math
from functools import cache
from random import Random

from maps.editing import edits
from maps.model.grid import towards
from maps.model.map import Floor, Map, Wall

SIZES = (200, 2_000, 20_000)


@cache
def rooms(count):
    """Square rooms, each with a door in its top and left sides. Half of the doors stand open."""
    rng, side = Random(count), math.sqrt(5 * count)
    across = math.ceil(math.sqrt(count / 6))
    size, walls = side / across, []
    for row in range(across):
        for column in range(across):
            for dx, dy in ((1, 0), (0, 1)):
                post = rng.uniform(0.1, 0.7)
                points = [((column + dx * t) * size, (row + dy * t) * size) for t in (0, post, post + 0.2, 1)]
                doors = (None, rng.choice(["open", "closed"]), None)
                walls += [Wall(a=points[i], b=points[i + 1], door=door) for i, door in enumerate(doors)]
    return _map(side, walls[:count])


@cache
def open_ground(count):
    """Walls of 0.5 to 2 m, scattered at all angles; some cross."""
    rng, side = Random(count), math.sqrt(5 * count)
    starts = [(rng.uniform(0, side), rng.uniform(0, side)) for _ in range(count)]
    return _map(side, [Wall(a=a, b=towards(a, rng.uniform(0, 360), rng.uniform(0.5, 2))) for a in starts])


@cache
def crates(count):
    """Square crates of 0.5 to 2 m at all angles, each of four walls. With 25 square metres to a wall, one sees far."""
    rng, side, walls = Random(count), math.sqrt(25 * count), []
    for _ in range(count // 4):
        middle = (rng.uniform(2, side - 2), rng.uniform(2, side - 2))
        turn, size = rng.uniform(0, 90), rng.uniform(0.5, 2)
        corners = [towards(middle, turn + 90 * n, size / math.sqrt(2)) for n in range(4)]
        walls += [Wall(a=corners[n - 1], b=corners[n]) for n in range(4)]
    return _map(side, walls)


KINDS = {"rooms": rooms, "open ground": open_ground}


def spots(map, count, seed=0):
    rng = Random(f"spots {seed}")
    return [(rng.uniform(0, map.width), rng.uniform(0, map.height)) for _ in range(count)]


def _map(side, walls):
    return Map(width=side, height=side, floors=(edits.add(Floor(), walls),))
