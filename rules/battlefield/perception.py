"""Who sees whom, and what lies in the way of a shot.

Every such question comes here, from the rule systems, the party's sight and the tactics alike. Sight and fire pass
between floors that no whole slab shuts off from each other, which `may_perceive` decides.
"""

import math
import operator
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import compress
from typing import TypeVar

from maps.geometry.floor import FloorGeometry, floor_geometry
from maps.height.levels import open_to
from maps.height.side_view import SideView, side_view
from maps.height.stack import between
from maps.model.body import LOCATIONS, Body
from maps.model.facts import LineOfFire
from maps.model.map import Point
from maps.queries import cover
from rules.battlefield.fire_rules import fire_rules
from rules.battlefield.lighting import light, thermal
from rules.battlefield.lighting.light_rules import light_rules
from rules.model.encounter import C, Combatant, Encounter, F, R

T = TypeVar("T")

_NOTHING = dict.fromkeys(LOCATIONS, 0.0)


def floors_reached(encounter: Encounter, floor: int) -> tuple[int, ...]:
    """A floor, and all others to which a line could run from it."""
    return (floor, *open_to(encounter.map, floor))


def may_perceive(encounter: Encounter, viewer: Combatant, target: Combatant) -> bool:
    """Whether any line could join the two, before walls and the shapes of slabs are counted."""
    return viewer.floor == target.floor or target.floor in open_to(encounter.map, viewer.floor)


def candidates(encounter: "Encounter[C, F, R]", viewer: Combatant) -> "list[Combatant[C]]":
    """Everyone whom the viewer might see or hit, before walls are counted. The viewer is among them."""
    return [other for other in encounter.combatants if may_perceive(encounter, viewer, other)]


def perceive(
    encounter: Encounter, viewer: Combatant, targets: Sequence[Combatant], *, through_bodies: bool = False
) -> list[LineOfFire]:
    """The line of fire from the viewer to each target, wherever they are.

    Other combatants are cover, unless `through_bodies`. The viewer and the targets count where they are said to
    stand, which need not be where the encounter has them.
    """
    lines = _lines(encounter, viewer, targets, through_bodies)
    if not light.is_plain_day(encounter, viewer, targets):
        found = light.visibility(encounter, viewer, targets)
        lines = [replace(line, light=by.level, light_reason=by.reason) for line, by in zip(lines, found, strict=True)]

    # Thermal sight ignores darkness and smoke. It is named only where it helps.
    if any(warm := _by_heat(encounter, viewer, targets, False)):
        clear = _lines(encounter.but(map=thermal.without_smoke(encounter.map)), viewer, targets, through_bodies)
        lines = [
            replace(by_heat, light_reason="thermal sight") if shows and by_heat != by_eye else by_eye
            for by_eye, by_heat, shows in zip(lines, clear, warm, strict=True)
        ]

    # Light counts both ways: the attacker may be the one unseen. One who fires blind gains nothing by that [house],
    # or a shot in the pitch dark would be likelier to hit than one at dusk.
    if light.is_day(encounter, viewer.floor) and not any(target.dazzled for target in targets):
        return lines
    return [
        replace(line, from_the_dark=True)
        if line.made_out and light_for(encounter, target, viewer).level == "dark"
        else line
        for line, target in zip(lines, targets, strict=True)
    ]


def light_for(encounter: Encounter, viewer: Combatant, target: Combatant) -> light.Visibility:
    """How well the viewer makes out one target with all its senses, as far as light goes."""
    (by_eye,) = light.visibility(encounter, viewer, [target])
    if by_eye.level != "bright" and _by_heat(encounter, viewer, [target], False)[0]:
        return light.Visibility("bright", "thermal sight")
    return by_eye


def _lines(
    encounter: Encounter, viewer: Combatant, targets: Sequence[Combatant], through_bodies: bool
) -> list[LineOfFire]:
    """The lines of fire as by day."""
    everyone = [] if through_bodies else [other.body for other in candidates(encounter, viewer)]

    def trace(geometry: FloorGeometry, bodies: list[Body]) -> list[LineOfFire]:
        bystanders = everyone if geometry.others else [body for body in everyone if body.floor == viewer.floor]
        # A single line is cached, since the card, the odds and the roll all ask for the same one.
        if len(bodies) == 1:
            return [cover.line_of_fire(geometry, viewer.body, bodies[0], bystanders)]
        return cover.lines_of_fire(geometry, viewer.body, bodies, bystanders)

    return _for_each_target(encounter, viewer, targets, trace, lambda target: _blocked_line(encounter, viewer, target))


def sees(
    encounter: Encounter, viewer: Combatant, targets: Sequence[Combatant], *, facing_only: bool = False
) -> list[bool]:
    """Whether the viewer sees any part of each target. It is far cheaper than `perceive`.

    Nobody is hidden by another's body, but darkness hides. With `facing_only`, the viewer sees only its front half.
    """
    seen = in_line_of_sight(encounter, viewer, targets, facing_only=facing_only)
    if not light.is_plain_day(encounter, viewer, targets):
        lit = iter(light.visibility(encounter, viewer, list(compress(targets, seen))))
        seen = [in_line and next(lit).level != "dark" for in_line in seen]
    return list(map(operator.or_, seen, _by_heat(encounter, viewer, targets, facing_only)))


def _by_heat(encounter: Encounter, viewer: Combatant, targets: Sequence[Combatant], facing_only: bool) -> list[bool]:
    """Whether the viewer has each target in thermal sight, which has a range and stops at glass."""
    if viewer.eyes != "thermal" or viewer.dazzled:
        return [False] * len(targets)
    by_heat = encounter.but(map=thermal.as_heat_sees(encounter.map))
    in_line, reach = in_line_of_sight(by_heat, viewer, targets, facing_only=facing_only), light_rules(encounter).thermal
    return [shows and math.dist(viewer.at, target.at) <= reach for shows, target in zip(in_line, targets, strict=True)]


def in_line_of_sight(
    encounter: Encounter, viewer: Combatant, targets: Sequence[Combatant], *, facing_only: bool = False
) -> list[bool]:
    """Whether the viewer would see any part of each target by day."""
    return _for_each_target(
        encounter,
        viewer,
        targets,
        lambda geometry, bodies: cover.sees(geometry, viewer.body, bodies, facing_only),
        lambda target: False,
    )


def line_to(encounter: Encounter, viewer: Combatant, target: Combatant) -> LineOfFire:
    """The line of fire to one target."""
    return perceive(encounter, viewer, [target])[0]


def share_made_out(encounter: Encounter, viewer: Combatant, target: Combatant) -> float:
    """The share of one target that the viewer makes out, were nobody in the way. It is far cheaper than `line_to`."""
    if viewer.eyes == "thermal" or not may_perceive(encounter, viewer, target):
        line = line_through_bodies(encounter, viewer, target)
        return (1 - line.hidden) * line.made_out
    shown = cover.share_shown(geometry_towards(encounter, viewer, target.floor), viewer.body, target.body)
    by_day = not shown or light.is_plain_day(encounter, viewer, [target])
    return shown if by_day or light_for(encounter, viewer, target).level != "dark" else 0.0


def line_through_bodies(encounter: Encounter, viewer: Combatant, target: Combatant) -> LineOfFire:
    """The line to one target of fire that fills an area, against which nobody is cover for another."""
    return perceive(encounter, viewer, [target], through_bodies=True)[0]


def line_to_spot(encounter: Encounter, viewer: Combatant, at: Point, floor: int | None = None) -> LineOfFire:
    """The line of fire to a spot, as if somebody stood there. It is on the viewer's floor unless another is given."""
    return cover.line_of_fire(geometry_towards(encounter, viewer, floor), viewer.body, Body(at, id=-1))


def geometry_towards(encounter: Encounter, viewer: Combatant, floor: int | None) -> FloorGeometry:
    """The geometry for lines from a combatant to a floor. None is its own."""
    return between(encounter.map, viewer.floor, viewer.floor if floor is None else floor)


def side_view_of(encounter: Encounter, shooter: Combatant, target: Combatant) -> SideView | None:
    """A shot as it looks from the side. It is None if no line could join the two."""
    if not may_perceive(encounter, shooter, target):
        return None
    return side_view(geometry_towards(encounter, shooter, target.floor), shooter.body, target.body)


def lines_from_blast(
    encounter: Encounter, thrower: Combatant, at: Point, targets: Sequence[Combatant], floor: int | None = None
) -> list[LineOfFire]:
    """The line to each target from an explosion at a spot. It is on the thrower's floor unless another is given."""
    blast = thrower.but(at=at, floor=thrower.floor if floor is None else floor)
    return _for_each_target(
        encounter,
        blast,
        targets,
        lambda geometry, bodies: cover.from_blast(geometry, at, bodies, fire_rules(encounter).blast_height),
        lambda target: _blocked_line(encounter, blast, target),
    )


def behind_what(line: LineOfFire) -> str:
    """Names what is in the way: "behind car, through window". It is empty in the open."""
    # The slab that someone stands on goes without saying beside the wall under the window.
    walled = any(thing.kind == "wall" and thing.hides for thing in line.obstacles)
    named = (thing for thing in line.obstacles if not (thing.kind == "slab" and walled and line.seen))
    words = (f"{'behind' if thing.hides and thing.stops else 'through'} {thing.label}" for thing in named)
    return ", ".join(dict.fromkeys(words))


def _for_each_target(
    encounter: Encounter,
    viewer: Combatant,
    targets: Sequence[Combatant],
    trace: Callable[[FloorGeometry, list[Body]], list[T]],
    cut_off: Callable[[Combatant], T],
) -> list[T]:
    """An answer for each target: from one call of `trace` for each floor that a line can reach, else from `cut_off`."""
    traced = {
        floor: iter(trace(between(encounter.map, viewer.floor, floor), bodies))
        for floor in floors_reached(encounter, viewer.floor)
        if (bodies := [target.body for target in targets if target.floor == floor])
    }
    return [next(traced[target.floor]) if target.floor in traced else cut_off(target) for target in targets]


def _blocked_line(encounter: Encounter, viewer: Combatant, target: Combatant) -> LineOfFire:
    """The line to a target beyond a whole slab, of whom nothing shows. The two floors count as level."""
    start, end = (floor_geometry(encounter.map, who.floor).elevation(who.at) for who in (viewer, target))
    distance = math.hypot(math.dist(viewer.at, target.at), end - start)
    return LineOfFire(distance, exposed=_NOTHING, unshielded=_NOTHING, rise=end - start)
