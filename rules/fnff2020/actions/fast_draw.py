"""The fast draw. `turn.initiative` and `combat.modifiers` apply its bonus and its penalty."""

from dataclasses import replace

from rules.engine.orders import Offer, Preview
from rules.firefight.actions.handler import GET_READY
from rules.fnff2020.actions.handler import Fnff2020Action
from rules.fnff2020.combat.plan import Plan, refused
from rules.fnff2020.combat.situation import Situation
from rules.fnff2020.model.fight import Fnff2020Step, update_combat_state


def _can_draw_fast(situation: Situation) -> bool:
    state = situation.state
    return situation.encounter.fight is not None and not (state.fast_draw or state.done or state.action or state.moved)


def fast_draw(situation: Situation) -> Plan:
    """Plans a fast draw: +3 to initiative and -3 to hit, for this round. It is declared before the go."""
    if not _can_draw_fast(situation):
        return refused("Fast draw", "A fast draw comes in a fight, before anything else in the round.", free=True)

    def run(step: Fnff2020Step) -> None:
        update_combat_state(step, situation.who.id, fast_draw=True)
        step.narrate(situation.who.id, "makes a fast draw")

    return Plan(Preview("Fast draw", free=True, button="Draw"), run)


def _offer_with_its_numbers(situation: Situation, offer: Offer) -> Offer:
    table = situation.rules.round
    return replace(offer, hint=f"{table.fast_draw:+} to initiative and {table.fast_draw_to_hit:+} to hit, this round.")


FAST_DRAW = Fnff2020Action(
    Offer("fast_draw", "Fast draw", "flash", "", group=GET_READY, instant=True),
    fast_draw,
    available=_can_draw_fast,
    reworded=_offer_with_its_numbers,
)
