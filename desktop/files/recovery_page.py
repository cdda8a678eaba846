"""Unsaved work, offered back: each state that was kept, with a look at its map."""

from collections.abc import Callable
from datetime import datetime

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget

from desktop import widgets
from desktop.context.gm_context import GmContext
from desktop.files.autosave import Session
from desktop.files.new_maps.fields import field, note
from desktop.files.new_maps.map_page import MapPage
from desktop.widgets import background
from rules.saving.recovery import About, State
from rules.saving.saves import Saved
from rules.scenes.gm import gm_scene


def _when(about: About) -> str:
    if about.written is None:
        return "Damaged"
    local = about.written.astimezone()
    return f"{local:%H:%M:%S}" if local.date() == datetime.now().date() else f"{local.day} {local:%b, %H:%M}"


def _described(about: About) -> str:
    first = "  ·  ".join(filter(None, (_when(about), about.clock)))
    return f"{first}\nAfter: {about.change}" if about.change else first


class RecoveryPage(MapPage):
    """The dialog that offers unsaved work back.

    Sessions that are neither restored nor discarded are left as they were, to be offered again.
    """

    def __init__(
        self,
        context: GmContext,
        sessions: list[Session],
        own: Session | None,
        restore: Callable[[Session, State, Saved], object],
    ) -> None:
        """`own` is this window's, if it is among them."""
        super().__init__(context, "Pick up where you left off")
        self._sessions, self._own, self._restore = list(sessions), own, restore
        self._states: list[State] = []
        self._shown: tuple[Session, State, Saved] | None = None
        self._which = widgets.Picker([], "", lambda _: self._list_states(), narrow=True)
        self._list = QListWidget()
        self._list.setMinimumHeight(340)
        self._list.setWordWrap(True)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.currentRowChanged.connect(self._read)
        self._why = note()
        self._discard = widgets.button("Discard…", self._ask_to_discard, role="danger")
        side = [self._why, field("Encounter", self._which), field("States, the latest first", self._list)]
        self.lay_out([*side], "Restore", self._accept, self._discard, widgets.button("Not now", self.reject))
        self._list_sessions()

    def done(self, result: int) -> None:
        for session in self._sessions:
            if session is not self._own:
                session.lock.unlock()
        super().done(result)

    @property
    def _session(self) -> Session:
        return self._sessions[self._which.currentIndex()]

    def _list_sessions(self) -> None:
        def name(session: Session) -> str:
            about = next((state.about for state in session.recovery.states() if state.about.written), About())
            return f"{about.name} ({'open now' if session is self._own else _when(about)})"

        self._which.offer([(str(place), name(session)) for place, session in enumerate(self._sessions)], "0")
        self._list_states()

    def _list_states(self) -> None:
        own = self._session is self._own
        stopped = "Enfilade stopped before this was saved. It stays on offer until you restore or discard it."
        self._why.setText("These states were kept since the last save. Undo brings you back." if own else stopped)
        self._discard.setVisible(not own)
        self._list.clear()
        self._states = self._session.recovery.states()
        self._list.addItems([_described(state.about) for state in self._states])
        self._list.setCurrentRow(0)

    def _read(self, row: int) -> None:
        self._shown = None
        self.go.setEnabled(False)
        if row < 0:
            return
        session, states = self._session, self._states

        def still_wanted() -> bool:
            return states is self._states and row == self._list.currentRow()

        background.run(
            self,
            "Reading",
            lambda _: session.recovery.read(states[row:]),
            lambda found: self._show(session, *found) if still_wanted() else None,
            lambda refusal: self.complain(str(refusal)) if still_wanted() else None,
        )

    def _show(self, session: Session, state: State, saved: Saved) -> None:
        self._shown, encounter = (session, state, saved), saved.encounter
        floors = encounter.map.floors
        busiest = max(floors, key=lambda floor: len(encounter.on_floor(floor.id)))
        self.show_pictures(dict(saved.pictures))
        self.view.show_scene(gm_scene(encounter, busiest.id, fog=False))
        self.view.fit()
        self.summary.setText(next((page[-1].text for page in reversed(encounter.log.pages) if page), ""))
        self.complain(" ".join(saved.notices))
        self.go.setEnabled(True)

    def _accept(self) -> None:
        if shown := self._shown:
            self.accept()
            self._restore(*shown)

    def _ask_to_discard(self) -> None:
        text = f"All that was kept of {self._which.currentText()} will be deleted."
        widgets.ask(self, "Discard it for good?", text, ("Discard", self._discard_session), ("Keep it", None))

    def _discard_session(self) -> None:
        self._sessions.pop(self._which.currentIndex()).discard()
        if self._sessions:
            self._list_sessions()
        else:
            self.reject()
