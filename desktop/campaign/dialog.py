"""The list of a campaign's encounters, with the party beside it."""

from collections.abc import Callable

from desktop.base.scheduler import Timer
from desktop.campaign.between_fights import BetweenFightsDialog
from desktop.campaign.commands import CampaignCommands
from desktop.campaign.encounter_row import EncounterRow
from desktop.campaign.party_panel import party_panel
from desktop.widgets import (
    Dialog,
    Holder,
    LineEdit,
    button,
    column,
    frame,
    grown,
    label,
    literal,
    row,
    scrolling,
    tick,
    tip,
    watch,
)
from rules.actions.prep import Rename

_BETWEEN_PICTURES_MS = 30
_LONGEST_NAME = 80


class EncountersDialog(Dialog):
    """Adds, orders, copies and removes encounters, and goes to one in a click."""

    def __init__(self, commands: CampaignCommands) -> None:
        super().__init__(commands.context.window, "Encounters")
        self._commands, self._context = commands, commands.context
        document = self._context.document
        if commands.campaign.others:
            document.campaign_control.enrol()
        self.rows: list[EncounterRow] = []
        self._undrawn: list[EncounterRow] = []
        self._drawing = Timer(self, self._draw_next, _BETWEEN_PICTURES_MS)
        self._list, self._party = Holder(), Holder()
        self.name = LineEdit()
        self.name.setAccessibleName("Name")
        self.name.setMaxLength(_LONGEST_NAME)
        self.name.escaped.connect(self.reject)
        self.name.editingFinished.connect(self._rename)
        self._own_rules = tip(
            tick("It has house rules of its own", False, commands.set_own_rules),
            "Otherwise a change to the house rules holds in every encounter that is not finished.",
        )
        self._put_back = button("", commands.put_back, "undo")
        roster = button("Bring in the roster", commands.bring_in_roster, "account-group-outline")
        rest = button("Rest and reload…", lambda: BetweenFightsDialog(self._context, self).open(), "bed")
        this_one = column(label("This encounter", "heading"), self.name, self._own_rules)
        side = frame(grown(column(this_one, scrolling(self._party), column(rest, roster), spacing=14), 1))
        side.setFixedWidth(270)
        buttons = row(
            button("Add a new map…", self._leaving(commands.new_map), "plus"),
            button("Add a file…", self._leaving(commands.add_file), "folder-open-outline"),
            self._put_back,
            None,
            button("Close", self.accept, role="primary"),
        )
        body = grown(row(scrolling(self._list), side, spacing=18), 0)
        self.setLayout(grown(column(label("Encounters", "title"), body, buttons, spacing=12, margin=18), 1))
        self.resize(880, 580)
        watch(self, document.campaign_changed, self._refresh)
        document.closing.connect(self.reject)

    def _leaving(self, then: Callable[[], object]) -> Callable[[], None]:
        def close_and_go() -> None:
            self._rename()
            self.accept()
            then()

        return close_and_go

    def _go(self, number: int) -> None:
        self._leaving(lambda: self._commands.go_to(number))()

    def _rename(self) -> None:
        if self.name.isModified() and (name := self.name.text().strip()):
            self.name.setModified(False)
            self._context.perform(Rename(name))
            self._context.document.campaign_changed.emit()

    def done(self, result: int) -> None:
        if result == Dialog.DialogCode.Accepted:
            self._rename()
        self.name.setModified(False)
        super().done(result)

    def _refresh(self) -> None:
        commands = self._commands
        self._rename()
        self.rows = [EncounterRow(commands, entry, self._go) for entry in commands.entries]
        self._list.hold(column(*self.rows, None))
        self._party.hold(party_panel(commands))
        self.name.setText(self._context.encounter.name)
        self._own_rules.setChecked(commands.campaign.here.own_rules)
        self._own_rules.setVisible(bool(commands.campaign.others))
        self._put_back.setVisible(bool(commands.removed))
        self._put_back.setText(literal(f"Put back {commands.removed[-1].name[:24]}") if commands.removed else "")
        self._undrawn = [one for one in self.rows if one.picture.pixmap().isNull()]
        self._drawing.start()

    def _draw_next(self) -> None:
        """One at a time, so that the list answers the pointer from its first moment."""
        if self._undrawn:
            one = self._undrawn.pop(0)
            one.picture.setPixmap(self._commands.thumbnails.of(one.entry))
            self._drawing.start()
