"""Looking after weapons: reloading, picking up, changing and repairing them."""

from collections.abc import Iterator
from dataclasses import dataclass

from maps.model.map import Point
from rules.battlefield import distances
from rules.dice.asking import Option
from rules.engine.handlers import Plan
from rules.engine.orders import Choice, Offer, Preview, pick
from rules.fudge.actions.handler import FreeAction, FudgeAction, FudgePlan, FudgeSituation, is_person
from rules.fudge.combat.wielding import OrderChoices, weapon_options
from rules.fudge.model.fight import FudgeCombatant, FudgeEncounter, FudgeStep, combat_state, rearm, update_combat_state
from rules.fudge.model.in_hand import can_reload, carried_in, in_hand, is_empty, to_hand
from rules.fudge.model.weapons import Carried
from rules.fudge.turn.turn_order import RELOADING, actions_left
from rules.model import view


def _chosen_slot(situation: FudgeSituation, slots: list[int]) -> tuple[int, tuple[Choice, ...]]:
    """The one of these weapons that the order names, or else the one in hand, and the choice for the card."""
    character, card = situation.character, OrderChoices(situation.order)
    among = tuple(Option(str(slot), character.weapons[slot].weapon.name) for slot in slots)
    return int(card.pick("weapon", "Weapon", among, str(character.wielding))), tuple(card.choices)


def _reloadable(situation: FudgeSituation) -> list[int]:
    """The slots of the empty guns. With none, those of the guns that are part used, where that makes a difference."""
    rules, weapons = situation.rules, situation.character.weapons
    if empty := [slot for slot, carried in enumerate(weapons) if is_empty(rules, carried)]:
        return empty
    counts_rounds, ammo_dice = rules.options.ammunition == "rounds", rules.options.ammo_dice
    return [
        slot
        for slot, carried in enumerate(weapons)
        if carried.state == "ready" and ((carried.spent and counts_rounds) or (carried.shots and ammo_dice))
    ]


def _plan_reload(situation: FudgeSituation) -> FudgePlan:
    who, rules = situation.who, situation.rules
    slot, choices = _chosen_slot(situation, _reloadable(situation))
    carried = who.character.weapons[slot]

    def run(step: FudgeStep) -> None:
        # Reloading (Firefight!) gives the Ammo Dice back, and uses up a reload where those are counted.
        reloads = max(0, carried.reloads - 1) if rules.options.counts_reloads else carried.reloads
        rearm(step, who.id, slot, state="ready", spent=0, shots=0, reloads=reloads)
        update_combat_state(step, who.id, shooting_ended="reloaded")
        step.narrate(who.id, "reloads")

    # Coming up empty takes one round, and reloading the whole of another (Firefight!, Ammunition).
    state, breaches = combat_state(situation.encounter, who.id), list[str]()
    if not can_reload(rules, carried):
        breaches.append(f"{who.name} has no reloads left.")
    elif state.shooting_ended == "empty":
        breaches.append(f"{who.name} came up empty this round. Reloading takes the next.")
    elif state.used and actions_left(situation.encounter, who) > 0:
        breaches.append(f"Reloading takes a whole round, and {who.name} has acted in this one.")
    title, no_fight = f"Reload: {carried.weapon.name}", situation.encounter.fight is None
    return Plan(Preview(title, choices, breaches=tuple(breaches), free=no_fight, button="Reload"), run)


RELOAD = FudgeAction(
    Offer(RELOADING, "Reload", "ammunition", "Takes the round.", instant=True),
    _plan_reload,
    lambda situation: is_person(situation) and bool(_reloadable(situation)),
)


@dataclass(frozen=True)
class DroppedWeapon:
    """A weapon on the ground, as seen by someone who might pick it up."""

    owner: FudgeCombatant
    slot: int
    carried: Carried
    metres: float
    near: bool
    """Whether it is within reach."""


def _on_the_ground(encounter: FudgeEncounter) -> Iterator[tuple[FudgeCombatant, int, int, Point]]:
    """The owner, slot, floor and spot of each dropped weapon."""
    for owner in encounter.combatants:
        for slot, carried in enumerate(owner.character.weapons):
            if carried.dropped:
                yield owner, slot, *(carried.lies or (owner.floor, owner.at))


def figures(encounter: FudgeEncounter, floor: int) -> list[view.Figure]:
    """The marks on the map that show where dropped weapons lie."""
    return [
        view.Mark("ruler", at, owner.character.weapons[slot].weapon.name)
        for owner, slot, its_floor, at in _on_the_ground(encounter)
        if its_floor == floor
    ]


def lying_about(encounter: FudgeEncounter, who: FudgeCombatant) -> list[DroppedWeapon]:
    """The weapons that a combatant could pick up: its own wherever they lie, and anyone else's within reach.

    Those within reach come first, then its own, then the nearest.
    """
    found = []
    for owner, slot, floor, at in _on_the_ground(encounter):
        near = distances.adjacent_to_spot(encounter, who, floor, at)
        if near or owner.id == who.id:
            found.append(DroppedWeapon(owner, slot, owner.character.weapons[slot], distances.apart(who, at), near))
    return sorted(found, key=lambda dropped: (not dropped.near, dropped.owner.id != who.id, dropped.metres))


def _plan_pick_up(situation: FudgeSituation) -> FudgePlan:
    who, card = situation.who, OrderChoices(situation.order)
    lying = {f"{found.owner.id}/{found.slot}": found for found in lying_about(situation.encounter, who)}
    among = tuple(
        Option(key, f"{found.owner.name}'s {found.carried.weapon.name.lower()}") for key, found in lying.items()
    )
    dropped = lying[card.pick("which", "Weapon", among)]

    # In a fight the weapon must be within reach. Outside one there is time to walk over.
    no_fight = situation.encounter.fight is None
    breaches = () if dropped.near or no_fight else (f"It lies {dropped.metres:.1f} m away.",)
    title = f"Pick up: {dropped.carried.weapon.name}{', broken' if dropped.carried.broken else ''}"
    shown = Preview(title, tuple(card.choices), breaches=breaches, free=no_fight, button="Pick up")
    return Plan(shown, lambda step: _pick_up(step, who, dropped))


def _pick_up(step: FudgeStep, who: FudgeCombatant, dropped: DroppedWeapon) -> None:
    # A broken weapon stays broken, whoever picks it up (Firefight!).
    owner, slot, state = dropped.owner, dropped.slot, "broken" if dropped.carried.broken else "ready"
    if owner.id == who.id:
        rearm(step, who.id, slot, state=state, lies=None)
    else:
        # The owner keeps an empty row, since declared attacks and holds name weapons by their place in the list.
        rearm(step, owner.id, slot, state="ready", lies=None, count=0)
        slot = len(who.character.weapons)
        step.update_character(who.id, weapons=(*who.character.weapons, dropped.carried.but(state=state, lies=None)))
    step.update_character(who.id, wielding=slot)
    step.narrate(who.id, f"picks up the {dropped.carried.weapon.name.lower()}")


PICK_UP = FudgeAction(
    Offer(
        "pick_up", "Pick up", "hand-extended", "Take up a dropped or thrown weapon. Takes an action.", group="Weapons"
    ),
    _plan_pick_up,
    lambda situation: is_person(situation) and bool(lying_about(situation.encounter, situation.who)),
)


def _plan_change_weapon(situation: FudgeSituation) -> FudgePlan:
    """The card starts on the first weapon that is not already in hand."""
    who, rules = situation.who, situation.rules
    among, held = weapon_options(who.character, rules), str(in_hand(who.character, rules))
    another = next((option.value for option in among if option.value != held), held)
    choice = pick(situation.order, "weapon", "Weapon", among, another)
    slot = int(choice.value)

    def run(step: FudgeStep) -> None:
        step.update_character(who.id, wielding=slot)
        step.narrate(who.id, "changes weapon", f": {carried_in(who.character, rules, slot).weapon.name}")

    return Plan(Preview("Change weapon", (choice,), button="Take up"), run)


CHANGE_WEAPON = FreeAction(
    Offer("draw", "Change weapon", "swap-horizontal", "Choose what is in hand. Takes no action.", group="Weapons"),
    _plan_change_weapon,
    lambda situation: is_person(situation) and bool(to_hand(situation.character, situation.rules)),
)


def _damaged(situation: FudgeSituation) -> list[int]:
    return [slot for slot, carried in enumerate(situation.character.weapons) if carried.state in ("jammed", "broken")]


def _plan_repair(situation: FudgeSituation) -> FudgePlan:
    who = situation.who
    slot, choices = _chosen_slot(situation, _damaged(situation))
    name = who.character.weapons[slot].weapon.name

    def run(step: FudgeStep) -> None:
        rearm(step, who.id, slot, state="ready")
        step.log("gm", f"{who.name}'s {name.lower()} is repaired.")

    # Jams and breakage (Firefight!) last for the rest of the fight.
    breaches = ("Repairs have to wait until the fight is over.",) if situation.encounter.fight else ()
    return Plan(Preview(f"Repair: {name}", choices, breaches=breaches, button="Repair"), run)


REPAIR = FreeAction(
    Offer("repair", "Repair", "wrench", "Mend a jammed or broken weapon, after the fight.", group="Weapons"),
    _plan_repair,
    lambda situation: is_person(situation) and bool(_damaged(situation)),
)
