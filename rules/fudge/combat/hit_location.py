"""Where a hit lands: the torso by default, at random, or where it was called (Wounds and options)."""

from collections.abc import Collection

from maps.model.body import LOCATIONS, Location
from rules.battlefield.gunfire import locations
from rules.dice.odds import Odds
from rules.fudge.combat.attack_plan import Attack
from rules.fudge.model.fight import FudgeCombatant, FudgeStep
from rules.fudge.model.house_rules import Rules
from rules.fudge.model.wounds import one_shot


def _die(rules: Rules, target: FudgeCombatant, among: Collection[Location]) -> list[Location] | None:
    """A location for each face of the die; None where the hit lands without a roll."""
    options, character = rules.options, target.character
    if not options.locational or one_shot(character, rules):
        return None
    by_default = options.hit_location == "torso" or (options.hit_location == "minors_torso" and character.minor)
    if by_default and "torso" in among:
        return None
    return [location for location in LOCATIONS for _ in range(rules.locations[location])]


def unrolled(among: Collection[Location]) -> Location:
    """Where a hit lands without a roll: on the torso if that shows, or else on what does (house default).

    So armour protects only where it is worn, and a vest is no help to a man of whom only the head shows:

    >>> unrolled(("head", "torso")), unrolled(("head",))
    ('torso', 'head')
    """
    return "torso" if "torso" in among else next(location for location in LOCATIONS if location in among)


def margin_needed(rules: Rules, called: Location) -> int:
    """The relative degree that a called attack needs to land where it was called (house default).

    >>> from rules.fudge.model.house_rules import preset
    >>> [margin_needed(preset(), called) for called in ("torso", "left_arm", "head")]
    [0, 2, 3]
    """
    injury = rules.injury
    return {"head": injury.called_head, "torso": injury.called_torso}.get(called, injury.called_limb)


def by_table(attack: Attack) -> bool:
    """Whether this is a called attack that the Universal Called Shot Table decides."""
    return attack.called is not None and attack.encounter.rules.options.called == "table"


def uncalled_odds(rules: Rules, target: FudgeCombatant, among: Collection[Location]) -> Odds[Location]:
    """The odds of where an uncalled hit lands, among the locations that are open to it."""
    die = _die(rules, target, among)
    return locations.location_odds(die, among) if die else {unrolled(among): 1.0}


def landing_odds(attack: Attack, degree: int) -> Odds[Location | None]:
    """The odds of where a hit lands, as `land` decides it.

    None is a miss after all. A defender who names the place is taken to name the safest.
    """
    rules, among = attack.encounter.rules, attack.open_to_it
    if attack.called is None:
        return dict(uncalled_odds(rules, attack.target, among).items())
    if by_table(attack):
        return locations.called_shot_odds(attack.called, among)
    return {attack.called if degree >= margin_needed(rules, attack.called) else locations.safest(among)[0]: 1.0}


def roll_uncalled(
    step: FudgeStep, who: FudgeCombatant, target: FudgeCombatant, among: Collection[Location]
) -> Location:
    """Finds where an uncalled hit lands. A roll for a hidden location is made again."""
    if (die := _die(step.encounter.rules, target, among)) is None:
        return unrolled(among)
    return locations.roll_locations(step, die, [(f"Where {target.name} is hit", among, who.id)])[0][0]


def land(step: FudgeStep, attack: Attack, degree: int) -> Location | None:
    """Finds where a hit lands. It is None if a called shot misses after all."""
    who, target, among = attack.who, attack.target, attack.open_to_it
    if attack.called is None:
        return roll_uncalled(step, who, target, among)

    # The Universal Called Shot Table: on a plus the attacker names it, on a blank the defender, and a minus misses.
    if by_table(attack):
        return locations.universal_called_shot(step, who.id, target.id, attack.called, among)

    # A called attack needs a minimum relative degree. Short of that, the defender names the place.
    if degree >= margin_needed(step.encounter.rules, attack.called):
        return attack.called
    return locations.defender_names(step, target.id, among)
