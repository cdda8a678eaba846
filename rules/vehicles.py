"""Vehicles are props that carry their riders."""

import shapely
from shapely import affinity

from maps.editing import edits
from maps.library import PROPS
from maps.model import Map, Point, Prop
from maps.shapes import polygon
from rules.encounter import Combatant, Encounter
from rules.ground import ARMS_LENGTH
from rules.step import Step


def _prop(on: Map, floor: int, prop: int | None) -> Prop | None:
    floors = (each for each in on.floors if each.id == floor)
    return next((each for found in floors for each in found.props if each.id == prop), None)


def ridden_by(encounter: Encounter, who: Combatant) -> Prop | None:
    return None if who.riding is None else _prop(encounter.map, who.floor, who.riding)


def beside(encounter: Encounter, who: Combatant) -> Prop | None:
    """The nearest vehicle within arm's length."""
    here = shapely.Point(who.at)
    parked = [prop for prop in encounter.map.floor(who.floor).props if PROPS[prop.kind].vehicle]
    gaps = [(polygon(prop.outline).distance(here), prop) for prop in parked]
    gap, nearest = min(gaps, key=lambda each: each[0], default=(0.0, None))
    return nearest if gap <= ARMS_LENGTH else None


def _carried(point: Point, old: Prop, new: Prop) -> Point:
    """Where a point on a prop is once the prop has been moved and turned."""
    before, after = shapely.MultiPoint(old.outline).centroid, shapely.MultiPoint(new.outline).centroid
    turned = affinity.rotate(shapely.Point(point), new.facing - old.facing, origin=before)
    return turned.x + after.x - before.x, turned.y + after.y - before.y


def change_map(step: Step, changed: Map) -> None:
    """Swaps the map; riders go where their vehicles went."""
    for rider in step.encounter.combatants:
        old = ridden_by(step.encounter, rider)
        if old and (new := _prop(changed, rider.floor, old.id)) and new is not old:
            facing = (rider.facing + new.facing - old.facing) % 360
            step.amend(rider.id, at=_carried(rider.at, old, new), facing=facing)
    step.change(map=changed)
    check_seats(step)


def check_seats(step: Step) -> None:
    """Whoever is no longer in a vehicle no longer rides it."""
    for rider in step.encounter.combatants:
        if rider.riding is not None:
            vehicle = ridden_by(step.encounter, rider)
            if vehicle is None or not polygon(vehicle.outline).intersects(shapely.Point(rider.at)):
                step.amend(rider.id, riding=None)


def drive(step: Step, who: int, to: Point, facing: float) -> None:
    """Moves a combatant, and with it any vehicle that it rides and all others in that."""
    mover = step[who]
    if vehicle := ridden_by(step.encounter, mover):
        turned = affinity.rotate(shapely.LineString(vehicle.outline), facing - vehicle.facing, origin=mover.at)
        moved = affinity.translate(turned, to[0] - mover.at[0], to[1] - mover.at[1])
        driven = vehicle.but(outline=tuple(moved.coords), facing=facing)
        on = step.encounter.map
        change_map(step, on.with_floor(edits.replace(on.floor(mover.floor), [driven])))
    step.amend(who, at=to, facing=facing)
