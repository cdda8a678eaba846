"""What both editions keep about each combatant during a fight."""

from typing import Literal, TypeAlias

from pydantic import NonNegativeFloat, NonNegativeInt

from maps.base.frozen import Frozen
from maps.editing.scaling import scaled_point
from maps.model.map import Id, Point
from rules.engine.step import Step
from rules.model.encounter import C, Combatant, Encounter, F, R

Gait: TypeAlias = Literal["still", "walking", "running"]


class AimMark(Frozen):
    """What an aim is at: a combatant, or else a spot on a floor."""

    who: Id | None = None
    at: Point | None = None
    floor: Id = 1
    name: str = "spot"
    """What the spot is: "door", "window" or "corner"."""


class Pose(Frozen):
    """Where someone stood, and which way they faced."""

    at: Point
    facing: float


class SharedState(Frozen):
    """What one combatant has been doing. Each edition adds to it, and names the result in its fight's `STATES`."""

    action: str = ""
    done: bool = False
    delay: Literal["", "waiting", "now"] = ""
    moved: NonNegativeFloat = 0.0
    """As a share of the allowance, which changes with every change of stance."""
    turned: bool = False
    began: Pose | None = None
    """As its go began. It is None until then."""

    gait: Gait = "still"
    """In its latest go, which is how others find it until its next."""
    aim: NonNegativeInt = 0
    mark: AimMark | None = None
    """What the aim is at. An aim from a file of format 1 has no mark, and counts against anyone."""
    held_by: int | None = None
    passenger: bool = False


_FRESH = SharedState()


def shared_state(encounter: Encounter, who: int) -> SharedState:
    """What a combatant has been doing. It is nothing outside a fight, and for a newcomer."""
    found: SharedState = encounter.fight.footings.get(who, _FRESH) if encounter.fight else _FRESH
    return found


def update_shared_state(step: Step, who: int, **changes: object) -> None:
    """Changes what a combatant has been doing. Outside a fight nothing is kept."""
    if fight := step.encounter.fight:
        fight.STATES.update(step, who, **changes)


def holder_of(encounter: "Encounter[C, F, R]", who: int) -> "Combatant[C] | None":
    """Whoever has this combatant in a grapple."""
    return encounter.find(shared_state(encounter, who).held_by)


def gait_of(encounter: Encounter, who: Combatant) -> Gait:
    """How someone moved in their latest go. A passenger moves as the vehicle does."""
    return (
        shared_state(encounter, who.id).gait if who.riding is None else vehicle_gait(encounter, who.floor, who.riding)
    )


def vehicle_gait(encounter: Encounter, floor: int, thing: int) -> Gait:
    """How a thing moved in its driver's latest go. One that nobody drives is still."""
    gaits = (shared_state(encounter, rider.id).gait for rider in encounter.on_floor(floor) if rider.riding == thing)
    return next((going for going in gaits if going != "still"), "still")


def rescale_marks(step: Step, factors: Point) -> None:
    """Keeps marks and poses in place when the map's scale changes."""
    if fight := step.encounter.fight:
        for who, state in fight.footings.items():
            if state.mark and state.mark.at:
                update_shared_state(step, who, mark=state.mark.but(at=scaled_point(state.mark.at, factors)))
            if state.began:
                update_shared_state(step, who, began=state.began.but(at=scaled_point(state.began.at, factors)))
