"""The rehearsal dialog. It works on a snapshot, so the encounter, its fog and the table stay as they are."""

from collections.abc import Callable

from PySide6.QtWidgets import QStackedWidget

from desktop.context.gm_context import GmContext
from desktop.planning.rehearser import Rehearser, SharedWorkers
from desktop.planning.replay import Replay
from desktop.planning.results import results
from desktop.planning.what_if import WhatIfPage
from desktop.widgets import (
    Dialog,
    Elided,
    Holder,
    Number,
    Picker,
    Segments,
    button,
    column,
    explaining,
    frame,
    grown,
    label,
    row,
    take_numbers,
)
from maps.base.words import plural
from rules.planning import Report
from rules.planning.what_if import WhatIf
from rules.planning.workers import MOST_RUNS, sure_within

_USUAL_RUNS = 200
_FIGURES_WIDTH = 400
_SIZE = (1180, 700)
_MARGINS = [("", "Play every run"), *((str(points), f"Stop at ± {points}%") for points in (10, 5, 3, 2))]
_TACTICS = (
    "Everyone, the players' characters too, is played by the tactics, and follows the order and nerve that you gave."
)


class RehearsalDialog(Dialog):
    """Asks for a number of runs and a seed, rehearses the fight or variants of it, and shows results as they come."""

    def __init__(self, context: GmContext, workers: SharedWorkers) -> None:
        super().__init__(context.window, "Rehearsal")
        self._context, self._workers = context, workers
        self.rehearser = Rehearser(self, workers)
        self._runs = Number("Runs", _USUAL_RUNS, 1, MOST_RUNS)
        self._runs.setSingleStep(100)
        self._seed = Number("Seed", 1, 0, 999_999)
        self._margin = Picker(_MARGINS, "", lambda _: None)
        self._margin.setAccessibleName("When to stop")
        self._title, self._body, self._figures = Elided("", "muted"), Holder(), Holder()
        self._replay: Replay | None = None
        self._enlarged = False
        self._what_if = WhatIfPage(context, self.rehearser, self._begin)
        self._pages = QStackedWidget()
        self._pages.addWidget(self._body)
        self._pages.addWidget(self._what_if)
        tabs = Segments([("fight", "This fight"), ("what if", "What if")], "fight", self._switch)
        self._go = button("Rehearse", self._start, "play", "primary")
        self._go.setDefault(True)
        self._stop = button("Stop", self.rehearser.stop, "stop", hint="Stop here, and keep the results so far.")
        numbers = label("Runs", "muted"), self._runs, self._margin, label("Seed", "muted"), self._seed
        top = row(tabs, frame(row(self._title)), *numbers, self._go, self._stop)
        foot = row(label(_TACTICS, "muted", wrap=True), button("Close", self.reject))
        self.setLayout(grown(column(grown(top, 1), self._pages, grown(foot, 0), spacing=12, margin=16), 1))
        what = "this fight from where it stands" if context.encounter.fight else "this encounter"
        about = (
            f"Plays {what} many times over, to show who wins, how long it takes, what each character risks "
            "and where people fall. Nothing on your map or the table changes."
        )
        self._body.hold(column(label(about, wrap=True), None))
        self.setMinimumWidth(820)
        self.rehearser.busy_changed.connect(self._show_busy)
        self._show_busy(False)
        context.document.opening.connect(self.reject)

    def done(self, result: int) -> None:
        self.rehearser.stop()
        super().done(result)

    def _switch(self, tab: str) -> None:
        self._pages.setCurrentWidget(self._body if tab == "fight" else self._what_if)
        self._title.setVisible(tab == "fight")
        if tab != "fight":
            self._enlarge()

    def _show_busy(self, busy: bool) -> None:
        self._go.setVisible(not busy)
        self._stop.setVisible(busy)

    def _begin(self, start: Callable[[WhatIf], object]) -> None:
        """Stops any rehearsal, and hands the settings to whatever starts the next."""
        if take_numbers(self):
            return
        self.rehearser.stop()
        enough = sure_within(int(self._margin.currentData() or 0) / 100)
        runs, seed = int(self._runs.value()), int(self._seed.value())
        with explaining(self, "Rehearsing failed"):
            start(WhatIf(self._workers.workers, self._context.encounter, runs, seed, enough))

    def _start(self) -> None:
        self._begin(self._what_if.compare if self._pages.currentWidget() is self._what_if else self._rehearse)

    def _rehearse(self, asked: WhatIf) -> None:
        self._title.setText("Starting…")
        reports = asked.workers.reports(asked.encounter, asked.runs, asked.seed, asked.enough)
        self.rehearser.start(reports, self._show)
        self._replay = None

    def _show(self, report: Report) -> None:
        if not report.runs:
            return
        self._title.setText(f"{report.start.name}, played {plural(len(report.runs), 'time')}")
        if self._replay is None:
            self._replay, self._figures = Replay(report, self._context.document.decoded), Holder()
            self._figures.setFixedWidth(_FIGURES_WIDTH)
            self._body.hold(grown(row(self._figures, self._replay, spacing=14), 1))
            self._enlarge()
        self._replay.follow(report)
        self._figures.hold(results(report))

    def _enlarge(self) -> None:
        if not self._enlarged:
            self._enlarged, window = True, self._context.window
            self.resize(min(_SIZE[0], window.width() - 60), min(_SIZE[1], window.height() - 60))
            self.move(window.geometry().center() - self.rect().center())


def open_rehearsal(context: GmContext, workers: SharedWorkers) -> None:
    """Opens the rehearsal dialog, or brings forward the one that is open."""
    shown = [dialog for dialog in context.window.findChildren(RehearsalDialog) if dialog.isVisible()]
    dialog = shown[0] if shown else RehearsalDialog(context, workers)
    dialog.show()
    dialog.activateWindow()


def stop_rehearsals(context: GmContext, workers: SharedWorkers) -> None:
    """Stops any rehearsal that is running, and ends the workers."""
    for dialog in context.window.findChildren(RehearsalDialog):
        dialog.rehearser.stop()
    workers.close()
