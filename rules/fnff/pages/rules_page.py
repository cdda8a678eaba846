"""The rules pages: every option and table, with where each number comes from."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import get_args

from maps.base.words import in_words
from maps.model.body import LOCATIONS
from maps.model.library import MATERIALS, TERRAINS
from rules.firefight.model.gear import Covers
from rules.firefight.pages.gear_lists import WEAPON_COLUMNS, weapon_entries
from rules.firefight.pages.sources import Sources, worded
from rules.fnff.model.character import LEVELS
from rules.fnff.model.gear import Armour, Weapon, WeaponSkill
from rules.fnff.model.house_rules import BOOK, Rules
from rules.pages.forms import Entry, Group, Page, Path, Row, Table

_MARKS = {
    "article": "Article",
    "1988": "1988 booklet, as fans report it",
    "2020": "2020 stand-in",
    "house": "House default",
    "fudgery": "Fudgery.net article",
}
_SOURCES = Sources(BOOK, _MARKS)
_sourced, _section, _by_band, _additions = _SOURCES.sourced, _SOURCES.section, _SOURCES.by_band, _SOURCES.additions


def _by_build(rules: Rules, title: str, note: str, columns: Mapping[str, Path]) -> Table[Rules]:
    rows = [
        Row(in_words(name), _sourced(rules, (Entry(("builds", name, *path), label) for label, path in columns.items())))
        for name in rules.builds
    ]
    return Table(title, list(columns), rows, note)


def _locations(rules: Rules) -> Table[Rules]:
    columns, rows = ("One location", "Shotgun, first", "Shotgun, second"), []
    for face in range(len(rules.locations)):
        paths = (("locations", face), ("shotgun_locations", face, 0), ("shotgun_locations", face, 1))
        entries = (Entry(path, label, "choice", worded(LOCATIONS)) for path, label in zip(paths, columns, strict=True))
        rows.append(Row(str(face + 1), _sourced(rules, entries)))
    return Table("Hit location, on a d10", columns, rows, "What cover hides is rolled again.")


def _gear(rules: Rules) -> Page[Rules]:
    weapons = [
        Row("", _sourced(rules, weapon_entries(("weapons", key), weapon.kind, get_args(WeaponSkill))), ("weapons", key))
        for key, weapon in rules.weapons.items()
    ]
    armour = []
    for key in rules.armour:
        entries = (
            Entry(("armour", key, "name"), "Name", "text"),
            Entry(("armour", key, "stops"), "Stops"),
            Entry(("armour", key, "covers"), "Covers", "choice", worded(get_args(Covers))),
            Entry(("armour", key, "modern"), "Modern", "flag"),
        )
        armour.append(Row("", _sourced(rules, entries), ("armour", key)))
    new_weapon, new_armour = Weapon(name="New weapon", shots=10, rate=2), Armour(name="New armour", stops=10)
    return Page(
        "Weapons and armour",
        [
            Table(
                "Weapons",
                WEAPON_COLUMNS,
                weapons,
                "A change reaches everyone who carries that weapon.",
                _additions(rules, "weapons", new_weapon),
            ),
            Table(
                "Armour",
                ("Name", "Stops", "Covers", "Modern"),
                armour,
                "A change applies when the armour is next put on. A jacket covers the torso and arms.",
                _additions(rules, "armour", new_armour),
            ),
        ],
    )


def _damage(rules: Rules) -> Page[Rules]:
    thresholds: dict[str, Path] = {level.capitalize(): ("wounds", n) for n, level in enumerate(LEVELS[1:])}
    saves: dict[str, Path] = {level.capitalize(): ("saves", n) for n, level in enumerate(LEVELS[:-1])}
    body: dict[str, Path] = {"From BODY": ("least",), "Melee damage": ("melee",)}
    materials = (Entry(("stopping", name), MATERIALS[name].label) for name in rules.stopping)
    return Page(
        "Damage",
        [
            _by_build(rules, "Body types", "Each wound shows the least damage that causes it.", body | thresholds),
            _by_build(rules, "Saves", "Made on a d10 at or under the number.", saves | {"Death": ("death_save",)}),
            _locations(rules),
            _section(rules, "damage", "Kinds of damage"),
            Group("Stopping power of cover", _sourced(rules, materials)),
        ],
    )


def rules_pages(rules: Rules) -> Sequence[Page[Rules]]:
    """The pages on which the GM reads and changes the rules."""
    group = partial(_section, rules)
    terrains = (Entry(("terrain", name), TERRAINS[name]) for name in rules.terrain)
    return [
        Page("Options", [group("options", "Options", "All are off by default."), group("supplies", "Supplies")]),
        Page(
            "The turn",
            [
                group("phases", "Phases"),
                group("movement", "Movement"),
                Group("Rough ground", _sourced(rules, terrains), "What a metre costs."),
                group("tasks", "Tasks", "The total that succeeds."),
                group("creation", "Making a character"),
            ],
        ),
        Page(
            "Attacks",
            [
                _by_band(rules, "ranges", "Range, added to the defence"),
                group("bands", "Range bands", "Point blank is adjacent."),
                group("modifiers", "Modifiers"),
                group("position", "Position, added to the defence", "Only the best applies."),
                group("objects", "Objects and the unaware", "The number to beat."),
            ],
        ),
        Page(
            "Special attacks",
            [
                group("automatic", "Automatic fire"),
                _by_band(rules, "patterns", "Shotgun patterns", "Widths in metres."),
                group("grenades", "Grenades"),
                group("unarmed", "Hand to hand"),
                group("fire", "What fire and blasts hit"),
                group("falls", "Climbs and falls"),
            ],
        ),
        Page("Night", [group("darkness", "Poor light"), group("light", "Lights, senses and flares")]),
        Page("Guards", [group("guards", "Guards and noise")]),
        _damage(rules),
        _gear(rules),
    ]
