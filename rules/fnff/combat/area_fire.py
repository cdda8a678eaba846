"""What shotguns and suppressive fire share: finding who stands in an area of fire."""

from dataclasses import replace

from maps.model.facts import FireArea, LineOfFire
from rules.battlefield import perception
from rules.battlefield.gunfire import fire_areas
from rules.battlefield.gunfire.in_the_way import shields_from_a_shell
from rules.firefight.combat.range_bands import band_of
from rules.fnff.combat import defence
from rules.fnff.combat.defence import Defence
from rules.fnff.combat.range_bands import Approach
from rules.fnff.combat.situation import Situation
from rules.fnff.model.fight import FnffCombatant
from rules.fnff.model.gear import Carried
from rules.fnff.model.house_rules import Column


def exposed_to(
    situation: Situation, target: FnffCombatant, line: LineOfFire, weapon: Carried, column: Column
) -> Defence | None:
    """The defence of someone who stands in an area of fire, or None if the fire cannot reach them."""
    band = band_of(line, weapon.range, situation.rules)
    if band is None or not any(line.unshielded.values()):
        return None
    return defence.of_person(situation, target, Approach(line, band, column, blind=True))


def defences_inside(situation: Situation, area: FireArea, weapon: Carried, column: Column) -> tuple[Defence, ...]:
    """The defence of everyone whom fire in this area reaches, friends too, nearest first."""
    encounter, who = situation.encounter, situation.who
    living = (
        other for other in perception.candidates(encounter, who) if not other.character.dead and other.id != who.id
    )
    found = (
        exposed_to(situation, other, perception.line_through_bodies(encounter, who, other), weapon, column)
        for other in fire_areas.caught(encounter, who, area, living)
    )
    return tuple(sorted(filter(None, found), key=lambda exposed: exposed.approach.line.distance))


def in_each_others_way(situation: Situation, defences: tuple[Defence, ...]) -> tuple[Defence, ...]:
    """The same defences against one shell: whoever it hits shields those behind him from it [house]."""
    if len(defences) < 2:
        return defences
    people = [exposed.target for exposed in defences if exposed.target]
    lines = perception.perceive(situation.encounter, situation.who, people)
    return tuple(
        replace(exposed, shielded_by=frozenset(shields_from_a_shell(situation.encounter, line, exposed.line.exposed)))
        for exposed, line in zip(defences, lines, strict=True)
    )
