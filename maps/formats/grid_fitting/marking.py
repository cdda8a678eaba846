"""Two marks on a picture and what the GM says of them, from which its grid follows."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from maps.formats.grid_fitting.alignment import Alignment, from_corners, from_distance, steps
from maps.model.map import GridKind, Point

Method: TypeAlias = Literal["corners", "distance"]

_INSET = 0.06
"""The share of the picture that lies outside the first marks, on each side."""


@dataclass(frozen=True)
class Marking:
    """Two marks on a picture, and the squares or the metres between them."""

    marks: tuple[Point, Point]
    across: int
    down: int
    """0 is not counted: the squares are then as tall as they are wide."""
    method: Method = "corners"
    metres: float = 10.0
    guess: Alignment | None = None
    """While the GM goes along with a guess, moving a mark counts the squares again."""

    @classmethod
    def on(cls, alignment: Alignment, size: tuple[int, int], kind: GridKind = "square") -> "Marking":
        """A marking with its marks far apart on this grid."""
        step_x, step_y = steps(kind, 1)
        # Hexes come back into line with every second row or column.
        period_x, period_y = (1 if step_x == 1 else 2), (1 if step_y == 1 else 2)
        x0, x1, across = _span(alignment.offset[0], alignment.pitch_x * step_x * period_x, size[0])
        y0, y1, down = _span(alignment.offset[1], alignment.pitch_y * step_y * period_y, size[1])
        return cls(((x0, y0), (x1, y1)), across * period_x, down * period_y, guess=alignment)

    def moved(self, mark: int, to: Point, kind: GridKind) -> "Marking":
        a, b = (to, self.marks[1]) if mark == 0 else (self.marks[0], to)
        if self.guess is None:
            return replace(self, marks=(a, b))
        across = round(abs(b[0] - a[0]) / (self.guess.pitch_x * steps(kind, 1)[0]))
        # Two hexes may be half a cell apart downwards, so they are only counted across.
        down = 0 if kind.startswith("hex") else round(abs(b[1] - a[1]) / self.guess.pitch_y)
        return replace(self, marks=(a, b), across=across, down=down)

    def alignment(self, kind: GridKind, cell: float) -> Alignment:
        """The grid that the marks and counts give. Raises a `Refusal` while they make none."""
        (a, b), (step_x, step_y) = self.marks, steps(kind, 1)
        if self.method == "distance":
            found = from_distance(a, b, self.metres, cell)
        else:
            found = from_corners(a, b, self.across * step_x, self.down * step_y)
        return replace(found, offset=a) if kind.startswith("hex") else found


def _span(offset: float, pitch: float, length: int) -> tuple[float, float, int]:
    first = length * _INSET + (offset - length * _INSET) % pitch
    count = int((length * (1 - _INSET) - first) / pitch)
    if count < 1:
        first, count = offset % pitch, 1
    return first, first + count * pitch, count
