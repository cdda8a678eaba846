"""The character sheet."""

from functools import partial
from typing import get_args

from maps.base.words import listed, metres
from maps.model.body import LOCATIONS, spoken
from rules.dice.asking import Option
from rules.firefight.pages.gear_lists import weapons_on_a_sheet
from rules.firefight.pages.own_skills import own_skills
from rules.firefight.pages.sources import worded
from rules.fnff2020.model import armour, wound_track
from rules.fnff2020.model.character import SKILLS, STATS, Character
from rules.fnff2020.model.gear import CYBERWARE, Carried, Cyberware, Layer, Limb, Reliability, Sense, Sight, WeaponSkill
from rules.fnff2020.model.house_rules import Rules
from rules.fnff2020.pages import templates
from rules.fnff2020.turn import initiative, movement
from rules.pages.forms import Entry, Group, Page, Path, Row, Shortcut, Table, note

_PLACES = [spoken(location).capitalize() for location in LOCATIONS]


def _with_another(field: str, thing: object, who: Character) -> Character:
    return who.but(**{field: (*getattr(who, field), thing)})


def _figures(who: Character, rules: Rules) -> Page[Character]:
    build = who.build(rules)
    derived = (
        f"REF counts as {who.current('ref', rules)}, and initiative is d10 + {initiative.bonus(who, rules)}. "
        f"Body type modifier {build.modifier:+}; melee damage {build.melee:+}. "
        f"Runs {metres(movement.run(who, rules))}; leaps {metres(movement.leap(who, rules))}."
    )
    stats = [Entry((key,), label) for key, label in STATS.items()]
    stats.append(Entry(("luck_spent",), "LUCK spent"))
    skills = Group[Character]("Skills", [Entry((key,), label) for key, label in SKILLS.items()])
    return Page("Stats and skills", [Group("Stats", stats, derived), skills, own_skills(who)])


def _fittings(who: Character, rules: Rules) -> Table[Character]:
    def row(path: Path, gun: Carried) -> Row:
        reliability = Entry((*path, "reliability"), "Reliability", "choice", worded(get_args(Reliability)))
        entries = [
            Entry((*path, "piercing_rounds"), "Piercing rounds", "flag"),
            Entry((*path, "smart"), "Smartgun", "flag"),
            Entry((*path, "sight"), "Sight", "choice", worded(get_args(Sight))),
            note(gun.reliability.replace("_", " ").capitalize()) if gun.listed in rules.weapons else reliability,
            Entry((*path, "jammed"), "Rounds to unjam"),
        ]
        return Row(gun.name, entries)

    rows = [row(("weapons", place), gun) for place, gun in who.arsenal(rules).items() if gun.firearm]
    columns = ["Piercing rounds", "Smartgun", "Sight", "Reliability", "Rounds to unjam"]
    return Table("Rounds and fittings", columns, rows, "A smartgun helps only someone whose cyberware has the link.")


def _weapons(who: Character, rules: Rules) -> Page[Character]:
    new = Carried(name="New weapon", shots=10, rate=2)
    carried = weapons_on_a_sheet(who, rules, get_args(WeaponSkill), templates.issue, new)
    return Page("Weapons", [*carried, _fittings(who, rules)])


def _stops(path: Path) -> list[Entry]:
    return [Entry((*path, location), label) for location, label in zip(LOCATIONS, _PLACES, strict=True)]


def _armour(who: Character, rules: Rules) -> Page[Character]:
    def row(path: Path) -> Row:
        hard, weight = Entry((*path, "hard"), "Hard", "flag"), Entry((*path, "encumbrance"), "Encumbrance")
        return Row("", [Entry((*path, "name"), "Name", "text"), *_stops(path), hard, weight], path)

    counted = {place for location in LOCATIONS for place in armour.places_that_count(who, location, rules)}
    idle = [layer.name for place, layer in enumerate(who.armour) if place not in counted]
    advice = f"The best {rules.layers.most} count on a location, and {rules.layers.most_hard} of them may be hard."
    pieces = [(f"{piece.name} ({piece.stops})", Layer.of(piece)) for piece in rules.armour.values()]
    pieces.append(("A layer of your own", Layer(name="New armour", torso=10)))
    layers = Table(
        "Layers, from the inside out",
        ["Name", *_PLACES, "Hard", "Encumbrance"],
        [row(("armour", place)) for place in range(len(who.armour))],
        advice + (f" Nothing is stopped by {listed(idle)}." if idle else ""),
        [Shortcut(label, partial(_with_another, "armour", layer)) for label, layer in pieces],
    )
    together = [note(str(armour.stopping_power(who, location, rules))) for location in LOCATIONS]
    return Page("Armour", [layers, Table("All together, with cyberware", _PLACES, [Row("Stops", together)])])


def _cyberware(who: Character) -> Page[Character]:
    stats = (Option("none", "None"), *(Option(key, label) for key, label in STATS.items()))

    def row(path: Path, piece: Cyberware) -> Row:
        entries = [
            Entry((*path, "name"), "Name", "text"),
            Entry((*path, "stat"), "Stat", "choice", stats),
            Entry((*path, "bonus"), "By"),
            Entry((*path, "initiative"), "Initiative"),
            Entry((*path, "sense"), "Sight", "choice", worded(get_args(Sense))),
            Entry((*path, "smartgun_link"), "Smartgun link", "flag"),
            Entry((*path, "limb"), "Limb", "choice", worded(("none", *get_args(Limb)))),
            note("–") if piece.limb == "none" else Entry((*path, "damage"), "Damage"),
        ]
        return Row("", entries, path)

    pieces = list(enumerate(who.cyberware))
    listing = Table(
        "Cyberware",
        ["Name", "Stat", "By", "Initiative", "Sight", "Smartgun link", "Limb", "Damage"],
        [row(("cyberware", place), piece) for place, piece in pieces],
        "A cyberlimb takes damage apart from the body, with no saves.",
        [Shortcut(new.name, partial(_with_another, "cyberware", new)) for new in (*CYBERWARE, Cyberware(name="Other"))],
    )
    plating = [Row(piece.name, _stops(("cyberware", place))) for place, piece in pieces]
    return Page(
        "Cyberware", [listing, *([Table[Character]("The armour that it gives", _PLACES, plating)] if pieces else [])]
    )


def _track(who: Character, rules: Rules) -> Table[Character]:
    size, body, rows = rules.wounds.boxes, who.level("body"), []
    for step, name in enumerate(wound_track.STEPS, 1):
        filled, damage = wound_track.filled(step, who.damage, rules), step * size
        death = wound_track.death_save(body, damage, rules) if step >= wound_track.MORTAL else "–"
        cells = ("■" * filled + "□" * (size - filled), who.but(damage=damage).current("ref", rules))
        rows.append(
            Row(name, [note(str(cell)) for cell in (*cells, max(wound_track.stun_save(body, damage, rules), 0), death)])
        )
    return Table("The wound track", ["Boxes", "REF", "Stun save", "Death save"], rows)


def _health(who: Character, rules: Rules) -> Page[Character]:
    state = Entry(("state",), "State", "choice", worded(("awake", "stunned", "unconscious", "dead")))
    stable = Entry(("stabilised",), "Stabilised", "flag", hint="Makes no death saves.")
    limbs = [limb for limb in get_args(Limb) if limb not in who.lost]
    lost = Table(
        "Lost limbs",
        ["Limb"],
        [Row("", [note(spoken(limb).capitalize())], ("lost", place)) for place, limb in enumerate(who.lost)],
        additions=[Shortcut(spoken(limb).capitalize(), partial(_with_another, "lost", limb)) for limb in limbs],
    )
    return Page("Wounds", [Group("Condition", [Entry(("damage",), "Damage"), state, stable]), _track(who, rules), lost])


def sheet(character: Character, rules: Rules) -> list[Page[Character]]:
    """The pages of a character sheet."""
    gear = [_weapons(character, rules), _armour(character, rules), _cyberware(character)]
    return [_figures(character, rules), *gear, _health(character, rules)]
