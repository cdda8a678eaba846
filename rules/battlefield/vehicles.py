"""Vehicles are props that carry their riders."""

import shapely
from shapely import affinity

from maps.editing import edits
from maps.model.library import PROPS
from maps.model.map import Map, Point, Prop
from maps.model.shapes import polygon
from rules.battlefield.distances import ARMS_LENGTH
from rules.engine.step import Step
from rules.model.encounter import Combatant, Encounter


def _prop(on: Map, floor_id: int, prop_id: int | None) -> Prop | None:
    props = (prop for floor in on.floors if floor.id == floor_id for prop in floor.props)
    return next((prop for prop in props if prop.id == prop_id), None)


def ridden_by(encounter: Encounter, who: Combatant) -> Prop | None:
    """The vehicle that a combatant rides, if any."""
    return None if who.riding is None else _prop(encounter.map, who.floor, who.riding)


def beside(encounter: Encounter, who: Combatant) -> Prop | None:
    """The nearest vehicle within arm's length."""
    here = shapely.Point(who.at)
    parked = [prop for prop in encounter.map.floor(who.floor).props if PROPS[prop.kind].vehicle]
    parked = [prop for prop in parked if not prop.burnt_out]
    gaps = [(polygon(prop.outline).distance(here), prop) for prop in parked]
    gap, nearest = min(gaps, key=lambda pair: pair[0], default=(0.0, None))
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
            step.update_combatant(rider.id, at=_carried(rider.at, old, new), facing=facing)
    step.update_encounter(map=changed)
    check_seats(step)


def check_seats(step: Step) -> None:
    """Unseats every rider who is no longer in their vehicle."""
    for rider in step.encounter.combatants:
        if rider.riding is not None:
            vehicle = ridden_by(step.encounter, rider)
            if vehicle is None or not polygon(vehicle.outline).intersects(shapely.Point(rider.at)):
                step.update_combatant(rider.id, riding=None)


def drive(step: Step, who: int, to: Point, facing: float) -> None:
    """Moves a combatant, and with it any vehicle that it rides and all others in that."""
    mover = step[who]
    if vehicle := ridden_by(step.encounter, mover):
        turned = affinity.rotate(shapely.LineString(vehicle.outline), facing - vehicle.facing, origin=mover.at)
        moved = affinity.translate(turned, to[0] - mover.at[0], to[1] - mover.at[1])
        driven = vehicle.but(outline=tuple(moved.coords), facing=facing)
        on = step.encounter.map
        change_map(step, on.with_floor(edits.replace(on.floor(mover.floor), [driven])))
    step.update_combatant(who, at=to, facing=facing)
