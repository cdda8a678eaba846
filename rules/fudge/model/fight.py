"""The state of a fight, which ends with it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal, TypeAlias

from pydantic import NonNegativeFloat, NonNegativeInt, PositiveInt

from maps.base.caching import by_identity
from maps.base.frozen import Frozen
from maps.editing.scaling import scaled_point
from maps.model.map import Point
from rules.engine.combat_state import CombatStates
from rules.engine.orders import Order
from rules.engine.step import Step
from rules.fudge.model.character import Character
from rules.fudge.model.house_rules import Rules
from rules.fudge.model.options import Pacing
from rules.model.encounter import Combatant, Encounter

Tactic: TypeAlias = Literal["offence", "defence"] | int
"""All-out, or a stance: what is added to the attack and taken from the defence."""


class Hold(Frozen):
    """An attack held at gunpoint: it has succeeded, but has not been fired (Firefight!)."""

    order: Order
    degree: NonNegativeInt


class Declared(Frozen):
    """An attack that lands once all who act at the same moment have chosen."""

    order: Order
    turn: NonNegativeInt = 0
    moved: NonNegativeFloat = 0.0
    overruled: bool = False


class Guard(Frozen):
    """A dodge or parry made out of turn, whose result stands until the defender's next turn (Death Munchkin)."""

    kind: Literal["dodge", "parry"]
    result: int


class CombatState(Frozen):
    """How one combatant stands in the fight."""

    rolled: int | None = None
    """Initiative as the dice made it."""
    contests: tuple[int, ...] = ()
    """Results that break a tie, each counting only if those before it are equal."""
    place: int = 0
    """The level of initiative at which it acts this round."""
    fired: bool = False
    """Its first roll with a gun, which is free of mishaps, has been made."""
    hold: Hold | None = None
    grabbing: int | None = None
    """The id of the one whom it has hold of."""
    declared: tuple[Declared, ...] = ()
    aware_of: tuple[int, ...] = ()
    """The foes whom it has noticed, and has had in sight ever since."""

    # Until its next turn.
    tactic: Tactic = 0
    guard: Guard | None = None

    # This round.
    forced: int | None = None
    """The result of a forced initiative check, which takes the place of its own initiative."""
    seized: NonNegativeInt | None = None
    """Which of its turns comes ahead of everyone else's."""
    gone: NonNegativeInt = 0
    """How many of its turns are over."""
    acted: bool = False
    actions: PositiveInt = 1
    """How many actions it has declared."""
    braved: tuple[int, ...] = ()
    cowed: tuple[int, ...] = ()
    """The shooters whose suppression it has dared, and those whose suppression it has not."""
    unseen_by: tuple[int, ...] = ()
    """The shooters whose suppression it entered out of their sight. Their free attack falls due when it shows."""
    shooting_ended: Literal["empty", "reloaded"] | None = None
    """Why it can fire no more."""

    # This turn.
    begun: bool = False
    moved: NonNegativeFloat = 0.0
    ran: bool = False
    used: NonNegativeInt = 0
    """How many actions it has taken, not counting a run."""

    @property
    def started(self) -> bool:
        """Whether it has done anything this round."""
        return bool(self.gone or self.moved or self.acted)


class FightState(Frozen):
    """The round, the pacing and how every combatant stands."""

    round: PositiveInt = 1
    pacing: Pacing = "alternating"
    set_by: tuple[str, str, bool] | None = None
    """The options from which pacing and initiative were settled, to notice when the GM changes them."""
    footings: Mapping[int, CombatState] = {}
    """Each combatant's state, by its id."""


if TYPE_CHECKING:
    FudgeEncounter: TypeAlias = Encounter[Character, FightState, Rules]
    FudgeCombatant: TypeAlias = Combatant[Character]
    FudgeStep: TypeAlias = Step[Character, FightState, Rules]
else:
    # Subscripting a pydantic model would build a new class.
    FudgeEncounter, FudgeCombatant, FudgeStep = Encounter, Combatant, Step

_STATES = CombatStates(CombatState())
combat_state = _STATES.of
with_combat_state = _STATES.changed
update_combat_state = _STATES.update


def pacing(encounter: FudgeEncounter) -> Pacing:
    """The pacing of the fight or, before it begins, the pacing to expect."""
    if encounter.fight:
        return encounter.fight.pacing
    chosen = encounter.rules.options.pacing
    return "alternating" if chosen == "by_initiative" else chosen


def rearm(step: FudgeStep, who: int, slot: int, **changes: object) -> None:
    """Changes the state of a carried weapon."""
    step.update_combatant(who, character=step[who].character.with_carried(slot, **changes))


def covered_by(encounter: FudgeEncounter, who: int) -> FudgeCombatant | None:
    """The one whom this combatant holds at gunpoint."""
    hold = combat_state(encounter, who).hold
    return encounter.find(hold.order.target) if hold else None


def covering(encounter: FudgeEncounter, who: int) -> list[FudgeCombatant]:
    """Those who hold this combatant at gunpoint."""
    states = _holding_someone(encounter.fight)
    holders = (encounter.find(other) for other, state in states if state.hold and state.hold.order.target == who)
    return [holder for holder in holders if holder]


def grabbed_by(encounter: FudgeEncounter, who: int) -> FudgeCombatant | None:
    """The one whom this combatant has hold of."""
    held = combat_state(encounter, who).grabbing
    return None if held is None else encounter.find(held)


def grabbing(encounter: FudgeEncounter, who: int) -> list[FudgeCombatant]:
    """Those who have hold of this combatant."""
    states = _holding_someone(encounter.fight)
    holders = (encounter.find(other) for other, state in states if state.grabbing == who)
    return [holder for holder in holders if holder]


@by_identity(4)
def _holding_someone(fight: FightState | None) -> list[tuple[int, CombatState]]:
    """The few who hold anyone, at gunpoint or by hand. Every status asks, so the fight is searched only once."""
    states = fight.footings.items() if fight else ()
    return [(who, state) for who, state in states if state.hold or state.grabbing is not None]


def rescale(step: FudgeStep, factors: Point) -> None:
    """Moves dropped weapons and the aim of declared attacks along with a map that is rescaled."""
    for who in step.encounter.combatants:
        for slot, carried in enumerate(who.character.weapons):
            if carried.lies:
                rearm(step, who.id, slot, lies=(carried.lies[0], scaled_point(carried.lies[1], factors)))
        if declared := combat_state(step.encounter, who.id).declared:
            update_combat_state(
                step, who.id, declared=tuple(attack.but(order=attack.order.scaled(factors)) for attack in declared)
            )
