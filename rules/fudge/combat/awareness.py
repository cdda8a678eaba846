"""Staying aware of a foe once noticed, and turning to meet them (house default)."""

from rules.battlefield import distances, perception
from rules.fudge.model.fight import (
    FudgeCombatant,
    FudgeEncounter,
    FudgeStep,
    combat_state,
    grabbing,
    update_combat_state,
)
from rules.fudge.model.wounds import is_out


def is_aware_of(encounter: FudgeEncounter, who: int, foe: int) -> bool:
    """Whether a combatant is keeping track of a foe, and so needs no roll to notice an attack from behind."""
    return foe in combat_state(encounter, who).aware_of


def notice(step: FudgeStep, who: int, foe: int) -> None:
    """Makes a combatant aware of a foe who is in sight, for as long as that lasts."""
    aware_of = combat_state(step.encounter, who).aware_of
    if who != foe and foe not in aware_of and _in_sight(step.encounter, who, foe):
        update_combat_state(step, who, aware_of=(*aware_of, foe))


def lose_track_of(step: FudgeStep, foe: int) -> None:
    """Ends the awareness of all from whom this combatant is now hidden."""
    for who in _watchers(step.encounter, foe):
        if step[foe].hiding or not _in_sight(step.encounter, who, foe):
            _forget(step, who, foe)


def turn_to(step: FudgeStep, who: int, foe: int) -> None:
    """Turns a combatant to a noticed foe who is behind, unless it is otherwise engaged."""
    encounter = step.encounter
    behind = is_aware_of(encounter, who, foe) and not distances.in_front(step[who], step[foe].at)
    if behind and not encounter.allied(step[who], step[foe]) and _is_free_to_turn(encounter, step[who]):
        step.face(who, step[foe].at)


def moved(step: FudgeStep, mover: int) -> None:
    """Settles awareness after a move: it ends out of sight, and whoever keeps it follows the mover round."""
    for foe in combat_state(step.encounter, mover).aware_of:
        if not _in_sight(step.encounter, mover, foe):
            _forget(step, mover, foe)
    lose_track_of(step, mover)
    for who in _watchers(step.encounter, mover):
        turn_to(step, who, mover)


def _watchers(encounter: FudgeEncounter, foe: int) -> list[int]:
    states = encounter.fight.footings.items() if encounter.fight else ()
    return [who for who, state in states if foe in state.aware_of and encounter.find(who)]


def _in_sight(encounter: FudgeEncounter, who: int, foe: int) -> bool:
    other = encounter.find(foe)
    return other is not None and perception.sees(encounter, encounter.combatant(who), [other])[0]


def _forget(step: FudgeStep, who: int, foe: int) -> None:
    aware_of = combat_state(step.encounter, who).aware_of
    update_combat_state(step, who, aware_of=tuple(other for other in aware_of if other != foe))


def _is_free_to_turn(encounter: FudgeEncounter, who: FudgeCombatant) -> bool:
    """Whether it is still in the fight, with no foe at arm's length in front, and nobody held or under its fire."""
    rules, state = encounter.rules, combat_state(encounter, who.id)
    holding = state.hold or state.grabbing is not None or grabbing(encounter, who.id)
    firing = state.declared or any(zone.owner == who.id for zone in encounter.zones)
    if holding or firing or is_out(who.character, rules):
        return False
    return not any(
        distances.adjacent(encounter, who, other) and distances.in_front(who, other.at)
        for other in encounter.on_floor(who.floor)
        if not (encounter.allied(who, other) or other.hiding or is_out(other.character, rules))
    )
