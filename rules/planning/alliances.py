"""Who is against whom."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.battlefield.leads import looked_round
from rules.engine.systems import in_the_fight, system_of
from rules.model.encounter import Combatant, Encounter


@dataclass(frozen=True)
class Alliance:
    """A side, or all the players' sides together: they win or lose as one."""

    name: str
    colour: str
    members: tuple[int, ...]
    """Those whose fall loses it the fight."""
    sides: tuple[int, ...] = ()


def foes_of(encounter: Encounter, who: Combatant) -> list[Combatant]:
    """The enemies of a combatant who are still in the fight. Armies fight armies, and people fight people."""
    system = system_of(encounter)
    army = system.condition(encounter, who).army
    others = (other for other in in_the_fight(encounter) if not encounter.allied(who, other))
    return [other for other in others if system.condition(encounter, other).army == army]


def after_looking_round(encounter: Encounter, lookers: Iterable[Combatant]) -> Encounter:
    """The encounter once each of these has told its side whom it sees. One who sits out is not looking."""
    for who in lookers:
        if not who.sits_out:
            encounter = encounter.with_memory(looked_round(encounter, who, foes_of(encounter, who)))
    return encounter


def alliances(encounter: Encounter) -> list[Alliance]:
    """The alliances with someone standing who has a foe. Where people fight people, a battle is only their backdrop."""
    system = system_of(encounter)
    fighting = [who for who in in_the_fight(encounter) if foes_of(encounter, who)]
    fighting = [who for who in fighting if not system.condition(encounter, who).army] or fighting
    present = [side for side in encounter.sides if any(who.side == side.id for who in fighting)]
    players = tuple(side for side in present if side.players)
    found: list[Alliance] = []
    for sides in dict.fromkeys(players if side.players else (side,) for side in present):
        name = " and ".join(side.name for side in sides)
        if any(name == other.name for other in found):
            name = f"{name} ({len(found) + 1})"
        members = tuple(who.id for who in fighting if encounter.side_of(who) in sides)
        found.append(Alliance(name, sides[0].colour, members, tuple(side.id for side in sides)))
    return found
