"""Consciousness saves and death saves."""

from collections.abc import Sequence

from rules.dice.asking import Roll
from rules.dice.notation import D10
from rules.fnff.model.character import LEVELS, Level
from rules.fnff.model.fight import FnffCombatant, FnffStep
from rules.fnff.model.house_rules import Build
from rules.fnff.model.wounds import fall


def save_for(level: Level, bludgeoning: bool, build: Build) -> int | None:
    """The highest d10 that stays conscious after a wound [1988]. None where no save is called for.

    A Serious or worse wound calls for one. So does a bludgeoning Flesh wound, or no fist fight would end [house].

    >>> from rules.fnff.model.house_rules import BOOK
    >>> average = BOOK.defaults.build(5)
    >>> save_for("serious", False, average), save_for("flesh", False, average), save_for("flesh", True, average)
    (5, None, 7)
    """
    if level == "dead" or (level == "flesh" and not bludgeoning):
        return None
    return build.saves[LEVELS.index(level)]


def _save(who: FnffCombatant, name: str, need: int, goal: str) -> Roll:
    return Roll(f"{who.name}'s {name} ({need} or less)", D10, who.id, purpose="save", goal=goal, at_most=need)


def consciousness_saves(step: FnffStep, saves: Sequence[tuple[int, int]]) -> None:
    """Rolls consciousness saves, each given as a combatant and the highest d10 that keeps it conscious."""
    # A save that cannot be made is not rolled.
    saves = [(who, need) for who, need in saves if not step[who].character.out]
    hopeless = {who for who, need in saves if need < 1}
    asked = [(who, need) for who, need in saves if who not in hopeless]
    rolls = step.roll_together(*(_save(step[who], "save", need, "to stay conscious") for who, need in asked))

    # One failure is enough to pass out.
    for who in dict(saves):
        name = step[who].name
        own = [(rolled.total, need) for (roller, need), rolled in zip(asked, rolls, strict=True) if roller == who]
        detail = "; ".join(f"rolled {total}, needing {need} or less" for total, need in own) or "no save is possible"
        if who in hopeless or any(total > need for total, need in own):
            step.update_character(who, state="unconscious")
            fall(step, who)
            step.log("save", f"{name} passes out.", detail=detail, target=who, effect=f"{name} goes down")
        else:
            step.log("save", f"{name} stays conscious.", detail=detail, target=who)


def death_saves(step: FnffStep) -> None:
    """Rolls a death save for everyone who is dying: a d10 at or under the body type's number [1988]."""
    dying = [who for who in step.encounter.combatants if who.character.dying]
    needs = {who.id: step.encounter.rules.build(who.character.body).death_save for who in dying}
    asked = (_save(who, "death save", needs[who.id], "to stay alive") for who in dying)
    rolls = step.roll_together(*asked)

    for who, rolled in zip(dying, rolls, strict=True):
        need = needs[who.id]
        detail = f"rolled {rolled.total}, needing {need} or less"
        if rolled.total > need:
            step.update_character(who.id, state="dead")
            fall(step, who.id)
            step.log("save", f"{who.name} dies.", detail=detail, target=who.id, effect=f"{who.name} dies")
        else:
            step.log("save", f"{who.name} clings to life.", detail=detail, target=who.id)
