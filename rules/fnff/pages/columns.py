"""Friday Night Firefight in a spreadsheet."""

from rules.firefight.pages.columns import STAT_HEADERS, WeaponSheet, armed, columns_of
from rules.fnff.model.character import SKILLS, STATS, Character
from rules.fnff.model.gear import Armour, Suit, Weapon
from rules.fnff.model.house_rules import BOOK, Rules
from rules.fnff.pages.templates import issue
from rules.pages import book_cells
from rules.pages.columns import Column, Layout, SheetRow, Value, listing, shown
from rules.pages.weapon_kinds import Sort

_ALSO = STAT_HEADERS | {
    "pistol": "pistols, handgun, handguns",
    "rifle": "rifles, submachinegun, submachine guns, smg, shotgun, heavy weapons",
    "melee": "melee weapons, fencing",
}
_PERSON = (
    *(Column(title, _ALSO.get(key, ""), key, book_cells.first_figure, chief=True) for key, title in STATS.items()),
    *(Column(title, _ALSO.get(key, ""), key, book_cells.best_figure, listing=True) for key, title in SKILLS.items()),
    Column("Firefights", "", "firefights"),
    Column("Weapons", "weapon, gun", listing=True),
    Column("Armour", "armor", listing=True),
)

_USUAL_WEAPONS = {"pistol": "medium_pistol", "rifle": "hunting_rifle", "melee": "knife"}

_AS_KIND: dict[Sort, tuple[str, str]] = {
    "pistol": ("gun", "pistol"),
    "machine_pistol": ("automatic", "pistol"),
    "smg": ("automatic", "rifle"),
    "rifle": ("gun", "rifle"),
    "automatic_rifle": ("automatic", "rifle"),
    "shotgun": ("shotgun", "rifle"),
    "auto_shotgun": ("auto_shotgun", "rifle"),
    "launcher": ("gun", "rifle"),
    "flamethrower": ("shotgun", "rifle"),
    "grenade": ("grenade", "athletics"),
    "bow": ("gun", "rifle"),
    "thrown_blade": ("blade", "melee"),
    "blade": ("blade", "melee"),
    "club": ("club", "melee"),
}
"""The kind and the skill of each sort of weapon."""
_NOT_IN_THE_RULES: dict[Sort, str] = {
    "launcher": "these rules have no launchers, so it fires as a rifle, with no blast.",
    "flamethrower": "these rules have no flamethrowers, so it fires as a shotgun.",
    "bow": "these rules have no bows, so it shoots as a rifle.",
    "thrown_blade": "these rules have no thrown blades, so it is used hand to hand.",
}
_SKILL_WORDS = {
    "pistol, handgun": "pistol",
    "rifle, smg, submachinegun, shotgun, heavy weapons, archery": "rifle",
    "melee, fencing, brawling": "melee",
    "athletics": "athletics",
}


def _read_person(line: SheetRow, rules: Rules) -> Character:
    suit = Suit()
    for piece, _ in line.pick("Armour", rules.armour.values()):
        suit = suit.wearing(piece)

    return armed(line, Character(**line.fields(Character, _PERSON), armour=suit), rules, issue, _USUAL_WEAPONS)


def _write_person(character: Character) -> dict[str, Value]:
    return {
        **shown(character, _PERSON),
        "Weapons": listing(weapon.name for weapon in character.weapons) or "none",
        "Armour": listing(piece.name for piece in _pieces(character.armour)),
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


COLUMNS = columns_of(
    Layout(_PERSON, _read_person, _write_person, example="Name, INT, REF, COOL, MA, BODY"),
    WeaponSheet(Weapon, _AS_KIND, _NOT_IN_THE_RULES, _SKILL_WORDS).layout("Name, Damage, Range"),
)
