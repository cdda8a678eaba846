"""What guards make of lamps that go out [house]."""

from maps.base.words import listed
from maps.model.map import Lamp
from maps.queries.light import LEVELS
from rules.battlefield import distances
from rules.battlefield.leads import tell_side
from rules.battlefield.lighting.light import lighting_on
from rules.battlefield.perception import floors_reached
from rules.engine.step import Step
from rules.model.briefing import Lead, Spot
from rules.model.encounter import Combatant, Encounter
from rules.stealth.guards import on_watch, rouse, watch_of
from rules.stealth.watched_ground import ground_watched

_NOTICED = 4.0
"""The square metres of its view that must go dark for a guard to notice."""


def notice_the_dark(step: Step, before: Encounter) -> None:
    """Guards round whom or before whom it goes dark are suspicious, and the nearest goes to see to the switch."""
    after = step.encounter
    if before.map is after.map or not (out := _put_out(before, after)):
        return
    calm = (guard for guard in on_watch(after) if watch_of(guard).state != "alert")
    if not (darkened := [guard for guard in calm if _is_darker(before, after, guard)]):
        return
    for guard in darkened:
        rouse(step, guard.id, "suspicious", guard.spot)
    names = listed([guard.name for guard in darkened])
    step.log("action", f"{names} {'is' if len(darkened) == 1 else 'are'} suspicious of the dark.")

    circuits = {lamp.circuit for lamp in out if lamp.circuit and not lamp.broken}
    errands = [
        (guard, Spot(floor=floor.id, at=switch.at))
        for guard in darkened
        if guard.briefing.task != "hold"
        for floor in after.map.floors
        for switch in floor.switches
        if switch.circuit in circuits
    ]
    if errands:
        guard, spot = min(
            errands, key=lambda each: (each[0].floor != each[1].floor, distances.apart(each[0], each[1].at))
        )
        rouse(step, guard.id, "suspicious", spot)
        tell_side(step, guard, Lead(spot=spot))
        step.log("action", f"{guard.name} will see to the switch.")


def _put_out(before: Encounter, after: Encounter) -> list[Lamp]:
    shone = {(floor.id, lamp.id) for floor in before.map.floors for lamp in floor.lamps if lamp.shining}
    lamps = ((floor.id, lamp) for floor in after.map.floors for lamp in floor.lamps)
    return [lamp for floor, lamp in lamps if (floor, lamp.id) in shone and not lamp.shining]


def _is_darker(before: Encounter, after: Encounter, guard: Combatant) -> bool:
    was, now = (LEVELS.index(lighting_on(state, guard.floor).level_at(guard.at)) for state in (before, after))
    return now < was or any(
        ground_watched(before, guard, floor).area - ground_watched(after, guard, floor).area > _NOTICED
        for floor in floors_reached(after, guard.floor)
    )
