"""Playing a fight out with the tactics, through the same engine as real play."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from random import Random

from maps.base.caching import RecentItems
from maps.base.errors import Refusal
from maps.geometry.floor import FloorGeometry, floor_geometry, recall
from maps.model.map import Map, Point
from rules.actions.fight import Begin, Pass
from rules.actions.stealth.triggers import ConfirmTrigger
from rules.battlefield.leads import noticed
from rules.engine.apply import Action, Applied, apply, out_of_turn, turn_of
from rules.engine.orders import Order
from rules.engine.protocols.options import Estimate
from rules.engine.systems import foes_who_may_recover, goals_met, in_the_fight, standing, system_of
from rules.model.encounter import Combatant, Encounter
from rules.model.events import Event, Log
from rules.model.knowledge import Knowledge
from rules.model.view import Harm
from rules.planning.alliances import after_looking_round, alliances
from rules.planning.tactics.acting import ChosenOrder, answer_to
from rules.planning.tactics.go import Go, acting, moving
from rules.planning.tactics.manoeuvre import Intent, intent_of

TURN_LIMIT = 60
PATIENCE = 3
"""After this many turns in which nobody has been hurt, everyone is told where the foe is and closes in."""

_IDLE_TURNS = 6
_GOES_A_TURN = 40
_MAPS_KEPT = 32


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
    """Where a combatant went out of the fight."""

    who: int
    floor: int
    at: Point


@dataclass(frozen=True)
class Run:
    """How one rehearsed fight ended."""

    winner: str | None
    turns: int
    harm: tuple[Harm, ...]
    """How each combatant ended, in the encounter's order."""
    falls: tuple[Fall, ...]


class Commander:
    """Makes the choices of one side in a rehearsal. A benchmark sets plainer ones against it."""

    def intent(self, encounter: Encounter, who: Combatant, pressing: bool) -> Intent:
        """The players have come for a fight, so they go looking for it."""
        return intent_of(encounter, who, pressing, seeking=encounter.side_of(who).players)

    def act(
        self, encounter: Encounter, who: Combatant, intent: Intent, pressing: bool
    ) -> tuple[Go, ChosenOrder | None]:
        return acting(encounter, who, intent, pressing)

    def answer(self, encounter: Encounter, attack: Estimate) -> Order:
        return answer_to(encounter, attack)


class Rehearsal:
    """Plays a fight out from things as they stand, in mid-fight too."""

    def __init__(self, encounter: Encounter, seed: int, commanders: Mapping[int, Commander] | None = None) -> None:
        self._commanders = {side.id: Commander() for side in encounter.sides} | dict(commanders or {})
        self.start = encounter.but(log=Log(), knowledge=Knowledge(mode="off"), setup=None, steps=0)
        self.seed = seed
        self.alliances = alliances(self.start)
        if len(self.alliances) < 2:
            raise Refusal("A rehearsal needs two opposed sides, each with someone still standing.")
        self._maps: RecentItems[tuple[Map, list[FloorGeometry]]] = RecentItems(_MAPS_KEPT)
        """The map with each set of doors opened and windows broken that has come up."""

    def run(self, number: int) -> Run:
        *_, last = self.moments(number)
        end, system = last.encounter, system_of(self.start)
        before, after = ({who.id for who in standing(state)} for state in (self.start, end))
        left = self._in_the_running(end)
        return Run(
            left[0] if len(left) == 1 else None,
            last.turns,
            tuple(system.condition(end, end.combatant(who.id)).harm for who in self.start.combatants),
            tuple(Fall(who.id, who.floor, who.at) for who in end.combatants if who.id in before - after),
        )

    def moments(self, number: int) -> Iterator[Moment]:
        """One run, go by go. It depends on nothing but the encounter, the seed and this number."""
        random = Random(f"{self.seed}/{number}")
        result = Applied(self.start.but(seed=random.getrandbits(48), map=self._same_map(self.start.map)), ())
        if result.encounter.fight is None:
            result = _then(result, Begin())
        result = Applied(after_looking_round(result.encounter, in_the_fight(result.encounter)), result.events)
        yield Moment(result.encounter, result.events, None, 0)
        clock = _Clock()
        intents: dict[int, Intent] = {}
        """Those who have moved and have yet to act."""
        while (turn := turn_of(result.encounter)) and turn.acting and self._goes_on(result.encounter, clock):
            # Those who act at the same moment all move first, in any order, so that no side has the last word.
            intents = {who: intent for who, intent in intents.items() if who in turn.acting}
            who = random.choice([actor for actor in turn.acting if actor not in intents] or turn.acting)
            if not clock.allows(turn.number, who):
                return
            before, moved = result.encounter, who in intents
            result = Applied(before, ())
            if not moved:
                result, intents[who] = self._move(result, who, clock.pressing)
            if moved or len(turn.acting) == 1:
                result = self._act(result, who, intents.pop(who), clock.pressing)
            result = Applied(noticed(result.encounter, result.events), result.events)
            clock.note(before, result)
            yield Moment(result.encounter, result.events, who, clock.turns)

    def _goes_on(self, encounter: Encounter, clock: "_Clock") -> bool:
        """Foes who are merely stunned are beaten only once they have stayed down long enough to be disarmed."""
        if len(self._in_the_running(encounter)) > 1:
            return True
        return not (clock.pressing or goals_met(encounter)) and bool(foes_who_may_recover(encounter))

    def _in_the_running(self, encounter: Encounter) -> list[str]:
        """The alliances that can still win: the first to meet its goal, or else all with someone in the fight."""
        met = {side.id for side in goals_met(encounter)}
        if done := [alliance.name for alliance in self.alliances if met.intersection(alliance.sides)]:
            return done[:1]
        left = {who.id for who in in_the_fight(encounter)}
        reinforced = {who.side for who in self.start.reserves if who.id in left}
        still = (
            each for each in self.alliances if left.intersection(each.members) or reinforced.intersection(each.sides)
        )
        return [alliance.name for alliance in still]

    def _move(self, result: Applied, who: int, pressing: bool) -> tuple[Applied, Intent]:
        encounter, actor = result.encounter, result.encounter.combatant(who)
        intent = self._commanders[actor.side].intent(encounter, actor, pressing)
        if not (go := moving(encounter, actor, intent)).moves:
            return Applied(encounter.with_memory(intent.memory), result.events), intent
        return self._tried(result, go), intent

    def _act(self, result: Applied, who: int, intent: Intent, pressing: bool) -> Applied:
        encounter, actor = result.encounter, result.encounter.combatant(who)
        if out_of_turn(encounter, who) or actor.sits_out:
            return result
        go, chosen = self._commanders[actor.side].act(encounter, actor, intent, pressing)
        if chosen and chosen.attack and chosen.attack.answers:
            target = encounter.combatant(chosen.order.target)
            answered = self._commanders[target.side].answer(encounter, chosen.attack)
            go = replace(go, order=answered.but(then_move=bool(go.afterwards)))
        done = self._tried(result, replace(go, previewed=True))
        return done if done is not result else _then(result, Pass((who,)))

    def _tried(self, result: Applied, action: Action) -> Applied:
        """What the rules refuse is left undone."""
        try:
            done = _then(result, action)
        except Refusal:
            return result
        if done.encounter.map is result.encounter.map:
            return done
        return Applied(done.encounter.but(map=self._same_map(done.encounter.map)), done.events)

    def _same_map(self, changed: Map) -> Map:
        """An equal map from an earlier run, whose lines of fire are already worked out."""
        for entry in self._maps.items:
            if entry[0] == changed:
                break
        else:
            entry = changed, [floor_geometry(changed, floor.id) for floor in changed.floors]
        for geometry in self._maps.use(entry)[1]:
            recall(geometry)
        return entry[0]


class _Clock:
    """Tells when a fight has gone on too long, or has come to a stop."""

    def __init__(self) -> None:
        self.turns = 0
        self._number: int | None = None
        self._last_wound = self._last_active = 0
        self._goes: Counter[int] = Counter()

    @property
    def pressing(self) -> bool:
        return self.turns - self._last_wound > PATIENCE

    def allows(self, number: int, who: int) -> bool:
        if number != self._number:
            self._number, self.turns = number, self.turns + 1
            self._goes.clear()
        self._goes[who] += 1
        stuck = self.turns - self._last_active > _IDLE_TURNS or self._goes[who] > _GOES_A_TURN
        return self.turns <= TURN_LIMIT and not stuck

    def note(self, before: Encounter, result: Applied) -> None:
        events = result.events
        if any(event.kind in ("move", "attack", "wound") for event in events):
            self._last_active = self.turns

        # Not every rule system logs a wound apart from its attack, but each writes it on the sheet.
        targets = ((before.find(event.target), result.encounter.find(event.target)) for event in events)
        marked = any(old and new and old.character != new.character for old, new in targets)
        if marked or any(event.kind == "wound" for event in events):
            self._last_wound = self.turns


def _then(result: Applied, action: Action) -> Applied:
    added = apply(result.encounter, action)
    assert isinstance(added, Applied), "an encounter's own dice answer every question"
    result = Applied(added.encounter, (*result.events, *added.events))

    # With no GM to ask, every trigger is confirmed.
    due = next((trigger for trigger in result.encounter.triggers if trigger.state == "due"), None)
    return _then(result, ConfirmTrigger(due.id)) if due else result
