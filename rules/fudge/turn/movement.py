"""How far a person runs and an army marches."""

import math

from maps.model.body import LEGS
from maps.model.library import UPSTREAM
from rules.engine.turns import SLACK, Allowance
from rules.fudge.model.character import Army
from rules.fudge.model.fight import (
    FudgeCombatant,
    FudgeEncounter,
    FudgeStep,
    combat_state,
    grabbing,
    update_combat_state,
)
from rules.fudge.model.house_rules import Rules
from rules.fudge.model.traits import gifts, total, wounded
from rules.fudge.model.wounds import wound_state
from rules.fudge.turn.turn_order import actions_left, turns_of


def running_distance(rules: Rules, level: int) -> float:
    """The metres that a runner of this level covers in a round (Fudge SRD).

    A Fair runner covers 15 m, and each level multiplies that by 1.2:

    >>> from rules.fudge.model.house_rules import preset
    >>> from rules.fudge.model.ladder import FAIR, GREAT
    >>> [round(running_distance(preset(), level), 1) for level in (FAIR, GREAT)]
    [15.0, 21.6]
    """
    return rules.movement.run * rules.movement.per_level ** max(-20, min(20, level))


def speed(encounter: FudgeEncounter, who: FudgeCombatant) -> float:
    """The metres of open ground that a combatant can cover in one turn."""
    rules, character = encounter.rules, who.character

    # An army marches so many squares, whatever the scale of the map (house default).
    if character.army:
        return rules.battles.march * encounter.map.grid.cell

    # Wounds lower the level of running. Whoever is prone or lame crawls (house default).
    level = total([*wounded(character, rules, rules.roles.running, LEGS), *gifts(character, "running")])
    metres = running_distance(rules, level)
    if who.stance == "prone" or wound_state(character, rules).lame:
        metres *= rules.movement.crawl

    # Extra turns (Death Munchkin): speed is halved in all of the round's turns.
    return metres * (rules.to_be_hit.extra_turn_speed if turns_of(encounter, who) > 1 else 1)


def _marching_costs(rules: Rules, army: Army) -> dict[str, float]:
    """What a metre of each terrain costs an army (Fudge Battles). Mountains are closed, and water needs boats."""
    costs = {
        name: math.inf
        if terrain.closed or (terrain.afloat and not army.boats)
        else rules.movement.per_level**-terrain.speed
        for name, terrain in rules.terrain.items()
    }

    # A river has its listed speed only in the direction of its flow.
    return costs | {UPSTREAM: rules.movement.per_level**-rules.battles.upstream}


def _supply_a_metre(encounter: FudgeEncounter, who: FudgeCombatant) -> float:
    """Supply cost follows the same terrain scores as speed (Fudge Battles)."""
    return encounter.rules.battles.supply / encounter.map.grid.cell if who.character.army else 0.0


def allowance(encounter: FudgeEncounter, who: FudgeCombatant) -> Allowance:
    """How far a combatant may still move this turn, and how much of that leaves its action free."""
    rules, army = encounter.rules, who.character.army
    costs = _marching_costs(rules, army) if army else {name: terrain.cost for name, terrain in rules.terrain.items()}
    supply = _supply_a_metre(encounter, who)
    if encounter.fight is None:
        return Allowance(costs=costs, supply=supply)
    state, whole = combat_state(encounter, who.id), speed(encounter, who)

    # Whoever is grabbed cannot move.
    if grabbing(encounter, who.id):
        return Allowance(0.0, 0.0, state.moved, costs=costs)

    # Up to half a move is free, and more uses an action (house default). An army's whole march is free.
    free = whole if army or state.ran else whole * rules.movement.free
    most = whole if state.ran or actions_left(encounter, who) > 0 else free
    left, left_free = max(0.0, most - state.moved), max(0.0, free - state.moved)
    return Allowance(left, left_free, state.moved, "uses an action", costs, supply)


def moved(step: FudgeStep, who: int, metres: float) -> None:
    """Records a move. Once it passes the free share it is a run, which uses an action."""
    encounter, mover = step.encounter, step[who]
    state = combat_state(encounter, who)
    far = state.moved + metres > speed(encounter, mover) * encounter.rules.movement.free + SLACK
    ran = state.ran or (far and not mover.character.army)
    update_combat_state(step, who, moved=state.moved + metres, ran=ran, acted=state.acted or ran)
    if supply := metres * _supply_a_metre(encounter, mover):
        step.log("action", f"The march costs {supply:.1f} supply.", actor=who)
