"""What has just happened, with the dice as they fell."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLayout

from desktop.base.keyboard import with_local_keys
from desktop.context.gm_context import GmContext
from desktop.gm.dice_faces import dice_row
from desktop.widgets import Holder, Item, column, frame, label, soon, tip
from rules.controller.change import Change
from rules.engine import results
from rules.model.events import Event
from rules.model.view import Figure, Line
from rules.stealth.guards import on_watch

_MOST = 24
_FIRST_TURN = (
    "Drag whoever is ringed to move them.",
    "Point at an enemy to see the odds. Click, then Roll.",
    with_local_keys("N passes. Ctrl+Z takes anything back."),
    "T shows the players their map. ? lists the keys.",
)
_SNEAKING = (
    "Drag the party. Guards see the hatched ground, and the app rolls Stealth for anyone who enters it.",
    "Click a door to open it. W lets the guards walk on.",
    with_local_keys("Ctrl+B begins the fight. Ctrl+Z takes anything back."),
)


class Result(Holder):
    """Shows the last result, or how a go works until there is one."""

    def __init__(self, context: GmContext) -> None:
        super().__init__()
        self._context = context
        self._told: Sequence[Event] = ()
        self._opening_rolls: Sequence[Event] = ()
        """The last rolls of a file in which no blow has been struck. They do not take the place of the hints."""
        self._sneaking = False
        self._fill_soon = soon(self, self._refresh)
        self._traces: list[Figure] = []
        self._floor = 0
        context.document.opened.connect(self._start_afresh)
        context.document.changed.connect(self._moved_on)

    def figures(self) -> list[Figure]:
        """Where the attacks of the last action went."""
        return self._traces if self._context.mode == "play" and self._context.floor.id == self._floor else []

    def _start_afresh(self) -> None:
        log = self._context.encounter.log
        self._opening_rolls = () if any(map(results.is_blow, log.newest_first())) else results.latest(log)
        self._show(())

    def _moved_on(self, change: Change) -> None:
        """Shows the last result that the log holds, which also serves after Undo and Redo."""
        self._traces, events = [], results.latest(self._context.encounter.log)
        if events and self._opening_rolls and events[-1] is self._opening_rolls[-1]:
            events = ()
        if events != self._told or self._sneaking != self._is_sneaking():
            self._show(events)

        for event in change.events:
            if event.kind == "attack" and len(event.path) > 1 and (actor := self._context.encounter.find(event.actor)):
                self._floor = actor.floor
                self._traces.append(Line("tracer", event.path))

    def _is_sneaking(self) -> bool:
        return self._context.encounter.fight is None and bool(on_watch(self._context.encounter))

    def _show(self, events: Sequence[Event]) -> None:
        self._told, self._sneaking = events, self._is_sneaking()
        self._fill_soon()

    def _refresh(self) -> None:
        if not self._told:
            title, hints = ("How sneaking works", _SNEAKING) if self._sneaking else ("How a go works", _FIRST_TURN)
            self._fill(title, [label(text, "muted", wrap=True) for text in hints])
            return
        lead, told = results.parted([event for event in self._told if event.kind != "clock" or event.rolls])
        rolls = [rolled for event in told for rolled in event.rolls]
        lines: list[Item] = [label(" ".join(event.text for event in lead), "muted", wrap=True)] if lead else []
        lines += [_telling(event) for event in told[:_MOST]]
        lines.append(column(*map(dice_row, rolls[:_MOST]), spacing=2))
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
