"""Where a hit lands: the torso by default, at random, or where it was called."""

from collections.abc import Collection

from maps.body import LOCATIONS, Location
from rules import locations
from rules.fudge.attack_plan import Attack
from rules.fudge.fight import Fighter, Play
from rules.fudge.settings import Rules
from rules.fudge.wounds import one_shot
from rules.odds import Odds


def _die(rules: Rules, target: Fighter, among: Collection[Location]) -> list[Location] | None:
    """A location for each face of the die; None where the hit is on the torso without a roll."""
    options, character = rules.options, target.character
    if not options.locational or one_shot(character, rules):
        return None
    by_default = options.hit_location == "torso" or (options.hit_location == "minors_torso" and character.minor)
    if by_default and "torso" in among:
        return None
    return [location for location in LOCATIONS for _ in range(rules.locations[location])]


def margin_needed(rules: Rules, called: Location) -> int:
    injury = rules.injury
    return {"head": injury.called_head, "torso": injury.called_torso}.get(called, injury.called_limb)


def by_table(attack: Attack) -> bool:
    return attack.called is not None and attack.encounter.rules.options.called == "table"


def uncalled_odds(rules: Rules, target: Fighter, among: Collection[Location]) -> Odds[Location]:
    die = _die(rules, target, among)
    return locations.location_odds(die, among) if die else {"torso": 1.0}


def landing_odds(attack: Attack, degree: int) -> Odds[Location | None]:
    """None is a miss after all. A defender who names the place is taken to name the safest."""
    rules, among = attack.encounter.rules, attack.open_to_it
    if attack.called is None:
        return dict(uncalled_odds(rules, attack.target, among).items())
    if by_table(attack):
        return locations.called_shot_odds(attack.called, among)
    return {attack.called if degree >= margin_needed(rules, attack.called) else locations.safest(among)[0]: 1.0}


def roll_uncalled(step: Play, who: Fighter, target: Fighter, among: Collection[Location]) -> Location:
    if (die := _die(step.encounter.rules, target, among)) is None:
        return "torso"
    return locations.roll_locations(step, die, [(f"Where {target.name} is hit", among, who.id)])[0][0]


def land(step: Play, attack: Attack, degree: int) -> Location | None:
    who, target, among = attack.who, attack.target, attack.open_to_it
    if attack.called is None:
        return roll_uncalled(step, who, target, among)
    if by_table(attack):
        return locations.universal_called_shot(step, who.id, target.id, attack.called, among)
    if degree >= margin_needed(step.encounter.rules, attack.called):
        return attack.called
    return locations.defender_names(step, target.id, among)
