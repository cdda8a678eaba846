"""Things break: structural damage to panes, doors, props and walls, from a blow, a passing round or a blast."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from maps.base.words import listed
from maps.editing import edits
from maps.geometry.floor import FloorGeometry, cached_per_floor
from maps.model.body import LOCATIONS, Body, Location
from maps.model.facts import LineOfFire
from maps.model.grid import bearing, towards
from maps.model.library import MATERIALS
from maps.model.map import Floor, Point, Prop, Wall
from maps.model.shapes import Shape
from maps.queries import areas, pieces
from maps.queries.cover import from_blast
from rules.battlefield import vehicles
from rules.battlefield.destruction.blasts import through_cover
from rules.battlefield.distances import geometry_at
from rules.battlefield.fire_rules import fire_rules
from rules.battlefield.gunfire.fire_areas import middle
from rules.battlefield.gunfire.in_the_way import Toughness, panes_on
from rules.battlefield.perception import line_to_spot
from rules.engine.orders import Order
from rules.engine.step import Step
from rules.model.encounter import Combatant, Encounter

_SECTION = 1.0
"""Metres of wall that break as one."""
_PROBE = 0.05
"""What shields a thing from a blast is measured this far in front of it, on a figure this wide."""


@dataclass(frozen=True)
class StruckThing:
    """A door, wall or prop, and the place on it that is struck. `pane` is set for the glass of a window."""

    thing: Wall | Prop
    at: Point
    pane: bool = False
    length: float = _SECTION
    """How much of a wall is struck."""
    floor: int | None = None
    """None is the attacker's."""

    @property
    def name(self) -> str:
        """What the GM's log calls it: "the brick wall"."""
        if isinstance(self.thing, Prop):
            return f"the {self.thing.noun}"
        if self.pane or self.thing.door:
            return "the window" if self.pane else "the door"
        return f"the {MATERIALS[self.thing.material].label.lower()} wall"

    @property
    def seen_breaking(self) -> str:
        """What onlookers are told when it breaks. They must not learn of a secret door, by name or by material."""
        if isinstance(self.thing, Prop):
            return f"{self.name.capitalize()} is wrecked"
        if self.pane:
            return "The window shatters"
        return f"{self.name.capitalize() if self.thing.door and not self.thing.secret else 'The wall'} gives way"

    def stops(self, toughness: Toughness) -> int:
        """The stopping power of its material. A fuel drum is thin, and has half of that [house]."""
        stops = toughness.stopping.get("glass" if self.pane else self.thing.material, 0)
        return stops // 2 if self._fuel == "volatile" else stops

    @property
    def warning(self) -> str:
        """What the card adds of a thing with fuel in it."""
        return {"volatile": " It explodes at any damage.", "tank": " Wrecked, it explodes."}.get(self._fuel, "")

    @property
    def _fuel(self) -> str:
        return self.thing.fuel if isinstance(self.thing, Prop) else ""

    def points(self, toughness: Toughness) -> int:
        """The points that it has left. A pane breaks at any harm, and even a curtain takes one point."""
        return 1 if self.pane else max(self.stops(toughness) * toughness.structure - self.thing.damage, 1)


def thing_aimed_at(encounter: Encounter, who: Combatant, order: Order) -> tuple[StruckThing, LineOfFire] | None:
    """The wall or prop that an order names, with the line to it. None if it names none."""
    thing = None if order.thing is None else encounter.map.floor(who.floor).thing(order.thing)
    if not isinstance(thing, Wall | Prop):
        return None
    at, before = pieces.face(thing, who.at, order.point)
    return StruckThing(thing, at), line_to_spot(encounter, who, before)


def has_pane(thing: Wall | Prop) -> bool:
    """Whether it has a window with the glass still in it."""
    return isinstance(thing, Wall) and thing.window is not None and not thing.window.broken


def put_floor(step: Step, floor: Floor) -> None:
    """Puts a changed floor back into the map."""
    vehicles.change_map(step, step.encounter.map.with_floor(floor))


def _harmed(floor: Floor, struck: StruckThing, damage: int | None) -> Floor:
    """The floor after a thing has taken so much damage, or with None has been broken."""
    thing = struck.thing

    # A window's glass breaks apart from its wall, and a wall breaks a section at a time.
    if isinstance(thing, Wall) and thing.window and struck.pane:
        return edits.replace(floor, [thing.but(window=thing.window.but(broken=True))])
    if isinstance(thing, Wall) and not thing.door:
        thing, rest = pieces.section(thing, struck.at, struck.length)
        floor = edits.add(floor, rest)
    if damage is None:
        return edits.remove(floor, [thing.id])
    return edits.replace(floor, [thing.but(damage=thing.damage + damage)])


def _floor_of(encounter: Encounter, who: Combatant, floor: int | None) -> Floor:
    return encounter.map.floor(who.floor if floor is None else floor)


def _as_it_stands(step: Step, who: Combatant, struck: StruckThing) -> StruckThing | None:
    """The thing as it is now. It is None if an attack that landed at the same moment has already broken it."""
    thing = _floor_of(step.encounter, who, struck.floor).thing(struck.thing.id)
    if not isinstance(thing, Wall | Prop) or (struck.pane and not has_pane(thing)):
        return None
    return replace(struck, thing=thing)


def _tell_of_breaking(step: Step, who: Combatant, struck: StruckThing, text: str, detail: str = "") -> None:
    spot = pieces.face(struck.thing, struck.at, struck.at)[0]
    actor, floor = who.id or None, _floor_of(step.encounter, who, struck.floor).id
    step.log("wound", text, detail=detail, actor=actor, effect=struck.seen_breaking, path=(spot,), floor=floor)


def damage_thing(step: Step, who: Combatant, aimed: StruckThing, blows: Sequence[int], toughness: Toughness) -> None:
    """Deals structural damage to a prop, a door, a pane or a section of wall."""
    if (struck := _as_it_stands(step, who, aimed)) is None:
        return

    # Each blow, less the stopping power, comes off the thing's points.
    name, stops = struck.name.capitalize(), struck.stops(toughness)
    done, detail = sum(max(blow - stops, 0) for blow in blows), f"{', '.join(map(str, blows))} damage against {stops}"
    if not done:
        step.log("wound", f"{name} is not harmed.", detail=detail)
        return

    # At no points it is gone from the map.
    left = struck.points(toughness) - done
    put_floor(step, _harmed(_floor_of(step.encounter, who, struck.floor), struck, done if left > 0 else None))
    if left > 0:
        step.log("wound", f"{name} is damaged: {left} left.", detail=detail)
    else:
        _tell_of_breaking(step, who, struck, f"{name} is broken through.", detail)


def panes_before(
    encounter: Encounter, who: Combatant, at: Point, line: LineOfFire, among: tuple[Location, ...]
) -> list[StruckThing]:
    """The panes that break when a shot goes along this line, at these locations of a target."""
    found = []
    for pane in panes_on(line, among) if fire_rules(encounter).panes_break else ():
        if isinstance(wall := _floor_of(encounter, who, pane.floor).thing(pane.id), Wall):
            found.append(StruckThing(wall, pieces.crossing(wall, who.at, at), has_pane(wall), floor=pane.floor))
    return found


def panes_under_fire(encounter: Encounter, who: Combatant, shape: Shape, floor: int | None = None) -> list[StruckThing]:
    """The panes that break when fire fills this shape. Between floors, they are those on the way to its middle."""
    if floor not in (None, who.floor):
        if shape.is_empty:
            return []
        return panes_before(
            encounter, who, middle(shape), line_to_spot(encounter, who, middle(shape), floor), LOCATIONS
        )
    geometry = geometry_at(encounter, who)
    found = areas.panes_in(geometry, shape, geometry.elevation(who.at)) if fire_rules(encounter).panes_break else []
    return [StruckThing(wall, at, has_pane(wall), max(length, _SECTION)) for wall, at, length in found]


def notes_on_panes(panes: Sequence[StruckThing]) -> tuple[str, ...]:
    """The card's line about the glass that an attack would break, if any."""
    if not panes:
        return ()
    return (f"Hit or miss, it breaks {panes[0].name if len(panes) == 1 else f'{len(panes)} panes'} (house rule).",)


def break_panes(step: Step, who: Combatant, panes: Iterable[StruckThing]) -> None:
    """Breaks the panes that a round has passed through. The sill of a window stays."""
    for pane in panes:
        if struck := _as_it_stands(step, who, pane):
            put_floor(step, _harmed(_floor_of(step.encounter, who, struck.floor), struck, None))
            _tell_of_breaking(step, who, struck, f"{struck.name.capitalize()} shatters.")


@dataclass(frozen=True)
class BlastedThing:
    """A pane, a door, a prop or a section of wall near a blast."""

    struck: StruckThing
    distance: float
    stopped: float
    """Its own stopping power, and that of what stands before it. It is infinite where the blast does not reach."""


def _parts(thing: Wall | Prop, at: Point, radius: float) -> list[StruckThing]:
    """The parts of a thing that a blast damages one by one: any pane first, and a wall's sections from end to end."""
    cut = pieces.sections(thing, at, radius, _SECTION) if isinstance(thing, Wall) and not thing.door else [thing]
    parts = [StruckThing(part, pieces.face(part, at)[0]) for part in cut]
    return [StruckThing(thing, pieces.face(thing, at)[0], pane=True), *parts] if has_pane(thing) else parts


@cached_per_floor(64)
def _lines_to_parts(
    geometry: FloorGeometry, at: Point, radius: float, height: float
) -> list[tuple[StruckThing, LineOfFire]]:
    """Each part of a thing near a blast, with the line to it. Sampled odds set off the same few blasts many times."""
    parts = [part for thing in areas.things_within(geometry, at, radius) for part in _parts(thing, at, radius)]
    probes = [Body(towards(part.at, bearing(part.at, at), _PROBE), width=_PROBE) for part in parts]
    return list(zip(parts, from_blast(geometry, at, probes, height), strict=True))


def things_in_blast(
    encounter: Encounter, who: Combatant, at: Point, radius: float, toughness: Toughness, floor: int | None = None
) -> list[BlastedThing]:
    """The parts of every thing that comes within the radius of a blast, on the floor where it goes off."""
    things = _things_in_blast(encounter, who if floor is None else who.but(floor=floor), at, radius, toughness)
    if floor in (None, who.floor):
        return things
    return [replace(thing, struck=replace(thing.struck, floor=floor)) for thing in things]


def _things_in_blast(
    encounter: Encounter, who: Combatant, at: Point, radius: float, toughness: Toughness
) -> list[BlastedThing]:
    if not fire_rules(encounter).blasts_break:
        return []
    found = []
    for part, line in _lines_to_parts(geometry_at(encounter, who), at, radius, fire_rules(encounter).blast_height):
        distance = math.dist(at, part.at)
        before = min(through_cover(encounter, line, toughness).cover.values(), default=math.inf)
        found.append(BlastedThing(part, distance, part.stops(toughness) + before if distance <= radius else math.inf))
    return found


def _rebuilt(floor: Floor, thing: Wall | Prop, left: Sequence[Wall | Prop | None]) -> Floor:
    """The floor with what is left of a thing in its place. Sections that have fared alike are joined up again."""
    kept = []
    for damage, alike in groupby(left, lambda part: part.damage if part else None):
        if damage is not None:
            run = [part for part in alike if part]
            first, last = run[0], run[-1]
            kept.append(first.but(b=last.b) if isinstance(last, Wall) else first)
    if not kept:
        return edits.remove(floor, [thing.id])
    return edits.add(edits.replace(floor, kept[:1]), kept[1:])


def damage_by_blast(
    step: Step, who: Combatant, things: Sequence[BlastedThing], damage_at: Callable[[float], int], toughness: Toughness
) -> None:
    """Deals a blast's damage, which falls off with distance as `damage_at` says, to these things."""
    before = floor = _floor_of(step.encounter, who, things[0].struck.floor if things else None)
    broken: defaultdict[str, list[StruckThing]] = defaultdict(list)
    damaged = []
    for _, parts in groupby(things, lambda blasted: blasted.struck.thing.id):
        left: list[Wall | Prop | None] = []
        harmed, window = False, None
        for blasted in parts:
            struck, done = blasted.struck, int(max(damage_at(blasted.distance) - blasted.stopped, 0))
            breaks, harmed, thing = done >= struck.points(toughness), harmed or done > 0, struck.thing
            if breaks:
                broken[struck.name].append(struck)
            elif done:
                damaged.append(struck.name)
            if isinstance(thing, Wall) and thing.window:
                window = window or thing.window.but(broken=thing.window.broken or (struck.pane and breaks))
                thing = thing.but(window=window)
            if not struck.pane:
                left.append(None if breaks else thing.but(damage=thing.damage + done))
        if harmed:
            floor = _rebuilt(floor, thing, left)

    if floor is not before:
        put_floor(step, floor)
    for name, alike in broken.items():
        count = len({struck.thing.id for struck in alike})
        _tell_of_breaking(step, who, alike[0], f"The blast breaks {name}{f' ({count} of them)' if count > 1 else ''}.")
    if names := [name for name in dict.fromkeys(damaged) if name not in broken]:
        step.log("action", f"The blast damages {listed(names)}.")
    elif things and not broken:
        nearest = min(things, key=lambda blasted: blasted.distance)
        step.log("action", f"{nearest.struck.name.capitalize()} is not harmed.")
