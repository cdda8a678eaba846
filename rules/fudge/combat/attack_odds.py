"""The exact odds of an attack, from the same checks that are rolled."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from maps.model.body import Location
from rules.battlefield.gunfire.locations import CALLED_SHOT_LANDS
from rules.dice.modifiers import Check
from rules.dice.odds import Odds, chance, combined, mapped, then, totals
from rules.engine.system import Outcome
from rules.fudge.combat.attack_plan import Attack
from rules.fudge.combat.blanks import Risk, throws
from rules.fudge.combat.damage import severity
from rules.fudge.combat.defence import Bar, defence_of, guarding
from rules.fudge.combat.hit_location import by_table, landing_odds
from rules.fudge.model.character import INCAPACITATED, Character
from rules.fudge.model.fight import Guard, with_combat_state
from rules.fudge.model.house_rules import Rules
from rules.fudge.model.ladder import FOUR, meets, rated
from rules.fudge.model.traits import hopeless
from rules.fudge.model.wounds import HARM, after_hits, is_limb, name_of, one_shot, stepped_down

Hit = tuple[int, int] | None
"""The relative degree and the volley's pluses; None for a miss."""
_Landed = tuple[int, int, Location]
"""The wound level, the number of hits, and where they land."""

MISS = Outcome("Miss", "unhurt")


@lru_cache(maxsize=1024)
def wins(level: int, against: int, floor: int | None) -> float:
    """The chance of winning an opposed roll, where a tie is no win and the result must reach `floor`.

    Fair beats Fair in two rolls out of five:

    >>> round(wins(0, 0, floor=None), 2)
    0.42
    """
    return chance(hits_against(level, Bar(against, True, floor, False), Risk()), bool)


@lru_cache(maxsize=4096)
def hits_against(level: int, bar: Bar, risk: Risk) -> Odds[Hit]:
    """The odds of each relative degree for an attack of this level. A mishap is a miss."""

    def hit(thrown: tuple[int, int, str | None], defence: int) -> Hit:
        dice, pluses, mishap = thrown
        degree = None if mishap else bar.degree(level + dice, defence)
        return None if degree is None else (degree, pluses)

    return combined(throws(risk), totals(FOUR if bar.rolled else None), hit)


def reaction_check(attack: Attack, kind: str) -> Check:
    """The target's roll for a dodge or parry out of turn (Death Munchkin)."""
    reasons = guarding(attack.encounter, attack.target, "parry" if kind == "parry" else "dodge")
    return rated(f"reaction:{attack.target.id}", f"{kind.capitalize()} out of turn", attack.overrides, *reasons)


def _bars(attack: Attack) -> Odds[Bar]:
    """The odds of each defence that the attack may meet."""
    bar = attack.defence.bar

    # A defence out of turn is still to be rolled (Death Munchkin).
    if attack.reaction in ("dodge", "parry"):
        guard = Guard.model_validate({"kind": attack.reaction, "result": reaction_check(attack, attack.reaction).total})
        guarded = replace(attack, encounter=with_combat_state(attack.encounter, attack.target.id, guard=guard))
        bar = replace(defence_of(guarded, attack.alertness).bar, rolled=True)

    # From behind, the target has that defence only if it notices (house default).
    if attack.notice is None or bar == attack.caught_out.bar:
        return {bar: 1.0}
    notices = meets(attack.notice.total, attack.encounter.rules.combat.notice)
    return {bar: notices, attack.caught_out.bar: 1 - notices}


def hits(attack: Attack) -> Odds[Hit]:
    """The odds of a miss and of each kind of hit."""
    if hopeless(attack.check):
        return {None: 1.0}
    level = attack.check.total
    return then(_bars(attack), lambda bar: hits_against(level, bar, attack.risk))


def hit_chance(attack: Attack, pluses: int = 0) -> float:
    """The chance of a hit with at least so many pluses on the volley dice."""
    found = chance(hits(attack), lambda hit: hit is not None and hit[1] >= pluses)
    return min(1.0, found) * (CALLED_SHOT_LANDS if by_table(attack) else 1)


def outcome_of(character: Character, rules: Rules, levels: Sequence[int], location: Location) -> Outcome:
    """The outcome of these hits, named for the worst wound that they leave."""
    if one_shot(character, rules):
        return Outcome("Out", "out")
    worst = max((wound.level for wound in after_hits(character, rules, levels, location)), default=0)
    if worst >= INCAPACITATED and is_limb(rules, location):
        return Outcome("Limb useless", "grave")
    return Outcome(name_of(rules, worst) if worst else "No wound", HARM[worst])


def outcomes(attack: Attack) -> Odds[Outcome]:
    """The odds of a miss and of each wound."""
    rules, victim = attack.encounter.rules, attack.target.character
    factors = lru_cache(lambda location: attack.damage(location).total)

    def landings(hit: Hit) -> Odds[_Landed | None]:
        if hit is None:
            return {None: 1.0}
        degree, pluses = hit
        number = attack.use.hits_on_target(pluses)
        return mapped(
            landing_odds(attack, degree),
            lambda place: None if place is None else (severity(rules, factors(place), degree), number, place),
        )

    def outcome(landed: _Landed | None) -> Outcome:
        if landed is None:
            return MISS
        level, number, location = landed
        return outcome_of(victim, rules, stepped_down(level, number), location)

    mildest_first = sorted(then(hits(attack), landings).items(), key=lambda pair: pair[0][:2] if pair[0] else ())
    return mapped(dict(mildest_first), outcome)
