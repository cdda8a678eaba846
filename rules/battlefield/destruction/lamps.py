"""Lamps as targets: a lamp is small, and any hit puts it out [house]."""

import math
from dataclasses import dataclass, replace

import shapely

from maps.editing import edits
from maps.editing.lamps import is_electric
from maps.geometry.floor import floor_geometry
from maps.model.body import EYE
from maps.model.facts import LineOfFire
from maps.model.map import Lamp, Point
from maps.queries.sight import sight, sight_within
from rules.battlefield import perception
from rules.battlefield.destruction import breakage
from rules.battlefield.destruction.breakage import StruckThing
from rules.battlefield.fire_rules import fire_rules
from rules.battlefield.lighting.light import is_day, lighting_on
from rules.engine.orders import SHOOT_LAMP, Offer, Order
from rules.engine.step import Step
from rules.model.encounter import Combatant, Encounter

OFFER = Offer(SHOOT_LAMP, "Shoot out a lamp", "lightbulb-off-outline", "Any hit puts it out.", "lamp", "Attack")
NOTE = "A lamp is a small target, and any hit puts it out."

_SIZE = 0.1
"""The radius of a lamp. One that hangs on a wall's very line shows from both sides."""


def can_be_shot(lamp: Lamp) -> bool:
    """Whether a hit would put it out. A flare burns on."""
    return not lamp.broken and lamp.until is None


def any_to_shoot(encounter: Encounter, who: Combatant) -> bool:
    """Whether there is a lamp to shoot on any floor that a line could reach, and darkness for it to matter."""
    return any(
        not is_day(encounter, floor) and any(map(can_be_shot, encounter.map.floor(floor).lamps))
        for floor in perception.floors_reached(encounter, who.floor)
    )


@dataclass(frozen=True)
class LampShot:
    """A lamp that someone aims at."""

    lamp: Lamp
    floor: int
    line: LineOfFire
    """Nothing gives a lamp cover: it is in sight, or not."""
    problem: str
    """Why the shooter cannot aim at it from here."""
    panes: tuple[StruckThing, ...]


def aimed_at(encounter: Encounter, who: Combatant, order: Order) -> LampShot | None:
    """The shot at the lamp that an order names, if that is there to be shot."""
    floor = encounter.map.floor(who.floor if order.floor is None else order.floor)
    lamp = next((lamp for lamp in floor.lamps if lamp.id == order.thing and can_be_shot(lamp)), None)
    if lamp is None:
        return None
    if floor.id not in perception.floors_reached(encounter, who.floor):
        return LampShot(lamp, floor.id, LineOfFire(math.dist(who.at, lamp.at)), "The lamp is on another floor.", ())

    in_view = sight(perception.geometry_towards(encounter, who, floor.id), who.at, EYE[who.stance], lamp.height)
    in_sight = in_view.distance(shapely.Point(lamp.at)) <= _SIZE
    below = perception.line_to_spot(encounter, who, lamp.at, floor.id)
    distance = math.hypot(math.dist(who.at, lamp.at), below.rise + lamp.height - EYE[who.stance])

    # One that is switched off is only as plain as the ground under it.
    light = "bright" if lamp.shining else lighting_on(encounter, floor.id).level_at(lamp.at)
    line = LineOfFire(distance, below.adjacent, in_front=below.in_front, rise=below.rise, light=light)
    if who.dazzled and not below.adjacent:
        line = replace(line, light="dark", light_reason="dazzled")
    panes = breakage.panes_before(encounter, who, lamp.at, below, ("head",)) if in_sight else []
    return LampShot(lamp, floor.id, line, "" if in_sight else f"{who.name} cannot see that lamp.", tuple(panes))


def put_out(step: Step, who: Combatant, floor_id: int, lamps: list[Lamp]) -> None:
    """Breaks these lamps, unless an attack that landed at the same moment already has."""
    floor = step.encounter.map.floor(floor_id)
    ids = {lamp.id for lamp in lamps}
    if whole := [lamp for lamp in floor.lamps if lamp.id in ids and can_be_shot(lamp)]:
        breakage.put_floor(step, edits.replace(floor, [lamp.but(broken=True) for lamp in whole]))
    for lamp in whole:
        step.log("wound", "The lamp shatters.", actor=who.id, effect="A lamp shatters", path=(lamp.at,), floor=floor_id)


def put_out_by_blast(step: Step, who: Combatant, at: Point, radius: float, floor_id: int) -> None:
    """Breaks the lamps that a blast reaches. It does not blow out a fire."""
    encounter, rules = step.encounter, fire_rules(step.encounter)
    near = [lamp for lamp in encounter.map.floor(floor_id).lamps if math.dist(at, lamp.at) <= radius]
    if near and rules.blasts_break:
        geometry = floor_geometry(encounter.map, floor_id)
        reached = [
            lamp
            for lamp in near
            if is_electric(lamp)
            and sight_within(geometry, at, radius, rules.blast_height, lamp.height).intersects(shapely.Point(lamp.at))
        ]
        put_out(step, who, floor_id, reached)
