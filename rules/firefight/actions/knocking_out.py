"""The GM's putting someone out of the fight, alive."""

from collections.abc import Callable

from rules.engine.orders import Offer, Preview
from rules.engine.step import Step
from rules.firefight.actions.handler import GM, SharedAction
from rules.firefight.combat.plan import Plan, refused
from rules.firefight.combat.situation import Situation


def knocking_out(fall: Callable[[Step, int], None]) -> SharedAction:
    """The action, with an edition's way to put someone on the ground."""

    def knock_out(situation: Situation) -> Plan:
        who = situation.who
        if who.character.out:
            return refused("Knock out", f"{who.name} is already out.", free=True)

        def run(step: Step) -> None:
            step.update_character(who.id, state="unconscious")
            fall(step, who.id)
            step.log("gm", f"The GM knocks {who.name} out.", target=who.id, effect=f"{who.name} goes down")

        return Plan(Preview("Knock out", free=True, button="Knock out"), run)

    offer = Offer("knock_out", "Knock out", "sleep", "Out of the fight, alive.", group=GM, instant=True)
    return SharedAction(offer, knock_out, available=lambda situation: not situation.character.out)
