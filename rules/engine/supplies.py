"""All that a combatant uses up, under any rule system: what its sheet counts, and its flares and smoke."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from rules.engine.protocols.downtime import Supply
from rules.engine.systems import system_of
from rules.model.encounter import Combatant, Encounter

_THROWABLES = {"flare": "Flares", "smoke": "Smoke grenades", "flash": "Flash grenades"}
_NOT_ON_THE_SHEET = -1


def supplies(encounter: Encounter, who: Combatant) -> dict[str, Supply]:
    """Each supply by a name of its own. Its `full` is the most that the combatant has taken into a fight."""
    on_the_sheet = system_of(encounter).downtime.supplies(who.character, encounter.rules)
    thrown = [
        Supply(_NOT_ON_THE_SHEET, name, count)
        for kind, name in _THROWABLES.items()
        if (count := getattr(who.throwables, kind)) or who.kit.get(name)
    ]
    found, met = {}, Counter[str]()
    for supply in (*thrown, *on_the_sheet):
        met[supply.name] += 1
        name = supply.name if met[supply.name] == 1 else f"{supply.name} ({met[supply.name]})"
        found[name] = replace(supply, full=min(max(supply.full, supply.count, who.kit.get(name, 0)), supply.most))
    return found


def with_kit_noted(encounter: Encounter, who: Combatant) -> Combatant:
    """The combatant as it goes into a fight, so that it can be brought back up to that afterwards."""
    counting = encounter.but(rules=system_of(encounter).downtime.counting_spares(encounter.rules, True))
    kit = {**who.kit, **{name: supply.full for name, supply in supplies(counting, who).items()}}
    return who if kit == who.kit else who.but(kit=kit)


def restocked(encounter: Encounter, who: Combatant, counts: Mapping[str, int]) -> Combatant:
    """The combatant with a full load of each supply. A count that is given becomes its full load."""
    downtime, kinds = system_of(encounter).downtime, {name: kind for kind, name in _THROWABLES.items()}
    for name, supply in supplies(encounter, who).items():
        count = min(max(counts.get(name, supply.full), 0), supply.most)
        if count != supply.full:
            who = who.but(kit={**who.kit, name: count})
        if count == supply.count:
            continue
        if supply.place == _NOT_ON_THE_SHEET:
            who = who.but(throwables=who.throwables.but(**{kinds[supply.name]: count}))
        else:
            who = who.but(character=downtime.stocked(who.character, encounter.rules, supply, count))
    return who
