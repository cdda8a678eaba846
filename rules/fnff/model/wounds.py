"""Wounds: their levels, how they add up, and what they do."""

from bisect import bisect_right
from collections.abc import Iterable

from maps.model.body import ARMS, LEGS, Location, spoken
from rules.fnff.model.character import LEVELS, Character, Level, Wound
from rules.fnff.model.fight import FnffStep
from rules.fnff.model.house_rules import Build
from rules.model.view import Harm

HARM: dict[Level, Harm] = {
    "flesh": "light",
    "serious": "serious",
    "critical": "grave",
    "mortal": "grave",
    "dead": "dead",
}


def named(level: Level) -> str:
    """A level of wound in words: "Serious wound"."""
    return "Dead" if level == "dead" else f"{level.capitalize()} wound"


def level_of(damage: int, build: Build) -> Level | None:
    """The wound that this much damage gives a body type [1988]. None if nothing got through.

    Five points, to someone Very Weak, Average and Strong:

    >>> from rules.fnff.model.house_rules import BOOK
    >>> [level_of(5, BOOK.defaults.build(body)) for body in (2, 5, 8)]
    ['critical', 'serious', 'flesh']
    """
    return LEVELS[bisect_right(build.wounds, damage)] if damage > 0 else None


def compounded(already: Iterable[Level], level: Level) -> tuple[list[Level], Level]:
    """The wounds on one location after one more, and the level that the new one came to.

    Two of one level, Serious or worse, make the next level [house].

    >>> compounded(["flesh", "serious"], "serious")
    (['flesh', 'critical'], 'critical')
    """
    there = list(already)
    while level in there and level not in ("flesh", "dead"):
        there.remove(level)
        level = LEVELS[LEVELS.index(level) + 1]
    return [*there, level], level


def with_wound(character: Character, location: Location, level: Level) -> tuple[Character, Level]:
    """The character with one more wound, and the level that it came to. A new Mortal wound undoes any aid."""
    there, level = compounded((wound.level for wound in character.wounds if wound.location == location), level)
    elsewhere = [wound for wound in character.wounds if wound.location != location]
    wounds = (*elsewhere, *(Wound(location=location, level=kept) for kept in there))
    return character.but(wounds=wounds, days_rested=0, stabilised=character.stabilised and level != "mortal"), level


def mended(wounds: tuple[Wound, ...], months: int) -> tuple[Wound, ...]:
    """Every wound heals by one level a month [house]."""
    places = ((wound.location, LEVELS.index(wound.level) - months) for wound in wounds)
    return tuple(Wound(location=location, level=LEVELS[place]) for location, place in places if place >= 0)


def lasting_injuries(location: Location, level: Level) -> list[str]:
    """What a wound may leave behind, for the GM to choose from."""
    if level == "flesh":
        return []
    if location == "head":
        return ["Lost eye", "Cracked skull"] if level == "serious" else ["Blinded", "Lost eye"]
    if location == "torso":
        return ["Broken ribs"] if level == "serious" else ["Punctured lung", "Broken ribs"]
    broken = f"Broken {spoken(location)}"
    return [broken] if level == "serious" else [f"Lost {spoken(location)}", broken]


def effect(wound: Wound, character: Character) -> str:
    """What a wound does to the character, in a word or two for the panel."""
    if wound.level == "mortal":
        if character.dead:
            return ""
        return "dying" if character.dying else "stable"
    if wound.level == "critical" and wound.location in ARMS + LEGS:
        return "useless" if wound.location in ARMS else "useless, can only crawl"
    return "slowed" if wound.level == "serious" and wound.location in LEGS else ""


def fall(step: FnffStep, who: int) -> None:
    """Puts a combatant on the ground who is out, or has lost the use of a leg."""
    character = step[who].character
    if step[who].stance != "prone" and (character.out or character.wounded(LEGS, "critical")):
        step.update_combatant(who, stance="prone")
