"""The marks of the fight that the party knows of: each as it was when they last saw its place."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from maps.base.arrays import Bools
from maps.queries import fog
from maps.queries.sight import WALL_SHOWN
from rules.effects.marks import marks_on
from rules.model.encounter import Encounter
from rules.model.knowledge import Memory
from rules.model.marks import MOST_MARKS, FightMark
from rules.party.sight import fog_view


def known_marks(encounter: Encounter, floor_id: int) -> tuple[FightMark, ...]:
    """The marks that the table shows on a floor."""
    if (known := fog_view(encounter, floor_id)) is None:
        return _in_order(list(marks_on(encounter, floor_id)))
    return marks_after_looking(encounter, encounter.knowledge.memory(floor_id), known.visible)


def marks_after_looking(encounter: Encounter, memory: Memory, visible: Sequence[BaseGeometry]) -> tuple[FightMark, ...]:
    """What is known after looking at this ground; the very same object if that teaches nothing."""
    real, known = set(marks_on(encounter, memory.floor)), set(memory.marks)
    doubtful = list(real ^ known)
    noticed = {mark for mark, shown in zip(doubtful, _in_sight(doubtful, memory, visible), strict=True) if shown}
    return _in_order(list(known ^ noticed))[-MOST_MARKS:] if noticed else memory.marks


def _in_sight(marks: Sequence[FightMark], memory: Memory, visible: Sequence[BaseGeometry]) -> Bools:
    if not marks:
        return np.zeros(0, bool)
    points = np.array([mark.at for mark in marks], float)
    found = fog.contains_each(memory.revealed, points)
    holes = np.array([mark.kind == "hole" for mark in marks])
    for shape in visible:
        inside = shapely.intersects_xy(shape, points)
        # Ground in view takes in the whole thickness of a wall, but a hole in its far face is not seen.
        if (doubtful := inside & holes & ~found).any():
            inside[doubtful] = shapely.distance(shape.boundary, shapely.points(points[doubtful])) > WALL_SHOWN
        found |= inside
    return found


def _in_order(marks: list[FightMark]) -> tuple[FightMark, ...]:
    """In order of place, so that nothing tells when they were made."""
    return tuple(
        sorted(marks, key=lambda mark: (mark.at, mark.kind, mark.radius, mark.facing or 0, mark.material or ""))
    )
