import pytest

from rules.actions.fight import Begin
from rules.actions.movement import Move, UseDoor
from rules.engine import apply
from rules.scenes import foresight
from tests.desktop.driver import LEFT
from tests.rules.party.house import DOOR, do, house

START, DOORWAY, CORNER = (5.5, 5.5), (9.5, 5.5), (1.5, 1.5)


@pytest.fixture
def exploring():
    return do(house(), Begin(), UseDoor(1, DOOR, "open")).but(fight=None)


def rest_at(gm, qtbot, encounter, at):
    """Drags Ada there, and waits until the move has been worked out."""
    gm.load(encounter)
    gm.desk.set_mode("play")
    before = gm.encounter
    gm.drag(START, at, release=False)
    qtbot.waitUntil(lambda: any(start is before for start, _, _ in foresight._foreseen))
    return before


def test_a_move_that_was_foreseen_is_the_move_itself(gm, qtbot, exploring):
    before = rest_at(gm, qtbot, exploring, DOORWAY)
    gm.release(DOORWAY)
    assert gm.encounter is foresight._foreseen[0][2]
    assert gm.encounter == do(before, Move(1, (DOORWAY,)))
    assert gm.encounter.knowledge.memories != before.knowledge.memories


def test_resting_at_a_doorway_and_letting_go_elsewhere_shows_nothing_of_the_room(gm, qtbot, exploring):
    before = rest_at(gm, qtbot, exploring, DOORWAY)
    assert gm.encounter is before
    gm.hover(CORNER, held=LEFT)
    gm.release(CORNER)
    assert gm.encounter == do(before, Move(1, (CORNER,)))


def test_what_was_foreseen_from_another_state_is_not_used(exploring):
    move = Move(1, (DOORWAY,))
    list(foresight.foresee(exploring, move, 1))
    result = apply(exploring, move)
    foreseen = foresight.witnessed(exploring, result)
    assert foresight.witnessed(exploring, apply(exploring, move)) is foreseen
    assert foresight.witnessed(exploring.but(setup=None), result) is not foreseen


def test_a_move_that_breaks_a_rule_is_not_foreseen(exploring):
    assert list(foresight.foresee(exploring, Move(1, ((15.0, 15.0),)), 1)) == []
