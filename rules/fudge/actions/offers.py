"""The list of every action, and which of them a combatant is offered."""

from dataclasses import replace

from rules.engine.handlers import ActionRegistry
from rules.engine.orders import Offer
from rules.fudge.actions import (
    battles,
    climbing,
    defending,
    forced_initiative,
    gm_wounds,
    healing,
    hiding,
    story_elements,
    trait_rolls,
    weapon_handling,
)
from rules.fudge.actions.attacks import (
    blows_and_shots,
    breaking_things,
    grappling,
    grenades,
    gunpoint,
    gunpoint_escapes,
    lamps,
    suppressive_fire,
    throwables,
)
from rules.fudge.actions.handler import FudgePlan, FudgeSituation
from rules.fudge.model.fight import FudgeCombatant, FudgeEncounter

REGISTRY = ActionRegistry[FudgeSituation, FudgePlan](
    blows_and_shots.STRIKE,
    story_elements.STORY_ELEMENT,
    battles.GIVE_BATTLE,
    battles.HEROES_BONUS,
    battles.BACKDROP_ROUND,
    grenades.BLAST_A_SPOT,
    throwables.THROW_A_FLARE,
    lamps.SHOOT_A_LAMP,
    breaking_things.ATTACK_A_THING,
    suppressive_fire.SUPPRESS,
    gunpoint.HOLD_AT_GUNPOINT,
    gunpoint.FIRE_HELD,
    gunpoint.LOWER_WEAPON,
    gunpoint_escapes.TRICK,
    gunpoint_escapes.TALK_DOWN,
    grappling.GRAB,
    grappling.BREAK_FREE,
    grappling.LET_GO,
    defending.DEFEND,
    defending.DODGE,
    weapon_handling.RELOAD,
    weapon_handling.PICK_UP,
    weapon_handling.CHANGE_WEAPON,
    weapon_handling.REPAIR,
    climbing.CLIMB,
    climbing.JUMP,
    climbing.THROW_OVER,
    trait_rolls.UNOPPOSED_ROLL,
    trait_rolls.OPPOSED_ROLL,
    hiding.HIDE,
    hiding.STOP_HIDING,
    hiding.SPOT,
    forced_initiative.FORCE_INITIATIVE,
    gm_wounds.SET_BY_HAND,
    healing.HEAL,
    healing.REST,
)
"""Every action, in the order in which the GM is offered them."""

_BUTTONS = 3


def offers(encounter: FudgeEncounter, who: FudgeCombatant) -> list[Offer]:
    """What a combatant can be told to do. The first three with no group get buttons, and the rest go under "Other"."""
    found, buttons = [], 0
    for offer in REGISTRY.offers(FudgeSituation.idle(encounter, who)):
        if not offer.group:
            buttons += 1
        found.append(replace(offer, group="Other") if not offer.group and buttons > _BUTTONS else offer)
    return found
