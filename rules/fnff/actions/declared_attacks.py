"""Equal REF is simultaneous: all declare, and then their attacks land together."""

from rules.engine.orders import Preview
from rules.fnff.actions.offers import plan
from rules.fnff.combat.plan import Plan
from rules.fnff.combat.situation import Situation
from rules.fnff.model.declared import Declared
from rules.fnff.model.fight import FnffCombatant, FnffEncounter, FnffStep, fight_of
from rules.fnff.turn import clock
from rules.model.view import Figure


def others_to_declare(situation: Situation) -> bool | None:
    """Whether any of equal REF have yet to declare. None where an attack has nothing to land together with."""
    if not clock.acts_now(situation.encounter, situation.who):
        return None
    equals = clock.undeclared_equals(situation.encounter, situation.who.id)
    if (
        situation.who.id not in equals
        or situation.state.delay
        or (len(equals) == 1 and not fight_of(situation.encounter).declared)
    ):
        return None
    return len(equals) > 1 if situation.who.id in clock.turn(situation.encounter).acting else None


def declare(step: FnffStep, situation: Situation, shown: Preview) -> None:
    """Records an attack, with the choices on its card, to land when all of equal REF have declared."""
    fight, target = fight_of(step.encounter), situation.target
    order = situation.order.choosing(**{choice.key: choice.value for choice in shown.choices})
    step.update_encounter(fight=fight.but(declared=(*fight.declared, Declared.of(step.encounter, order))))
    if clock.undeclared_equals(step.encounter, situation.who.id):
        step.log("action", f"{situation.who.name} declares an attack{f' on {target.name}' if target else ''}.")


def _as_declared(encounter: FnffEncounter, order: Declared) -> Plan:
    return plan(Situation.of(order.as_it_stood(encounter), order, on_the_card=False))


def declared_figures(encounter: FnffEncounter, who: FnffCombatant) -> list[Figure]:
    """The lines and templates of the attacks that this combatant has declared."""
    waiting = (order for order in fight_of(encounter).declared if order.actor == who.id)
    return [figure for order in waiting for figure in _as_declared(encounter, order).preview.figures]


def land_together(step: FnffStep) -> None:
    """Carries out the declared attacks that have nobody left to wait for."""
    fight = fight_of(step.encounter)
    waiting = tuple(order for order in fight.declared if clock.undeclared_equals(step.encounter, order.actor))
    orders = [order for order in fight.declared if order not in waiting and step.encounter.find(order.actor)]
    step.update_encounter(fight=fight.but(declared=waiting))

    # Every plan is made before any is carried out, so that nobody's wounds spoil their own attack.
    plans = [_as_declared(step.encounter, order) for order in orders]
    for order, planned in zip(orders, plans, strict=True):
        if planned.run and not planned.preview.refusal:
            planned.run(step)
        else:
            gone = order.target is not None and step.encounter.find(order.target) is None
            reason = "The target is gone." if gone else planned.preview.refusal.split(". ")[0].removesuffix(".") + "."
            step.log("action", f"{step[order.actor].name}'s declared attack is lost. {reason}")
