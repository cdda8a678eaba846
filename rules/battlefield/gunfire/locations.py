"""Where a hit lands: rolling among the locations that show, and the Universal Called Shot Table."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from maps.model.body import LOCATIONS, Location, spoken
from maps.model.facts import LineOfFire
from rules.battlefield.fire_rules import fire_rules
from rules.dice.asking import Choose, Option, Roll
from rules.dice.notation import Dice
from rules.dice.odds import Odds
from rules.engine.step import Step
from rules.model.encounter import Encounter

T = TypeVar("T")

CALLED_SHOT_LANDS = 2 / 3
"""The share of hits that the Universal Called Shot Table leaves as hits."""

_SAFEST_FIRST: tuple[Location, ...] = ("left_arm", "right_arm", "left_leg", "right_leg", "torso", "head")


def showing(shares: Mapping[Location, float]) -> tuple[Location, ...]:
    """The locations of which any part is open to an attack."""
    return tuple(location for location in LOCATIONS if shares[location] > 0)


def without_slivers(encounter: Encounter, line: LineOfFire) -> LineOfFire:
    """The line as hit location finds it: under a quarter of a location counts as none, unless nothing shows more."""
    if min(line.exposed.values()) == 1:
        return line
    least = min(fire_rules(encounter).least_showing / 100, max(line.exposed.values()))
    return only(line, [location for location, share in line.exposed.items() if share >= least])


def only(line: LineOfFire, among: Collection[Location]) -> LineOfFire:
    """The line with every location hidden but these."""
    if all(location in among for location, share in line.exposed.items() if share):
        return line
    exposed = {location: share if location in among else 0.0 for location, share in line.exposed.items()}
    return replace(line, exposed=exposed)


def laid_open(line: LineOfFire) -> LineOfFire:
    """The line of fire as it is once the GM has switched its cover off."""
    whole = dict.fromkeys(LOCATIONS, 1.0)
    return replace(line, exposed=whole, unshielded=whole)


def as_for_blind_fire(line: LineOfFire) -> LineOfFire:
    """The line as a blast or area fire finds it: smoke and curtains shield no location from those."""
    return replace(line, exposed=line.unshielded)


def location_options(among: Collection[Location]) -> tuple[Option, ...]:
    """These locations as the options of a choice, in the usual order."""
    return tuple(Option(location, spoken(location).capitalize()) for location in LOCATIONS if location in among)


def as_location(value: str) -> Location | None:
    """The location that has this key, or None."""
    return next((location for location in LOCATIONS if location == value), None)


def location_odds(table: Sequence[T], among: Collection[T]) -> Odds[T]:
    """The chance that a hit lands on each entry of a location table.

    `table` has an entry for each face of a die, which is rolled until it gives one of `among`. Where the table holds
    none of them, as an edited one may, the first of them is hit.
    """
    faces = Counter(entry for entry in table if entry in among) or Counter([next(iter(among))])
    return {entry: number / faces.total() for entry, number in faces.items()}


def roll_locations(
    step: Step, table: Sequence[T], wanted: Sequence[tuple[str, Collection[T], int | None]], beside: Sequence[Roll] = ()
) -> tuple[list[T], list[int]]:
    """Where each hit lands, and the totals of the rolls `beside`, such as damage, which are asked for with them.

    Each hit is `wanted` as its roll's label, the entries open to it and who throws. No die is rolled where only one
    entry can come up.
    """
    possible = [location_odds(table, among) for _, among, _ in wanted]
    found = {number: next(iter(odds)) for number, odds in enumerate(possible) if len(odds) == 1}
    die, totals, again = Dice(1, len(table)), [], ""
    while (left := [number for number in range(len(wanted)) if number not in found]) or beside:
        throws = (wanted[number] for number in left)
        rolls = [
            Roll(label + again, die, who, repeats=label if again else "", purpose="location")
            for label, _, who in throws
        ]
        results = step.roll_together(*rolls, *beside)
        for number, rolled in zip(left, results, strict=False):
            if table[rolled.total - 1] in possible[number]:
                found[number] = table[rolled.total - 1]
        totals += [rolled.total for rolled in results[len(left) :]]
        beside, again = (), ", again"
    return [found[number] for number in range(len(wanted))], totals


def safest(among: Collection[Location]) -> list[Location]:
    """Sorts locations into the order in which a defender would rather be hit."""
    return [location for location in _SAFEST_FIRST if location in among]


def called_shot_odds(called: Location, among: Collection[Location]) -> Odds[Location | None]:
    """What the table makes of a hit, if the defender names the safest place. None is a miss."""
    return {location: number / 3 for location, number in Counter([called, safest(among)[0], None]).items()}


def universal_called_shot(
    step: Step, attacker: int, defender: int, called: Location, among: Collection[Location]
) -> Location | None:
    """Rolls on the Universal Called Shot Table after a hit. None is a miss.

    On one Fudge die, + lands where it was called, 0 lands where the defender says, and - misses after all.
    """
    rolled = step.roll(Roll(f"{step[attacker].name}'s called shot", Dice(1, "F"), attacker, purpose="location")).total
    if rolled:
        return called if rolled > 0 else None
    return defender_names(step, defender, among)


def defender_names(step: Step, defender: int, among: Collection[Location]) -> Location | None:
    """Asks the defender where a hit lands."""
    options = tuple(Option(location, spoken(location).capitalize()) for location in safest(among))
    return as_location(step.choose(Choose(f"{step[defender].name} names where the hit lands", options, defender)))
