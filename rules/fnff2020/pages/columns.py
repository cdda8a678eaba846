"""The second edition in a spreadsheet."""

from dataclasses import replace
from functools import partial

from rules.firefight.pages.columns import STAT_HEADERS, WeaponSheet, armed, columns_of
from rules.fnff2020.model.character import SKILLS, STATS, Character
from rules.fnff2020.model.gear import CYBERWARE, Layer, Weapon
from rules.fnff2020.model.house_rules import Rules
from rules.fnff2020.pages.foundry import read_actor
from rules.fnff2020.pages.templates import issue
from rules.pages import book_cells
from rules.pages.columns import Column, Layout, SheetRow, Value, flag, listing, one_of, shown
from rules.pages.weapon_kinds import Sort

HEADERS = STAT_HEADERS | {
    "tech": "technical, technical ability",
    "attr": "att, attractiveness",
    "luck": "lk",
    "emp": "empathy",
    "handgun": "handguns, pistol, pistols",
    "submachinegun": "submachine gun, submachine guns, smg",
    "rifle": "rifles, shotgun",
    "heavy_weapons": "heavy",
    "melee": "melee weapons",
    "dodge": "dodge, dodge and escape",
}
"""The other names by which each stat and skill is known."""

_IN_BOTH_EDITIONS = ("intelligence", "ref", "cool", "ma", "body")
_MERGED = ("submachinegun", "heavy_weapons", "archery", "fencing", "dodge")
"""Skills that GMs also list for the first edition, which takes them for broader ones."""
_PERSON = (
    *(
        Column(title, HEADERS.get(key, ""), key, book_cells.first_figure, chief=key in _IN_BOTH_EDITIONS)
        for key, title in STATS.items()
    ),
    *(
        Column(title, HEADERS.get(key, ""), key, book_cells.best_figure, listing=True, telling=key not in _MERGED)
        for key, title in SKILLS.items()
    ),
    Column("Weapons", "weapon, gun", listing=True),
    Column("Armour", "armor", listing=True),
    Column("Cyberware", "cybernetics", listing=True),
)
_USUAL_WEAPONS = {
    "handgun": "medium_pistol",
    "submachinegun": "submachine_gun",
    "rifle": "hunting_rifle",
    "melee": "knife",
}

_AS_KIND: dict[Sort, tuple[str, str]] = {
    "pistol": ("gun", "handgun"),
    "machine_pistol": ("automatic", "handgun"),
    "smg": ("automatic", "submachinegun"),
    "rifle": ("gun", "rifle"),
    "automatic_rifle": ("automatic", "rifle"),
    "shotgun": ("shotgun", "rifle"),
    "auto_shotgun": ("auto_shotgun", "rifle"),
    "launcher": ("gun", "heavy_weapons"),
    "flamethrower": ("shotgun", "heavy_weapons"),
    "grenade": ("grenade", "athletics"),
    "bow": ("gun", "archery"),
    "thrown_blade": ("blade", "melee"),
    "blade": ("blade", "melee"),
    "club": ("club", "melee"),
}
"""The kind and the skill of each sort of weapon."""
_NOT_IN_THE_RULES: dict[Sort, str] = {
    "launcher": "a launcher hits one target here, with no blast.",
    "flamethrower": "a flamethrower fires as a shotgun here.",
    "thrown_blade": "a thrown blade is used hand to hand here.",
}
_SKILL_WORDS = {
    "handgun, pistol": "handgun",
    "submachinegun, smg": "submachinegun",
    "rifle, shotgun": "rifle",
    "heavy weapons, heavy": "heavy_weapons",
    "archery": "archery",
    "melee, brawling, martial arts": "melee",
    "fencing": "fencing",
    "athletics": "athletics",
}
_RELIABILITY = {"very reliable, vr": "very_reliable", "standard, st, std": "standard", "unreliable, ur": "unreliable"}

WEAPONS = WeaponSheet(
    Weapon,
    _AS_KIND,
    _NOT_IN_THE_RULES,
    _SKILL_WORDS,
    (
        Column("Reliability", "rel", "reliability", one_of(_RELIABILITY), telling=False),
        Column("Piercing", "ap, armour piercing, armor piercing", "piercing", flag),
    ),
).layout()


def _read_person(line: SheetRow, rules: Rules) -> Character:
    armour = tuple(Layer.of(piece) for piece, _ in line.pick("Armour", rules.armour.values()))
    cyberware = tuple(piece for piece, _ in line.pick("Cyberware", CYBERWARE))
    person = Character(**line.fields(Character, _PERSON), armour=armour, cyberware=cyberware)
    return armed(line, person, rules, issue, _USUAL_WEAPONS)


def _write_person(character: Character) -> dict[str, Value]:
    return {
        **shown(character, _PERSON),
        "Weapons": listing(weapon.name for weapon in character.weapons) or "none",
        "Armour": listing(layer.name for layer in character.armour),
        "Cyberware": listing(piece.name for piece in character.cyberware),
    }


COLUMNS = replace(
    columns_of(Layout(_PERSON, _read_person, _write_person), WEAPONS),
    foundry_actor=partial(read_actor, weapons=WEAPONS),
)
