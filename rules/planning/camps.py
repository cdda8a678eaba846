"""Who is against whom."""

from dataclasses import dataclass

from rules.encounter import Combatant, Encounter
from rules.systems import standing, system_of


@dataclass(frozen=True)
class Camp:
    """A side, or all the players' sides together: they win or lose as one."""

    name: str
    colour: str
    members: tuple[int, ...]
    """Those whose fall loses it the fight."""


def foes_of(encounter: Encounter, who: Combatant) -> list[Combatant]:
    """Armies fight armies, and people fight people."""
    system = system_of(encounter)
    army = system.status(encounter, who).army
    others = (
        (each, system.status(encounter, each)) for each in encounter.combatants if not encounter.allied(who, each)
    )
    return [each for each, status in others if not status.out and status.army == army]


def camps(encounter: Encounter) -> list[Camp]:
    """Those with someone standing who has a foe. Where people fight people, a battle is only their backdrop."""
    system = system_of(encounter)
    fighting = [each for each in standing(encounter) if foes_of(encounter, each)]
    fighting = [each for each in fighting if not system.status(encounter, each).army] or fighting
    present = [side for side in encounter.sides if any(each.side == side.id for each in fighting)]
    players = tuple(side for side in present if side.players)
    found: list[Camp] = []
    for sides in dict.fromkeys(players if side.players else (side,) for side in present):
        name = " and ".join(side.name for side in sides)
        if any(name == other.name for other in found):
            name = f"{name} ({len(found) + 1})"
        members = tuple(each.id for each in fighting if encounter.side_of(each) in sides)
        found.append(Camp(name, sides[0].colour, members))
    return found
