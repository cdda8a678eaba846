"""The rules pages: every option and table, with where each number comes from."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from typing import get_args

from maps.body import LOCATIONS
from maps.frozen import Frozen
from maps.library import MATERIALS, TERRAINS
from maps.words import in_words
from rules.fnff.character import LEVELS
from rules.fnff.gear import Armour, Covers, Weapon
from rules.fnff.sheet import WEAPON_COLUMNS, weapon_entries, worded
from rules.fnff.tables import BANDS, BOOK, Rules
from rules.forms import Entry, Group, Page, Path, Row, Shortcut, Table, value_at

_MARKS = {
    "article": "Article",
    "1988": "1988 booklet, as fans report it",
    "2020": "2020 stand-in",
    "house": "House default",
    "fudgery": "Fudgery.net article",
}


def _sourced(rules: Rules, entries: Iterable[Entry]) -> list[Entry]:
    def source(path: Path) -> str:
        stock = value_at(BOOK.defaults, path)
        if stock is None:
            return "Your own"
        mark = _MARKS[BOOK.source(path)]
        return mark if value_at(rules, path) == stock else f"Your own, in place of: {mark}"

    return [replace(each, source=source(each.path)) if each.path else each for each in entries]


def _titles(rules: Rules, key: str) -> dict[str, str]:
    part: Frozen = getattr(rules, key)
    return {name: field.title or name for name, field in type(part).model_fields.items()}


def _group(rules: Rules, key: str, title: str, note: str = "", labels: Mapping[str, str] | None = None) -> Group[Rules]:
    entries = []
    for name, label in (_titles(rules, key) if labels is None else labels).items():
        value = value_at(rules, (key, name))
        typed = isinstance(value, str)
        entries.append(Entry((key, name), label, "flag" if isinstance(value, bool) else "text" if typed else "number"))
    return Group(title, _sourced(rules, entries), note)


def _by_band(rules: Rules, key: str, title: str, note: str = "") -> Table[Rules]:
    columns = [band.capitalize() for band in BANDS]
    rows = [
        Row(label, _sourced(rules, (Entry((key, name, band), column) for band, column in enumerate(columns))))
        for name, label in _titles(rules, key).items()
    ]
    return Table(title, columns, rows, note)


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


def _with_new(key: str, thing: Weapon | Armour, name: str, rules: Rules) -> Rules:
    listed = getattr(rules, key)
    free = name or next(own for number in count(1) if (own := f"own_{number}") not in listed)
    return rules.but(**{key: {**listed, free: thing}})


def _additions(rules: Rules, key: str, new: Weapon | Armour) -> list[Shortcut[Rules]]:
    """Something new, and whatever has been struck from the stock list."""
    struck = {name: each for name, each in getattr(BOOK.defaults, key).items() if name not in getattr(rules, key)}
    return [Shortcut(each.name, partial(_with_new, key, each, name)) for name, each in {"": new, **struck}.items()]


def _gear(rules: Rules) -> Page[Rules]:
    weapons = [
        Row("", _sourced(rules, weapon_entries(("weapons", key), each.kind)), ("weapons", key))
        for key, each in rules.weapons.items()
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
    materials = {name: MATERIALS[name].label for name in rules.stopping}
    return Page(
        "Damage",
        [
            _by_build(rules, "Body types", "Each wound shows the least damage that causes it.", body | thresholds),
            _by_build(rules, "Saves", "Made on a d10 at or under the number.", saves | {"Death": ("death_save",)}),
            _locations(rules),
            _group(rules, "damage", "Kinds of damage"),
            _group(rules, "stopping", "Stopping power of cover", labels=materials),
        ],
    )


def rules_pages(rules: Rules) -> Sequence[Page[Rules]]:
    group = partial(_group, rules)
    terrains = {name: TERRAINS[name] for name in rules.terrain}
    return [
        Page("Options", [group("options", "Options", "All are off by default.")]),
        Page(
            "The turn",
            [
                group("phases", "Phases"),
                group("movement", "Movement"),
                group("terrain", "Rough ground", "What a metre costs.", terrains),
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
            ],
        ),
        _damage(rules),
        _gear(rules),
    ]
