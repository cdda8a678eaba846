"""What `enfilade shot` says of two standing figures."""

from typing import NamedTuple

from maps.base.errors import FileProblem
from maps.height.drops import has_footing
from maps.height.levels import levels
from maps.model.map import Floor, Map
from rules.battlefield.lighting.light import light_at
from rules.battlefield.perception import line_through_bodies
from rules.model.encounter import Combatant, Encounter


class TypedSpot(NamedTuple):
    """A place as it is typed. Floors count from 1, upwards."""

    x: float
    y: float
    floor: int = 1


def floor_numbered(on: Map, number: int, file: str) -> Floor:
    if number > len(on.floors):
        raise FileProblem(file, f"it has no floor {number}; its last is {len(on.floors)}.")
    return levels(on)[number - 1].floor


def check_on_map(on: Map, x: float, y: float, file: str) -> None:
    if not on.holds((x, y)):
        raise FileProblem(file, f"{x:g},{y:g} is outside the map, which is {on.width:g} by {on.height:g} m.")


def notices_of_open_air(on: Map, spots: tuple[TypedSpot, ...], file: str) -> tuple[str, ...]:
    """A figure beyond a slab's edge is most likely a slip, but the line to it can still be measured."""
    return tuple(
        f"Floor {spot.floor} is open air at {spot.x:g},{spot.y:g}. The figure is taken to stand there all the same."
        for spot in spots
        if not has_footing(on, floor_numbered(on, spot.floor, file).id, (spot.x, spot.y))
    )


def facts_of_shot(encounter: Encounter, start: TypedSpot, end: TypedSpot, file: str) -> dict[str, object]:
    """Only things hide the target. Those who are on the map count for the lights that they carry."""

    def figure(number: int, spot: TypedSpot) -> Combatant:
        check_on_map(encounter.map, spot.x, spot.y, file)
        floor = floor_numbered(encounter.map, spot.floor, file)
        return Combatant.model_construct(id=number, name="", character=None, floor=floor.id, at=(spot.x, spot.y))

    shooter, target = figure(-1, start), figure(-2, end)
    line = line_through_bodies(encounter, shooter, target)
    hidden = abs(round(line.hidden, 4))
    return {"distance_m": round(line.distance, 4), "hidden": hidden, "light": light_at(encounter, target)}
