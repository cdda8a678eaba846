"""Attacks that wait for others of equal REF. Each lands on things as they stood when it was declared."""

from collections.abc import Mapping
from typing import Self

from maps.body import Stance
from maps.editing import edits
from maps.editing.scaling import scaled_point, scaled_points
from maps.frozen import Frozen
from maps.model import Id, Point, Prop
from rules import vehicles
from rules.encounter import C, Encounter, F, R
from rules.orders import Order


class Place(Frozen):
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
        floor = encounter.map.floor(encounter.combatant(order.actor).floor)
        people = encounter.on_floor(floor.id)
        return cls(
            **dict(order),
            places={
                each.id: Place(floor=each.floor, at=each.at, stance=each.stance, riding=each.riding) for each in people
            },
            open_doors=tuple(wall.id for wall in floor.walls if wall.door == "open"),
            ridden=tuple(filter(None, (vehicles.ridden_by(encounter, each) for each in people))),
        )

    def scaled(self, factors: Point) -> Self:
        places = {who: each.but(at=scaled_point(each.at, factors)) for who, each in self.places.items()}
        ridden = tuple(each.but(outline=scaled_points(each.outline, factors)) for each in self.ridden)
        return super().scaled(factors).but(places=places, ridden=ridden)

    def as_it_stood(self, encounter: "Encounter[C, F, R]") -> "Encounter[C, F, R]":
        """Everything else is as it is now, so that a dodge or a run still counts."""
        floor = encounter.map.floor(encounter.combatant(self.actor).floor)
        back = [each.but(**dict(self.places[each.id])) for each in encounter.combatants if each.id in self.places]
        encounter = encounter.with_combatants(*(each for each in back if each.floor == floor.id))
        shut = [wall.but(door="open") for wall in floor.walls if wall.id in self.open_doors and wall.door != "open"]
        driven = [prop for prop in self.ridden if isinstance(now := floor.thing(prop.id), Prop) and now != prop]
        if shut or driven:
            encounter = encounter.but(map=encounter.map.with_floor(edits.replace(floor, [*shut, *driven])))
        return encounter
