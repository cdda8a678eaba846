"""Rehearsals side by side on the same seeds, and the search for how many foes make a fair fight."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from maps.base.errors import Refusal
from rules.dice.odds import percent
from rules.engine.systems import in_the_fight
from rules.model.encounter import Encounter
from rules.planning.alliances import alliances
from rules.planning.report import SURE, Report
from rules.planning.variants import Kind, with_count
from rules.planning.workers import Workers

MOST_OF_A_KIND = 24
_FEWEST_RUNS = 20


@dataclass(frozen=True)
class Trial:
    """One variant, and how the party fares in it."""

    label: str
    report: Report | None
    """None where there is no fight, because one side has nobody left."""
    party: frozenset[int]
    """The ids of the party's sides."""
    walkover: bool = False
    """With no fight, whether it is the party that is left."""

    @property
    def won(self) -> list[bool]:
        """Whether the party won each run."""
        if self.report is None:
            return []
        names = {alliance.name for alliance in self.report.alliances if self.party.intersection(alliance.sides)}
        return [run.winner in names for run in self.report.runs]

    @property
    def chance(self) -> float:
        return sum(won) / len(won) if (won := self.won) else float(self.walkover)

    @property
    def margin(self) -> float:
        return self.report.margin(sum(self.won)) if self.report and self.report.runs else 0.0

    @property
    def losses(self) -> float:
        """How many of the party are put out of the fight, on average."""
        risks = self.report.risks if self.report and self.report.runs else []
        return sum(risk.out for risk in risks if risk.who.side in self.party)

    def gain_over(self, other: "Trial") -> tuple[float, float] | None:
        """How much better the party's chance is here, and the margin of that. Runs are compared in pairs, by seed."""
        gains = [ours - theirs for ours, theirs in zip(self.won, other.won, strict=False)]
        if not gains:
            return None
        # Agresti and Min's interval: half a run is added to each of the four ways in which a pair can fall.
        runs = len(gains) + 2
        spread = sum(map(abs, gains)) + 1 - sum(gains) ** 2 / runs
        return sum(gains) / len(gains), SURE * math.sqrt(spread) / runs


def party_of(encounter: Encounter) -> tuple[str, frozenset[int]]:
    """The name and the sides of those whose chance is asked about: the players', or else the first in the fight."""
    found = alliances(encounter)
    if len(found) < 2:
        raise Refusal("A rehearsal needs two opposed sides, each with someone still standing.")
    players = {side.id for side in encounter.sides if side.players}
    party = next((alliance for alliance in found if players.intersection(alliance.sides)), found[0])
    return party.name, frozenset(party.sides)


@dataclass(frozen=True)
class WhatIf:
    """Rehearses variants of one encounter. Each method yields all its trials so far, several times a second."""

    workers: Workers
    encounter: Encounter
    runs: int
    seed: int
    enough: Callable[[Report], bool] | None = None

    def compare(self, variants: Sequence[tuple[str, Encounter]]) -> Iterator[tuple[Trial, ...]]:
        """Each of these labelled encounters in turn."""
        done: tuple[Trial, ...] = ()
        for label, variant in variants:
            for trial in self._trials(label, variant, self.enough):
                yield (*done, trial)
            done = (*done, trial)

    def how_many(self, search: "HowMany") -> Iterator[Mapping[int, Trial]]:
        """The numbers that the search asks for. Each is left once it is plainly above or below the chance wanted.

        The first is the fight as it stands. It is played in full, so that its figure is the one that `compare` gives.
        """
        party, done = party_of(self.encounter)[1], dict[int, Trial]()

        def settled(report: Report) -> bool:
            trial = Trial("", report, party)
            plain = len(report.runs) >= _FEWEST_RUNS and abs(trial.chance - search.chance) > trial.margin
            return plain or bool(self.enough and self.enough(report))

        while (count := search.next_count(done)) is not None:
            enough = settled if done else self.enough
            for trial in self._trials(f"{count} of {search.kind.name}", search.encounters[count], enough):
                yield done | {count: trial}
            done = done | {count: trial}

    def _trials(self, label: str, variant: Encounter, enough: Callable[[Report], bool] | None) -> Iterator[Trial]:
        party = party_of(self.encounter)[1]
        present = [not party.isdisjoint(alliance.sides) for alliance in alliances(variant)]
        if len(present) < 2 or not any(present):
            yield Trial(label, None, party, any(who.side in party for who in in_the_fight(variant)))
            return
        for report in self.workers.reports(variant, self.runs, self.seed, enough):
            yield Trial(label, report, party)


class HowMany:
    """The search for the most foes of a kind, or the fewest friends, that leave the party a given chance."""

    def __init__(self, encounter: Encounter, kind: Kind, chance: float) -> None:
        self.kind, self.chance = kind, chance
        self._party, sides = party_of(encounter)
        self._friends, self._there = kind.side in sides, len(kind.members(encounter))
        if not self._there:
            raise Refusal(f"No {kind.name} is in the fight.")
        self.encounters = [with_count(encounter, kind, count) for count in range(self._there + 1)]
        """By the number of the kind. All are made here, since people must not be placed on another thread."""
        for count in range(self._there + 1, max(MOST_OF_A_KIND, 2 * self._there) + 1):
            self.encounters.append(with_count(self.encounters[-1], kind, count))

    def next_count(self, tried: Mapping[int, Trial]) -> int | None:
        """It starts from the number that is there, doubles it until that is too many, and then halves the gap."""
        low, high = self._gap(tried)
        if high - low == 1:
            return None
        if not tried:
            return self._there
        return min(max(2 * low, 1), high - 1) if high == len(self.encounters) else (low + high) // 2

    def answer(self, tried: Mapping[int, Trial]) -> str:
        """The answer in words, once the search has ended."""
        (low, high), name, wanted = self._gap(tried), self.kind.name, percent(self.chance)
        good, bad = (high, low) if self._friends else (low, high)
        if good not in tried:
            return f"No number of {name} gives {self._party} {wanted}: with {self._told(bad, tried)}."
        found = f"{'At least' if self._friends else 'Up to'} {good} of {name}" if good else f"None of {name}"
        other = f", and with {self._told(bad, tried)}" if bad in tried else ""
        close = any(
            abs(tried[count].chance - self.chance) < tried[count].margin for count in tried.keys() & {good, bad}
        )
        doubt = " That is within the margin, so more runs could change it by one." if close else ""
        return f"{found}. With {self._told(good, tried)}{other}.{doubt}"

    def _told(self, count: int, tried: Mapping[int, Trial]) -> str:
        return f"{count or 'none'} the chance is {percent(tried[count].chance)}"

    def _gap(self, tried: Mapping[int, Trial]) -> tuple[int, int]:
        """The greatest number known to lie below the change from enough to not enough, and the least known above it."""
        below = {count for count, trial in tried.items() if (trial.chance >= self.chance) != self._friends}
        return max(below, default=-1), min(tried.keys() - below, default=len(self.encounters))
