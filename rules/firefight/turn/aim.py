"""Keeping an aim: whom it counts against, and what ends it."""

from collections.abc import Callable

from maps.model.map import Point
from rules.battlefield import distances, landmarks, perception
from rules.engine.step import Step
from rules.firefight.model.fight import AimMark, holder_of, shared_state, update_shared_state
from rules.model.encounter import Combatant, Encounter
from rules.model.view import Figure, Line, Mark


def place_of(encounter: Encounter, mark: AimMark) -> Point | None:
    """Where a mark is. It is None for someone who has left the map."""
    marked = encounter.find(mark.who)
    return marked.at if marked else mark.at


def name_of(encounter: Encounter, mark: AimMark) -> str:
    """A mark in words: "Luger", or "the door"."""
    marked = encounter.find(mark.who)
    return marked.name if marked else f"the {mark.name}"


def is_in_sight(encounter: Encounter, who: Combatant, mark: AimMark) -> bool:
    """Whether a combatant could see a mark by facing it."""
    if mark.at:
        return mark.floor == who.floor and landmarks.in_sight(encounter, who, mark.at)
    marked = encounter.find(mark.who)
    if marked is None or (marked.hiding and not encounter.allied(who, marked)):
        return False
    return perception.sees(encounter, who, [marked])[0]


def covers(encounter: Encounter, mark: AimMark | None, target: Combatant | None, spot: Point | None) -> bool:
    """Whether an aim at this mark counts for fire at a target, or else at a spot."""
    if mark is None:
        return True
    if marked := encounter.find(mark.who):
        return target.id == marked.id if target else bool(spot and distances.apart(marked, spot) < marked.size)

    # An aim at a door, a window or a corner is for whoever appears within 1 m of it [house].
    at, margin = target.at if target else spot, encounter.rules.modifiers.aim_margin
    return bool(mark.at and at and distances.between(mark.at, at) <= margin + (target.body.width / 2 if target else 0))


def lose(step: Step, who: int, why: str = "") -> None:
    """Ends a combatant's aim, if it has one, and tells the GM why."""
    if shared_state(step.encounter, who).aim:
        update_shared_state(step, who, aim=0, mark=None)
        if why:
            step.log("action", f"{step[who].name}'s aim is lost: {why}.")


def lose_by_moving(step: Step, mover: Combatant) -> None:
    """Moving spoils an aim, and so does being driven [house]."""
    for other in step.encounter.on_floor(mover.floor):
        if other.id == mover.id or (mover.riding is not None and other.riding == mover.riding):
            lose(step, other.id, "moved")


def lose_if_spoilt(step: Step, who: Combatant, spent: bool) -> None:
    """An aim is lost on a wound and on losing sight of the mark [house]. It is `spent` if it has been fired."""
    encounter, state = step.encounter, shared_state(step.encounter, who.id)
    if not state.aim:
        return
    if any(event.kind == "wound" and event.target == who.id for event in step.events):
        lose(step, who.id, "wounded")
    elif holder_of(encounter, who.id):
        lose(step, who.id, "held")
    elif state.mark and not _is_watching(encounter, who, state.mark):
        # An aim that has been fired has served its turn, so its loss is no news.
        lose(step, who.id, "" if spent else "the mark is out of sight")


def _is_watching(encounter: Encounter, who: Combatant, mark: AimMark) -> bool:
    at = place_of(encounter, mark)
    return at is not None and distances.in_front(who, at) and is_in_sight(encounter, who, mark)


def holds_and_aims(encounter: Encounter, floor: int, is_aiming: Callable[[int], bool]) -> list[Figure]:
    """The holds and the aims on this floor."""
    holds = ((holder_of(encounter, who.id), who) for who in encounter.on_floor(floor))
    lines = [Line("hold", (holder.at, held.at), "grapple") for holder, held in holds if holder]
    aiming = (who for who in encounter.on_floor(floor) if is_aiming(who.id))
    return [*lines, *(figure for who in aiming for figure in _aim_figures(encounter, who))]


def _aim_figures(encounter: Encounter, who: Combatant) -> list[Figure]:
    """A line to the one who is aimed at, or a sign on the spot. The table shows a sign only on ground in view."""
    state = shared_state(encounter, who.id)
    if not (state.mark and (at := place_of(encounter, state.mark))):
        return []
    return [Mark("aim", at, f"{who.name} aims here") if state.mark.at else Line("aim", (who.at, at))]
