"""The actions that a display has yet to show happening, and the input that cuts such a show short."""

from collections import deque
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Signal

from desktop.base.looks import looks
from desktop.context.gm_context import GmContext
from rules.controller.change import Change, Part
from rules.effects.cues import cues_of, timed
from rules.effects.witness import Witness
from rules.model.cues import Cue
from rules.model.events import Event

_MOST_ACTIONS = 4
"""Of more actions than this at one stroke, only the last are shown."""
_PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.KeyPress, QEvent.Type.ShortcutOverride)


class UnshownActions(QObject):
    """Gathers the actions for one display. `skip` is called when the GM presses anything, and at every change."""

    gathered = Signal()
    """There is an action to show, of which the display has drawn nothing yet."""

    def __init__(self, context: GmContext, witness: type[Witness], skip: Callable[[], object]) -> None:
        super().__init__(context)
        self._context, self._witness, self._skip = context, witness, skip
        self._changes: deque[Change] = deque(maxlen=_MOST_ACTIONS)
        context.document.changed.connect(self._note)
        context.view.pressed.connect(self._cut_short)

    @property
    def events(self) -> list[Event]:
        """Those of all the gathered actions."""
        return [event for change in self._changes for event in change.events]

    def take_cues(self, floor: int) -> tuple[Cue, ...]:
        """The cues of the gathered actions, one after another. The actions are then forgotten."""
        changes, cues = list(self._changes), tuple[Cue, ...]()
        self.forget()
        # An action's own result lacks what the party learnt of it, and the state that follows has that.
        afters = [*(change.before for change in changes[1:]), self._context.document.game.caught_up()]
        for change, after in zip(changes, afters, strict=False):
            delay = max((cue.end for cue in cues), default=0.0)
            cues += timed(cues_of(self._witness(change.before, after), change.events, floor), delay)
        return cues

    def forget(self) -> None:
        """Drops the gathered actions unshown."""
        self._changes.clear()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _PRESSES:
            self._cut_short()
        return False

    def _cut_short(self) -> None:
        self.forget()
        self._skip()

    def _note(self, change: Change) -> None:
        self._skip()
        if not change.events or looks().less_motion or self._context.mode != "play":
            self.forget()
        elif self._changes or _may_show(change):
            self._changes.append(change)
            # All real input comes through the window's handle, which exists only once the window has been shown.
            if handle := self._context.window.windowHandle():
                handle.installEventFilter(self)
            self.gathered.emit()


def _may_show(change: Change) -> bool:
    """Whether someone has moved, attacked or been hurt, or a door may have swung."""
    kinds = ("wound", "save", "action") if Part.MAP in change.parts else ("wound", "save")
    return any(event.path or event.kind in kinds for event in change.events)
