"""Fudge in a spreadsheet. Any column of ladder words is a trait."""

import re
from collections.abc import Sequence
from typing import Any, get_args

from maps.base.errors import Refusal
from rules.fudge.model.character import Character, Gift, Trait
from rules.fudge.model.house_rules import BOOK, Rules
from rules.fudge.model.ladder import FAIR, GOOD, GREAT, POOR, WORDS, word
from rules.fudge.model.weapons import Carried, Size, Weapon
from rules.pages.columns import (
    BadCell,
    Column,
    Columns,
    Layout,
    SheetRow,
    Value,
    bare,
    flag,
    listing,
    merged,
    metres,
    one_of,
    shown,
)
from rules.pages.weapon_kinds import sort_of

_RUNGS = {name.casefold() for name in WORDS}
_RATED = re.compile(r"(.+?)[\s:=(]+([a-z]+|[+-]?[0-9])\)?", re.IGNORECASE)
_USUAL_TRAITS = {
    bare(name)
    for names in (*dict(BOOK.defaults.roles).values(), *(weapon.skill for weapon in BOOK.defaults.weapons))
    for name in names.split(",")
}
_KINDS = {"melee, hand to hand, hand, close": "melee", "gun, firearm, ranged": "gun", "bow": "bow", "thrown": "thrown"}
_KIND_OF_SORT = {"bow": "bow", "grenade": "thrown", "thrown_blade": "thrown", "launcher": "gun", "smg": "gun"}
_GUN = r"(gun|pistol|revolver|rifle|carbine|musket)\b"
_SIZES = {size: size for size in get_args(get_args(Size)[0])}
_BY_KIND = {"gun": ("Guns", GREAT), "bow": ("Bow, Archery", GREAT), "thrown": ("Throwing", GOOD)}
"""The skill and the longest distance of a weapon whose row gives none."""


def _level(text: str) -> str:
    """A level without the number that some write after it: "Good (+1)" is Good."""
    return re.sub(r"(?<=[a-zA-Z])\s*\([+-]?[0-9]\)$", "", text)


def _rung(text: str) -> str:
    if not re.fullmatch(r"[+-]?[0-9]+|[^\W\d_]+", _level(text)):
        raise Refusal("It must be a level from Terrible to Legendary.")
    return _level(text)


_PERSON = (
    Column("Level", "default, default level, general level, other traits", "level", _rung, word),
    Column("Minor", "minor character, mook", "minor", flag),
    Column("Scale", "mass scale", "scale"),
    Column("Shield", "", "shield", one_of({"none, no, 0": 0, "small, yes, 1": 1, "large, 2": 2})),
    Column("Traits", "skills, attributes", listing=True),
    Column("Weapons", "weapon, arms", listing=True),
    Column("Armour", "armor", listing=True),
    Column("Gifts", "gift", listing=True),
    Column("Faults", "fault", listing=True),
)
_RESERVED = {header for column in _PERSON for header in column.headers} | {"name", "details"}

_WEAPON = (
    Column("Kind", "type", "kind", one_of(_KINDS), choices=tuple(_KINDS.values())),
    Column("Skill", "trait", "skill"),
    Column("Damage factor", "damage, dmg, dam, odf, df, factor, offensive damage factor", "damage"),
    Column("Built as", "size", "size", one_of(_SIZES)),
    Column("Sharp", "edged", "sharp", flag),
    Column("Two-handed", "2h, two hands", "two_handed", flag),
    Column("From", "min range, minimum range, nearest, min", "nearest", _rung, word),
    Column("To", "range, rng, max range, maximum range, farthest, max", "farthest", _rung, word),
    Column("Throwable", "can be thrown", "throwable", flag),
    Column("Thrown to", "", "thrown_to", _rung, word),
    Column("Distance doubled", "doubled", "doubled", flag),
    Column("Against distance", "steady", "steady"),
    Column("Volleys", "automatic, auto", "automatic", flag),
    Column("Rounds", "magazine, shots, mag, ammo", "magazine"),
    Column("Pierces", "piercing, ap", "piercing"),
    Column("Blast", "radius", "blast", metres, distance=True),
    Column("Improvised", "", "improvised", flag),
    Column("Lashes", "", "lashes", flag),
    Column("Jam or break", "frailty", "frailty"),
)


def _is_trait(header: str, cells: Sequence[str]) -> bool:
    """Whether a column holds a trait: it has a usual trait's name, or its cells are ladder words.

    Half of them are enough, so that a misspelt level is a bad cell and not a column to leave out.
    """
    worded = sum(_level(cell).casefold() in _RUNGS for cell in cells)
    if bare(header) in _PERSON[0].headers:
        return False
    return bare(header) in _USUAL_TRAITS or 0 < len(cells) <= 2 * worded


def _trait(name: str, level: str) -> Trait:
    tidy = name.title() if name.islower() or (name.isupper() and len(name) > 3) else name
    return Trait.model_validate({"name": tidy, "level": _rung(level)})


def _listed_trait(text: str) -> Trait:
    if not (found := _RATED.fullmatch(text)):
        raise Refusal("Give each trait with its level, like Guns: Great; Agility: Fair.")
    return _trait(*found.groups())


def _read_person(row: SheetRow, rules: Rules) -> Character:
    def headed(title: str) -> Trait:
        return row.read(title, lambda text: _trait(title, text))

    def gifts(title: str, bonus: int) -> list[Gift]:
        return row.read(title, lambda _: [Gift(name=name, bonus=bonus) for name in row.names(title)])

    listed = SheetRow({title: text for title, text in row.cells.items() if title not in row.others}, (), row.notices)
    return Character(
        **listed.fields(Character, _PERSON),
        traits=(
            *map(headed, row.others),
            *row.read("Traits", lambda _: [*map(_listed_trait, listed.names("Traits"))]),
        ),
        weapons=tuple(Carried(weapon=weapon, count=count) for weapon, count in listed.pick("Weapons", rules.weapons)),
        armour=tuple(piece for piece, _ in listed.pick("Armour", rules.armour)),
        gifts=(*gifts("Gifts", 1), *gifts("Faults", -1)),
    )


def _write_person(character: Character) -> dict[str, Value]:
    def fits_a_header(name: str) -> bool:
        return bare(name) not in _RESERVED and bool(re.fullmatch(r"[A-Z][a-z]+([ -][A-Za-z]+)*", name))

    def counted(carried: Carried) -> str:
        return carried.weapon.name if carried.count == 1 else f"{carried.weapon.name} x{carried.count}"

    traits = sorted(character.traits, key=lambda trait: trait.name.casefold())
    fields = shown(character, _PERSON)
    return {
        "Level": fields.pop("Level"),
        **{trait.name: word(trait.level) for trait in traits if fits_a_header(trait.name)},
        "Weapons": listing(map(counted, character.weapons)),
        "Armour": listing(piece.name for piece in character.armour),
        "Gifts": listing(gift.name for gift in character.gifts if gift.bonus >= 0),
        "Faults": listing(gift.name for gift in character.gifts if gift.bonus < 0),
        **fields,
    }


def _read_weapon(row: SheetRow, rules: Rules) -> Weapon:
    """Reads a weapon from its row. A row that names a listed weapon changes only what it gives."""
    given, name = row.fields(Weapon, _WEAPON), row.cells["Name"]
    if "damage" not in given and "size" not in given:
        raise BadCell("Name", "A weapon needs a damage factor, or a size to work one out from.")
    if known := next((weapon for weapon in rules.weapons if bare(weapon.name) == bare(name)), None):
        usual = dict(known)
    else:
        kind = given.get("kind") or _guessed_kind(row, given)
        skill, farthest = _BY_KIND.get(kind, ("Melee", POOR))
        usual = {"kind": kind, "skill": skill, "farthest": max(farthest, given.get("nearest", POOR))}
    return Weapon.model_validate(usual | given | {"name": name})


def _guessed_kind(row: SheetRow, given: dict[str, Any]) -> str:
    row.guessed.add("Kind")
    name = row.cells["Name"]
    if named := _KIND_OF_SORT.get(sort_of(name)):
        return named
    shoots = "magazine" in given or given.get("farthest", POOR) > FAIR or re.search(_GUN, name.casefold())
    return "gun" if shoots else "melee"


def _with_weapons(rules: Rules, weapons: Sequence[Weapon]) -> Rules:
    """The rules with these weapons added, each in the table of its namesake or else of its kind."""
    lists = {"guns": rules.guns, "hand_weapons": rules.hand_weapons, "other_weapons": rules.other_weapons}
    homes = {weapon.name.casefold(): key for key, listed in lists.items() for weapon in listed}
    usual = {"gun": "guns", "melee": "hand_weapons"}

    def home(weapon: Weapon) -> str:
        return homes.get(weapon.name.casefold()) or usual.get(weapon.kind, "other_weapons")

    return rules.but(
        **{key: merged(old, (weapon for weapon in weapons if home(weapon) == key)) for key, old in lists.items()}
    )


COLUMNS = Columns(
    {
        "combatants": Layout(_PERSON, _read_person, _write_person, _is_trait, "Name and Fudge traits"),
        "weapons": Layout(_WEAPON, _read_weapon, lambda weapon: shown(weapon, _WEAPON)),
    },
    lambda rules: rules.weapons,
    _with_weapons,
)
