"""Small encounters for tests that hold under either rule system."""

from random import Random

from rules.actions.cast import Add
from rules.actions.fight import Begin
from rules.encounter import Combatant
from rules.engine import new_encounter, play
from rules.forms import with_values
from rules.systems import system_named
from tests.maps.plans import map_of


def staged(system, *things, ours=((5.5, 5.5),), theirs=((15.5, 5.5),), begun=False):
    """Plain combatants, facing each other: Ours 1, Ours 2… and then Theirs 1…"""
    rules = system_named(system)
    plain = rules.templates(rules.default_rules())[0]
    cast = [
        Combatant(name=f"{name} {number}", side=side, at=at, facing=facing, character=plain.make(Random(number)))
        for name, side, facing, places in (("Ours", 1, 0, ours), ("Theirs", 2, 180, theirs))
        for number, at in enumerate(places, 1)
    ]
    encounter = play(new_encounter(system, map_of(*things)), Add(tuple(cast)))
    return play(encounter, Begin()) if begun else encounter


def with_value(model, path, value):
    return with_values(model, {path: value})
