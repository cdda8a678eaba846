"""The shape that the pages for bringing, making and recovering a map share: the map, with questions beside it."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialog, QWidget

from desktop import widgets
from desktop.canvas.map_view import MapView
from desktop.canvas.pictures import MOST_PIXELS_HELD
from desktop.context.gm_context import GmContext
from desktop.widgets import background
from maps.base.errors import Refusal
from maps.formats.pictures import size_of
from maps.model.map import Floor, Map
from rules.model.view import Scene

_LARGEST = QSize(1320, 820)
_SIDE = 310


def scene_of(map_: Map, floor: Floor) -> Scene:
    return Scene(map_.width, map_.height, map_.grid, floor, for_gm=True)


def size_in_words(width: float, height: float) -> str:
    return f"{round(width, 1):,.10g} × {round(height, 1):,.10g} m"


class MapPage(widgets.Dialog):
    """The base of dialogs that show a map with questions beside it."""

    def __init__(self, context: GmContext, title: str, view: MapView | None = None) -> None:
        super().__init__(context.window, title)
        self._document = context.document
        self.pictures = context.document.decoded
        """The document's own, so that a picture is decoded once for the page and the map."""
        self.view = view or MapView(self.pictures)
        self.view.setAccessibleName("Preview")
        self.heading = widgets.Elided(title, "title")
        self.summary = widgets.Elided(role="muted")
        self._problem = widgets.label("", "warning", wrap=True)
        self._problem.hide()
        self._of_the_picture = widgets.label("", "muted", wrap=True)
        self._of_the_picture.hide()
        self._loading = widgets.loading_strip()
        self.pictures.progress.connect(self._show_loading)
        self.pictures.failed.connect(self._picture_failed)
        self.resize((context.window.size() - QSize(100, 70)).boundedTo(_LARGEST))

    def lay_out(self, side: list[widgets.Item], accept: str, run: Callable[[], object], *others: QWidget) -> None:
        """Builds the page. Enter does `run`. `others` are the buttons before that one, in place of Cancel."""
        self.go = widgets.button(accept, lambda: self._go(run), role="primary")
        self.go.setDefault(True)
        self.go.setMinimumWidth(130)
        questions = widgets.column(*side, self._of_the_picture, spacing=14)
        questions.setContentsMargins(0, 0, 4, 0)
        questions.addStretch(0)
        panel = widgets.frame(
            widgets.grown(widgets.column(widgets.scrolling(widgets.frame(questions)), self._problem), 0)
        )
        panel.setFixedWidth(_SIDE)
        buttons = others or [widgets.button("Cancel", self.reject)]
        foot = widgets.grown(widgets.row(self.summary, self._loading, *buttons, self.go, spacing=10), 0)
        middle = widgets.grown(widgets.row(self.view, panel, spacing=18), 0)
        self.setLayout(widgets.grown(widgets.column(self.heading, middle, foot, spacing=12, margin=18), 1))
        self.view.setFocus()

    def _go(self, run: Callable[[], object]) -> None:
        if problem := widgets.take_numbers(self):
            self.complain(problem)
        else:
            self.attempt(run)

    def attempt(self, run: Callable[[], object]) -> bool:
        """Runs something and says whether it worked. A `Refusal` is shown beside the questions."""
        self.complain("")
        try:
            run()
        except Refusal as refusal:
            self.complain(str(refusal))
            return False
        return True

    def complain(self, text: str) -> None:
        self._problem.setText(text)
        self._problem.setVisible(bool(text))

    def show_pictures(self, pictures: dict[str, bytes]) -> None:
        self.pictures.keep_only({*self._document.pictures, *pictures})
        self._of_the_picture.hide()
        for name, content in pictures.items():
            self.pictures.add(name, content)
            with suppress(Refusal):  # Decoding reports a damaged one.
                width, height = size_of(content, name)
                if width * height > MOST_PIXELS_HELD:
                    size = f"{width:,} × {height:,} pixels"
                    self._remark(f"At {size} the picture is shown scaled down. The file keeps it whole.", "muted")

    def done(self, result: int) -> None:
        background.stop(self)
        if result == QDialog.DialogCode.Rejected:
            self.pictures.keep_only(self._document.pictures)
        super().done(result)

    def _show_loading(self, done: int, total: int) -> None:
        self._loading.setVisible(done < total)

    def _picture_failed(self, _name: str, problem: str) -> None:
        self._remark(problem, "warning")

    def _remark(self, text: str, role: widgets.TextRole) -> None:
        widgets.styled(self._of_the_picture, role).setText(text)
        self._of_the_picture.show()
