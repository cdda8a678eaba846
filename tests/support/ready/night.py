"""Small fights by night between Ada (1) and a guard (2), under any rule system."""

from maps.model.map import Lamp
from rules.actions.fight import Act, Begin, Pass
from rules.engine.apply import preview, turn_of
from rules.engine.systems import system_of
from tests.support.floors.floor_plans import at_night
from tests.support.play import as_gm
from tests.support.stage import encounter_on, ready_made

LAMP = Lamp(at=(5, 10), bright=4, dim=8)
ADA, GUARD = 1, 2


def gunman(system, name, at, side=1, **fields):
    """The first of the system's ready-made people who holds a firearm with a fair reach."""
    rules = system_of(encounter_on(at_night(), system, []))
    for template in range(len(rules.templates(rules.default_rules()))):
        made = ready_made(system, name, at, side, template, **fields)
        trial = encounter_on(at_night(), system, [made.but(floor=1)])
        if rules.describe(trial, trial.combatants[0]).gear.weapon in ("pistol", "rifle"):
            if system == "fnff2020":  # Initiative is rolled, so Ada needs a lead that no die can make up.
                return made.but(character=made.character.but(ref=11 - side, combat_sense=10 * (side == 1)))
            # Where REF sets the order, the two sides must not tie, or their attacks would only be declared.
            return made.but(character=made.character.but(ref=11 - side)) if hasattr(made.character, "ref") else made
    raise AssertionError("no template has a gun")


def night(system, *things, ada=(5, 10), guard=(17, 10), ambient="dark", eyes=None, **of_the_guard):
    """The two face each other, armed. `eyes` has any more of Ada's fields."""
    cast = [
        gunman(system, "Ada", ada, **(eyes or {})),
        gunman(system, "Guard", guard, 2, **{"facing": 180} | of_the_guard),
    ]
    return encounter_on(at_night(*things, ambient=ambient, side=70), system, cast)


def go_of(encounter, who):
    """Begins the fight if need be, and passes until this combatant can act."""
    encounter = encounter if encounter.fight else as_gm(encounter, Begin())
    for _ in range(50):
        turn = turn_of(encounter)
        if who in turn.acting and not turn.moves_only:
            return encounter
        encounter = as_gm(encounter, Pass(turn.acting))
    raise AssertionError("that go never came")


def shot_at(encounter, who=ADA, target=GUARD):
    """The order that a click on the target gives."""
    tactics = system_of(encounter).tactics
    return tactics.attacks(encounter, encounter.combatant(who), encounter.combatant(target))[0][1]


def light_on_the_card(encounter, order):
    """Each modifier for light in any check of the card, as its name and its size."""
    shown = preview(encounter, order)
    checks = (*shown.checks, *(check for target in shown.targets for check in target.checks))
    return {(found.label, abs(found.value)) for check in checks for found in check.modifiers if found.key == "light"}


def with_luck(encounter, order, wanted):
    """Carries an order out with the first seed whose dice give what is wanted."""
    for seed in range(200):
        if wanted(after := as_gm(encounter.but(seed=seed), Act(order))):
            return after
    raise AssertionError("no dice gave that")
