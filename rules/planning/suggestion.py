"""What the tactics would do with a go in real play."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import ClassVar, NamedTuple

import shapely

from maps import paths
from maps.errors import Refusal
from maps.grid import snap_centre
from maps.words import sentence
from rules import ground
from rules.actions.fight import Act, Pass
from rules.actions.movement import Move, UseDoor
from rules.asking import Seeded
from rules.encounter import Combatant, Encounter
from rules.engine import Action, out_of_turn
from rules.odds import percent
from rules.orders import Order
from rules.planning.attack import Deed, best_deed
from rules.planning.camps import foes_of
from rules.planning.manoeuvre import WATCHED, Manoeuvre, actions_for, manoeuvre
from rules.planning.squares import on_squares
from rules.step import Step
from rules.view import Figure, Line

_SQUARES_TRIED = 8


@dataclass(frozen=True)
class Go:
    """A whole go as one action. Whoever is stopped on the way does nothing more, and the GM takes over."""

    who: int
    moves: tuple[Action, ...]
    order: Order | None = None
    ends: bool = True
    """Without an order, it passes."""
    label: ClassVar[str] = "the suggested go"

    def run(self, step: Step) -> None:
        for move in self.moves:
            move.run(step)
            if out_of_turn(step.encounter, self.who) or (
                isinstance(move, Move) and step[self.who].at != move.through[-1]
            ):
                return
        if self.order:
            Act(self.order).run(step)
        elif self.ends:
            Pass((self.who,)).run(step)


@dataclass(frozen=True)
class Suggestion:
    text: str
    go: Go
    figures: tuple[Figure, ...]


class _Trial(NamedTuple):
    """A manoeuvre played out, and what could then be done."""

    plan: Manoeuvre
    moves: tuple[Action, ...]
    after: Encounter
    deed: Deed | None


def _tried(encounter: Encounter, who: Combatant, foes: Sequence[Combatant], plan: Manoeuvre) -> _Trial | None:
    """None where the rules refuse it."""
    moves = tuple(actions_for(encounter, who, plan))
    # Zones are left out, so that the suggestion does not hang on dice that have yet to be rolled.
    trial = Step(encounter.but(zones=()), Seeded("suggestion"))
    try:
        Go(who.id, moves, ends=False).run(trial)
    except Refusal:
        return None
    deed = best_deed(trial.encounter, trial[who.id], foes, plan.facing.id if plan.facing else None)
    return _Trial(plan, moves, trial.encounter, deed)


def _in_place(encounter: Encounter, who: Combatant, foes: Sequence[Combatant]) -> _Trial:
    return _Trial(Manoeuvre((who.at,), who.stance), (), encounter, best_deed(encounter, who, foes))


def _squared(encounter: Encounter, who: Combatant, foes: Sequence[Combatant], best: _Trial) -> _Trial:
    """On the nearest square that keeps the attack, or else on the nearest.

    It leaves the grid only where that would hold it back, as from a gap that is narrower than a square.
    """
    nearest, end = None, best.plan.path[-1]
    for plan in islice(on_squares(encounter, who, best.plan), _SQUARES_TRIED):
        if trial := _tried(encounter, who, foes, plan):
            if trial.deed:
                return trial
            if not best.deed:
                stuck = plan.path[-1] == who.at != snap_centre(encounter.map.grid, end)
                return best if stuck else trial
            if plan.path[-1] != who.at and not paths.blocked(ground.survey_at(encounter, who), (plan.path[-1], end)):
                nearest = nearest or trial
    return nearest or best


def suggest(encounter: Encounter, who: Combatant) -> Suggestion | None:
    """None when it is not that combatant's go, or it has no foe left."""
    if encounter.fight is None or out_of_turn(encounter, who.id) or not (foes := foes_of(encounter, who)):
        return None
    best = _tried(encounter, who, foes, manoeuvre(encounter, who, foes))
    best = best or _in_place(encounter, who, foes)
    plan, moves, after, deed = _squared(encounter, who, foes, best)
    moved = after.combatant(who.id)
    figures: list[Figure] = [Line("draft", plan.path)] if len(plan.path) > 1 else []
    if deed and (target := after.find(deed.order.target)) and moved.floor == who.floor:
        figures.append(Line("fire", (moved.at, target.at)))
    opens = any(isinstance(move, UseDoor) for move in moves)
    text = ", ".join((*_moving(after, who, plan, opens), *_doing(after, deed))) or "hold still"
    go = Go(who.id, (*moves, *deed.turning), deed.order) if deed else Go(who.id, moves)
    return Suggestion(sentence(text), go, tuple(figures))


def _where(after: Encounter, who: Combatant, plan: Manoeuvre) -> str:
    moved = after.combatant(who.id)
    foes = ground.nearest_first(foes_of(after, moved), who.at)[:WATCHED]
    lines = [(foe, ground.line(after, foe, moved)) for foe in foes if plan.for_cover]
    cover = (each for _, line in lines if line.seen for each in reversed(line.obstacles))
    if behind := next((each for each in cover if each.hides and each.kind in ("wall", "prop")), None):
        return f"behind the {behind.label}"
    for foe, line in lines:
        if not line.seen and ground.line(after, foe, who).seen:
            return f"out of {foe.name}'s sight"
    return f"towards {plan.facing.name if plan.facing else 'the stairs'}"


def _moving(after: Encounter, who: Combatant, plan: Manoeuvre, opens: bool) -> list[str]:
    words = []
    if len(plan.path) > 1:
        words.append(f"move {max(shapely.LineString(plan.path).length, 1):,.0f} m {_where(after, who, plan)}")
    words += ["open the door"] if opens else []
    words += ["take the stairs"] if plan.stairs else []
    if plan.stance != ("standing" if len(plan.path) > 1 else who.stance):
        words.append("crouch" if plan.stance == "crouching" else "stand up")
    return words


def _doing(after: Encounter, deed: Deed | None) -> list[str]:
    if deed is None:
        return []
    what, target = deed.label[:1].lower() + deed.label[1:], after.find(deed.order.target)
    if target:
        what = f"attack {target.name}" + ("" if what == "attack" else f" ({what})")
    return [what, *([] if deed.chance is None else [percent(deed.chance)])]
