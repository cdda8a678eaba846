"""The first page: samples, recent files, and the ways to a new map."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QPixmap, QShowEvent
from PySide6.QtWidgets import QFrame, QLabel, QPushButton

from desktop.background import Job
from desktop.canvas.art import app_icon
from desktop.canvas.camera import Camera
from desktop.canvas.pictures import Pictures
from desktop.canvas.renderer import render_image
from desktop.files.filing import Filing
from desktop.widgets import Elided, Holder, button, column, frame, label, literal, row
from rules.samples import SAMPLES, Sample
from rules.scenes.parts import token
from rules.view import Scene

_PICTURE = QSize(216, 150)


class StartPage(QFrame):
    resumed = Signal()

    def __init__(self, filing: Filing) -> None:
        super().__init__()
        self.setProperty("role", "page")
        self._filing = filing
        self._undrawn: list[tuple[Sample, QLabel]] = []
        self._recent = Holder()
        self.tiles = {name: self._tile(sample) for name, sample in SAMPLES.items()}
        logo = label()
        logo.setPixmap(app_icon().pixmap(64, 64))
        brand = column(label("Enfilade", "brand"), label("The battle map that knows the rules.", "muted"), spacing=0)
        self._back = button("", self.resumed.emit, "arrow-left")
        self._back.hide()
        ways = (
            self._back,
            button("New map", filing.new_map, "plus"),
            button("Open or drop a file", filing.choose_file, "folder-open-outline", "primary"),
        )
        for way in ways:
            way.setMinimumHeight(40)
        page = column(
            row(logo, brand, None, *ways, spacing=12),
            column(label("Play a sample", "title"), row(*self.tiles.values(), None, spacing=14)),
            self._recent,
            spacing=26,
        )
        self.setLayout(column(None, row(None, page, None), None, margin=20))

    def offer_return(self, name: str) -> None:
        self._back.setText(literal(f"Back to {name[:24]}"))
        self._back.show()

    def showEvent(self, event: QShowEvent) -> None:
        lines = [
            row(
                button(path.stem, partial(self._filing.open, str(path)), "file-outline", "flat"),
                Elided(str(path.parent), "muted"),
                None,
            )
            for path in self._filing.recent()[:5]
        ]
        hint = "Enfilade opens Dungeondraft and other Universal VTT maps, Foundry scenes, and plain pictures."
        self._recent.hold(column(label("Recent", "title"), *lines, spacing=4) if lines else row(label(hint, "muted")))
        QTimer.singleShot(30, self, self._draw_next)

    def _tile(self, sample: Sample) -> QPushButton:
        tile = button("", partial(self._filing.open, sample.name))
        tile.setProperty("role", "tile")
        tile.setAccessibleName(sample.title)
        picture = label()
        picture.setFixedSize(_PICTURE)
        self._undrawn.append((sample, picture))
        words = column(
            label(sample.title, "name"),
            label(sample.rules, "heading"),
            label(sample.blurb, "muted", wrap=True),
            None,
            spacing=3,
            margin=6,
        )
        inside = frame(column(picture, words, spacing=2))
        inside.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        tile.setLayout(column(inside, margin=5))
        tile.setFixedSize(_PICTURE.width() + 10, _PICTURE.height() + 122)
        return tile

    def _draw_next(self) -> None:
        """One at a time, so that the page answers the pointer from its first moment."""
        if not self._undrawn or not self.isVisible():
            return
        # A file that is being opened comes first.
        if not self.window().findChild(Job):
            sample, picture = self._undrawn.pop(0)
            picture.setPixmap(QPixmap.fromImage(_thumbnail(sample, self.devicePixelRatioF())))
        QTimer.singleShot(30, self, self._draw_next)


def _thumbnail(sample: Sample, ratio: float) -> QImage:
    """With no writing, which is clutter at this size."""
    encounter = sample.build()
    on, floor = encounter.map, encounter.map.floors[0]
    tokens = tuple(replace(token(encounter, each), name="") for each in encounter.on_floor(floor.id))
    scene = Scene(on.width, on.height, on.grid, floor.but(labels=()), tokens, for_gm=True)
    camera = Camera((on.width / 2, on.height / 2), max(_PICTURE.width() / on.width, _PICTURE.height() / on.height))
    return render_image(scene, camera, _PICTURE, Pictures(), text_scale=0.4, ratio=ratio)
