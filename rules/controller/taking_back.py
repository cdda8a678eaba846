"""Taking back one combatant's move, and leaving all that others have done since."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, pairwise, takewhile
from typing import Any

from maps.base.errors import Refusal
from rules.actions.fight import Pass
from rules.battlefield import bodies, vehicles
from rules.engine.apply import play, turn_of
from rules.engine.results import is_result
from rules.engine.step import Step
from rules.model.encounter import Encounter
from rules.model.events import Event

_MOST_STEPS = 200
"""How far back a move is looked for."""
_MOST_PASSES = 4
"""For each combatant. No move leaves a trace for longer."""


@dataclass(frozen=True)
class TakeBackMove:
    """Puts a combatant back where a move began, with the movement that it had then.

    If the clock has not moved on, it has its go back too. What the party saw on the way stays known.
    """

    who: int
    before: Encounter
    after: Encounter
    """Things as they stood on either side of the move."""

    @property
    def label(self) -> str:
        return f"take back {self.before.combatant(self.who).name}'s move"

    def run(self, step: Step) -> None:
        then = self.before.combatant(self.who)
        self._check_nothing_came_of_it(step)
        step.breach(f"{other.name} stands there now." for other in bodies.stood_on(step.encounter, then, then.at))

        vehicles.drive(step, self.who, then.at, then.facing)
        step.update_combatant(self.who, stance=then.stance)
        if step.encounter.fight is not None:
            self._give_back_movement(step)
        step.log("gm", f"{then.name}'s move is taken back.")

    def _check_nothing_came_of_it(self, step: Step) -> None:
        for event in reversed(_events_since(self.before, step.encounter)):
            if self.who in (event.actor, event.target) and event.kind != "move" and (event.act or is_result(event)):
                raise Refusal(f"That move cannot be taken back alone, because of what followed. {event.text}")

    def _give_back_movement(self, step: Step) -> None:
        states = _states(step.encounter)
        if (clock := _clock(step.encounter)) == _clock(self.before):
            states.pop(self.who, None)
            states |= {who: state for who, state in _states(self.before).items() if who == self.who}
        elif now := states.get(self.who):
            # Only what the move has left behind remains to undo, such as counting as a running target.
            stayed, went = (_had_all_passed(then, self.who, clock) or now for then in (self.before, self.after))
            states[self.who] = now.but(
                **{name: value for name, value in stayed if getattr(now, name) == getattr(went, name)}
            )
        fight: Any = step.encounter.fight
        step.update_encounter(fight=fight.but(footings=states))


def last_move(states: Sequence[Encounter], who: int) -> TakeBackMove | None:
    """Finds, among the states that Undo holds, the move that brought a combatant to where it is in the last."""
    present = states[-1]
    if (now := present.find(who)) is None:
        return None
    for after, before in islice(pairwise(reversed(states)), _MOST_STEPS):
        restarted = before.log.last_action > after.log.last_action
        if restarted or (before.fight is None) != (present.fight is None) or before.system != present.system:
            return None
        was, came = before.find(who), after.find(who)
        arrived = was and came and was.at != came.at and (came.at, came.floor) == (now.at, now.floor)
        if arrived and any(event.kind == "move" and event.actor == who for event in _events_since(before, after)):
            return TakeBackMove(who, before, after)
    return None


def _events_since(earlier: Encounter, later: Encounter) -> list[Event]:
    """Newest first."""
    return list(takewhile(lambda event: event.action > earlier.log.last_action, later.log.newest_first()))


def _clock(encounter: Encounter) -> str:
    return turn.clock if (turn := turn_of(encounter)) else ""


def _states(encounter: Encounter) -> dict[int, Any]:
    """Each combatant's state in the fight, as `rules.engine.combat_state` keeps it."""
    return dict(encounter.fight.footings) if encounter.fight else {}


def _had_all_passed(encounter: Encounter, who: int, clock: str) -> Any:
    """A combatant's state, had everyone passed until this time on the clock."""
    for _ in range(_MOST_PASSES * len(encounter.combatants)):
        if (turn := turn_of(encounter)) is None or turn.clock == clock:
            break
        encounter = play(encounter, Pass(turn.acting))
    return _states(encounter).get(who)
