"""Asks the map's geometry about combatants, so that no rule system measures anything itself."""

from collections.abc import Sequence

from maps.body import LOCATIONS, Body
from maps.cover import from_blast, line_of_fire, lines_of_fire
from maps.facts import LineOfFire
from maps.model import Point
from maps.survey import Survey, survey
from rules.encounter import Combatant, Encounter

_NOTHING = dict.fromkeys(LOCATIONS, 0.0)


def survey_at(encounter: Encounter, who: Combatant) -> Survey:
    return survey(encounter.map, who.floor)


def bodies(encounter: Encounter, floor: int, *leaving_out: int) -> tuple[Body, ...]:
    return tuple(each.body for each in encounter.on_floor(floor) if each.id not in leaving_out)


def line(encounter: Encounter, who: Combatant, target: Combatant) -> LineOfFire:
    """Sight and fire stay on one floor: from another, nothing is exposed."""
    others = bodies(encounter, who.floor, who.id, target.id)
    found = line_of_fire(survey_at(encounter, who), who.body, target.body, others)
    if who.floor != target.floor:
        return LineOfFire(found.distance, exposed=_NOTHING, unshielded=_NOTHING)
    return found


def lines(encounter: Encounter, who: Combatant, targets: Sequence[Combatant]) -> list[LineOfFire]:
    """To targets on the same floor."""
    others = bodies(encounter, who.floor, who.id)
    return list(lines_of_fire(survey_at(encounter, who), who.body, [each.body for each in targets], others))


def line_to_spot(encounter: Encounter, who: Combatant, at: Point) -> LineOfFire:
    """As if somebody stood there."""
    return line_of_fire(survey_at(encounter, who), who.body, Body(at, id=-1))


def blast_lines(encounter: Encounter, floor: int, at: Point, targets: Sequence[Combatant]) -> list[LineOfFire]:
    return from_blast(survey(encounter.map, floor), at, [each.body for each in targets])


def behind_what(found: LineOfFire) -> str:
    """ "behind car, through window"; empty in the open."""
    words = (f"{'behind' if each.hides and each.stops else 'through'} {each.label}" for each in found.obstacles)
    return ", ".join(dict.fromkeys(words))
