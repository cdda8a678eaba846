"""Telling what a weapon is from its name, its figures and the broad type that a book gives it.

A code such as HVY or MEL covers very different things, so it only narrows the choice. Each rule system turns the
answer into a kind of its own.
"""

import re
from typing import Literal, TypeAlias

Family: TypeAlias = Literal["pistol", "smg", "rifle", "shotgun", "heavy", "melee", "exotic"]
Sort: TypeAlias = Literal[
    "pistol",
    "machine_pistol",
    "smg",
    "rifle",
    "automatic_rifle",
    "shotgun",
    "auto_shotgun",
    "launcher",
    "flamethrower",
    "grenade",
    "bow",
    "thrown_blade",
    "blade",
    "club",
]

FAMILIES: dict[str, Family] = {
    "pistol, p, pst, handgun, revolver, light pistol, medium pistol, heavy pistol, very heavy pistol": "pistol",
    "smg, submachine gun, light smg, medium smg, heavy smg": "smg",
    "rifle, rif, r, ar, assault rifle, sniper rifle, carbine": "rifle",
    "shotgun, sht, shg, sg": "shotgun",
    "heavy, hvy, heavy weapon, machine gun, mg, lmg, hmg, launcher": "heavy",
    "melee, mel, melee weapon": "melee",
    "exotic, ex, exo, bow, special, other": "exotic",
}
"""The books' broad types, by their spellings."""

_BURST = 3
"""A gun that fires faster than this is automatic."""
_PISTOL_RANGE = 100
_ARMS_LENGTH = 3

_BLADE = re.compile(
    r"knife|knives|sword|katana|blade|machete|dagger|\baxe|hatchet|tomahawk|spear|bayonet|sab(er|re)\b|rapier|razor"
    r"|claw|ripper|scratcher|wolver|saw\b|tanto|naginata|cleaver|stiletto|wakizashi|scalpel"
)
_CLUB = re.compile(
    r"club|\bbat\b|baton|\bpipe\b|hammer|sledge|knuckle|staff\b|stick\b|\bmace\b|\bmaul\b|tonfa|nunchak|crowbar"
    r"|wrench|cudgel|\bcosh\b|\bsap\b|blackjack|truncheon|\bchain\b|flail|\bcane\b|glove|fist|\bprod\b|\bwhip\b"
)
_LAUNCHER = re.compile(r"launcher|missile|rocket|\brpg|\blaw\b|mortar|bazooka|recoilless")
_GRENADE = re.compile(r"grenade(?!s? (pistol|gun|rifle))|molotov|\bbomb\b|dynamite|flashbang|satchel|\bfrag\b")


def sort_of(
    name: str,
    family: Family | None = None,
    *,
    rate: int = 1,
    reach: float | None = None,
    shots: int | None = None,
    thrown: bool = False,
) -> Sort:
    """What a weapon most likely is. `reach` is its range in metres; leave out whatever its row does not give.

    >>> sort_of("Baseball bat", "melee"), sort_of("Frag grenade", "heavy"), sort_of("Sweeper", "shotgun", rate=10)
    ('club', 'grenade', 'auto_shotgun')
    """
    name, automatic = name.casefold(), rate > _BURST
    if thrown or re.search(r"shuriken|throwing", name):
        return "thrown_blade" if _BLADE.search(name) or re.search("shuriken|star|dart", name) else "grenade"
    if family == "melee" or (family in (None, "exotic") and _is_hand_weapon(name, reach, shots)):
        return "club" if _CLUB.search(name) and not _BLADE.search(name) else "blade"
    # A pistol may well be called Rocket or Hammer, so a name counts only where the type leaves room for it.
    if family in (None, "heavy", "exotic") and (named := _named(name)):
        return named
    if family == "shotgun" or (family != "pistol" and re.search(r"shotgun|\bgauge\b|[0-9] ?ga\b", name)):
        return "auto_shotgun" if automatic else "shotgun"
    if family == "smg" or (family is None and re.search(r"\bsmg\b|sub-?machine", name)):
        return "smg"
    if family == "pistol" or (family in (None, "exotic") and _is_handgun(name, reach, automatic)):
        return "machine_pistol" if automatic else "pistol"
    return "automatic_rifle" if automatic else "rifle"


def _is_hand_weapon(name: str, reach: float | None, shots: int | None) -> bool:
    if (shots or 0) > 1:
        return False
    if reach is not None:
        return reach <= _ARMS_LENGTH
    return shots is None and bool(_BLADE.search(name) or _CLUB.search(name)) and not _GRENADE.search(name)


def _named(name: str) -> Sort | None:
    if _LAUNCHER.search(name):
        return "launcher"
    if _GRENADE.search(name):
        return "grenade"
    if re.search(r"flame ?thrower|flamer", name):
        return "flamethrower"
    return "bow" if re.search(r"\b(long|short|cross|x-?)?bow\b", name) else None


def _is_handgun(name: str, reach: float | None, automatic: bool) -> bool:
    if re.search(r"pistol|revolver|handgun", name):
        return True
    return not automatic and not re.search(r"rifle|carbine|musket", name) and (reach or 0) < _PISTOL_RANGE
