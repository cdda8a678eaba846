"""Points out the gaps between walls on the floor in view, and closes them."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from PySide6.QtCore import QObject, Signal

from desktop.canvas.pointer import Pointer
from desktop.editor.bench import Bench
from desktop.widgets import timer
from maps.editing import gaps
from maps.editing.gaps import Gap
from maps.model import Wall
from maps.words import plural
from rules.view import Figure, Mark

_MARK_PIXELS = 13
_MOST_MARKED = 150
_MOST_CAPTIONED = 12
_AT_ONCE = 500
"""With more walls than this the search waits for a pause in the drawing."""
_PAUSE_MS = 600


class Leaks(QObject):
    changed = Signal()

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench.desk)
        self._bench, self._desk = bench, bench.desk
        self.marked = True
        self.found: Sequence[Gap] = ()
        self._places = np.empty((0, 2))
        self._searched: tuple[Wall, ...] | None = None
        self._visited = -1
        self._pause = timer(self, self._search, _PAUSE_MS)
        self._desk.changed.connect(self._follow)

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
        if which and self._bench.commit(gaps.close(self._desk.floor, which), f"close {plural(len(which), 'gap')}"):
            self._desk.say(f"Closed {plural(len(which), 'gap')}.")

    def close_all(self) -> None:
        self.close(self.found)

    def show_next(self) -> None:
        if self.found:
            self._visited = (self._visited + 1) % len(self.found)
            self.marked = True
            self._desk.view.look_at(self.found[self._visited].at)
            self.changed.emit()

    def _shown(self) -> Sequence[Gap]:
        if not self.marked or self._desk.mode != "prep":
            return ()
        if len(self.found) <= _MOST_MARKED:
            return self.found
        nearest = np.argpartition(np.hypot(*(self._places - self._desk.view.camera.centre).T), _MOST_MARKED)
        return [self.found[index] for index in nearest[:_MOST_MARKED].tolist()]

    def _follow(self) -> None:
        walls = self._desk.floor.walls
        if walls is not self._searched:
            self.found, self._searched = (), None
            if len(walls) <= _AT_ONCE:
                self._search()
            else:
                self._pause.start()
                self.changed.emit()

    def _search(self) -> None:
        if self._desk.mode == "prep":
            self.found, self._searched = gaps.gaps(self._desk.survey), self._desk.floor.walls
            self._places = np.array([gap.end for gap in self.found])
            self.changed.emit()
            self._desk.sketched.emit()
