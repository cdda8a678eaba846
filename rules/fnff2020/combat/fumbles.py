"""Fumbles and jams. A 1 on the die of an attack fails, and rolls on the fumble table."""

from dataclasses import dataclass

from rules.battlefield import distances, perception
from rules.dice.asking import Roll
from rules.dice.notation import D10, parse
from rules.fnff2020.model.fight import Fnff2020Combatant, Fnff2020Step
from rules.fnff2020.model.gear import Carried
from rules.fnff2020.model.house_rules import Rules

_A_FACE = 1 / len(D10.faces)


@dataclass(frozen=True)
class Mishap:
    """What came of a fumble."""

    words: str
    """They follow the fumbler's name, and anyone who sees it may hear them."""
    detail: str
    stops: bool = False
    """The weapon is dropped or jammed, so that nothing more is fired."""
    struck: Fnff2020Combatant | None = None
    """Who is hit in place of the target."""


def _jams_on(weapon: Carried | None, rules: Rules) -> int:
    """The highest d10 on which a weapon jams: 3, 5 or 8, by its reliability. A bow or a blade never does."""
    can_jam = weapon is not None and weapon.firearm and weapon.skill != "archery"
    return int(getattr(rules.jams, weapon.reliability)) if weapon and can_jam else 0


def chance_to_jam(weapon: Carried | None, rules: Rules) -> float:
    """The chance that one roll jams the weapon."""
    tested = 1.0 if weapon and weapon.automatic else rules.fumbles.count("may_jam") * _A_FACE
    return _A_FACE * tested * _jams_on(weapon, rules) * _A_FACE


def chance_to_stop(weapon: Carried, rules: Rules) -> float:
    """The chance that one roll leaves the weapon dropped or jammed."""
    return chance_to_jam(weapon, rules) + (
        0.0 if weapon.automatic else _A_FACE * rules.fumbles.count("drops") * _A_FACE
    )


def risk(weapon: Carried | None, rules: Rules) -> tuple[str, float]:
    """The card's warning of what a 1 may bring."""
    return ("Jam", chance_to_jam(weapon, rules)) if weapon and weapon.automatic else ("Fumble", _A_FACE)


def _roll(step: Fnff2020Step, who: Fnff2020Combatant, what: str, goal: str) -> int:
    return step.roll(Roll(f"{who.name}'s {what}", D10, who.id, purpose="attack", goal=goal)).total


def _test_for_a_jam(step: Fnff2020Step, who: Fnff2020Combatant, weapon: Carried, lead: str) -> Mishap:
    rules, need = step.encounter.rules, _jams_on(weapon, step.encounter.rules)
    rolled = _roll(step, who, "jam", f"for a jam: over {need} to be spared")
    detail = f"{lead}Jam: rolled {rolled}, and it jams on {need} or less"
    if rolled > need:
        return Mishap("", detail)

    # A jam takes 1d6 rounds to clear.
    dice = parse(rules.jams.rounds)
    rounds = max(step.roll(Roll(f"Rounds to clear {who.name}'s gun", dice, who.id, goal="to clear the jam")).total, 1)
    character = step[who.id].character
    if held := character.weapon(rules):
        step.update_combatant(who.id, character=character.with_weapon(character.in_hand, held.but(jammed=rounds)))
    return Mishap("has a jam", f"{detail}. Rounds to clear it: {rounds}", stops=True)


def _nearest_friend(step: Fnff2020Step, who: Fnff2020Combatant, melee: bool) -> Fnff2020Combatant | None:
    """The nearest friend who is up and could be hit: in sight, and within reach of a blow [house]."""
    encounter = step.encounter
    others = [other for other in perception.candidates(encounter, who) if other.id != who.id]
    friends = [other for other in others if encounter.allied(who, other) and not other.character.out]
    for friend in distances.nearest_first(friends, who.at):
        line = perception.line_to(encounter, who, friend)
        if line.seen and (line.adjacent or not melee):
            return friend
    return None


def fumble(step: Fnff2020Step, who: Fnff2020Combatant, weapon: Carried | None) -> Mishap:
    """Rolls what comes of a 1, and applies all of it but a hit. `weapon` is None for bare hands."""
    rules = step.encounter.rules

    # An automatic rolls for a jam in place of a fumble.
    if weapon and weapon.automatic:
        return _test_for_a_jam(step, who, weapon, "")

    rolled = _roll(step, who, "fumble", "for the fumble")
    result, detail, melee = rules.fumbles[rolled - 1], f"Fumble: rolled {rolled}", weapon is None or weapon.melee
    if result == "drops" and weapon:
        step.update_character(who.id, in_hand=-1)
        return Mishap("drops the weapon", detail, stops=True)
    if result == "may_jam" and weapon and _jams_on(weapon, rules):
        return _test_for_a_jam(step, who, weapon, f"{detail}. ")
    if result == "hits_self":
        return Mishap("fumbles, and is hit by it", detail, struck=who)
    if result == "hits_friend" and (friend := _nearest_friend(step, who, melee)):
        return Mishap("fumbles, and hits a friend", detail, struck=friend)
    if result in ("wild", "hits_friend"):
        return Mishap("swings wild" if melee else "fires wild", detail)
    return Mishap("", f"{detail}, nothing more")


def tell(step: Fnff2020Step, who: Fnff2020Combatant, mishap: Mishap) -> None:
    """Logs a mishap, if anything came of it."""
    if mishap.words:
        step.narrate(
            who.id,
            mishap.words,
            f": {mishap.struck.name}" if mishap.struck not in (None, who) and mishap.struck else "",
        )
