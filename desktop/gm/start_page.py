"""The first page: samples, recent files, and the ways to a new map."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QPixmap, QShowEvent
from PySide6.QtWidgets import QFrame, QLabel, QPushButton

from desktop.base.scheduler import Timer
from desktop.canvas.art.drawings import app_icon
from desktop.canvas.pictures import Pictures
from desktop.export.thumbnail import thumbnail
from desktop.files.commands import FileCommands
from desktop.widgets import Elided, Holder, button, column, frame, grown, label, literal, row
from desktop.widgets.background import Job
from rules.samples import SAMPLES, Sample

_PICTURE = QSize(158, 120)
_WIDE_TILE, _OF_A_CAMPAIGN = QSize(812, 130), 3
"""A campaign's tile, and how many of its maps it shows."""
_BETWEEN_PICTURES_MS = 30


class StartPage(QFrame):
    """The page that is shown until an encounter is open."""

    resumed = Signal()
    drawn = Signal()
    """Every sample has its picture."""

    def __init__(self, files: FileCommands) -> None:
        super().__init__()
        self.setProperty("role", "page")
        self._files = files
        self._undrawn: list[tuple[Sample, int, QLabel]] = []
        self._drawing = Timer(self, self._draw_next, _BETWEEN_PICTURES_MS, repeating=True)
        self._recent = Holder()
        self.tiles = {name: self._tile(sample) for name, sample in SAMPLES.items()}
        fights, campaigns = (
            [self.tiles[name] for name, sample in SAMPLES.items() if sample.is_campaign == wanted]
            for wanted in (False, True)
        )
        logo = label()
        logo.setPixmap(app_icon().pixmap(64, 64))
        brand = column(label("Enfilade", "brand"), label("The battle map that knows the rules.", "muted"), spacing=0)
        self._back = button("", self.resumed.emit, "arrow-left")
        self._back.hide()
        ways = (
            self._back,
            button("New map", files.new_map, "plus"),
            button("Open or drop a file", files.choose_file, "folder-open-outline", "primary"),
        )
        for way in ways:
            way.setMinimumHeight(40)
        page = column(
            row(logo, brand, None, *ways, spacing=12),
            column(label("Play a sample", "title"), row(*fights, spacing=10)),
            grown(
                row(
                    column(label("Play a campaign", "title"), *campaigns, None), column(self._recent, None), spacing=26
                ),
                1,
            ),
            spacing=26,
        )
        self.setLayout(column(None, row(None, page, None), None, margin=20))

    def offer_return(self, name: str) -> None:
        """Shows the button that leads back to the open encounter."""
        self._back.setText(literal(f"Back to {name[:24]}"))
        self._back.show()

    def showEvent(self, event: QShowEvent) -> None:
        lines = [
            row(
                button(path.stem, partial(self._files.open, str(path)), "file-outline", "flat"),
                Elided(str(path.parent), "muted"),
                None,
            )
            for path in self._files.recent()[:5]
        ]
        hint = "Enfilade opens Dungeondraft and other Universal VTT maps, Foundry scenes, and plain pictures."
        self._recent.hold(
            column(label("Recent", "title"), *lines, spacing=4) if lines else row(label(hint, "muted", wrap=True))
        )
        self._drawing.start()

    def _tile(self, sample: Sample) -> QPushButton:
        tile = button("", partial(self._files.open, sample.name))
        tile.setProperty("role", "tile")
        tile.setAccessibleName(sample.title)
        pictures = [label() for _ in range(_OF_A_CAMPAIGN if sample.is_campaign else 1)]
        for place, picture in enumerate(pictures):
            picture.setFixedSize(_PICTURE)
            self._undrawn.append((sample, place, picture))
        words = column(
            label(sample.title, "name", wrap=True),
            label(sample.rules, "heading", wrap=True),
            label(sample.blurb, "muted", wrap=True),
            None,
            spacing=3,
            margin=6,
        )
        inside = frame(row(*pictures, words, spacing=4) if sample.is_campaign else column(*pictures, words, spacing=2))
        inside.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        tile.setLayout(column(inside, margin=5))
        tile.setFixedSize(_WIDE_TILE if sample.is_campaign else _PICTURE + QSize(10, 144))
        return tile

    def _draw_next(self) -> None:
        """One at a time, so that the page answers the pointer from its first moment."""
        if not self._undrawn or not self.isVisible():
            self._drawing.stop()
            return
        # A file that is being opened comes first.
        if not self.window().findChild(Job):
            sample, place, picture = self._undrawn.pop(0)
            image = thumbnail(sample.encounters()[place], Pictures(), picture.size(), self.devicePixelRatioF())
            picture.setPixmap(QPixmap.fromImage(image))
            # The pause is counted from the end of the drawing.
            self._drawing.start()
            if not self._undrawn:
                self.drawn.emit()
