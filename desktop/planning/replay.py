"""A rehearsal's own map: where people fall, or any one run go by go."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QSlider, QWidget

from desktop.canvas.map_view import MapView
from desktop.canvas.pictures import Pictures
from desktop.planning.heat_scale import COATS, HeatScale
from desktop.widgets import Elided, Number, Picker, Segments, button, by_id, column, frame, grown, label, row
from maps.base.caching import by_identity
from maps.model.map import Floor
from rules.engine.apply import turn_of
from rules.model.encounter import Encounter
from rules.model.view import Figure, Line
from rules.planning.rehearsal import Moment, Rehearsal
from rules.planning.report import Report
from rules.scenes.gm import gm_scene

_LOG_HEIGHT = 118


class Replay(QWidget):
    """A map of a rehearsal, with one tab for where people fall and one for stepping through a run."""

    def __init__(self, report: Report, pictures: Pictures) -> None:
        super().__init__()
        self._report = report
        self._rehearsal = Rehearsal(report.start, report.seed)
        self._moments: list[Moment] = []
        self._rows: list[int] = []
        """The moment of each line of the log."""
        self.view = MapView(pictures)
        self.view.setAccessibleName("Rehearsal map")
        self.view.setMinimumSize(320, 200)
        start, floors = report.start, report.start.map.floors
        self._floor = Picker(by_id(floors), str(start.combatants[0].floor), self._draw)
        self._side = Picker([("", "Everyone"), *by_id(start.sides)], "", self._draw)
        self._legend = frame(row(self._side, None, label("few", "muted"), HeatScale(), label("most", "muted")))
        self._number = Number("Run", 1, 1, len(report.runs), patient=True)
        self._number.setPrefix("Run ")
        self._number.valueChanged.connect(self._load)
        self._ending = Elided("", "muted")
        self._chooser = frame(grown(row(self._number, self._ending), 1))
        self._slider = QSlider(Qt.Orientation.Horizontal)
        self._slider.setPageStep(1)
        self._slider.valueChanged.connect(self._draw)
        self.log = QListWidget()
        self.log.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.log.setFixedHeight(_LOG_HEIGHT)
        self.log.setStyleSheet("QListView::item { padding: 1px 4px; }")
        self.log.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.log.currentRowChanged.connect(self._go_to_line)
        self._clock = label("", "muted")
        back = button("", lambda: self._step(-1), "chevron-left", hint="The go before")
        on = button("", lambda: self._step(1), "chevron-right", hint="The next go")
        self._stepper = frame(column(grown(row(back, on, self._slider, self._clock), 2), self.log, spacing=6))
        tabs = Segments([("falls", "Where people fall"), ("run", "One run")], "falls", self._switch)
        top = grown(grown(row(tabs, self._floor, self._legend, self._chooser), 2), 3)
        self.setLayout(grown(column(top, self.view, self._stepper), 1))
        self._floor.setVisible(len(floors) > 1)
        self._switch("falls")

    def follow(self, report: Report) -> None:
        """Takes in more runs of the same rehearsal."""
        self._report = report
        self._number.setMaximum(len(report.runs))
        if self._stepper.isHidden():
            self._draw()

    def _switch(self, tab: str) -> None:
        self._legend.setVisible(tab == "falls")
        for part in (self._chooser, self._stepper):
            part.setVisible(tab == "run")
        if tab == "run":
            self._load()
            self._slider.setFocus()
        else:
            self._draw()

    def _load(self) -> None:
        number = int(self._number.value()) - 1
        run = self._report.runs[number]
        self._ending.setText(self._report.ending(run))
        self.log.clear()
        self._moments = [moment for moment in self._rehearsal.moments(number) if moment.events or moment.who is None]
        lines = [(index, event.text) for index, moment in enumerate(self._moments) for event in moment.events]
        self._rows = [index for index, _ in lines]
        self.log.addItems([text for _, text in lines])
        self._slider.setValue(0)
        self._slider.setMaximum(len(self._moments) - 1)
        self._draw()

    def _go_to_line(self, line: int) -> None:
        if line >= 0:
            self._slider.setValue(self._rows[line])

    def _step(self, goes: int) -> None:
        self._slider.setValue(self._slider.value() + goes)

    def _draw(self, cause: object = None) -> None:
        if self._stepper.isHidden():
            side = int(self._side.currentData()) if self._side.currentData() else None
            falls = self._report.falls(int(self._floor.currentData()), side)
            self._show(self._report.start, None, (falls,) * COATS)
            return
        index = self._slider.value()
        moment = self._moments[index]
        actor = moment.encounter.find(moment.who)
        # The map follows whoever acts, unless the GM has just picked a floor.
        if actor and not isinstance(cause, str):
            self._floor.show_value(str(actor.floor))
        here = actor is not None and str(actor.floor) == self._floor.currentData()
        paths = (event for event in moment.events if here and len(event.path) > 1)
        lines = tuple(Line("path" if event.kind == "move" else "tracer", event.path) for event in paths)
        self._show(moment.encounter, moment.who, lines)
        turn = turn_of(self._moments[max(index - 1, 0)].encounter)
        self._clock.setText(turn.clock if turn else "")
        self._mark_lines(index)

    def _mark_lines(self, index: int) -> None:
        lines = [line for line, moment in enumerate(self._rows) if moment == index]
        self.log.clearSelection()
        for line in reversed(lines):
            self.log.item(line).setSelected(True)
            self.log.scrollToItem(self.log.item(line))

    def _show(self, encounter: Encounter, who: int | None, figures: tuple[Figure, ...]) -> None:
        scene = gm_scene(encounter, int(self._floor.currentData()), fog=False)
        tokens = tuple(replace(token, acting=token.id == who) for token in scene.tokens)
        floor = _without_notes(scene.floor)
        self.view.show_scene(replace(scene, floor=floor, tokens=tokens, figures=(*scene.figures, *figures)))


@by_identity(2)
def _without_notes(floor: Floor) -> Floor:
    return floor.but(labels=())
