"""What is alike in the spreadsheets of both editions: the weapon list, and the weapons that a person carries."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Any

from rules.firefight.model.gear import NO_DAMAGE, Carried, Weapon
from rules.pages import book_cells
from rules.pages.columns import Column, Columns, Kind, Layout, SheetRow, Taken, Value, bare, one_of, shown
from rules.pages.forms import M
from rules.pages.weapon_kinds import FAMILIES, Family, Sort, sort_of

STAT_HEADERS = {
    "intelligence": "intelligence",
    "ref": "reflex, reflexes",
    "cool": "cl",
    "ma": "move, movement, movement allowance",
    "body": "bt, bod, body type",
    "athletics": "ath, athl",
    "awareness": "notice, awareness/notice",
    "brawling": "brawl",
    "martial_arts": "martial art",
    "first_aid": "aid",
}
"""The other headers that GMs give the stats and skills that both editions have."""

_CHOICES: dict[str, Sort] = {
    "pistol": "pistol",
    "rifle": "rifle",
    "automatic": "automatic_rifle",
    "automatic pistol": "machine_pistol",
    "shotgun": "shotgun",
    "auto shotgun": "auto_shotgun",
    "grenade": "grenade",
    "blade": "blade",
    "club": "club",
}
_KINDS = {
    "gun, firearm": "gun",
    "automatic, auto": "automatic",
    "auto shotgun": "auto_shotgun",
    "grenade": "grenade",
    "blade, knife, sword": "blade",
    "club, blunt": "club",
}
"""Types that leave no doubt of the kind."""
_TYPES: dict[str, tuple[Family | None, str | None]] = {
    **{spellings: (family, None) for spellings, family in FAMILIES.items()},
    **{spellings: (None, kind) for spellings, kind in _KINDS.items()},
}


_SORT_OF: dict[str, Sort] = {
    "automatic": "automatic_rifle",
    "auto_shotgun": "auto_shotgun",
    "grenade": "grenade",
    "blade": "blade",
    "club": "club",
}


@dataclass(frozen=True)
class WeaponSheet:
    """An edition's weapon list as a spreadsheet."""

    model: type[Weapon]
    as_kind: Mapping[Sort, tuple[str, str]]
    """The kind and the skill of each sort of weapon."""
    not_in_the_rules: Mapping[Sort, str]
    """What the GM is told of a sort that the edition has no rule for."""
    skill_words: Mapping[str, str]
    more: Sequence[Column] = ()

    def layout(self, example: str = "") -> Layout[Any]:
        """How it is read and written."""
        return Layout(self._columns, self._read, self._write, example=example, needless=_needless)

    @property
    def _has_piercing(self) -> bool:
        return "piercing" in self.model.model_fields

    @cached_property
    def _columns(self) -> tuple[Column, ...]:
        held = "magazine, mag, clip, rounds, capacity, number of shots"
        return (
            Column("Type", "kind, class, weapon type", choices=tuple(_CHOICES)),
            Column("Skill", "", "skill", one_of(self.skill_words)),
            Column("Accuracy", "wa, acc, weapon accuracy", "accuracy", book_cells.first_figure),
            Column("Damage", "dmg, dam, damage/ammo", "damage", self._damage, needed=True),
            Column("Shots", held, "shots", book_cells.shots, chief=True),
            Column("Rate", "rof, rate of fire", "rate", book_cells.rate_of_fire),
            Column("Range", "rng, max range", "range", book_cells.weapon_range, chief=True, distance=True),
            *self.more,
        )

    def _damage(self, text: str) -> str | Taken:
        found = book_cells.damage(text)
        dice = str(found.dice or NO_DAMAGE)
        if found.piercing and not self._has_piercing:
            return Taken(dice, f"{dice}, as these rules have no armour-piercing rounds")
        return Taken(dice, found.remark) if found.remark and text != NO_DAMAGE else dice

    def _read(self, line: SheetRow, rules: Any) -> Weapon:
        """The weapon in a row. A row that names a listed weapon changes only what it gives."""
        name, given = line.cells["Name"], line.fields(self.model, self._columns)
        if self._has_piercing and line.read("Damage", book_cells.damage).piercing:
            given["piercing"] = True
        known = next((listed for listed in rules.weapons.values() if bare(listed.name) == bare(name)), None)
        usual = dict(known) if known else {}
        if "Type" in line.chosen:
            given["kind"], given["skill"] = self.as_kind[_CHOICES[line.cells["Type"]]]
        elif "Type" in line.cells or not known:
            kind, skill = self._kind_and_skill(line, usual | given)
            given = {"kind": kind, "skill": known.skill if known and known.kind == kind else skill} | given
        return self.model.model_validate(usual | given | {"name": name})

    def _kind_and_skill(self, line: SheetRow, figures: dict[str, Any]) -> tuple[str, str]:
        """Where the row gives no type, or only a book's broad one, they are told from its name and figures."""
        family, stated = line.read("Type", one_of(_TYPES)) if "Type" in line.cells else (None, None)
        sort = sort_of(
            line.cells["Name"],
            family or ("melee" if figures.get("skill") in ("melee", "fencing") and not stated else None),
            rate=figures.get("rate", 1),
            reach=figures.get("range"),
            shots=figures.get("shots"),
            thrown=book_cells.is_thrown(line.cells.get("Range", "")),
        )
        if stated:
            plain: Sort = "pistol" if sort in ("pistol", "machine_pistol") else "rifle"
            return stated, self.as_kind[
                "smg" if (stated, sort) == ("automatic", "smg") else _SORT_OF.get(stated, plain)
            ][1]
        if sort != family:
            line.guessed.add("Type")
        if sort in self.not_in_the_rules:
            line.tell(self.not_in_the_rules[sort])
        kind, skill = self.as_kind[sort]
        heavy = family == "heavy" and sort in ("rifle", "automatic_rifle")
        return kind, self.as_kind["launcher"][1] if heavy else skill

    def _write(self, weapon: Weapon) -> dict[str, Value]:
        return {"Type": weapon.kind.replace("_", " "), **shown(weapon, self._columns)}


def _needless(weapon: Weapon) -> tuple[str, ...]:
    return () if weapon.firearm else ("Shots", "Range")


def armed(line: SheetRow, person: M, rules: Any, issue: Callable[[str, Any], Carried], usual: Mapping[str, str]) -> M:
    """A person with the weapons that the row names, or else the `usual` one for their best weapon skill."""

    def carried(weapon: Weapon, number: int) -> Carried:
        issued = issue(weapon.name, rules)
        return issued.but(loaded=min(number, issued.shots)) if weapon.kind == "grenade" and number > 1 else issued

    weapons = tuple(carried(weapon, number) for weapon, number in line.pick("Weapons", rules.weapons.values()))
    skill = max(usual, key=lambda key: int(getattr(person, key)))
    if weapons or bare(line.cells.get("Weapons", "")) == "none" or not getattr(person, skill):
        return person.but(weapons=weapons)
    line.notices.append("Those with no weapon from the list were given a plain one for their best weapon skill.")
    return person.but(weapons=(issue(usual[skill], rules),))


def _with_weapons(rules: Any, weapons: Sequence[Weapon]) -> Any:
    """The rules with these weapons added or replaced. A weapon keeps its key, by which sheets follow it."""
    listed = dict(rules.weapons)
    keys = {weapon.name.casefold(): key for key, weapon in listed.items()}
    for weapon in weapons:
        fresh = (key for number in count(1) if (key := f"{bare(weapon.name)}_{number}") not in listed)
        listed[keys.get(weapon.name.casefold()) or next(fresh)] = weapon
    return rules.but(weapons=listed)


def columns_of(people: Layout[Any], weapons: Layout[Any]) -> Columns:
    """An edition's spreadsheets, given its two layouts."""
    layouts: dict[Kind, Layout[Any]] = {"combatants": people, "weapons": weapons}
    return Columns(layouts, lambda rules: tuple(rules.weapons.values()), _with_weapons)
