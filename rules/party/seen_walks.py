"""How much of someone's walk the party saw."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np
import shapely
from shapely.ops import substring

from maps.model.map import Point
from rules.model.encounter import Combatant, Encounter
from rules.party import sight

_STEP = 0.25
"""The metres between the points at which a walking enemy is looked for."""
_MOST_STEPS = 400


def stretches_seen(
    before: Encounter, after: Encounter, who: Combatant, path: Sequence[Point]
) -> list[tuple[Point, ...]]:
    """The parts of a path that were walked in view. One who is seen at neither end has slipped by altogether."""
    first, last = (who.id in sight.seen(state) for state in (before, after))
    if not (first or last):
        return []
    if who.shown == "always" or before.side_of(who).players:
        return [tuple(path)]

    # The steps are counted from an end that is seen, so that they do not depend on the rest of the way.
    if first:
        return _from_a_seen_end(before, after, who, path, last)
    return [stretch[::-1] for stretch in reversed(_from_a_seen_end(before, after, who, path[::-1], False))]


def _from_a_seen_end(
    before: Encounter, after: Encounter, who: Combatant, path: Sequence[Point], ends_seen: bool
) -> list[tuple[Point, ...]]:
    line = shapely.LineString(path)
    metres = [*np.arange(0, min(line.length, _STEP * _MOST_STEPS), _STEP).tolist(), line.length]
    places = [(x, y) for x, y in shapely.get_coordinates(shapely.line_interpolate_point(line, metres)).tolist()]
    passing = [who.but(at=at, muzzle_flash=False) for at in places]

    # If a door moved as well, a place counts only if it is in view either way.
    seen = {id(each) for each in passing if not (who.hiding or after.combatant(who.id).hiding)}
    for state in (before,) if before.map is after.map else (before, after):
        seen &= set(map(id, sight.those_in_view(state.without([who.id]), passing)))
    shown = [True, *(id(each) in seen for each in passing[1:-1]), ends_seen]

    found = []
    for is_shown, run in groupby(zip(metres, shown, strict=False), key=lambda step: step[1]):
        along = [distance for distance, _ in run]
        if is_shown and len(along) > 1:
            points = [(round(x, 6), round(y, 6)) for x, y in substring(line, along[0], along[-1]).coords]
            start = path[0] if along[0] == 0 else points[0]
            end = path[-1] if along[-1] == line.length else points[-1]
            found.append((start, *points[1:-1], end))
    return found
