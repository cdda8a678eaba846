"""Attacks that wait for others of equal REF. Each lands on things as they stood when it was declared."""

from collections.abc import Mapping
from typing import Self

from maps.base.frozen import Frozen
from maps.editing import edits
from maps.editing.scaling import scaled_point, scaled_points
from maps.model.body import Stance
from maps.model.map import Id, Point, Prop
from rules.battlefield import perception, vehicles
from rules.engine.orders import Order
from rules.model.encounter import C, Encounter, F, R


class Place(Frozen):
    """Where and how someone stood when an attack was declared."""

    floor: Id
    at: Point
    stance: Stance
    riding: Id | None


class Declared(Order):
    """An order, with all that its target could shift in the same instant."""

    places: Mapping[int, Place] = {}
    open_doors: tuple[int, ...] = ()
    ridden: tuple[Prop, ...] = ()

    @classmethod
    def of(cls, encounter: Encounter, order: Order) -> "Declared":
        """An order, declared as things stand in this encounter."""
        floor = encounter.map.floor(encounter.combatant(order.actor).floor)
        people = perception.candidates(encounter, encounter.combatant(order.actor))
        return cls(
            **dict(order),
            places={who.id: Place(floor=who.floor, at=who.at, stance=who.stance, riding=who.riding) for who in people},
            open_doors=tuple(wall.id for wall in floor.walls if wall.door == "open"),
            ridden=tuple(filter(None, (vehicles.ridden_by(encounter, who) for who in encounter.on_floor(floor.id)))),
        )

    def scaled(self, factors: Point) -> Self:
        """A copy for a map that has been rescaled."""
        places = {who: place.but(at=scaled_point(place.at, factors)) for who, place in self.places.items()}
        ridden = tuple(prop.but(outline=scaled_points(prop.outline, factors)) for prop in self.ridden)
        return super().scaled(factors).but(places=places, ridden=ridden)

    def as_it_stood(self, encounter: "Encounter[C, F, R]") -> "Encounter[C, F, R]":
        """The encounter with people, doors and vehicles put back. A dodge or a run made since still counts."""
        floor = encounter.map.floor(encounter.combatant(self.actor).floor)
        back = [who.but(**dict(self.places[who.id])) for who in encounter.combatants if who.id in self.places]
        encounter = encounter.with_combatants(
            *(who for who in back if who.floor in perception.floors_reached(encounter, floor.id))
        )
        shut = [wall.but(door="open") for wall in floor.walls if wall.id in self.open_doors and wall.door != "open"]
        driven = [prop for prop in self.ridden if isinstance(moved := floor.thing(prop.id), Prop) and moved != prop]
        if shut or driven:
            encounter = encounter.but(map=encounter.map.with_floor(edits.replace(floor, [*shut, *driven])))
        return encounter
