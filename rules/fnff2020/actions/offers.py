"""The list of every action, and which of them a character is offered."""

from rules.engine.handlers import ActionRegistry
from rules.engine.orders import Offer
from rules.firefight.actions import athletics, escaping, hiding, task_rolls, vehicles, waiting, weapon_handling
from rules.firefight.actions.attacks import things
from rules.firefight.actions.handler import EditionAction, offers_with_buttons
from rules.firefight.model.fight import holder_of
from rules.fnff2020.actions import (
    aiming,
    delaying,
    dodging,
    fast_draw,
    gm_wounds,
    healing,
    jams_and_rounds,
    luck,
    stunts,
)
from rules.fnff2020.actions.attacks import breaking_things, grenades, hand_to_hand, lamps, shooting, suppressive_fire
from rules.fnff2020.combat.plan import Plan, refused
from rules.fnff2020.combat.situation import Situation
from rules.fnff2020.model.fight import Fnff2020Combatant, Fnff2020Encounter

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
    jams_and_rounds.CLEAR_JAM,
    weapon_handling.RELOAD,
    jams_and_rounds.CHANGE_ROUNDS,
    dodging.DODGE,
    weapon_handling.CHANGE_WEAPON,
    fast_draw.FAST_DRAW,
    delaying.WAIT,
    escaping.ESCAPE,
    escaping.LET_GO,
    stunts.LEAP,
    *stunts.FALLING.handlers,
    athletics.ACROBATICS,
    vehicles.MOUNT,
    vehicles.DISMOUNT,
    healing.AID,
    things.REPAIR,
    task_rolls.TASK_ROLL,
    hiding.HIDE,
    hiding.LOOK_FOR_HIDERS,
    gm_wounds.SET_A_WOUND,
    gm_wounds.KNOCK_OUT,
    gm_wounds.WAKE,
    healing.HEAL,
    luck.LUCK_RETURNS,
)
"""Every action, in the order in which they are offered."""


def plain_attack(situation: Situation) -> EditionAction[Situation, Plan]:
    """The action with which a character attacks with what is in hand."""
    weapon = situation.weapon
    if weapon is None or weapon.melee or not situation.character.can_wield(weapon, situation.rules):
        return hand_to_hand.HAND_TO_HAND
    if holder_of(situation.encounter, situation.who.id):
        return hand_to_hand.HAND_TO_HAND
    if weapon.firearm:
        return shooting.SHOOT
    return grenades.THROW_GRENADE if weapon.loaded else hand_to_hand.HAND_TO_HAND


def _likeliest_actions(situation: Situation) -> list[EditionAction[Situation, Plan]]:
    """The three actions that get buttons of their own. The rest are in the More menu."""
    if situation.character.out:
        return [gm_wounds.WAKE, gm_wounds.SET_A_WOUND]
    attack, weapon = plain_attack(situation), situation.weapon
    wanted: list[EditionAction[Situation, Plan]] = [waiting.ACT_NOW, attack]
    if holder_of(situation.encounter, situation.who.id):
        wanted.append(escaping.ESCAPE)
    if attack is shooting.SHOOT and weapon:
        wanted.append(jams_and_rounds.CLEAR_JAM)
        wanted += [aiming.AIM] if weapon.loaded and not (weapon.jammed or situation.state.action) else []
        wanted += [weapon_handling.RELOAD, suppressive_fire.SUPPRESS]
    else:
        wanted.append(dodging.DODGE)
    wanted += [weapon_handling.CHANGE_WEAPON, delaying.WAIT]
    return [handler for handler in wanted if handler.available(situation)][:3]


def offers(encounter: Fnff2020Encounter, who: Fnff2020Combatant) -> list[Offer]:
    """What a combatant can be told to do now. For one who is out, only the GM's own actions are left."""
    situation = Situation.idle(encounter, who)
    return offers_with_buttons(REGISTRY, situation, _likeliest_actions(situation))


def plan(situation: Situation) -> Plan:
    """The plan that an order's action makes of it."""
    handler = REGISTRY.find(situation.order.action)
    if handler is None:
        return refused("Unknown action", "That is not an action in these rules.")
    return luck.with_luck(situation, lambda asked: Plan.of(handler.plan(asked)))
