"""Fitting the grid to a picture."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import cast

import numpy as np
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from desktop import widgets
from desktop.context.gm_context import GmContext
from desktop.files.new_maps.fields import GridPicker, Length, field, note
from desktop.files.new_maps.map_page import MapPage, size_in_words
from desktop.files.new_maps.marking_view import MarkingView
from desktop.widgets import Number, background
from maps.formats.bare_picture import USUAL_PITCH
from maps.formats.grid_fitting.alignment import Alignment, guess_from_lines, guess_from_name, map_from
from maps.formats.grid_fitting.marking import Marking, Method
from maps.formats.imported import USUAL_CELL
from maps.formats.pictures import size_of
from maps.model.map import Grid, Map, Point

_SEARCHED_WIDTH = 2500
_MOST_CELLS = 5000
_AGREEING = 0.03
_STEER = "Drag a mark or click to place it; arrow keys fine-tune it. Scroll to zoom, drag the picture to pan."


@dataclass(frozen=True)
class UnalignedPicture:
    """The picture, and what is known of its grid."""

    title: str
    """Its file's name, which may give the squares."""
    name: str
    content: bytes
    grid: Grid | None = None
    alignment: Alignment | None = None


def _lines_on(image: QImage, size: tuple[int, int]) -> Alignment | None:
    grey = image.convertToFormat(QImage.Format.Format_Grayscale8)
    rows = np.frombuffer(grey.constBits(), np.uint8).reshape(grey.height(), grey.bytesPerLine())
    if (found := guess_from_lines(rows[:, : grey.width()])) is None:
        return None
    x, y = size[0] / grey.width(), size[1] / grey.height()
    return Alignment(found.pitch_x * x, found.pitch_y * y, (found.offset[0] * x, found.offset[1] * y), found.sure)


class AlignPage(MapPage):
    """The dialog in which the GM shows where a picture's grid lies."""

    def __init__(
        self,
        context: GmContext,
        unaligned: UnalignedPicture,
        accept: str,
        aligned: Callable[[Map], object],
        more: Sequence[QWidget] = (),
    ) -> None:
        """`aligned` gets a map that is just the picture, and may refuse it. `more` are the caller's own questions."""
        self._size = size_of(unaligned.content, unaligned.title)
        self._view = MarkingView(context.document.decoded, unaligned.name, self._size)
        super().__init__(context, "Align the grid", self._view)
        self._name, self._aligned, grid = unaligned.name, aligned, unaligned.grid
        self._own_grid, self._fixed = grid, False
        self._named = guess_from_name(unaligned.title, self._size)
        self._untouched = unaligned.alignment is None
        self._down_typed = False
        self._kind = GridPicker(grid.kind if grid else "square", self._regrid)
        self._cell = Length("Length of a cell", grid.cell if grid else USUAL_CELL, None if grid else 5)
        self._across, self._down = Number("Cells across", 1, 0, _MOST_CELLS), Number("Cells down", 1, 0, _MOST_CELLS)
        self._down.setSpecialValueText("–")
        self._distance = Length("Distance between the marks", 10, in_feet=30)
        self._counts = widgets.frame(widgets.row(field("Cells across", self._across), field("Cells down", self._down)))
        self._measured = field("Distance between the marks", self._distance)
        self._status, self._how = widgets.label(wrap=True), note()
        self._view.marked.connect(lambda mark, to: self._edit(self._moved(mark, to)))
        self._across.edited.connect(self._count_across)
        self._down.edited.connect(self._count_down)
        self._distance.edited.connect(lambda: self._edit(self._marking))
        self._cell.edited.connect(self._changed)
        methods = [("corners", "Count cells"), ("distance", "Known distance")]
        self._grid_rows = field("Grid", self._kind), field("Length of a cell", self._cell)
        by = widgets.Segments(
            methods, "corners", lambda to: self._edit(replace(self._marking, method=cast(Method, to)))
        )
        side = [self._status, by, self._how, self._counts, self._measured, *self._grid_rows, *more]
        self.lay_out([*side], accept, self._accept)
        if unaligned.alignment:
            self._start(unaligned.alignment, "This is the grid as it lies now.")
        elif self._named:
            self._start(self._named, "The grid is a guess from the picture's name.")
        else:
            self._start(None, "Show where the picture's grid lies.")
        self.pictures.ready.connect(self._look_for_lines)
        self.show_pictures({unaligned.name: unaligned.content})
        if not self.pictures.busy:
            self._look_for_lines(unaligned.name)

    def fix_grid(self, fixed: bool) -> None:
        """The map keeps its kind of grid and its cell, so the page does not ask for them."""
        self._fixed = fixed
        for row in self._grid_rows:
            row.setVisible(not fixed)
        self._changed()

    @property
    def _grid(self) -> Grid:
        if self._fixed and self._own_grid:
            return self._own_grid
        return Grid(kind=self._kind.kind, cell=self._cell.metres)

    def _start(self, guess: Alignment | None, status: str) -> None:
        pitch = min(USUAL_PITCH, max(2, min(self._size) / 4))
        marking = Marking.on(guess or Alignment(pitch, pitch), self._size, self._grid.kind)
        self._marking = marking if guess else replace(marking, guess=None, down=0)
        self._status.setText(status)
        self._changed()

    def _look_for_lines(self, name: str) -> None:
        image = self.pictures.image(name, _SEARCHED_WIDTH)
        if name == self._name and image and self._untouched:
            background.run(self, "Looking for the grid", lambda _: _lines_on(image, self._size), self._found_lines)

    def _found_lines(self, found: Alignment | None) -> None:
        if not (found and self._untouched) or self._grid.kind.startswith("hex"):
            return
        # Floor tiles look like a grid too, so a name that gives the squares outranks lines that differ.
        if not self._named or abs(found.pitch_x / self._named.pitch_x - 1) < _AGREEING:
            doubt = "" if found.sure else " It is unsure, as the floor has a pattern too: check where the lines lie."
            self._start(found, f"The grid is a guess from the picture's own lines.{doubt}")

    def _moved(self, mark: int, to: Point) -> Marking:
        return self._marking.moved(mark, to, self._grid.kind)

    def _regrid(self) -> None:
        if self._grid.kind.startswith("hex"):
            self._marking = replace(self._marking, down=0, guess=None)
        self._changed()

    def _count_across(self) -> None:
        down = self._marking.down if self._down_typed else 0
        self._edit(replace(self._marking, across=int(self._across.value()), down=down, guess=None))

    def _count_down(self) -> None:
        self._down_typed = True
        self._edit(replace(self._marking, down=int(self._down.value()), guess=None))

    def _edit(self, marking: Marking) -> None:
        self._marking, self._untouched = marking, False
        self._changed()

    def _changed(self) -> None:
        counting, hexes = self._marking.method == "corners", self._grid.kind.startswith("hex")
        self._counts.setVisible(counting)
        self._measured.setVisible(not counting)
        places = "the centres of two hexes in one row" if hexes else "two corners of the grid"
        how = f"Mark {places}, far apart, and count from one to the other."
        self._how.setText(f"{how if counting else 'Mark both ends of something whose length you know.'} {_STEER}")
        self._across.show_value(self._marking.across)
        self._down.show_value(self._marking.down)
        self._view.show_marks(self._marking.marks, None, self._grid.kind)
        self.summary.setText("")
        self.go.setEnabled(self.attempt(self._preview))

    def _fitted(self) -> tuple[Alignment, Map]:
        kind, cell = self._grid.kind, self._grid.cell
        alignment = replace(self._marking, metres=self._distance.metres).alignment(kind, cell)
        return alignment, map_from(alignment, self._size, cell, self._name, kind)

    def _preview(self) -> None:
        alignment, map_ = self._fitted()
        self._view.show_marks(self._marking.marks, alignment, self._grid.kind)
        across, down = alignment.squares(self._size)
        parts = size_in_words(map_.width, map_.height), f"{across:.4g} × {down:.4g} cells"
        self.summary.setText("  ·  ".join([*parts, f"{alignment.pitch_x:.2f} pixels a cell"]))

    def _accept(self) -> None:
        self._aligned(self._fitted()[1])
        self.accept()
