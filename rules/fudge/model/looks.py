"""What an onlooker can tell of a character's gear."""

from functools import lru_cache

from rules.fudge.model.character import Character
from rules.fudge.model.weapons import Weapon
from rules.model.view import Gear, WeaponShape

_HAND_WEAPONS: dict[WeaponShape, tuple[str, ...]] = {
    "spear": ("spear", "polearm", "pike", "lance", "halberd"),
    "axe": ("axe",),
    "knife": ("knife", "dagger"),
    "staff": ("staff",),
    "none": ("brawling", "martial arts"),
}
"""Words in a weapon's name or skill that tell its shape. The figures alone cannot tell an axe from a sword."""


def gear_of(character: Character, weapon: Weapon) -> Gear:
    """How a character looks with this weapon in hand."""
    return Gear(_shape(weapon), character.shield > 0, any(piece.covers == "head" for piece in character.armour))


@lru_cache(maxsize=256)
def _shape(weapon: Weapon) -> WeaponShape:
    words = f"{weapon.name} {weapon.skill}".lower()
    if weapon.unarmed:
        return "none"
    if weapon.kind == "gun":
        return _gun(weapon, words)
    if weapon.lashes or "sling" in words:
        return "whip"
    if weapon.kind == "bow":
        return "bow"
    for shape, names in _HAND_WEAPONS.items():
        if any(name in words for name in names):
            return shape
    if weapon.kind == "thrown":
        return "knife" if weapon.sharp else "grenade"
    return "sword" if weapon.sharp else "club"


def _gun(weapon: Weapon, words: str) -> WeaponShape:
    if weapon.blast:
        return "launcher"
    if "shotgun" in words:
        return "shotgun"
    if "submachine" in words or (weapon.automatic and not weapon.two_handed):
        return "submachine_gun"
    return "rifle" if weapon.two_handed else "pistol"
