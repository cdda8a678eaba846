"""The roster, to look through and place from."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QLineEdit

from desktop.context.gm_context import GmContext
from desktop.people import exporting
from desktop.people.cells import Cells
from desktop.people.importing import Importer
from desktop.people.place_tool import PlaceCombatantsTool
from desktop.people.roster_store import RosterStore
from desktop.widgets import Segments, button, column, dialog, explaining, grown, label, row, watch
from maps.base.errors import Refusal
from rules.engine.apply import new_encounter
from rules.engine.system_names import NAMES
from rules.engine.systems import system_of
from rules.model.encounter import Combatant
from rules.roster.store import Member

_EMPTY = "Nobody yet. Select a combatant on a map and choose People › Keep in the roster, or import a spreadsheet."


class _RosterDialog:
    def __init__(
        self, context: GmContext, store: RosterStore, place_tool: PlaceCombatantsTool, importer: Importer
    ) -> None:
        self._context, self._store, self._place_tool = context, store, place_tool
        self._system = context.encounter.system
        self._members: list[Member] = []
        self._cells, self._note = Cells("Roster"), label(role="muted", wrap=True)
        self._rename = button("Rename…", self._ask_name, "pencil-outline")
        self._remove = button("Remove", self._remove_picked, "delete-outline")
        self._undo = button("Undo", store.undo, "undo", hint="Takes back the last change to the roster")
        self._export = button("Export…", lambda: self._with_sheets(self._members, self._save), "table-arrow-right")
        self._place = button("Place on the map", self._place_picked, role="primary")
        bringing = button("Import…", importer.choose, "table-arrow-left"), button("Paste cells", importer.paste)
        systems = Segments(list(NAMES.items()), self._system, self._show_system)
        top = row(systems, None, *bringing, self._export)
        body = column(top, self._cells, self._note, row(self._rename, self._remove, self._undo, None))
        close = button("Close", lambda: self.box.reject())
        self.box = dialog(context.window, "Roster", grown(body, 1), close, self._place)
        self.box.resize(860, 520)
        self._cells.itemSelectionChanged.connect(lambda: self._enable())
        self._cells.doubleClicked.connect(self._place.click)
        importer.placing.connect(self.box.accept)
        watch(self.box, store.changed, self._fill)
        watch(self.box, context.encounter_changed, self._enable)

    def _show_system(self, system: str) -> None:
        self._system = system
        self._fill()

    def _fill(self) -> None:
        self._members = self._store.roster.under(self._system)
        self._cells.fill(("Name", "Rating", "In hand", "Wounds"), [self._summary(member) for member in self._members])
        self._enable()

    def _summary(self, member: Member) -> tuple[str, ...]:
        here = self._context.encounter
        bare = new_encounter(self._system)
        try:
            who = member.combatant()
        except Refusal as refusal:
            return member.name, "", "", str(refusal)
        alone = bare.but(combatants=(who,), rules=here.rules if here.system == self._system else bare.rules)
        status = system_of(alone).describe(alone, who)
        return (
            member.name,
            status.headline,
            status.weapon,
            "; ".join(status.wounds) or status.condition.harm.capitalize(),
        )

    def _picked(self) -> list[Member]:
        return [self._members[index] for index in self._cells.picked() if index < len(self._members)]

    def _enable(self) -> None:
        picked = len(self._picked())
        usable = self._context.map_on_show and self._system == self._context.encounter.system
        self._rename.setEnabled(picked == 1)
        self._remove.setEnabled(picked > 0)
        self._undo.setEnabled(bool(self._store.earlier))
        self._export.setEnabled(bool(self._members))
        self._place.setEnabled(picked > 0 and usable)
        placing = (
            "Pick one or several to place." if usable else f"Open a map under {NAMES[self._system]} to place them."
        )
        self._note.setText(placing if self._members else _EMPTY)

    def _with_sheets(self, members: list[Member], run: Callable[[list[Combatant]], None]) -> None:
        with explaining(self.box, "That cannot be done"):
            run([member.to_place() for member in members])

    def _save(self, combatants: list[Combatant]) -> None:
        exporting.export(self._context, self._system, "combatants", combatants)

    def _place_picked(self) -> None:
        def place(gang: list[Combatant]) -> None:
            self.box.accept()
            self._place_tool.take_side(picked[0].players)
            self._place_tool.hold(gang)

        picked = self._picked()
        self._with_sheets(picked, place)

    def _remove_picked(self) -> None:
        gone = self._picked()
        self._store.change(lambda roster: roster.without(gone))

    def _ask_name(self) -> None:
        def rename() -> None:
            name = field.text()
            box.accept()
            self._store.change(lambda roster: roster.renaming(member, name))

        [member] = self._picked()
        field = QLineEdit(member.name, maxLength=60)
        field.setAccessibleName("New name")
        field.setMinimumWidth(320)
        field.selectAll()
        accept = button("Rename", rename, role="primary")
        box = dialog(self.box, "Rename", field, button("Cancel", lambda: box.reject()), accept)
        accept.setDefault(True)
        box.open()


def open_roster(context: GmContext, store: RosterStore, place_tool: PlaceCombatantsTool, importer: Importer) -> QDialog:
    store.reload()
    box = _RosterDialog(context, store, place_tool, importer).box
    box.open()
    return box
