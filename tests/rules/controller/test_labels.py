"""What an action is called in the undo list, and so in the recovery list."""

from dataclasses import dataclass

from rules.actions.fight import Begin
from rules.actions.movement import Move
from rules.controller.game import GameController, PendingAction
from tests.support.play import as_gm
from tests.support.ready.effects import felling
from tests.support.ready.house import house

ADA, BO, THUG = 1, 2, 3


@dataclass(frozen=True)
class Skirmish:
    """A move, and then shots: each is by whom, at whom, and the sheet that it leaves."""

    shots: tuple
    label = "go"

    def run(self, step):
        Move(ADA, ((7.5, 5.5),)).run(step)
        for who, target, sheet in self.shots:
            text = f"{step[who].name} fires at {step[target].name}."
            step.log("attack", text, actor=who, target=target, act="Someone fires")
            if sheet:
                step.update_combatant(target, character=sheet)
                step.log("wound", "A wound.", target=target)


def label(*shots):
    game = GameController(as_gm(house(), Begin()))
    if not game.attempt(PendingAction(Skirmish(shots))):
        game.overrule()
    return game.history.undo_label


def test_a_step_is_named_by_what_mattered_most():
    assert label() == "Ada moves 2.0 m"
    assert label((ADA, THUG, None), (THUG, BO, None)) == "Ada fires at Thug"
    assert label((ADA, THUG, None), (THUG, BO, felling(house(), BO))) == "Thug fires at Bo; Bo goes down"
