"""The rules pages: presets, options, roles and every table, each entry with where it comes from."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from maps.base.frozen import Frozen
from maps.model.body import LOCATIONS, spoken
from maps.model.library import TERRAINS
from rules.fudge.model.house_rules import BOOK, Rules
from rules.fudge.model.ladder import GREAT, POOR, TERRIBLE, word
from rules.fudge.model.options import PRESETS, Options
from rules.fudge.model.tables import Band, Grade, TerrainEffect
from rules.fudge.model.weapons import Armour, FactorList, Weapon
from rules.pages import forms
from rules.pages.fields import entry
from rules.pages.forms import Entry, Group, Page, Path, Row, Shortcut, Table

_OPTION_GROUPS = {
    "Turns": "pacing",
    "Attack and defence": "opposed",
    "Guns": "ammunition",
    "Wounds": "graze",
    "Battles": "detailed_battles",
}
"""The first option of each group, in the order of the model."""
_COMMON = ("name", "skill", "damage", "nearest", "farthest", "two_handed")
_GUN = (*_COMMON, "doubled", "steady", "automatic", "magazine", "blast", "piercing")
_HAND = (*_COMMON, "size", "sharp", "throwable", "thrown_to", "lashes", "frailty")
_OTHER = ("name", "kind", *_HAND[1:], "improvised", "automatic", "blast")


def _entry(model: type[Frozen], at: Path, name: str) -> Entry:
    column = BOOK.sources.get(f"column.{model.__name__}.{name}")
    return entry(model, at, name, column or BOOK.source((*at, name)))


def _group(rules: Rules, title: str, field: str, note: str = "") -> Group[Rules]:
    model = type(getattr(rules, field))
    return Group(title, [_entry(model, (field,), name) for name in model.model_fields], note)


def _table(
    title: str,
    model: type[Frozen],
    field: str,
    labels: Iterable[tuple[str | int, str]],
    names: Sequence[str] = (),
    note: str = "",
    new: Frozen | None = None,
) -> Table[Rules]:
    """A table of the rules, with a row for each label. If there is a `new` row to add, rows can be removed too."""
    names = names or list(model.model_fields)
    rows = [
        Row(label, [_entry(model, (field, key), name) for name in names], (field, key) if new else None)
        for key, label in labels
    ]
    add = Shortcut[Rules]("New row", lambda rules: rules.but(**{field: (*getattr(rules, field), new)}))
    return Table(title, [entry(model, (), name).label for name in names], rows, note, [add] if new else [])


def _unlabelled(rows: Sequence[object]) -> list[tuple[int, str]]:
    return [(index, "") for index in range(len(rows))]


def _preset(name: str) -> Shortcut[Rules]:
    return Shortcut(name, lambda rules: rules.with_preset(name))


def _options(rules: Rules) -> Page[Rules]:
    names = list(Options.model_fields)
    starts = [names.index(first) for first in _OPTION_GROUPS.values()]
    groups = [
        Group[Rules](title, [_entry(Options, ("options",), name) for name in names[start:end]])
        for title, start, end in zip(_OPTION_GROUPS, starts, [*starts[1:], len(names)], strict=True)
    ]
    in_force = f"In force: {rules.preset or 'your own mix'}. Any option can change in mid-fight."
    return Page("Options", [Group("Presets", [], in_force, [_preset(name) for name in PRESETS]), *groups])


def _track(rules: Rules, title: str, field: str) -> Table[Rules]:
    labels = [(index, grade.name) for index, grade in enumerate(getattr(rules, field))]
    return _table(title, Grade, field, labels, ("least", "boxes", "penalty"), "A full level spills upward.")


def _combat(rules: Rules) -> Page[Rules]:
    bands = [(index, f"{word(index + TERRIBLE)}: {band.name.lower()}") for index, band in enumerate(rules.bands)]
    return Page(
        "Combat",
        [
            _group(rules, "Attack and defence", "combat"),
            _table(
                "Distance", Band, "bands", bands, ("metres", "modifier"), "Neighbouring squares are always adjacent."
            ),
            _group(rules, "Guns and explosives", "gunplay"),
            _group(rules, "What fire and blasts hit", "fire"),
            _group(rules, "Climbs and falls", "falls"),
            _group(rules, "Cover as armour", "stopping", "Against a blast, or a shot that is fired through it."),
            _group(rules, "Difficulty To Be Hit, and extra turns", "to_be_hit"),
        ],
    )


def _wounds(rules: Rules) -> Page[Rules]:
    shares = [
        Entry(("locations", location), spoken(location).capitalize(), source=BOOK.source(("locations",)))
        for location in LOCATIONS
    ]
    die = f"Faces of a d{sum(rules.locations.values())}, counted from the head. What is hidden is rolled again."
    parts = _track(rules, "Wound track", "wounds"), _group(rules, "Grazes, called attacks and healing", "injury")
    return Page("Wounds", [*parts, Group("Random hit location", shares, die)])


def _weapon_table(rules: Rules, title: str, field: str, names: Sequence[str], new: Weapon) -> Table[Rules]:
    """A table of weapons. A damage factor that is worked out from a size is shown, but cannot be typed."""
    weapons, column = getattr(rules, field), names.index("damage")
    follows = "A change reaches all who carry that weapon, unless theirs has its own numbers."
    table = _table(title, Weapon, field, _unlabelled(weapons), names, follows, new)
    rows = list(table.rows)
    for index, weapon in enumerate(weapons):
        if weapon.size != "given" and "size" in names:
            cells = list(rows[index].entries)
            cells[column] = forms.note(str(rules.factors.blunt(weapon)), BOOK.source(("factor_lists",)))
            rows[index] = replace(rows[index], entries=cells)
    return replace(table, rows=rows)


def _weapons(rules: Rules) -> Page[Rules]:
    gun = Weapon(name="New gun", kind="gun", skill="Guns", damage=4, nearest=POOR, farthest=GREAT)
    lists = [(option.value, option.label) for option in entry(Options, (), "damage_list").options]
    armour = _unlabelled(rules.armour)
    return Page(
        "Weapons",
        [
            _weapon_table(rules, "Guns", "guns", _GUN, gun),
            _weapon_table(rules, "Hand-to-hand weapons", "hand_weapons", _HAND, Weapon(name="New weapon")),
            _weapon_table(rules, "Other weapons", "other_weapons", _OTHER, Weapon(name="New thing")),
            _weapon_table(rules, "Death Munchkin's weapons", "munchkin_weapons", _HAND, Weapon(name="New weapon")),
            _table("The weapon builder's lists", FactorList, "factor_lists", lists),
            _table("Armour", Armour, "armour", armour, note="Offered on the sheet.", new=Armour(name="New armour")),
        ],
    )


def rules_pages(rules: Rules) -> list[Page[Rules]]:
    """The pages on which a GM reads and changes the house rules."""
    roles = _group(
        rules, "Which trait plays each role", "roles", "List several with commas: the first one known counts."
    )
    terrain = _table("Terrain", TerrainEffect, "terrain", [(name, TERRAINS[name]) for name in rules.terrain])
    return [
        _options(rules),
        Page("Traits", [roles]),
        _combat(rules),
        Page("Night", [_group(rules, "Poor light", "darkness"), _group(rules, "Lights, senses and flares", "light")]),
        Page("Guards", [_group(rules, "Guards and noise", "guards")]),
        _wounds(rules),
        _weapons(rules),
        Page("Movement", [_group(rules, "Running", "movement"), terrain]),
        Page("Battles", [_group(rules, "Armies", "battles"), _track(rules, "Morale track", "morale")]),
    ]
