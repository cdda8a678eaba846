"""Where an army marches. Either army may lose a battle, whichever began it, so it seeks those that it can beat."""

from dataclasses import replace
from itertools import takewhile

from rules.battlefield import distances
from rules.model.encounter import Combatant
from rules.planning.tactics.beliefs import Beliefs
from rules.planning.tactics.closing_in import close_in
from rules.planning.tactics.ground.routes import Manoeuvre, Routes
from rules.planning.tactics.matchups import ArmedSheet, profile_of

_EVEN = 0.005


def march(beliefs: Beliefs, routes: Routes, profile: ArmedSheet) -> Manoeuvre | None:
    """Into contact with an army that it can beat, unless a stronger one is nearer.

    Once in contact it stays, as any foe could follow it.
    """
    encounter, who = beliefs.encounter, beliefs.who
    foes = [foe for foe in beliefs.foes if foe.floor == who.floor]
    matchups = {foe.id: profile.against(profile_of(encounter, foe)) for foe in foes}

    def gain(foe: Combatant) -> float:
        """What a battle would do to the foe, less what it would cost."""
        return matchups[foe.id].harms[0]

    if met := [foe for foe in foes if distances.apart(who, foe.at) <= matchups[foe.id].reach]:
        plan = Manoeuvre((who.at,), "standing", max(met, key=gain))
    elif found := close_in(beliefs, routes, profile, list(takewhile(lambda foe: gain(foe) > -_EVEN, foes))):
        if found.facing and len(found.path) < 2:
            return replace(found, why=f"there is no room to get at {found.facing.name}")
        plan = found
    elif beliefs.bold or not foes:
        return close_in(beliefs, routes, profile, foes)
    else:
        plan = Manoeuvre((who.at,), "standing", foes[0])

    if plan.facing is None or abs(gain(plan.facing)) <= _EVEN:
        return plan
    name = plan.facing.name
    return replace(plan, why=f"it has the better of {name}" if gain(plan.facing) > 0 else f"{name} is the stronger")
