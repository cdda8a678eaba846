"""Small fights for the tests. Combatants are numbered from 1 in the order given, and sides alternate."""

from rules.actions.fight import Begin, Pass
from rules.dice.modifiers import Overrides
from rules.engine.apply import play, preview, turn_of
from rules.engine.orders import Order
from rules.engine.systems import system_of
from rules.fnff import SYSTEM
from rules.fnff.pages.templates import character
from rules.model.encounter import Combatant
from tests.support.floors.floor_plans import map_of, wall
from tests.support.play import do, values
from tests.support.stage import encounter_on, with_value

MISS = (1, 10)
"""An attack and a defence with which nobody here is hit."""
LOW_WALL = wall(14.5, 8, 14.5, 12, top=1.0, material="wood")
"""Hides the legs of someone who stands where Luger does."""


def person(name, at, *weapons, side=None, facing=None, stance="standing", hiding=False, **figures):
    """Those in the left 5 m face right and are the players'; the rest face left."""
    left = at[0] <= 5
    return Combatant(
        name=name,
        at=at,
        side=side or (1 if left else 2),
        facing=(0 if left else 180) if facing is None else facing,
        stance=stance,
        hiding=hiding,
        character=character(*weapons, **figures),
    )


def scar(*weapons, at=(5, 10), **figures):
    """Attacks at 14 with any gun of no accuracy, and acts in every phase."""
    return person("Scar", at, *(weapons or ["Heavy pistol"]), **{"ref": 9, "pistol": 5, "rifle": 5, **figures})


def luger(*weapons, at=(15, 10), **figures):
    """Defends at 10, and so at 11 against a single shot at close range."""
    return person("Luger", at, *weapons, **{"ref": 5, "athletics": 5, **figures})


def staged(*people, things=(), options=(), side=60):
    rules = SYSTEM.default_rules()
    for option in options:
        rules = with_value(rules, ("options", option), True)
    return encounter_on(map_of(*things, side=side), "fnff", people, rules=rules)


def fight(*people, dice=(), **setting):
    return do(staged(*people, **setting), Begin(), *dice)


def order(action, target=None, actor=1, point=None, thing=None, **choices):
    return Order(actor=actor, action=action, target=target, point=point, thing=thing, choices=choices)


def shot(target=2, **more):
    return order("shoot", target, **{"fire": "one", **more})


def wait_for(encounter, who):
    """Ends the present go, and all others up to the next of this combatant's."""
    encounter = play(encounter, Pass(turn_of(encounter).acting))
    return until(encounter, who)


def until(encounter, who):
    while who not in turn_of(encounter).acting:
        encounter = play(encounter, Pass(turn_of(encounter).acting))
    return encounter


def sheet(encounter, who=2):
    return encounter.combatant(who).character


def wounds(encounter, who=2):
    return sorted((wound.location, wound.level) for wound in sheet(encounter, who).wounds)


def loaded(encounter, who=1):
    return sheet(encounter, who).weapon(encounter.rules).loaded


def attack_of(encounter, asked):
    return values(preview(encounter, asked).checks[0])


def defence_of(encounter, asked):
    return values(preview(encounter, asked).targets[0].checks[-1])


def log(encounter):
    return "\n".join(f"{event.text}\n{event.detail}" for event in encounter.log.events())


def overruled(asked, *off):
    return asked.but(overrides=Overrides(off=off))


def metres_left(encounter, who=1):
    return SYSTEM.allowance(encounter, encounter.combatant(who)).left


def offered(encounter, who=1):
    return {offer.key: offer for offer in system_of(encounter).offers(encounter, encounter.combatant(who))}
