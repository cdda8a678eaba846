"""Passes the GM's actions and answers to the game controller, and turns what comes back into signals."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from PySide6.QtCore import QObject, Signal

from desktop.context.document import Document
from maps.base.errors import Refusal
from rules.controller.game import PendingAction


class ActionRunner(QObject):
    """Runs actions for the window, where a refusal is a message to show and not an error."""

    waiting_changed = Signal()
    refused = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._game = document.game
        self._game.on_waiting.append(self.waiting_changed.emit)

    @property
    def waiting(self) -> PendingAction | None:
        """The action that waits for dice, a choice, or leave to break a rule."""
        return self._game.waiting

    def attempt(self, pending: PendingAction) -> bool:
        """Takes an action. Gives False if it was refused, or now waits for the GM."""
        with self._reporting_refusal():
            return self._game.attempt(pending)
        return False

    def answer(self, answers: Mapping[str, str]) -> None:
        """Answers the questions of the waiting action."""
        with self._reporting_refusal():
            self._game.answer(answers)

    def overrule(self) -> None:
        """Lets the waiting action break its rule."""
        with self._reporting_refusal():
            self._game.overrule()

    def cancel(self) -> None:
        """Drops the waiting action, if there is one."""
        self._game.cancel()

    @contextmanager
    def _reporting_refusal(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.refused.emit(str(refusal))
