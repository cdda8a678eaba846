"""The list of every action, and which of them a character is offered."""

from rules.engine.handlers import ActionRegistry
from rules.engine.orders import Offer
from rules.firefight.actions import athletics, escaping, hiding, task_rolls, vehicles, waiting, weapon_handling
from rules.firefight.actions.attacks import things
from rules.firefight.actions.handler import EditionAction, offers_with_buttons
from rules.firefight.model.fight import holder_of
from rules.fnff.actions import aiming, delaying, dodge_parry_feint, gm_wounds, healing, stunts
from rules.fnff.actions.attacks import breaking_things, grenades, hand_to_hand, lamps, shooting, suppressive_fire
from rules.fnff.combat.plan import Plan, refused
from rules.fnff.combat.situation import Situation
from rules.fnff.model.fight import FnffCombatant, FnffEncounter

REGISTRY = ActionRegistry[Situation, Plan](
    waiting.ACT_NOW,
    shooting.SHOOT,
    suppressive_fire.SUPPRESS,
    grenades.THROW_GRENADE,
    grenades.THROW_A_FLARE,
    hand_to_hand.HAND_TO_HAND,
    breaking_things.BREAK_SOMETHING,
    lamps.SHOOT_A_LAMP,
    aiming.AIM,
    aiming.AIM_ELSEWHERE,
    weapon_handling.RELOAD,
    dodge_parry_feint.PARRY,
    dodge_parry_feint.DODGE,
    dodge_parry_feint.FEINT,
    weapon_handling.CHANGE_WEAPON,
    delaying.DELAY,
    escaping.ESCAPE,
    escaping.LET_GO,
    stunts.LEAP,
    *stunts.FALLING.handlers,
    athletics.ACROBATICS,
    stunts.JUGGLE,
    vehicles.MOUNT,
    vehicles.DISMOUNT,
    healing.AID,
    things.REPAIR,
    task_rolls.TASK_ROLL,
    hiding.HIDE,
    hiding.LOOK_FOR_HIDERS,
    gm_wounds.SET_A_WOUND,
    gm_wounds.RECORD_INJURY,
    gm_wounds.KNOCK_OUT,
    gm_wounds.WAKE,
    healing.HEAL,
)
"""Every action, in the order in which they are offered."""


def plain_attack(situation: Situation) -> EditionAction[Situation, Plan]:
    """The action with which a character attacks with what is in hand."""
    weapon = situation.weapon
    if situation.state.half == "blow" or weapon is None or weapon.melee or not situation.character.can_wield(weapon):
        return hand_to_hand.HAND_TO_HAND
    if holder_of(situation.encounter, situation.who.id):
        return hand_to_hand.HAND_TO_HAND
    if weapon.firearm:
        return shooting.SHOOT
    return grenades.THROW_GRENADE if weapon.loaded else hand_to_hand.HAND_TO_HAND


def _likeliest_actions(situation: Situation) -> tuple[EditionAction[Situation, Plan], ...]:
    """The three actions that get buttons of their own. The rest are in the More menu."""
    if situation.character.out:
        return (gm_wounds.WAKE, gm_wounds.SET_A_WOUND, gm_wounds.RECORD_INJURY)

    second: EditionAction[Situation, Plan]
    third: EditionAction[Situation, Plan]
    attack, second, third = plain_attack(situation), weapon_handling.CHANGE_WEAPON, dodge_parry_feint.DODGE
    if holder_of(situation.encounter, situation.who.id):
        second, third = escaping.ESCAPE, dodge_parry_feint.PARRY
    elif attack is shooting.SHOOT:
        second = aiming.AIM if situation.weapon and situation.weapon.loaded else weapon_handling.RELOAD
    elif attack is hand_to_hand.HAND_TO_HAND:
        second = dodge_parry_feint.PARRY

    if waiting.ACT_NOW.available(situation):
        return (waiting.ACT_NOW, attack, second)
    return (attack, second, third)


def offers(encounter: FnffEncounter, who: FnffCombatant) -> list[Offer]:
    """What a combatant can be told to do now. For one who is out, only the GM's own actions are left."""
    situation = Situation.idle(encounter, who)
    return offers_with_buttons(REGISTRY, situation, _likeliest_actions(situation))


def plan(situation: Situation) -> Plan:
    """The plan that an order's action makes of it."""
    handler = REGISTRY.find(situation.order.action)
    if handler is None:
        return refused("Unknown action", "That is not an action in these rules.")
    return Plan.of(handler.plan(situation))
