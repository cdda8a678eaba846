"""Seats: dragged to an edge in the window, and what they tell their players."""

from random import Random

import pytest
from PySide6.QtCore import QPoint, QPointF, QRect, QSize, Qt
from PySide6.QtGui import QImage, QTransform
from PySide6.QtTest import QTest

from desktop.table.edge_room import EdgeRoom
from desktop.table.profile import Profile, SeatPlace
from desktop.table.seats import seat_sprites
from desktop.table_control.hardware.displays import WINDOW
from desktop.table_control.seating import SeatingPicture
from rules.model.seats import Seat
from tests.support import fnff

SIZE = QSize(1280, 720)


@pytest.fixture
def table(gm, commands):
    """Scar and Luger face each other with pistols, and Scar's player throws real dice."""
    encounter = fnff.fight(fnff.scar(body=6), fnff.luger("Light pistol", at=(12, 10), ref=8, pistol=10), side=24)
    gm.load(encounter.but(sides=(encounter.sides[0].but(throws_dice=True), encounter.sides[1])))
    controller = commands.controller
    controller.display.open(WINDOW)
    controller.display.set_profile(Profile(scale_by="fit"))
    controller.go_live()
    gm.window.activateWindow()
    gm.settle()
    return controller


def drag_name(gm, name, across, down):
    picture = gm.dialog().findChild(SeatingPicture)
    box = picture.box
    goal = QPointF(box.left() + across * box.width(), box.top() + down * box.height()).toPoint()
    QTest.mousePress(picture, Qt.MouseButton.LeftButton, pos=picture.chips()[name].center().toPoint())
    QTest.mouseMove(picture, goal)
    QTest.mouseRelease(picture, Qt.MouseButton.LeftButton, pos=goal)
    gm.settle()


def test_a_name_is_dragged_to_each_edge_and_back_off_the_table(gm, table):
    gm.choose("Table", "Seats")
    bare = table.display.window.grab().toImage()
    for turns, place in enumerate(((0.3, 0.98), (0.01, 0.3), (0.3, 0.02), (0.99, 0.3))):
        drag_name(gm, "Scar", *place)
        (seat,) = table.display.profile.seats
        assert (seat.name, seat.turns, seat.along) == ("Scar", turns, pytest.approx(0.3, abs=0.01))
        assert table.display.window.grab().toImage() != bare
    drag_name(gm, "Scar", 0.5, 0.5)
    assert table.display.window.grab().toImage() == bare
    gm.push("Close", gm.dialog())


def test_a_seat_lights_asks_for_dice_and_shows_what_came_of_them(gm, table):
    (seat,) = table.table_frame().seats
    assert (seat.go, seat.weapon, seat.rounds, seat.dice_wanted) == ("now", "Heavy pistol", (8, 8), ())
    gm.click((12, 10))
    gm.push("Roll")
    assert list(map(str, table.table_frame().seats[0].dice_wanted)) == ["2 × d10 to attack"]
    gm.type("1 1")
    (seat,) = table.table_frame().seats
    assert (seat.rounds, seat.dice_wanted) == ((6, 8), ())
    assert [(throw.fell, throw.wanted) for throw in seat.throws] == [(("1", "1"), "to attack")]
    assert seat.go != "now"


def test_while_a_player_rolls_to_stay_conscious_the_table_says_so_and_not_her_last_shot(gm, table):
    gm.click((12, 10))
    gm.push("Roll")
    gm.type("1 1")
    last_shot = table.table_frame().scene.news
    gm.click((5, 10))
    gm.push("Roll")
    while "conscious" not in (wanted := str(table.table_frame().seats[0].dice_wanted[0])):
        gm.type(" ".join("1" for _ in gm.context.runner.waiting.questions))
    scene = table.table_frame().scene
    assert wanted == "d10, 5 or less to stay conscious"
    assert scene.news and not set(scene.news) & set(last_shot)
    assert not any(figure.role == "tracer" for figure in scene.figures)
    while gm.context.runner.waiting:
        gm.type("1")
    (seat,) = table.table_frame().seats
    assert seat.wounds and seat.throws[-1].outcome == "Made it"


@pytest.mark.parametrize("turns", range(4))
def test_a_seat_is_at_its_edge_and_the_right_way_up_from_there(qapp, turns):
    def placed(edge):
        seat, place = Seat(number=1, name="Ada", colour="#4cc2ff"), SeatPlace(name="Ada", turns=edge, along=0.5)
        return seat_sprites([seat], [place], EdgeRoom(SIZE, 0, [], []), 1.0)["Ada"]

    box = placed(turns).box
    assert (SIZE.height() - 1 - box.bottom(), box.left(), box.top(), SIZE.width() - 1 - box.right())[turns] == 0
    # Turned back so that its edge is at the bottom, it reads as the seat at the bottom does.
    assert placed(turns).image.transformed(QTransform().rotate(-90 * turns)) == placed(0).image


@pytest.mark.parametrize("seed", range(20))
def test_banners_cover_no_token_and_no_other_banner(seed):
    rng = Random(seed)
    tokens = [QRect(QPoint(rng.randrange(1240), rng.choice((10, 670))), QSize(40, 40)) for _ in range(6)]
    room, plate = EdgeRoom(SIZE, 10, tokens, []), QImage(260, 80, QImage.Format.Format_RGB32)
    first, second = (room.take(plate, edge, 0.5, any_edge=True).box for edge in (0, 2))
    assert not any(box.intersects(other) for box in (first, second) for other in tokens)
    assert not first.intersects(second)
