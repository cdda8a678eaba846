"""A combatant's standing order, what a side fights for, and what it knows of its foes, as they are saved."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field

from maps.base.frozen import Frozen
from maps.base.limits import COMBATANTS
from maps.editing.scaling import scaled_point
from maps.model.map import Id, Point

Task: TypeAlias = Literal["fight", "hold", "guard", "advance", "go_to", "flee"]
Nerve: TypeAlias = Literal["fearless", "brave", "steady", "shaky"]
GoalKind: TypeAlias = Literal["defeat", "reach", "escape", "hold_out", "take_down"]
GivenUp: TypeAlias = Literal["", "fled", "surrendered"]

TASKS: dict[Task, str] = {
    "fight": "Fight freely",
    "hold": "Hold",
    "guard": "Guard this",
    "advance": "Advance",
    "go_to": "Get to there",
    "flee": "Flee",
}
NERVES: dict[Nerve, str] = {"fearless": "Fearless", "brave": "Brave", "steady": "Steady", "shaky": "Shaky"}
GOALS: dict[GoalKind, str] = {
    "defeat": "being the last in the fight",
    "reach": "getting anyone to a spot…",
    "escape": "getting everyone to a spot…",
    "hold_out": "holding out for",
    "take_down": "taking down",
}
GOAL_RADIUS = 3.75
"""Whoever is within this many bases of a goal's spot has reached it: 3 m for a person."""
GUARDED = 7.5
"""How many bases a guard strays from what it guards."""

MOST_NOISES = 4
MOST_SEARCHED = 200
MOST_TURNS = 1000


class Spot(Frozen):
    """A point on a floor."""

    floor: Id
    at: Point

    def scaled(self, factors: Point) -> Self:
        return self.but(at=scaled_point(self.at, factors))


class Briefing(Frozen):
    """A combatant's standing order and nerve, which the tactics follow."""

    task: Task = "fight"
    spot: Spot | None = None
    """What to guard, or where to go."""
    nerve: Nerve = "fearless"

    def scaled(self, factors: Point) -> Self:
        return self.but(spot=self.spot.scaled(factors)) if self.spot else self


class Goal(Frozen):
    """How a side can win, besides being the last in the fight."""

    kind: GoalKind = "defeat"
    spot: Spot | None = None
    """Where one of the side must get to for "reach", and all who are left for "escape"."""
    turns: Annotated[int, Field(ge=1, le=MOST_TURNS)] = 5
    """How long it must "hold_out"."""
    who: Id | None = None
    """Whom it must "take_down"."""

    def scaled(self, factors: Point) -> Self:
        return self.but(spot=self.spot.scaled(factors)) if self.spot else self


class Lead(Frozen):
    """Where a side last saw or heard a foe, or heard a noise."""

    spot: Spot
    who: Id | None = None
    """None for a noise that could be anyone."""
    heard: bool = False


class SideMemory(Frozen):
    """What one side knows of where its foes are."""

    side: Id
    leads: Annotated[tuple[Lead, ...], Field(max_length=COMBATANTS + MOST_NOISES)] = ()
    """One at most for each foe, and the latest few noises. The newest is last."""
    searched: Annotated[tuple[Spot, ...], Field(max_length=MOST_SEARCHED)] = ()
    """Where it has looked round and found nobody, since its last lead."""

    def with_lead(self, lead: Lead) -> Self:
        """The memory with this as its newest lead. A new lead begins the search afresh."""
        kept = [old for old in self.leads if old != lead and (old.who is None or old.who != lead.who)]
        noises = [old for old in (*kept, lead) if old.who is None]
        return self.but(leads=(*(old for old in kept if old not in noises[:-MOST_NOISES]), lead), searched=())

    def scaled(self, factors: Point) -> Self:
        return self.but(leads=tuple(lead.but(spot=lead.spot.scaled(factors)) for lead in self.leads), searched=())
