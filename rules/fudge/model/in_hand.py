"""Which of its weapons a character has in hand, and whether that is loaded."""

from functools import lru_cache

from maps.base.caching import by_identity
from maps.model.body import ARMS
from rules.fudge.model.character import Character, Trait
from rules.fudge.model.house_rules import Rules
from rules.fudge.model.weapons import Carried, Weapon
from rules.fudge.model.wounds import wound_state

UNARMED = -1


_FISTS = {
    trained: Carried(weapon=Weapon(name="Unarmed", size="trained" if trained else "untrained"), own=True)
    for trained in (False, True)
}


def is_martial_art(rules: Rules, name: str) -> bool:
    """Whether a trait of this name is a martial art. It may name a style too.

    >>> from rules.fudge.model.house_rules import preset
    >>> [is_martial_art(preset(), name) for name in ("karate", "Martial Arts (Savate)", "Kickboxing", "Brawling")]
    [True, True, True, False]
    """
    return _names_any(name, rules.roles.martial_arts)


@lru_cache(maxsize=512)
def _names_any(name: str, listed: str) -> bool:
    wanted = filter(None, (_letters(part) for part in listed.split(",")))
    return any(part in _letters(name) for part in wanted)


def _letters(name: str) -> str:
    """So that "Kung-fu" and "Kung Fu" are one name."""
    return "".join(filter(str.isalnum, name.casefold()))


def martial_arts(character: Character, rules: Rules) -> list[Trait]:
    """The martial arts among a character's traits."""
    return [trait for trait in character.traits if is_martial_art(rules, trait.name)]


def carried_in(character: Character, rules: Rules, slot: int) -> Carried:
    """The weapon in this slot, or bare hands for `UNARMED`. Any martial art is formal training (Wounds and options)."""
    if slot == UNARMED:
        return _FISTS[character.trained or bool(martial_arts(character, rules))]
    return character.weapons[slot]


def rounds_left(rules: Rules, carried: Carried) -> int | None:
    """The rounds in a gun. It is None unless rounds are counted (Firefight!, Ammunition)."""
    weapon = rules.weapon_of(carried)
    counted = rules.options.ammunition == "rounds" and weapon.kind == "gun"
    return max(0, weapon.magazine - carried.spent) if counted else None


def is_empty(rules: Rules, carried: Carried) -> bool:
    """Whether a gun needs reloading, because of blanks or because its last round is spent."""
    return carried.state == "empty" or (carried.state == "ready" and rounds_left(rules, carried) == 0)


def can_reload(rules: Rules, carried: Carried) -> bool:
    """Whether there is a reload left. There always is if they are not counted."""
    return carried.reloads > 0 or not rules.options.counts_reloads


@by_identity(64)
def to_hand(character: Character, rules: Rules) -> list[int]:
    """The slots of the weapons that it could fight with now, or after reloading."""
    arms = len(ARMS) - sum(map(wound_state(character, rules).useless, ARMS))
    return [
        slot
        for slot, carried in enumerate(character.weapons)
        if (can_reload(rules, carried) if is_empty(rules, carried) else carried.usable)
        and (arms == 2 or (arms == 1 and not rules.weapon_of(carried).two_handed))
    ]


def in_hand(character: Character, rules: Rules) -> int:
    """The slot of the weapon in hand.

    When the chosen weapon is of no more use, it is the next one that is; failing that, it is bare hands.
    """
    if character.wielding == UNARMED:
        return UNARMED
    slots = to_hand(character, rules)
    return character.wielding if character.wielding in slots else next(iter(slots), UNARMED)


def weapon_in_hand(character: Character, rules: Rules) -> Weapon:
    """The numbers of the weapon in hand."""
    return rules.weapon_of(carried_in(character, rules, in_hand(character, rules)))
