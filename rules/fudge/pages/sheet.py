"""A character's sheet, and an army's."""

from collections.abc import Callable
from dataclasses import replace

from maps.model.body import LOCATIONS
from rules.battlefield.gunfire.locations import location_options
from rules.dice.asking import Option
from rules.fudge.combat.wielding import skill_for
from rules.fudge.model import morale
from rules.fudge.model.character import Army, Character, Gift, Trait, Wound
from rules.fudge.model.distance import melee_reach
from rules.fudge.model.house_rules import Rules
from rules.fudge.model.in_hand import UNARMED
from rules.fudge.model.ladder import POOR, signed, word
from rules.fudge.model.traits import total
from rules.fudge.model.weapons import Armour, Carried, Weapon
from rules.fudge.model.wounds import wound_options
from rules.pages.fields import entry
from rules.pages.forms import Entry, Group, Page, Path, Row, Shortcut, Table, note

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
    skills = (skill_for(character, rules, rules.weapon_of(carried)) for carried in character.weapons)
    used = [*skills, *dict(rules.roles).values()]
    known = {trait.name for trait in character.traits}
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
    factor = signed(rules.factors.factor(weapon))
    if weapon.kind == "melee" and weapon.farthest > POOR:
        return f"{factor}, reaches {melee_reach(rules, weapon.farthest):g} m"
    return f"{factor}, {word(weapon.nearest)} to {word(weapon.farthest)}"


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
            *(
                _adding(weapon.name, "weapons", Carried(weapon=weapon))
                for weapon in rules.weapons
                if not weapon.unarmed
            ),
        ],
    )


def _builder(rules: Rules, slot: int, weapon: Weapon) -> Group[Character]:
    """The weapon builder, for a weapon with numbers of its own (Wounds and options)."""
    names = [name for name in (*_BUILDER, *_BY_KIND[weapon.kind]) if name != "damage" or weapon.size == "given"]
    entries = [entry(Weapon, ("weapons", slot, "weapon"), name) for name in names]
    lists = entry(type(rules.options), (), "damage_list").options
    factors = ", ".join(
        f"{option.label} {signed(rules.with_options(damage_list=option.value).factors.factor(weapon))}"
        for option in lists
    )
    compared = "" if weapon.size == "given" else f" By each list: {factors}."
    return Group(weapon.name, entries, f"Damage factor {signed(rules.factors.factor(weapon))}.{compared}")


def _armour(character: Character, rules: Rules) -> Table[Character]:
    return Table(
        "Armour",
        ("Armour", "Defence factor", "Cancels sharpness", "Covers"),
        _rows("armour", len(character.armour), lambda at: [entry(Armour, at, name) for name in Armour.model_fields]),
        "Pieces over one place add up. With a single wound track, uncalled hits land on the torso if it shows.",
        [_adding(piece.name, "armour", piece) for piece in (*rules.armour, Armour(name="Other armour"))],
    )


def _wounds(character: Character, rules: Rules) -> Table[Character]:
    levels = wound_options(rules)

    def cells(at: Path) -> list[Entry]:
        where = Entry((*at, "location"), "Where", "choice", location_options(LOCATIONS))
        return [Entry((*at, "level"), "Wound", "choice", levels), where]

    def wounding(level: Option) -> Shortcut[Character]:
        wound = Wound(level=int(level.value))
        return Shortcut(level.label, lambda patient: patient.but(wounds=(*patient.wounds, wound), treated=False))

    additions = [wounding(level) for level in levels]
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
        return Shortcut(box.label, lambda character: _marked(character, int(box.value)))

    return Page(
        "Army",
        [
            Group(
                "Army",
                entries("morale", "veterans", "bonus", "boats", "backdrop"),
                f"Morale counts as {word(total(morale.morale(army, rules)))}.",
                [Shortcut("Make it a person", lambda character: character.but(army=None))],
            ),
            Group(
                "Detailed battles",
                entries("training", "ferocity", "arms", "defences"),
                f"Offensive factor {signed(offence)}, defensive factor {signed(defence)}.",
            ),
            Table("Morale track", ("Checked box",), marks, additions=[marking(box) for box in boxes]),
        ],
    )


def _hands(character: Character) -> Group[Character]:
    shield = entry(Character, (), "shield")
    if not character.weapons:
        return Group("Hands", [shield])
    weapons = (Option(str(slot), carried.weapon.name) for slot, carried in enumerate(character.weapons))
    held = (*weapons, Option(str(UNARMED), "Nothing"))
    in_hand = replace(entry(Character, (), "wielding"), label="In hand", kind="choice", options=held)
    return Group("Hands", [in_hand, shield])


def sheet(character: Character, rules: Rules) -> list[Page[Character]]:
    """The pages of a combatant's sheet: one for an army, and traits, gear and wounds for a person."""
    if character.army:
        return [_army_page(character.army, rules)]

    basics = Group[Character](
        "Basics",
        [entry(Character, (), name) for name in ("level", "minor")],
        "A minor character needs nothing more.",
        [Shortcut("Make it an army", lambda person: person.but(army=Army(morale=person.level)))],
    )
    # A martial art is training enough. The box is shown only so that one that is ticked can be cleared.
    names = ("scale", *(["trained"] if character.trained else []), "left_handed", "turns")
    body = Group[Character]("Body", [entry(Character, (), name) for name in names])
    builders = [_builder(rules, slot, carried.weapon) for slot, carried in enumerate(character.weapons) if carried.own]
    return [
        Page("Traits", [basics, _traits(character, rules), _gifts(character), body]),
        Page("Gear", [_hands(character), _weapons(character, rules), *builders, _armour(character, rules)]),
        Page("Wounds", [_wounds(character, rules)]),
    ]
