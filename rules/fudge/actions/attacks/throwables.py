"""Throwing a flare, a smoke grenade or a flash grenade (house default). It is aimed and scatters like an explosive."""

from dataclasses import replace

from rules.battlefield.destruction import breakage, throwables
from rules.engine.handlers import Plan
from rules.engine.orders import Preview
from rules.fudge.actions.attacks.attack_sequence import square_up, with_bars_to_firing
from rules.fudge.actions.handler import FudgeAction, FudgePlan, FudgeSituation, fights_blow_by_blow, unless_refused
from rules.fudge.combat import blasts
from rules.fudge.combat.blanks import Risk
from rules.fudge.combat.wielding import Use, plain_use
from rules.fudge.model.fight import FudgeStep
from rules.fudge.model.in_hand import UNARMED
from rules.fudge.model.ladder import GOOD, TERRIBLE, verdict
from rules.fudge.model.traits import HOPELESS, hopeless, roll_for
from rules.fudge.model.weapons import Carried, Weapon
from rules.model.events import Strike


def _use(situation: FudgeSituation, name: str) -> Use:
    """It is thrown with the hand that is used for weapons, and leaves the weapon where it is."""
    weapon = Weapon(name=f"a {name}", kind="thrown", skill="Throwing", nearest=TERRIBLE, farthest=GOOD)
    held = plain_use(situation.encounter, situation.who)
    return Use(UNARMED, Carried(weapon=weapon, own=True), weapon, weapon.skill, held.limbs[-1:], thrown=True)


def _plan(situation: FudgeSituation) -> FudgePlan:
    encounter, who, order, spot = situation.encounter, situation.who, situation.order, situation.spot
    what = throwables.choice_of(who, order)
    kind, name = what.value, throwables.NAMES[what.value]
    title, choices = f"Throw a {name}", (what,) if len(what.options) > 1 else ()
    if spot is None or not encounter.map.holds(spot):
        return Plan(Preview(title, choices, refusal="That is off the map." if spot else "Click a spot."))

    lob = replace(blasts.plan(encounter, order, spot, use=_use(situation, name)), risk=Risk())
    landing = throwables.Landing(encounter, kind, spot, lob.floor)

    def run(step: FudgeStep) -> None:
        if not square_up(step, who.id, lob.use, order):
            return
        result = lob.check.total + step.roll(roll_for(who, "throw", lob.check.total, "attack", "to throw")).total
        at, where = blasts.come_to_rest(step, lob, result, name)
        throwables.use_one(step, who.id, kind)
        step.update_combatant(who.id, hiding=False)

        act, floor = f"{who.name} throws a {name}", lob.floor_at(at)
        text = f"{act}: {verdict(result, lob.difficulty.total)}. {where}"
        blasts.log_throw(step, lob, at, act, text, Strike(form="blast"))
        breakage.break_panes(step, who, lob.panes)
        throwables.go_off(step, who.id, kind, at, floor)

    shown = Preview(
        title,
        choices,
        (lob.check, lob.difficulty),
        landing.targets(who),
        None if lob.obstacle else lob.chance,
        "to land there",
        notes=(landing.effect, lob.note_with_scatter, *breakage.notes_on_panes(lob.panes)),
        figures=landing.figures(who),
        breaches=(lob.obstacle,) if lob.obstacle else (),
        refusal=HOPELESS if hopeless(lob.check) else "",
    )
    return unless_refused(with_bars_to_firing(situation, shown, lob.use), run)


THROW_A_FLARE = FudgeAction(
    throwables.OFFER,
    _plan,
    lambda situation: fights_blow_by_blow(situation) and bool(throwables.carried_by(situation.who)),
    lambda situation, _: throwables.offer_to(situation.who),
)
