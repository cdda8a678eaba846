"""What has just happened, with the dice as they fell."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLayout

from desktop.desk import Desk
from desktop.gm.dice_faces import DiceFaces
from desktop.widgets import Elided, Holder, Item, column, frame, label, row, soon, tip
from rules import results
from rules.events import Event
from rules.view import Figure, Line

_MOST = 24
_FIRST_TURN = (
    "Drag whoever is ringed to move them.",
    "Point at an enemy to see the odds. Click, then Roll.",
    "N passes. Ctrl+Z takes anything back.",
    "T shows the players their map. ? lists the keys.",
)


class Result(Holder):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._told: Sequence[Event] = ()
        self._actions: dict[int, Sequence[Event]] = {}
        """All that each action told, by the identity of its last result."""
        self._fill_soon = soon(self, self._refresh)
        self._traces: list[Figure] = []
        self._floor = 0
        desk.performer.happened.connect(self._happened)
        desk.document.opened.connect(self._start_afresh)
        desk.document.changed.connect(self._moved_on)

    def figures(self) -> list[Figure]:
        """Where the attacks of the last action went."""
        return self._traces if self._desk.mode == "play" and self._desk.floor.id == self._floor else []

    def _start_afresh(self) -> None:
        self._actions.clear()
        self._show(())

    def _moved_on(self) -> None:
        """After undo, redo or opening a file, the result is the last that the log still holds."""
        self._traces, log = [], self._desk.encounter.log
        last = next(filter(results.is_result, results.newest_first(log)), None)
        events = self._actions.get(id(last)) or tuple(results.latest(log))
        if events != self._told:
            self._show(events)

    def _happened(self, events: Sequence[Event]) -> None:
        if not (found := list(filter(results.is_result, events))):
            return
        self._actions[id(found[-1])] = events
        for event in events:
            if event.kind == "attack" and len(event.path) > 1 and (actor := self._desk.encounter.find(event.actor)):
                self._floor = actor.floor
                self._traces.append(Line("tracer", event.path))
        self._show(events)

    def _show(self, events: Sequence[Event]) -> None:
        self._told = events
        self._fill_soon()

    def _refresh(self) -> None:
        if not self._told:
            self._fill("How a go works", [label(text, "muted", wrap=True) for text in _FIRST_TURN])
            return
        lead, told = results.parted([event for event in self._told if event.kind != "clock" or event.rolls])
        rolls = [rolled for event in told for rolled in event.rolls]
        lines: list[Item] = [label(" ".join(event.text for event in lead), "muted", wrap=True)] if lead else []
        lines += [_telling(event) for event in told[:_MOST]]
        lines.append(
            column(*(row(Elided(each.label, "muted"), None, DiceFaces.of(each)) for each in rolls[:_MOST]), spacing=2)
        )
        if max(len(told), len(rolls)) > _MOST:
            lines.append(label("The rest is in the log.", "muted"))
        self._fill("Last result", lines)

    def _fill(self, title: str, lines: Sequence[Item]) -> None:
        self.hold(column(frame(column(label(title, "heading"), *lines, spacing=6, margin=10), "card"), None))


def _telling(event: Event) -> QLayout:
    """An attack's modifiers were on the card a moment ago; any other working is worth reading."""
    hurt = event.kind == "wound"
    working = [label(event.detail, "muted", wrap=True)] if event.detail and event.kind != "attack" else []
    return column(tip(label(event.text, "warning" if hurt else "body", wrap=True), event.detail), *working, spacing=0)
