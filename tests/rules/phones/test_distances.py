"""A move has one length, on the phone's card, on the table and in the log."""

import pytest

from rules.actions.fight import Begin, Pass
from rules.actions.movement import Move
from rules.engine.system_names import NAMES
from rules.engine.systems import system_of
from rules.phones.joining import PhoneList
from rules.phones.shared_actions import walk
from rules.phones.standpoint import Standpoint
from rules.scenes.table import table_scene
from tests.support.play import acting, as_gm
from tests.support.ready.house import house

ADA = 1


def left(encounter):
    return round(system_of(encounter).allowance(encounter, encounter.combatant(ADA)).left, 1)


@pytest.mark.parametrize("system", NAMES)
def test_every_figure_for_a_move_agrees(system):
    start = as_gm(house(system), Begin())
    while ADA not in acting(start):
        start = as_gm(start, Pass(acting(start)))

    # A first step of an odd length leaves a fraction, which the second may round either way.
    for hundredths in range(1, 10):
        now, to = as_gm(start, Move(ADA, ((5.5 + hundredths / 100, 5.5),))), (4.5, 4.5)
        proposal = walk(Standpoint.of(now, ADA, PhoneList().numbers), to)
        after, shown = as_gm(now, proposal.action), proposal.card.title.removeprefix("Move ")
        (dragged,) = (each.label for each in table_scene(now, 1, dragging=(ADA, to)).figures if each.role == "path")
        logged = next(event.text for event in after.log.newest_first() if event.kind == "move")
        assert (dragged, logged) == (shown, f"Ada moves {shown}.")
        assert f"{left(now) - left(after):.1f} m" == shown
