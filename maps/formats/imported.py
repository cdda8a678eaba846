"""What every importer gives back, and the steps that they share."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal, TypeAlias, cast

from maps.base.errors import FileProblem
from maps.base.words import listed, plural
from maps.editing.openings import census
from maps.formats import pictures
from maps.formats.choices import Choices, Guess, Topic
from maps.formats.finding import PictureFinder
from maps.model.map import FARTHEST, Bounds, LightLevel, Map, Picture, Point

Kind: TypeAlias = Literal["uvtt", "foundry", "picture"]
Attitude: TypeAlias = Literal["friendly", "neutral", "hostile"]
Segment: TypeAlias = tuple[Point, Point]

USUAL_CELL = 1.5
"""The square of most bought maps, in metres."""

_HAIR = 1e-6
_SMALLEST = 0.001
_NAMED_AT_MOST = 3


@dataclass(frozen=True)
class ImportedToken:
    """Somebody whom the file puts on the map, with no statistics."""

    name: str
    floor: int
    at: Point
    facing: float
    attitude: Attitude
    hidden: bool
    squares: float
    light: Literal["", "torch", "lantern"]


@dataclass(frozen=True)
class Imported:
    """A map that has been read, with its pictures and what the GM should know of it."""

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
    guesses: tuple[Guess, ...] = ()
    left_out: tuple[str, ...] = ()
    """Such as "2 walls off the map". The last of the notices lists them too."""
    tokens: tuple[ImportedToken, ...] = ()
    first_floor: int = 1
    """The id of the floor on which to open."""

    @property
    def found(self) -> dict[str, int]:
        """How many there are of each kind of thing that reached the map, such as "door"."""
        floors = self.map.floors
        counts = {
            "floor": len(floors) if floors[1:] else 0,
            **census(wall for floor in floors for wall in floor.walls),
            "object": sum(len(floor.props) for floor in floors),
            "light": sum(len(floor.lamps) for floor in floors),
            "stairway": len({stairs.outline for floor in floors for stairs in floor.stairs}),
            "token": len(self.tokens),
            "note": sum(len(floor.labels) for floor in floors),
            "picture": len(self.pictures),
        }
        return {noun: count for noun, count in counts.items() if count}


@dataclass
class Draft:
    """An import under way. It keeps account of all that does not reach the map."""

    file: Path
    cell: float | None = None
    """The caller's length for a square."""
    choices: Choices = field(default_factory=Choices)
    chosen_picture: bytes | None = None
    """The caller's picture, for where the file's own is missing."""
    notices: list[str] = field(default_factory=list)
    pictures: dict[str, bytes] = field(default_factory=dict)
    _guesses: dict[Topic, Guess] = field(default_factory=dict)
    _left_out: Counter[tuple[str, str]] = field(default_factory=Counter)
    _assumptions: list[str] = field(default_factory=list)
    _cell_assumed: bool = False
    _missing: dict[str, None] = field(default_factory=dict)
    """The names of the pictures that were not found. An empty one is a picture that the file does not name."""

    @cached_property
    def finder(self) -> PictureFinder:
        return PictureFinder(self.file, self.choices.pictures)

    def guess(self, topic: Topic, usual: str, notice: str) -> str:
        """The GM's answer to a question that the file raises, or else the usual one, of which the notice tells."""
        answer: str | None = getattr(self.choices, topic)
        self._guesses[topic] = Guess(topic, answer or usual, "" if answer else notice)
        return answer or usual

    def ambient(self, usual: LightLevel, notice: str) -> LightLevel:
        return cast(LightLevel, self.guess("ambient", usual, notice))

    def slabs_are_shaped(self) -> bool:
        notice = "An upper floor is taken to end at the edge of its picture or at its outer walls."
        return self.guess("slabs", "shaped", notice) == "shaped"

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
        data = self.or_chosen(data, wanted)
        return self.keep(data, (0, 0, *size)) if data else None

    def or_chosen(self, data: bytes | None, wanted: str, may_choose: bool = True) -> bytes | None:
        """A picture that was found, or else the caller's. With neither, it notes that this one is missing."""
        if not (data := data or (self.chosen_picture if may_choose else None)):
            self._missing[wanted] = None
        return data

    def keep(self, data: bytes, bounds: Bounds) -> Picture:
        """Stores a picture, and gives its place on the map."""
        pictures.size_of(data, self.file)
        name = pictures.name_for(data)
        self.pictures[name] = data
        left, top, right, bottom = bounds
        return Picture(name=name, at=(round(left, 9), round(top, 9)), width=right - left, height=bottom - top)

    def spot(self, at: Point | None, size: Point, noun: str) -> Point | None:
        """The place of a light, a token or a note, if it is on the map."""
        if at and all(-_HAIR <= value <= extent + _HAIR for value, extent in zip(at, size, strict=True)):
            return min(max(0.0, round(at[0], 6)), size[0]), min(max(0.0, round(at[1], 6)), size[1])
        self.leave_out(noun, which="off the map" if at else "with no place")
        return None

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
        if self.choices.pixels and kind != "picture":
            self.notices.append("The map has a grid of its own, so the pixels to a square were not used.")
        if self._missing:
            self.assume(self._of_missing_pictures())
        counts = [f"{plural(count, noun)} {which}".strip() for (noun, which), count in self._left_out.items() if count]
        left_out = [f"Left out: {', '.join(counts)}."] if counts else []
        notices = dict.fromkeys(self.notices + left_out)
        return Imported(
            map=map_,
            pictures=self.pictures,
            name=name or self.file.stem.encode(errors="replace").decode(),
            kind=kind,
            notices=tuple(notices),
            cell_assumed=self._cell_assumed,
            missing_picture=next((name or self.file.stem for name in self._missing), None),
            other_scenes=other_scenes,
            assumptions=tuple(self._assumptions),
            guesses=tuple(self._guesses.values()),
            left_out=tuple(counts),
        )

    def _of_missing_pictures(self) -> str:
        names = [f"“{name}”" for name in self._missing if name]
        if not names:
            return "The file comes with no picture, so the ground is plain."
        more = [f"{len(names) - _NAMED_AT_MOST:,} more"] if names[_NAMED_AT_MOST:] else []
        what = f"pictures {listed(names[:_NAMED_AT_MOST] + more)} are" if names[1:] else f"picture {names[0]} is"
        return f"The {what} not beside the file, so {'some of ' if self.pictures else ''}the ground is plain."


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
