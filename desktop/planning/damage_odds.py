"""On the card: the chance of each outcome, and the attacker's other choices beside this one."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from desktop.desk import Desk
from desktop.planning.bars import HARM_COLOURS, Bar, figure, swatch
from desktop.planning.slices import Slices
from desktop.widgets import Elided, Holder, Item, button, column, grown, label, row, tip
from rules.odds import percent
from rules.planning.forecast import Alternative, Forecast, alternatives, forecasts

_PAUSE_MS = 50
_COLUMN = 46
_ACROSS = 2


class DamageOdds(Holder):
    """It works only once the order has stood still for a moment."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._slices = Slices(self)
        desk.drafted.connect(self._drafted)

    def _drafted(self) -> None:
        self.setEnabled(False)
        self._slices.begin(self._reckon(), _PAUSE_MS)
        if not self._desk.draft:
            self.hold(None)

    def _reckon(self) -> Iterator[None]:
        encounter, order, shown = self._desk.encounter, self._desk.draft, self._desk.preview
        if order is None or shown is None:
            return
        attacks = alternatives(encounter, order)
        others = attacks if len(attacks) > 1 else []
        cases = [(encounter, order), *((each.encounter, each.order) for each in others)]
        name = shown.prospects[0].name if shown.prospects else ""
        found: list[Forecast | None] = [None] * len(cases)
        sampling = {}
        for index, case in enumerate(cases):
            stream = forecasts(*case)
            if (first := next(stream, None)) and first.samples:
                sampling[index] = stream
            else:
                found[index] = first
            yield
        self._show(name, found, others)
        # A sample is shown only once it is whole: its first few tries would mislead.
        for index, stream in sampling.items():
            for found[index] in stream:
                yield
            # Holding someone at gunpoint, say, is not meant to harm.
            if not attacks and (own := found[0]) and own.harmless:
                return
            self._show(name, found, others)

    def _show(self, name: str, found: list[Forecast | None], others: list[Alternative]) -> None:
        parts: list[Item] = [_outcomes(name, found[0])] if found[0] else []
        if others:
            heads = (figure(label(text, "muted"), _COLUMN) for text in ("Hit", "Out"))
            heading = row(label("Choices", "heading"), None, *heads, spacing=0)
            heading.setContentsMargins(0, 0, 6, 0)
            parts.append(column(heading, *map(self._choice, others, found[1:]), spacing=1))
        self.hold(column(*parts, spacing=6) if parts else None)
        self.setEnabled(True)

    def _choice(self, choice: Alternative, forecast: Forecast | None) -> QWidget:
        out = ("~" if forecast.samples else "") + percent(forecast.out) if forecast else "…"
        hint = "Spend this go aiming: these are the odds of the next." if choice.aiming else "Put this on the card."
        if forecast and forecast.samples:
            hint += f" The chance of putting the target out is sampled from {forecast.samples} tries."
        made = button("", partial(self._desk.set_draft, choice.aiming or choice.order), role="flat", hint=hint)
        made.setAccessibleName(choice.label)
        made.setCheckable(True)
        made.setChecked(choice.chosen)
        made.setFixedHeight(22)
        numbers = (figure(label(text), _COLUMN) for text in (percent(choice.to_hit), out))
        inside = grown(row(Elided(choice.label), *numbers, spacing=0), 0)
        inside.setContentsMargins(6, 0, 6, 0)
        made.setLayout(inside)
        for child in made.findChildren(QWidget):
            child.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        return made


def _outcomes(name: str, forecast: Forecast) -> QLayout:
    how = label(f"sampled, {forecast.samples} tries" if forecast.samples else "exact", "muted")
    key = QGridLayout()
    key.setHorizontalSpacing(10)
    key.setVerticalSpacing(0)
    # The likeliest first: on a small screen the last lines lie below the card's edge.
    for index, (outcome, chance) in enumerate(sorted(forecast.outcomes, key=lambda each: -each[1])):
        words = tip(Elided(outcome.label, "muted"), outcome.label)
        entry = grown(row(swatch(HARM_COLOURS[outcome.harm]), words, label(percent(chance), "muted"), spacing=4), 1)
        key.addLayout(entry, *divmod(index, _ACROSS))
    bar = Bar([(chance, HARM_COLOURS[outcome.harm]) for outcome, chance in forecast.outcomes])
    return column(grown(row(Elided(f"What it does to {name}", "heading"), how), 0), bar, key, spacing=3)
