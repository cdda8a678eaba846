"""Playing all the GM's goes, up to the next player's."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile

from PySide6.QtCore import QObject

from desktop.base.scheduler import Timer
from desktop.context.gm_context import GmContext
from desktop.context.stages import Stage
from rules.engine import results
from rules.engine.apply import turn_of
from rules.engine.systems import winners
from rules.model.encounter import Combatant, Encounter
from rules.planning.suggestion import suggest_in_steps
from rules.planning.tactics.go import Go

_WATCHING_MS = 100


class PlayThrough(QObject):
    """Takes one suggested go after another, each as a step of Undo. Anything that the GM does meanwhile stops it."""

    def __init__(self, context: GmContext) -> None:
        super().__init__(context.window)
        self._context = context
        self._last_turn: int | None = None
        """While it plays, the turn after which it stops. That only matters when no player has a go."""
        self._playing_a_go = False
        self._blows: list[str] = []
        """What came of each attack so far."""
        self._watching = Timer(self, self._go_on, _WATCHING_MS)
        context.encounter_changed.connect(self._stop_unless_own)
        context.any_of(context.mode_changed, context.drafted).connect(self._stop_unless_own)

    @property
    def next_up(self) -> Combatant | None:
        """The one of the GM's characters whose go it would play."""
        context, encounter = self._context, self._context.encounter
        if context.mode != "play" or context.runner.waiting or winners(encounter) is not None:
            return None
        up = [who for who in map(encounter.combatant, context.acting) if not encounter.side_of(who).players]
        return context.selected if context.selected in up else next(iter(up), None)

    def toggle(self) -> None:
        """Starts, or stops if it is playing."""
        if self._last_turn is not None:
            self._stop()
        elif self.next_up and (turn := turn_of(self._context.encounter)):
            self._last_turn, self._blows = turn.number + 1, []
            self._context.document.stages.start(Stage.PLAYING_ON, self._next_go())

    def _stop(self) -> None:
        self._last_turn = None
        self._watching.stop()
        self._context.document.stages.drop(Stage.PLAYING_ON)

    def _stop_unless_own(self) -> None:
        if not self._playing_a_go:
            self._stop()

    def _note_blows(self, after_action: int) -> None:
        new = [*takewhile(lambda event: event.action > after_action, self._context.encounter.log.newest_first())]
        self._blows += [" ".join(event.text for event in blows) for blows in results.by_attacker(new[::-1])]

    def _go_on(self) -> None:
        self._context.document.stages.start(Stage.PLAYING_ON, self._next_go(after_watching=True))

    def _next_go(self, after_watching: bool = False) -> Iterator[object]:
        context, who, turn = self._context, self.next_up, turn_of(self._context.encounter)
        if who is None or turn is None or self._last_turn is None or turn.number > self._last_turn:
            self._stop()
            # The panel shows only the last go, which may be a mere step to one side.
            if self._blows:
                context.say("\n".join(self._blows))
            return
        # Each go is seen to its end before the next begins.
        if after_watching and context.view.is_playing:
            self._watching.start()
            return
        go, before = Go(who.id, ()), context.document.game.caught_up()
        for found in suggest_in_steps(before, who):
            if found:
                go = found.go
            else:
                yield found
        self._playing_a_go = True
        try:
            done = context.perform(go, then=partial(self._after_go, before, self._last_turn))
        finally:
            self._playing_a_go = False
        if not done:
            self._stop()

    def _after_go(self, before: Encounter, last_turn: int) -> None:
        """Goes on, even if it had stopped to ask for a player's die or choice. A cancelled go never comes here."""
        if self._context.encounter is before:
            self._stop()
        else:
            self._last_turn = last_turn
            self._note_blows(before.log.last_action)
            self._go_on()
