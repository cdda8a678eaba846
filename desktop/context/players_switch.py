"""A setting that one menu item turns on or off for all of the players' sides."""

from dataclasses import dataclass
from typing import Literal

from desktop.context.gm_context import GmContext
from rules.actions.combatants import SetSides


@dataclass(frozen=True)
class PlayersSwitch:
    """It counts as on while any of the players' sides has it."""

    context: GmContext
    setting: Literal["throws_dice", "miniatures"]

    def is_on(self) -> bool:
        return any(side.players and getattr(side, self.setting) for side in self.context.encounter.sides)

    def toggle(self) -> None:
        change = {self.setting: not self.is_on()}
        sides = (side.but(**change) if side.players else side for side in self.context.encounter.sides)
        self.context.perform(SetSides(tuple(sides)))
