"""What has just happened, with the dice as they fell."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLayout

from desktop.desk import Desk
from desktop.gm.dice_faces import DiceFaces
from desktop.widgets import Elided, Holder, Item, column, frame, label, row, tip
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
        self._told: Event | None = None
        self._traces: list[Figure] = []
        self._floor = 0
        desk.performer.happened.connect(self._show)
        desk.document.opened.connect(self._teach)
        desk.document.changed.connect(self._moved_on)

    def figures(self) -> list[Figure]:
        """Where the attacks of the last action went."""
        return self._traces if self._desk.mode == "play" and self._desk.floor.id == self._floor else []

    def _teach(self) -> None:
        self._told = None
        self._fill("How a go works", [label(text, "muted", wrap=True) for text in _FIRST_TURN])

    def _moved_on(self) -> None:
        self._traces = []
        pages = self._desk.encounter.log.pages
        if self._told and not any(event is self._told for page in pages[-2:] for event in page):
            self._teach()

    def _show(self, events: Sequence[Event]) -> None:
        if not any(event.rolls or event.kind in ("attack", "wound") for event in events):
            return
        self._told = events[-1]
        for event in events:
            if event.kind == "attack" and len(event.path) > 1 and (actor := self._desk.encounter.find(event.actor)):
                self._floor = actor.floor
                self._traces.append(Line("tracer", event.path))
        told = [event for event in events if event.kind != "clock" or event.rolls]
        rolls = [rolled for event in events for rolled in event.rolls]
        lines: list[Item] = [_telling(event) for event in told[:_MOST]]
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
