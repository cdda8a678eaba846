"""Small fights under either system."""

from rules.actions.fight import Begin
from rules.encounter import Combatant
from rules.engine import new_encounter, play
from rules.fnff.outfit import character
from rules.fudge.character import person
from rules.fudge.settings import preset
from rules.planning.rehearsal import Rehearsal
from rules.planning.report import Report
from tests.maps.plans import map_of

WEST, EAST = (5.0, 10.0), (15.0, 10.0)


def gunman(system, weapon=None, **more):
    if system == "fnff":
        return character(weapon or "Heavy pistol", **{"ref": 8, "body": 6, "pistol": 5, "athletics": 4} | more)
    return person("Fair", {"Guns": "Great"}, [weapon or "Rifle"], **more)


def fight(system, *people, things=(), on=None, begun=False):
    """Each of the people is (name, side, where, character); they face the middle of the map."""
    combatants = tuple(
        Combatant(id=number, name=name, side=side, at=at, facing=0 if at[0] < 10 else 180, character=sheet)
        for number, (name, side, at, sheet) in enumerate(people, 1)
    )
    made = new_encounter(system, on or map_of(*things)).but(combatants=combatants, last_id=len(people))
    if system == "fudge":
        made = made.but(rules=preset("Firefight!"))
    return play(made, Begin()) if begun else made


def duel(system, west=None, east=None, **more):
    return fight(system, ("West", 1, WEST, west or gunman(system)), ("East", 2, EAST, east or gunman(system)), **more)


def rehearsed(encounter, runs, seed=1):
    """In this process."""
    rehearsal = Rehearsal(encounter, seed)
    return Report(rehearsal.start, seed, tuple(rehearsal.camps), tuple(map(rehearsal.run, range(runs))))


def story(encounter, number=0):
    return [event for moment in Rehearsal(encounter, 1).moments(number) for event in moment.events]
