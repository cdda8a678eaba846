"""The rules pages: every table, with where each number comes from."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import get_args

from maps.base.words import in_words
from maps.model.body import LOCATIONS
from maps.model.library import MATERIALS, TERRAINS
from rules.firefight.model.gear import Covers
from rules.firefight.pages.gear_lists import WEAPON_COLUMNS, weapon_entries
from rules.firefight.pages.sources import Sources, worded
from rules.fnff2020.model.gear import Armour, Reliability, Weapon, WeaponSkill
from rules.fnff2020.model.house_rules import BOOK, Fumble, Rules
from rules.pages.forms import Entry, Group, Page, Path, Row, Table

_SOURCES = Sources(BOOK, {"fans": "As fans report it; not checked against print", "house": "House default"})


def _table(rules: Rules, title: str, note: str, rows: Mapping[str, Path], columns: Mapping[str, str]) -> Table[Rules]:
    """A table of numbers, given the path of each row and the field of each column."""

    def entries(path: Path) -> list[Entry]:
        return _SOURCES.sourced(rules, (Entry((*path, field), label) for label, field in columns.items()))

    return Table(title, list(columns), [Row(label, entries(path)) for label, path in rows.items()], note)


def _on_a_d10(rules: Rules, key: str, title: str, results: Iterable[str], note: str) -> Group[Rules]:
    faces = (Entry((key, face), str(face + 1), "choice", worded(results)) for face in range(len(getattr(rules, key))))
    return Group(title, _SOURCES.sourced(rules, faces), note)


def _weapons(rules: Rules) -> Table[Rules]:
    def row(path: Path, weapon: Weapon) -> Row:
        entries = weapon_entries(path, weapon.kind, get_args(WeaponSkill))
        entries.append(Entry((*path, "reliability"), "Reliability", "choice", worded(get_args(Reliability))))
        return Row("", _SOURCES.sourced(rules, [*entries, Entry((*path, "piercing"), "Pierces", "flag")]), path)

    return Table(
        "Weapons",
        [*WEAPON_COLUMNS, "Reliability", "Pierces"],
        [row(("weapons", key), weapon) for key, weapon in rules.weapons.items()],
        "A change reaches everyone who carries that weapon.",
        _SOURCES.additions(rules, "weapons", Weapon(name="New weapon", shots=10, rate=2)),
    )


def _armour(rules: Rules) -> Table[Rules]:
    def row(path: Path) -> Row:
        entries = (
            Entry((*path, "name"), "Name", "text"),
            Entry((*path, "stops"), "Stops"),
            Entry((*path, "covers"), "Covers", "choice", worded(get_args(Covers))),
            Entry((*path, "hard"), "Hard", "flag"),
            Entry((*path, "encumbrance"), "Encumbrance"),
        )
        return Row("", _SOURCES.sourced(rules, entries), path)

    return Table(
        "Armour",
        ("Name", "Stops", "Covers", "Hard", "Encumbrance"),
        [row(("armour", key)) for key in rules.armour],
        "A change applies when the armour is next put on. A jacket covers the torso and arms.",
        _SOURCES.additions(rules, "armour", Armour(name="New armour")),
    )


def _damage(rules: Rules) -> Page[Rules]:
    builds: dict[str, Path] = {in_words(name): ("builds", name) for name in rules.builds}
    layering: dict[str, Path] = {str(place + 1): ("layering", place) for place in range(len(rules.layering))}
    materials = (Entry(("stopping", name), MATERIALS[name].label) for name in rules.stopping)
    return Page(
        "Damage",
        [
            _SOURCES.section(rules, "wounds", "The wound track"),
            _table(rules, "Body types", "", builds, {"From BODY": "least", "Modifier": "modifier", "Melee": "melee"}),
            _on_a_d10(rules, "locations", "Hit location, on a d10", LOCATIONS, "What cover hides is hit through it."),
            _SOURCES.section(rules, "damage", "Kinds of damage"),
            _SOURCES.section(rules, "layers", "Armour"),
            _table(
                rules,
                "Two layers",
                "The greater, plus the bonus.",
                layering,
                {"Differ by up to": "up_to", "Bonus": "bonus"},
            ),
            Group("Stopping power of cover", _SOURCES.sourced(rules, materials)),
        ],
    )


def rules_pages(rules: Rules) -> Sequence[Page[Rules]]:
    """The pages on which the GM reads and changes the rules."""
    group = partial(_SOURCES.section, rules)
    terrains = (Entry(("terrain", name), TERRAINS[name]) for name in rules.terrain)
    return [
        Page(
            "The round",
            [
                group("round", "Actions"),
                group("movement", "Movement"),
                Group("Rough ground", _SOURCES.sourced(rules, terrains), "What a metre costs."),
                group("tasks", "Tasks", "The total that succeeds."),
            ],
        ),
        Page(
            "Attacks",
            [
                _SOURCES.by_band(rules, "ranges", "Range"),
                group("bands", "Range bands", "Point blank is adjacent."),
                group("modifiers", "The attacker"),
                group("targets", "The target"),
                _on_a_d10(rules, "fumbles", "Fumbles, on a d10", get_args(Fumble), "An automatic rolls for a jam."),
                group("jams", "Jams", "On a d10 at or under the number."),
            ],
        ),
        Page(
            "Special attacks",
            [
                group("automatic", "Automatic fire"),
                _SOURCES.by_band(rules, "patterns", "Patterns", "Widths in metres."),
                group("grenades", "Grenades"),
                group("unarmed", "Hand to hand"),
                group("fire", "What fire and blasts hit"),
                group("falls", "Climbs and falls"),
            ],
        ),
        Page("Night", [group("darkness", "Hiding in poor light"), group("light", "Lights, senses and flares")]),
        Page("Guards", [group("guards", "Guards and noise")]),
        _damage(rules),
        Page("Weapons and armour", [group("supplies", "Supplies"), _weapons(rules), _armour(rules)]),
    ]
