"""The scripting API, which docs/scripting.md describes. Every other module is internal and may change."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from maps.base.errors import Refusal
from rules.actions.fight import Act, Begin, Pass
from rules.actions.movement import Move
from rules.battlefield import perception
from rules.battlefield.lighting.light import light_at
from rules.controller.campaign import CampaignController, at_encounter
from rules.controller.game import GameController
from rules.dice.asking import Scripted, Source
from rules.engine.apply import Action, preview, turn_of
from rules.engine.orders import Order
from rules.engine.systems import system_of
from rules.model.encounter import Combatant, Encounter
from rules.party.reach import way
from rules.planning import rehearse
from rules.saving import opening, saves

__all__ = ["Fight", "Fighter", "Refusal", "Shot", "load"]


@dataclass(frozen=True)
class Fighter:
    """A combatant: where it is, and how badly it is hurt."""

    name: str
    side: str
    at: tuple[float, float]
    harm: str
    floor: int = 1
    """Counted from 1, in the order in which the map lists its floors."""


@dataclass(frozen=True)
class Shot:
    """The facts of one attack: metres, the share of the target that is hidden, and the chance to hit."""

    distance: float
    hidden: float
    chance: float | None
    light: str = "bright"
    """The light where the target stands: "bright", "dim" or "dark"."""


@dataclass(frozen=True)
class Fight:
    """An encounter at one moment. It never changes: each action gives a new one."""

    _saved: saves.Saved

    def __repr__(self) -> str:
        return f"<Fight {self._encounter.name!r}>"

    @property
    def fighters(self) -> tuple[Fighter, ...]:
        """Everyone on the map."""
        encounter, system = self._encounter, system_of(self._encounter)
        floors = {floor.id: number for number, floor in enumerate(encounter.map.floors, 1)}
        return tuple(
            Fighter(
                who.name, encounter.side_of(who).name, who.at, system.condition(encounter, who).harm, floors[who.floor]
            )
            for who in encounter.combatants
        )

    @property
    def clock(self) -> str:
        """The time in the fight, in words. It is empty when there is no fight."""
        turn = turn_of(self._encounter)
        return turn.clock if turn else ""

    @property
    def up(self) -> tuple[str, ...]:
        """The names of those whose go it is."""
        return tuple(self._encounter.combatant(who).name for who in self._acting)

    @property
    def log(self) -> tuple[str, ...]:
        """The lines of the log, from the first."""
        return tuple(event.text for event in self._encounter.log.events())

    def shot(self, attacker: str, target: str) -> Shot:
        """The facts of a plain attack, without making it."""
        line = perception.line_to(self._encounter, self._named(attacker), self._named(target))
        shown = preview(self._encounter, self._attack(attacker, target))
        light = light_at(self._encounter, self._named(target))
        return Shot(line.distance, line.hidden, None if shown.refusal else shown.chance, light)

    def begin(self) -> "Fight":
        """Begins the fight."""
        return self._after(Begin())

    def move(self, name: str, to: tuple[float, float]) -> "Fight":
        """Walks a combatant to a point, in metres."""
        who = self._named(name)
        return self._after(Move(who.id, way(self._encounter, who, (float(to[0]), float(to[1])))[1:]))

    def attack(self, attacker: str, target: str, dice: Sequence[int | str] | None = None) -> "Fight":
        """Makes a plain attack. `dice` gives its rolls in order; without it they are rolled."""
        return self._after(Act(self._attack(attacker, target)), None if dice is None else Scripted(*dice))

    def pass_go(self) -> "Fight":
        """Ends the go of all who are up."""
        return self._after(Pass(self._acting))

    def rehearse(self, runs: int, seed: int, workers: int | None = None) -> dict[str, Any]:
        """Plays the fight out many times, and gives the report."""
        return rehearse(self._encounter, runs, seed, workers).as_json()

    def save(self, path: str | Path) -> None:
        """Writes an .enfilade file."""
        saves.save(self._saved, Path(path))

    @property
    def _encounter(self) -> Encounter:
        return self._saved.encounter

    @property
    def _acting(self) -> tuple[int, ...]:
        turn = turn_of(self._encounter)
        return turn.acting if turn else ()

    def _named(self, name: str) -> Combatant:
        found = [who for who in self._encounter.combatants if who.name == name]
        if len(found) != 1:
            raise Refusal(f"{'More than one is' if found else 'Nobody is'} called {name!r}.")
        return found[0]

    def _attack(self, attacker: str, target: str) -> Order:
        attacks = system_of(self._encounter).tactics.attacks(
            self._encounter, self._named(attacker), self._named(target)
        )
        if not attacks:
            raise Refusal(f"{attacker} has no way to attack {target}.")
        return attacks[0][1]

    def _after(self, action: Action, dice: Source | None = None) -> "Fight":
        game = GameController(self._encounter)
        control = CampaignController(game, self._saved)
        game.perform(action, dice)
        return Fight(replace(self._saved, encounter=game.encounter, campaign=control.campaign))


def load(file: str | Path, cell: float | None = None, encounter: str | None = None) -> Fight:
    """Opens an encounter, a map or a sample. `cell` is a square's size in metres, for a map that does not say.

    `encounter` names one of a campaign's encounters. Without it, the current one is opened.
    """
    return Fight(at_encounter(opening.open_file(file, cell), encounter))
