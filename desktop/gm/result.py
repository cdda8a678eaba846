"""What has just happened, with the dice as they fell."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLayout

from desktop.desk import Desk
from desktop.gm.dice_faces import DiceFaces
from desktop.widgets import Elided, Holder, Item, column, frame, label, row, tip
from rules.events import Event

_MOST_ROLLS = 10
_MOST_EVENTS = 30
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
        desk.performer.happened.connect(self._show)
        desk.document.opened.connect(self._teach)
        desk.document.changed.connect(self._drop_if_undone)

    def _teach(self) -> None:
        self._told = None
        steps = [label(text, "muted", wrap=True) for text in _FIRST_TURN]
        self.hold(column(frame(column(label("How a go works", "heading"), *steps, margin=10), "card"), None))

    def _drop_if_undone(self) -> None:
        pages = self._desk.encounter.log.pages
        if self._told and not any(event is self._told for page in pages[-2:] for event in page):
            self._teach()

    def _show(self, events: Sequence[Event]) -> None:
        if any(event.rolls or event.kind in ("attack", "wound") for event in events):
            self._told = events[-1]
            told = [_telling(event) for event in events[:_MOST_EVENTS] if event.kind != "clock" or event.rolls]
            if len(events) > _MOST_EVENTS:
                told.append(row(label("The rest is in the log.", "muted")))
            self.hold(column(frame(column(label("Last result", "heading"), *told, margin=10), "card"), None))


def _telling(event: Event) -> QLayout:
    lines: list[Item] = [
        tip(label(event.text, "warning" if event.kind == "wound" else "body", wrap=True), event.detail)
    ]
    lines += [row(Elided(rolled.label, "muted"), None, DiceFaces.of(rolled)) for rolled in event.rolls[:_MOST_ROLLS]]
    if len(event.rolls) > _MOST_ROLLS:
        lines.append(label(f"and {len(event.rolls) - _MOST_ROLLS} more rolls, in the log", "muted"))
    return column(*lines, spacing=2)
