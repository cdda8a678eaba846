"""The character sheet."""

from functools import partial
from random import Random
from typing import get_args

from maps.base.words import in_words, metres
from maps.model.body import LOCATIONS, spoken
from rules.firefight.pages.gear_lists import weapons_on_a_sheet
from rules.firefight.pages.own_skills import own_skills
from rules.firefight.pages.sources import worded
from rules.fnff.model.character import LEVELS, SKILLS, STATS, Character, Wound
from rules.fnff.model.fight import PHASES
from rules.fnff.model.gear import Armour, Carried, Suit, WeaponSkill
from rules.fnff.model.house_rules import Rules
from rules.fnff.pages import templates
from rules.fnff.turn import movement
from rules.pages.forms import Entry, Group, Page, Row, Shortcut, Table


def _pool(pool: int, spent: int) -> str:
    if not pool:
        return f"{spent} points spent; no pool rolled."
    return f"{spent} of {pool} points spent, {abs(pool - spent)} {'left' if spent <= pool else 'too many'}."


def _figures(who: Character, rules: Rules) -> Page[Character]:
    run, dice = movement.run(who, rules), rules.creation.pool
    derived = (
        f"{in_words(rules.build_name(who.body))} body. Acts in {rules.phases.actions(who.ref)} of {PHASES} phases. "
        f"Runs {round(run / PHASES, 1):g} m a phase; leaps {metres(movement.leap(who, rules))}."
    )

    def roll(pool: str) -> Shortcut[Character]:
        return Shortcut(f"Roll the pool ({dice})", lambda old: old.but(**{pool: templates.roll_pool(rules, Random())}))

    stats = Group(
        "Stats",
        [Entry(("stat_pool",), "Pool"), *(Entry((key,), label) for key, label in STATS.items())],
        f"{_pool(who.stat_pool, templates.stat_points(who))} {derived}",
        [roll("stat_pool"), Shortcut("Random ganger", lambda _: templates.random_ganger(rules, Random()))],
    )
    skills = Group(
        "Skills",
        [Entry(("skill_pool",), "Pool"), *(Entry((key,), label) for key, label in SKILLS.items())],
        f"{_pool(who.skill_pool, templates.skill_points(who, rules))} "
        f"A level of Martial Arts costs {rules.creation.martial_arts_cost}.",
        [roll("skill_pool")],
    )
    fought = Entry(("firefights",), "Firefights", hint="Counts with the combat experience option.")
    return Page("Stats and skills", [stats, skills, own_skills(who), Group("Experience", [fought])])


def _wear(piece: Armour, who: Character) -> Character:
    return who.but(armour=who.armour.wearing(piece))


def _gear(who: Character, rules: Rules) -> Page[Character]:
    new = Carried(name="New weapon", shots=10, rate=2)
    weapons = weapons_on_a_sheet(who, rules, get_args(WeaponSkill), templates.issue, new)
    plates = [
        Row(
            spoken(location).capitalize(),
            [Entry(("armour", location, "stops"), "Stops"), Entry(("armour", location, "modern"), "Modern", "flag")],
        )
        for location in LOCATIONS
    ]
    pieces = [Shortcut(f"{piece.name} ({piece.stops})", partial(_wear, piece)) for piece in rules.armour.values()]
    bare: Shortcut[Character] = Shortcut("Take it all off", lambda old: old.but(armour=Suit()))
    armour = Table("Armour", ["Stops", "Modern"], plates, "Blades meet less of modern armour.", [*pieces, bare])
    return Page("Weapons and armour", [*weapons, armour])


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
    """The pages of a character sheet."""
    return [_figures(character, rules), _gear(character, rules), _health(character)]
