"""A fight as the party knows it, with no trace of those whom they cannot see."""

from collections.abc import Collection

from rules.fudge.model.fight import CombatState, FightState


def known_fight(fight: FightState, seen: Collection[int]) -> FightState:
    """The fight without the entries of any combatant but these, and without any mention of one."""
    return fight.but(footings={who: _known_state(state, seen) for who, state in fight.footings.items() if who in seen})


def _known_state(state: CombatState, seen: Collection[int]) -> CombatState:
    return state.but(
        hold=state.hold if state.hold and state.hold.order.target in seen else None,
        grabbing=state.grabbing if state.grabbing in seen else None,
        declared=tuple(
            attack if attack.order.target in seen else attack.but(order=attack.order.but(target=None))
            for attack in state.declared
        ),
        aware_of=tuple(foe for foe in state.aware_of if foe in seen),
        unseen_by=tuple(shooter for shooter in state.unseen_by if shooter in seen),
        braved=tuple(shooter for shooter in state.braved if shooter in seen),
        cowed=tuple(shooter for shooter in state.cowed if shooter in seen),
    )
