"""Consciousness saves and death saves."""

from collections.abc import Sequence

from rules.firefight.model.saves import roll_until_one_fails
from rules.fnff.model.character import LEVELS, Level
from rules.fnff.model.fight import FnffStep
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


def consciousness_saves(step: FnffStep, saves: Sequence[tuple[int, int]]) -> None:
    """Rolls consciousness saves, each given as a combatant and the highest d10 that keeps it conscious."""
    # A save that cannot be made is not rolled.
    saves = [(who, need) for who, need in saves if not step[who].character.out]
    hopeless = {who for who, need in saves if need < 1}
    needs = {who: [need for other, need in saves if other == who and who not in hopeless] for who, _ in saves}

    # One failure is enough to pass out.
    for who, own in roll_until_one_fails(step, needs, "save", "to stay conscious").items():
        name = step[who].name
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
    needs = {who.id: [step.encounter.rules.build(who.character.body).death_save] for who in dying}
    dice = roll_until_one_fails(step, needs, "death save", "to stay alive")

    for who in dying:
        ((total, need),) = dice[who.id]
        detail = f"rolled {total}, needing {need} or less"
        if total > need:
            step.update_character(who.id, state="dead")
            fall(step, who.id)
            step.log("save", f"{who.name} dies.", detail=detail, target=who.id, effect=f"{who.name} dies")
        else:
            step.log("save", f"{who.name} clings to life.", detail=detail, target=who.id)
