"""An attack on something that does not defend (house default): a roll against a difficulty."""

from collections.abc import Callable
from dataclasses import dataclass

from maps.model.facts import LineOfFire
from maps.model.map import Point
from rules.battlefield.destruction import breakage
from rules.dice.modifiers import Modifier
from rules.dice.odds import chance
from rules.engine.orders import Preview
from rules.fudge.actions.attacks.attack_sequence import square_up, with_bars_to_firing
from rules.fudge.actions.handler import FudgePlan, FudgeSituation, unless_refused
from rules.fudge.combat import mishaps
from rules.fudge.combat.attack_odds import hits_against
from rules.fudge.combat.attack_plan import cannot_use, out_of_range
from rules.fudge.combat.attack_roll import seen_doing, strike_of
from rules.fudge.combat.blanks import risk_of, risks_shown
from rules.fudge.combat.blasts import distance_modifier
from rules.fudge.combat.defence import ATTACK, Bar
from rules.fudge.combat.offence import own_reasons, poor_light
from rules.fudge.combat.wielding import Use, use_for
from rules.fudge.model.distance import band_of
from rules.fudge.model.fight import FudgeStep
from rules.fudge.model.ladder import rated, verdict, word
from rules.fudge.model.traits import HOPELESS, hopeless
from rules.model import view


@dataclass(frozen=True)
class StillTarget:
    """A lamp, a door, a wall or a prop that is aimed at."""

    name: str
    at: Point
    floor: int
    line: LineOfFire
    difficulty: Modifier
    problem: str
    """Why it cannot be aimed at from here."""
    panes: tuple[breakage.StruckThing, ...]
    note: str
    hit: Callable[[FudgeStep, Use, int], None]
    """Does what a hit does, given the margin."""


def plan_attack_on(
    situation: FudgeSituation, target: StillTarget, title: str, melee_title: str, chance_of: str
) -> FudgePlan:
    """Plans one shot or blow."""
    encounter, who, rules = situation.encounter, situation.who, situation.rules

    # One round is enough for it, so no volley is offered.
    order, line, at = situation.order.choosing(mode="single").but(point=target.at), target.line, target.at
    use, band = use_for(encounter, who, order, line), band_of(rules, line)
    light = poor_light(rules, line.light, line.light_reason)
    check = rated(ATTACK, "Attack", order.overrides, *own_reasons(encounter, who, use, band), light)
    far = distance_modifier(rules, use, band, line)
    difficulty = rated("difficulty", "Difficulty", order.overrides, target.difficulty, far, rolled=False)
    risk, obstacle = risk_of(encounter, who, use), target.problem or out_of_range(rules, use, band, line)
    panes = () if use.melee else target.panes

    def run(step: FudgeStep) -> None:
        if not square_up(step, who.id, use, order):
            return
        four = step.roll(risk.rolls(who, check.total)[0])
        if mishaps.suffer(step, who, use, risk, risk.read(four, None)):
            return
        mishaps.expend(step, who.id, use, at)
        step.update_combatant(who.id, hiding=False)

        result, act = check.total + four.total, seen_doing(who, use)
        hit = result >= difficulty.total
        text = f"{act} at {target.name}: {verdict(result, difficulty.total)}. {'A hit.' if hit else 'A miss.'}"
        step.log(
            "attack",
            text,
            detail=check.reasons(),
            actor=who.id,
            act=act,
            path=(who.at, at),
            floor=target.floor,
            strike=strike_of(who, use, int(hit)),
        )
        breakage.break_panes(step, who, panes)
        if hit:
            target.hit(step, use, result - difficulty.total)

    explosive = "An explosive is aimed at a spot. Choose another weapon." if use.weapon.blast else ""
    shown = Preview(
        melee_title if use.melee else title,
        tuple(choice for choice in use.choices if choice.key != "mode"),
        (check, difficulty),
        chance=None if obstacle else chance(hits_against(check.total, Bar(difficulty.total, False), risk), bool),
        chance_of=chance_of,
        risks=risks_shown(risk),
        notes=(f"{line.distance:.1f} m, {word(band)} distance. {target.note}", *breakage.notes_on_panes(panes)),
        figures=(view.Line("fire", (who.at, at)),),
        breaches=(obstacle,) if obstacle else (),
        refusal=explosive or cannot_use(rules, use) or (HOPELESS if hopeless(check) else ""),
    )
    return unless_refused(with_bars_to_firing(situation, shown, use), run)
