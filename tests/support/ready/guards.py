"""Sneaking past guards under any rule system, with dice that are all high or all low."""

from dataclasses import dataclass

from rules.dice.asking import Roll, Seeded
from rules.engine.apply import apply
from rules.model.watch import Watch
from rules.party.memory import update_party_knowledge
from tests.support.floors.floor_plans import at_night
from tests.support.ready.night import gunman
from tests.support.stage import encounter_on

ADA, GUARD, OTHER = 1, 2, 3


def guard(system, name="Guard", at=(20, 10), facing=180, state="unaware", patrol=(), **fields):
    return gunman(system, name, at, 2, facing=facing, watch=Watch(state=state, patrol=patrol), **fields)


def guarded(system, *things, ada=(25, 5), guards=None, ambient="bright", **of_ada):
    """Ada, and a guard at (20, 10) who looks west. All that is east of him is behind his back."""
    cast = [gunman(system, "Ada", ada, **of_ada), *(guards or [guard(system)])]
    return encounter_on(at_night(*things, ambient=ambient, side=70), system, cast)


@dataclass(frozen=True)
class Loaded:
    """Dice on which the sneak always does well and the guards badly, or the other way round."""

    sneak_wins: bool

    def answer(self, key, question):
        if not isinstance(question, Roll) or question.purpose != "skill":
            return Seeded(0).answer(key, question)
        high = question.label.startswith("Ada") == self.sneak_wins
        faces = (1 if high else -1,) * 4 if question.dice.sides == "F" else (9 if high else 2,)
        return question.rolled(faces, sum(faces))


def with_luck(encounter, *actions, sneak_wins=True):
    """Plays actions with loaded dice, and the party watching."""
    for action in actions:
        result = apply(encounter, action, Loaded(sneak_wins), anyway=True)
        encounter = update_party_knowledge(encounter, result.encounter, result.events)
    return encounter


def caught(encounter, *actions):
    return with_luck(encounter, *actions, sneak_wins=False)


def states(encounter):
    """How alert each guard is, in order."""
    return [who.watch.state for who in encounter.combatants if who.watch]


def rolls(encounter):
    """How many times that Stealth has been rolled."""
    return sum(event.kind == "roll" and bool(event.rolls) for event in encounter.log.events())


def told(encounter):
    return " ".join(event.text for event in encounter.log.events())
