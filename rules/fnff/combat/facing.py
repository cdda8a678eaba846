"""Facing: who sees an attack coming, the roll to notice one from behind, and the cost of turning round.

`exchange` makes the roll, and turns whoever passes it.
"""

from maps.model.facts import LineOfFire
from rules.dice.modifiers import Modifier
from rules.engine.orders import Choice
from rules.firefight.combat.tasks import Task, check_of
from rules.firefight.turn.pace import was_behind
from rules.fnff.combat.situation import Situation
from rules.fnff.model.fight import FnffCombatant, combat_state
from rules.fnff.model.house_rules import Rules


def awareness_choice(situation: Situation) -> Choice:
    """The choice by which the GM overrules the map on whether the target sees the attack coming."""
    among = {"map": "As the map says", "aware": "Aware", "unaware": "Unaware"}
    return situation.pick("aware", "Target is", among).for_the_gm()


def awareness_of(situation: Situation, target: FnffCombatant, line: LineOfFire) -> str:
    """Whether the target is "aware" or "unaware" of the attack, or "may_notice" it."""
    ruled = situation.order.choices.get("aware")
    if target.character.out:
        return "unaware"
    if ruled in ("aware", "unaware"):
        return ruled

    # Nobody sees an attack from hiding, or from someone who has already surprised them in this phase.
    if situation.who.hiding or situation.who.id in combat_state(situation.encounter, target.id).unaware_of:
        return "unaware"

    # Nor does a guard who suspects nothing.
    if target.is_unaware:
        return "unaware"

    # Facing: the front half is seen. An attacker in the dark must be noticed, just as one behind [house].
    return "may_notice" if line.from_behind or line.from_the_dark else "aware"


def noticing(situation: Situation, target: FnffCombatant) -> Task:
    """A threat from behind or from the dark is noticed on d10 + INT + Awareness, against 15 [house]."""
    rules, overrides = situation.rules, situation.order.overrides
    check = check_of(rules, target, f"notice:{target.id}", "Awareness", overrides, "intelligence", "awareness")
    return Task(target.id, check, rules.tasks.notice)


def turning_round(rules: Rules) -> Modifier:
    """Turning to someone behind costs -2 to attack and defence, for the phase."""
    return Modifier("turning", rules.modifiers.turning, "Turning round")


def has_turned_to_attack(situation: Situation, in_front: bool) -> bool:
    """Whether the attacker has turned in this phase, or the target was behind when the go began."""
    # With no action chosen, as on the threat map, the target's place is only supposed, and the line of fire decides.
    spot = situation.spot if situation.order.action else None
    return situation.state.turned or was_behind(situation.encounter, situation.who, spot, in_front)
