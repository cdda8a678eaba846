"""The scripting API, which docs/scripting.md describes. Every other module is internal and may change."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from maps.errors import Refusal
from rules import ground
from rules.actions.fight import Act, Begin, Pass
from rules.actions.movement import Move
from rules.asking import Scripted, Source
from rules.encounter import Combatant, Encounter
from rules.engine import Action, answered, apply, preview, turn_of
from rules.orders import Order
from rules.party.watching import witness
from rules.planning import rehearse
from rules.saving import opening, saves
from rules.scenes.parts import way
from rules.systems import system_of

__all__ = ["Fight", "Fighter", "Refusal", "Shot", "load"]


@dataclass(frozen=True)
class Fighter:
    name: str
    side: str
    at: tuple[float, float]
    harm: str


@dataclass(frozen=True)
class Shot:
    distance: float
    hidden: float
    chance: float | None


@dataclass(frozen=True)
class Fight:
    """An encounter at one moment. It never changes: each action gives a new one."""

    _saved: saves.Saved

    def __repr__(self) -> str:
        return f"<Fight {self._now.name!r}>"

    @property
    def fighters(self) -> tuple[Fighter, ...]:
        now, system = self._now, system_of(self._now)
        return tuple(
            Fighter(each.name, now.side_of(each).name, each.at, system.status(now, each).harm)
            for each in now.combatants
        )

    @property
    def clock(self) -> str:
        turn = turn_of(self._now)
        return turn.clock if turn else ""

    @property
    def up(self) -> tuple[str, ...]:
        return tuple(self._now.combatant(who).name for who in self._acting)

    @property
    def log(self) -> tuple[str, ...]:
        return tuple(event.text for event in self._now.log.events())

    def shot(self, attacker: str, target: str) -> Shot:
        line = ground.line(self._now, self._named(attacker), self._named(target))
        shown = preview(self._now, self._attack(attacker, target))
        return Shot(line.distance, line.hidden, None if shown.refusal else shown.chance)

    def begin(self) -> "Fight":
        return self._after(Begin())

    def move(self, name: str, to: tuple[float, float]) -> "Fight":
        who = self._named(name)
        return self._after(Move(who.id, way(self._now, who, (float(to[0]), float(to[1])))[1:]))

    def attack(self, attacker: str, target: str, dice: Sequence[int | str] | None = None) -> "Fight":
        return self._after(Act(self._attack(attacker, target)), None if dice is None else Scripted(*dice))

    def pass_go(self) -> "Fight":
        return self._after(Pass(self._acting))

    def rehearse(self, runs: int, seed: int, workers: int | None = None) -> dict[str, Any]:
        return rehearse(self._now, runs, seed, workers).as_json()

    def save(self, path: str | Path) -> None:
        saves.save(self._saved, Path(path))

    @property
    def _now(self) -> Encounter:
        return self._saved.encounter

    @property
    def _acting(self) -> tuple[int, ...]:
        turn = turn_of(self._now)
        return turn.acting if turn else ()

    def _named(self, name: str) -> Combatant:
        found = [each for each in self._now.combatants if each.name == name]
        if len(found) != 1:
            raise Refusal(f"{'More than one is' if found else 'Nobody is'} called {name!r}.")
        return found[0]

    def _attack(self, attacker: str, target: str) -> Order:
        attacks = system_of(self._now).tactics.attacks(self._now, self._named(attacker), self._named(target))
        if not attacks:
            raise Refusal(f"{attacker} has no way to attack {target}.")
        return attacks[0][1]

    def _after(self, action: Action, dice: Source | None = None) -> "Fight":
        result = answered(apply(self._now, action, dice))
        return Fight(replace(self._saved, encounter=witness(self._now, result.encounter, result.events)))


def load(file: str | Path, cell: float | None = None) -> Fight:
    return Fight(opening.open_file(file, cell))
