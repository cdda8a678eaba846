"""Looking after weapons: drawing, reloading, picking up and repairing."""

from collections.abc import Iterator
from dataclasses import dataclass

from maps.model import Point
from rules import ground, view
from rules.asking import Option
from rules.fudge.fight import Fighter, Fray, Play, rearm
from rules.fudge.offer_handler import Handler, any_person, free
from rules.fudge.weapons import Carried
from rules.fudge.wielding import Card, can_reload, carried_in, in_hand, is_empty, to_hand, weapon_options
from rules.orders import Choice, Offer, Order, Preview, pick


def _one_of(who: Fighter, order: Order, slots: list[int]) -> tuple[int, tuple[Choice, ...]]:
    card, among = Card(order), tuple(Option(str(slot), who.character.weapons[slot].weapon.name) for slot in slots)
    return int(card.pick("weapon", "Weapon", among, str(who.character.wielding))), tuple(card.choices)


def _drawn(encounter: Fray, who: Fighter, order: Order) -> Choice:
    among = weapon_options(who.character, encounter.rules)
    held = str(in_hand(who.character, encounter.rules))
    usual = next((each.value for each in among if each.value != held), held)
    return pick(order, "weapon", "Weapon", among, usual)


def _draw(step: Play, who: Fighter, order: Order) -> None:
    slot = int(_drawn(step.encounter, who, order).value)
    step.revise(who.id, wielding=slot)
    name = carried_in(who.character, slot).weapon.name
    step.narrate(who.id, "changes weapon", f": {name}")


def reloadable(encounter: Fray, who: Fighter) -> list[int]:
    """Guns that are empty, or part used while that makes a difference. Empty ones come first."""
    rules, found = encounter.rules, []
    for slot, carried in enumerate(who.character.weapons):
        used = (carried.spent and rules.options.ammunition == "rounds") or (carried.shots and rules.options.ammo_dice)
        if is_empty(rules, carried) or (carried.state == "ready" and used):
            found.append(slot)
    empty = [slot for slot in found if is_empty(rules, who.character.weapons[slot])]
    return empty or found


def _reload_preview(encounter: Fray, who: Fighter, order: Order) -> Preview:
    slot, choices = _one_of(who, order, reloadable(encounter, who))
    carried = who.character.weapons[slot]
    breaches = () if can_reload(encounter.rules, carried) else (f"{who.name} has no reloads left.",)
    title = f"Reload: {carried.weapon.name}"
    return Preview(title, choices, breaches=breaches, free=encounter.fight is None, button="Reload")


def _reload(step: Play, who: Fighter, order: Order) -> None:
    slot, _ = _one_of(who, order, reloadable(step.encounter, who))
    reloads = max(0, who.character.weapons[slot].reloads - step.encounter.rules.options.counts_reloads)
    rearm(step, who.id, slot, state="ready", spent=0, shots=0, reloads=reloads)
    step.narrate(who.id, "reloads")


@dataclass(frozen=True)
class Dropped:
    owner: Fighter
    slot: int
    carried: Carried
    metres: float
    near: bool


def _on_the_ground(encounter: Fray) -> Iterator[tuple[Fighter, int, int, Point]]:
    """The owner, slot, floor and spot of each dropped weapon."""
    for owner in encounter.combatants:
        for slot, carried in enumerate(owner.character.weapons):
            if carried.state == "dropped":
                yield owner, slot, *(carried.lies or (owner.floor, owner.at))


def figures(encounter: Fray, floor: int) -> list[view.Figure]:
    return [
        view.Mark("ruler", at, owner.character.weapons[slot].weapon.name)
        for owner, slot, on, at in _on_the_ground(encounter)
        if on == floor
    ]


def lying_about(encounter: Fray, who: Fighter) -> list[Dropped]:
    """Its own dropped weapons wherever they lie, and anyone else's within reach. Nearest first."""
    found = []
    for owner, slot, floor, at in _on_the_ground(encounter):
        near = ground.adjacent_to_spot(encounter, who, floor, at)
        if near or owner.id == who.id:
            found.append(Dropped(owner, slot, owner.character.weapons[slot], ground.apart(who, at), near))
    return sorted(found, key=lambda each: (not each.near, each.owner.id != who.id, each.metres))


def _reached_for(encounter: Fray, who: Fighter, order: Order) -> tuple[Dropped, tuple[Choice, ...]]:
    card, lying = Card(order), {f"{each.owner.id}/{each.slot}": each for each in lying_about(encounter, who)}
    among = tuple(Option(key, f"{each.owner.name}'s {each.carried.weapon.name.lower()}") for key, each in lying.items())
    return lying[card.pick("which", "Weapon", among)], tuple(card.choices)


def _pick_up_preview(encounter: Fray, who: Fighter, order: Order) -> Preview:
    dropped, choices = _reached_for(encounter, who, order)
    breaches = () if dropped.near or encounter.fight is None else (f"It lies {dropped.metres:.1f} m away.",)
    title = f"Pick up: {dropped.carried.weapon.name}"
    return Preview(title, choices, breaches=breaches, free=encounter.fight is None, button="Pick up")


def _pick_up(step: Play, who: Fighter, order: Order) -> None:
    dropped, _ = _reached_for(step.encounter, who, order)
    owner, slot = dropped.owner, dropped.slot
    if owner.id == who.id:
        rearm(step, who.id, slot, state="ready", lies=None)
    else:
        # The owner keeps an empty row, since declared attacks and holds name weapons by their place in the list.
        rearm(step, owner.id, slot, state="ready", lies=None, count=0)
        slot = len(who.character.weapons)
        step.revise(who.id, weapons=(*who.character.weapons, dropped.carried.but(state="ready", lies=None)))
    step.revise(who.id, wielding=slot)
    step.narrate(who.id, f"picks up the {dropped.carried.weapon.name.lower()}")


def _damaged(who: Fighter) -> list[int]:
    return [slot for slot, carried in enumerate(who.character.weapons) if carried.state in ("jammed", "broken")]


def _repair_preview(encounter: Fray, who: Fighter, order: Order) -> Preview:
    slot, choices = _one_of(who, order, _damaged(who))
    breaches = ("Repairs have to wait until the fight is over.",) if encounter.fight else ()
    title = f"Repair: {who.character.weapons[slot].weapon.name}"
    return Preview(title, choices, breaches=breaches, button="Repair")


def _repair(step: Play, who: Fighter, order: Order) -> None:
    slot, _ = _one_of(who, order, _damaged(who))
    rearm(step, who.id, slot, state="ready")
    step.tell("gm", f"{who.name}'s {who.character.weapons[slot].weapon.name.lower()} is repaired.")


RELOAD = Handler(
    Offer("reload", "Reload", "ammunition", "Takes an action.", instant=True),
    _reload_preview,
    _reload,
    lambda encounter, who: any_person(encounter, who) and bool(reloadable(encounter, who)),
)
PICK_UP = Handler(
    Offer(
        "pick_up", "Pick up", "hand-extended", "Take up a dropped or thrown weapon. Takes an action.", group="Weapons"
    ),
    _pick_up_preview,
    _pick_up,
    lambda encounter, who: any_person(encounter, who) and bool(lying_about(encounter, who)),
)
DRAW = Handler(
    Offer("draw", "Change weapon", "swap-horizontal", "Choose what is in hand. Takes no action.", group="Weapons"),
    lambda encounter, who, order: Preview("Change weapon", (_drawn(encounter, who, order),), button="Take up"),
    _draw,
    lambda encounter, who: any_person(encounter, who) and bool(to_hand(who.character, encounter.rules)),
)
REPAIR = Handler(
    Offer("repair", "Repair", "wrench", "Mend a jammed or broken weapon, after the fight.", group="Weapons"),
    _repair_preview,
    _repair,
    lambda encounter, who: any_person(encounter, who) and bool(_damaged(who)),
)
HANDLERS = (RELOAD, PICK_UP, *free(DRAW, REPAIR))
