"""The rehearsal dialog's second page: variants side by side, and how many of a kind make a fair fight."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import groupby, zip_longest

from PySide6.QtWidgets import QLabel, QLayout, QWidget

from desktop.context.gm_context import GmContext
from desktop.planning.bars import Bar, figure
from desktop.planning.rehearser import Rehearser
from desktop.widgets import (
    Elided,
    Holder,
    Item,
    Number,
    Picker,
    add_item,
    button,
    column,
    drop_down,
    frame,
    label,
    popup_menu,
    row,
    scrolling,
    tip,
    watch,
)
from rules.dice.odds import percent
from rules.planning.variants import Alteration, Variant, alterations, kinds
from rules.planning.what_if import HowMany, Trial, WhatIf, party_of

_NAME = 270
_BUTTONS = 76
_FIGURES = {"Chance": 96, "Change": 96, "Party out": 70, "Runs": 50}
_TIPS = {
    "Chance": "The party's chance of winning. The true chance is within the margin 19 times in 20.",
    "Change": "In points, against the fight as it stands. It is grey while it could be mere luck.",
    "Party out": "How many of the party are put out of the fight, on average.",
    "Runs": "Every variant is played on the same seeds.",
}


class WhatIfPage(QWidget):
    """A list of variants with the party's chance in each, and under it the question "How many?"."""

    def __init__(
        self, context: GmContext, rehearser: Rehearser, begin: Callable[[Callable[[WhatIf], object]], object]
    ) -> None:
        """`begin` calls what it is given with the dialog's settings."""
        super().__init__()
        self._context, self._rehearser = context, rehearser
        self._variants = [Variant()]
        self._trials: Sequence[Trial] = ()
        self._rows, self._counts, self._answer = Holder(), Holder(), label("", "name", wrap=True)
        add: QWidget = button("Add a variant", lambda: self._offer(len(self._variants), add), "plus")
        side_by_side = column(_heads("Side by side"), self._rows, row(add, None), margin=12)

        self._kinds = kinds(context.encounter)
        self._kind = Picker([], "", lambda _: None)
        self._kind.setAccessibleName("How many of")
        self._chance = Number("Chance wanted", 80, 1, 99, unit="%")
        find = button("Find out", lambda: begin(self._search), "magnify")
        question = label("How many of"), self._kind, label("give the party a chance of"), self._chance, find, None
        how_many = column(label("How many?", "heading"), row(*question), self._answer, self._counts, margin=12)
        cards = column(frame(side_by_side, "card"), frame(how_many, "card"), None)
        self.setLayout(column(scrolling(frame(cards))))
        self._answer.hide()
        watch(self, context.encounter_changed, self._offer_kinds)
        self._show_trials(())

    def compare(self, what_if: WhatIf) -> None:
        """Rehearses every variant."""
        variants = [(variant.label, variant.of(what_if.encounter)) for variant in self._variants]
        self._show_trials(())
        self._rehearser.start(what_if.compare(variants), self._show_trials)

    def _offer_kinds(self) -> None:
        encounter, chosen = self._context.encounter, self._kinds[self._kind.currentIndex() :][:1]
        self._kinds = kinds(encounter)
        place = next((place for place, kind in enumerate(self._kinds) if [kind] == chosen and self._kind.count()), 0)
        self._kind.offer([(str(place), kind.name) for place, kind in enumerate(self._kinds)], str(place))

    def _offer(self, place: int, under: QWidget) -> None:
        """A menu of changes, for a new variant or as one more change to the variant in this place."""
        menu, encounter = popup_menu(self), self._context.encounter
        offered = list(alterations(self._variants[place].of(encounter) if place < len(self._variants) else encounter))
        groups = list(dict.fromkeys(alteration.group for alteration in offered))
        for group, members in groupby(sorted(offered, key=lambda one: groups.index(one.group)), lambda one: one.group):
            submenu = menu.addMenu(group)
            for alteration in members:
                add_item(submenu, alteration.label, partial(self._alter, place, alteration))
        drop_down(menu, under)

    def _alter(self, place: int, alteration: Alteration) -> None:
        self._rehearser.stop()
        earlier = self._variants[place].alterations if place < len(self._variants) else ()
        self._variants[place : place + 1] = [Variant((*earlier, alteration))]
        self._show_trials(self._trials)

    def _remove(self, place: int) -> None:
        self._rehearser.stop()
        del self._variants[place]
        self._show_trials(self._trials)

    def _show_trials(self, trials: Sequence[Trial]) -> None:
        self._trials, by_label = trials, {trial.label: trial for trial in trials}
        lines = (
            self._line(variant.label, by_label.get(variant.label), trials[0] if place and trials else None, place)
            for place, variant in enumerate(self._variants)
        )
        self._rows.hold(column(*lines, spacing=4))

    def _line(self, text: str, trial: Trial | None, against: Trial | None, place: int = 0) -> QLayout:
        name = tip(Elided(text), text)
        name.setFixedWidth(_NAME)
        colour = next((side.colour for side in self._context.encounter.sides if trial and side.id in trial.party), "")
        known = trial and (trial.report is None or trial.report.runs)
        bar = Bar([(trial.chance, colour)], 14, trial.margin) if trial and known else Bar([], 14)
        cells = zip_longest(_cells(trial, against) if trial and known else (), _FIGURES.values())
        figures = (figure(cell or label(), width) for cell, width in cells)
        return row(name, bar, *figures, self._buttons(place))

    def _buttons(self, place: int) -> QWidget:
        more: QWidget = button("", lambda: self._offer(place, more), "plus", "flat", "Change something else too")
        remove = button("", partial(self._remove, place), "close", "flat", "Remove this variant")
        made = frame(row(more, remove, spacing=0) if place else row())
        made.setFixedWidth(_BUTTONS)
        return made

    def _search(self, what_if: WhatIf) -> None:
        party_of(what_if.encounter)
        search = HowMany(what_if.encounter, self._kinds[self._kind.currentIndex()], self._chance.value() / 100)
        self._answer.hide()

        def answer(tried: Mapping[int, Trial]) -> None:
            self._answer.setText(search.answer(tried))
            self._answer.show()

        self._rehearser.start(what_if.how_many(search), self._show_counts, answer)

    def _show_counts(self, tried: Mapping[int, Trial]) -> None:
        first = next(iter(tried.values()))
        in_order = (trial for _, trial in sorted(tried.items()))
        lines = (self._line(trial.label, trial, None if trial is first else first) for trial in in_order)
        self._counts.hold(column(*lines, spacing=8))


def _heads(title: str) -> QLayout:
    heads: list[Item] = [figure(tip(label(text, "muted"), _TIPS[text]), width) for text, width in _FIGURES.items()]
    return row(label(title, "heading"), None, *heads, figure(label(), _BUTTONS))


def _cells(trial: Trial, against: Trial | None) -> list[QLabel]:
    if trial.report is None:
        return [label("no fight", "muted")]
    change = label()
    if against and (gain := trial.gain_over(against)):
        text = f"{round(100 * gain[0]):+d} ± {100 * gain[1]:.0f}".replace("-", "−")
        change = label(text, "name" if abs(gain[0]) > gain[1] else "muted")
    chance = label(f"{percent(trial.chance)} ± {100 * trial.margin:.0f}", "name")
    return [chance, change, label(f"{trial.losses:.1f}"), label(f"{len(trial.report.runs):,}", "muted")]
