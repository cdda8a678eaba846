"""Small second-edition fights. Combatants are numbered from 1 in the order given, and the first has the first go."""

from rules.actions.fight import Begin, Pass
from rules.engine.apply import play, preview, turn_of
from rules.fnff2020.pages.templates import character
from rules.model.encounter import Combatant
from tests.support.floors.floor_plans import map_of
from tests.support.fnff import order
from tests.support.play import do, values
from tests.support.stage import encounter_on

HEAD, TORSO, RIGHT_ARM, RIGHT_LEG, LEFT_LEG = 1, 2, 5, 7, 9
"""A face of the d10 for each location."""


def person(name, at, *weapons, side=None, placed=(), **figures):
    """Those in the left 5 m face right and are the players'; the rest face left."""
    left = at[0] <= 5
    where = {"side": side or (1 if left else 2), "facing": 0 if left else 180, **dict(placed)}
    return Combatant(name=name, at=at, character=character(*weapons, **figures), **where)


def ash(*weapons, at=(5, 10), **figures):
    """Attacks at 13 with any gun of no accuracy."""
    skills = {"ref": 8, "handgun": 5, "rifle": 5, "submachinegun": 5, "combat_sense": 10}
    return person("Ash", at, *(weapons or ["Heavy pistol"]), **skills | figures)


def vogel(*weapons, at=(15, 10), name="Vogel", **figures):
    """Stands at close range, with BODY 6."""
    return person(name, at, *weapons, **{"body": 6, **figures})


def staged(*people, things=(), side=60):
    return encounter_on(map_of(*things, side=side), "fnff2020", people)


def fight(*people, **setting):
    """Round 1, with a 5 for everyone's initiative."""
    start = staged(*people, **setting)
    return do(start, Begin(), *(5 for who in people if not who.character.out))


def shot(target=2, keep=True, **more):
    """One shot that keeps the go, so that no new round asks for dice."""
    return order("shoot", target, **{"fire": "one", **more}).but(then_move=keep)


def act(action, target=None, **more):
    return order(action, target, **more).but(then_move=True)


def next_round(encounter, *dice):
    """Passes every go that is left. Dice, if any are given, are all that the new round may ask for."""
    everyone = Pass(tuple(who for slot in turn_of(encounter).slots for who in slot.who))
    return do(encounter, everyone, *dice) if dice else play(encounter, everyone)


def modifiers(encounter, asked):
    return values(preview(encounter, asked).checks[0])
