"""An action is shown happening on both displays, and neither the rules nor the GM wait for it."""

from itertools import pairwise

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtTest import QTest

from desktop.base.scheduler import scheduler
from desktop.canvas.effects.frames import FrameClock
from desktop.canvas.renderer import Renderer
from desktop.table.profile import Profile
from desktop.table_control.hardware.displays import WINDOW
from rules.actions.movement import UseDoor
from rules.model.events import Strike
from rules.model.view import Ring
from tests.support.ready.effects import Staged, felling

ADA, BO, THUG = 1, 2, 3
GOAL = (5.5, 9.5)


@pytest.fixture
def table(gm, commands, held_clock):
    controller = commands.controller
    controller.display.open(WINDOW)
    controller.display.set_profile(Profile(scale_by="fit"))
    controller.go_live()
    gm.window.activateWindow()
    gm.settle()
    return controller.display.window


def walk(gm):
    gm.drag(gm.encounter.combatant(ADA).at, GOAL)
    assert gm.encounter.combatant(ADA).at == GOAL


def playing(*displays):
    return [display.findChild(FrameClock).is_running for display in displays]


def picture(display):
    return display.grab().toImage()


class Paints(QObject):
    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


def test_a_walk_plays_on_both_displays_after_the_rules_have_done_and_then_nothing_runs(gm, table):
    walk(gm)
    seen = [[], []]
    for _ in range(4):
        assert playing(gm.view, table) == [True, True]
        for pictures, display in zip(seen, (gm.view, table), strict=True):
            pictures.append(picture(display))
        gm.wait(0.12)
    assert all(one != other for pictures in seen for one, other in pairwise(pictures))

    gm.wait(0.6)
    assert playing(gm.view, table) == [False, False]
    paints = Paints()
    for display in gm.view, table:
        display.installEventFilter(paints)
    gm.wait(5)
    assert paints.count == 0


@pytest.mark.parametrize(
    "press",
    [
        lambda gm: QTest.keyClick(gm.window.windowHandle(), Qt.Key.Key_Control),
        lambda gm: gm.click(GOAL),
        lambda gm: gm.key("Ctrl+Z"),
    ],
    ids=["a key", "a click", "undo"],
)
def test_any_input_skips_to_the_end(gm, table, press):
    walk(gm)
    gm.wait(0.1)
    press(gm)
    gm.settle()
    assert playing(gm.view, table) == [False, False]
    skipped = picture(gm.view), picture(table)
    gm.wait(2)
    assert (picture(gm.view), picture(table)) == skipped


def test_moving_the_pointer_does_not_skip(gm, table):
    walk(gm)
    gm.hover((7, 7))
    assert playing(gm.view, table) == [True, True]


def test_less_motion_shows_the_result_at_once(gm, table):
    gm.choose("View", "Less motion")
    before = picture(table)
    walk(gm)
    assert playing(gm.view, table) == [False, False]
    assert picture(table) != before


@pytest.mark.parametrize("key", ["F", "B"], ids=["frozen", "blank"])
def test_what_happens_while_the_table_is_not_live_is_never_played_there(gm, table, key):
    gm.key(key)
    walk(gm)
    assert playing(gm.view, table) == [True, False]
    gm.key(key)
    gm.select(BO)
    assert playing(table) == [False]


def test_blood_is_switched_off_and_marks_are_cleared_from_the_menus(gm, table):
    gm.context.perform(Staged(ADA, THUG, Strike(form="shot", hits=1), felling(gm.encounter, THUG)))
    gm.settle()
    gm.wait(2)
    bloody = picture(gm.view), picture(table)
    gm.choose("View", "Blood")
    clean = picture(gm.view), picture(table)
    assert all(one != other for one, other in zip(bloody, clean, strict=True))
    gm.choose("View", "Blood")
    assert (picture(gm.view), picture(table)) == bloody
    gm.choose("Fight", "Clear the fight's marks")
    assert gm.encounter.marks == ()
    cleared = picture(gm.view), picture(table)
    gm.choose("View", "Blood")
    assert (picture(gm.view), picture(table)) == cleared


def first_frame(gm, monkeypatch, act):
    """The scene that the GM's map draws in the turn of the event loop after an input, before any stage has run."""
    drawn, compose = [], Renderer.compose

    def note(renderer, scene, *arguments, **options):
        drawn.extend([scene] if scene.for_gm else [])
        return compose(renderer, scene, *arguments, **options)

    monkeypatch.setattr(Renderer, "compose", note)
    with monkeypatch.context() as hasty:
        hasty.setattr(gm, "settle", lambda: None)
        act()
    scheduler().advance(0)
    QCoreApplication.processEvents()
    assert gm.context.document.game.is_learning
    return drawn[-1], drawn


def token(scene, who):
    return next(token for token in scene.tokens if token.id == who)


def rings(scene):
    return [figure.centre for figure in scene.figures if isinstance(figure, Ring) and figure.role == "path"]


def test_a_walkers_true_place_is_ringed_from_the_first_frame_until_he_is_there(gm, table, monkeypatch):
    start = gm.encounter.combatant(ADA).at
    first, drawn = first_frame(gm, monkeypatch, lambda: walk(gm))
    assert (token(first, ADA).at, rings(first)) == (start, [GOAL])
    gm.settle()
    assert gm.view.is_playing and rings(drawn[-1]) == [GOAL]
    gm.wait(2)
    assert (token(drawn[-1], ADA).at, rings(drawn[-1])) == (GOAL, [])


def test_a_key_before_the_walk_has_begun_shows_its_end(gm, table, monkeypatch):
    _, drawn = first_frame(gm, monkeypatch, lambda: walk(gm))
    QTest.keyClick(gm.window.windowHandle(), Qt.Key.Key_Control)
    gm.settle()
    assert playing(gm.view, table) == [False, False]
    assert (token(drawn[-1], ADA).at, rings(drawn[-1])) == (GOAL, [])


def test_the_first_frame_has_the_door_as_it_ends_up(gm, table, monkeypatch):
    door = next(wall for wall in gm.floor.walls if wall.door == "closed")
    first, _ = first_frame(gm, monkeypatch, lambda: gm.context.perform(UseDoor(gm.floor.id, door.id, "open")))
    assert door.but(door="open") in first.floor.walls


def test_nobody_falls_before_the_shot_has_landed(gm, table, monkeypatch):
    shot = Staged(ADA, THUG, Strike(form="shot", hits=1), felling(gm.encounter, THUG))
    first, drawn = first_frame(gm, monkeypatch, lambda: gm.context.perform(shot))
    assert token(first, THUG).harm == "unhurt"
    gm.settle()
    assert token(drawn[-1], THUG).harm in ("out", "dead")
