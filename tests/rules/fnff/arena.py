"""Small fights for the tests. Combatants are numbered from 1 in the order given, and sides alternate."""

from rules.actions.cast import Add
from rules.actions.fight import Act, Begin, Pass
from rules.asking import Scripted
from rules.encounter import Combatant
from rules.engine import new_encounter, play, preview, turn_of
from rules.fnff.outfit import character
from rules.orders import Order
from tests.maps.plans import map_of
from tests.rules.stage import with_value

MISS = (1, 10)
"""An attack and a defence with which nobody here is hit."""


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
    encounter = new_encounter("fnff", map_of(*things, side=side))
    for option in options:
        encounter = encounter.but(rules=with_value(encounter.rules, ("options", option), True))
    return play(encounter, Add(people))


def fight(*people, dice=(), **setting):
    return do(staged(*people, **setting), Begin(), *dice)


def order(action, target=None, actor=1, point=None, thing=None, **choices):
    return Order(actor=actor, action=action, target=target, point=point, thing=thing, choices=choices)


def shot(target=2, **more):
    return order("shoot", target, **{"fire": "one", **more})


def do(encounter, action, *dice, anyway=False):
    """Plays an order or an action, which must ask for exactly these dice."""
    script = Scripted(*dice)
    after = play(encounter, Act(action) if isinstance(action, Order) else action, dice=script, anyway=anyway)
    assert not script.left, "some dice were not asked for"
    return after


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
    return sorted((each.location, each.level) for each in sheet(encounter, who).wounds)


def loaded(encounter, who=1):
    return sheet(encounter, who).weapon(encounter.rules).loaded


def values(check):
    return {each.key: each.value for each in check.modifiers if each.on}


def attack_of(encounter, asked):
    return values(preview(encounter, asked).checks[0])


def defence_of(encounter, asked):
    return values(preview(encounter, asked).prospects[0].checks[-1])


def log(encounter):
    return "\n".join(f"{event.text}\n{event.detail}" for event in encounter.log.events())
