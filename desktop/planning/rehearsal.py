"""The rehearsal dialog. It works on a snapshot, so the encounter, its fog and the table stay as they are."""

from PySide6.QtWidgets import QSpinBox

from desktop import background
from desktop.desk import Desk
from desktop.planning.replay import Replay
from desktop.planning.results import results
from desktop.widgets import Dialog, Elided, Holder, button, column, grown, label, row
from maps.words import plural
from rules.planning import Report, rehearse
from rules.planning.workers import MOST_RUNS

_USUAL_RUNS = 200
_FIGURES_WIDTH = 400
_SIZE = (1180, 700)
_TACTICS = (
    "Everyone takes cover, closes to a useful range, makes their best attack and reloads. "
    "Nobody flees, aims, hides or gives aid, and all know where all others are."
)


class RehearsalDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.window, "Rehearsal")
        self._desk = desk
        self._runs = QSpinBox(minimum=1, maximum=MOST_RUNS, value=_USUAL_RUNS, singleStep=100)
        self._seed = QSpinBox(minimum=0, maximum=999_999, value=1)
        self._runs.setAccessibleName("Runs")
        self._seed.setAccessibleName("Seed")
        self._title, self._body = Elided("Rehearsal", "title"), Holder()
        go = button("Rehearse", self._start, "play", "primary")
        go.setDefault(True)
        top = row(self._title, label("Runs", "muted"), self._runs, label("Seed", "muted"), self._seed, go)
        foot = row(label(_TACTICS, "muted", wrap=True), button("Close", self.reject))
        self.setLayout(grown(column(grown(top, 0), self._body, grown(foot, 0), spacing=12, margin=16), 1))
        what = "this fight from where it stands" if desk.encounter.fight else "this encounter"
        self._body.hold(
            label(
                f"Plays {what} many times over, to show who wins, how long it takes, what each character risks "
                "and where people fall. Nothing on your map or the table changes.",
                wrap=True,
            )
        )
        self.setMinimumWidth(660)
        desk.document.opening.connect(self.reject)

    def done(self, result: int) -> None:
        background.stop(self)
        super().done(result)

    def _start(self) -> None:
        background.stop(self)
        encounter, runs, seed = self._desk.encounter, self._runs.value(), self._seed.value()
        background.run(self, "Rehearsing", lambda tell: rehearse(encounter, runs, seed, progress=tell), self._show)

    def _show(self, report: Report) -> None:
        figures = results(report)
        figures.setFixedWidth(_FIGURES_WIDTH)
        first = not self.findChildren(Replay)
        self._title.setText(f"{report.start.name}, played {plural(len(report.runs), 'time')}")
        self._body.hold(grown(row(figures, Replay(report, self._desk.document.decoded), spacing=14), 1))
        if first:
            window = self._desk.window
            self.resize(min(_SIZE[0], window.width() - 60), min(_SIZE[1], window.height() - 60))
            self.move(window.geometry().center() - self.rect().center())


def open_rehearsal(desk: Desk) -> None:
    shown = [each for each in desk.window.findChildren(RehearsalDialog) if each.isVisible()]
    dialog = shown[0] if shown else RehearsalDialog(desk)
    dialog.show()
    dialog.activateWindow()


def stop_rehearsals(desk: Desk) -> None:
    for dialog in desk.window.findChildren(RehearsalDialog):
        background.stop(dialog)
