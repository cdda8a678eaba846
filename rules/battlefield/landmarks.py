"""The doors, windows and corners that a combatant can watch for someone to appear."""

from maps.model.grid import bearing, towards
from maps.model.map import Point
from maps.queries import landmarks
from rules.battlefield import perception
from rules.battlefield.distances import apart, geometry_at
from rules.model.encounter import Combatant, Encounter

_PICK = 0.75
"""How near to a landmark a click must be, in metres."""
_BEFORE = 0.3


def near(encounter: Encounter, who: Combatant, at: Point) -> landmarks.Landmark | None:
    """The door, window or corner at about this spot, on a combatant's floor."""
    return landmarks.landmark_near(geometry_at(encounter, who), at, _PICK)


def in_sight(encounter: Encounter, who: Combatant, at: Point) -> bool:
    """Whether a combatant would see someone just this side of a spot, so that a closed door can be watched."""
    before = towards(at, bearing(at, who.at), min(_BEFORE, apart(who, at)))
    return perception.line_to_spot(encounter, who, before).seen
