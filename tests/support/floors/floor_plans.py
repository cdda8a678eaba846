"""Small floors for the tests of geometry, by hand and at random."""

from hypothesis import strategies as st

from maps.editing import edits
from maps.geometry.floor import uncached_floor_geometry
from maps.model.map import Area, Floor, Map, Prop, Wall, Window

SIDE = 20


def rectangle(x0, y0, x1, y1):
    return ((x0, y0), (x1, y0), (x1, y1), (x0, y1))


def wall(ax, ay, bx, by, **fields):
    return Wall(a=(ax, ay), b=(bx, by), **fields)


def walls_round(x0, y0, x1, y1, **fields):
    corners = rectangle(x0, y0, x1, y1)
    return [Wall(a=corners[i - 1], b=corners[i], **fields) for i in range(4)]


def prop(x0, y0, x1, y1, **fields):
    return Prop(outline=rectangle(x0, y0, x1, y1), **fields)


def area(kind, x0, y0, x1, y1, **fields):
    return Area(kind=kind, outline=rectangle(x0, y0, x1, y1), **fields)


def map_of(*things, side=SIDE):
    return Map(width=side, height=side, floors=(edits.add(Floor(), things),))


def at_night(*things, ambient="dark", side=SIDE):
    return Map(width=side, height=side, floors=(edits.add(Floor(ambient=ambient), things),))


def plan(*things, side=SIDE):
    return uncached_floor_geometry(map_of(*things, side=side), 1)


def spot(rng):
    return (rng.uniform(0, SIDE), rng.uniform(0, SIDE))


def tangle(rng, count, varied=False):
    """Walls that cross, meet, nearly meet, end on each other and lie doubled."""
    walls = []
    for _ in range(count):
        a, b = spot(rng), spot(rng)
        old = rng.choice(walls) if walls else None
        match rng.choice(["loose", "grid", "grid", "joined", "nearly", "tee", "doubled"]) if old else "loose":
            case "grid":
                a = (rng.randrange(0, 21, 2), rng.randrange(0, 21, 2))
                b = (a[0] + rng.choice([-4, 0, 0, 4, 8]), a[1] + rng.choice([-4, 0, 0, 4, 8]))
            case "joined":
                a = old.b
            case "nearly":
                a = (old.b[0] + rng.uniform(-0.03, 0.03), old.b[1] + rng.uniform(-0.03, 0.03))
            case "tee":
                a = along(old, rng.random())
            case "doubled":
                a, b = along(old, rng.choice([1, 0.7])), old.a
        walls.append(Wall(a=a, b=b, **(_variety(rng) if varied else {})))
    return walls


def along(wall, share):
    return tuple(a + share * (b - a) for a, b in zip(wall.a, wall.b, strict=True))


def _variety(rng):
    kinds = [
        *({"top": rng.uniform(0.2, 4)}, {"top": rng.uniform(0.5, 1.4)}, {"bottom": rng.uniform(0.2, 2)}),
        *({"bottom": rng.uniform(0.2, 1), "top": rng.uniform(1.1, 3)}, {"window": Window(sill=0.87)}),
        *({"one_way": rng.choice([-1, 1])}, {"limited": True}, {"limited": True}, {"limited": True}),
        *({"door": "open"}, {"door": "closed"}, {"material": rng.choice(["glass", "railing", "curtain"])}, {}),
    ]
    return rng.choice(kinds) | (rng.choice(kinds) if rng.random() < 0.2 else {})


def clutter(rng):
    """A few props, roofs and clouds of smoke."""

    def somewhere(size):
        x, y = spot(rng)
        return (x, y, x + rng.uniform(0.5, size), y + rng.uniform(0.5, size))

    things = [prop(*somewhere(3), height=rng.uniform(0.5, 3)) for _ in range(rng.randrange(4))]
    things += [area("raised", *somewhere(8), height=rng.uniform(0.3, 6)) for _ in range(rng.randrange(3))]
    return things + [area("smoke", *somewhere(4), height=rng.uniform(1, 4)) for _ in range(rng.randrange(2))]


def awkward_spots(rng, walls):
    """In the open, on a wall, on its end (often a joint) and on the grid."""
    spots = [spot(rng), along(rng.choice(walls), 0.5), rng.choice(walls).a, rng.choice(walls).b]
    return [*spots, (rng.randrange(21), rng.randrange(21))]


seeds = st.integers(0, 2**32)
