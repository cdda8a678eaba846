"""What every importer gives back, and the steps that they share."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeAlias

from maps.errors import FileProblem
from maps.formats import pictures
from maps.model import FARTHEST, Map, Picture, Point
from maps.words import plural

Kind: TypeAlias = Literal["uvtt", "foundry", "picture"]
Segment: TypeAlias = tuple[Point, Point]

USUAL_CELL = 1.5
"""The square of most bought maps, in metres."""

_HAIR = 1e-6
_SMALLEST = 0.001


@dataclass(frozen=True)
class Imported:
    map: Map
    pictures: dict[str, bytes]
    name: str
    kind: Kind
    notices: tuple[str, ...] = ()
    """What was left out or assumed, a sentence each."""
    cell_assumed: bool = False
    """Neither the file nor the caller said how long a square is, so the GM should be asked."""
    missing_picture: str | None = None
    """The name of a picture that was not found, or the file's own stem if it names none."""
    other_scenes: tuple[str, ...] = ()
    assumptions: tuple[str, ...] = ()
    """Those of the notices that an answer from the GM would do away with."""


@dataclass
class Draft:
    """An import under way. It keeps account of all that does not reach the map."""

    file: Path
    cell: float | None = None
    """The caller's length for a square."""
    chosen_picture: bytes | None = None
    """The caller's picture, for where the file's own is missing."""
    notices: list[str] = field(default_factory=list)
    _pictures: dict[str, bytes] = field(default_factory=dict)
    _left_out: Counter[tuple[str, str]] = field(default_factory=Counter)
    _assumptions: list[str] = field(default_factory=list)
    _cell_assumed: bool = False
    _missing_picture: str | None = None

    def given_cell(self, why: str = "The file gives no length for a square") -> float:
        """The length of a square, for a file that has none."""
        if self.cell is not None:
            return self.cell
        self._cell_assumed = True
        self.assume(f"{why}, so a square is taken as {USUAL_CELL:g} m.")
        return USUAL_CELL

    def assume(self, notice: str) -> None:
        self.notices.append(notice)
        self._assumptions.append(notice)

    def leave_out(self, noun: str, count: int = 1, which: str = "") -> None:
        self._left_out[noun, which] += count

    def check_extent(self, *lengths: float) -> None:
        if not all(_SMALLEST <= length <= FARTHEST for length in lengths):
            cause = f"the map or its squares would be under 1 mm or over {FARTHEST / 1000:,g} km across."
            raise FileProblem(self.file, cause)

    def picture(self, data: bytes | None, wanted: str, size: Point) -> Picture | None:
        """Stretches a picture over the map, or notes that it is missing."""
        if not (data := data or self.chosen_picture):
            self._missing_picture = self._missing_picture or wanted or self.file.stem
            what = f"The picture “{wanted}” is not beside the file" if wanted else "The file comes with no picture"
            self.assume(f"{what}, so the ground is plain.")
            return None
        pictures.size_of(data, self.file)
        name = pictures.name_for(data)
        self._pictures[name] = data
        return Picture(name=name, width=size[0], height=size[1])

    def on_map(self, a: Point | None, b: Point | None, size: Point, noun: str = "wall") -> Segment | None:
        """The part of a wall that lies on the map."""
        if a is None or b is None or max(map(abs, a + b)) > FARTHEST**2:
            self.leave_out(noun, which="with unreadable ends")
        elif _is_dot(a, b):
            self.leave_out(noun, which="of no length")
        elif segment := _clip(a, b, size):
            return segment
        else:
            self.leave_out(noun, which="off the map")
        return None

    def finish(self, map_: Map, kind: Kind, name: str = "", other_scenes: tuple[str, ...] = ()) -> Imported:
        counts = [f"{plural(count, noun)} {which}".strip() for (noun, which), count in self._left_out.items() if count]
        notices = dict.fromkeys(self.notices + [f"Left out: {', '.join(counts)}."] * bool(counts))
        return Imported(
            map=map_,
            pictures=self._pictures,
            name=name or self.file.stem.encode(errors="replace").decode(),
            kind=kind,
            notices=tuple(notices),
            cell_assumed=self._cell_assumed,
            missing_picture=self._missing_picture,
            other_scenes=other_scenes,
            assumptions=tuple(self._assumptions),
        )


def _is_dot(a: Point, b: Point) -> bool:
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) < 10 * _HAIR


def _clip(a: Point, b: Point, size: Point) -> Segment | None:
    """A wall along the map's very edge counts as on it."""
    start, end = 0.0, 1.0
    for first, last, extent in zip(a, b, size, strict=True):
        if max(first, last) < -_HAIR or min(first, last) > extent + _HAIR:
            return None
        if min(first, last) < -_HAIR or max(first, last) > extent + _HAIR:
            enters, leaves = sorted((-first / (last - first), (extent - first) / (last - first)))
            start, end = max(start, enters), min(end, leaves)

    def point(share: float) -> Point:
        x, y = round(a[0] + (b[0] - a[0]) * share, 6), round(a[1] + (b[1] - a[1]) * share, 6)
        return min(max(0.0, x), size[0]), min(max(0.0, y), size[1])

    segment = point(start), point(end)
    return segment if start < end and not _is_dot(*segment) else None
