"""The window's hold on the roster file."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from desktop import settings
from desktop.desk import Desk
from desktop.widgets import ask
from maps.errors import Refusal
from maps.words import listed
from rules.encounter import Combatant
from rules.party.watching import party
from rules.roster import kept
from rules.roster.kept import Roster


def _file() -> Path:
    return settings.home() / "roster.json"


def some(names: Sequence[str]) -> str:
    """Such as "Rex and Ada", or "Rex, Ada and 4 others"."""
    return listed(names if len(names) < 4 else [*names[:2], f"{len(names) - 2} others"])


class Keeper(QObject):
    changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self._roster: Roster | None = None
        self.earlier: list[Roster] = []
        """As it was before each change, for Undo."""

    @property
    def roster(self) -> Roster:
        """The file is not read until somebody wants it."""
        if self._roster is None:
            self._roster = Roster()
            self.reload()
        return self._roster

    def reload(self) -> None:
        with self._desk.warning_of_refusal():
            self._show(self._load())

    def change(self, how: Callable[[Roster], Roster]) -> bool:
        """Starts from the file, which another window may have changed."""
        try:
            before = self._load()
            kept.save(after := how(before), _file())
        except Refusal as refusal:
            ask(self._desk.window, "The roster was not changed", str(refusal))
            return False
        self.earlier += [before] * (after != before)
        self._show(after)
        return True

    def undo(self) -> None:
        count = len(self.earlier)
        if count and self.change(lambda _: self.earlier[count - 1]):
            del self.earlier[count - 1 :]
            self.changed.emit()

    def keep(self, combatants: Sequence[Combatant], system: str = "") -> bool:
        """Of the encounter's rule system, unless another is named."""
        system, pictures = system or self._desk.encounter.system, self._desk.document.pictures
        known = {each.name for each in self.roster.under(system)}
        players = {each.name for each in party(self._desk.encounter)}
        if not self.change(lambda roster: roster.keeping(system, combatants, pictures, players)):
            return False
        new, old = ([each.name for each in combatants if (each.name in known) == was] for was in (False, True))
        told = [
            f"{verb} the roster: {some(names)}." for verb, names in (("Added to", new), ("Updated in", old)) if names
        ]
        self._desk.say(" ".join(told))
        return True

    def changed_here(self) -> list[Combatant]:
        return self.roster.changed_in(self._desk.encounter)

    def update(self) -> None:
        self.keep(self.changed_here())

    def _load(self) -> Roster:
        roster, notice = kept.load(_file())
        if notice:
            ask(self._desk.window, "The roster was damaged", notice)
        return roster

    def _show(self, roster: Roster) -> None:
        self._roster = roster
        self.changed.emit()
