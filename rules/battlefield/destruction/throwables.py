"""Flares, smoke grenades and flash grenades: what each does where it lands. The throw is each rule system's own."""

import math
from dataclasses import dataclass, replace

import numpy as np
import shapely

from maps.base.words import metres, plural
from maps.editing import edits
from maps.geometry.floor import floor_geometry
from maps.model.map import Area, Lamp, Point
from maps.model.shapes import Shape, ground
from maps.queries.light import pool_of
from maps.queries.sight import sight_within
from rules.battlefield import distances, perception
from rules.battlefield.destruction.breakage import put_floor
from rules.battlefield.lighting.light_rules import light_rules
from rules.battlefield.lighting.thermal import as_heat_sees
from rules.dice.asking import Option
from rules.engine.apply import turn_of
from rules.engine.orders import Choice, Offer, Order, TargetPreview, pick
from rules.engine.step import Step
from rules.engine.systems import system_of
from rules.engine.turns import Turn
from rules.engine.wearing_off import time_of
from rules.model.encounter import Combatant, Encounter
from rules.model.view import Figure, Line, ShapeFigure

NAMES = {"flare": "flare", "smoke": "smoke grenade", "flash": "flash grenade"}
OFFER = Offer("throw_flare", "Throw a flare", "flare", "Pick the spot where it lands.", "point", "Attack")

_FLARE_COLOUR = "#ff5a47"
_FLARE_GLARE = 1.3
"""A flare lies on the ground, but its glare comes from this high, so that it clears a low wall."""
_SMOKE_SPREADS_AT = 1.5
"""Smoke rolls over what is lower than this."""
_CLOUD_CORNERS = 36


def carried_by(who: Combatant) -> dict[str, int]:
    """How many someone has of each kind of which any is left."""
    return {kind: number for kind, number in who.throwables if number}


def offer_to(who: Combatant) -> Offer:
    """The offer, named for what is carried: "Throw smoke or flash"."""
    kinds = list(carried_by(who))
    what = f"a {NAMES[kinds[0]]}" if len(kinds) == 1 else f"{', '.join(kinds[:-1])} or {kinds[-1]}"
    return replace(OFFER, label=f"Throw {what}")


def choice_of(who: Combatant, order: Order) -> Choice:
    """The card's choice of what to throw. The thrower must have something left."""
    among = tuple(Option(kind, f"{kind.capitalize()} ({number})") for kind, number in carried_by(who).items())
    return pick(order, "throwable", "Throw", among)


@dataclass(frozen=True)
class Landing:
    """A flare, a smoke grenade or a flash grenade on a spot."""

    encounter: Encounter
    kind: str
    at: Point
    floor: int

    @property
    def flare(self) -> Lamp:
        rules = light_rules(self.encounter)
        lamp = Lamp(at=self.at, height=_FLARE_GLARE, bright=rules.flare_bright, dim=rules.flare_dim)
        return lamp.but(colour=_FLARE_COLOUR, flicker=True)

    @property
    def ground(self) -> Shape:
        """The ground that it lights, fills or dazzles. Walls cut all three."""
        rules, geometry = light_rules(self.encounter), floor_geometry(self.encounter.map, self.floor)
        if self.kind == "flare":
            return pool_of(geometry, self.flare).bright_ground
        if self.kind == "flash":
            return sight_within(geometry, self.at, rules.flash_radius, _FLARE_GLARE)
        # Glass stops smoke, and other smoke does not: just as for thermal sight.
        airtight = floor_geometry(as_heat_sees(self.encounter.map), self.floor)
        reached = sight_within(airtight, self.at, 2 * rules.smoke_radius, _SMOKE_SPREADS_AT, _SMOKE_SPREADS_AT)
        return ground(reached & _cloud(self.at, rules.smoke_radius))

    @property
    def effect(self) -> str:
        """What it does, for the card."""
        rules = light_rules(self.encounter)
        if self.kind == "flare":
            reach = f"Bright to {metres(rules.flare_bright)} and dim to {metres(rules.flare_dim)}"
            return f"{reach}, for {plural(rules.flare_turns, 'turn')}."
        if self.kind == "smoke":
            return f"Smoke fills {metres(rules.smoke_radius)} round it, for {plural(rules.smoke_turns, 'turn')}."
        within = f"Whoever faces it within {metres(rules.flash_radius)}"
        return f"{within} sees only what is adjacent, for {plural(rules.flash_turns, 'turn')}."

    def dazzles(self) -> list[Combatant]:
        """Those within reach of a flash who have it in view and in front."""
        encounter, radius = self.encounter, light_rules(self.encounter).flash_radius
        if self.kind != "flash":
            return []
        floors, system = perception.floors_reached(encounter, self.floor), system_of(encounter)
        near = [who for who in encounter.combatants if who.floor in floors and math.dist(who.at, self.at) <= radius]
        return [
            who
            for who in near
            if not (system.condition(encounter, who).out or system.condition(encounter, who).army)
            and (math.dist(who.at, self.at) <= who.size / 2 or distances.in_front(who, self.at))
            and (line := perception.line_to_spot(encounter, who, self.at, self.floor)).seen
            and line.distance <= radius
        ]

    def targets(self, thrower: Combatant) -> tuple[TargetPreview, ...]:
        """The card's rows for those whom it would dazzle. The thrower turns to the spot, and may be among them."""
        turned = self.encounter.with_combatants(thrower.but(facing=distances.heading(thrower, self.at)))
        return tuple(
            TargetPreview(who.id, who.name, None, note="dazzled if it lands there", friend=turned.allied(thrower, who))
            for who in replace(self, encounter=turned).dazzles()
        )

    def figures(self, thrower: Combatant) -> tuple[Figure, ...]:
        return ShapeFigure("template", self.ground), Line("fire", (thrower.at, self.at))


def _cloud(at: Point, radius: float) -> Shape:
    """A round cloud whose edge billows by about a tenth of its radius either way."""
    turn = np.linspace(0, math.tau, _CLOUD_CORNERS, endpoint=False)
    out = radius * (0.9 + 0.15 * np.abs(np.sin(4.5 * turn)) + 0.04 * np.sin(2 * turn + 1))
    return shapely.Polygon(at + out[:, None] * np.column_stack((np.cos(turn), np.sin(turn))))


def use_one(step: Step, who: int, kind: str) -> None:
    """Takes one from those that the thrower carries."""
    carried = step[who].throwables
    step.update_combatant(who, throwables=carried.but(**{kind: max(getattr(carried, kind) - 1, 0)}))


def go_off(step: Step, thrower: int, kind: str, at: Point, floor: int) -> None:
    """Lights the flare, spreads the smoke, or dazzles those who see the flash."""
    landing, rules, turn = (
        Landing(step.encounter, kind, at, floor),
        light_rules(step.encounter),
        turn_of(step.encounter),
    )
    now, storey = time_of(turn) if turn else 0.0, step.encounter.map.floor(floor)

    def tell(text: str) -> None:
        step.log("action", f"{text}.", actor=thrower, effect=text, path=(at,), floor=floor)

    if kind == "flare":
        put_floor(step, edits.add(storey, [landing.flare.but(until=now + rules.flare_turns)]))
        tell("A flare bursts into light")
    elif kind == "smoke":
        clouds = [Area(kind="smoke", outline=ring, until=now + rules.smoke_turns) for ring in _outlines(landing.ground)]
        put_floor(step, edits.add(storey, clouds))
        tell("Smoke pours out")
    else:
        tell("A flash grenade goes off")
        for who in landing.dazzles():
            _dazzle(step, who, now + rules.flash_turns, turn)


def _outlines(shape: Shape) -> list[tuple[Point, ...]]:
    parts = shapely.get_parts(shape.simplify(0.01))
    return [tuple(part.exterior.coords[:-1]) for part in parts if not part.is_empty]


def _dazzle(step: Step, who: Combatant, until: float, turn: Turn | None) -> None:
    # Where a turn is one go, someone who has had his stays dazzled through the whole next turn, whatever its order.
    if turn and not turn.phases and not any(who.id in slot.who and slot.state == "waiting" for slot in turn.slots):
        until = math.floor(until) + 1
    step.update_combatant(who.id, dazzled=True, dazzled_until=max(until, who.dazzled_until or 0))
    step.log("action", f"{who.name} is dazzled.", target=who.id, effect=f"{who.name} is dazzled")
