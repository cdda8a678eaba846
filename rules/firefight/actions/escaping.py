"""Escaping from a grapple or a tangle, and letting go of a hold."""

from rules.engine.orders import Offer, Preview, TargetPreview
from rules.engine.step import Step
from rules.firefight.actions.handler import MOVE, SharedAction
from rules.firefight.combat.plan import Plan, refused
from rules.firefight.combat.situation import Situation
from rules.firefight.combat.tasks import chance_to_beat, check_of, rated_task, roll_checks
from rules.firefight.model.fight import holder_of, shared_state, update_shared_state
from rules.model.encounter import Combatant


def escape(situation: Situation) -> Plan:
    """Plans an escape: a contest against whoever has a hold, or a task against anything else."""
    who, overrides, holder = situation.who, situation.order.overrides, holder_of(situation.encounter, situation.who.id)
    skill = situation.character.best(*situation.character.ESCAPE_SKILLS)
    if holder is None:
        return _escape_as_a_task(situation, skill)

    # Both add REF and their best skill for it, and the holder wins a tie.
    own = check_of(situation.rules, who, "escape", "escape", overrides, "ref", skill)
    hold = check_of(
        situation.rules, holder, "hold", "hold", overrides, "ref", holder.character.best("brawling", "martial_arts")
    )

    def run(step: Step) -> None:
        total, against = roll_checks(step, [(who, own), (holder, hold)])
        if total > against:
            update_shared_state(step, who.id, held_by=None)
        step.narrate(who.id, "breaks free" if total > against else "struggles in vain", f" ({total} against {against})")

    chance = chance_to_beat(own, hold, situation.rules.die)
    holding = TargetPreview(holder.id, holder.name, chance, checks=(hold,), note="has the hold")
    return Plan(Preview("Escape", checks=(own,), targets=(holding,), chance=chance, chance_of="to break free"), run)


def _escape_as_a_task(situation: Situation, skill: str) -> Plan:
    task, difficulty = rated_task(situation, "escape", "ref", skill)

    def run(step: Step) -> None:
        done, working = task.attempt(step)
        step.narrate(situation.who.id, "gets free" if done else "struggles in vain", detail=working)

    return Plan(Preview("Escape", (difficulty,), (task.check,), chance=task.chance, chance_of="to get free"), run)


ESCAPE = SharedAction(Offer("escape", "Escape", "link-off", "Get out of a hold or a tangle.", group=MOVE), escape)


def _those_held(situation: Situation) -> list[Combatant]:
    return [
        other
        for other in situation.encounter.combatants
        if shared_state(situation.encounter, other.id).held_by == situation.who.id
    ]


def let_go(situation: Situation) -> Plan:
    """Plans the release of a hold, which takes no action."""
    if not (held := _those_held(situation)):
        return refused("Let go", f"{situation.who.name} is holding nobody.", free=True)

    def run(step: Step) -> None:
        for captive in held:
            update_shared_state(step, captive.id, held_by=None)
        step.narrate(situation.who.id, "lets go")

    return Plan(Preview("Let go", free=True, button="Let go"), run)


LET_GO = SharedAction(
    Offer("let_go", "Let go", "hand-back-left", "Release the hold.", group=MOVE, instant=True),
    let_go,
    available=lambda situation: bool(_those_held(situation)),
)
