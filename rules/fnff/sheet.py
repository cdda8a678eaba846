"""The character sheet."""

from collections.abc import Iterable
from functools import partial
from random import Random
from typing import get_args

from maps.body import LOCATIONS, spoken
from maps.words import in_words, metres
from rules.asking import Option
from rules.fnff import outfit, pace
from rules.fnff.character import LEVELS, SKILLS, STATS, Character, Wound
from rules.fnff.fight import PHASES
from rules.fnff.gear import Armour, Carried, Kind, Suit, WeaponSkill
from rules.fnff.tables import Rules
from rules.forms import Entry, Group, Page, Path, Row, Shortcut, Table, note


def worded(keys: Iterable[str]) -> tuple[Option, ...]:
    return tuple(Option(key, in_words(key)) for key in keys)


WEAPON_COLUMNS = ("Name", "Kind", "Skill", "Accuracy", "Damage", "Shots", "Rate", "Range, m")


def weapon_entries(path: Path, kind: Kind) -> list[Entry]:
    """One for each of WEAPON_COLUMNS, with a gap for what this kind of weapon does not have."""
    entries = [
        Entry((*path, "name"), "Name", "text"),
        Entry((*path, "kind"), "Kind", "choice", worded(get_args(Kind))),
        Entry((*path, "skill"), "Skill", "choice", worded(get_args(WeaponSkill))),
        Entry((*path, "accuracy"), "Accuracy"),
        Entry((*path, "damage"), "Damage", "text"),
        Entry((*path, "shots"), "Shots"),
        Entry((*path, "rate"), "Rate"),
        Entry((*path, "range"), "Range, m"),
    ]
    lacking = {"blade": 3, "club": 3, "grenade": 2}.get(kind, 0)
    return entries[: len(entries) - lacking] + [note("–")] * lacking


def _pool(pool: int, spent: int) -> str:
    if not pool:
        return f"{spent} points spent; no pool rolled."
    return f"{spent} of {pool} points spent, {abs(pool - spent)} {'left' if spent <= pool else 'too many'}."


def _figures(who: Character, rules: Rules) -> Page[Character]:
    run, dice = pace.run(who, rules), rules.creation.pool
    derived = (
        f"{in_words(rules.build_name(who.body))} body. Acts in {rules.phases.actions(who.ref)} of {PHASES} phases. "
        f"Runs {round(run / PHASES, 1):g} m a phase; leaps {metres(pace.leap(who, rules))}."
    )

    def roll(pool: str) -> Shortcut[Character]:
        return Shortcut(f"Roll the pool ({dice})", lambda old: old.but(**{pool: outfit.roll_pool(rules, Random())}))

    stats = Group(
        "Stats",
        [Entry(("stat_pool",), "Pool"), *(Entry((key,), label) for key, label in STATS.items())],
        f"{_pool(who.stat_pool, outfit.stat_points(who))} {derived}",
        [roll("stat_pool"), Shortcut("Random ganger", lambda _: outfit.random_ganger(rules, Random()))],
    )
    skills = Group(
        "Skills",
        [Entry(("skill_pool",), "Pool"), *(Entry((key,), label) for key, label in SKILLS.items())],
        f"{_pool(who.skill_pool, outfit.skill_points(who, rules))} "
        f"A level of Martial Arts costs {rules.creation.martial_arts_cost}.",
        [roll("skill_pool")],
    )
    fought = Entry(("firefights",), "Firefights", hint="Counts with the combat experience option.")
    return Page("Stats and skills", [stats, skills, Group("Experience", [fought])])


def _weapon_row(place: int, weapon: Carried, rules: Rules) -> Row:
    path: Path = ("weapons", place)
    entries = weapon_entries(path, weapon.kind)
    follows = weapon.listed in rules.weapons
    if follows:
        entries = [note(_shown(weapon, each)) if each.path else each for each in entries]
    source = (Option(weapon.listed, "From the list"), Option("", "Its own"))
    figures = Entry((*path, "listed"), "Figures", "choice", source) if follows else note("Its own")
    loaded = note("–") if weapon.melee else Entry((*path, "loaded"), "Loaded")
    return Row("", [entries[0], loaded, *entries[1:], figures], path)


def _shown(weapon: Carried, entry: Entry) -> str:
    value = str(getattr(weapon, str(entry.path[-1])))
    return in_words(value) if entry.kind == "choice" else value


def _take(weapon: Carried, who: Character) -> Character:
    return who.but(weapons=(*who.weapons, weapon))


def _wear(piece: Armour, who: Character) -> Character:
    return who.but(armour=who.armour.wearing(piece))


def _gear(who: Character, rules: Rules) -> Page[Character]:
    carried = who.arsenal(rules)
    hands = [Option(str(place), each.name) for place, each in carried.items()]
    hands.append(Option("-1" if who.in_hand in carried else str(who.in_hand), "Nothing"))
    additions = [Shortcut(each.name, partial(_take, outfit.issue(key, rules))) for key, each in rules.weapons.items()]
    weapons = Table(
        "Weapons",
        [WEAPON_COLUMNS[0], "Loaded", *WEAPON_COLUMNS[1:], "Figures"],
        [_weapon_row(place, each, rules) for place, each in carried.items()],
        "A weapon follows the list on the rules page until you give it its own figures.",
        [*additions, Shortcut("A weapon of your own", partial(_take, Carried(name="New weapon", shots=10, rate=2)))],
    )
    plates = [
        Row(
            spoken(each).capitalize(),
            [Entry(("armour", each, "stops"), "Stops"), Entry(("armour", each, "modern"), "Modern", "flag")],
        )
        for each in LOCATIONS
    ]
    pieces = [Shortcut(f"{each.name} ({each.stops})", partial(_wear, each)) for each in rules.armour.values()]
    bare: Shortcut[Character] = Shortcut("Take it all off", lambda old: old.but(armour=Suit()))
    armour = Table("Armour", ["Stops", "Modern"], plates, "Blades meet less of modern armour.", [*pieces, bare])
    return Page(
        "Weapons and armour",
        [Group("In hand", [Entry(("in_hand",), "Weapon", "choice", tuple(hands))]), weapons, armour],
    )


def _health(who: Character) -> Page[Character]:
    state = Entry(("state",), "State", "choice", worded(("awake", "unconscious", "dead")))
    stable = Entry(("stabilised",), "Stabilised", "flag", hint="Makes no death saves.")
    wounds = [
        Row(
            "",
            [
                Entry(("wounds", place, "location"), "Location", "choice", worded(LOCATIONS)),
                Entry(("wounds", place, "level"), "Level", "choice", worded(LEVELS)),
            ],
            ("wounds", place),
        )
        for place in range(len(who.wounds))
    ]
    injuries = [Row("", [Entry(("injuries", n), "Injury", "text")], ("injuries", n)) for n in range(len(who.injuries))]
    scratch = Wound(location="torso", level="flesh")
    wound: Shortcut[Character] = Shortcut("A wound", lambda old: old.but(wounds=(*old.wounds, scratch)))
    injury: Shortcut[Character] = Shortcut("An injury", lambda old: old.but(injuries=(*old.injuries, "Scar")))
    return Page(
        "Wounds",
        [
            Group("Condition", [state, stable]),
            Table("Wounds", ["Location", "Level"], wounds, additions=[wound]),
            Table("Lasting injuries", ["Injury"], injuries, additions=[injury]),
        ],
    )


def sheet(character: Character, rules: Rules) -> list[Page[Character]]:
    return [_figures(character, rules), _gear(character, rules), _health(character)]
