"""What wears off as a fight goes on: muzzle flashes, dazzle, flares, smoke, fires and rulings."""

import math

from maps.base.caching import by_identity
from maps.editing import edits
from maps.model.map import Area, Lamp, Map
from rules.engine.step import Step
from rules.engine.systems import system_of
from rules.engine.turns import Turn
from rules.model.encounter import Combatant, Encounter
from rules.model.rulings import Ruling

_ROUNDING = 1e-9
_ENDINGS = {Lamp: "A flare burns out.", Area: "The smoke clears."}


def time_of(turn: Turn) -> float:
    """The time in turns. The fraction is how much of this one has been played."""
    played = sum(slot.state == "done" for slot in turn.slots) / max(len(turn.slots), 1)
    return turn.number + (max(turn.phase - 1, 0) + played) / max(turn.phases, 1)


def wear_off(step: Step, before: Encounter) -> None:
    """Ends all whose time has come during this action. Nothing outlasts the fight."""
    _end_rulings(step, before)
    encounter = step.encounter
    if encounter.fight is None and before.fight is None and encounter.setup is before.setup:
        return
    affected = [who for who in encounter.combatants if who.muzzle_flash or who.dazzled_until is not None]
    if not (affected or _short_lived(encounter.map)):
        return
    turn = _turn(encounter)
    now = time_of(turn) + _ROUNDING if turn else math.inf

    for who in affected:
        if who.muzzle_flash and (turn is None or _flash_is_over(step, before, who, turn)):
            step.update_combatant(who.id, muzzle_flash=False)
        if who.dazzled_until is not None and who.dazzled_until <= now:
            step.update_combatant(who.id, dazzled=False, dazzled_until=None)
            step.log("action", f"{who.name} can see again.", target=who.id, effect=f"{who.name} can see again")

    for floor_id, thing, until in _short_lived(encounter.map):
        is_fire = isinstance(thing, Area) and thing.kind == "fire"
        # A fire from before the fight waits for it.
        if until <= now and not (is_fire and turn is None and (before.fight is None or encounter.setup is None)):
            on = step.encounter.map
            step.update_encounter(map=on.with_floor(edits.remove(on.floor(floor_id), [thing.id])))
            step.log("action", "A fire burns out." if is_fire else _ENDINGS[type(thing)])


def _end_rulings(step: Step, before: Encounter) -> None:
    encounter = step.encounter
    if not encounter.rulings or encounter.setup is None or (encounter.fight is None and before.fight is None):
        return
    turn = _turn(encounter)

    def is_over(ruling: Ruling) -> bool:
        return (
            ruling.until != "lifted" if turn is None else isinstance(ruling.until, int) and turn.number > ruling.until
        )

    if over := [ruling for ruling in encounter.rulings if is_over(ruling)]:
        step.update_encounter(rulings=tuple(ruling for ruling in encounter.rulings if not is_over(ruling)))
        step.log("gm", f"No longer standing: {', '.join(ruling.reason for ruling in over)}.")


def _turn(encounter: Encounter) -> Turn | None:
    return None if encounter.fight is None else system_of(encounter).turn(encounter)


@by_identity(4)
def _short_lived(on: Map) -> list[tuple[int, Lamp | Area, float]]:
    """Each flare, fire and cloud from a grenade, with its floor and the time at which it ends."""
    found: list[tuple[int, Lamp | Area, float]] = []
    for floor in on.floors:
        things: tuple[Lamp | Area, ...] = (*floor.lamps, *floor.areas)
        found += [(floor.id, thing, thing.until) for thing in things if thing.until is not None]
    return found


def _flash_is_over(step: Step, before: Encounter, who: Combatant, turn: Turn) -> bool:
    """A muzzle flash gives someone away until he moves or his next go begins [house].

    A shot in this very action always shows, or none would where everyone acts at once.
    """
    was, earlier = before.find(who.id), _turn(before)
    if was is None or not was.muzzle_flash:
        return False
    if (was.at, was.floor) != (who.at, who.floor):
        return True
    if any(event.kind == "attack" and event.actor == who.id for event in step.events):
        return False
    goes_on = earlier is not None and who.id in earlier.acting and earlier.clock == turn.clock
    return who.id in turn.acting and not (goes_on or turn.moves_only)
