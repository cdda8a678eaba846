"""Remakes the manual's pictures from the app: `python run.py pictures [NAME ...]`, with names from `SHOTS`."""

import os
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desktop.app.launch import application
from desktop.app.startup import require_qt
from desktop.base import theme
from desktop.export import ExportOptions, write
from desktop.gm.window import MainWindow
from desktop.table.profile import Profile
from desktop.table_control.controller import TableController
from desktop.table_control.hardware.displays import WINDOW
from rules.actions.movement import Place
from rules.samples import SAMPLES
from rules.saving.saves import Saved
from tests.moving_picture import film_the_raid, opening
from tests.support.driver import Gm

IMAGES = Path(__file__).parent.parent / "docs" / "images"
VESPERS_SPOT = (11.5, 10.5)


def keep(name, picture):
    assert picture.save(str(IMAGES / f"{name}.webp"), quality=78)


@contextmanager
def live_table(gm, size):
    controller = gm.window.findChild(TableController)
    controller.display.open(WINDOW)
    controller.display.window.resize(size)
    controller.display.set_profile(Profile(scale_by="fit"))
    controller.go_live()
    gm.window.activateWindow()
    gm.settle()
    yield controller.display.window
    controller.display.window.close()


def side_by_side(*titled):
    gap, caption = 24, 44
    width = sum(image.width() + gap for _, image in titled) + gap
    sheet = QImage(width, titled[0][1].height() + caption + gap, QImage.Format.Format_RGB32)
    sheet.fill(QColor(theme.EDGE))
    with QPainter(sheet) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(theme.font(22, bold=True))
        painter.setPen(QColor(theme.TEXT))
        left = gap
        for title, image in titled:
            painter.setClipping(False)
            painter.drawText(QRectF(left, 0, image.width(), caption), Qt.AlignmentFlag.AlignVCenter, title)
            rounded = QPainterPath()
            rounded.addRoundedRect(QRectF(left, caption, image.width(), image.height()), 10, 10)
            painter.setClipPath(rounded)
            painter.drawImage(left, caption, image)
            left += image.width() + gap
    return sheet


def start_page(gm):
    linger(gm)
    keep("start", gm.window.grab())


def first_fight(gm):
    """The steps of docs/first-fight.md, in its order."""
    gm.load(SAMPLES["nightclub"].build())
    gm.drag(gm.named("Vesper").at, VESPERS_SPOT, release=False)
    keep("first-move", gm.window.grab())
    gm.release(VESPERS_SPOT)

    gm.click(gm.named("Dace").at)
    linger(gm)
    keep("first-card", gm.window.grab())
    gm.push("Roll")
    gm.wait(3)
    linger(gm)
    keep("first-result", gm.window.grab())

    gm.key("Ctrl+Z")
    gm.wait(15)  # The notice of what was undone goes away.
    gm.click(gm.named("Dace").at)
    gm.key("Shift+Return")
    QTest.keyClicks(QApplication.focusWidget(), "3 2")
    gm.key("Tab")
    QTest.keyClicks(QApplication.focusWidget(), "7 9")
    linger(gm)
    keep("first-dice", gm.window.grab())
    gm.push("Done")
    gm.wait(3)
    linger(gm)
    assert gm.selected.name == "Dace"
    keep("first-suggestion", gm.window.grab())

    with live_table(gm, QSize(1100, 720)) as table:
        linger(gm)
        screens = ("The GM's laptop", gm.window.grab().toImage()), ("The players' table", table.grab().toImage())
    keep("both-screens", side_by_side(*screens).scaledToWidth(1800, Qt.TransformationMode.SmoothTransformation))


def in_the_street(gm):
    """Okoro is up, and Rattle crouches behind the roadblock."""
    gm.load(SAMPLES["ambush"].build())
    while gm.selected.name != "Okoro":
        gm.key("N")
    gm.context.perform(Place(gm.named("Rattle").id, (28.9, 11.9)))
    gm.settle()


def card(gm):
    in_the_street(gm)
    gm.click(gm.named("Rattle").at)
    linger(gm)
    keep("card", gm.window.grab())
    gm.key("Esc")
    gm.push("More")
    gm.choose("Suppress")
    gm.click((29, 13))
    linger(gm)
    keep("suppression", gm.window.grab())


def threat(gm):
    gm.load(SAMPLES["nightclub"].build())
    gm.key("Ctrl+H")
    linger(gm)
    keep("threat", gm.window.grab())
    gm.key("Ctrl+H")


def night(gm):
    gm.load(opening())
    with live_table(gm, QSize(1440, 1000)) as table:
        gm.window.findChild(TableController).end_setting_out()
        linger(gm)
        keep("night", table.grab())


def sneaking(gm):
    gm.load(SAMPLES["raid"].build())
    gm.key("0")
    gm.drag(gm.named("Marlow").at, (12.5, 18.5), (17.5, 15.5))
    linger(gm)
    keep("sneaking", gm.window.grab())


def linger(gm):
    """Lets the odds and the threat map be worked out, and the map grow sharp after a zoom."""
    gm.wait(1.5)
    gm.finish_idle_work()


def rehearsal(gm):
    gm.load(SAMPLES["nightclub"].build())
    gm.key("F5")
    gm.push("Rehearse", gm.dialog())
    keep("rehearsal", gm.dialog().grab())
    gm.dialog().reject()


def what_if(gm):
    gm.load(SAMPLES["nightclub"].build())
    gm.key("F5")
    dialog = gm.dialog()
    gm.push("What if", dialog)
    for variant in (("Without", "No Moth"), ("More", "1 more of Tiny")):
        gm.push("Add a variant", dialog)
        gm.choose(*variant)
    gm.type("60", gm.find("Runs", within=dialog))
    gm.find("Chance wanted", within=dialog).setValue(40)
    gm.push("Find out", dialog)
    keep("what-if", dialog.grab().copy(0, 0, dialog.width(), 440))
    dialog.reject()


def battle(gm):
    gm.load(SAMPLES["castle"].build())
    keep("battle", gm.window.grab())


def align(gm):
    """The crypt stands in for a bought picture."""
    bare = SAMPLES["crypt"].build().but(combatants=(), fight=None)
    file = Path(os.environ["ENFILADE_HOME"], "Crypt.png")
    write(Saved(bare), file, ExportOptions(fog=False))
    gm.load(bare)
    gm.window.files.open(str(file))
    gm.settle()
    gm.push("A new map")
    gm.context.document.decoded.wait()
    linger(gm)
    keep("align", gm.dialog().grab())
    gm.dialog().reject()


def table_setup(gm):
    gm.load(SAMPLES["nightclub"].build())
    gm.key("Ctrl+T")
    keep("table-setup", gm.dialog().grab())
    gm.dialog().reject()


def editor(gm):
    gm.load(SAMPLES["warehouse"].build())
    gm.key("Ctrl+1")
    gm.key("J")
    gm.hover((gm.encounter.map.width * 0.45, gm.encounter.map.height * 0.5))
    keep("editor", gm.window.grab())
    gm.key("Y")
    gm.hover((gm.encounter.map.width * 0.55, gm.encounter.map.height * 0.45))
    keep("probe", gm.window.grab())


def table_at_night(gm):
    film_the_raid(gm, IMAGES / "table-at-night.webp")


SHOTS = (
    start_page,
    first_fight,
    table_at_night,
    card,
    threat,
    rehearsal,
    what_if,
    battle,
    align,
    editor,
    table_setup,
    night,
    sneaking,
)


def main(names):
    shots = {shot.__name__: shot for shot in SHOTS}
    if not set(names) <= set(shots):
        sys.exit(f"Name any of: {', '.join(shots)}")
    require_qt(window=False)
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ENFILADE_HOME=home, WAKEPY_FAKE_SUCCESS="1")
        application()
        window = MainWindow()
        window.resize(1280, 720)
        window.show()
        gm = Gm(window)
        for name in names or shots:
            window.activateWindow()
            gm.settle()
            shots[name](gm)
        window.close_now()


if __name__ == "__main__":
    main(sys.argv[1:])
