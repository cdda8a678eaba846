"""LUCK: points that are spent on a roll beforehand, and return between games."""

from collections.abc import Callable
from dataclasses import replace

from rules.dice.modifiers import Check, Extra
from rules.engine.orders import Offer, Preview, count
from rules.firefight.actions.handler import GM
from rules.fnff2020.actions.handler import Fnff2020Action
from rules.fnff2020.combat.plan import Plan
from rules.fnff2020.combat.situation import Situation
from rules.fnff2020.model.fight import Fnff2020Step

_LABEL = "LUCK"


def with_luck(situation: Situation, plan: Callable[[Situation], Plan]) -> Plan:
    """The plan of any order, in which a player's character may add LUCK to their own roll."""
    planned, who, order = plan(situation), situation.who, situation.order
    own = next((check for check in planned.preview.checks if check.dice), None)
    most = who.character.luck_left // planned.rolls
    if not (own and most and situation.encounter.side_of(who).players):
        return planned

    choice = count(order, "luck", f"{_LABEL} ({who.character.luck_left})", (0, most), 0)
    if (points := int(choice.value)) and (own.key, "luck") not in order.overrides.off:
        extra = (*order.overrides.extra, Extra(check=own.key, value=points, label=_LABEL))
        lucky = plan(replace(situation, order=order.but(overrides=order.overrides.but(extra=extra))))
        planned = _paid_for(lucky, who.id, points * planned.rolls, f"gm:{len(extra) - 1}")
    return replace(planned, preview=replace(planned.preview, choices=(*planned.preview.choices, choice)))


def _paid_for(plan: Plan, who: int, points: int, key: str) -> Plan:
    """A plan that spends the points, and shows them as the player's own and not as a ruling of the GM's."""

    def renamed(check: Check) -> Check:
        return replace(check, modifiers=tuple(replace(m, key="luck") if m.key == key else m for m in check.modifiers))

    def run(step: Fnff2020Step) -> None:
        if plan.run:
            plan.run(step)
        step.update_character(who, luck_spent=step[who].character.luck_spent + points)

    rows = tuple(replace(row, checks=tuple(map(renamed, row.checks))) for row in plan.preview.targets)
    preview = replace(plan.preview, checks=tuple(map(renamed, plan.preview.checks)), targets=rows)
    return replace(plan, preview=preview, run=run if plan.run else None)


def regain(situation: Situation) -> Plan:
    """Plans the return of all spent LUCK, for a new game."""

    def run(step: Fnff2020Step) -> None:
        step.update_character(situation.who.id, luck_spent=0)
        step.log("gm", f"{situation.who.name}'s LUCK returns.")

    return Plan(Preview("LUCK returns", free=True, button="Return it"), run)


LUCK_RETURNS = Fnff2020Action(
    Offer("luck_returns", "LUCK returns", "clover", "As it does between games.", group=GM, instant=True),
    regain,
    available=lambda situation: bool(situation.character.luck_spent),
)
