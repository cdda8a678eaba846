"""Takes an action through the engine, waiting on the GM where it needs an answer or breaks a rule."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from PySide6.QtCore import QObject, Signal

from desktop.document import Document
from maps.errors import Refusal
from rules.asking import Question, Typed
from rules.engine import Action, Asking, apply, own_dice
from rules.saving.soundness import ask_the_rules
from rules.scenes.foresight import witnessed
from rules.step import Breach


@dataclass(frozen=True)
class Attempt:
    action: Action
    anyway: bool = False
    type_dice: bool = False
    """Ask for every die, whoever would throw it."""
    then: Callable[[], object] | None = None
    answers: Mapping[str, str] = field(default_factory=dict)
    questions: Mapping[str, Question] = field(default_factory=dict)
    so_far: tuple[str, ...] = ()
    breach: str = ""


class Performer(QObject):
    waiting_changed = Signal()
    refused = Signal(str)
    happened = Signal(tuple)

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self.waiting: Attempt | None = None
        self._dice_owed = False
        """The GM asked to type the dice of an action that was only declared."""
        document.opened.connect(lambda: setattr(self, "_dice_owed", False))
        # Answers belong to the state in which they were asked for.
        document.changed.connect(self.cancel)

    def answer(self, answers: Mapping[str, str]) -> None:
        if self.waiting:
            self.attempt(replace(self.waiting, answers={**self.waiting.answers, **answers}))

    def overrule(self) -> None:
        if self.waiting:
            self.attempt(replace(self.waiting, anyway=True))

    def cancel(self) -> None:
        self._wait(None)

    def attempt(self, attempt: Attempt) -> bool:
        """True when it has happened; False when it was refused or now waits on the GM."""
        before = self._document.encounter
        typing = attempt.type_dice or self._dice_owed
        throwers: set[int | None] = {
            each.id for each in before.combatants if typing or before.side_of(each).throws_dice
        }
        if attempt.type_dice:
            throwers.add(None)
        try:
            result = apply(before, attempt.action, Typed(own_dice(before), attempt.answers, throwers), attempt.anyway)
        except Breach as breach:
            self._wait(replace(attempt, questions={}, breach=str(breach)))
            return False
        except Refusal as refusal:
            self.refused.emit(str(refusal))
            return False
        if isinstance(result, Asking):
            self._wait(replace(attempt, questions=result.questions, so_far=result.so_far, breach=""))
            return False
        self._dice_owed = typing and not any(event.rolls for event in result.events)
        if result.encounter == before:
            self.cancel()
        else:
            after = witnessed(before, result)
            # A state that the window could not show or save must not take the place of one that it can.
            ask_the_rules(after)
            told = (event.text.rstrip(".") for event in result.events if event.kind in ("attack", "action", "move"))
            self._document.commit(after, next(told, attempt.action.label))
            self.happened.emit(result.events)
        if attempt.then:
            attempt.then()
        return True

    def _wait(self, attempt: Attempt | None) -> None:
        if attempt is not self.waiting:
            self.waiting = attempt
            self.waiting_changed.emit()
