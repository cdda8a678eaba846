"""How far a person runs and an army marches."""

import math

from maps.body import LEGS
from rules.fudge.character import Army
from rules.fudge.fight import Fighter, Fray, Play, footing, grabbing, refoot
from rules.fudge.settings import Rules
from rules.fudge.traits import gifts, total, wounded
from rules.fudge.turn_order import actions_left, turns_of
from rules.fudge.wounds import condition
from rules.turns import SLACK, Allowance


def speed(encounter: Fray, who: Fighter) -> float:
    """Metres of open ground in one turn."""
    rules, character = encounter.rules, who.character
    if character.army:
        return rules.battles.march * encounter.map.grid.cell
    level = total([*wounded(character, rules, rules.roles.running, LEGS), *gifts(character, "running")])
    metres: float = rules.movement.run * rules.movement.per_level ** max(-20, min(20, level))
    if who.stance == "prone" or condition(character, rules).lame:
        metres *= rules.movement.crawl
    return metres * (rules.to_be_hit.extra_turn_speed if turns_of(encounter, who) > 1 else 1)


def _marching_costs(rules: Rules, army: Army) -> dict[str, float]:
    return {
        name: math.inf if going.closed or (going.afloat and not army.boats) else rules.movement.per_level**-going.speed
        for name, going in rules.terrain.items()
    }


def allowance(encounter: Fray, who: Fighter) -> Allowance:
    rules, army = encounter.rules, who.character.army
    costs = _marching_costs(rules, army) if army else {name: going.cost for name, going in rules.terrain.items()}
    if encounter.fight is None:
        return Allowance(costs=costs)
    standing, whole = footing(encounter, who.id), speed(encounter, who)
    if grabbing(encounter, who.id):
        return Allowance(0.0, 0.0, standing.moved, costs=costs)
    free = whole if army or standing.ran else whole * rules.movement.free
    most = whole if standing.ran or actions_left(encounter, who) > 0 else free
    return Allowance(
        max(0.0, most - standing.moved), max(0.0, free - standing.moved), standing.moved, "uses an action", costs
    )


def moved(step: Play, who: int, metres: float) -> None:
    encounter, mover = step.encounter, step[who]
    standing = footing(encounter, who)
    far = standing.moved + metres > speed(encounter, mover) * encounter.rules.movement.free + SLACK
    ran = standing.ran or (far and not mover.character.army)
    refoot(step, who, moved=standing.moved + metres, ran=ran, acted=standing.acted or ran)
