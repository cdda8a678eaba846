"""Wounds: their levels, how they add up, and the saves that they call for."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence

from maps.body import ARMS, LEGS, Location, spoken
from rules.asking import Roll
from rules.dice import D10
from rules.fnff.character import LEVELS, Character, Level, Wound
from rules.fnff.fight import Play
from rules.fnff.tables import Build
from rules.view import Harm

HARM: dict[Level, Harm] = {
    "flesh": "light",
    "serious": "serious",
    "critical": "grave",
    "mortal": "grave",
    "dead": "dead",
}


def named(level: Level) -> str:
    return "Dead" if level == "dead" else f"{level.capitalize()} wound"


def level_of(damage: int, build: Build) -> Level | None:
    return LEVELS[bisect_right(build.wounds, damage)] if damage > 0 else None


def compounded(already: Iterable[Level], level: Level) -> tuple[list[Level], Level]:
    """The wounds on one location after another, and what that one came to: two alike make the next level."""
    there = list(already)
    while level in there and level not in ("flesh", "dead"):
        there.remove(level)
        level = LEVELS[LEVELS.index(level) + 1]
    return [*there, level], level


def with_wound(character: Character, location: Location, level: Level) -> tuple[Character, Level]:
    there, level = compounded((wound.level for wound in character.wounds if wound.location == location), level)
    elsewhere = [wound for wound in character.wounds if wound.location != location]
    wounds = (*elsewhere, *(Wound(location=location, level=each) for each in there))
    return character.but(wounds=wounds, stabilised=character.stabilised and level != "mortal"), level


def save_for(level: Level, bludgeoning: bool, build: Build) -> int | None:
    """The highest d10 that stays conscious; None where no save is called for."""
    if level == "dead" or (level == "flesh" and not bludgeoning):
        return None
    return build.saves[LEVELS.index(level)]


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
    if wound.level == "mortal":
        return "dying" if character.dying else "" if character.dead else "stable"
    if wound.level == "critical" and wound.location in ARMS + LEGS:
        return "useless" if wound.location in ARMS else "useless, can only crawl"
    return "slowed" if wound.level == "serious" and wound.location in LEGS else ""


def fall(step: Play, who: int) -> None:
    """Those who are out, or have lost the use of a leg, go to the ground."""
    character = step[who].character
    if step[who].stance != "prone" and (character.out or character.wounded(LEGS, "critical")):
        step.amend(who, stance="prone")


def consciousness_saves(step: Play, saves: Sequence[tuple[int, int]]) -> None:
    """Each is a combatant and the highest d10 that keeps it conscious. One that cannot be made is not rolled."""
    saves = [(who, need) for who, need in saves if not step[who].character.out]
    hopeless = {who for who, need in saves if need < 1}
    asked = [(who, need) for who, need in saves if who not in hopeless]
    rolls = step.roll_together(*(Roll(f"{step[who].name}'s save ({need} or less)", D10, who) for who, need in asked))
    for who in dict(saves):
        name = step[who].name
        own = [(rolled.total, need) for (each, need), rolled in zip(asked, rolls, strict=True) if each == who]
        detail = "; ".join(f"rolled {total}, needing {need} or less" for total, need in own) or "no save is possible"
        if who in hopeless or any(total > need for total, need in own):
            step.revise(who, state="unconscious")
            fall(step, who)
            step.tell("save", f"{name} passes out.", detail=detail, target=who, effect=f"{name} goes down")
        else:
            step.tell("save", f"{name} stays conscious.", detail=detail, target=who)


def death_saves(step: Play) -> None:
    dying = [each for each in step.encounter.combatants if each.character.dying]
    needs = {each.id: step.encounter.rules.build(each.character.body).death_save for each in dying}
    asked = (Roll(f"{each.name}'s death save ({needs[each.id]} or less)", D10, each.id) for each in dying)
    rolls = step.roll_together(*asked)
    for each, rolled in zip(dying, rolls, strict=True):
        need = needs[each.id]
        detail = f"rolled {rolled.total}, needing {need} or less"
        if rolled.total > need:
            step.revise(each.id, state="dead")
            fall(step, each.id)
            step.tell("save", f"{each.name} dies.", detail=detail, target=each.id, effect=f"{each.name} dies")
        else:
            step.tell("save", f"{each.name} clings to life.", detail=detail, target=each.id)
