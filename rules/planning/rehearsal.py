"""Playing a fight out with the tactics, through the same engine as real play."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from maps.errors import Refusal
from maps.model import DoorState, Map, Point
from rules.actions.fight import Begin, Pass
from rules.actions.movement import UseDoor
from rules.encounter import Encounter
from rules.engine import Action, Applied, apply, out_of_turn, turn_of
from rules.events import Event, Log
from rules.party.knowledge import Knowledge
from rules.planning.attack import best_deed
from rules.planning.camps import camps, foes_of
from rules.planning.manoeuvre import actions_for, manoeuvre
from rules.planning.suggestion import Go
from rules.systems import standing, system_of
from rules.view import Harm

TURN_LIMIT = 60
PATIENCE = 4
"""After this many turns in which nobody has fallen, everyone closes in."""

_IDLE_TURNS = 6
_GOES_A_TURN = 40


@dataclass(frozen=True)
class Moment:
    """Things as they stand after one go."""

    encounter: Encounter
    events: tuple[Event, ...]
    who: int | None
    turns: int
    """How many have begun since the rehearsal did."""


@dataclass(frozen=True)
class Fall:
    who: int
    floor: int
    at: Point


@dataclass(frozen=True)
class Run:
    winner: str | None
    turns: int
    harm: tuple[Harm, ...]
    """How each combatant ended, in the encounter's order."""
    falls: tuple[Fall, ...]


class Rehearsal:
    """From things as they stand, in mid-fight too."""

    def __init__(self, encounter: Encounter, seed: int) -> None:
        self.start = encounter.but(log=Log(), knowledge=Knowledge(mode="off"), setup=None, steps=0)
        self.seed = seed
        self.camps = camps(self.start)
        if len(self.camps) < 2:
            raise Refusal("A rehearsal needs two opposed sides, each with someone still standing.")
        self._maps: dict[tuple[DoorState | None, ...], Map] = {}

    def run(self, number: int) -> Run:
        *_, last = self.moments(number)
        end, system = last.encounter, system_of(self.start)
        before, after = ({each.id for each in standing(state)} for state in (self.start, end))
        left = [camp.name for camp in self.camps if after.intersection(camp.members)]
        return Run(
            left[0] if len(left) == 1 else None,
            last.turns,
            tuple(system.status(end, end.combatant(each.id)).harm for each in self.start.combatants),
            tuple(Fall(each.id, each.floor, each.at) for each in end.combatants if each.id in before - after),
        )

    def moments(self, number: int) -> Iterator[Moment]:
        """One run, go by go. It depends on nothing but the encounter, the seed and this number."""
        random = Random(f"{self.seed}/{number}")
        now = Applied(self.start.but(seed=random.getrandbits(48)), ())
        if now.encounter.fight is None:
            now = _then(now, Begin())
        yield Moment(now.encounter, now.events, None, 0)
        clock = _Clock()
        facing: dict[int, int | None] = {}
        """Those who have moved and have yet to act, each with the foe that it moved against."""
        while (turn := turn_of(now.encounter)) and turn.acting:
            up = {each.id for each in standing(now.encounter)}
            if sum(not up.isdisjoint(camp.members) for camp in self.camps) < 2:
                return
            # Those who act at the same moment all move first, in any order, so that no side has the last word.
            facing = {who: foe for who, foe in facing.items() if who in turn.acting}
            who = random.choice([each for each in turn.acting if each not in facing] or turn.acting)
            if not clock.allows(turn.number, who, len(up)):
                return
            now, moved = Applied(now.encounter, ()), who in facing
            if not moved:
                now, facing[who] = self._move(now, who, clock.pressing)
            if moved or len(turn.acting) == 1:
                now = _act(now, who, facing.pop(who))
            clock.note(now.events)
            yield Moment(now.encounter, now.events, who, clock.turns)

    def _move(self, now: Applied, who: int, pressing: bool) -> tuple[Applied, int | None]:
        encounter, actor = now.encounter, now.encounter.combatant(who)
        plan = manoeuvre(encounter, actor, foes_of(encounter, actor), pressing)
        if moves := tuple(actions_for(encounter, actor, plan)):
            now = _tried(now, Go(who, moves, ends=False))
            if any(isinstance(move, UseDoor) for move in moves):
                now = Applied(now.encounter.but(map=self._same_map(now.encounter.map)), now.events)
        return now, plan.facing.id if plan.facing else None

    def _same_map(self, changed: Map) -> Map:
        """An equal map from an earlier run, whose lines of fire are already worked out."""
        doors = tuple(wall.door for floor in changed.floors for wall in floor.walls if wall.door)
        known = self._maps.setdefault(doors, changed)
        return known if known == changed else changed


class _Clock:
    """Tells when a fight has gone on too long, or has come to a stop."""

    def __init__(self) -> None:
        self.turns = 0
        self._number: int | None = None
        self._standing = self._last_fall = self._last_deed = 0
        self._goes: Counter[int] = Counter()

    @property
    def pressing(self) -> bool:
        return self.turns - self._last_fall > PATIENCE

    def allows(self, number: int, who: int, up: int) -> bool:
        if number != self._number:
            self._number, self.turns = number, self.turns + 1
            self._goes.clear()
        if up != self._standing:
            self._standing, self._last_fall = up, self.turns
        self._goes[who] += 1
        stuck = self.turns - self._last_deed > _IDLE_TURNS or self._goes[who] > _GOES_A_TURN
        return self.turns <= TURN_LIMIT and not stuck

    def note(self, events: tuple[Event, ...]) -> None:
        if any(event.kind in ("move", "attack", "wound") for event in events):
            self._last_deed = self.turns


def _act(now: Applied, who: int, foe: int | None) -> Applied:
    if out_of_turn(now.encounter, who):
        return now
    actor = now.encounter.combatant(who)
    deed = best_deed(now.encounter, actor, foes_of(now.encounter, actor), foe)
    if deed and (done := _tried(now, Go(who, deed.turning, deed.order))) is not now:
        return done
    return _then(now, Pass((who,)))


def _then(now: Applied, action: Action) -> Applied:
    result = apply(now.encounter, action)
    assert isinstance(result, Applied), "an encounter's own dice answer every question"
    return Applied(result.encounter, (*now.events, *result.events))


def _tried(now: Applied, action: Action) -> Applied:
    """What the rules refuse is left undone."""
    try:
        return _then(now, action)
    except Refusal:
        return now
