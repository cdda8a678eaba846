"""The real GM's window and the real table window, with no display, worked by mouse events."""

import gc
import math
import os
import tempfile
from contextlib import contextmanager
from functools import cache
from itertools import islice

import numpy as np
from PySide6.QtCore import QBuffer, QCoreApplication, QEvent, QEventLoop, QSize, QTimer, qInstallMessageHandler
from PySide6.QtGui import QImage

from desktop.app.launch import application
from desktop.gm.window import MainWindow
from desktop.table.profile import Profile, width_of
from desktop.table_control.controller import TableController
from desktop.table_control.hardware.displays import WINDOW
from maps.formats.pictures import name_for
from maps.model.grid import snap_centre, towards
from maps.model.map import Picture
from rules.actions.combatants import Add
from rules.actions.fight import Begin
from rules.engine.apply import new_encounter
from rules.party.reach import reach_of
from tests.benchmarks.harness import median_ms
from tests.benchmarks.seeded import spots
from tests.support.driver import LEFT, Gm
from tests.support.play import as_gm
from tests.support.stage import ready_made

TABLES = {"1080p": QSize(1920, 1080), "4K": QSize(3840, 2160)}
PARTY = 6
_PICTURE_SIDE = 8000
_DIAGONAL = 43


@contextmanager
def scratch_home():
    """Keeps the benchmarks away from the settings and the displays of whoever runs them."""
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ENFILADE_HOME=home, QT_QPA_PLATFORM="offscreen", WAKEPY_FAKE_SUCCESS="1")
        yield home


@contextmanager
def staged(encounter, pictures=None, table=TABLES["1080p"]):
    """In Play, in a window of 1600x950, with a 43 inch table live at an inch to the square."""
    with scratch_home():
        application()
        qInstallMessageHandler(lambda *_: None)  # Off screen, Qt remarks on every change of a layout.
        window = MainWindow()
        window.resize(1600, 950)
        window.show()
        gm = Gm(window)
        gm.load(encounter, pictures)
        gm.context.document.decoded.wait()
        gm.context.set_mode("play")
        go_live(gm, table)
        window.activateWindow()
        gm.settle()
        yield gm
        window.close_now()
        window.deleteLater()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    del gm, window
    gc.collect()


def table_controller(gm):
    return gm.window.findChild(TableController)


def go_live(gm, size):
    controller = table_controller(gm)
    display = controller.display
    display.open(WINDOW)
    display.window.resize(size)
    display.set_profile(Profile(width=width_of(_DIAGONAL, size) * display.display_size.width() / size.width()))
    controller.go_live()
    controller.end_setting_out()


def goals(gm, count):
    """Squares a few steps away, all round, that whoever is selected can walk to."""
    who, grid = gm.selected, gm.encounter.map.grid
    reach = reach_of(gm.encounter, who)
    around = (snap_centre(grid, towards(who.at, 47 * n, (2 + n % 5) * grid.cell)) for n in range(400))
    free = [at for at in dict.fromkeys(around) if all(math.dist(at, each.at) > 0.9 for each in gm.encounter.combatants)]
    return list(islice((at for at in free if reach.route(at)), count))


def drag_ms(gm, before=lambda at: None):
    """One frame of a drag, which takes the pointer to another square."""
    start = gm.selected.at
    through = goals(gm, 30)
    gm.drag(start, through[-1], release=False)
    taken = median_ms(lambda at: gm.hover(at, held=LEFT), through, before)
    assert gm.context.dragging
    gm.key("Esc")
    gm.release(start)
    return taken


def drop_ms(gm, rest=0, skipping=0):
    """From letting go, after resting that many seconds, until both windows show the move. Each is then undone."""
    start, at_first, moved = gm.selected.at, gm.encounter, []

    def take_back():
        if gm.encounter is not at_first:
            moved.append(gm.encounter)
            gm.key("Ctrl+Z")

    def pick_up(at):
        take_back()
        gm.drag(start, at, release=False)
        if rest:
            wait(rest)

    taken = median_ms(gm.release, places := goals(gm, skipping + 9)[skipping:], pick_up)
    take_back()
    assert len(moved) == len(places)
    return taken


def wait(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def crowd(on, tokens=100):
    """A fight in which the party stands within 30x16 m in the middle of the map, and acts first."""
    middle = np.array([on.width, on.height]) / 2
    near = [middle + (np.array(at) / on.width - 0.5) * (30, 16) for at in spots(on, PARTY, "party")]
    places = [snap_centre(on.grid, (float(x), float(y))) for x, y in (*near, *spots(on, tokens - PARTY))]
    cast = [ready_made("fnff", f"Figure {n + 1}", at, 1 if n < PARTY else 2) for n, at in enumerate(places)]
    cast[0] = cast[0].but(character=cast[0].character.but(ref=10))
    return as_gm(new_encounter("fnff", on), Add(tuple(cast)), Begin())


def pictured(on):
    """The map with an 8000x8000 picture under it, and that picture by its name."""
    content = _picture()
    picture = Picture(name=name_for(content), width=on.width, height=on.height)
    return on.with_floor(on.floors[0].but(picture=picture)), {picture.name: content}


@cache
def _picture():
    noise = np.random.default_rng(0).integers(70, 170, (500, 500, 4), np.uint8)
    image, buffer = QImage(noise.data, 500, 500, QImage.Format.Format_RGBX8888), QBuffer()
    image.scaled(_PICTURE_SIDE, _PICTURE_SIDE).save(buffer, "JPG")
    return bytes(buffer.data())
