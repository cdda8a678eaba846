"""Staging an encounter under any rule system: a map, house rules and a cast."""

from random import Random

from rules.actions.combatants import Add
from rules.actions.fight import Begin
from rules.engine.apply import new_encounter, play
from rules.engine.systems import system_named
from rules.fnff2020.model.gear import Cyberware
from rules.fudge.model.house_rules import preset
from rules.model.encounter import Combatant
from rules.pages.forms import with_values
from tests.support.floors.floor_plans import map_of


def encounter_on(battle_map, system, cast, **settings):
    """An encounter before its fight begins, with any `rules` or `sides`. The cast is numbered from 1, in order."""
    return play(new_encounter(system, battle_map).but(**settings), Add(tuple(cast)))


def ready_made(system, name, at, side=1, template=0, seed=None, **fields):
    """A combatant from one of the system's templates. Its name seeds any rolls, unless a seed is given."""
    rules = system_named(system)
    character = rules.templates(rules.default_rules())[template].make(Random(seed or name))
    return Combatant(name=name, at=at, side=side, character=character, **fields)


def ahead(who, places=9):
    """Where initiative is rolled each round, someone who beats all with fewer places whatever the dice."""
    if not hasattr(who.character, "cyberware"):
        return who
    wired = (Cyberware(name="Wires", initiative=10),) * places
    return who.but(character=who.character.but(cyberware=(*who.character.cyberware, *wired)))


def modern_rules(system):
    """House rules with guns in them: Firefight! for Fudge, and the defaults for any other system."""
    return preset("Firefight!") if system == "fudge" else system_named(system).default_rules()


def staged(system, *things, ours=((5.5, 5.5),), theirs=((15.5, 5.5),), begun=False):
    """Two lines of plain combatants, facing each other: Ours 1, Ours 2… and then Theirs 1…"""
    cast = [
        ready_made(system, f"{name} {number}", at, side, seed=number, facing=facing)
        for name, side, facing, places in (("Ours", 1, 0, ours), ("Theirs", 2, 180, theirs))
        for number, at in enumerate(places, 1)
    ]
    encounter = encounter_on(map_of(*things), system, cast)
    return play(encounter, Begin()) if begun else encounter


def with_value(model, path, value):
    """The model with one value changed, as on a sheet or a rules page."""
    return with_values(model, {path: value})
