"""Changes to an encounter that a GM might try before the game: "Lights out", "No Sniper", "2 more of Guard"."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice
from typing import get_args

from maps.model.map import LightLevel
from rules.actions.combatants import Add, Remove
from rules.actions.stealth.guards import SetAlertness
from rules.battlefield import bodies
from rules.engine.apply import play
from rules.engine.systems import in_the_fight
from rules.model.briefing import NERVES, TASKS, Nerve, Task
from rules.model.encounter import Combatant, Encounter
from rules.stealth.ambush import is_off_guard

_MORE = (1, 2, 4)
_SIDE_ORDERS: tuple[Task, ...] = ("fight", "hold", "advance")


@dataclass(frozen=True)
class Alteration:
    """One change. It leaves alone an encounter that no longer has what it names."""

    group: str
    label: str
    make: Callable[[Encounter], Encounter]


@dataclass(frozen=True)
class Variant:
    """An encounter with some changes, or with none."""

    alterations: tuple[Alteration, ...] = ()

    @property
    def label(self) -> str:
        return "; ".join(alteration.label for alteration in self.alterations) or "As it stands"

    def of(self, encounter: Encounter) -> Encounter:
        for alteration in self.alterations:
            encounter = alteration.make(encounter)
        return encounter


@dataclass(frozen=True)
class Kind:
    """Those of one side whose names differ only in a number, as "Guard 1" and "Guard 2" do."""

    name: str
    side: int

    def members(self, encounter: Encounter) -> list[Combatant]:
        return [who for who in in_the_fight(encounter) if kind_of(who) == self]


def kind_of(who: Combatant) -> Kind:
    return Kind(re.sub(r"\s+[0-9]+$", "", who.name), who.side)


def kinds(encounter: Encounter) -> list[Kind]:
    """Each kind that is in the fight: the GM's before the players', and the most numerous first."""
    people = sorted(in_the_fight(encounter), key=lambda who: encounter.side_of(who).players)
    found = dict.fromkeys(map(kind_of, people))
    players = {side.id for side in encounter.sides if side.players}
    return sorted(found, key=lambda kind: (kind.side in players, -len(kind.members(encounter))))


def with_count(encounter: Encounter, kind: Kind, count: int) -> Encounter:
    """The encounter with so many of a kind. The last placed go first, and each newcomer stands by one of the others."""
    members = kind.members(encounter)
    if count < len(members):
        return play(encounter, Remove(tuple(who.id for who in members[max(count, 0) :])))
    for model in islice(cycle(members), count - len(members)):
        newcomer = model.but(id=0, riding=None)
        encounter = play(encounter, Add((newcomer.but(at=bodies.free_spot(encounter, newcomer)),)))
    return encounter


def alterations(encounter: Encounter) -> Iterator[Alteration]:
    """Every change that would make a difference to this encounter."""
    lights: tuple[tuple[str, LightLevel], ...] = (("Lights out", "dark"), ("Dim light", "dim"), ("Daylight", "bright"))
    for label, level in lights:
        if _lit(level, encounter).map != encounter.map:
            yield Alteration("Light", label, partial(_lit, level))
    for kind in kinds(encounter):
        there = len(kind.members(encounter))
        for fewer in (number for number in _MORE if number < there):
            yield Alteration("Fewer", f"{fewer} fewer of {kind.name}", partial(_more, kind, -fewer))
        yield Alteration("Without", f"No {kind.name}", partial(with_count, kind=kind, count=0))
        for more in _MORE if there > 1 else _MORE[:1]:
            yield Alteration("More", f"{more} more of {kind.name}", partial(_more, kind, more))
    for side in encounter.sides:
        people = [who for who in in_the_fight(encounter) if who.side == side.id]
        yield from _briefings(side.id, side.name, people)
    if any(map(is_off_guard, in_the_fight(encounter))):
        yield Alteration("Guards", "Guards already alert", _alerted)
    if encounter.reserves:
        yield Alteration("Guards", "No reinforcements", lambda state: state.but(reserves=()))


def _alerted(encounter: Encounter) -> Encounter:
    return play(encounter, SetAlertness(tuple(who.id for who in encounter.combatants if who.watch), "alert"))


def _briefings(side: int, name: str, people: Sequence[Combatant]) -> Iterator[Alteration]:
    for task in _SIDE_ORDERS:
        if any(who.briefing.task != task for who in people):
            yield Alteration("Orders", f"{name}: {TASKS[task].lower()}", partial(_briefed, side, task=task))
    for nerve in get_args(Nerve):
        if any(who.briefing.nerve != nerve for who in people):
            yield Alteration("Nerve", f"{name}: {NERVES[nerve].lower()}", partial(_briefed, side, nerve=nerve))


def _more(kind: Kind, more: int, encounter: Encounter) -> Encounter:
    return with_count(encounter, kind, len(kind.members(encounter)) + more)


def _briefed(side: int, encounter: Encounter, **changes: object) -> Encounter:
    people = (who for who in encounter.combatants if who.side == side)
    return encounter.with_combatants(*(who.but(briefing=who.briefing.but(**changes)) for who in people))


def _lit(level: LightLevel, encounter: Encounter) -> Encounter:
    """The same light everywhere. In the dark the lamps are off too, but not those that people carry."""
    floors = (
        floor.but(
            ambient=level,
            areas=tuple(area for area in floor.areas if area.kind != "light"),
            lamps=tuple(lamp.but(on=lamp.on and level != "dark") for lamp in floor.lamps),
        )
        for floor in encounter.map.floors
    )
    return encounter.but(map=encounter.map.but(floors=tuple(floors)))
