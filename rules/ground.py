"""Asks the map's geometry about combatants, so that no rule system measures anything itself."""

import math
from collections.abc import Iterable, Sequence

from maps import areas, grid
from maps.body import LOCATIONS, Body
from maps.cover import line_of_fire, lines_of_fire, sees
from maps.facts import LineOfFire
from maps.model import Point, Prop, Wall
from maps.survey import Survey, survey
from rules.encounter import C, Combatant, Encounter

ARMS_LENGTH = grid.ADJACENT
_NOTHING = dict.fromkeys(LOCATIONS, 0.0)


def survey_at(encounter: Encounter, who: Combatant) -> Survey:
    return survey(encounter.map, who.floor)


def _bodies(encounter: Encounter, floor: int, *leaving_out: int) -> tuple[Body, ...]:
    return tuple(each.body for each in encounter.on_floor(floor) if each.id not in leaving_out)


def apart(who: Combatant, at: Point) -> float:
    """Over the ground, whatever lies between."""
    return math.dist(who.at, at)


def nearest_first(people: "Iterable[Combatant[C]]", at: Point) -> "list[Combatant[C]]":
    return sorted(people, key=lambda each: apart(each, at))


def heading(who: Combatant, at: Point) -> float:
    return grid.bearing(who.at, at)


def in_front(who: Combatant, at: Point) -> bool:
    return grid.in_front(who.at, who.facing, at)


def adjacent(encounter: Encounter, who: Combatant, other: Combatant) -> bool:
    return adjacent_to_spot(encounter, who, other.floor, other.at)


def adjacent_to_spot(encounter: Encounter, who: Combatant, floor: int, at: Point) -> bool:
    return who.floor == floor and grid.adjacent(encounter.map.grid, who.at, at)


def thing_near(encounter: Encounter, floor: int, at: Point, within: float) -> Wall | Prop | None:
    return areas.thing_at(survey(encounter.map, floor), at, within)


def seen_by(encounter: Encounter, viewer: Combatant, others: Sequence[Combatant]) -> list[bool]:
    """Of others on the same floor, whichever way the viewer faces."""
    return sees(survey_at(encounter, viewer), viewer.body, [each.body for each in others])


def line(encounter: Encounter, who: Combatant, target: Combatant) -> LineOfFire:
    """Sight and fire stay on one floor: from another, nothing is exposed."""
    others = _bodies(encounter, who.floor, who.id, target.id)
    found = line_of_fire(survey_at(encounter, who), who.body, target.body, others)
    if who.floor != target.floor:
        return LineOfFire(found.distance, exposed=_NOTHING, unshielded=_NOTHING)
    return found


def lines(encounter: Encounter, who: Combatant, targets: Sequence[Combatant]) -> list[LineOfFire]:
    """To targets on the same floor."""
    others = _bodies(encounter, who.floor, who.id)
    return list(lines_of_fire(survey_at(encounter, who), who.body, [each.body for each in targets], others))


def line_through_bodies(encounter: Encounter, who: Combatant, target: Combatant) -> LineOfFire:
    """For fire that fills an area, against which nobody is cover for another."""
    return line_of_fire(survey_at(encounter, who), who.body, target.body)


def line_to_spot(encounter: Encounter, who: Combatant, at: Point) -> LineOfFire:
    """As if somebody stood there."""
    return line_of_fire(survey_at(encounter, who), who.body, Body(at, id=-1))


def behind_what(found: LineOfFire) -> str:
    """ "behind car, through window"; empty in the open."""
    words = (f"{'behind' if each.hides and each.stops else 'through'} {each.label}" for each in found.obstacles)
    return ", ".join(dict.fromkeys(words))
