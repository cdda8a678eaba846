"""Small Fudge fights between Ann (1) and Bob (2), and ways to read how they stand."""

from maps.model.map import Floor, Map
from rules.actions.fight import Begin, Pass
from rules.actions.prep import SetRules
from rules.engine.apply import preview
from rules.engine.orders import Order
from rules.fudge import SYSTEM
from rules.fudge.model.character import person
from rules.fudge.model.house_rules import preset
from rules.model.encounter import Combatant
from tests.support.play import acting, do
from tests.support.stage import encounter_on

LEVEL, PLUS, MINUS = "+-+-", "++-0", "--+0"
BEST, WORST = "++++", "----"
"""Four dice that total 0, +1, −1, +4 and −4, with too few blanks for a mishap."""
FIRST = {"Reflexes": "Legendary"}
"""The traits of one who goes first."""


def ann(character, at=(10, 10), **more):
    """Ann, on the players' side and facing east."""
    return Combatant(**{"name": "Ann", "side": 1, "character": character, "at": at, "facing": 0} | more)


def foe(character, metres=1.0, y=10, **more):
    """Bob, east of Ann and facing her."""
    return Combatant(**{"name": "Bob", "side": 2, "character": character, "at": (10 + metres, y), "facing": 180} | more)


def arena(*combatants, rules="Core", floor=None, **options):
    """An encounter before its fight begins. Initiative takes no dice unless asked for."""
    settings = preset(rules, **{"initiative": "fixed", "ties": "together"} | options)
    return encounter_on(Map(width=200, height=40, floors=(floor or Floor(),)), "fudge", combatants, rules=settings)


def fight(*combatants, dice=(), **settings):
    """An encounter whose fight has begun, with any dice that its initiative asks for."""
    return do(arena(*combatants, **settings), Begin(), *dice)


def order(action="attack", actor=1, target=2, **choices):
    """An order, by default Ann's attack on Bob."""
    return Order(actor=actor, action=action, target=target, choices={key: str(value) for key, value in choices.items()})


def card(encounter, **what):
    """The preview of an order."""
    return preview(encounter, order(**what))


def wielded(encounter):
    """The weapon with which Ann's card would attack."""
    return card(encounter).targets[0].checks[-1].modifiers[0].label


def defence(encounter, **what):
    """The check that the target of an order defends with."""
    checks = card(encounter, **what).targets[0].checks
    return next(check for check in checks if check.key.startswith("defence"))


def status(encounter, who=2):
    """The description of a combatant, by default Bob."""
    return SYSTEM.describe(encounter, encounter.combatant(who))


def wounds(encounter, who=2):
    """The names of a combatant's wounds, by default Bob's."""
    return [wound.split(":")[0] for wound in status(encounter, who).wounds]


def weapon(encounter, who=1, slot=0):
    """A carried weapon, by default Ann's first."""
    return encounter.combatant(who).character.weapons[slot]


def allowance(encounter, who=1):
    """How far a combatant may move, by default Ann."""
    return SYSTEM.allowance(encounter, encounter.combatant(who))


def offered(encounter, who=1):
    """The keys of the actions that a combatant is offered, by default Ann."""
    return {offer.key for offer in SYSTEM.offers(encounter, encounter.combatant(who))}


def log(encounter):
    """The text of the whole log."""
    return " ".join(event.text for event in encounter.log.events())


def shooter(skill="Fair", gun="Medium handgun", **more):
    """Ann, who goes first."""
    return ann(person("Fair", FIRST | {"Guns": skill}, [gun], **more))


def target(metres=3, **more):
    """An unarmed Bob, at a distance that has no modifier."""
    return foe(person(**more), metres)


def next_go(encounter, who=1):
    """Passes every go until this combatant's. No dice may be asked for on the way."""
    while who not in acting(encounter):
        encounter = do(encounter, Pass(acting(encounter)))
    return encounter


def warmed_up(encounter):
    """Ann's next go after a miss, which uses up the free first roll."""
    return next_go(do(encounter, order(), WORST, BEST))


def tints(encounter):
    """The tints of every roll in the log."""
    return [rolled.tints for event in encounter.log.events() for rolled in event.rolls]


def ruled(encounter, **options):
    """The action that changes options."""
    return SetRules(encounter.rules.with_options(**options))
