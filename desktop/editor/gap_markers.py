"""Points out the gaps between walls on the floor in view, and closes them."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from PySide6.QtCore import QObject, Signal

from desktop.base.scheduler import Timer
from desktop.canvas.pointer import Pointer
from desktop.editor.editor_context import EditorContext
from maps.base.words import plural
from maps.editing import gaps
from maps.editing.gaps import Gap
from maps.model.map import Wall
from rules.controller.change import Part
from rules.model.view import Figure, Mark

_MARK_PIXELS = 13
_MOST_MARKED = 150
_MOST_CAPTIONED = 12
_AT_ONCE = 500
"""With more walls than this the search waits for a pause in the drawing."""
_PAUSE_MS = 600


class GapMarkers(QObject):
    """Finds the gaps in the walls of the floor in view, marks them and closes them."""

    changed = Signal()

    def __init__(self, editor: EditorContext) -> None:
        super().__init__(editor.context)
        self._editor, self._context = editor, editor.context
        self.marked = True
        self.found: Sequence[Gap] = ()
        self._places = np.empty((0, 2))
        self._searched: tuple[Wall, ...] | None = None
        self._visited = -1
        self._pause = Timer(self, self._search, _PAUSE_MS)
        self._context.any_of(Part.MAP, self._context.floor_changed, self._context.mode_changed).connect(self._follow)

    @property
    def searching(self) -> bool:
        return self._searched is None

    def figures(self) -> Iterator[Figure]:
        shown = self._shown()
        for gap in shown:
            width = f"{math.dist(gap.end, gap.to) * 100:.0f} cm gap"
            yield Mark("warning", gap.at, width if len(shown) <= _MOST_CAPTIONED else "")

    def at(self, pointer: Pointer) -> Gap | None:
        nearest = min(self._shown(), key=lambda gap: math.dist(gap.at, pointer.at), default=None)
        return nearest if nearest and math.dist(nearest.at, pointer.at) <= _MARK_PIXELS * pointer.pixel else None

    def close(self, which: Sequence[Gap]) -> None:
        if which and self._editor.commit(gaps.close(self._context.floor, which), f"close {plural(len(which), 'gap')}"):
            self._context.say(f"Closed {plural(len(which), 'gap')}.")

    def close_all(self) -> None:
        self.close(self.found)

    def show_next(self) -> None:
        if self.found:
            self._visited = (self._visited + 1) % len(self.found)
            self.marked = True
            self._context.view.look_at(self.found[self._visited].at)
            self.changed.emit()

    def _shown(self) -> Sequence[Gap]:
        if not self.marked or self._context.mode != "prep":
            return ()
        if len(self.found) <= _MOST_MARKED:
            return self.found
        nearest = np.argpartition(np.hypot(*(self._places - self._context.view.camera.centre).T), _MOST_MARKED)
        return [self.found[index] for index in nearest[:_MOST_MARKED].tolist()]

    def _follow(self) -> None:
        walls = self._context.floor.walls
        if walls is not self._searched:
            self.found, self._searched = (), None
            if len(walls) <= _AT_ONCE:
                self._search()
            else:
                self._pause.start()
                self.changed.emit()

    def _search(self) -> None:
        if self._context.mode == "prep":
            self.found, self._searched = gaps.gaps(self._context.geometry), self._context.floor.walls
            self._places = np.array([gap.end for gap in self.found])
            self.changed.emit()
            self._context.sketched.emit()
