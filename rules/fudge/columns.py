"""Fudge in a spreadsheet. Any column of ladder words is a trait."""

import re
from collections.abc import Sequence
from typing import get_args

from maps.errors import Refusal
from rules.fudge.character import Character, Gift, Trait
from rules.fudge.ladder import FAIR, GOOD, GREAT, POOR, WORDS, word
from rules.fudge.settings import BOOK, Rules
from rules.fudge.weapons import Carried, Size, Weapon
from rules.roster.columns import (
    BadCell,
    Column,
    Columns,
    Layout,
    Line,
    Value,
    bare,
    flag,
    listing,
    merged,
    metres,
    one_of,
    shown,
)

_RUNGS = {each.casefold() for each in WORDS}
_RATED = re.compile(r"(.+?)[\s:=(]+([a-z]+|[+-]?[0-9])\)?", re.IGNORECASE)
_USUAL_TRAITS = {
    bare(name)
    for names in (*dict(BOOK.defaults.roles).values(), *(each.skill for each in BOOK.defaults.weapons))
    for name in names.split(",")
}
_KINDS = {"melee, hand to hand, hand, close": "melee", "gun, firearm, ranged": "gun", "bow": "bow", "thrown": "thrown"}
_SIZES = {size: size for size in get_args(get_args(Size)[0])}
_BY_KIND = {"gun": ("Guns", GREAT), "bow": ("Bow, Archery", GREAT), "thrown": ("Throwing", GOOD)}
"""The skill and the longest distance of a weapon whose row gives none."""


def _level(text: str) -> str:
    """ "Good (+1)" is Good."""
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
    Column("Kind", "type", "kind", one_of(_KINDS)),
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
    """Half is enough, so that a misspelt level is a bad cell and not a column to leave out."""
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


def _read_person(line: Line, rules: Rules) -> Character:
    def headed(title: str) -> Trait:
        return line.read(title, lambda text: _trait(title, text))

    def gifts(title: str, bonus: int) -> list[Gift]:
        return line.read(title, lambda _: [Gift(name=name, bonus=bonus) for name in line.names(title)])

    listed = Line({title: text for title, text in line.cells.items() if title not in line.others}, (), line.notices)
    return Character(
        **listed.fields(Character, _PERSON),
        traits=(
            *map(headed, line.others),
            *line.read("Traits", lambda _: [*map(_listed_trait, listed.names("Traits"))]),
        ),
        weapons=tuple(Carried(weapon=each, count=count) for each, count in listed.pick("Weapons", rules.weapons)),
        armour=tuple(each for each, _ in listed.pick("Armour", rules.armour)),
        gifts=(*gifts("Gifts", 1), *gifts("Faults", -1)),
    )


def _write_person(character: Character) -> dict[str, Value]:
    def fits_a_header(name: str) -> bool:
        return bare(name) not in _RESERVED and bool(re.fullmatch(r"[A-Z][a-z]+([ -][A-Za-z]+)*", name))

    traits = sorted(character.traits, key=lambda each: each.name.casefold())
    fields = shown(character, _PERSON)
    return {
        "Level": fields.pop("Level"),
        **{each.name: word(each.level) for each in traits if fits_a_header(each.name)},
        "Weapons": listing(each.weapon.name + f" x{each.count}" * (each.count != 1) for each in character.weapons),
        "Armour": listing(each.name for each in character.armour),
        "Gifts": listing(each.name for each in character.gifts if each.bonus >= 0),
        "Faults": listing(each.name for each in character.gifts if each.bonus < 0),
        **fields,
    }


def _read_weapon(line: Line, rules: Rules) -> Weapon:
    """A row that names a listed weapon changes only what it gives."""
    given, name = line.fields(Weapon, _WEAPON), line.cells["Name"]
    if "damage" not in given and "size" not in given:
        raise BadCell("Name", "A weapon needs a damage factor, or a size to work one out from.")
    if known := next((each for each in rules.weapons if bare(each.name) == bare(name)), None):
        usual = dict(known)
    else:
        kind = given.get("kind") or ("gun" if "magazine" in given or given.get("farthest", POOR) > FAIR else "melee")
        skill, farthest = _BY_KIND.get(kind, ("Melee", POOR))
        usual = {"kind": kind, "skill": skill, "farthest": max(farthest, given.get("nearest", POOR))}
    return Weapon.model_validate(usual | given | {"name": name})


def _with_weapons(rules: Rules, weapons: Sequence[Weapon]) -> Rules:
    lists = {"guns": rules.guns, "hand_weapons": rules.hand_weapons, "other_weapons": rules.other_weapons}
    homes = {each.name.casefold(): key for key, listed in lists.items() for each in listed}
    usual = {"gun": "guns", "melee": "hand_weapons"}

    def home(weapon: Weapon) -> str:
        return homes.get(weapon.name.casefold()) or usual.get(weapon.kind, "other_weapons")

    return rules.but(
        **{key: merged(old, (each for each in weapons if home(each) == key)) for key, old in lists.items()}
    )


COLUMNS = Columns(
    {
        "combatants": Layout(_PERSON, _read_person, _write_person, _is_trait, "Name and Fudge traits"),
        "weapons": Layout(_WEAPON, _read_weapon, lambda weapon: shown(weapon, _WEAPON)),
    },
    lambda rules: rules.weapons,
    _with_weapons,
)
