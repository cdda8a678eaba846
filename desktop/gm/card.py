"""The card: what an order would do and at what odds, with the button that does it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QFrame, QLayout, QLineEdit, QSizePolicy, QSpinBox, QWidget

from desktop.desk import Desk
from desktop.feature import Feature
from desktop.gm.body_diagram import Silhouette
from desktop.gm.checks import check_rows
from desktop.widgets import (
    Elided,
    Holder,
    Item,
    Picker,
    Segments,
    button,
    column,
    grown,
    label,
    row,
    scrolling,
    soon,
    tick,
    tip,
)
from rules.actions.fight import Act
from rules.modifiers import Check
from rules.odds import percent
from rules.orders import Choice, Order, Preview, Prospect

_NAME_WIDTH, _CHOOSER_WIDTH, _SEGMENT_PADDING = 84, 190, 22


class Card(QFrame):
    def __init__(self, desk: Desk, features: Sequence[Feature]) -> None:
        """What the features add to it keeps itself up to date."""
        super().__init__()
        self.setProperty("role", "card")
        self._desk = desk
        self._unfolded: int | None = None
        self._head, self._body, self._foot = Holder(), Holder(), Holder()
        extras = (each for feature in features for each in feature.card_extras)
        summaries = (each for feature in features for each in feature.card_summaries)
        inside = QFrame()
        inside.setLayout(column(self._body, *extras, None))
        inside.setContentsMargins(0, 0, 4, 0)
        self.setLayout(grown(column(self._head, scrolling(inside), *summaries, self._foot, spacing=5, margin=9), 1))
        # A template follows the pointer at once; the card keeps up a few times a second.
        desk.drafted.connect(soon(self, self.refresh, 30))

    def roll(self, type_dice: bool = False) -> None:
        desk, shown = self._desk, self._desk.preview
        if desk.draft and shown:
            desk.perform(Act(desk.draft), anyway=bool(shown.breaches), type_dice=type_dice)

    def refresh(self) -> None:
        order, shown = self._desk.draft, self._desk.preview
        if (focus := self.window().focusWidget()) and self.isAncestorOf(focus):
            self._desk.view.setFocus()
        if order is None or shown is None:
            for part in (self._head, self._body, self._foot):
                part.hold(None)
            return
        close = button("", lambda: self._desk.set_draft(None), "close", "flat", "Cancel (Esc)")
        self._head.hold(grown(row(label(shown.title, "name", wrap=True), close), 0))
        self._body.hold(column(*self._parts(order, shown), spacing=7))
        self._foot.hold(self._footer(order, shown))

    def _change(self, change: Callable[[Order], Order]) -> None:
        if self._desk.draft:
            self._desk.set_draft(change(self._desk.draft))

    def _checks(self, order: Order, checks: Sequence[Check]) -> list[QLayout]:
        return [
            check_rows(check, order.overrides, lambda new: self._change(lambda draft: draft.but(overrides=new)))
            for check in checks
        ]

    def _parts(self, order: Order, shown: Preview) -> list[Item]:
        parts: list[Item] = [self._choices(shown.choices)] if shown.choices else []
        own = self._checks(order, shown.checks)
        if len(shown.prospects) == 1 and (only := shown.prospects[0]).chance == shown.chance:
            checks = column(*own, *self._checks(order, only.checks), None, spacing=5)
            figure = [column(Silhouette(only.line, 96), None)] if only.line else []
            about = ": ".join(filter(None, ("" if only.name in shown.title else only.name, only.note)))
            lead = [label(about, wrap=True)] if about else []
            warning = [label(f"{only.name} is a friend.", "warning")] if only.friend else []
            parts = [*lead, *warning, *parts, row(*figure, checks, spacing=10)]
        else:
            parts += [*(self._prospect(order, *each) for each in enumerate(shown.prospects)), *own]
        return [*parts, *(label(note, "muted", wrap=True) for note in shown.notes)]

    def _prospect(self, order: Order, index: int, prospect: Prospect) -> QLayout:
        """One of several, on a line of its own that unfolds into its checks."""
        unfolded = self._unfolded == index or len(self._desk.preview.prospects if self._desk.preview else ()) == 1
        name: list[Item] = [Elided(f"{index + 1}. {prospect.name}")]
        if prospect.friend:
            name.append(label("FRIEND", "warning"))
        name += [None, label("" if prospect.chance is None else percent(prospect.chance), "name")]
        if prospect.checks:
            fold = partial(self._unfold, None if unfolded else index)
            name.append(button("", fold, "chevron-up" if unfolded else "chevron-down", "flat", "Modifiers"))
        text = column(row(*name, spacing=5), label(prospect.note, "muted", wrap=True), spacing=0)
        for checks in self._checks(order, prospect.checks if unfolded else ()):
            text.addLayout(checks)
        return row(column(Silhouette(prospect.line, 42), None), text) if prospect.line else text

    def _unfold(self, index: int | None) -> None:
        self._unfolded = index
        self.refresh()

    def _choices(self, choices: Sequence[Choice]) -> QLayout:
        lines = []
        for choice in choices:
            if len(choice.options) != 1:
                name = label(choice.label, "muted", wrap=True)
                name.setFixedWidth(_NAME_WIDTH)
                lines.append(grown(row(name, self._chooser(choice), spacing=6), 1))
        return column(*lines, spacing=3)

    def _chooser(self, choice: Choice) -> QWidget:
        def choose(value: object) -> None:
            self._change(lambda draft: draft.choosing(**{choice.key: str(value)}))

        made: QWidget
        if choice.span:
            made = QSpinBox(minimum=choice.span[0], maximum=choice.span[1], value=int(choice.value))
            made.setKeyboardTracking(False)
            made.valueChanged.connect(choose)
        elif not choice.options:
            made = text = QLineEdit(choice.value)
            text.editingFinished.connect(lambda: choose(text.text()))
        else:
            options = [(option.value, option.label) for option in choice.options]
            abreast = sum(self.fontMetrics().horizontalAdvance(text) + _SEGMENT_PADDING for _, text in options)
            made = (Segments if abreast <= _CHOOSER_WIDTH else Picker)(options, choice.value, choose)
            tip(made, next((text for value, text in options if value == choice.value), ""))
        made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        made.setAccessibleName(choice.label)
        return made

    def _footer(self, order: Order, shown: Preview) -> QLayout:
        desk = self._desk
        items: list[Item] = []
        if risks := [f"{name} {percent(chance)}" for name, chance in shown.risks if chance > 0]:
            items.append(label(" · ".join(risks), "heading", wrap=True))
        if problem := shown.refusal or " ".join(shown.breaches):
            items.append(label(problem, "warning", wrap=True))
        if not shown.free and desk.system.allowance(desk.encounter, desk.encounter.combatant(order.actor)).left > 0:
            after = tick("Move afterwards", order.then_move, lambda on: self._change(lambda o: o.but(then_move=on)))
            items.append(after)
        go = button("Do it anyway" if shown.breaches else shown.button, self.roll, role="primary", hint="Enter")
        go.ensurePolished()
        go.setMinimumSize(max(88, go.sizeHint().width()), 34)
        typed = button("", lambda: self.roll(True), "keyboard-outline", hint="Type the dice (Shift+Enter)")
        typed.setMinimumHeight(34)
        rolls = [typed] if shown.checks or shown.prospects or shown.button == Preview.button else []
        for each in (go, typed):
            each.setEnabled(not shown.refusal)
        odds: list[Item] = []
        if shown.chance is not None and not shown.refusal:
            odds = [column(label(percent(shown.chance), "figure"), Elided(shown.chance_of, "muted"), spacing=0)]
        return column(*items, row(*odds, None, *rolls, go, spacing=5), spacing=4)
