"""Cover gives no modifier. A hidden location is rolled like any other, and what hides it is a layer of armour."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from maps.model.body import LOCATIONS, Location
from maps.model.facts import LineOfFire
from rules.battlefield.gunfire.in_the_way import fired_through, stopping_power
from rules.battlefield.gunfire.locations import as_for_blind_fire, laid_open, showing, without_slivers
from rules.fnff2020.model.fight import Fnff2020Combatant, Fnff2020Encounter

_GROUND = ("raised", "slab", "roof")


@dataclass(frozen=True)
class Cover:
    """What lies between an attack and each location of its target."""

    line: LineOfFire
    """It leaves exposed just the locations that are behind no cover."""
    among: tuple[Location, ...] = LOCATIONS
    """The locations that a round can reach at all. Nothing passes raised ground or a floor."""
    stops: Mapping[Location, int] = field(default_factory=dict)
    people: Mapping[Location, Fnff2020Combatant] = field(default_factory=dict)
    """Whom a round passes through on its way to a location [house]."""

    @property
    def open(self) -> tuple[Location, ...]:
        """The locations that show."""
        return showing(self.line.exposed)

    @property
    def through(self) -> tuple[Location, ...]:
        """The locations that can be hit only through what hides them."""
        return tuple(location for location in self.among if location not in self.open)


def no_cover(line: LineOfFire) -> Cover:
    """The cover of a target in the open, or of one whose cover the GM has switched off."""
    return Cover(laid_open(line))


def cover_on(encounter: Fnff2020Encounter, line: LineOfFire) -> Cover:
    """The cover that a line of fire meets. Smoke and curtains are none."""
    if not line.obstacles:
        return Cover(line, LOCATIONS if line.seen else ())
    struck, toughness = without_slivers(encounter, as_for_blind_fire(line)), encounter.rules.toughness
    glass, solid = (stopping_power(line, toughness, through) for through in (False, True))
    hidden = [location for location in LOCATIONS if not struck.exposed[location]]
    buried = {at for at in hidden for obstacle in line.obstacles if obstacle.kind in _GROUND and obstacle.covers[at]}
    among = tuple(location for location in LOCATIONS if location not in buried)

    in_the_way = {who.id: who for who in fired_through(encounter, line)}
    people = {
        location: in_the_way[body.id]
        for body in line.obstacles
        if body.kind == "body" and body.id in in_the_way
        for location in hidden
        if body.covers[location] >= 0.5
    }
    stops = {location: (solid if location in hidden else glass)[location] for location in among}
    return Cover(struck, among, {location: power for location, power in stops.items() if power}, people)
