"""What a player can do under any rule system: walk, turn, change stance, pass, and use a door, a switch or stairs."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import shapely

from maps.model.body import Stance
from maps.model.grid import bearing, towards
from maps.model.map import Point
from maps.queries import paths
from rules.actions import movement
from rules.actions.fight import Pass
from rules.actions.lights import UseSwitch
from rules.battlefield import fires
from rules.battlefield.distances import geometry_at
from rules.battlefield.gunfire import zones
from rules.engine.apply import Action, out_of_turn
from rules.engine.step import Step
from rules.engine.systems import system_of
from rules.model.view import Figure, Line, Ring, Role
from rules.party.reach import way
from rules.phones.drawing import drawn
from rules.phones.replies import Button, Card
from rules.phones.standpoint import Standpoint

FACE = Button(action="@face", label="Turn to face", hint="Tap where to look.", aims="point", group="Stance")
_PASS = Button(action="@pass", label="Pass", hint="This ends your go.")
_STANCES: dict[Stance, str] = {"standing": "Stand up", "crouching": "Crouch", "prone": "Go prone"}
_COMPASS = ("east", "south", "west", "north")
_ARM = 1.5
"""The metres within which a door or a switch is offered."""
_SHORT_OF_IT = 0.15


@dataclass(frozen=True)
class Proposal:
    """A wish, worked out: the card that the player sees, and the action that it stands for."""

    card: Card
    action: Action | None = None
    """None when the card names a problem."""


@dataclass(frozen=True)
class InTurn:
    """An action that the GM may take at any time, and a player only in their own go."""

    who: int
    action: Action

    @property
    def label(self) -> str:
        return self.action.label

    def run(self, step: Step) -> None:
        step.breach(out_of_turn(step.encounter, self.who))
        self.action.run(step)


def walk(standpoint: Standpoint, point: Point) -> Proposal:
    """A move to the square that was tapped, by the way that the party knows."""
    known, me = standpoint.known, standpoint.me
    to = paths.standing_place(geometry_at(known, me), point, snapped=True)
    if to == me.at:
        return Proposal(Card(title="Move", problem=f"{me.name} is there already."))
    path, allowance = way(known, me, to), system_of(known).allowance(known, me)
    cost, problem = movement.cost_of(known, me, path), " ".join(movement.breaches(known, me, path)[:1])
    warnings = [
        *([f"This counts as {allowance.penalty}."] if allowance.penalty and cost > allowance.free else []),
        *(["It crosses suppressing fire."] if zones.along(known, me, path) else []),
        *(["It goes through flames."] if fires.walks_into_fire(standpoint.floor, path) else []),
    ]
    role: Role = "warning" if problem else "path"
    used, left = allowance.in_tenths(cost) if cost <= allowance.left < math.inf else (cost, None)
    card = Card(
        title=f"Move {paths.length_of(path) if math.isinf(cost) else used:.1f} m",
        facts=() if left is None else (f"{left:.1f} m left",),
        warnings=() if problem else tuple(warnings),
        problem=problem,
        figures=drawn((Line(role, path), Ring(role, to, me.size / 2))),
    )
    return Proposal(card, None if problem else movement.Move(me.id, path[1:]))


def face(standpoint: Standpoint, point: Point) -> Proposal:
    """A turn on the spot."""
    me = standpoint.me
    return _in_turn(standpoint, FACE, movement.Face(me.id, bearing(me.at, point)), Line("aim", (me.at, point)))


def one_tap(standpoint: Standpoint) -> Iterator[tuple[Button, Proposal]]:
    """Each thing that needs no aim, with its button."""
    me = standpoint.me
    found = [*_within_reach(standpoint)]
    if not standpoint.seen_as.army:
        found += [
            (Button(action=f"@{stance}", label=label, group="Stance"), movement.TakeStance(me.id, stance), ())
            for stance, label in _STANCES.items()
            if stance != me.stance
        ]
    if standpoint.known.fight is not None:
        found.append((_PASS, Pass((me.id,)), ()))
    for button, action, figures in found:
        yield button, _in_turn(standpoint, button, action, *figures)


def _in_turn(standpoint: Standpoint, button: Button, action: Action, *figures: Figure) -> Proposal:
    problem = " ".join(out_of_turn(standpoint.known, standpoint.who))
    notes = (button.hint,) if button.hint and button.aims == "nothing" else ()
    card = Card(title=button.label, notes=notes, problem=problem, figures=drawn(figures))
    return Proposal(card, None if problem else InTurn(standpoint.who, action))


def _within_reach(standpoint: Standpoint) -> Iterator[tuple[Button, Action, tuple[Figure, ...]]]:
    """Things go by their places, since the gaps between their ids would count the unseen ones."""
    me, floor, arm = standpoint.me, standpoint.floor, _arm(standpoint)
    near = (wall for wall in floor.walls if wall.door and math.dist(me.at, wall.a) <= math.dist(wall.a, wall.b) + arm)
    lines = ((wall, shapely.LineString((wall.a, wall.b))) for wall in near)
    nearest = ((wall, shapely.shortest_line(line, shapely.Point(me.at)).coords[0]) for wall, line in lines)
    doors = sorted(((x, y), wall.id, wall) for wall, (x, y) in nearest if _can_touch(standpoint, (x, y)))
    for at, _, door in doors:
        verb, side = "Close" if door.door == "open" else "Open", _COMPASS[round(bearing(me.at, at) / 90) % 4]
        label = f"{verb} {side} door" if len(doors) > 1 else f"{verb} door"
        use = movement.UseDoor(floor.id, door.id, "closed" if door.door == "open" else "open")
        key = f"@{verb.lower()} {_place(door.a)} {_place(door.b)}"
        yield Button(action=key, label=label), use, (Line("selection", (door.a, door.b)),)

    for switch in sorted(floor.switches, key=lambda switch: switch.at):
        if _can_touch(standpoint, switch.at):
            button = Button(action=f"@switch {_place(switch.at)}", label="Use switch")
            yield button, UseSwitch(floor.id, switch.id), (Ring("selection", switch.at, me.size / 2),)

    ways = movement.ways_under(standpoint.known, me)
    for number, (to, stairs) in enumerate(ways.items(), 1):
        label = f"Take {stairs.kind} {number}" if len(ways) > 1 else f"Take {stairs.kind}"
        yield Button(action=f"@stairs {number}", label=label), movement.TakeStairs(me.id, to), ()


def _arm(standpoint: Standpoint) -> float:
    return max(_ARM, standpoint.view.grid.cell)


def _place(at: Point) -> str:
    return f"{at[0]:.2f},{at[1]:.2f}"


def _can_touch(standpoint: Standpoint, at: Point) -> bool:
    me = standpoint.me
    if (apart := math.dist(me.at, at)) > _arm(standpoint):
        return False
    short = towards(me.at, bearing(me.at, at), max(0.0, apart - _SHORT_OF_IT))
    return not paths.blocked(geometry_at(standpoint.known, me), (me.at, short))
