"""A character's sheet, and an army's."""

from collections.abc import Callable
from dataclasses import replace

from maps.body import LOCATIONS
from rules.asking import Option
from rules.forms import Entry, Group, Page, Path, Row, Shortcut, Table, note
from rules.fudge import morale
from rules.fudge.character import Army, Character, Gift, Trait, Wound
from rules.fudge.fields import entry
from rules.fudge.ladder import signed, word
from rules.fudge.settings import Rules
from rules.fudge.traits import total
from rules.fudge.weapons import Armour, Carried, Weapon
from rules.fudge.wielding import UNARMED, skill_for
from rules.fudge.wounds import wound_options
from rules.locations import location_options

_BUILDER = ("name", "kind", "skill", "size", "damage", "sharp", "two_handed", "improvised", "nearest", "farthest")
_BY_KIND = {
    "melee": ("throwable", "thrown_to", "lashes", "frailty", "piercing"),
    "gun": ("automatic", "magazine", "doubled", "steady", "blast", "frailty", "piercing"),
    "bow": ("steady", "piercing"),
    "thrown": ("automatic", "blast", "piercing"),
}


def _adding(label: str, field: str, item: object) -> Shortcut[Character]:
    return Shortcut(label, lambda character: character.but(**{field: (*getattr(character, field), item)}))


def _rows(field: str, number: int, cells: Callable[[Path], list[Entry]]) -> list[Row]:
    return [Row("", cells((field, index)), (field, index)) for index in range(number)]


def _traits(character: Character, rules: Rules) -> Table[Character]:
    used = [*(skill_for(rules, rules.weapon_of(each)) for each in character.weapons), *dict(rules.roles).values()]
    known = {each.name for each in character.traits}
    missing = [name for name in dict.fromkeys(character.trait(names)[0] for names in used) if name not in known]
    return Table(
        "Traits",
        ("Trait", "Level"),
        _rows("traits", len(character.traits), lambda at: [entry(Trait, at, "name"), entry(Trait, at, "level")]),
        f"Name them as you like. Any trait not listed is {word(character.level)}.",
        [_adding(name, "traits", Trait(name=name, level=character.level)) for name in ("New trait", *missing)],
    )


def _gifts(character: Character) -> Table[Character]:
    return Table(
        "Gifts and faults",
        ("Gift", "Helps", "By"),
        _rows("gifts", len(character.gifts), lambda at: [entry(Gift, at, name) for name in Gift.model_fields]),
        additions=[
            _adding(gift.name, "gifts", gift)
            for gift in (
                Gift(name="New gift"),
                Gift(name="Lightning fast", helps="initiative"),
                Gift(name="Tough hide", helps="toughness"),
                Gift(name="Sharpness-proof hide", helps="sharp"),
            )
        ],
    )


def _summary(rules: Rules, weapon: Weapon) -> str:
    return f"{signed(rules.factors.factor(weapon))}, {word(weapon.nearest)} to {word(weapon.farthest)}"


def _weapons(character: Character, rules: Rules) -> Table[Character]:
    rows = []
    for slot, carried in enumerate(character.weapons):
        at, weapon = ("weapons", slot), rules.weapon_of(carried)
        cells = [entry(Carried, at, name) for name in ("state", "count", "reloads", "spent", "frailty", "own")]
        rows.append(Row(weapon.name, [note(_summary(rules, weapon)), *cells], at))
    built = (
        ("Build a weapon", Weapon(name="New weapon", size="medium")),
        ("Improvise a weapon", Weapon(name="Improvised weapon", size="medium", improvised=True)),
    )
    return Table(
        "Weapons",
        ("Factor, range", "State", "Carried", "Reloads", "Rounds fired", "Jam or break", "Own numbers"),
        rows,
        "Tick Own numbers to change one weapon here.",
        [
            *(_adding(label, "weapons", Carried(weapon=weapon, own=True)) for label, weapon in built),
            *(_adding(each.name, "weapons", Carried(weapon=each)) for each in rules.weapons if not each.unarmed),
        ],
    )


def _builder(rules: Rules, slot: int, weapon: Weapon) -> Group[Character]:
    names = [name for name in (*_BUILDER, *_BY_KIND[weapon.kind]) if name != "damage" or weapon.size == "given"]
    entries = [entry(Weapon, ("weapons", slot, "weapon"), name) for name in names]
    lists = entry(type(rules.options), (), "damage_list").options
    factors = ", ".join(
        f"{each.label} {signed(rules.with_options(damage_list=each.value).factors.factor(weapon))}" for each in lists
    )
    compared = "" if weapon.size == "given" else f" By each list: {factors}."
    return Group(weapon.name, entries, f"Damage factor {signed(rules.factors.factor(weapon))}.{compared}")


def _armour(character: Character, rules: Rules) -> Table[Character]:
    return Table(
        "Armour",
        ("Armour", "Defence factor", "Cancels sharpness", "Covers"),
        _rows("armour", len(character.armour), lambda at: [entry(Armour, at, name) for name in Armour.model_fields]),
        "Pieces over one place add up. With a single wound track, uncalled hits land on the torso.",
        [_adding(each.name, "armour", each) for each in (*rules.armour, Armour(name="Other armour"))],
    )


def _wounds(character: Character, rules: Rules) -> Table[Character]:
    levels = wound_options(rules)

    def cells(at: Path) -> list[Entry]:
        where = Entry((*at, "location"), "Where", "choice", location_options(LOCATIONS))
        return [Entry((*at, "level"), "Wound", "choice", levels), where]

    additions = [_adding(each.label, "wounds", Wound(level=int(each.value))) for each in levels]
    return Table("Wounds", ("Wound", "Where"), _rows("wounds", len(character.wounds), cells), additions=additions)


def _marked(character: Character, level: int) -> Character:
    army = character.army or Army()
    return character.but(army=army.but(marks=(*army.marks, level)))


def _army_page(army: Army, rules: Rules) -> Page[Character]:
    def entries(*names: str) -> list[Entry]:
        return [entry(Army, ("army",), name) for name in names]

    offence, defence = total(morale.offensive_factor(army)), total(morale.defensive_factor(army, rules))
    boxes = morale.box_options(rules)
    marks = [
        Row("", [Entry(("army", "marks", index), "Box", "choice", boxes)], ("army", "marks", index))
        for index in range(len(army.marks))
    ]

    def marking(box: Option) -> Shortcut[Character]:
        return Shortcut(box.label, lambda whole: _marked(whole, int(box.value)))

    return Page(
        "Army",
        [
            Group(
                "Army",
                entries("morale", "veterans", "bonus", "boats", "backdrop"),
                f"Morale counts as {word(total(morale.morale(army, rules)))}.",
                [Shortcut("Make it a person", lambda whole: whole.but(army=None))],
            ),
            Group(
                "Detailed battles",
                entries("training", "ferocity", "arms", "defences"),
                f"Offensive factor {signed(offence)}, defensive factor {signed(defence)}.",
            ),
            Table("Morale track", ("Checked box",), marks, additions=[marking(each) for each in boxes]),
        ],
    )


def sheet(character: Character, rules: Rules) -> list[Page[Character]]:
    if character.army:
        return [_army_page(character.army, rules)]
    held = (
        *(Option(str(n), each.weapon.name) for n, each in enumerate(character.weapons)),
        Option(str(UNARMED), "Nothing"),
    )
    in_hand = replace(entry(Character, (), "wielding"), label="In hand", kind="choice", options=held)
    basics = Group[Character](
        "Basics",
        [entry(Character, (), name) for name in ("level", "minor")],
        "A minor character needs nothing more.",
        [Shortcut("Make it an army", lambda whole: whole.but(army=Army(morale=whole.level)))],
    )
    body = Group[Character](
        "Body", [entry(Character, (), name) for name in ("scale", "trained", "left_handed", "turns")]
    )
    builders = [_builder(rules, slot, each.weapon) for slot, each in enumerate(character.weapons) if each.own]
    hands = Group[Character]("Hands", [in_hand] * bool(character.weapons) + [entry(Character, (), "shield")])
    return [
        Page("Traits", [basics, _traits(character, rules), _gifts(character), body]),
        Page("Gear", [hands, _weapons(character, rules), *builders, _armour(character, rules)]),
        Page("Wounds", [_wounds(character, rules)]),
    ]
