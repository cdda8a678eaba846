"""The table as a plain window on the only display."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtTest import QSignalSpy, QTest
from PySide6.QtWidgets import QDoubleSpinBox

from desktop.base import settings
from desktop.canvas.layers.fog import FogMask
from desktop.table.profile import SQUARE_ON, Profile
from desktop.table.renderer import TableRenderer
from desktop.table_control import controller
from desktop.table_control.hardware.displays import Displays
from rules.actions.combatants import Add
from rules.actions.fight import Begin
from rules.actions.movement import Move, UseDoor
from rules.party.sight import in_sight
from tests.desktop.table_control.looking import back_to_the_map, pixels
from tests.support.play import as_gm
from tests.support.ready.house import ATTIC, DOOR, STORE, house
from tests.support.stage import ready_made

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def live(gm, commands):
    """At true scale, 30 pixels to the square."""
    display = commands.controller.display
    display.set_profile(Profile(width=display.display_size.width(), square=30))
    gm.key("T")
    gm.push("OK", gm.dialog())
    back_to_the_map(gm)
    gm.key("T")
    return commands


def test_one_display_gets_a_plain_window_and_a_warning(gm, commands):
    gm.key("B")
    assert "The table is off" in gm.reads()
    gm.key("T")
    assert "If a TV mirrors this one" in gm.reads(gm.dialog())
    assert not commands.controller.display.window.isFullScreen()
    assert gm.find("Table: blank")
    assert not pixels(gm, commands).any()
    commands.controller.display.window.close()
    assert gm.find("Table: off")


def test_the_top_bar_offers_the_next_step(gm, commands):
    for state, step in (("off", "Open the table\tT"), ("blank", "Go live\tT")):
        gm.push(f"Table: {state}")
        gm.choose(step)
        if gm.dialog():
            gm.push("OK", gm.dialog())
    assert gm.find("Table: live")


def test_blank_and_freeze(gm, live):
    before = pixels(gm, live)
    assert before.any()
    gm.key("F")
    gm.click_door(DOOR)
    assert gm.find("Table: frozen")
    assert np.array_equal(pixels(gm, live), before)
    gm.key("B")
    assert not pixels(gm, live).any()
    gm.key("B")
    assert np.array_equal(pixels(gm, live), before)
    gm.key("F")
    assert not np.array_equal(pixels(gm, live), before)


def test_the_overview_returns_to_the_same_pixel(gm, live):
    before = pixels(gm, live)
    gm.key("O")
    assert not np.array_equal(pixels(gm, live), before)
    gm.key("O")
    assert np.array_equal(pixels(gm, live), before)


def test_it_stays_put(gm, live):
    before, framing = pixels(gm, live), gm.context.document.framing
    gm.click((8.5, 15.5))
    gm.key("+")
    window = live.controller.display.window
    QTest.mousePress(window, LEFT, pos=QPoint(50, 50))
    QTest.mouseRelease(window, LEFT, pos=QPoint(200, 200))
    assert np.array_equal(pixels(gm, live), before)
    for action in (Begin(), Move(1, ((1.5, 18.5),)), Move(2, ((1.5, 19.5),))):
        gm.context.perform(action, anyway=True)
        gm.settle()
        assert live.controller.table_frame().centre == framing.centre
    for _ in range(3):
        gm.key("Ctrl+Z")
    assert np.array_equal(pixels(gm, live), before)


def test_a_cancelled_drag_reveals_nothing(gm, live):
    gm.begin_fight()
    before, knowledge = pixels(gm, live), gm.encounter.knowledge
    gm.drag((5.5, 5.5), (4, 10), (1.5, 17.5), release=False)
    assert not np.array_equal(pixels(gm, live), before)
    gm.key("Esc")
    assert gm.encounter.knowledge is knowledge
    assert np.array_equal(pixels(gm, live), before)


def test_dragging_the_rectangle_moves_it_by_whole_squares_outside_undo(gm, live):
    x, y = gm.context.document.framing.centre
    gm.push("Move the table")
    gm.drag((8, 8), (9, 8), (11.3, 8.2))
    assert gm.context.document.framing.centre == pytest.approx((x + 3, y))
    assert "Shift the miniatures 3 squares left." in gm.reads()
    assert live.controller.table_frame().notice == "Shift the miniatures 3 squares left."
    assert not gm.context.document.game.history.can_undo
    gm.drag((8, 8), (12, 12), release=False)
    gm.key("Esc")
    gm.release((12, 12))
    assert gm.context.document.framing.centre == pytest.approx((x + 3, y))
    gm.push("Centre on the party")
    assert gm.context.document.framing.centre == pytest.approx((x, 7), abs=1)


def test_the_gm_chooses_the_floor(gm, live):
    start = house()
    gm.load(start.but(map=start.map.but(floors=(*start.map.floors, start.map.floors[0].but(id=2, name="Roof")))))
    gm.key("T")
    gm.look_at_floor("Roof")
    assert pixels(gm, live).any()
    gm.choose("Table", "Show this floor on the table")
    assert 0 < (pixels(gm, live) > 0).mean() < 0.1, "only the inset of the party's floor shows"
    gm.choose("Table", "Inset the party's other floor")
    assert not pixels(gm, live).any()


def test_opening_a_fight_blanks_the_table_and_then_shows_where_miniatures_go(gm, live):
    frames = []
    gm.context.document.opened.connect(lambda: frames.append(pixels(gm, live)))
    gm.load(as_gm(house(), Begin()))
    assert not frames[0].any() and not pixels(gm, live).any()
    gm.key("T")
    frame = live.controller.table_frame()
    assert frame.notice == "Stand each miniature in its ring."
    assert [each.centre for each in frame.scene.figures if each.role == "ping"] == [
        each.at for each in gm.encounter.combatants
    ]
    gm.context.perform(Move(1, ((5.5, 4.5),)), anyway=True)
    assert not live.controller.table_frame().notice


@pytest.mark.parametrize(("owner", "name"), [(controller, "table_scene"), (TableRenderer, "draw")])
def test_an_error_leaves_the_last_good_frame(gm, live, monkeypatch, caplog, owner, name):
    before = pixels(gm, live)
    with monkeypatch.context() as patch:
        patch.setattr(owner, name, lambda *_, **__: 1 / 0)
        gm.click_door(DOOR)
        assert np.array_equal(pixels(gm, live), before)
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


def test_fog_that_cannot_be_painted_leaves_the_table_black(gm, live, monkeypatch, caplog):
    assert pixels(gm, live).any()
    with monkeypatch.context() as patch:
        patch.setattr(FogMask, "draw", lambda *_: 1 / 0)
        assert not pixels(gm, live).any()
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()
    gm.click_door(DOOR)
    assert pixels(gm, live).any()


class Paints(QObject):
    """Counts the times that a window is painted."""

    def __init__(self, window):
        super().__init__(window)
        self.count = 0
        window.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.count += 1
        return False


def test_nothing_is_painted_unless_the_scene_differs(gm, live):
    gm.choose("View", "Less motion")
    paints = Paints(live.controller.display.window)
    gm.hover((3, 3))
    gm.select(3)
    assert paints.count == 0

    # Two actions that come before the next frame share it.
    refreshes = QSignalSpy(live.controller.refreshed)
    gm.context.perform(UseDoor(1, DOOR, "open"))
    gm.context.perform(Begin())
    gm.settle()
    assert (refreshes.count(), paints.count) == (1, 1)


def test_rooms_and_the_brush(gm, live):
    gm.choose("Table", "Fog: by hand")
    gm.push("Fog")
    gm.click(STORE)
    assert in_sight(gm.encounter, 1, (19, 9))
    gm.push("Reveal brush")
    gm.drag((12, 15), ATTIC, (18, 15))
    assert in_sight(gm.encounter, 1, (17, 16)) and not in_sight(gm.encounter, 1, (17, 18))
    gm.push("Hide brush")
    gm.click(STORE)
    assert not in_sight(gm.encounter, 1, STORE)
    gm.key("Ctrl+Z")
    assert in_sight(gm.encounter, 1, STORE)


def test_fog_through_the_selected_character(gm, live):
    gm.click((8.5, 15.5))
    gm.choose("Table", "Fog: the selected character's sight")
    assert "Select one of the players' combatants first." in gm.reads()
    gm.select(2)
    gm.choose("Table", "Fog: the selected character's sight")
    gm.choose("Table", "Only what they face")
    knowledge = gm.encounter.knowledge
    assert (knowledge.mode, knowledge.viewer, knowledge.by_facing) == ("one", 2, True)


def test_drawing_and_rubbing_out(gm, live):
    before = pixels(gm, live)
    gm.push("Draw for the players")
    gm.push("Red")
    gm.drag((2, 7), (3, 8), (8, 8))
    assert [stroke.colour for stroke in gm.floor.strokes] == ["#ff6b5e"]
    assert not np.array_equal(pixels(gm, live), before)
    gm.push("Eraser")
    gm.drag((7, 7), (7, 9))
    assert np.array_equal(pixels(gm, live), before)


def test_a_ping_shows_and_fades(gm, live, held_clock):
    before = pixels(gm, live)
    gm.hover((3, 10))
    gm.key("P")
    assert not np.array_equal(pixels(gm, live), before)
    gm.wait(1)
    assert not np.array_equal(pixels(gm, live), before)
    gm.wait(1.5)
    assert np.array_equal(pixels(gm, live), before)


def test_the_preview_shows_the_picture_while_the_table_is_off(gm, commands):
    gm.key("Ctrl+Shift+P")
    before = commands.preview.picture.grab().toImage()
    assert "The table is off" in gm.reads(commands.preview)
    gm.click_door(DOOR)
    gm.settle()
    assert commands.preview.picture.grab().toImage() != before
    gm.choose("Table", "Preview")
    assert commands.preview is None


def test_corners_drag_but_never_cross_and_cancel_takes_it_back(gm, live):
    gm.key("Ctrl+T")
    picture, display = live.setup.picture, live.controller.display
    start = picture.corner(0).toPoint()
    QTest.mousePress(picture, LEFT, pos=start)
    QTest.mouseMove(picture, start + QPoint(30, 20))
    pulled = display.profile.corners
    assert pulled[0] == pytest.approx((30 / picture.box.width(), 20 / picture.box.height()), abs=0.02)
    QTest.mouseMove(picture, picture.corner(2).toPoint())
    QTest.mouseRelease(picture, LEFT)
    assert display.profile.corners == pulled
    assert "The corners may not cross." in gm.reads(live.setup)
    gm.push("Cancel", live.setup)
    assert display.profile.corners == SQUARE_ON


def test_the_set_up_is_remembered(gm, live):
    gm.key("Ctrl+T")
    setup = live.setup
    gm.push("Turn map", setup)
    gm.push("Turn labels", setup)
    gm.push("Turn labels", setup)
    for name, text in (("Left margin", "12"), ("Width", "90,0")):
        box = gm.find(name, QDoubleSpinBox, setup)
        box.setFocus()
        box.selectAll()
        QTest.keyClicks(box, text)
        QTest.keyClick(box, Qt.Key.Key_Return)
    gm.push("Longer", setup)
    gm.push("Done", setup)
    (profile,) = settings.recall("table/displays", Displays()).profiles.values()
    assert (profile.turns, profile.label_turns, profile.margins) == (1, 2, (12, 0, 0, 0))
    assert profile.width == pytest.approx(900 / 1.001)


def test_selecting_and_dragging_an_unseen_sniper_changes_no_pixel(gm, live):
    gm.begin_fight()
    before = pixels(gm, live)
    gm.context.perform(Add((ready_made("fnff", "Sniper", STORE, 2),)))
    gm.select(4)
    assert np.array_equal(pixels(gm, live), before)
    gm.drag(STORE, (13, 5), (6, 6), release=False)
    assert gm.context.dragging
    assert np.array_equal(pixels(gm, live), before)


def test_of_those_who_share_a_go_the_selected_one_has_the_reach(gm, live):
    start = as_gm(house(), Add((ready_made("fnff", "Sniper", ATTIC, 2),)))
    gm.load(
        as_gm(
            start.with_combatants(*(each.but(character=each.character.but(ref=9)) for each in start.combatants)),
            Begin(),
        )
    )
    gm.key("T")

    def shown_with(who):
        gm.select(who)
        return pixels(gm, live)

    ada, bo, sniper = shown_with(1), shown_with(2), shown_with(4)
    assert not np.array_equal(ada, bo)
    assert np.array_equal(bo, sniper)
