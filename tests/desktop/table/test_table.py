"""The table as a plain window on the only display."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDoubleSpinBox

from desktop import settings
from desktop.canvas.veil import Dark
from desktop.projection import projector
from desktop.projection.displays import Displays
from desktop.table.picture import Composer
from desktop.table.profile import SQUARE_ON, Profile
from rules.actions.cast import Add
from rules.actions.fight import Begin
from rules.actions.movement import Move, UseDoor
from rules.party.watching import in_sight
from tests.desktop.table.looking import back_to_the_map, pixels
from tests.rules.party.house import ATTIC, DOOR, STORE, do, house, person

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def live(gm, board):
    """At true scale, 30 pixels to the square."""
    outlet = board.projector.outlet
    outlet.set_profile(Profile(width=outlet.display_size.width(), square=30))
    gm.key("T")
    gm.push("OK", gm.dialog())
    back_to_the_map(gm)
    gm.key("T")
    return board


def test_one_display_gets_a_plain_window_and_a_warning(gm, board):
    gm.key("B")
    assert "The table is off" in gm.reads()
    gm.key("T")
    assert "If a TV mirrors this one" in gm.reads(gm.dialog())
    assert not board.projector.outlet.window.isFullScreen()
    assert gm.find("Table: blank")
    assert not pixels(gm, board).any()
    board.projector.outlet.window.close()
    assert gm.find("Table: off")


def test_the_top_bar_offers_the_next_step(gm, board):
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
    gm.desk.perform(UseDoor(1, DOOR, "open"))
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
    before, framing = pixels(gm, live), gm.desk.document.framing
    gm.click((8.5, 15.5))
    gm.view.zoom(2)
    window = live.projector.outlet.window
    QTest.mousePress(window, LEFT, pos=QPoint(50, 50))
    QTest.mouseRelease(window, LEFT, pos=QPoint(200, 200))
    assert np.array_equal(pixels(gm, live), before)
    for action in (Begin(), Move(1, ((1.5, 18.5),)), Move(2, ((1.5, 19.5),))):
        gm.desk.perform(action, anyway=True)
        gm.settle()
        assert live.projector.showing().centre == framing.centre
    for _ in range(3):
        gm.key("Ctrl+Z")
    assert np.array_equal(pixels(gm, live), before)


def test_a_cancelled_drag_reveals_nothing(gm, live):
    gm.desk.perform(Begin())
    before, knowledge = pixels(gm, live), gm.encounter.knowledge
    gm.drag((5.5, 5.5), (4, 10), (1.5, 17.5), release=False)
    assert not np.array_equal(pixels(gm, live), before)
    gm.key("Esc")
    assert gm.encounter.knowledge is knowledge
    assert np.array_equal(pixels(gm, live), before)


def test_dragging_the_rectangle_moves_it_by_whole_squares_outside_undo(gm, live):
    x, y = gm.desk.document.framing.centre
    gm.push("Move the table")
    gm.drag((8, 8), (9, 8), (11.3, 8.2))
    assert gm.desk.document.framing.centre == pytest.approx((x + 3, y))
    assert "Shift the miniatures 3 squares left." in gm.reads()
    assert live.projector.showing().notice == "Shift the miniatures 3 squares left."
    assert not gm.desk.document.undo_stack.canUndo()
    gm.drag((8, 8), (12, 12), release=False)
    gm.key("Esc")
    gm.release((12, 12))
    assert gm.desk.document.framing.centre == pytest.approx((x + 3, y))
    gm.push("Centre on the party")
    assert gm.desk.document.framing.centre == pytest.approx((x, 7), abs=1)


def test_the_gm_chooses_the_floor(gm, live):
    start = house()
    gm.load(start.but(map=start.map.but(floors=(*start.map.floors, start.map.floors[0].but(id=2, name="Roof")))))
    gm.key("T")
    gm.desk.show_floor(2)
    assert pixels(gm, live).any()
    gm.choose("Table", "Show this floor on the table")
    assert not pixels(gm, live).any()


def test_opening_a_fight_blanks_the_table_and_then_shows_where_miniatures_go(gm, live):
    frames = []
    gm.desk.document.opened.connect(lambda: frames.append(pixels(gm, live)))
    gm.load(do(house(), Begin()))
    assert not frames[0].any() and not pixels(gm, live).any()
    gm.key("T")
    showing = live.projector.showing()
    assert showing.notice == "Stand each miniature in its ring."
    assert [each.centre for each in showing.scene.figures if each.role == "ping"] == [
        each.at for each in gm.encounter.combatants
    ]
    gm.desk.perform(Move(1, ((5.5, 4.5),)), anyway=True)
    assert not live.projector.showing().notice


@pytest.mark.parametrize(("owner", "name"), [(projector, "table_scene"), (Composer, "draw")])
def test_an_error_leaves_the_last_good_frame(gm, live, monkeypatch, caplog, owner, name):
    before = pixels(gm, live)
    with monkeypatch.context() as patch:
        patch.setattr(owner, name, lambda *_, **__: 1 / 0)
        gm.desk.perform(UseDoor(1, DOOR, "open"))
        assert np.array_equal(pixels(gm, live), before)
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


def test_a_veil_that_cannot_be_painted_leaves_the_table_black(gm, live, monkeypatch, caplog):
    assert pixels(gm, live).any()
    with monkeypatch.context() as patch:
        patch.setattr(Dark, "draw", lambda *_: 1 / 0)
        assert not pixels(gm, live).any()
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()
    gm.desk.perform(UseDoor(1, DOOR, "open"))
    assert pixels(gm, live).any()


def test_nothing_is_drawn_unless_the_scene_differs(gm, live, monkeypatch):
    pixels(gm, live)
    drawn, draw = [], Composer.draw
    monkeypatch.setattr(Composer, "draw", lambda *args: drawn.append(1) or draw(*args))
    gm.hover((3, 3))
    gm.desk.select(3)
    gm.settle()
    assert not drawn
    gm.desk.perform(UseDoor(1, DOOR, "open"))
    gm.desk.perform(Begin())
    gm.settle()
    assert len(drawn) == 1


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
    gm.desk.select(2)
    gm.choose("Table", "Fog: the selected character's sight")
    gm.choose("Table", "Only what they face")
    knowledge = gm.encounter.knowledge
    assert (knowledge.mode, knowledge.viewer, knowledge.by_facing) == ("one", 2, True)


def test_drawing_and_rubbing_out(gm, live):
    before = pixels(gm, live)
    gm.push("Draw for the players")
    gm.push("Red")
    gm.drag((2, 7), (3, 8), (8, 8))
    assert [stroke.colour for stroke in gm.desk.floor.strokes] == ["#ff6b5e"]
    assert not np.array_equal(pixels(gm, live), before)
    gm.push("Eraser")
    gm.drag((7, 7), (7, 9))
    assert np.array_equal(pixels(gm, live), before)


def test_a_ping_shows_and_fades(gm, live):
    before = pixels(gm, live)
    gm.hover((3, 10))
    gm.key("P")
    assert not np.array_equal(pixels(gm, live), before)
    live.projector._fading.timeout.emit()
    assert np.array_equal(pixels(gm, live), before)


def test_the_preview_shows_the_picture_while_the_table_is_off(gm, board):
    gm.key("Ctrl+Shift+P")
    before = board.preview.picture.grab().toImage()
    assert "The table is off" in gm.reads(board.preview)
    gm.desk.perform(UseDoor(1, DOOR, "open"))
    gm.settle()
    assert board.preview.picture.grab().toImage() != before
    gm.choose("Table", "Preview")
    assert board.preview is None


def test_corners_drag_but_never_cross_and_cancel_takes_it_back(gm, live):
    gm.key("Ctrl+T")
    picture, outlet = live.setup.picture, live.projector.outlet
    start = picture.corner(0).toPoint()
    QTest.mousePress(picture, LEFT, pos=start)
    QTest.mouseMove(picture, start + QPoint(30, 20))
    pulled = outlet.profile.corners
    assert pulled[0] == pytest.approx((30 / picture.box.width(), 20 / picture.box.height()), abs=0.02)
    QTest.mouseMove(picture, picture.corner(2).toPoint())
    QTest.mouseRelease(picture, LEFT)
    assert outlet.profile.corners == pulled
    assert "The corners may not cross." in gm.reads(live.setup)
    gm.push("Cancel", live.setup)
    assert outlet.profile.corners == SQUARE_ON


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
    gm.desk.perform(Begin())
    before = pixels(gm, live)
    gm.desk.perform(Add((person("fnff", "Sniper", STORE, 2),)))
    gm.desk.select(4)
    assert np.array_equal(pixels(gm, live), before)
    gm.drag(STORE, (13, 5), (6, 6), release=False)
    assert gm.desk.dragging
    assert np.array_equal(pixels(gm, live), before)


def test_of_those_who_share_a_go_the_selected_one_has_the_reach(gm, live):
    start = do(house(), Add((person("fnff", "Sniper", ATTIC, 2),)))
    gm.load(
        do(
            start.with_combatants(*(each.but(character=each.character.but(ref=9)) for each in start.combatants)),
            Begin(),
        )
    )
    gm.key("T")

    def shown_with(who):
        gm.desk.select(who)
        return pixels(gm, live)

    ada, bo, sniper = shown_with(1), shown_with(2), shown_with(4)
    assert not np.array_equal(ada, bo)
    assert np.array_equal(bo, sniper)
