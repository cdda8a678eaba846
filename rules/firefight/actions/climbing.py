"""Climbing, jumping down and falling [house]."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from maps.base.limits import DICE
from maps.base.words import metres
from maps.model.body import LEGS, LOCATIONS, Location
from rules.battlefield import falls
from rules.battlefield.fall_rules import fall_rules
from rules.dice.modifiers import Modifier, Overrides
from rules.dice.notation import Dice, parse
from rules.engine.orders import JUMP_DOWN, Choice, Offer, Preview
from rules.engine.step import Step
from rules.firefight.actions.athletics import stunt_preview
from rules.firefight.actions.handler import MOVE, SharedAction
from rules.firefight.combat.hits import Damage, Hit, Landed, roll_hits
from rules.firefight.combat.plan import Plan
from rules.firefight.combat.situation import Situation
from rules.firefight.combat.tasks import Task, check_of, rated_task
from rules.firefight.model.fight import holder_of

_HARDER = -2
"""To a climb, for each full 3 m after the first."""


@dataclass(frozen=True)
class Falling:
    """Climbs and falls in one edition, which says how far someone leaps and what a hit does to a body."""

    leap: Callable[[Any, Any], float]
    """The metres that a character leaps under these rules."""
    inflict: Callable[[Any, Sequence[Landed]], None]

    @property
    def handlers(self) -> tuple[SharedAction, SharedAction]:
        """The actions Climb and Jump down, which are offered where there is a height."""

        def near_heights(situation: Situation) -> bool:
            return falls.has_edges(situation.encounter, situation.who)

        climb = Offer("climb", "Climb", "stairs-up", "Up or down, over an edge or a sill.", "point", MOVE)
        jump = Offer(JUMP_DOWN, "Jump down", "arrow-down-bold", "Over an edge or a sill.", "point", MOVE)
        return SharedAction(climb, self.climb, near_heights), SharedAction(jump, self.jump_down, near_heights)

    def climb(self, situation: Situation) -> Plan:
        """Plans a climb: a task of REF and Athletics, at -2 for each full 3 m after the first. Failure is a fall."""
        encounter, who, to = situation.encounter, situation.who, situation.order.point
        way = falls.way_to_climb(encounter, who, to) if to and encounter.map.holds(to) else None
        if way is None or way.is_level:
            return Plan.refused("Climb", "Click a higher or a lower spot.", free=encounter.fight is None)
        task, difficulty = rated_task(situation, "climb", "ref", "athletics")
        if further := falls.further_steps(encounter, way):
            height = Modifier("height", _HARDER * further, "Height")
            plain = check_of(situation.rules, who, task.check.key, "climb", Overrides(), "ref", "athletics")
            harder = replace(plain, modifiers=(*plain.modifiers, height))
            task = replace(task, check=harder.overruled(situation.order.overrides))
        steps = falls.steps_fallen(encounter, falls.slip(way))

        def run(step: Step) -> None:
            done = _attempt(step, task, f"climbs {way.words}", "slips and falls")
            falls.end_attempt(step, who.id, way, done)
            if not done:
                self.fall(step, who.id, steps, LEGS)

        note = f"Failure is a fall of {metres(falls.slip(way))}: {harm(situation, steps)}."
        furthest = fall_rules(encounter).climb_across
        return Plan(_card(situation, f"Climb {way.words}", task, difficulty, note, way, furthest), run)

    def jump_down(self, situation: Situation) -> Plan:
        """Plans a jump: a task of REF and Athletics, which takes 3 m off the fall. One who fails lands prone."""
        encounter, who, to = situation.encounter, situation.who, situation.order.point
        way = falls.way_down(encounter, who, to) if to and encounter.map.holds(to) else None
        if way is None or not way.goes_down:
            return Plan.refused("Jump down", "Click a lower spot.", free=encounter.fight is None)
        task, difficulty = rated_task(situation, "leap", "ref", "athletics")
        good, bad = (falls.steps_fallen(encounter, way.height, good_leap) for good_leap in (True, False))

        def run(step: Step) -> None:
            done = _attempt(step, task, f"jumps {way.words}", f"jumps {way.words} and lands badly")
            falls.end_attempt(step, who.id, way, done)
            self.fall(step, who.id, good if done else bad, LEGS)

        note = f"A good landing: {harm(situation, good)}. A bad one: prone, and {harm(situation, bad)}."
        furthest = self.leap(who.character, situation.rules)
        shown = _card(situation, f"Jump {way.words}", task, difficulty, note, way, furthest)
        return Plan(replace(shown, chance_of="to land well"), run)

    def throw_over(self, step: Step, who: int, way: falls.WayOver) -> None:
        """Sends someone over an edge, to land on any part of the body."""
        falls.arrive(step, who, way)
        step.update_combatant(who, stance="prone")
        name = step[who].name
        step.log("action", f"{name} falls {metres(way.height)}.", target=who, effect=f"{name} goes over the edge")
        self.fall(step, who, falls.steps_fallen(step.encounter, way.height), LOCATIONS)

    def fall(self, step: Step, who: int, steps: int, among: tuple[Location, ...]) -> None:
        """A fall is 1d6 for each full 3 m, past armour."""
        if steps:
            self.inflict(step, roll_hits(step, who, [Hit(who, _damage(step.encounter.rules, steps), among)]))


def harm(situation: Situation, steps: int) -> str:
    """The damage of a fall in words."""
    return f"{_damage(situation.rules, steps)} damage, past armour" if steps else "no damage"


def _damage(rules: Any, steps: int) -> Damage:
    each = parse(rules.damage.fall)
    return Damage(Dice(min(steps * each.count, DICE), each.sides, steps * each.bonus), "fall")


def _attempt(step: Step, task: Task, done: str, failed: str) -> bool:
    step.start_playing()
    succeeds, working = task.attempt(step)
    step.narrate(task.who, done if succeeds else failed, detail=working)
    return succeeds


def _card(
    situation: Situation, title: str, task: Task, difficulty: Choice, note: str, way: falls.WayOver, furthest: float
) -> Preview:
    encounter, who = situation.encounter, situation.who
    held = (f"{who.name} is held, and must escape first.",) if holder_of(encounter, who.id) else ()
    breaches = (*way.breaches(furthest), *held)
    return stunt_preview(
        title, task, note, difficulty, figures=way.figures, breaches=breaches, free=encounter.fight is None
    )
