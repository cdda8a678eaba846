"""The card: what an order would do and at what odds, with the button that does it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QMargins
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLayout, QLineEdit, QSizePolicy, QWidget

from desktop.context.feature import Feature
from desktop.context.gm_context import GmContext
from desktop.gm.panel.body_diagram import Silhouette
from desktop.gm.panel.checks import check_rows
from desktop.gm.panel.side_view import shot_from_the_side
from desktop.widgets import (
    Elided,
    Holder,
    Item,
    Number,
    Picker,
    Segments,
    button,
    column,
    frame,
    grown,
    label,
    row,
    scrolling,
    soon,
    take_numbers,
    tick,
    tip,
)
from rules.actions.fight import Act
from rules.dice.modifiers import Check
from rules.dice.odds import percent
from rules.engine.orders import Choice, Order, Preview, TargetPreview

_NAME_WIDTH, _CHOOSER_WIDTH, _SEGMENT_PADDING = 84, 190, 22
_HALF_NAME_WIDTH = 58
_LINE_HEIGHT = 21
_GAP, _MARGIN = 4, 9


def _height_of(part: QWidget, width: int) -> int:
    part.ensurePolished()
    return part.heightForWidth(width) if part.hasHeightForWidth() else part.sizeHint().height()


class Card(QFrame):
    """Shows the order that is being put together, with its choices, modifiers and odds."""

    def __init__(self, context: GmContext, features: Sequence[Feature]) -> None:
        """What the features add to it keeps itself up to date."""
        super().__init__()
        self.setProperty("role", "card")
        self._context = context
        self._unfolded: int | None = None
        self._every_modifier = False
        """Whether the GM has asked for every modifier, though the card must then scroll."""
        self._head, self._body, self._foot = Holder(), Holder(), Holder()
        self._extras = [part for feature in features for part in feature.card_extras]
        self._summaries = [part for feature in features for part in feature.card_summaries]
        self._compare = button("Compare", self._fit, role="flat", hint="Show the odds of each way to attack.")
        self._compare.setCheckable(True)
        close = button("", lambda: context.set_draft(None), "close", "flat", "Cancel (Esc)")
        self._top = frame(grown(row(self._head, self._compare, close, spacing=2), 0))
        inside = frame(column(self._body, *self._extras, None, spacing=_GAP))
        self.setLayout(
            grown(column(self._top, scrolling(inside), *self._summaries, self._foot, spacing=_GAP, margin=_MARGIN), 1)
        )
        for part in (*self._extras, *self._summaries):
            part.filled.connect(self._fit)
        # A template follows the pointer at once; the card keeps up a few times a second.
        self._refresh_soon = soon(self, self.refresh, 30)
        context.drafted.connect(self._refresh_soon)

    def roll(self, type_dice: bool = False) -> None:
        """Carries out the order on the card."""
        context = self._context
        if problem := take_numbers(self):
            context.warn(problem)
            return
        # A click on a button leaves the keys where they were, so nothing else has entered what was typed.
        if isinstance(focus := self.window().focusWidget(), QLineEdit) and self.isAncestorOf(focus):
            focus.editingFinished.emit()
        if context.draft and (shown := context.preview):
            context.perform(Act(context.draft), anyway=bool(shown.breaches), type_dice=type_dice)

    def refresh(self) -> None:
        """Builds the card again from the order and its preview."""
        order, shown = self._context.draft, self._context.preview
        if order is None or shown is None:
            if (focus := self.window().focusWidget()) and self.isAncestorOf(focus):
                self._context.view.setFocus()
            for part in (self._head, self._body, self._foot):
                part.hold(None)
            self._compare.setChecked(False)
            self._every_modifier = False
            return
        side = shot_from_the_side(self._context.encounter, order.actor, shown.targets[0]) if shown.targets else None
        title = label(shown.title, "name", wrap=True)
        self._head.hold(grown(row(title, *([side] if side else []), spacing=4), 0))
        self._body.hold(column(*self._parts(order, shown), spacing=_GAP))
        self._foot.hold(self._footer(order, shown))
        if self.isVisible() and not (self._every_modifier or self._fits(self._body)):
            self._body.hold(column(*self._parts(order, shown, brief=True), spacing=_GAP))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._refresh_soon()

    def _fit(self) -> None:
        """Shows as much of what the features add as fits without scrolling. Compare shows the rest."""
        extras = [part for part in self._extras if not part.is_empty]
        summaries = [part for part in self._summaries if not part.is_empty]
        self._compare.hide()
        crowded = not self._fits(self._body, *extras, *summaries)
        self._compare.setVisible(crowded and bool(extras))
        main = [self._body, *extras]
        if crowded:
            main = extras if extras and self._compare.isChecked() else [self._body]
        while summaries and not self._fits(*main, *summaries):
            summaries.pop()
        for part in (self._body, *self._extras, *self._summaries):
            part.setVisible(part in (*main, *summaries))

    def _fits(self, *parts: QWidget) -> bool:
        room = self.contentsRect().marginsRemoved(QMargins() + _MARGIN)
        heights = [_height_of(part, room.width()) for part in (self._top, *parts, self._foot)]
        return sum(heights) + _GAP * (len(heights) - 1) <= room.height()

    def _change(self, change: Callable[[Order], Order]) -> None:
        if self._context.draft:
            self._context.set_draft(change(self._context.draft))

    def _checks(self, order: Order, checks: Sequence[Check], brief: bool = False) -> list[QLayout]:
        return [
            check_rows(check, order.overrides, lambda new: self._change(lambda draft: draft.but(overrides=new)), brief)
            for check in checks
        ]

    def _show_every_modifier(self) -> None:
        self._every_modifier = True
        self.refresh()

    def _parts(self, order: Order, shown: Preview, brief: bool = False) -> list[Item]:
        """The choices, checks and notes. If `brief`, a lone target has only totals, and several a line each."""
        parts: list[Item] = [self._choices(shown.choices)] if shown.choices else []
        own = self._checks(order, shown.checks)
        if len(shown.targets) == 1 and (only := shown.targets[0]).chance == shown.chance:
            more = [button("Show every modifier", self._show_every_modifier, role="flat")] if brief else []
            checks = column(*own, *self._checks(order, only.checks, brief), *more, None, spacing=5)
            figure = [column(Silhouette(only.line, 96, only.through), None)] if only.line else []
            about = ": ".join(filter(None, ("" if only.name in shown.title else only.name, only.note)))
            lead = [label(about, wrap=True)] if about else []
            warning = [label(f"{only.name} is a friend.", "warning")] if only.friend else []
            parts = [*lead, *warning, *parts, row(*figure, checks, spacing=10)]
        else:
            rows = [self._target_row(order, index, target, brief) for index, target in enumerate(shown.targets)]
            parts += [column(*rows, spacing=0), *own] if brief else [*rows, *own]
        return [*parts, *(label(note, "muted", wrap=True) for note in shown.notes)]

    def _target_row(self, order: Order, index: int, target_preview: TargetPreview, brief: bool) -> QLayout:
        """One of several targets, on a line of its own that unfolds into its checks, and if `brief` into its note."""
        unfolded = self._unfolded == index or len(self._context.preview.targets if self._context.preview else ()) == 1
        name: list[Item] = [Elided(f"{index + 1}. {target_preview.name}")]
        if target_preview.friend:
            name.append(label("FRIEND", "warning"))
        one_line = brief and not unfolded
        name += [None, *([label(target_preview.outcome, "muted")] if one_line else [])]
        name += [label("" if target_preview.chance is None else percent(target_preview.chance), "name")]
        if target_preview.checks or brief:
            fold = partial(self._unfold, None if unfolded else index)
            name.append(arrow := button("", fold, "chevron-up" if unfolded else "chevron-down", "flat", "Modifiers"))
            if one_line:
                tip(arrow, target_preview.note).setFixedHeight(_LINE_HEIGHT)
                return row(*name, spacing=5)
        text = column(row(*name, spacing=5), label(target_preview.note, "muted", wrap=True), spacing=0)
        for checks in self._checks(order, target_preview.checks if unfolded else ()):
            text.addLayout(checks)
        if target_preview.line is None:
            return text
        return row(column(Silhouette(target_preview.line, 42, target_preview.through), None), text)

    def _unfold(self, index: int | None) -> None:
        self._unfolded = index
        self.refresh()

    def _choices(self, choices: Sequence[Choice]) -> QLayout:
        """A line for each choice, but the numbers come last, two to a line."""
        shown = [choice for choice in choices if len(choice.options) != 1]
        numbers = list(filter(self._is_short, shown))
        lines = [self._named(choice, _NAME_WIDTH) for choice in shown if choice not in numbers]
        while len(numbers) > 1:
            halves = [self._named(numbers.pop(0), _HALF_NAME_WIDTH) for _ in range(2)]
            lines.append(grown(grown(row(*halves, spacing=6), 0), 1))
        return column(*lines, *(self._named(choice, _NAME_WIDTH) for choice in numbers), spacing=3)

    def _is_short(self, choice: Choice) -> bool:
        return bool(choice.span) and self.fontMetrics().horizontalAdvance(choice.label) <= _HALF_NAME_WIDTH

    def _named(self, choice: Choice, name_width: int) -> QLayout:
        name = label(choice.label, "muted", wrap=True)
        name.setFixedWidth(name_width)
        return grown(row(name, self._chooser(choice), spacing=0), 1)

    def _chooser(self, choice: Choice) -> QWidget:
        def choose(value: object) -> None:
            # Enter in a box gives the keys back to the map, where the next Enter rolls.
            if isinstance(made, Number | QLineEdit) and made.hasFocus():
                self._context.view.setFocus()
            self._change(lambda draft: draft.choosing(**{choice.key: str(value)}))

        made: QWidget
        if choice.span:
            made = Number(choice.label, int(choice.value), *choice.span, patient=True)
            made.valueChanged.connect(lambda number: choose(int(number)))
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
        context = self._context
        items: list[Item] = []
        if risks := [f"{name} {percent(chance)}" for name, chance in shown.risks if chance > 0]:
            items.append(label(" · ".join(risks), "heading", wrap=True))
        for bystander in shown.bystanders:
            who = f"{bystander.name}, a friend," if bystander.friend else bystander.name
            warning = f"{who} is in the way: {percent(bystander.chance or 0)} to be hit {bystander.note}."
            items.append(label(warning, "warning", wrap=True))
        if problem := shown.refusal or " ".join(shown.breaches):
            items.append(label(problem, "warning", wrap=True))
        can_move = context.system.allowance(context.encounter, context.encounter.combatant(order.actor)).left > 0
        goes_on = shown.goes_on if shown.goes_on is not None else "Move afterwards" if can_move else ""
        if goes_on and not shown.free:
            items.append(tick(goes_on, order.then_move, lambda on: self._change(lambda o: o.but(then_move=on))))
        go = button("Do it anyway" if shown.breaches else shown.button, self.roll, role="primary", hint="Enter")
        go.ensurePolished()
        go.setMinimumSize(max(88, go.sizeHint().width()), 34)
        typed = button("", lambda: self.roll(True), "keyboard-outline", hint="Type the dice (Shift+Enter)")
        typed.setMinimumHeight(34)
        rolls = [typed] if shown.checks or shown.targets or shown.button == Preview.button else []
        for made in (go, typed):
            made.setEnabled(not shown.refusal)
        odds: list[Item] = []
        if shown.chance is not None and not shown.refusal:
            odds = [column(label(percent(shown.chance), "figure"), Elided(shown.chance_of, "muted"), spacing=0)]
        return column(*items, row(*odds, None, *rolls, go, spacing=5), spacing=4)
