"""The work that follows the first frame of an answer, in its order."""

from collections.abc import Iterator
from enum import IntEnum, auto

from PySide6.QtCore import QObject

from desktop.base.scheduler import IdleWork

_SLICE_MS = 5


class Stage(IntEnum):
    """A part of the answer to an action that the first frame does not wait for. They are done in this order."""

    LIBRARIES = auto()
    """The imports that play needs, once the start page or the first encounter is on show."""
    KNOWLEDGE = auto()
    """What the party saw of the action."""
    TABLE = auto()
    """The table's next whole frame."""
    PHONES = auto()
    """The players' requests, and the next screen and picture for each phone."""
    GM_MAP = auto()
    """Fog, reach and range bands on the GM's map."""
    PLAYING_ON = auto()
    """The next of the GM's goes, while they are being played through."""
    GUARDS = auto()
    """The ground that guards watch, on the GM's map."""
    ADVICE = auto()
    """The suggested go."""


class Stages(QObject):
    """Does the stages of an answer in short steps, on the window's thread, with input and painting in between."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._steps: dict[Stage, Iterator[object]] = {}
        self._work = IdleWork(self, slice_ms=_SLICE_MS, awaited=True)

    def start(self, stage: Stage, steps: Iterator[object]) -> None:
        """Takes up the work of a stage, and drops what was left of it. It may be interrupted wherever it yields."""
        self._steps[stage] = steps
        self._work.start(self._in_order())

    def drop(self, stage: Stage) -> None:
        """Drops what is left of a stage."""
        self._steps.pop(stage, None)

    def is_pending(self, stage: Stage) -> bool:
        """Whether a stage has work left."""
        return stage in self._steps

    def _in_order(self) -> Iterator[object]:
        # The first turn of the event loop fills the panels, and the second lays them out and paints.
        yield IdleWork.GIVE_WAY
        yield IdleWork.GIVE_WAY
        while self._steps:
            stage = min(self._steps)
            steps = self._steps[stage]
            try:
                yield next(steps)
            except StopIteration:
                self._end(stage, steps)
                yield IdleWork.GIVE_WAY
            except Exception:
                # A fault in one stage is reported, and must not hold up the others.
                self._end(stage, steps)
                self._work.start(self._in_order())
                raise

    def _end(self, stage: Stage, steps: Iterator[object]) -> None:
        if self._steps.get(stage) is steps:
            del self._steps[stage]
