"""The exact odds of an attack, from the same checks that are rolled."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from maps.body import Location
from rules.fudge.attack_plan import Attack
from rules.fudge.blanks import Risk, throws
from rules.fudge.character import INCAPACITATED, Character
from rules.fudge.damage import severity
from rules.fudge.defence import Bar, defence_of, guarding
from rules.fudge.fight import Guard, refooted
from rules.fudge.hit_location import by_table, landing_odds
from rules.fudge.ladder import FOUR, meets, rated
from rules.fudge.settings import Rules
from rules.fudge.traits import hopeless
from rules.fudge.wounds import HARM, after_hits, is_limb, name_of, one_shot, stepped_down
from rules.locations import CALLED_SHOT_LANDS
from rules.modifiers import Check
from rules.odds import Odds, chance, combined, mapped, then, totals
from rules.system import Outcome

Hit = tuple[int, int] | None
"""The relative degree and the volley's pluses; None for a miss."""

MISS = Outcome("Miss", "unhurt")


@lru_cache(maxsize=1024)
def wins(level: int, against: int, floor: int | None) -> float:
    """The chance of winning an opposed roll."""
    return chance(hits_against(level, Bar(against, True, floor, False), Risk()), bool)


@lru_cache(maxsize=4096)
def hits_against(level: int, bar: Bar, risk: Risk) -> Odds[Hit]:
    def hit(thrown: tuple[int, int, str | None], defence: int) -> Hit:
        dice, pluses, mishap = thrown
        degree = None if mishap else bar.degree(level + dice, defence)
        return None if degree is None else (degree, pluses)

    return combined(throws(risk), totals(FOUR if bar.rolled else None), hit)


def reaction_check(attack: Attack, kind: str) -> Check:
    reasons = guarding(attack.encounter, attack.target, "parry" if kind == "parry" else "dodge")
    return rated(f"reaction:{attack.target.id}", f"{kind.capitalize()} out of turn", attack.overrides, *reasons)


def _bars(attack: Attack) -> Odds[Bar]:
    bar = attack.defence.bar
    if attack.reaction in ("dodge", "parry"):
        guard = Guard.model_validate({"kind": attack.reaction, "result": reaction_check(attack, attack.reaction).total})
        guarded = replace(attack, encounter=refooted(attack.encounter, attack.target.id, guard=guard))
        bar = replace(defence_of(guarded, attack.alertness).bar, rolled=True)
    if attack.notice is None or bar == attack.caught_out.bar:
        return {bar: 1.0}
    notices = meets(attack.notice.total, attack.encounter.rules.combat.notice)
    return {bar: notices, attack.caught_out.bar: 1 - notices}


def hits(attack: Attack) -> Odds[Hit]:
    if hopeless(attack.check):
        return {None: 1.0}
    level = attack.check.total
    return then(_bars(attack), lambda bar: hits_against(level, bar, attack.risk))


def hit_chance(attack: Attack, pluses: int = 0) -> float:
    """Of a hit with at least so many pluses on the volley dice."""
    found = chance(hits(attack), lambda hit: hit is not None and hit[1] >= pluses)
    return min(1.0, found) * (CALLED_SHOT_LANDS if by_table(attack) else 1)


def outcome_of(character: Character, rules: Rules, levels: Sequence[int], location: Location) -> Outcome:
    """Named for the worst wound that the hits leave."""
    if one_shot(character, rules):
        return Outcome("Out", "out")
    worst = max((wound.level for wound in after_hits(character, rules, levels, location)), default=0)
    if worst >= INCAPACITATED and is_limb(rules, location):
        return Outcome("Limb useless", "grave")
    return Outcome(name_of(rules, worst) if worst else "No wound", HARM[worst])


def outcomes(attack: Attack) -> Odds[Outcome]:
    rules, victim = attack.encounter.rules, attack.target.character
    factors = lru_cache(lambda location: attack.damage(location).total)

    def wounding(hit: Hit) -> Odds[tuple[int, int, Location] | None]:
        if hit is None:
            return {None: 1.0}
        degree, number = hit[0], 1 if attack.use.spray else 1 + hit[1]
        return mapped(
            landing_odds(attack, degree),
            lambda place: None if place is None else (severity(rules, factors(place), degree), number, place),
        )

    return mapped(
        then(hits(attack), wounding),
        lambda each: outcome_of(victim, rules, stepped_down(*each[:2]), each[2]) if each else MISS,
    )
