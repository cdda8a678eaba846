"""When things happen: one action a phase, attacks of equal REF landing together, and the clock moving on."""

from dataclasses import replace

from maps.errors import Refusal
from rules import ground
from rules.fnff import clock
from rules.fnff.actions import plan
from rules.fnff.declared import Declared
from rules.fnff.fight import Firefight, Person, Play, fight_of, footing, refoot
from rules.fnff.pace import gait
from rules.fnff.situation import Plan, Situation
from rules.orders import Order, Preview
from rules.view import Figure


def _breach(now: Situation, made: Plan) -> str:
    state, name = now.state, now.who.name
    if state.stunned:
        return f"{name} is stunned."
    if state.action and not (state.half and state.half == made.half):
        return (
            f"{name} has only a second {state.half} left." if state.half else f"{name} has already acted in this phase."
        )
    if not now.character.out and fight_of(now.encounter).turn and not clock.acts_now(now.encounter, now.who):
        return f"With REF {now.character.ref}, {name} has no action in this phase."
    return ""


def _others_to_declare(now: Situation) -> bool | None:
    """Whether any of equal REF have yet to declare. None where an attack has nothing to land together with."""
    if not clock.acts_now(now.encounter, now.who):
        return None
    equals = clock.undeclared_equals(now.encounter, now.who.id)
    if now.who.id not in equals or now.state.delay or (len(equals) == 1 and not fight_of(now.encounter).declared):
        return None
    return len(equals) > 1 if now.who.id in clock.turn(now.encounter).acting else None


def preview(encounter: Firefight, order: Order) -> Preview:
    now = Situation.of(encounter, order)
    made = plan(now)
    shown = made.preview
    if shown.free or shown.refusal or encounter.fight is None:
        return shown
    if breach := _breach(now, made):
        shown = replace(shown, breaches=(breach, *shown.breaches))
    if made.hostile and (others := _others_to_declare(now)) is not None:
        note = f"All REF {now.character.ref} attacks land together."
        shown = replace(shown, notes=(*shown.notes, note), button="Declare" if others or made.more else "Roll")
    return shown


def perform(step: Play, order: Order) -> None:
    now = Situation.of(step.encounter, order)
    made, who = plan(now), order.actor
    if made.run is None or made.preview.refusal:
        raise Refusal(made.preview.refusal)
    if made.preview.free or not made.spends:
        made.run(step)
        return
    waits = made.hostile and _others_to_declare(now) is not None
    clock.lapse(step, who)
    steady = made.hostile and gait(now.state.moved, now.rules) != "running"
    refoot(step, who, action=order.action, half=made.half if made.more else "", steady=steady)
    if waits:
        _declare(step, now, made.preview)
    else:
        made.run(step)
    if not (made.more or order.then_move):
        clock.end_go(step, who)


def _declare(step: Play, now: Situation, shown: Preview) -> None:
    fight, target = fight_of(step.encounter), now.target
    order = now.order.choosing(**{choice.key: choice.value for choice in shown.choices})
    step.change(fight=fight.but(declared=(*fight.declared, Declared.of(step.encounter, order))))
    if clock.undeclared_equals(step.encounter, now.who.id):
        step.tell("action", f"{now.who.name} declares an attack{f' on {target.name}' if target else ''}.")


def _as_declared(encounter: Firefight, order: Declared) -> Plan:
    return plan(replace(Situation.of(order.as_it_stood(encounter), order), on_the_card=False))


def declared(encounter: Firefight, who: Person) -> list[Figure]:
    waiting = (order for order in fight_of(encounter).declared if order.actor == who.id)
    return [figure for order in waiting for figure in _as_declared(encounter, order).preview.figures]


def _land(step: Play) -> None:
    """Every plan is made before any is carried out, so that nobody's wounds spoil their own attack."""
    fight = fight_of(step.encounter)
    waiting = tuple(order for order in fight.declared if clock.undeclared_equals(step.encounter, order.actor))
    orders = [order for order in fight.declared if order not in waiting and step.encounter.find(order.actor)]
    step.change(fight=fight.but(declared=waiting))
    plans = [_as_declared(step.encounter, order) for order in orders]
    for order, made in zip(orders, plans, strict=True):
        if made.run and not made.preview.refusal:
            made.run(step)
        else:
            gone = order.target is not None and step.encounter.find(order.target) is None
            reason = "The target is gone." if gone else made.preview.refusal.split(". ")[0].removesuffix(".") + "."
            step.tell("action", f"{step[order.actor].name}'s declared attack is lost. {reason}")


def _loosen(step: Play) -> None:
    """Those who are out or stunned keep up nothing, and a hold needs someone next to the one held."""
    now = step.encounter
    for each in now.combatants:
        state = footing(now, each.id)
        if (state.stunned or each.character.out) and (state.aim or state.feint or state.gait != "still"):
            refoot(step, each.id, aim=0, feint=False, gait="still")
        if (state.guard or state.barrage) and (state.stunned or each.character.out):
            clock.lapse(step, each.id)
        if state.held_by is not None:
            holder = now.find(state.held_by)
            able = holder and not (holder.character.out or footing(now, holder.id).stunned)
            if not (holder and able and ground.adjacent(now, holder, each)):
                refoot(step, each.id, held_by=None)
            elif state.gait != "still":
                refoot(step, each.id, gait="still")


def settle(step: Play) -> None:
    if fight_of(step.encounter).declared:
        _land(step)
    _loosen(step)
    while _phase_is_over(step.encounter):
        clock.next_phase(step)
        _loosen(step)


def _phase_is_over(encounter: Firefight) -> bool:
    """The clock stands still when there is nobody left whose go could come."""
    if clock.turn(encounter).acting or fight_of(encounter).declared:
        return False
    return fight_of(encounter).turn == 0 or not all(each.character.out for each in encounter.combatants)


def finish(step: Play) -> None:
    if step.encounter.rules.options.combat_experience:
        for each in step.encounter.combatants:
            if not each.character.dead:
                step.revise(each.id, firefights=each.character.firefights + 1)
