"""Where a combatant can get to in this go, and by which way, going round the foes whom it knows of."""

import math

from maps.base.caching import by_identity
from maps.geometry.blockers import Blocker
from maps.model.map import Point
from maps.queries import paths
from rules.battlefield import bodies
from rules.battlefield.distances import geometry_at
from rules.engine.systems import system_of
from rules.model.encounter import Combatant, Encounter
from rules.party import sight


def unknown_to(encounter: Encounter, who: Combatant) -> set[int]:
    """The ids of the foes whom a mover does not know of: for the party the unseen, and for anyone else the hiding.

    They leave no dent in its reach or its path, which would give them away. A move stops when it meets one.
    """
    foes = [other for other in encounter.on_floor(who.floor) if not encounter.allied(who, other)]
    if encounter.side_of(who).players:
        return {foe.id for foe in foes} - sight.seen(encounter)
    return {foe.id for foe in foes if foe.hiding}


@by_identity(4)
def _known_blockers(encounter: Encounter, who: Combatant) -> tuple[Blocker, ...]:
    """The answer is kept, since a drag asks at every square."""
    return bodies.blockers(encounter, who, unknown_to(encounter, who))


def reach_of(encounter: Encounter, who: Combatant) -> paths.Reach | None:
    """Where a combatant can still get to. It is None when it cannot move, or when nothing limits it."""
    allowance = system_of(encounter).allowance(encounter, who)
    if not 0 < allowance.left < math.inf:
        return None
    blockers = _known_blockers(encounter, who)
    return paths.reach(geometry_at(encounter, who), who.at, allowance.left, allowance.costs, blockers)


def way(encounter: Encounter, who: Combatant, to: Point) -> tuple[Point, ...]:
    """The path that a drag takes: round walls and foes where there is a way, else round the walls, else straight."""
    geometry, costs = geometry_at(encounter, who), system_of(encounter).allowance(encounter, who).costs

    # There is no way round a foe on whom the drag ends, so none is looked for.
    blockers = _known_blockers(encounter, who)
    route = None
    if not any(blocker.at == other.at for other in bodies.stood_on(encounter, who, to) for blocker in blockers):
        reach = reach_of(encounter, who)
        route = (reach and reach.route(to)) or paths.route(geometry, who.at, to, costs, blockers)
    if route is None and blockers:
        route = paths.route(geometry, who.at, to, costs)
    return tuple(route.points) if route else (who.at, to)
