"""Shows each action happening on the table, as far as the party saw it."""

import logging

from PySide6.QtCore import QObject

from desktop.context.unshown_actions import UnshownActions
from desktop.table_control.controller import TableController
from rules.party.witness import PartyWitness

_log = logging.getLogger(__name__)


class TableEffects(QObject):
    """Holds the table's picture when an action is taken, and plays its cues once the next picture is ready."""

    def __init__(self, controller: TableController) -> None:
        super().__init__(controller)
        self._controller = controller
        self._unshown = UnshownActions(controller.context, PartyWitness, self._skip)
        self._unshown.gathered.connect(self._hold)
        controller.refreshed.connect(self._play)

    def _hold(self) -> None:
        if window := self._controller.display.window:
            window.hold()

    def _skip(self) -> None:
        if window := self._controller.display.window:
            window.skip()

    def _play(self) -> None:
        controller, window = self._controller, self._controller.display.window
        if window and window.is_held:
            try:
                window.play(self._unshown.take_cues(controller.floor.id) if controller.state == "live" else ())
            except Exception:
                # The players get the result without the show.
                _log.exception("An action could not be shown on the table.")
                window.skip()
        self._unshown.forget()
