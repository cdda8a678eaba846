"""How someone has moved and turned in their go."""

from maps.model.map import Point
from rules.battlefield import distances
from rules.engine.step import Step
from rules.engine.turns import Turn
from rules.firefight.model.fight import Pose, shared_state, update_shared_state
from rules.model.encounter import Combatant, Encounter


def fast_pace(who: Combatant) -> str:
    """The word for using more than half of the allowance."""
    if who.riding is not None:
        return "Speeding"
    return "Scrambling" if who.stance == "prone" else "Running"


def note_poses(step: Step, turn: Turn) -> None:
    """Keeps how those who are up stood as their go began, since that decides who was behind them."""
    for who in map(step.encounter.combatant, () if turn.moves_only else turn.acting):
        state = shared_state(step.encounter, who.id)
        if state.began is None:
            update_shared_state(step, who.id, began=Pose(at=who.at, facing=who.facing))
        elif not state.moved and state.began.at != who.at:
            # The GM has put it somewhere else.
            update_shared_state(step, who.id, began=state.began.but(at=who.at))


def was_behind(encounter: Encounter, who: Combatant, spot: Point | None, in_front: bool) -> bool:
    """Whether a spot was behind someone when their go began, however the token has been turned since [house].

    Before the go, `in_front` decides.
    """
    began = shared_state(encounter, who.id).began
    if began is None or spot is None:
        return not in_front
    return not distances.in_front(who.but(at=began.at, facing=began.facing), spot)
