"""The undo list."""

from collections.abc import Callable

from rules.model.encounter import Encounter


class History:
    """Every state of an encounter since it was opened, and which of them is the present one."""

    def __init__(self, start: Encounter) -> None:
        self._states = [start]
        self._labels: list[str] = []
        self.done = 0
        """How many steps Undo can take back."""

    @property
    def present(self) -> Encounter:
        """The encounter as it stands."""
        return self._states[self.done]

    @property
    def past(self) -> list[Encounter]:
        """The states that have led to the present one, which is the last."""
        return self._states[: self.done + 1]

    @property
    def steps(self) -> int:
        """How many steps it holds, whether done or undone."""
        return len(self._labels)

    @property
    def can_undo(self) -> bool:
        """Whether there is a step to take back."""
        return self.done > 0

    @property
    def can_redo(self) -> bool:
        """Whether there is an undone step to take again."""
        return self.done < self.steps

    @property
    def undo_label(self) -> str:
        """The name of the step that Undo would take back, if any."""
        return self._labels[self.done - 1] if self.can_undo else ""

    @property
    def redo_label(self) -> str:
        """The name of the step that Redo would take again, if any."""
        return self._labels[self.done] if self.can_redo else ""

    def add(self, encounter: Encounter, label: str) -> None:
        """Adds a step, in place of any that were undone."""
        self._states[self.done + 1 :] = [encounter]
        self._labels[self.done :] = [label]
        self.done += 1

    def amend(self, encounter: Encounter) -> None:
        """Puts an encounter in place of the present one, within the same step."""
        self._states[self.done] = encounter

    def rewrite(self, change: Callable[[Encounter], Encounter]) -> Encounter:
        """Makes one change to every state, so that Undo cannot take it back, and gives the present one."""
        self._states = list(map(change, self._states))
        return self.present

    def withdraw(self) -> None:
        """Takes back the last step for good."""
        self.done -= 1
        del self._states[self.done + 1 :], self._labels[self.done :]
