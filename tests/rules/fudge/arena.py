"""Small fights, played through the engine with scripted dice."""

from maps.model import Floor, Map
from rules.actions.cast import Add
from rules.actions.fight import Act, Begin, Pass
from rules.actions.prep import SetRules
from rules.asking import Scripted
from rules.encounter import Combatant
from rules.engine import new_encounter, play, preview, turn_of
from rules.fudge import SYSTEM
from rules.fudge.character import person
from rules.fudge.settings import preset
from rules.orders import Order

LEVEL, PLUS, MINUS = "+-+-", "++-0", "--+0"
BEST, WORST = "++++", "----"
FIRST = {"Reflexes": "Legendary"}


def ann(character, at=(10, 10), **more):
    return Combatant(**{"name": "Ann", "side": 1, "character": character, "at": at, "facing": 0} | more)


def foe(character, metres=1.0, y=10, **more):
    """Bob, east of Ann and facing her."""
    return Combatant(**{"name": "Bob", "side": 2, "character": character, "at": (10 + metres, y), "facing": 180} | more)


def arena(*combatants, rules="Core", floor=None, **options):
    """Before the fight. Initiative takes no dice unless asked for."""
    encounter = new_encounter("fudge", Map(width=200, height=40, floors=(floor or Floor(),)))
    settings = preset(rules, **{"initiative": "fixed", "ties": "together"} | options)
    return play(encounter.but(rules=settings), Add(combatants))


def run(encounter, *actions, dice=(), anyway=False):
    """Fails unless every scripted answer is asked for, and no more."""
    script = Scripted(*dice)
    after = play(encounter, *actions, dice=script, anyway=anyway)
    assert not script.left, f"not asked for: {script.left}"
    return after


def fight(*combatants, dice=(), **settings):
    return run(arena(*combatants, **settings), Begin(), dice=dice)


def order(action="attack", actor=1, target=2, **choices):
    return Order(actor=actor, action=action, target=target, choices={key: str(each) for key, each in choices.items()})


def do(encounter, *dice, anyway=False, **what):
    return run(encounter, Act(order(**what)), dice=dice, anyway=anyway)


def card(encounter, **what):
    return preview(encounter, order(**what))


def wielded(encounter):
    """The weapon with which Ann's card would attack."""
    return card(encounter).prospects[0].checks[-1].modifiers[0].label


def values(check):
    return {each.key: each.value for each in check.modifiers if each.on}


def defence(encounter, **what):
    checks = card(encounter, **what).prospects[0].checks
    return next(each for each in checks if each.key.startswith("defence"))


def status(encounter, who=2):
    return SYSTEM.status(encounter, encounter.combatant(who))


def wounds(encounter, who=2):
    return [each.split(":")[0] for each in status(encounter, who).wounds]


def weapon(encounter, who=1, slot=0):
    return encounter.combatant(who).character.weapons[slot]


def allowance(encounter, who=1):
    return SYSTEM.allowance(encounter, encounter.combatant(who))


def offered(encounter, who=1):
    return {each.key for each in SYSTEM.offers(encounter, encounter.combatant(who))}


def acting(encounter):
    return turn_of(encounter).acting


def log(encounter):
    return " ".join(event.text for event in encounter.log.events())


def shooter(skill="Fair", gun="Medium handgun", **more):
    """Ann, who goes first."""
    return ann(person("Fair", FIRST | {"Guns": skill}, [gun], **more))


def target(metres=3, **more):
    """An unarmed Bob, at a distance that has no modifier."""
    return foe(person(**more), metres)


def next_go(encounter, who=1):
    while who not in acting(encounter):
        encounter = run(encounter, Pass(acting(encounter)))
    return encounter


def warmed_up(encounter):
    """After a miss, which uses up the free first roll."""
    return next_go(do(encounter, WORST, BEST))


def tints(encounter):
    return [rolled.tints for event in encounter.log.events() for rolled in event.rolls]


def ruled(encounter, **options):
    """The action that changes options."""
    return SetRules(encounter.rules.with_options(**options))
