"""Throwing a flare, a smoke grenade or a flash grenade [house]. It is aimed and scatters like any grenade."""

from rules.battlefield.destruction import blasts, breakage, throwables
from rules.engine.orders import Preview
from rules.engine.step import Step
from rules.firefight.actions.attacks.grenades import GrenadeSteps, floor_at, roll_throw, throwing_range
from rules.firefight.actions.handler import SharedAction
from rules.firefight.combat.plan import Plan, offered, refused
from rules.firefight.combat.range_bands import out_of_range, range_in_words
from rules.firefight.combat.situation import Situation
from rules.firefight.model.gear import Carried


def _throw(situation: Situation, steps: GrenadeSteps, like: Carried) -> Plan:
    encounter, who, spot = situation.encounter, situation.who, situation.spot
    if not throwables.carried_by(who):
        return refused(throwables.OFFER.label, f"{who.name} has none left.")
    what = throwables.choice_of(who, situation.order)
    kind, name = what.value, throwables.NAMES[what.value]
    title = f"Throw a {name}"
    if spot is None or not encounter.map.holds(spot):
        return refused(title, "That is off the map." if spot else "Click where it should land.", what)

    line = blasts.line_of_throw(encounter, who, spot, situation.spot_floor)
    if (toss := steps.toss(situation, like, line, spot)) is None:
        return refused(title, out_of_range(situation, "That", throwing_range(situation)), what)
    landing = throwables.Landing(encounter, kind, spot, situation.spot_floor)
    panes = breakage.panes_before(encounter, who, spot, line, ("torso",))

    def run(step: Step) -> None:
        throwables.use_one(step, who.id, kind)
        rest = roll_throw(step, situation, toss, spot, name)
        breakage.break_panes(step, who, panes)
        throwables.go_off(step, who.id, kind, rest, floor_at(situation, rest))

    scatter = f"{range_in_words(line, toss.band)}. A miss scatters {situation.rules.grenades.scatter} m."
    no_way = () if any(line.unshielded.values()) else ("There is no clear throw to that spot.",)
    preview = Preview(
        title,
        offered(what),
        toss.checks,
        landing.targets(who),
        toss.chance,
        "to land on the spot",
        notes=(landing.effect, scatter, *breakage.notes_on_panes(panes)),
        figures=landing.figures(who),
        breaches=(*toss.breaches, *no_way),
    )
    return Plan(preview, run, hostile=True)


def throwing_a_flare(steps: GrenadeSteps, like: Carried) -> SharedAction:
    """The action, with an edition's own roll and a grenade that gives it its skill."""
    return SharedAction(
        throwables.OFFER,
        lambda situation: _throw(situation, steps, like),
        available=lambda situation: bool(throwables.carried_by(situation.who)),
        reworded=lambda situation, _: throwables.offer_to(situation.who),
    )
