"""The rulings that stand, in the side panel and on the map."""

from collections.abc import Iterator
from functools import partial
from itertools import starmap

from PySide6.QtWidgets import QWidget

from desktop import widgets
from desktop.context.gm_context import GmContext
from maps.model.shapes import polygon
from rules.actions.rulings import LiftRuling, headline, terms
from rules.controller.change import Part
from rules.model.rulings import Ruling
from rules.model.view import Figure, ShapeFigure


def ruling_figures(context: GmContext) -> Iterator[Figure]:
    """The area of each ruling that has one."""
    for ruling in context.encounter.rulings:
        if ruling.area and ruling.floor == context.floor.id:
            yield ShapeFigure("ruling", polygon(ruling.area), f"{ruling.reason} {ruling.value:+}")


class RulingList(widgets.Holder):
    """Lists the standing rulings, each with a button that lifts it. It hides while there are none."""

    def __init__(self, context: GmContext) -> None:
        super().__init__()
        self._context = context
        self.hide()
        context.any_of(Part.RULINGS, Part.SHEETS).connect(self._refresh)

    def _refresh(self) -> None:
        encounter = self._context.encounter
        rows = [(ruling, terms(encounter, ruling)) for ruling in encounter.rulings]
        self.hold_for(
            rows, lambda: widgets.column(widgets.label("Standing rulings", "heading"), *starmap(self._row, rows))
        )
        self.setVisible(bool(rows))

    def _row(self, ruling: Ruling, whom: str) -> QWidget:
        lift = partial(self._context.perform, LiftRuling(ruling))
        words = widgets.column(
            widgets.label(headline(ruling), wrap=True), widgets.label(whom, "muted", wrap=True), spacing=0
        )
        button = widgets.button("", lift, "close", "flat", f"Lift {ruling.reason}")
        return widgets.frame(widgets.grown(widgets.row(words, button), 0))
