"""Dodging. `combat.melee` takes it off an attack hand to hand."""

from rules.engine.orders import Offer
from rules.firefight.actions.handler import GET_READY
from rules.fnff2020.actions.handler import Fnff2020Action
from rules.fnff2020.combat.plan import Plan, state_change
from rules.fnff2020.combat.situation import Situation


def dodge(situation: Situation) -> Plan:
    """Plans a dodge, which is -2 to attacks hand to hand until the next go."""
    note = (
        f"{situation.rules.targets.dodging:+} to attacks hand to hand, until the next go. It is no help against fire."
    )
    return state_change(situation, "Dodge", "dodges", note, dodging=True)


DODGE = Fnff2020Action(
    Offer("dodge", "Dodge", "run-fast", "Be harder to hit hand to hand.", group=GET_READY),
    dodge,
    available=lambda situation: not (situation.state.dodging and situation.state.action),
)
