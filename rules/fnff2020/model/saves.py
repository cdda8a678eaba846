"""Stun saves and death saves: a d10 at or under a number that wounds lower."""

from itertools import groupby
from operator import itemgetter

from maps.base.words import listed, plural
from rules.dice.notation import D10
from rules.firefight.model.saves import Needs, roll_until_one_fails
from rules.fnff2020.model import wound_track
from rules.fnff2020.model.fight import Fnff2020Step


def fall(step: Fnff2020Step, who: int) -> None:
    """Puts a combatant on the ground who is out, or has lost the use of a leg."""
    character = step[who].character
    if step[who].stance != "prone" and (character.out or not character.can_stand(step.encounter.rules)):
        step.update_combatant(who, stance="prone")


def _roll_saves(step: Fnff2020Step, needs: Needs, name: str, goal: str) -> dict[int, tuple[bool, str]]:
    """For each combatant, whether every save was made, and the dice in words. One that is certain is not rolled."""
    uncertain = {who: [need for need in own if min(own) >= 1 and need < max(D10.faces)] for who, own in needs.items()}
    rolled = roll_until_one_fails(step, uncertain, name, goal)
    found = {}
    for who, own in needs.items():
        dice = rolled[who]
        words = "; ".join(
            f"rolled {listed([str(total) for total, _ in alike])}, needing {need} or less"
            for need, alike in groupby(dice, key=itemgetter(1))
        )
        made = min(own) >= 1 and all(total <= need for total, need in dice)
        lead = name.capitalize() if len(dice) < 2 else plural(len(dice), name)
        found[who] = made, f"{lead}: {words or ('it cannot fail' if made else 'none is possible')}"
    return found


def stun_saves(step: Fnff2020Step, needs: Needs) -> None:
    """Rolls the stun saves of those who are still up. One failure is enough."""
    needs = {who: own for who, own in needs.items() if own and not step[who].character.out}
    for who, (made, detail) in _roll_saves(step, needs, "stun save", "not to be stunned").items():
        name = step[who].name
        if made:
            step.log("save", f"{name} stays up.", detail=detail, target=who)
        else:
            step.update_character(who, state="stunned")
            fall(step, who)
            step.log("save", f"{name} is stunned.", detail=detail, target=who, effect=f"{name} goes down")


def death_saves(step: Fnff2020Step, needs: Needs) -> None:
    """Rolls the death saves of those who are still alive."""
    needs = {who: own for who, own in needs.items() if own and not step[who].character.dead}
    for who, (made, detail) in _roll_saves(step, needs, "death save", "to stay alive").items():
        name = step[who].name
        if made:
            step.log("save", f"{name} clings to life.", detail=detail, target=who)
        else:
            step.update_character(who, state="dead")
            fall(step, who)
            step.log("save", f"{name} dies.", detail=detail, target=who, effect=f"{name} dies")


def saves_of_the_round(step: Fnff2020Step) -> None:
    """Each round the Mortally wounded make a death save, and the stunned try their stun save again."""
    rules = step.encounter.rules
    dying = {who.id: who.character for who in step.encounter.combatants if who.character.is_dying(rules)}
    death_saves(step, {who: [wound_track.death_save(c.level("body"), c.damage, rules)] for who, c in dying.items()})

    stunned = {who.id: who.character for who in step.encounter.combatants if who.character.state == "stunned"}
    needs = {who: [wound_track.stun_save(c.level("body"), c.damage, rules)] for who, c in stunned.items()}
    hopeful = {who: own for who, own in needs.items() if own[0] >= 1}
    for who, (made, detail) in _roll_saves(step, hopeful, "stun save", "to recover").items():
        name = step[who].name
        if made:
            step.update_character(who, state="awake")
            step.log("save", f"{name} recovers.", detail=detail, target=who, effect=f"{name} comes round")
        else:
            step.log("save", f"{name} is still stunned.", detail=detail, target=who)
