"""Playing an encounter and reading the result, under any rule system."""

from rules.actions.fight import Act, Begin
from rules.dice.asking import Scripted
from rules.engine.apply import apply, play, turn_of
from rules.engine.orders import Order
from rules.party.memory import update_party_knowledge


def do(encounter, action, *dice, anyway=False):
    """Plays an order or an action, which must ask for exactly these dice and answers."""
    script = Scripted(*dice)
    after = play(encounter, Act(action) if isinstance(action, Order) else action, dice=script, anyway=anyway)
    assert not script.left, f"not asked for: {script.left}"
    return after


def as_gm(encounter, *actions):
    """Plays actions as the window does: with seeded dice, every breach overruled, and the party watching."""
    for action in actions:
        result = apply(encounter, action, anyway=True)
        encounter = update_party_knowledge(encounter, result.encounter, result.events)
    return encounter


def acting(encounter):
    """The ids of those whose go it is."""
    return turn_of(encounter).acting


def values(check):
    """The value of each modifier that is switched on, by its key."""
    return {modifier.key: modifier.value for modifier in check.modifiers if modifier.on}


def in_open_fight(encounter):
    """The encounter in a fight in which everyone has goes. One that opens on sneaking loses its guards and triggers."""
    if encounter.fight:
        return encounter
    everyone = tuple(who.but(watch=None) for who in encounter.combatants)
    return as_gm(encounter.but(combatants=everyone, triggers=(), reserves=(), setup=None), Begin())
