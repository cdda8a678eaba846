"""The steps of every attack, with a weapon or an explosive: square up, then strike at once or declare it."""

from collections.abc import Callable
from dataclasses import replace

from rules.engine.orders import Order, Preview
from rules.fudge.actions.attacks.suppressive_fire import dares_to_fire, with_grit_to_fire
from rules.fudge.actions.handler import FudgePlan, FudgeSituation, unless_refused
from rules.fudge.combat import blasts, mishaps
from rules.fudge.combat.attack_plan import Attack, cannot_fire_again
from rules.fudge.combat.wielding import Use, pinned
from rules.fudge.model.fight import (
    Declared,
    FudgeCombatant,
    FudgeEncounter,
    FudgeStep,
    combat_state,
    pacing,
    update_combat_state,
)
from rules.fudge.model.in_hand import UNARMED, to_hand
from rules.fudge.turn.turn_order import moments, present


def must_declare(encounter: FudgeEncounter, who: FudgeCombatant) -> bool:
    """Whether a foe acts at the same moment, so that neither may strike the other down first."""
    moment = present(moments(encounter))
    if moment is None or who.id not in moment.waiting or len(moment.turns) == 1:
        return False

    # Simultaneous rounds (SRD) always wait. A tie in initiative waits only for a foe whose attack is still to land.
    foes = (actor for actor in moment.turns if not encounter.allied(who, encounter.combatant(actor)))
    simultaneous = pacing(encounter) == "simultaneous"
    return any(simultaneous or foe in moment.waiting or combat_state(encounter, foe).declared for foe in foes)


def with_declaring(situation: FudgeSituation, shown: Preview) -> Preview:
    """An attack's card, which says so when the attack will only be declared."""
    if not (situation.on_the_card and must_declare(situation.encounter, situation.who)):
        return shown
    return replace(shown, button="Declare", notes=(*shown.notes, "It lands once all who act now have chosen."))


def with_bars_to_firing(situation: FudgeSituation, shown: Preview, use: Use) -> Preview:
    """A card for firing, which warns of suppression, or of an empty gun or a reload that has ended the shooting."""
    shown = shown if use.melee else with_grit_to_fire(situation, shown)
    ended = cannot_fire_again(situation.encounter, situation.who, use)
    return replace(shown, breaches=(*shown.breaches, ended)) if ended else shown


def square_up(step: FudgeStep, who: int, use: Use, order: Order) -> bool:
    """Turns the attacker to the target with the weapon in hand. Returns whether the attack can go ahead."""
    # Suppression (Firefight!): firing from inside the area takes Grit, and the free attack may cost the weapon.
    if not use.melee and not dares_to_fire(step, who):
        return False
    if use.slot not in (UNARMED, *to_hand(step[who].character, step.encounter.rules)):
        return False

    if spot := blasts.spot_of(step.encounter, order):
        step.face(who, spot)
    mishaps.take_up(step, who, use)

    # Tactics (SRD): all-out offence or a stance lasts until the attacker's next turn.
    if use.melee:
        update_combat_state(step, who, tactic=use.tactic)
    return True


def plan_sequence(
    situation: FudgeSituation, shown: Preview, intended: Attack | blasts.Lob, land: Callable[[FudgeStep, Order], None]
) -> FudgePlan:
    """The plan that takes an attack through its steps.

    `land` rolls the attack. It is given the order, since squaring up can wound the attacker and so change the roll.
    """
    who = situation.who
    shown = with_bars_to_firing(situation, shown, intended.use)

    def run(step: FudgeStep) -> None:
        order = pinned(situation.order, intended.use)
        if not square_up(step, who.id, intended.use, order):
            return

        # Gunpoint (Firefight!): a new attack gives up a held roll.
        if combat_state(step.encounter, who.id).hold:
            update_combat_state(step, who.id, hold=None)

        if must_declare(step.encounter, who):
            fixed = order.but(point=intended.spot, floor=intended.floor) if isinstance(intended, blasts.Lob) else order
            _declare(step, who, fixed, overruled=bool(shown.breaches))
        else:
            land(step, order)

    return unless_refused(with_declaring(situation, shown), run)


def _declare(step: FudgeStep, who: FudgeCombatant, order: Order, overruled: bool) -> None:
    state, target = combat_state(step.encounter, who.id), step.encounter.find(order.target)
    declared = Declared(order=order, turn=state.gone, moved=state.moved, overruled=overruled)
    update_combat_state(step, who.id, declared=(*state.declared, declared))
    step.log("action", f"{who.name} declares an attack{f' on {target.name}' if target else ''}.", actor=who.id)
