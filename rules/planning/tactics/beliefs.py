"""The fight as one combatant believes it to be."""

from dataclasses import dataclass
from functools import cached_property
from itertools import compress

from rules.battlefield import distances, leads
from rules.engine.systems import in_the_fight
from rules.model.briefing import Briefing, Lead, SideMemory, Spot
from rules.model.encounter import Combatant, Encounter
from rules.planning.alliances import foes_of

SEARCHED_WITHIN = 2.5
"""Whoever comes this many metres from a lead and finds nobody gives it up."""


@dataclass(frozen=True, eq=False)
class Beliefs:
    """What a combatant has to decide by."""

    encounter: Encounter
    """Each foe is where the side last saw or heard it, and those that it knows nothing of are not there."""
    who: Combatant
    foes: list[Combatant]
    """As they are in that encounter, the nearest first."""
    memory: SideMemory
    misplaced: frozenset[int] = frozenset()
    """The foes who are not where it thinks. It cannot see them, so it finds nobody there to attack."""
    pressing: bool = False
    """Nothing has happened for long, so it throws caution away."""

    @cached_property
    def friends(self) -> list[Combatant]:
        """Its allies who are still in the fight."""
        encounter, who = self.encounter, self.who
        return [other for other in in_the_fight(encounter) if other.id != who.id and encounter.allied(who, other)]

    @cached_property
    def side(self) -> list[Combatant]:
        """All its allies, those who are down included."""
        encounter, who = self.encounter, self.who
        return [other for other in encounter.combatants if other.id != who.id and encounter.allied(who, other)]

    @property
    def noises(self) -> list[Spot]:
        """The spots that the side has yet to look at, the latest first."""
        return [lead.spot for lead in reversed(self.memory.leads) if lead.who is None]

    @cached_property
    def briefing(self) -> Briefing:
        """Its standing order. One who has none works for the side's goal."""
        own, goal = self.who.briefing, self.encounter.side_of(self.who).goal
        if own.task == "fight" and goal.kind in ("reach", "escape"):
            own = own.but(task="go_to", spot=goal.spot)
        elif own.task == "fight" and goal.kind == "hold_out":
            own = own.but(task="hold")
        lost = own.spot is None or all(floor.id != own.spot.floor for floor in self.encounter.map.floors)
        return own.but(task="fight") if lost and own.task in ("guard", "go_to") else own

    @property
    def bold(self) -> bool:
        """Whether it will take any risk to get at the foe."""
        return self.pressing or self.briefing.task == "advance"


def beliefs_of(encounter: Encounter, who: Combatant, pressing: bool = False) -> Beliefs:
    """Has a combatant look round, and gives what it then believes. With `pressing` it is told where every foe is."""
    foes = foes_of(encounter, who)
    if pressing:
        memory = leads.told_of(leads.memory_for(encounter, who), foes, heard=True)
    else:
        memory = leads.looked_round(encounter, who, foes)
    memory = _without_the_gone(encounter, who, foes, memory)
    spots = {lead.who: lead.spot for lead in memory.leads}
    believed = {foe.id: _put_at(foe, spots[foe.id]) for foe in foes if foe.id in spots}
    if misplaced := frozenset(foe.id for foe in foes if believed.get(foe.id) is not foe):
        unknown = [foe.id for foe in foes if foe.id not in believed]
        encounter = encounter.with_combatants(*believed.values()).without(unknown)
    return Beliefs(encounter, who, distances.nearest_first(believed.values(), who.at), memory, misplaced, pressing)


def _put_at(foe: Combatant, spot: Spot) -> Combatant:
    if (foe.floor, foe.at) == (spot.floor, spot.at):
        return foe
    return foe.but(floor=spot.floor, at=spot.at, stance="standing", facing=0.0, hiding=False, riding=None)


def _without_the_gone(encounter: Encounter, who: Combatant, foes: list[Combatant], memory: SideMemory) -> SideMemory:
    """A foe who is plainly not where it was leaves only a spot to search, and a spot that is reached leaves nothing."""
    floors, by_id = {floor.id for floor in encounter.map.floors}, {foe.id: foe for foe in foes}
    usable = [lead for lead in memory.leads if lead.spot.floor in floors and (lead.who is None or lead.who in by_id)]
    stale = [
        ghost for lead in usable if lead.who and (ghost := _put_at(by_id[lead.who], lead.spot)) is not by_id[lead.who]
    ]
    gone = {ghost.id for ghost in compress(stale, leads.makes_out(encounter, who, stale))}

    def reached(lead: Lead) -> bool:
        return lead.spot.floor == who.floor and distances.apart(who, lead.spot.at) <= SEARCHED_WITHIN

    kept = tuple(lead for lead in usable if lead.who not in gone and not (lead.who is None and reached(lead)))
    if len(kept) == len(memory.leads):
        return memory
    memory = memory.but(leads=kept)
    for lead in usable:
        if lead.who in gone and not reached(lead):
            memory = memory.with_lead(lead.but(who=None))
    return memory
