"""A fight as the party knows it, with no trace of those whom they cannot see."""

from collections.abc import Collection

from rules.fnff2020.model.fight import CombatState, FightState


def known_fight(fight: FightState, seen: Collection[int]) -> FightState:
    """The fight without the entries of any combatant but these, and without any mention of one."""

    def known(state: CombatState) -> CombatState:
        fire, held = state.suppression, state.held_by in seen
        return state.but(
            mark=state.mark if state.mark and (state.mark.who is None or state.mark.who in seen) else None,
            surprises=tuple(who for who in state.surprises if who in seen),
            held_by=state.held_by if held else None,
            grip=state.grip if held else "grapple",
            suppression=fire and fire.but(rolled=tuple(who for who in fire.rolled if who in seen)),
        )

    return fight.but(footings={who: known(state) for who, state in fight.footings.items() if who in seen})
