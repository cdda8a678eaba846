"""Looking for foes of whom the side has lost track, or has never seen."""

from dataclasses import replace

import numpy as np

from rules.battlefield.lighting import light
from rules.model.briefing import MOST_SEARCHED, SideMemory, Spot
from rules.planning.tactics.beliefs import Beliefs
from rules.planning.tactics.ground.routes import Manoeuvre, Routes, shut_doors

_SEEN_IN_THE_DARK = 4.0
"""The metres round a searcher that count as searched where there is no light."""
_WORTH_A_LOOK = 4
"""A nook with fewer unseen positions round it than this is passed by."""
_NEAR = 10.0
"""Ground this many metres off is half as tempting as ground close by."""


def follow_noise(beliefs: Beliefs, routes: Routes) -> Manoeuvre | None:
    """Towards the latest spot to which there is a way, at a walk, so as to be ready to fight."""
    for spot in beliefs.noises:
        why, walk = "someone was seen or heard there", routes.allowance.free
        if (plan := routes.to_spot(spot, why, "to take a look", walk)) and (len(plan.path) > 1 or plan.stairs):
            return plan
    return None


def with_look_from_here(beliefs: Beliefs) -> SideMemory:
    """The side's memory, with the searcher's spot marked as one from which it has looked round."""
    memory, here = beliefs.memory, Spot(floor=beliefs.who.floor, at=beliefs.who.at)
    return memory if here in memory.searched else memory.but(searched=(*memory.searched, here)[-MOST_SEARCHED:])


def sweep(beliefs: Beliefs, routes: Routes) -> Manoeuvre | None:
    """Towards the most ground that nobody of the side has looked over, and then to the other floors."""
    encounter, who, positions = beliefs.encounter, beliefs.who, routes.positions
    searched, why = with_look_from_here(beliefs).searched, "no foe is in sight"
    lit = positions.light(light.lighting_on(encounter, who.floor)) > 0
    doors = tuple((door.a, door.b) for door in shut_doors(encounter.map.floor(who.floor)))
    unseen = np.isfinite(routes.cost)
    for spot in searched:
        if spot.floor == who.floor and (index := positions.nearest(spot.at)) is not None:
            view = positions.exposure(positions.at(index), None)
            seen = (view.shown[0] > 0) & (lit | (view.distance <= _SEEN_IN_THE_DARK))
            unseen &= ~seen | positions.shut_off(positions.at(index), doors) if doors else ~seen

    around = positions.among_neighbours(unseen)
    tempting = np.where(unseen & (around >= _WORTH_A_LOOK), around / (_NEAR + routes.cost), 0)
    if tempting.any():
        return Manoeuvre(routes.to_position(int(tempting.argmax())), why=why, heading="to search")
    others = {floor.id for floor in encounter.map.floors} - {spot.floor for spot in searched}
    plan = routes.to_floors(others, why) if others else None
    return plan and replace(plan, why="this floor has been searched")
