"""Sight through several floors the slow and obvious way: one ray at a time, sharing no code with the real thing."""

from maps.editing import edits
from maps.model.map import Floor, Map, Prop, Slab, Wall, Window
from tests.support.floors.storeys import box, walls_round
from tests.support.oracles.brute_force import crossing

SIZE = 24


class Block:
    """Three random floors, both as a map and as bare upright and level rectangles."""

    def __init__(self, random):
        self.random, self.upright, self.level = random, [], []
        self.heights = [0.0, random.uniform(2.6, 4), random.uniform(6.5, 8)]
        self.slabs = [[], *([self._box(6, 14), self._box(2, 6)] for _ in range(2))]
        self.map = Map(width=SIZE, height=SIZE, floors=tuple(self._floor(number) for number in range(3)))

    def _box(self, least, most):
        width, height = self.random.uniform(least, most), self.random.uniform(least, most)
        left, top = self.random.uniform(0, SIZE - width), self.random.uniform(0, SIZE - height)
        return box(left, top, left + width, top + height)

    def spot(self):
        return (self.random.uniform(0, SIZE), self.random.uniform(0, SIZE))

    def _floor(self, number):
        random, base = self.random, self.heights[number]
        ceiling = (*self.heights, base + 3)[number + 1]
        walls = walls_round(self.slabs[number][0], window=Window())[:3] if number else []
        for _ in range(2):
            kind = random.choice([{}, {"top": 1.0}, {"window": Window()}, {"material": "glass"}, {"bottom": 1.2}])
            walls.append(Wall(a=self.spot(), b=self.spot(), **kind))
        crate = Prop(outline=self._box(1, 2), height=random.uniform(0.5, 2.4))
        self.upright += [(side.a, side.b, base, base + crate.height) for side in walls_round(crate.outline)]
        for wall in (wall for wall in walls if wall.material != "glass"):
            bottom, top = base + wall.bottom, base + wall.top if wall.top else ceiling
            bands = [(bottom, base + 0.9), (base + 2.1, top)] if wall.window else [(bottom, top)]
            self.upright += [(wall.a, wall.b, *band) for band in bands]
        self.level.append((base, self.slabs[number]))
        slab = Slab(rings=tuple(self.slabs[number])) if number else Slab()
        return edits.add(Floor(id=number + 1, elevation=base, slab=slab), [*walls, crate])

    def clear(self, eye, eye_z, point, z):
        for a, b, bottom, top in self.upright:
            way = crossing(eye, point, a, b)
            if way is not None and bottom <= eye_z + way * (z - eye_z) < top:
                return False
        for height, rings in self.level:
            if min(eye_z, z) < height < max(eye_z, z):
                way = (height - eye_z) / (z - eye_z)
                x, y = (start + way * (end - start) for start, end in zip(eye, point, strict=True))
                if sum(x0 < x < x1 and y0 < y < y1 for (x0, y0), _, (x1, y1), _ in rings) % 2:
                    return False
        return True
