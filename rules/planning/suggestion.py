"""What the tactics would do with a go in real play: in words, with the reason, and ending on a square."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import compress, islice
from typing import NamedTuple

import shapely

from maps.base.errors import Refusal
from maps.base.words import sentence
from maps.model.grid import snap_centre
from maps.queries import paths
from rules.actions.fight import Act
from rules.actions.movement import UseDoor
from rules.battlefield import distances, leads, perception
from rules.dice.asking import Seeded
from rules.dice.odds import percent
from rules.engine.apply import out_of_turn
from rules.engine.step import Step
from rules.engine.systems import in_the_fight
from rules.model.encounter import Combatant, Encounter
from rules.model.view import Figure, Line
from rules.planning.alliances import after_looking_round, foes_of
from rules.planning.tactics.acting import ChosenOrder
from rules.planning.tactics.beliefs import beliefs_of
from rules.planning.tactics.go import Go, acting, moving
from rules.planning.tactics.ground.positions import positions_on
from rules.planning.tactics.ground.routes import Manoeuvre, actions_for, must_crawl
from rules.planning.tactics.ground.squares import on_squares
from rules.planning.tactics.manoeuvre import Intent, intent_of
from rules.planning.tactics.matchups import weapons_of
from rules.planning.tactics.weapons import WATCHED, priority

_SQUARES_TRIED = 8
_NEXT_SQUARE = 1.5
"""An attack is given up for the sake of the grid only if a free square is within this many squares."""
_STANCES = {"standing": "stand up", "crouching": "crouch", "prone": "go prone"}
_GIVING_UP = {"fled": "get away", "surrendered": "surrender"}


@dataclass(frozen=True)
class Suggestion:
    """A suggested go: in words, as an action, and as figures on the map."""

    text: str
    go: Go
    figures: tuple[Figure, ...]
    why: str = ""


class _Trial(NamedTuple):
    """A move played out, and what could then be done."""

    intent: Intent
    move: Go
    after: Encounter
    rest: Go
    chosen: ChosenOrder | None

    @property
    def attacks(self) -> bool:
        return bool(self.chosen and self.chosen.order.target is not None)


def suggest(encounter: Encounter, who: Combatant) -> Suggestion | None:
    """Suggests a go. It gives None when it is not that combatant's go, or it has no foe left."""
    return next(filter(None, suggest_in_steps(encounter, who)), None)


def suggest_in_steps(encounter: Encounter, who: Combatant) -> Iterator[Suggestion | None]:
    """Yields None after each piece of the work, and last of all the suggestion, if there is one."""
    if encounter.fight is None or out_of_turn(encounter, who.id) or not foes_of(encounter, who):
        return
    positions_on(encounter.map, who.floor)
    yield None
    # Friends whose goes the GM played by hand have had no turn to look.
    encounter = after_looking_round(encounter, (one for one in in_the_fight(encounter) if encounter.allied(who, one)))
    yield None
    intent = intent_of(encounter, who, seeking=encounter.side_of(who).players)
    yield None
    best = _tried(encounter, who, intent) or _in_place(encounter, who, intent)
    yield None
    best = _with_retreat_squared(_squared(encounter, who, best))
    best = _without_bobbing(encounter, who, best)
    yield None
    go = replace(best.rest, moves=(*best.move.moves, *best.rest.moves), memory=best.rest.memory or best.move.memory)
    text = ", ".join((*_moving(who, best), *_doing(best))) or "hold still"
    yield Suggestion(sentence(text), go, _figures(who, best), _why(best))


def _tried(encounter: Encounter, who: Combatant, intent: Intent) -> _Trial | None:
    """Plays a move out, or gives None where the rules refuse it."""
    move = moving(encounter, who, intent)
    # Zones are left out, so that the suggestion does not hang on dice that have yet to be rolled.
    trial = Step(encounter.but(zones=()), Seeded("suggestion"))
    try:
        move.run(trial)
    except Refusal:
        return None
    after = trial.encounter.but(zones=encounter.zones)
    return _Trial(intent, move, after, *acting(after, trial[who.id], intent))


def _in_place(encounter: Encounter, who: Combatant, intent: Intent) -> _Trial:
    intent = replace(intent, plan=Manoeuvre((who.at,), who.stance), gives_up="")
    return _Trial(intent, Go(who.id, ()), encounter, *acting(encounter, who, intent))


def _squared(encounter: Encounter, who: Combatant, best: _Trial) -> _Trial:
    """On the nearest square that keeps the attack, or else on the nearest.

    It leaves the grid only where that would hold it back, as from a gap that is narrower than a square.
    """
    nearest, end = None, best.intent.plan.path[-1]
    for plan in islice(on_squares(encounter, who, best.intent.plan), _SQUARES_TRIED):
        if trial := _tried(encounter, who, replace(best.intent, plan=plan)):
            if trial.attacks:
                return trial
            if not best.attacks and plan.path[-1] == who.at:
                return trial if who.at == snap_centre(encounter.map.grid, end) else best

            # A square across a wall or a shut door from the end of the move is in another room, however near it is.
            cut_off = paths.blocked(distances.geometry_at(trial.after, who), (plan.path[-1], end))
            if plan.path[-1] != who.at and not cut_off:
                if not best.attacks:
                    return trial
                if math.dist(plan.path[-1], end) <= _NEXT_SQUARE * encounter.map.grid.cell:
                    nearest = nearest or trial
    return nearest or best


def _with_retreat_squared(trial: _Trial) -> _Trial:
    """The step back into cover ends on a square that hides as well, or is left out."""
    chosen, after = trial.chosen, trial.after
    if (
        not (chosen and (back := chosen.retreat) and back.facing and len(back.path) > 1)
        or after.map.grid.kind == "none"
    ):
        return trial
    who, foe = after.combatant(trial.move.who), back.facing

    def hidden(plan: Manoeuvre) -> float:
        return perception.line_to(after, foe, who.but(at=plan.path[-1], stance=plan.stance)).hidden

    for plan in islice(on_squares(after, who, back, may_run=False), _SQUARES_TRIED):
        if plan.path[-1] != who.at and hidden(plan) >= hidden(back) - 0.1:
            rest = replace(trial.rest, afterwards=tuple(actions_for(after, who, plan)))
            return trial._replace(rest=rest, chosen=replace(chosen, retreat=plan))
    return trial._replace(
        rest=replace(trial.rest, order=chosen.order, afterwards=()), chosen=replace(chosen, retreat=None)
    )


def _without_bobbing(encounter: Encounter, who: Combatant, trial: _Trial) -> _Trial:
    """Nobody crouches for a shot only to stand up at once and step away."""
    plan, back = trial.intent.plan, trial.chosen.retreat if trial.chosen else None
    if plan.stance != "crouching" or back is None or len(back.path) < 2:
        return trial
    upright = _tried(encounter, who, replace(trial.intent, plan=replace(plan, stance="standing")))
    upright = _with_retreat_squared(upright) if upright else trial
    return upright if upright.attacks and upright.chosen and upright.chosen.retreat else trial


def _figures(who: Combatant, trial: _Trial) -> tuple[Figure, ...]:
    moved, chosen, path = trial.after.combatant(who.id), trial.chosen, trial.intent.plan.path
    figures: list[Figure] = [Line("draft", path)] if len(path) > 1 else []
    if chosen and moved.floor == who.floor:
        target = trial.after.find(chosen.order.target)
        if at := target.at if target else chosen.order.point:
            figures.append(Line("fire", (moved.at, at)))
        if chosen.retreat and len(chosen.retreat.path) > 1:
            figures.append(Line("draft", chosen.retreat.path))
    return tuple(figures)


def _why(trial: _Trial) -> str:
    """The first two of the reasons for the weapon, the move and the order."""
    intent, chosen = trial.intent, trial.chosen
    moving_why = intent.plan.why

    # A move that was made to search, to throw or against one foe may end with something better to do.
    target = trial.after.find(chosen.order.target) if chosen and chosen.attack else None
    meant, ordered = intent.plan.facing, trial.after.combatant(trial.move.who).briefing.task in ("guard", "go_to")
    unthrown = chosen and intent.plan.to_throw and not _throws(trial)
    diverted = target and (meant is None or meant.id != target.id or unthrown)
    if target and len(intent.plan.path) > 1 and not ordered and diverted:
        moving_why = f"{target.name} is the best target from there"
    elif unthrown:
        moving_why = ""
    reasons = (intent.why_weapon if _draws(trial) else "", moving_why, chosen.why if chosen else "")
    given = list(dict.fromkeys(filter(None, reasons)))[:2]
    if target and not given:
        given = [_why_this_target(trial.after, trial.after.combatant(trial.move.who), target)]
    return sentence("; ".join(given)) if given else ""


def _why_this_target(encounter: Encounter, who: Combatant, target: Combatant) -> str:
    beliefs = beliefs_of(encounter, who)
    others = [foe for foe in beliefs.foes if foe.id != target.id and foe.id not in beliefs.misplaced]
    if not (others := list(compress(others, leads.makes_out(encounter, who, others)))):
        return "no other foe is in sight"
    if all(priority(beliefs, target) > priority(beliefs, foe) for foe in others):
        return f"{target.name} matters most of those in sight"
    if all(distances.apart(who, target.at) < distances.apart(who, foe.at) for foe in others):
        return f"{target.name} is the nearest"
    return f"{target.name} is the best target"


def _draws(trial: _Trial) -> bool:
    return any(isinstance(move, Act) for move in trial.move.moves)


def _throws(trial: _Trial) -> bool:
    """Whether its attack is with an explosive, which it holds or takes up after the move."""
    held = weapons_of(trial.after, trial.after.combatant(trial.move.who))[0]
    return bool(held.armament.blast) or any(isinstance(move, Act) for move in trial.rest.moves)


def _where(after: Encounter, who: Combatant, plan: Manoeuvre) -> str:
    if plan.heading:
        return plan.heading
    moved = after.combatant(who.id)
    foes = distances.nearest_first(foes_of(after, moved), who.at)[:WATCHED]
    lines = [(foe, perception.line_to(after, foe, moved)) for foe in foes if plan.for_cover]
    cover = (obstacle for _, line in lines if line.seen for obstacle in reversed(line.obstacles))
    if behind := next((obstacle for obstacle in cover if obstacle.hides and obstacle.kind in ("wall", "prop")), None):
        return f"behind the {behind.label}"
    for foe, line in lines:
        if not line.seen and perception.line_to(after, foe, who).seen:
            return f"out of {foe.name}'s sight"
    if plan.facing is None:
        return "on"
    gained = distances.apart(who, plan.facing.at) - distances.apart(moved, plan.facing.at)
    if abs(gained) < distances.apart(who, moved.at) / 3:
        return "to one side"
    return f"{'towards' if gained > 0 else 'away from'} {plan.facing.name}"


def _moving(who: Combatant, trial: _Trial) -> Iterator[str]:
    plan, crawls = trial.intent.plan, must_crawl(trial.after, who)
    if _draws(trial):
        yield f"take up the {trial.intent.weapon.armament.name.lower()}"
    if len(plan.path) > 1:
        metres = max(shapely.LineString(plan.path).length, 1)
        yield f"{'crawl' if crawls else 'move'} {metres:,.0f} m {_where(trial.after, who, plan)}"
    if any(isinstance(move, UseDoor) for move in trial.move.moves):
        yield "open the door"
    if plan.stairs:
        yield "take the stairs"
    if plan.stance != ("standing" if len(plan.path) > 1 else who.stance) and not crawls:
        yield _STANCES[plan.stance]
    if trial.intent.gives_up:
        yield _GIVING_UP[trial.intent.gives_up]


def _doing(trial: _Trial) -> Iterator[str]:
    if (chosen := trial.chosen) is None:
        return
    what = chosen.label[:1].lower() + chosen.label[1:]
    if chosen.attack and (target := trial.after.find(chosen.order.target)):
        what = f"attack {target.name}" + ("" if what == "attack" else f" ({what})")
    yield what
    if chosen.chance is not None:
        yield percent(chosen.chance)
    if chosen.retreat:
        yield "then step back into cover" if len(chosen.retreat.path) > 1 else "then duck"
    elif chosen.moves_later and trial.rest.order and trial.rest.order.then_move:
        yield "and keep the move until it lands"
