"""Floats over the map when an action waits on the GM: for dice, a choice, or leave to break a rule."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QLineEdit, QPushButton

from desktop.base.keyboard import ENTER
from desktop.context.gm_context import GmContext
from desktop.gm.dice_faces import DiceFaces
from desktop.widgets import Holder, Item, button, column, frame, grown, label, row, scrolling, styled
from desktop.widgets.layout import FloatingPanel
from maps.base.errors import Refusal
from rules.dice.asking import Choose, Question
from rules.dice.handfuls import Handful, handfuls

_WIDTH = 500
_ROWS_UNSCROLLED = 8
_STORY_LINES = 4
_MARGIN = 14
_ROUND_A_TOKEN = 26
"""Pixels beyond a base that are kept clear too, for its ring and its name."""


class Prompt(FloatingPanel):
    """Shows what the waiting action asks, and passes on the GM's answer."""

    def __init__(self, context: GmContext) -> None:
        super().__init__(context.view)
        self._context = context
        self._content = Holder()
        self._problem = label(role="warning", wrap=True)
        self._answers: list[QPushButton] = []
        self.fields: dict[str, tuple[Handful, QLineEdit]] = {}
        self.setLayout(column(self._content, self._problem, margin=12))
        context.runner.waiting_changed.connect(self._refresh)
        context.view.camera_changed.connect(self.place)

    def confirm(self) -> None:
        """Does what Enter means here."""
        runner = self._context.runner
        if runner.waiting and runner.waiting.breach:
            runner.overrule()
        elif self._answers:
            self._answers[0].click()
        else:
            # The keys were elsewhere, so what the GM meant to type may not have arrived.
            self._focus_first()

    def _done(self) -> None:
        if all(self._readable(*field) for field in self.fields.values()):
            read = (handful.read(field.text()) for handful, field in self.fields.values())
            self._context.runner.answer({key: typed for answers in read for key, typed in answers.items()})

    def _focus_first(self) -> None:
        if fields := [field for _, field in self.fields.values()]:
            min(fields, key=lambda field: bool(field.text())).setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and isinstance(watched, QLineEdit) and isinstance(event, QKeyEvent):
            return self._enter(watched, event)
        return super().eventFilter(watched, event)

    def _enter(self, field: QLineEdit, event: QKeyEvent) -> bool:
        """Enter in a filled field goes on to the next empty one, if there is one."""
        if event.key() not in ENTER:
            return False
        fields = [entry for _, entry in self.fields.values()]
        empty = [later for later in fields[fields.index(field) + 1 :] if not later.text()]
        if field.text() and empty:
            empty[0].setFocus()
        else:
            self._done()
        return True

    def _readable(self, handful: Handful, field: QLineEdit) -> bool:
        try:
            handful.read(field.text())
        except Refusal as refusal:
            styled(field, "refused").setFocus()
            field.selectAll()
            self._problem.setText(f"{handful.label}: {refusal}")
            self._problem.show()
            return False
        styled(field, "")
        return True

    def _refresh(self) -> None:
        waiting, self.fields, self._answers = self._context.runner.waiting, {}, []
        self._problem.hide()
        self.setVisible(waiting is not None)
        self._context.view.setFocus()
        if waiting is None:
            self._content.hold(None)
            return
        cancel = button("Cancel", self._context.runner.cancel, hint="Esc")
        if waiting.breach:
            anyway = button("Do it anyway", self.confirm, role="primary", hint="Enter")
            self._content.hold(column(label(waiting.breach, wrap=True), row(None, cancel, anyway)))
        else:
            story = (label(text, wrap=True) for text in waiting.so_far[-_STORY_LINES:])
            self._content.hold(column(column(*story, spacing=1), self._asking(waiting.questions, cancel)))
        self.place()
        self._focus_first()

    def _asking(self, questions: Mapping[str, Question], cancel: Item) -> QLayout:
        for key, question in questions.items():
            if isinstance(question, Choose):
                options = QGridLayout()
                across = 3 if all(len(option.label) <= 18 for option in question.options) else 1
                for index, option in enumerate(question.options):
                    answer = partial(self._context.runner.answer, {key: option.value})
                    made = button(option.label, answer, role="plain" if index else "primary", hint=f"Key: {index + 1}")
                    made.setShortcut(str(index + 1) if index < 9 else "")
                    self._answers.append(made)
                    options.addWidget(made, *divmod(index, across))
                return column(label(question.label, "name", wrap=True), options, row(None, cancel))
        rolls = handfuls(questions)
        lines = column(*map(self._roll_line, rolls), spacing=4)
        body: Item = lines
        if len(rolls) > _ROWS_UNSCROLLED:
            body = scrolling(frame(lines))
            body.setFixedHeight(_ROWS_UNSCROLLED * 32)
        note = label("Leave one empty to have it rolled.", "muted")
        done = button("Done", self._done, role="primary", hint="Enter")
        return column(label("What was rolled?", "name"), body, row(note, None, cancel, done))

    def _roll_line(self, handful: Handful) -> QLayout:
        roll, several = handful.rolls[0], len(handful.rolls) > 1
        field = QLineEdit(placeholderText=handful.example)
        field.setFixedWidth(130 if several or roll.dice.sides == "F" else 70)
        field.setAccessibleName(handful.label)
        field.installEventFilter(self)
        self.fields[handful.keys[0]] = handful, field
        dice = DiceFaces(["?"] * roll.dice.count, roll.tints) if roll.tints else label(handful.dice, "tag")
        bonus = [label(f"{roll.dice.bonus:+} is added", "muted")] if roll.dice.bonus else []
        return grown(row(label(handful.label, wrap=True), *bonus, dice, field), 0)

    def place(self) -> None:
        view = self._context.view
        width = min(_WIDTH, view.width() - 20)
        self.ensurePolished()
        self.resize(width, max(self.heightForWidth(width), self.minimumSizeHint().height()))
        self.setGeometry(clearest_place(self.size(), view.rect(), self._asked_about()))

    def _asked_about(self) -> list[QRect]:
        """Where the tokens of those whom the waiting action concerns are on the map."""
        context, view = self._context, self._context.view
        if (waiting := context.runner.waiting) is None:
            return []
        ids = {*waiting.involved, *((context.draft.actor, context.draft.target) if context.draft else ())}
        boxes = []
        for who in context.encounter.combatants:
            if who.id in ids:
                reach = round(who.size * view.camera.scale / 2) + _ROUND_A_TOKEN
                middle = view.camera.to_screen(who.at, view.size()).toPoint()
                boxes.append(QRect(middle, middle).adjusted(-reach, -reach, reach, reach))
        return boxes


def clearest_place(size: QSize, room: QRect, keep_off: Sequence[QRect]) -> QRect:
    """The place that covers fewest of these boxes: at the bottom if that will do, or else as near an edge as can be."""
    across, down = room.width() - size.width() - 2 * _MARGIN, room.height() - size.height() - 2 * _MARGIN
    places = (
        QRect(QPoint(_MARGIN + round(x * across), _MARGIN + round(y * down)), size)
        for y in (1, 0, 0.85, 0.15, 0.7, 0.3, 0.5)
        for x in (0.5, 0, 1)
    )
    return min(places, key=lambda place: sum(map(place.intersects, keep_off)))
