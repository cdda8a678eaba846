"""How a fight begins among guards. Each rule system then rewards those who are hiding in its own way."""

from collections.abc import Sequence

from rules.engine.step import Step
from rules.model.encounter import Combatant, Encounter
from rules.stealth.guards import intruders, is_able, is_spotted, on_watch, watch_of, watches_for
from rules.stealth.spotting import in_view, look_round


def hide_the_unnoticed(step: Step) -> None:
    """Whoever no foe has an eye on begins the fight in hiding, unless it is a guard or carries a light."""
    # The GM may have put someone in a guard's view, where no roll has yet been made.
    look_round(step, on_watch(step.encounter), intruders(step.encounter))
    for who in intruders(step.encounter):
        if not (who.watch or who.light or is_spotted(step.encounter, who) or _is_faced(step.encounter, who)):
            step.update_combatant(who.id, hiding=True)


def _is_faced(encounter: Encounter, who: Combatant) -> bool:
    """Whether it stands in the view of a foe who is no guard, and so needs no roll to see it."""
    foes = (other for other in encounter.combatants if not other.watch and watches_for(encounter, other, who))
    return any(is_able(encounter, foe) and in_view(encounter, foe, [who]) for foe in foes)


def is_off_guard(who: Combatant) -> bool:
    """Whether it is a guard who is not alert, and so has had its chance to notice already."""
    return who.watch is not None and watch_of(who).state != "alert"


def those_who_roll(opponents: Sequence[Combatant]) -> list[Combatant]:
    """The opponents who get a roll against an ambush."""
    return [who for who in opponents if not is_off_guard(who)]
