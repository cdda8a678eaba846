"""Remakes the manual's pictures from the app: `python run.py pictures`."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath
from PySide6.QtTest import QTest

from desktop import theme
from desktop.app import application
from desktop.export import ExportOptions, write
from desktop.gm.window import Window
from desktop.projection.displays import WINDOW
from desktop.projection.projector import Projector
from desktop.startup import require_qt
from desktop.table.profile import Profile
from rules.actions.movement import Place
from rules.samples import SAMPLES
from rules.saving.saves import Saved
from tests.desktop.driver import Gm

IMAGES = Path(__file__).parent.parent / "docs" / "images"


def keep(name, picture):
    assert picture.save(str(IMAGES / f"{name}.jpg"), quality=88)


@contextmanager
def live_table(gm, size):
    projector = gm.window.findChild(Projector)
    projector.outlet.open(WINDOW)
    projector.outlet.window.resize(size)
    projector.outlet.set_profile(Profile(scale_by="fit"))
    projector.go_live()
    gm.window.activateWindow()
    gm.settle()
    yield projector.outlet.window
    projector.outlet.window.close()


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


def both_screens(gm):
    gm.load(SAMPLES["nightclub"].build())
    with live_table(gm, QSize(1100, 720)) as table:
        gm.click(gm.named("Dace").at)
        linger(gm)
        screens = ("The GM's laptop", gm.window.grab().toImage()), ("The players' table", table.grab().toImage())
    keep("both-screens", side_by_side(*screens))


def in_the_street(gm):
    """Okoro is up, and Rattle crouches behind the roadblock."""
    gm.load(SAMPLES["ambush"].build())
    while gm.desk.selected.name != "Okoro":
        gm.key("N")
    gm.desk.perform(Place(gm.named("Rattle").id, (28.9, 11.9)))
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


def linger(gm):
    """For what is worked out a slice at a time."""
    QTest.qWait(1500)
    gm.settle()


def rehearsal(gm):
    gm.load(SAMPLES["nightclub"].build())
    gm.key("F5")
    gm.push("Rehearse", gm.dialog())
    keep("rehearsal", gm.dialog().grab())
    gm.dialog().reject()


def battle(gm):
    gm.load(SAMPLES["castle"].build())
    keep("battle", gm.window.grab())


def align(gm):
    """The crypt stands in for a bought picture."""
    bare = SAMPLES["crypt"].build().but(combatants=(), fight=None)
    file = Path(os.environ["ENFILADE_HOME"], "Crypt.png")
    write(Saved(bare), file, ExportOptions(fog=False))
    gm.load(bare)
    gm.window.filing.open(str(file))
    gm.settle()
    gm.push("A new map")
    gm.desk.document.decoded.wait()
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


SHOTS = (card, threat, rehearsal, battle, align, editor, table_setup, both_screens)


def main():
    require_qt(window=False)
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ENFILADE_HOME=home, WAKEPY_FAKE_SUCCESS="1")
        application()
        window = Window()
        window.resize(1280, 720)
        window.show()
        gm = Gm(window)
        for shot in SHOTS:
            window.activateWindow()
            gm.settle()
            shot(gm)
        window.close_now()


if __name__ == "__main__":
    main()
