"""From wobbly lines to clean walls: long straight runs, corners that meet, and gaps that may be doors.

Everything here is measured in squares, with a corner of the grid at the origin. Each piece of wall is fitted with a
straight line, and each corner is then put where the lines of its pieces cross.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

import numpy as np
import shapely

from maps.base.arrays import Floats
from maps.model.map import Point

Segment: TypeAlias = tuple[Point, Point]

_WOBBLE = 0.11
"""How far a straight piece may stray from the line that it stands for."""
_SHORT = 0.45
_SQUARE_WITHIN = math.radians(7)
_SNAP = 0.16
_JAMB_SNAP = 0.24
_CLOSE = 0.62
"""A gap up to this wide is closed. One from here to `_WIDEST_DOOR`, in a straight run, may be a door."""
_CORNER = 0.85
_WIDEST_DOOR = 2.3
_IN_LINE = 0.2
_LEAST_LENGTH = 1.2
"""A wall that is shorter than this in all, and joins no other, is taken for a mistake."""


@dataclass(eq=False)
class _Piece:
    """A straight piece of wall between two corners, which are known by their numbers."""

    corners: list[int]
    middle: Floats
    way: Floats
    length: float

    @property
    def normal(self) -> Floats:
        return np.array((-self.way[1], self.way[0]))


@dataclass(frozen=True)
class _End:
    """A corner at which a piece stops and nothing else begins."""

    corner: int
    piece: _Piece
    at: Floats
    onward: Floats


def straightened(lines: Sequence[Floats], snap: bool) -> tuple[list[Segment], list[Segment]]:
    """The walls and the likely doors. With `snap`, walls that were drawn to the grid are put exactly on it."""
    walls = _Walls(lines)
    snap = snap and walls.follow_the_grid()
    walls.square_up(snap)
    walls.drop_cut_corners()
    walls.close_gaps()
    walls.drop_strays()
    runs, doors = _long_runs(walls.segments()), walls.doors()
    jambs = _snapped_jambs(runs, doors) if snap else {}
    runs, doors = ([(jambs.get(a, a), jambs.get(b, b)) for a, b in segments] for segments in (runs, doors))
    return [run for run in runs if run[0] != run[1]], doors


def _snapped_jambs(walls: list[Segment], doors: list[Segment]) -> dict[Point, Point]:
    """New places for the loose ends beside level and upright doors. Thinning leaves a thick wall's end short."""
    meeting, moved = Counter(end for wall in walls for end in wall), {}
    for a, b in doors:
        along = int(a[0] == b[0])
        for end in (end for end in (a, b) if a[1 - along] == b[1 - along] and meeting[end] == 1):
            whole = round(end[along])
            place = float(whole) if abs(whole - end[along]) <= _JAMB_SNAP else end[along]
            moved[end] = (end[0], place) if along else (place, end[1])
    return moved


class _Walls:
    def __init__(self, lines: Sequence[Floats]) -> None:
        numbers: dict[tuple[float, ...], int] = {}
        self._pieces = [
            _fitted(stretch, [numbers.setdefault(tuple(stretch[end]), len(numbers)) for end in (0, -1)])
            for line in lines
            for stretch in _stretches(line)
        ]
        self._places = [np.array(place) for place in numbers]
        self._tees: dict[int, _Piece] = {}
        """Corners that lie part of the way along another piece."""

    def follow_the_grid(self) -> bool:
        """Whether most level and upright wall is near a line. By chance a third is, and must stay where it is drawn."""
        squared = [(piece, across) for piece in self._pieces for across in (0, 1) if _is_square(piece, across)]
        near = (piece for piece, across in squared if abs(math.remainder(piece.middle[across], 1)) <= _SNAP)
        return sum(piece.length for piece in near) >= sum(piece.length for piece, _ in squared) / 2

    def square_up(self, snap: bool) -> None:
        """Makes level and upright what nearly is, and lines up pieces that nearly share a line."""
        for across in (0, 1):
            pieces = [piece for piece in self._pieces if _is_square(piece, across)]
            for group in _lined_up(pieces, across):
                place = float(
                    np.average([piece.middle[across] for piece in group], weights=[piece.length for piece in group])
                )
                line = min((round(place), round(place * 2) / 2), key=lambda line: abs(line - place) > _SNAP)
                place = line if snap and abs(line - place) <= _SNAP else place
                for piece in group:
                    piece.middle[across], piece.way = place, np.eye(2)[1 - across]

    def drop_cut_corners(self) -> None:
        """A short piece between longer ones is only where thinning rounded their corner or fork."""
        meeting = self._meeting()
        for piece in [piece for piece in self._pieces if piece.length < _SHORT]:
            first, last = piece.corners
            beside = [[other for other in meeting[corner] if other is not piece] for corner in (first, last)]
            if first == last or any(other.length > 2 * piece.length for other in (*beside[0], *beside[1])):
                self._pieces.remove(piece)
                if beside[0] and beside[1]:
                    self._join(first, last)
                meeting = self._meeting()
        self._place_corners()

    def close_gaps(self) -> None:
        """Joins loose ends to each other, the nearest first, and then to the side of a wall that they point at."""
        ends, joined = self._ends(), set()
        for _, one, other in sorted(_meetings(ends), key=lambda meeting: meeting[0]):
            if one.corner not in joined and other.corner not in joined:
                joined |= {one.corner, other.corner}
                self._join(one.corner, other.corner)
        self._place_corners()

        tree = shapely.STRtree(self._lines())
        for end in self._ends():
            ray = shapely.LineString((end.at - 0.15 * end.onward, end.at + _CORNER * end.onward))
            met = [self._pieces[index] for index in tree.query(ray, "dwithin", 0.12)]
            if crossing := [piece for piece in met if abs(piece.normal @ end.onward) > 0.4]:
                self._tees[end.corner] = min(crossing, key=lambda piece: abs((piece.middle - end.at) @ piece.normal))
        self._place_corners()

    def drop_strays(self) -> None:
        """Removes short walls that touch nothing."""
        from scipy.sparse import coo_array  # Importing scipy takes as long as the rest of starting up.
        from scipy.sparse.csgraph import connected_components

        # A stub on the far side of a doorway belongs to the wall on the near side.
        doorways = [shapely.LineString(door) for door in self.doors(jambs_in_line=True)]
        if lines := [*self._lines(), *doorways]:
            one, other = shapely.STRtree(lines).query(lines, "dwithin", 0.05)
            _, group = connected_components(coo_array((np.ones(len(one)), (one, other)), shape=(len(lines),) * 2))
            group = group[: len(self._pieces)]
            walls = shapely.length(lines[: len(self._pieces)])
            lengths = np.bincount(group, np.where(walls > _SHORT / 2, walls, 0))[group]
            self._pieces = [
                piece for piece, length in zip(self._pieces, lengths, strict=True) if length >= _LEAST_LENGTH
            ]

    def doors(self, jambs_in_line: bool = False) -> list[Segment]:
        """Gaps of a door's width, from a loose end straight on to another end or to a wall."""
        lines, ends = self._lines(), self._ends()
        tree, found, used = shapely.STRtree(lines), [], set()
        for end in (end for end in ends if end.corner not in self._tees):
            # Clutter leaves short, slanting scraps, and a door from each would make a web of them.
            is_scrap = end.piece.length < _LEAST_LENGTH and not any(_is_square(end.piece, across) for across in (0, 1))
            if end.corner in used or is_scrap:
                continue
            ray = shapely.LineString((end.at + _IN_LINE * 1.5 * end.onward, end.at + _WIDEST_DOOR * end.onward))
            met = [index for index in tree.query(ray, "dwithin", _IN_LINE) if self._pieces[index] is not end.piece]
            if jambs_in_line:
                met = [
                    index
                    for index in met
                    if abs(self._pieces[index].way @ end.onward) > 0.98 and end.piece.length > _LEAST_LENGTH
                ]
            far = [self._far_jamb(end, self._pieces[index]) for index in met]
            if (
                far
                and _CLOSE < math.dist(jamb := min(far, key=lambda at: math.dist(at, end.at)), end.at) <= _WIDEST_DOOR
            ):
                used |= {other.corner for other in ends if math.dist(other.at, jamb) < _IN_LINE}
                found.append((_point(end.at), _point(jamb)))
        return found

    def segments(self) -> list[Segment]:
        ends = ([_point(self._places[corner]) for corner in piece.corners] for piece in self._pieces)
        return [(a, b) for a, b in ends if a != b]

    def _far_jamb(self, end: _End, piece: _Piece) -> Floats:
        nearest = min((self._places[corner] for corner in piece.corners), key=lambda at: math.dist(at, end.at))
        slant = float(piece.normal @ end.onward)
        if abs(slant) < 0.5 or abs((nearest - end.at) @ end.piece.normal) < _IN_LINE:
            return nearest
        return np.asarray(end.at + end.onward * ((piece.middle - end.at) @ piece.normal) / slant)

    def _lines(self) -> list[shapely.LineString]:
        return [shapely.LineString([self._places[corner] for corner in piece.corners]) for piece in self._pieces]

    def _meeting(self) -> dict[int, list[_Piece]]:
        meeting: dict[int, list[_Piece]] = defaultdict(list)
        for piece in self._pieces:
            for corner in piece.corners:
                meeting[corner].append(piece)
        return meeting

    def _ends(self) -> list[_End]:
        loose = [(corner, pieces[0]) for corner, pieces in self._meeting().items() if len(pieces) == 1]
        return [
            _End(
                corner,
                piece,
                at,
                piece.way * math.copysign(1, (at - self._places[sum(piece.corners) - corner]) @ piece.way),
            )
            for corner, piece in loose
            for at in (self._places[corner],)
        ]

    def _join(self, kept: int, gone: int) -> None:
        self._places[kept] = (self._places[kept] + self._places[gone]) / 2
        for piece in self._pieces:
            if gone in piece.corners:
                piece.corners = [kept if corner == gone else corner for corner in piece.corners]

    def _place_corners(self) -> None:
        """Each corner goes where it is nearest to the lines of its pieces. Along a lone line it stays where it was."""
        for corner, pieces in self._meeting().items():
            lines, at = [*pieces, *filter(None, [self._tees.get(corner)])], self._places[corner]
            # A level or upright piece stays so, and a slanting one gives way to it.
            if squared := [piece for piece in lines if not piece.way.all() and piece.length > _SHORT]:
                at = self._places[corner] = _on_all(at, squared)
                if (free := _free_way(squared)) is not None:
                    self._places[corner] = at + _slide(at, free, lines) * free
                continue
            weights = np.sqrt([min(piece.length, 3) for piece in lines])
            normals = np.array([piece.normal for piece in lines]) * weights[:, None]
            misses = np.array([(piece.middle - at) @ piece.normal for piece in lines]) * weights
            shift = np.linalg.lstsq(normals, misses, rcond=0.15)[0]
            if math.hypot(*shift) < 1.5 * _CORNER:
                self._places[corner] = at + shift


def _on_all(at: Floats, squared: list[_Piece]) -> Floats:
    """A point moved on to some level and upright pieces. Of two that are parallel, the longer wins."""
    moved = at.copy()
    for piece in sorted(squared, key=lambda piece: piece.length):
        across = int(piece.way[1] == 0)
        moved[across] = piece.middle[across]
    return moved


def _free_way(squared: list[_Piece]) -> Floats | None:
    """The way in which a corner can still slide along its level or upright pieces, unless it has both."""
    return squared[0].way if all(piece.way @ squared[0].way for piece in squared) else None


def _slide(at: Floats, way: Floats, pieces: list[_Piece]) -> float:
    """How far along a way a point meets the longest piece that crosses it."""
    across = [piece for piece in pieces if abs(float(piece.normal @ way)) > 0.3]
    crossing = max(across, key=lambda piece: piece.length, default=None)
    distance = float((crossing.middle - at) @ crossing.normal / (crossing.normal @ way)) if crossing else 0.0
    return distance if abs(distance) < 1.5 * _CORNER else 0.0


def _stretches(line: Floats) -> Iterator[Floats]:
    """The runs of a line's points that are each nearly straight."""
    corners = shapely.get_coordinates(shapely.LineString(line).simplify(_WOBBLE))
    places = [0]
    for corner in corners[1:-1]:
        later = np.flatnonzero((line[places[-1] + 1 :] == corner).all(axis=1))
        places += [places[-1] + 1 + int(later[0])] if len(later) else []
    return (line[start : stop + 1] for start, stop in pairwise([*places, len(line) - 1]) if stop > start)


def _fitted(points: Floats, corners: list[int]) -> _Piece:
    # The ends bend into their corners, so they are left out of the fit.
    core = points[len(points) // 8 : len(points) - len(points) // 8]
    middle = core.mean(axis=0)
    way = np.linalg.eigh((core - middle).T @ (core - middle))[1][:, 1] if len(points) > 2 else points[1] - points[0]
    return _Piece(corners, middle, way / math.hypot(*way), math.dist(points[0], points[-1]))


def _is_square(piece: _Piece, across: int) -> bool:
    """Whether a piece is near enough level or upright to be made so, with neither end moving far."""
    slant = abs(piece.way[across])
    return bool(
        slant < math.sin(_SQUARE_WITHIN) * (2 if piece.length < 1 else 1) and slant * piece.length < 2 * _WOBBLE
    )


def _lined_up(pieces: list[_Piece], across: int) -> Iterator[list[_Piece]]:
    """Groups of parallel pieces that lie on one line, each led by its longest."""
    left = sorted(pieces, key=lambda piece: -piece.length)
    while left:
        place = left[0].middle[across]
        yield [piece for piece in left if abs(piece.middle[across] - place) <= _WOBBLE]
        left = [piece for piece in left if abs(piece.middle[across] - place) > _WOBBLE and piece is not left[0]]


def _meetings(ends: list[_End]) -> Iterator[tuple[float, _End, _End]]:
    """The pairs of loose ends that nearly meet, in line or at a corner, each with the length that is missing."""
    points = np.asarray(shapely.points(np.reshape([end.at for end in ends], (-1, 2))))
    for first, second in shapely.STRtree(points).query(points, "dwithin", 1.5 * _CORNER).T:
        one, other = ends[first], ends[second]
        if first >= second or one.piece is other.piece:
            continue
        gap, turn = other.at - one.at, float(np.linalg.det([one.onward, other.onward]))
        if abs(turn) > 0.35:
            ahead = np.linalg.solve(np.column_stack((one.onward, -other.onward)), gap)
            if ahead.min() > -_IN_LINE and ahead.max() < _CORNER:
                yield float(np.abs(ahead).sum()), one, other
        elif one.onward @ other.onward < 0 and math.hypot(*gap) <= _CLOSE and abs(gap @ one.piece.normal) < _IN_LINE:
            yield math.hypot(*gap) / 2, one, other


def _long_runs(segments: list[Segment]) -> list[Segment]:
    """The same walls, with no corner left in the middle of a straight run."""
    chains = shapely.get_parts(shapely.line_merge(shapely.MultiLineString(segments)))
    corners = (shapely.get_coordinates(chain.simplify(_WOBBLE / 2)) for chain in chains)
    return [(_point(a), _point(b)) for chain in corners for a, b in pairwise(chain)]


def _point(at: Floats) -> tuple[float, float]:
    return round(float(at[0]), 3), round(float(at[1]), 3)
