"""Gunfights under either system, and rehearsals of them."""

from rules.actions.fight import Begin
from rules.engine.apply import play
from rules.fnff.pages.templates import character
from rules.fnff2020.pages import templates as second_edition
from rules.fudge.model.character import person
from rules.model.encounter import Combatant
from rules.planning.rehearsal import Rehearsal
from rules.planning.report import Report
from tests.support.floors.floor_plans import map_of
from tests.support.stage import encounter_on, modern_rules

WEST, EAST = (5.0, 10.0), (15.0, 10.0)


def gunman(system, weapon=None, **more):
    """The character of a good shot."""
    if system == "fnff":
        return character(weapon or "Heavy pistol", **{"ref": 8, "body": 6, "pistol": 5, "athletics": 4} | more)
    if system == "fnff2020":
        figures = {"ref": 8, "body": 6, "handgun": 5, "athletics": 4} | more
        return second_edition.character(weapon or "Heavy pistol", **figures)
    return person("Fair", {"Guns": "Great"}, [weapon or "Rifle"], **more)


def fight(system, *people, things=(), on=None, begun=False, **settings):
    """Each of the people is (name, side, where, character); they face the middle of the map."""
    combatants = tuple(
        Combatant(name=name, side=side, at=at, facing=0 if at[0] < 10 else 180, character=sheet)
        for name, side, at, sheet in people
    )
    encounter = encounter_on(on or map_of(*things), system, combatants, rules=modern_rules(system), **settings)
    return play(encounter, Begin()) if begun else encounter


def duel(system, west=None, east=None, **more):
    return fight(system, ("West", 1, WEST, west or gunman(system)), ("East", 2, EAST, east or gunman(system)), **more)


def rehearsed(encounter, runs, seed=1):
    """The report of so many rehearsals, run in this process."""
    rehearsal = Rehearsal(encounter, seed)
    return Report(rehearsal.start, seed, tuple(rehearsal.alliances), tuple(map(rehearsal.run, range(runs))))


def story(encounter, number=0):
    """Every event of one rehearsal."""
    return [event for moment in Rehearsal(encounter, 1).moments(number) for event in moment.events]
