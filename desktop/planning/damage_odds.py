"""On the card: the chance of each outcome, and the attacker's other choices beside this one."""

from collections.abc import Container, Iterator, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from desktop.base.scheduler import IdleWork
from desktop.context.gm_context import GmContext
from desktop.planning.bars import HARM_COLOURS, Bar, figure, swatch
from desktop.widgets import Elided, Holder, button, column, grown, label, row, tip
from rules.dice.odds import percent, percents
from rules.engine.system import Outcome
from rules.planning.forecast import Alternative, Forecast, alternatives, forecasts

_PAUSE_MS = 50
_COLUMN = 46
_ACROSS = 2
_LIGHTER = 45


class DamageOdds(Holder):
    """The card's list of other attacks, with their odds. It also fills the bar of likely harm and its legend.

    The odds are worked out as idle work, once the order has stood still for a moment.
    """

    def __init__(self, context: GmContext) -> None:
        super().__init__()
        self._context = context
        self._work = IdleWork(self, _PAUSE_MS)
        self.outcomes, self.legend = Holder(), Holder()
        context.drafted.connect(self._drafted)

    def _drafted(self) -> None:
        for part in (self, self.outcomes, self.legend):
            part.setEnabled(False)
            if not self._context.draft:
                part.hold(None)
        self._work.start(self._work_out_odds())

    def _work_out_odds(self) -> Iterator[None]:
        encounter, order, shown = self._context.encounter, self._context.draft, self._context.preview
        if order is None or shown is None:
            return
        attacks = alternatives(encounter, order)
        others = attacks if len(attacks) > 1 else []
        cases = [(encounter, order), *((choice.encounter, choice.order) for choice in others)]
        name = shown.targets[0].name if shown.targets else ""
        found: list[Forecast | None] = [None] * len(cases)
        sampling = {}
        for index, case in enumerate(cases):
            stream = forecasts(*case)
            if (first := next(stream, None)) and first.samples:
                sampling[index] = stream
            else:
                found[index] = first
            yield
        self._show(name, found, others, sampling)
        # A sample is shown only once it is whole: its first few tries would mislead.
        for index, stream in sampling.items():
            for found[index] in stream:
                yield
            # Holding someone at gunpoint, say, is not meant to harm.
            if not attacks and (own := found[0]) and own.harmless:
                return
            self._show(name, found, others, [later for later in sampling if later > index])

    def _show(self, name: str, found: list[Forecast | None], others: list[Alternative], due: Container[int]) -> None:
        """`due` holds the places in `found` of the samples that are still to come."""
        self.outcomes.hold(_outcomes(name, found[0]) if found[0] else None)
        self.legend.hold(_legend(found[0]) if found[0] else None)
        choices = (self._choice(choice, found[index], index in due) for index, choice in enumerate(others, 1))
        self.hold(column(_heading(), *choices, spacing=1) if others else None)
        for part in (self, self.outcomes, self.legend):
            part.setEnabled(True)

    def _choice(self, choice: Alternative, forecast: Forecast | None, due: bool) -> QWidget:
        out = ("~" if forecast.samples else "") + percent(forecast.out) if forecast else "…" if due else "–"
        hint = "Spend this go aiming: these are the odds of the next." if choice.aiming else "Put this on the card."
        if forecast and forecast.samples:
            hint += f" The chance of putting the target out is sampled from {forecast.samples} tries."
        made = button("", partial(self._context.set_draft, choice.aiming or choice.order), role="flat", hint=hint)
        made.setAccessibleName(choice.label)
        made.setCheckable(True)
        made.setChecked(choice.chosen)
        made.setFixedHeight(22)
        numbers = (figure(label(text), _COLUMN) for text in (percent(choice.to_hit), out))
        each = [label("each", "muted")] if choice.repeated else []
        inside = grown(row(Elided(choice.label), *each, *numbers, spacing=0), 0)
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
    """Returns a colour for each outcome. Those of one harm, such as a miss and a hit on armour, grow lighter."""
    repeats = (sum(other.harm == outcome.harm for other in outcomes[:index]) for index, outcome in enumerate(outcomes))
    return [
        QColor(HARM_COLOURS[outcome.harm]).lighter(100 + _LIGHTER * repeat).name()
        for outcome, repeat in zip(outcomes, repeats, strict=True)
    ]


def _outcomes(name: str, forecast: Forecast) -> QLayout:
    how = label(f"sampled, {forecast.samples} tries" if forecast.samples else "exact", "muted")
    outcomes, chances = zip(*forecast.outcomes, strict=True)
    bar = Bar(list(zip(chances, _colours(outcomes), strict=True)))
    tip(bar, ", ".join(f"{outcome.label} {share}" for outcome, share in zip(outcomes, percents(chances), strict=True)))
    return column(grown(row(Elided(f"What it does to {name}", "heading"), how), 0), bar, spacing=3)


def _legend(forecast: Forecast) -> QLayout:
    key = QGridLayout()
    key.setHorizontalSpacing(10)
    key.setVerticalSpacing(0)
    key.setContentsMargins(0, 0, 0, 0)
    outcomes, chances = zip(*forecast.outcomes, strict=True)
    colours = _colours(outcomes)
    for index, (outcome, share, colour) in enumerate(zip(outcomes, percents(chances), colours, strict=True)):
        words = tip(Elided(outcome.label, "muted"), outcome.label)
        entry = grown(row(swatch(colour), words, label(share, "muted"), spacing=4), 1)
        key.addLayout(entry, *divmod(index, _ACROSS))
    return key
