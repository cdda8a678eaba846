"""The lists of weapons and armour: finding a thing in them, and showing weapons on a page."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, get_args

from maps.base.errors import Refusal
from maps.base.words import in_words
from rules.dice.asking import Option
from rules.firefight.model.gear import Carried, Kind
from rules.firefight.pages.sources import worded
from rules.pages.columns import name_of
from rules.pages.forms import Entry, Group, M, Path, Row, Shortcut, Table, note

WEAPON_COLUMNS = ("Name", "Kind", "Skill", "Accuracy", "Damage", "Shots", "Rate", "Range, m")


def weapon_entries(path: Path, kind: Kind, skills: Iterable[str]) -> list[Entry]:
    """An entry for each of WEAPON_COLUMNS, with a gap for what this kind of weapon does not have."""
    entries = [
        Entry((*path, "name"), "Name", "text"),
        Entry((*path, "kind"), "Kind", "choice", worded(get_args(Kind))),
        Entry((*path, "skill"), "Skill", "choice", worded(skills)),
        Entry((*path, "accuracy"), "Accuracy"),
        Entry((*path, "damage"), "Damage", "text"),
        Entry((*path, "shots"), "Shots"),
        Entry((*path, "rate"), "Rate"),
        Entry((*path, "range"), "Range, m"),
    ]
    lacking = {"blade": 3, "club": 3, "grenade": 2}.get(kind, 0)
    return entries[: len(entries) - lacking] + [note("–")] * lacking


def look_up(name: str, listed: Mapping[str, M], stock: Mapping[str, M], what: str) -> tuple[str, M]:
    """A weapon or armour, found by key or by name. What a GM has struck from the list still has its stock figures."""
    for key, thing in (*listed.items(), *stock.items()):
        if name.strip().casefold() in (key, name_of(thing).casefold()):
            return key, thing
    raise Refusal(f"There is no {what} called {name!r}.")


def _weapon_row(place: int, weapon: Carried, rules: Any, skills: Iterable[str]) -> Row:
    path: Path = ("weapons", place)
    entries = weapon_entries(path, weapon.kind, skills)
    follows = weapon.listed in rules.weapons
    if follows:
        entries = [note(_shown(weapon, entry)) if entry.path else entry for entry in entries]
    source = (Option(weapon.listed, "From the list"), Option("", "Its own"))
    figures = Entry((*path, "listed"), "Figures", "choice", source) if follows else note("Its own")
    loaded = note("–") if weapon.melee else Entry((*path, "loaded"), "Loaded")
    spares = Entry((*path, "spares"), "Spares") if weapon.firearm else note("–")
    return Row("", [entries[0], loaded, *[spares] * rules.supplies.counted, *entries[1:], figures], path)


def _shown(weapon: Carried, entry: Entry) -> str:
    value = str(getattr(weapon, str(entry.path[-1])))
    return in_words(value) if entry.kind == "choice" else value


def _take(weapon: Carried, who: Any) -> Any:
    return who.but(weapons=(*who.weapons, weapon))


def weapons_on_a_sheet(
    who: Any, rules: Any, skills: Sequence[str], issue: Callable[[str, Any], Carried], new: Carried
) -> tuple[Group[Any], Table[Any]]:
    """The parts of a sheet for what is in hand and for all that is carried. `new` starts a weapon of the GM's own."""
    carried = who.arsenal(rules)
    hands = [Option(str(place), weapon.name) for place, weapon in carried.items()]
    hands.append(Option("-1" if who.in_hand in carried else str(who.in_hand), "Nothing"))
    additions = [Shortcut(weapon.name, partial(_take, issue(key, rules))) for key, weapon in rules.weapons.items()]
    weapons = Table(
        "Weapons",
        [WEAPON_COLUMNS[0], "Loaded", *["Spares"] * rules.supplies.counted, *WEAPON_COLUMNS[1:], "Figures"],
        [_weapon_row(place, weapon, rules, skills) for place, weapon in carried.items()],
        "A weapon follows the list on the rules page until you give it its own figures.",
        [*additions, Shortcut("A weapon of your own", partial(_take, new))],
    )
    return Group("In hand", [Entry(("in_hand",), "Weapon", "choice", tuple(hands))]), weapons
