"""The open file: its campaign, the current encounter's game and pictures, and whether it has been saved."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from desktop.canvas.pictures import Pictures
from desktop.context.stages import Stage, Stages
from maps.formats.pictures import name_for
from rules.campaign.model import Campaign
from rules.controller.campaign import CampaignController
from rules.controller.change import Change, Part
from rules.controller.game import GameController
from rules.controller.history import History
from rules.model.encounter import Encounter
from rules.model.framing import Framing
from rules.saving.archive import PICTURES
from rules.saving.saves import Saved


class Document(QObject):
    """A game controller with signals, and all that is saved beside its encounter."""

    closing = Signal()
    """Another file is about to replace this one. `opening` follows."""
    going_to = Signal(int)
    """The GM is about to leave for the campaign's entry of this id. `opening` follows."""
    opening = Signal()
    """Another encounter is about to replace this one."""
    opened = Signal()
    """Another encounter has replaced it. `changed` follows."""
    changed = Signal(Change)
    reframed = Signal()
    """The table shows another floor or place."""
    campaign_changed = Signal()
    """The list of encounters, the party or the templates, by anything but play."""
    written = Signal()
    autosave_reported = Signal(str)
    """Why unsaved work is not being kept. It is empty once nothing is at risk."""

    def __init__(self, saved: Saved, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.game = GameController(saved.encounter, staged=True)
        self.campaign_control = CampaignController(self.game, saved)
        self.stages = Stages(self)
        self.game.on_change.append(self._announce)
        self.decoded = Pictures()
        self.framing = saved.framing
        self.load(saved, None)

    @property
    def encounter(self) -> Encounter:
        """The encounter as it stands. To save it or show it to the players, ask for `game.caught_up()` instead."""
        return self.game.encounter

    @property
    def campaign(self) -> Campaign:
        """All that the file holds beside the current encounter."""
        return self.campaign_control.campaign

    def load(self, saved: Saved, path: Path | None, unsaved: bool = False) -> None:
        """Replaces everything with what was read from a file."""
        self.closing.emit()
        self.path = path
        self._on_disk = None if unsaved else replace(saved, pictures={})
        self.left_on_table: set[str] = set()
        """The pictures of another encounter that the table still shows."""
        self._enter(saved, None)

    def go_to(self, number: int) -> tuple[str, ...]:
        """Makes another encounter of the campaign the current one, and gives what reading it left out."""
        arrival = self.campaign_control.arrival(self.snapshot(), number)
        self.going_to.emit(number)
        self._enter(arrival.saved, arrival.history)
        return arrival.saved.notices

    def set_campaign(self, campaign: Campaign) -> None:
        """Changes the list of encounters, the party or the templates."""
        self.campaign_control.campaign = campaign
        self.campaign_changed.emit()

    def snapshot(self) -> Saved:
        """All that would be saved now. It is safe to hand to another thread."""
        encounter, store = self.game.caught_up(), self.campaign_control.store
        return Saved(encounter, dict(self.pictures), self.framing, campaign=self.campaign, store=store)

    @property
    def unsaved(self) -> bool:
        """Whether it differs from its file."""
        if (saved := self._on_disk) is None or saved.encounter is not self.encounter:
            return True
        return (saved.framing, saved.campaign) != (self.framing, self.campaign)

    @property
    def title(self) -> str:
        """Its file's name, or the encounter's until it has a file."""
        return self.path.stem if self.path else self.encounter.name

    def mark_written(self, saved: Saved, path: Path) -> None:
        """Notes that this snapshot is now in that file."""
        self._on_disk, self.path = replace(saved, pictures={}), path
        self.written.emit()

    def reframe(self, framing: Framing) -> None:
        """Moves the table's view of the map. Undo does not take this back."""
        if framing != self.framing:
            self.framing = framing
            self.reframed.emit()

    def add_picture(self, content: bytes) -> str:
        """Keeps a picture, and gives the name by which a floor or a combatant can use it."""
        name = name_for(content)
        self.keep_pictures({name: content})
        return name

    def keep_pictures(self, named: Mapping[str, bytes]) -> None:
        """Keeps pictures that already have their names."""
        self.pictures.update(named)
        for name, content in named.items():
            self.decoded.add(name, content)

    def _enter(self, saved: Saved, history: History | None) -> None:
        self.opening.emit()
        self.framing = saved.framing
        self.pictures: dict[str, bytes] = {}
        self.decoded.keep_only({*saved.pictures, *self.left_on_table})
        self.keep_pictures(saved.pictures)
        self.campaign_control.load(saved, history)
        self.campaign_changed.emit()

    def _fetch_portraits(self, change: Change) -> None:
        """Whoever comes from elsewhere in the campaign brings their portrait."""
        before, after = ({who.portrait or "" for who in state.combatants} for state in (change.before, change.after))
        for name in after - before - self.pictures.keys():
            if content := self.campaign_control.store.get(PICTURES + name):
                self.keep_pictures({name: content})

    def _announce(self, change: Change) -> None:
        if change.parts & Part.SHEETS:
            self._fetch_portraits(change)
        if self.game.is_learning:
            self.stages.start(Stage.KNOWLEDGE, self.game.learn())
        if change.opened:
            self.opened.emit()
        self.changed.emit(change)
