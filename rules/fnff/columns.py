"""Friday Night Firefight in a spreadsheet."""

import re
from collections.abc import Collection, Sequence
from itertools import count

from rules.fnff.character import SKILLS, STATS, Character
from rules.fnff.gear import Armour, Carried, Suit, Weapon
from rules.fnff.outfit import issue
from rules.fnff.tables import BOOK, Rules
from rules.roster.columns import Column, Columns, Layout, Line, Value, bare, listing, metres, one_of, shown

_ALSO = {
    "intelligence": "intelligence",
    "ref": "reflex, reflexes",
    "cool": "cl",
    "ma": "move, movement, movement allowance",
    "body": "bt, bod, body type",
    "pistol": "pistols, handgun",
    "rifle": "rifles",
    "melee": "melee weapons",
    "athletics": "ath, athl",
    "awareness": "notice, awareness/notice",
    "brawling": "brawl",
    "martial_arts": "martial art",
    "first_aid": "aid",
}
_PERSON = (
    *(Column(title, _ALSO.get(key, ""), key, chief=key in STATS) for key, title in (STATS | SKILLS).items()),
    Column("Firefights", "", "firefights"),
    Column("Weapons", "weapon, gun", listing=True),
    Column("Armour", "armor", listing=True),
)

_USUAL_WEAPONS = {"pistol": "medium_pistol", "rifle": "hunting_rifle", "melee": "knife"}

_TYPES: dict[str, dict[str, str]] = {
    "gun, firearm": {"kind": "gun"},
    "pistol, p, handgun, revolver": {"skill": "pistol"},
    "rifle, rif, r, hvy, heavy": {"skill": "rifle"},
    "automatic, auto, smg, submachine gun, assault rifle, machine gun": {"kind": "automatic"},
    "shotgun, sht, sg": {"kind": "shotgun"},
    "auto shotgun": {"kind": "auto_shotgun"},
    "grenade": {"kind": "grenade"},
    "blade, knife, sword, melee, mel": {"kind": "blade"},
    "club, blunt": {"kind": "club"},
}
_SKILL_WORDS = {"pistol, handgun": "pistol", "rifle, smg": "rifle", "melee": "melee", "athletics": "athletics"}
_SKILL_OF = {"grenade": "athletics", "blade": "melee", "club": "melee"}
_BLADES = r"\b(knife|sword|katana|blade|machete|axe|dagger)"
_CLUBS = r"\b(club|bat|baton|pipe|hammer|knuckles|staff)\b"
_BURST = 3
_PISTOL_RANGE = 100


def _dice(text: str) -> str:
    """ "2D6 + 1 (9mm)" is 2d6+1."""
    return re.sub(r"\(.*\)|\s", "", text)


def _whole_metres(text: str) -> int:
    return round(metres(text))


_WEAPON = (
    Column("Type", "kind, class"),
    Column("Skill", "", "skill", one_of(_SKILL_WORDS)),
    Column("Accuracy", "wa, acc, weapon accuracy", "accuracy"),
    Column("Damage", "dmg, dam, damage/ammo", "damage", _dice, needed=True),
    Column("Shots", "magazine, mag, clip, rounds, capacity, number of shots", "shots", chief=True),
    Column("Rate", "rof, rate of fire", "rate"),
    Column("Range", "rng, max range", "range", _whole_metres, chief=True, distance=True),
)


def _read_person(line: Line, rules: Rules) -> Character:
    suit = Suit()
    for piece, _ in line.pick("Armour", rules.armour.values()):
        suit = suit.wearing(piece)

    def carried(weapon: Weapon, number: int) -> Carried:
        issued = issue(weapon.name, rules)
        return issued.but(loaded=min(number, issued.shots)) if weapon.kind == "grenade" and number > 1 else issued

    weapons = tuple(carried(*each) for each in line.pick("Weapons", rules.weapons.values()))
    made = Character(**line.fields(Character, _PERSON), weapons=weapons, armour=suit)
    skill = made.best(*_USUAL_WEAPONS)
    if weapons or bare(line.cells.get("Weapons", "")) == "none" or not getattr(made, skill):
        return made
    line.notices.append("Those with no weapon from the list were given a plain one for their best weapon skill.")
    return made.but(weapons=(issue(_USUAL_WEAPONS[skill], rules),))


def _write_person(character: Character) -> dict[str, Value]:
    return {
        **shown(character, _PERSON),
        "Weapons": listing(each.name for each in character.weapons) or "none",
        "Armour": listing(each.name for each in _pieces(character.armour)),
    }


def _pieces(suit: Suit) -> list[Armour]:
    """A sheet holds armour by location: these are the book's pieces that would account for it."""
    pieces, worn = [], Suit()
    for piece in BOOK.defaults.armour.values():
        alone = {place: plate for place, plate in Suit().wearing(piece) if plate.stops}
        fits = all(plate.stops <= getattr(suit, place).stops for place, plate in alone.items())
        if fits and any(plate == getattr(suit, place) != getattr(worn, place) for place, plate in alone.items()):
            pieces.append(piece)
            worn = worn.wearing(piece)
    return pieces


def _read_weapon(line: Line, rules: Rules) -> Weapon:
    """Where the row gives no type or skill, they are told from its name and figures."""
    name, given = line.cells["Name"], line.fields(Weapon, _WEAPON)
    if "Type" in line.cells:
        given = line.read("Type", one_of(_TYPES)) | given
    known = next((each for each in rules.weapons.values() if bare(each.name) == bare(name)), None)
    usual = dict(known) if known else {}
    weapon = Weapon.model_validate(usual | given | {"name": name})
    if "kind" not in usual | given:
        weapon = weapon.but(kind=_kind_of(weapon, given.keys()))
    if "skill" not in usual | given:
        handgun = weapon.kind == "gun" and weapon.range < _PISTOL_RANGE
        weapon = weapon.but(skill=_SKILL_OF.get(weapon.kind, "pistol" if handgun else "rifle"))
    return weapon


def _kind_of(weapon: Weapon, given: Collection[str]) -> str:
    name = weapon.name.casefold()
    if "shotgun" in name:
        return "auto_shotgun" if weapon.rate > _BURST else "shotgun"
    if "grenade" in name:
        return "grenade"
    if weapon.skill == "melee" or ("shots" not in given and re.search(_BLADES + "|" + _CLUBS, name)):
        return "club" if re.search(_CLUBS, name) else "blade"
    return "automatic" if weapon.rate > _BURST else "gun"


def _write_weapon(weapon: Weapon) -> dict[str, Value]:
    return {"Type": weapon.kind.replace("_", " "), **shown(weapon, _WEAPON)}


def _with_weapons(rules: Rules, weapons: Sequence[Weapon]) -> Rules:
    """A weapon keeps its key, by which sheets follow it."""
    listed = dict(rules.weapons)
    keys = {each.name.casefold(): key for key, each in listed.items()}
    for weapon in weapons:
        fresh = (key for number in count(1) if (key := f"{bare(weapon.name)}_{number}") not in listed)
        listed[keys.get(weapon.name.casefold()) or next(fresh)] = weapon
    return rules.but(weapons=listed)


COLUMNS = Columns(
    {
        "combatants": Layout(_PERSON, _read_person, _write_person, example="Name, INT, REF, COOL, MA, BODY"),
        "weapons": Layout(_WEAPON, _read_weapon, _write_weapon, example="Name, Damage, Range"),
    },
    lambda rules: tuple(rules.weapons.values()),
    _with_weapons,
)
