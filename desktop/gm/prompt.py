"""Floats over the map when an action waits on the GM: for dice, a choice, or leave to break a rule."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLayout, QLineEdit, QPushButton

from desktop.desk import Desk
from desktop.gm.dice_faces import DiceFaces
from desktop.keyboard import ENTER
from desktop.widgets import Holder, Item, button, column, frame, grown, label, row, scrolling, styled
from maps.errors import Refusal
from rules.asking import Choose, Question, Roll

_WIDTH = 500
_ROWS_UNSCROLLED = 8
_STORY_LINES = 4


class Prompt(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.view)
        self.setProperty("role", "prompt")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self._desk = desk
        self._content = Holder()
        self._problem = label(role="warning", wrap=True)
        self._answers: list[QPushButton] = []
        self.fields: dict[str, tuple[Roll, QLineEdit]] = {}
        self.setLayout(column(self._content, self._problem, margin=12))
        self.hide()
        desk.performer.waiting_changed.connect(self._refresh)
        desk.view.installEventFilter(self)

    def confirm(self) -> None:
        """Does what Enter means here."""
        performer = self._desk.performer
        if performer.waiting and performer.waiting.breach:
            performer.overrule()
        elif self._answers:
            self._answers[0].click()
        else:
            # The keys were elsewhere, so what the GM meant to type may not have arrived.
            self._focus_first()

    def _done(self) -> None:
        if all(self._readable(*field) for field in self.fields.values()):
            self._desk.performer.answer({key: field.text() for key, (_, field) in self.fields.items()})

    def _focus_first(self) -> None:
        if fields := [field for _, field in self.fields.values()]:
            min(fields, key=lambda field: bool(field.text())).setFocus()

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        # Only now does the layout know the height of a line that has just been added.
        if event.type() == QEvent.Type.LayoutRequest:
            self._place()
        return handled

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and watched is self._desk.view:
            self._place()
        elif event.type() == QEvent.Type.KeyPress and isinstance(watched, QLineEdit) and isinstance(event, QKeyEvent):
            return self._enter(watched, event)
        return False

    def _enter(self, field: QLineEdit, event: QKeyEvent) -> bool:
        """Enter in a filled field goes on to the next empty one, if there is one."""
        if event.key() not in ENTER:
            return False
        fields = [each for _, each in self.fields.values()]
        empty = [each for each in fields[fields.index(field) + 1 :] if not each.text()]
        if field.text() and empty:
            empty[0].setFocus()
        else:
            self._done()
        return True

    def _readable(self, roll: Roll, field: QLineEdit) -> bool:
        try:
            if field.text().strip():
                roll.dice.read(field.text())
        except Refusal as refusal:
            styled(field, "refused").setFocus()
            field.selectAll()
            self._problem.setText(f"{roll.label}: {refusal}")
            self._problem.show()
            return False
        styled(field, "")
        return True

    def _refresh(self) -> None:
        waiting, self.fields, self._answers = self._desk.performer.waiting, {}, []
        self._problem.hide()
        self.setVisible(waiting is not None)
        self._desk.view.setFocus()
        if waiting is None:
            self._content.hold(None)
            return
        cancel = button("Cancel", self._desk.performer.cancel, hint="Esc")
        if waiting.breach:
            anyway = button("Do it anyway", self.confirm, role="primary", hint="Enter")
            self._content.hold(column(label(waiting.breach, wrap=True), row(None, cancel, anyway)))
        else:
            story = (label(text, wrap=True) for text in waiting.so_far[-_STORY_LINES:])
            self._content.hold(column(column(*story, spacing=1), self._asking(waiting.questions, cancel)))
        self._place()
        self._focus_first()

    def _asking(self, questions: Mapping[str, Question], cancel: Item) -> QLayout:
        for key, question in questions.items():
            if isinstance(question, Choose):
                options = QGridLayout()
                across = 3 if all(len(option.label) <= 18 for option in question.options) else 1
                for index, option in enumerate(question.options):
                    answer = partial(self._desk.performer.answer, {key: option.value})
                    made = button(option.label, answer, role="plain" if index else "primary", hint=f"Key: {index + 1}")
                    made.setShortcut(str(index + 1) if index < 9 else "")
                    self._answers.append(made)
                    options.addWidget(made, *divmod(index, across))
                return column(label(question.label, "name", wrap=True), options, row(None, cancel))
        rolls = {key: question for key, question in questions.items() if isinstance(question, Roll)}
        lines = column(*(self._roll_line(key, roll) for key, roll in rolls.items()), spacing=4)
        body: Item = lines
        if len(rolls) > _ROWS_UNSCROLLED:
            body = scrolling(frame(lines))
            body.setFixedHeight(_ROWS_UNSCROLLED * 32)
        note = label("Leave one empty to have it rolled.", "muted")
        done = button("Done", self._done, role="primary", hint="Enter")
        return column(label("What was rolled?", "name"), body, row(note, None, cancel, done))

    def _roll_line(self, key: str, roll: Roll) -> QLayout:
        fudge = roll.dice.sides == "F"
        count, faces = roll.dice.count, roll.dice.faces
        field = QLineEdit(
            placeholderText=" ".join(("+0-" * count)[:count]) if fudge else f"{count}–{count * faces[-1]}"
        )
        field.setFixedWidth(130 if fudge else 70)
        field.setAccessibleName(roll.label)
        field.installEventFilter(self)
        self.fields[key] = roll, field
        dice = DiceFaces(["?"] * roll.dice.count, roll.tints) if roll.tints else label(str(roll.dice.bare), "tag")
        bonus = [label(f"{roll.dice.bonus:+} is added", "muted")] if roll.dice.bonus else []
        return grown(row(label(roll.label, wrap=True), *bonus, dice, field), 0)

    def _place(self) -> None:
        view = self._desk.view
        width = min(_WIDTH, view.width() - 20)
        self.ensurePolished()
        self.resize(width, max(self.heightForWidth(width), self.minimumSizeHint().height()))
        self.move((view.width() - width) // 2, view.height() - self.height() - 14)
