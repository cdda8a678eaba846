import logging
import threading
from contextlib import closing

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QDialog

from desktop.app.errors import Reporter, log_file
from desktop.canvas.renderer import Renderer
from maps.base.errors import Refusal
from tests.support.ready.fights import mid_fight

pytestmark = pytest.mark.qt_no_exception_capture


class Broken:
    label = "break"

    def run(self, step):
        step.update_encounter(name="Half done")
        raise KeyError("the missing piece")


@pytest.fixture
def said(gm):
    """The warnings over the map, with errors going where they go in the app."""
    gm.load(mid_fight().encounter)
    warnings = []
    gm.context.said.connect(lambda text, _: warnings.append(text))
    with closing(Reporter(gm.context)):
        yield warnings


def in_a_slot(gm, run):
    QTimer.singleShot(0, gm.window, run)
    gm.settle()


def test_a_broken_action_changes_nothing_and_is_told_once(gm, said):
    before = gm.encounter
    in_a_slot(gm, lambda: gm.context.perform(Broken()))
    assert gm.encounter is before and not gm.context.document.game.history.can_undo
    assert str(log_file()) in gm.reads(gm.dialog()) and "KeyError" not in gm.reads()
    assert [each for each in QApplication.topLevelWidgets() if isinstance(each, QDialog)] == [gm.dialog()]
    gm.push("OK")
    in_a_slot(gm, lambda: gm.context.perform(Broken()))
    assert gm.dialog() is None and said == ["That ran into the same error as before."]
    assert log_file().read_text().count("KeyError: 'the missing piece'") == 1


def test_an_action_that_ends_in_a_state_that_cannot_be_shown_changes_nothing(gm, said):
    class Spoiling:
        label = "spoil"

        def run(self, step):
            foe = next(each for each in step.encounter.combatants if not step.encounter.side_of(each).players)
            step.update_combatant(foe.id, character=None)

    gm.load(before := gm.encounter.but(fight=None))
    in_a_slot(gm, lambda: gm.context.perform(Spoiling()))
    assert gm.encounter is before and not gm.context.document.game.history.can_undo
    assert "An action that fails changes nothing" in gm.reads(gm.dialog())


def test_a_failing_repaint_does_not_loop(gm, said, monkeypatch):
    calls = []
    monkeypatch.setattr(Renderer, "paint", lambda *_, **__: calls.append(1) / 0)
    for _ in range(3):
        in_a_slot(gm, gm.view.update)
    gm.push("OK")
    count = len(calls)
    gm.settle()
    assert len(calls) == count >= 3 and gm.dialog() is None and not said


def test_errors_on_other_threads_and_logged_ones_share_one_message(gm, said):
    thread = threading.Thread(target=lambda: 1 / 0)
    thread.start()
    thread.join()
    logging.getLogger("desktop.table").error("The table could not be drawn.")
    gm.settle()
    gm.push("OK")
    assert gm.dialog() is None
    assert "ZeroDivisionError" in log_file().read_text() and "could not be drawn" in log_file().read_text()


def test_a_refusal_that_gets_out_is_only_a_warning(gm, said):
    def refuse():
        raise Refusal("That floor is no longer on the map.")

    in_a_slot(gm, refuse)
    assert said == ["That floor is no longer on the map."] and gm.dialog() is None and not log_file().exists()


def test_a_log_that_cannot_be_written_is_owned_up_to(gm, said):
    log_file().mkdir()
    in_a_slot(gm, lambda: 1 / 0)
    assert "could not be written" in gm.reads(gm.dialog())
