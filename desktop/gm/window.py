"""The GM's window: the start page or the workspace, with every feature's commands in its menus."""

from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from desktop import campaign, editor, interventions, people, phones, planning, stealth, table_control
from desktop.canvas.art.drawings import app_icon
from desktop.canvas.map_view import MapView
from desktop.context.document import Document
from desktop.context.feature import Command, Feature
from desktop.context.gm_context import GmContext
from desktop.files.commands import FileCommands
from desktop.files.exporting import Exporting
from desktop.forms.sheet import open_sheet
from desktop.gm.menus import command_search, commands
from desktop.gm.menus.about import show_about
from desktop.gm.menus.key_list import show_keys
from desktop.gm.menus.menu_bar import Menus
from desktop.gm.start_page import StartPage
from desktop.gm.workspace import Workspace
from desktop.phones.switch import PhoneSwitch
from desktop.table_control.controller import TableController
from desktop.tools.play import PlayTool
from desktop.tools.ruler import Ruler
from rules.engine.apply import new_encounter
from rules.engine.system_names import FIRST_SYSTEM
from rules.saving.saves import Saved


class MainWindow(QMainWindow):
    """The GM's window. Every feature of the app is listed here."""

    def __init__(self) -> None:
        super().__init__()
        document = Document(Saved(new_encounter(FIRST_SYSTEM)), self)
        self.context = context = GmContext(document, self, MapView(document.decoded, self))
        self.files = FileCommands(context)
        self._closing = False
        exporting = Exporting(context)
        self._features = [
            self.files.feature(),
            campaign.feature(context, self.files, exporting.report),
            Feature(
                [
                    *commands.editing(context),
                    *commands.viewing(context),
                    *commands.people(context),
                    *commands.fighting(context),
                ],
                [PlayTool(context)],
            ),
            editor.feature(context),
            Feature(exporting.commands()),
            people.feature(context),
            Feature(tools=[Ruler(context)]),
            stealth.feature(context),
            interventions.feature(context),
            *self._for_the_players(),
            planning.feature(context),
        ]
        self.tools = [tool for feature in self._features for tool in feature.tools]
        self.start = StartPage(self.files)
        self.workspace = Workspace(context, self._features, self.tools)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.start)
        self._pages.addWidget(self.workspace)
        self.setCentralWidget(self._pages)
        self.commands = [
            *(command for feature in self._features for command in feature.commands),
            *self.workspace.commands(),
            Command("File", "Samples and recent files", self._show_start, icon="home-outline", group="leave"),
            Command("File", "Quit", self.close, ("Ctrl+Q",), "exit-to-app", group="leave", at_start=True),
            Command("Help", "Find a command…", self._find_command, ("Ctrl+F", "/"), "magnify", at_start=True),
            Command("Help", "Keys", self._show_keys, ("?", "F1"), "keyboard-outline", at_start=True),
            Command("Help", "About Enfilade", lambda: show_about(self), icon="information-outline", at_start=True),
        ]
        self._menus = Menus(self, context, self.commands, lambda: self._pages.currentWidget() is self.workspace)
        self.setAcceptDrops(True)
        self.setWindowIcon(app_icon())
        self.setWindowTitle("Enfilade")
        context.document.opened.connect(self._show_workspace)
        context.sheet_wanted.connect(lambda who: open_sheet(context, who))
        self.start.resumed.connect(self._show_workspace)
        for signal in (context.encounter_changed, document.reframed, document.written, document.campaign_changed):
            signal.connect(self._retitle)

    def _for_the_players(self) -> list[Feature]:
        """The table and the phones. The table's button offers the phones too, as the Table menu does."""
        table = TableController(self.context)
        self.phones = PhoneSwitch(self.context, table)
        by_phone = phones.feature(self.phones)
        return [table_control.feature(table, by_phone.commands), by_phone]

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        for url in event.mimeData().urls()[:1]:
            self.files.open(url.toLocalFile())

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._closing or not self.context.document.unsaved:
            for feature in self._features:
                if feature.close:
                    feature.close()
        else:
            event.ignore()
            self.files.when_safe(self.close_now)

    def close_now(self) -> None:
        """Closes the window without asking about unsaved work."""
        self._closing = True
        self.close()

    def _find_command(self) -> None:
        context, others = self.context, (command for command in self.commands if command.run != self._find_command)
        entries = [*command_search.command_entries(others, self._menus, context.mode)]
        if context.map_on_show:
            entries[:0] = command_search.action_entries(context, self.workspace.side.combatant.take)
            entries += command_search.tool_entries(context, self.tools)
        command_search.CommandSearch(self, entries).open()

    def _show_keys(self) -> None:
        show_keys(self, self.commands, self.tools)

    def _show_start(self) -> None:
        self.start.offer_return(self.context.encounter.name)
        self._pages.setCurrentWidget(self.start)

    def _show_workspace(self) -> None:
        self._pages.setCurrentWidget(self.workspace)
        self.context.view.setFocus()

    def _retitle(self) -> None:
        document = self.context.document
        within = f": {document.encounter.name}" if document.path and document.campaign.others else ""
        self.setWindowTitle(f"{document.title}{within}{' •' if document.unsaved else ''} – Enfilade")
