"""A few seconds outside a fight, in which guards walk their patrols, look into noises and go back to their posts."""

import math
from dataclasses import dataclass, replace
from typing import ClassVar

from maps.base.errors import Refusal
from maps.editing.lamps import lamps_on
from maps.queries import paths
from rules.actions.lights import UseSwitch, is_on
from rules.actions.movement import Face, Move
from rules.battlefield import bodies
from rules.battlefield.distances import geometry_at
from rules.engine.step import Step
from rules.model.briefing import Spot
from rules.model.encounter import Combatant
from rules.planning.tactics.ground.routes import Routes, actions_for
from rules.stealth import spotting
from rules.stealth.guards import on_watch, update_watch, watch_of
from rules.stealth.house_rules import guard_rules

_THERE = 0.3
"""Within this many metres of its post or a point of its patrol, a guard has arrived."""
_NEAR_ENOUGH = 1.5
"""It looks into a noise from this many metres, and stops as short of someone who stands in its place."""
_GLANCE = 120
"""The degrees through which it turns each time that it looks round."""


@dataclass(frozen=True)
class LetTimePass:
    """Lets a few seconds pass outside a fight. Every guard of the GM's does what it would."""

    label: ClassVar[str] = "let a few seconds pass"

    def run(self, step: Step) -> None:
        if step.encounter.fight is not None:
            raise Refusal("In a fight, time passes go by go.")
        step.start_playing()
        step.log("action", "A few seconds pass.")
        spotting.forget_those_gone(step)
        began = {guard.id: watch_of(guard).state for guard in on_watch(step.encounter)}
        for who, state in began.items():
            # One who has just been roused has spent these seconds on that.
            is_gms = not step.encounter.side_of(step[who]).players
            if is_gms and watch_of(step[who]).state == state and step[who].riding is None:
                told = len(step.events)
                _spend_seconds(step, who)
                _as_one_move(step, who, told)


def _as_one_move(step: Step, who: int, told: int) -> None:
    """Joins the legs that a guard has walked since the first so many events into one line of the log."""
    legs = [event for event in step.events[told:] if event.kind == "move"]
    if len(legs) > 1:
        path = (legs[0].path[0], *(at for leg in legs for at in leg.path[1:]))
        whole = legs[0].but(text=f"{step[who].name} moves {paths.length_of(path):.1f} m.", path=path)
        step.events[told:] = [whole, *(event for event in step.events[told:] if event.kind != "move")]


def _spend_seconds(step: Step, who: int) -> None:
    watch, floors = watch_of(step[who]), {floor.id for floor in step.encounter.map.floors}
    rules = guard_rules(step.encounter)
    if spotted := next((look.who for look in watch.looks if look.verdict == "spotted"), None):
        # One who has an intruder in view keeps it there. What happens next is the GM's to say.
        foe = step[spotted]
        step.face(who, foe.at)
        update_watch(step, who, drawn_to=foe.spot, searched=0)
    elif watch.drawn_to and watch.drawn_to.floor in floors:
        _look_into(step, who, watch.drawn_to, rules.run if watch.state == "alert" else rules.walk)
    elif watch.patrol and watch.patrol_floor in floors:
        _patrol(step, who, rules.walk)
    elif watch.post and watch.post.spot.floor in floors and not _go(step, who, watch.post.spot, rules.walk, _THERE):
        Face(who, watch.post.facing).run(step)
        update_watch(step, who, post=None)


def _look_into(step: Step, who: int, spot: Spot, metres: float) -> None:
    """It goes to the spot and looks round a few times. One who has been told to hold only watches from its post."""
    guard = step[who]
    holds, searched = guard.briefing.task == "hold", watch_of(guard).searched
    if not (holds or searched) and _go(step, who, spot, metres, _NEAR_ENOUGH):
        return
    if not (holds or searched):
        _put_the_lights_on(step, guard, spot)
    if searched < guard_rules(step.encounter).looks:
        update_watch(step, who, searched=searched + 1)
        if not holds:
            Face(who, guard.facing + _GLANCE).run(step)
        return

    # Suspicion fades, but nobody who has been alerted settles down until the GM says so.
    calms = watch_of(guard).state == "suspicious"
    update_watch(step, who, drawn_to=None, searched=0, state="unaware" if calms else watch_of(guard).state)
    step.log("action", f"{guard.name} finds nothing{', and thinks no more of it' * calms}.")


def _put_the_lights_on(step: Step, guard: Combatant, spot: Spot) -> None:
    """Works the switch that it has come to see to."""
    on = step.encounter.map
    for switch in on.floor(spot.floor).switches:
        dead = switch.at == spot.at and lamps_on(on, switch.circuit) and not is_on(on, switch)
        if dead and switch.circuit and _is_within(step, guard, spot, _NEAR_ENOUGH):
            UseSwitch(spot.floor, switch.id).run(step)
            return


def _is_within(step: Step, guard: Combatant, spot: Spot, metres: float) -> bool:
    """Whether a guard is this near a spot, with no wall between."""
    near = guard.floor == spot.floor and math.dist(guard.at, spot.at) <= metres
    return near and not paths.blocked(geometry_at(step.encounter, guard), (guard.at, spot.at))


def _patrol(step: Step, who: int, metres: float) -> None:
    """It walks on round its corners, and passes over a point to which there is no way."""
    watch = watch_of(step[who])
    circuit = watch.circuit
    for _ in circuit:
        leg = watch_of(step[who]).leg % len(circuit)
        walked = _go(step, who, Spot(floor=watch.patrol_floor, at=circuit[leg]), metres, _THERE)
        if watch_of(step[who]).state != watch.state or step[who].floor != watch.patrol_floor:
            return
        if not walked or math.dist(step[who].at, circuit[leg]) <= _THERE:
            update_watch(step, who, leg=(leg + 1) % len(circuit), post=None)
        elif walked:
            return
        if (metres := metres - walked) < 1:
            return


def _go(step: Step, who: int, spot: Spot, metres: float, near: float) -> float:
    """Walks towards a spot, through doors and up stairs. Gives the metres, which are 0 if it can get no nearer."""
    guard = step[who]
    if _is_within(step, guard, spot, near):
        return 0.0

    # It knows nothing of those whom it has not spotted, and so may walk into one.
    unknown = [other.id for other in step.encounter.combatants if not step.encounter.allied(guard, other)]
    routes = Routes(step.encounter.without(unknown), guard)
    if (plan := routes.to_spot(spot, "", "")) is None:
        return 0.0
    gap = near / 2 if near > _THERE and guard.floor == spot.floor else 0.0
    if (beyond := max(paths.length_of(plan.path) - metres, gap)) > 0:
        plan = replace(plan, path=paths.short_of(plan.path, beyond), stairs=False)
    if met := bodies.foes_met(step.encounter, guard, plan.path):
        plan = replace(plan, path=bodies.stopped(step.encounter, guard, plan.path, met[0][0]), stairs=False)
    if len(plan.path) > 1 and bodies.stood_on(step.encounter, guard, plan.path[-1]):
        plan = replace(plan, path=bodies.stopped(step.encounter, guard, plan.path, math.inf), stairs=False)
    length = paths.length_of(plan.path)
    if length < _THERE and not plan.stairs:
        return 0.0
    for action in actions_for(step.encounter, guard, plan):
        action.run(step)
        if isinstance(action, Move) and step[who].at != action.through[-1]:
            break
    return max(length, _THERE)
