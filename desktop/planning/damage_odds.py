"""On the card: the chance of each outcome, and the attacker's other choices beside this one."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from desktop.desk import Desk
from desktop.planning.bars import HARM_COLOURS, Bar, figure, swatch
from desktop.planning.slices import Slices
from desktop.widgets import Elided, Holder, button, column, grown, label, row, tip
from rules.odds import percent
from rules.planning.forecast import Alternative, Forecast, alternatives, forecasts
from rules.system import Outcome

_PAUSE_MS = 50
_COLUMN = 46
_ACROSS = 2
_LIGHTER = 45


class DamageOdds(Holder):
    """Holds the choices, and fills `outcomes`. It works only once the order has stood still for a moment."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._slices = Slices(self)
        self.outcomes = Holder()
        desk.drafted.connect(self._drafted)

    def _drafted(self) -> None:
        for part in (self, self.outcomes):
            part.setEnabled(False)
            if not self._desk.draft:
                part.hold(None)
        self._slices.begin(self._reckon(), _PAUSE_MS)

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
        self.outcomes.hold(_outcomes(name, found[0]) if found[0] else None)
        self.hold(column(_heading(), *map(self._choice, others, found[1:]), spacing=1) if others else None)
        for part in (self, self.outcomes):
            part.setEnabled(True)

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


def _heading() -> QLayout:
    heads = (figure(label(text, "muted"), _COLUMN) for text in ("Hit", "Out"))
    heading = row(label("Choices", "heading"), None, *heads, spacing=0)
    heading.setContentsMargins(0, 0, 6, 0)
    return heading


def _colours(outcomes: Sequence[Outcome]) -> list[str]:
    """Outcomes of one harm, such as a miss and a hit on armour, grow lighter in turn."""
    repeats = (sum(other.harm == each.harm for other in outcomes[:index]) for index, each in enumerate(outcomes))
    return [
        QColor(HARM_COLOURS[each.harm]).lighter(100 + _LIGHTER * repeat).name()
        for each, repeat in zip(outcomes, repeats, strict=True)
    ]


def _outcomes(name: str, forecast: Forecast) -> QLayout:
    how = label(f"sampled, {forecast.samples} tries" if forecast.samples else "exact", "muted")
    key = QGridLayout()
    key.setHorizontalSpacing(10)
    key.setVerticalSpacing(0)
    outcomes, chances = zip(*forecast.outcomes, strict=True)
    colours = _colours(outcomes)
    for index, (outcome, chance, colour) in enumerate(zip(outcomes, chances, colours, strict=True)):
        words = tip(Elided(outcome.label, "muted"), outcome.label)
        entry = grown(row(swatch(colour), words, label(percent(chance), "muted"), spacing=4), 1)
        key.addLayout(entry, *divmod(index, _ACROSS))
    bar = Bar(list(zip(chances, colours, strict=True)))
    return column(grown(row(Elided(f"What it does to {name}", "heading"), how), 0), bar, key, spacing=3)
