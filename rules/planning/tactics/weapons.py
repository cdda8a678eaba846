"""Which weapon a combatant fights with, and which foe it most wants out of the way."""

import math
from collections.abc import Sequence

from rules.battlefield import distances
from rules.engine.protocols.options import Armament
from rules.model.encounter import Combatant
from rules.planning.tactics.beliefs import Beliefs
from rules.planning.tactics.matchups import ArmedSheet, Matchup, Weapon, profile_of, weapons_of

WATCHED = 3
"""How many of the nearest foes it weighs."""
LATER = 0.65
"""What harm is worth for each go that it has to wait."""

_CHANGING = 1.15
"""How much better another weapon must be, so that nobody swaps to and fro."""
SAFE_FROM_BLAST = 1.25
_STILL_THERE = 0.7
"""How likely a throw is to be there still, once an action has gone on taking up the explosive."""
_ANY_FOE = 0.15
"""The danger that even a harmless foe counts as."""
_QUARRY = 4
_DREAD = 1.25
"""The power to which a foe's danger is raised, so that the deadliest draws the most fire."""


def priority(beliefs: Beliefs, foe: Combatant) -> float:
    """How much it matters to harm this foe: the dangerous, and whoever the side has come for."""
    encounter, goal = beliefs.encounter, beliefs.encounter.side_of(beliefs.who).goal
    danger = profile_of(encounter, foe).against(profile_of(encounter, beliefs.who)).best
    wanted = _QUARRY if goal.kind == "take_down" and goal.who == foe.id else 1
    return wanted * math.pow(1 + max(danger, 0) / _ANY_FOE, _DREAD)


def caught_with(beliefs: Beliefs, foe: Combatant, radius: float, steps_back: bool = False) -> float:
    """How many foes a blast at this one is worth, with those further out counting less. It is 0 if a friend is near."""

    def apart(others: Sequence[Combatant]) -> list[float]:
        return [distances.apart(other, foe.at) / radius for other in others if other.floor == foe.floor]

    if min(apart(beliefs.side if steps_back else [beliefs.who, *beliefs.side]), default=math.inf) < SAFE_FROM_BLAST:
        return 0.0
    return sum(1 - 0.7 * share for share in apart(beliefs.foes) if share < 1)


def weapon_for(beliefs: Beliefs, seen: Sequence[Combatant] = ()) -> tuple[Weapon, str]:
    """The weapon that will do most over the next few goes, and the reason if it is not the one in hand.

    An explosive is taken up only for a throw at one of the foes who are `seen` from where it stands.
    """
    held, *others = weapons = weapons_of(beliefs.encounter, beliefs.who)
    if not (others and beliefs.foes):
        return held, ""
    worth = [
        _worth(beliefs, weapon, seen if weapon.armament.blast and weapon is not held else beliefs.foes)
        for weapon in weapons
    ]

    # Whoever throws the last of something must then take up the best of the rest.
    lasting = max((value for value, weapon in zip(worth, weapons, strict=True) if not weapon.armament.uses), default=0)
    delay = max(weapon.armament.delay for weapon in others)
    for place, weapon in enumerate(weapons):
        if uses := weapon.armament.uses:
            ends = LATER ** (weapon.armament.delay + uses + delay)
            worth[place] = worth[place] * (1 - LATER**uses) + lasting * ends

    best = max(range(len(weapons)), key=lambda place: worth[place] * (1 if place else _CHANGING))
    return weapons[best], _why(beliefs, held, weapons[best]) if best else ""


def explosive_for(beliefs: Beliefs, profile: ArmedSheet) -> tuple[Weapon, Combatant] | None:
    """An explosive that could be thrown in this go, and the foe at whom it would do far more than this profile can."""
    encounter, best, found = beliefs.encounter, 0.0, None
    for weapon in weapons_of(encounter, beliefs.who):
        armament = weapon.armament
        if not armament.blast or not _is_ready_this_go(armament):
            continue
        for foe in (foe for foe in beliefs.foes[:WATCHED] if foe.floor == beliefs.who.floor):
            theirs, caught = profile_of(encounter, foe), caught_with(beliefs, foe, armament.blast, steps_back=True)
            harm = caught * weapon.profile.against(theirs).at(SAFE_FROM_BLAST * armament.blast)
            if harm > max(best, 0 if weapon.profile is profile else _CHANGING * profile.against(theirs).best):
                best, found = harm, (weapon, foe)
    return found


def _is_ready_this_go(armament: Armament) -> bool:
    return not armament.delay or bool(armament.drawing and armament.drawing.then_move)


def _worth(beliefs: Beliefs, weapon: Weapon, foes: Sequence[Combatant]) -> float:
    """The most that it could do to any foe nearby, once it is drawn and in range."""
    who, best, armament = beliefs.who, 0.0, weapon.armament
    stays = beliefs.briefing.task == "hold" or who.riding is not None
    for foe in foes[:WATCHED]:
        matchup, metres = weapon.profile.against(profile_of(beliefs.encounter, foe)), distances.apart(who, foe.at)
        number = caught_with(beliefs, foe, armament.blast) if armament.blast else 1
        number *= _STILL_THERE if armament.blast and not _is_ready_this_go(armament) else 1
        walk = 1e-9 if stays or armament.blast else weapon.profile.walk
        best = max(best, number * _once_in_range(matchup, metres, walk, armament.delay))
    return best


def _once_in_range(matchup: Matchup, metres: float, walk: float, delay: int) -> float:
    best, nearest = 0.0, 0.0
    for edge, harm in zip(matchup.edges, matchup.harms, strict=False):
        away = max(metres - edge, nearest - metres, 0)
        # A walk leaves the action free, and a run is twice as fast.
        goes = math.ceil((away - walk) / (2 * walk)) if away > walk else 0
        best, nearest = max(best, harm * LATER ** min(max(goes, delay), 1000)), edge
    return best


def _why(beliefs: Beliefs, held: Weapon, chosen: Weapon) -> str:
    foe, old = beliefs.foes[0], held.armament.name.lower()
    matchup = held.profile.against(profile_of(beliefs.encounter, foe))
    if held.armament.unarmed:
        return "no weapon is in hand"
    if chosen.armament.blast:
        crowd = max(caught_with(beliefs, foe, chosen.armament.blast) for foe in beliefs.foes[:WATCHED])
        return "they are bunched together" if crowd > 1 else f"the {old} would do less"
    if held.armament.blast:
        return "there is no safe throw"
    if held.armament.delay:
        return f"the {old} is empty"
    if distances.apart(beliefs.who, foe.at) > matchup.reach:
        return f"{foe.name} is too far off for the {old}"
    return f"the {old} would do less to {foe.name}"
