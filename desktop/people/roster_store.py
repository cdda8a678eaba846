"""The window's hold on the roster file."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from desktop.base import settings
from desktop.context.gm_context import GmContext
from desktop.widgets import ask
from maps.base.errors import Refusal
from maps.base.words import listed
from rules.model.encounter import Combatant
from rules.party.sight import party
from rules.roster import store
from rules.roster.store import Roster


def _file() -> Path:
    return settings.home() / "roster.json"


def some(names: Sequence[str]) -> str:
    """Lists names briefly, such as "Rex and Ada", or "Rex, Ada and 4 others"."""
    return listed(names if len(names) < 4 else [*names[:2], f"{len(names) - 2} others"])


class RosterStore(QObject):
    """Reads and writes the roster file, and remembers each change for Undo."""

    changed = Signal()

    def __init__(self, context: GmContext) -> None:
        super().__init__(context)
        self._context = context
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
        with self._context.warning_of_refusal():
            self._show(self._load())

    def change(self, how: Callable[[Roster], Roster]) -> bool:
        """Changes the roster and saves it. It starts from the file, which another window may have changed."""
        try:
            before = self._load()
            store.save(after := how(before), _file())
        except Refusal as refusal:
            ask(self._context.window, "The roster was not changed", str(refusal))
            return False
        if after != before:
            self.earlier.append(before)
        self._show(after)
        return True

    def undo(self) -> None:
        count = len(self.earlier)
        if count and self.change(lambda _: self.earlier[count - 1]):
            del self.earlier[count - 1 :]
            self.changed.emit()

    def keep(self, combatants: Sequence[Combatant], system: str = "") -> bool:
        """Puts combatants in the roster, under the encounter's rule system unless another is named."""
        system, pictures = system or self._context.encounter.system, self._context.document.pictures
        known = {member.name for member in self.roster.under(system)}
        players = {who.name for who in party(self._context.encounter)}
        if not self.change(lambda roster: roster.keeping(system, combatants, pictures, players)):
            return False
        new, old = ([who.name for who in combatants if (who.name in known) == was] for was in (False, True))
        told = [
            f"{verb} the roster: {some(names)}." for verb, names in (("Added to", new), ("Updated in", old)) if names
        ]
        self._context.say(" ".join(told))
        return True

    def keep_from_sheet(self, combatants: Sequence[Combatant], system: str) -> bool:
        """Keeps the newcomers from a spreadsheet, and asks before replacing anybody whom the roster has otherwise."""
        self.reload()
        differing = self.roster.newer_than(system, combatants)
        names = [who.name for who in differing]
        if (others := [who for who in combatants if who.name not in names]) and not self.keep(others, system):
            return False
        if differing:
            text = (
                f"Skipped: {some(names)}. What the roster holds may be newer than the spreadsheet. "
                "Replacing it loses any wounds and other changes that it has."
            )
            replacing = "Replace with the spreadsheet's", lambda: self.keep(differing, system)
            ask(self._context.window, "The roster has another version", text, replacing, ("Keep the roster's", None))
        return True

    def keep_from_map(self, combatants: Sequence[Combatant]) -> None:
        """Keeps those on the map whose keeping loses nothing, and tells the GM of the others."""
        self.reload()
        encounter, window = self._context.encounter, self._context.window
        bearers = Counter(who.name for who in encounter.combatants)
        if shared := sorted({who.name for who in combatants if bearers[who.name] > 1}):
            text = f"More than one combatant here is called {some(shared)}, and the roster knows people by name."
            ask(window, "The roster was not changed", f"{text} Give each a name of its own on its sheet.")
            return
        stale = self.roster.newer_than(encounter.system, combatants)
        skipped = {who.id for who in stale}
        if self._keep_and_mark([who for who in combatants if who.id not in skipped]) and stale:
            text = (
                f"Skipped: {some([who.name for who in stale])}. What the roster holds did not come from this "
                "encounter, and may be newer. Replacing it loses any wounds and other changes that it has."
            )
            answers = ("Replace with this encounter's", lambda: self._keep_and_mark(stale)), ("Keep the roster's", None)
            ask(window, "The roster has another version", text, *answers)

    def _keep_and_mark(self, combatants: Sequence[Combatant]) -> bool:
        if combatants and not self.keep(combatants):
            return False
        if (marked := store.marked_as_kept(self._context.encounter, combatants)) != self._context.encounter:
            self._context.document.game.commit(marked, "note who is in the roster")
        return True

    def changed_here(self) -> list[Combatant]:
        return self.roster.changed_in(self._context.encounter)

    def update(self) -> None:
        self.keep_from_map(self.changed_here())

    def _load(self) -> Roster:
        roster, notice = store.load(_file())
        if notice:
            ask(self._context.window, "The roster was damaged", notice)
        return roster

    def _show(self, roster: Roster) -> None:
        self._roster = roster
        self.changed.emit()
