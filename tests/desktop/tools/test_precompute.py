import pytest

from desktop.tools import token_drag
from rules.actions.fight import Begin
from rules.actions.movement import Move, UseDoor
from tests.support.driver import LEFT
from tests.support.play import as_gm
from tests.support.ready.house import DOOR, house

START, DOORWAY, CORNER = (5.5, 5.5), (9.5, 5.5), (1.5, 1.5)


@pytest.fixture
def exploring():
    return as_gm(house(), Begin(), UseDoor(1, DOOR, "open")).but(fight=None)


def rest_at(gm, qtbot, encounter, at):
    """Drags Ada there, and waits until the move has been worked out."""
    gm.load(encounter)
    gm.context.set_mode("play")
    before = gm.encounter
    gm.drag(START, at, release=False)
    qtbot.waitUntil(lambda: gm.context.document.game.precomputed is not None)
    return before


def test_a_move_that_was_precomputed_is_the_move_itself(gm, qtbot, exploring):
    before = rest_at(gm, qtbot, exploring, DOORWAY)
    precomputed = gm.context.document.game.precomputed
    gm.release(DOORWAY)
    assert gm.encounter is precomputed
    assert gm.encounter == as_gm(before, Move(1, (DOORWAY,)))
    assert gm.encounter.knowledge.memories != before.knowledge.memories


def test_resting_at_a_doorway_and_letting_go_elsewhere_shows_nothing_of_the_room(gm, qtbot, exploring):
    before = rest_at(gm, qtbot, exploring, DOORWAY)
    assert gm.encounter is before
    gm.hover(CORNER, held=LEFT)
    gm.release(CORNER)
    assert gm.encounter == as_gm(before, Move(1, (CORNER,)))


def test_a_path_is_judged_once_for_each_square_that_the_pointer_enters(gm, exploring, monkeypatch):
    gm.load(exploring)
    gm.context.set_mode("play")
    ends, figures = [], token_drag.path_figures
    monkeypatch.setattr(token_drag, "path_figures", lambda *given: ends.append(given[-1][-1]) or figures(*given))
    gm.drag(START, CORNER, (1.6, 1.4), (1.4, 1.6), DOORWAY, release=False)
    assert ends == [CORNER, DOORWAY]
