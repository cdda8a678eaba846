"""A fight as the party knows it, with no trace of those whom they cannot see."""

from collections.abc import Collection

from rules.fnff.model.declared import Declared
from rules.fnff.model.fight import CombatState, FightState


def known_fight(fight: FightState, seen: Collection[int]) -> FightState:
    """The fight without the entries of any combatant but these, and without any mention of one."""
    return FightState(
        turn=fight.turn,
        phase=fight.phase,
        ambushers=_among(fight.ambushers, seen),
        footings={who: _known_state(state, seen) for who, state in fight.footings.items() if who in seen},
        declared=tuple(_known_attack(attack, seen) for attack in fight.declared if attack.actor in seen),
    )


def _among(ids: tuple[int, ...], seen: Collection[int]) -> tuple[int, ...]:
    return tuple(who for who in ids if who in seen)


def _known_state(state: CombatState, seen: Collection[int]) -> CombatState:
    return state.but(
        unaware_of=_among(state.unaware_of, seen),
        mark=state.mark if state.mark and (state.mark.who is None or state.mark.who in seen) else None,
        held_by=state.held_by if state.held_by in seen else None,
        barrage=state.barrage and state.barrage.but(defended=_among(state.barrage.defended, seen)),
    )


def _known_attack(attack: Declared, seen: Collection[int]) -> Declared:
    places = {who: place for who, place in attack.places.items() if who in seen}
    ridden = {place.riding for place in places.values()}
    return attack.but(
        target=attack.target if attack.target in seen else None,
        places=places,
        ridden=tuple(vehicle for vehicle in attack.ridden if vehicle.id in ridden),
    )
