"""Finding the triggers whose cause has come, and saying what a trigger is in words."""

from collections.abc import Sequence

import shapely

from maps.base.words import listed
from maps.model.map import Wall
from maps.model.shapes import polygon
from rules.engine.step import Step
from rules.engine.systems import system_of
from rules.model.encounter import Encounter
from rules.model.events import Event
from rules.model.triggers import Trigger
from rules.party.sight import party
from rules.stealth.guards import is_alarm_raised


def cause_in_words(trigger: Trigger) -> str:
    return {
        "alarm": "The alarm is raised",
        "turn": f"Turn {trigger.turn} begins",
        "door": "A door is opened",
        "area": "The party enters an area",
    }[trigger.cause]


def effects_in_words(encounter: Encounter, trigger: Trigger) -> list[str]:
    """What confirming it would do, a sentence for each thing. The GM's note is not among them."""
    names = [who.name for who in encounter.reserves if who.id in trigger.brings]
    effects = (
        names and f"{listed(names)} {'arrives' if len(names) == 1 else 'arrive'}.",
        trigger.circuit and f"{trigger.circuit} is switched {'on' if trigger.lit else 'off'}.",
        trigger.alerts and "Every guard is alerted.",
    )
    return [effect for effect in effects if isinstance(effect, str) and effect]


def door_of(encounter: Encounter, trigger: Trigger) -> Wall | None:
    """The door that a trigger waits on, if it is still there."""
    floor = next((floor for floor in encounter.map.floors if floor.id == trigger.floor), None)
    door = floor.thing(trigger.door) if floor and trigger.door is not None else None
    return door if isinstance(door, Wall) and door.door else None


def find_those_due(step: Step, before: Encounter, events: Sequence[Event]) -> None:
    """Marks each trigger whose cause has come, for the GM to confirm."""
    encounter = step.encounter
    if due := [
        each for each in encounter.triggers if each.state == "set" and _has_come(before, encounter, events, each)
    ]:
        step.update_encounter(
            triggers=tuple(each.but(state="due") if each in due else each for each in encounter.triggers)
        )


def _has_come(before: Encounter, after: Encounter, events: Sequence[Event], trigger: Trigger) -> bool:
    if trigger.cause == "alarm":
        return is_alarm_raised(after)
    if trigger.cause == "turn":
        return after.fight is not None and system_of(after).turn(after).number >= trigger.turn
    members = {who.id: who for who in party(after)}
    moves = [event for event in events if event.kind == "move"]

    # A door counts when it is opened or broken down, but not when one of the GM's people walks through it.
    if trigger.cause == "door":
        was, now = door_of(before, trigger), door_of(after, trigger)
        opened = was is not None and was.door != "open" and (now is None or now.door == "open")
        played = any(event.kind != "gm" for event in events)
        return opened and played and all(event.actor in members for event in moves)

    if trigger.area is None or not events:
        return False
    here = {who.id for who in members.values() if who.floor == trigger.floor}
    ways = [shapely.LineString(event.path) for event in moves if event.actor in here]
    return bool(
        shapely.intersects(polygon(trigger.area), [*ways, *(shapely.Point(members[who].at) for who in here)]).any()
    )
