"""The GM's window: the start page or the workspace, with every feature's commands in its menus."""

from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from desktop import editor, people, planning, projection
from desktop.canvas.art import app_icon
from desktop.desk import Desk
from desktop.document import Document
from desktop.feature import Command, Feature
from desktop.files.exporting import Exporting
from desktop.files.filing import Filing
from desktop.forms.sheet import open_sheet
from desktop.gm import commands
from desktop.gm.key_list import show_keys
from desktop.gm.menus import Menus
from desktop.gm.start_page import StartPage
from desktop.gm.workspace import Workspace
from desktop.tools.play import PlayTool
from desktop.tools.ruler import Ruler
from rules.engine import new_encounter
from rules.saving.opening import FIRST_SYSTEM
from rules.saving.saves import Saved


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.desk = desk = Desk(Document(Saved(new_encounter(FIRST_SYSTEM)), self), self)
        self.filing = Filing(desk)
        self._closing = False
        self._features = [
            self.filing.feature(),
            Feature(
                [*commands.editing(desk), *commands.viewing(desk), *commands.people(desk), *commands.fighting(desk)],
                [PlayTool(desk)],
            ),
            editor.feature(desk),
            Feature(Exporting(desk).commands()),
            people.feature(desk),
            Feature(tools=[Ruler(desk)]),
            projection.feature(desk),
            planning.feature(desk),
        ]
        self.tools = [tool for feature in self._features for tool in feature.tools]
        self.start = StartPage(self.filing)
        self.workspace = Workspace(desk, self._features, self.tools)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.start)
        self._pages.addWidget(self.workspace)
        self.setCentralWidget(self._pages)
        self.commands = [
            *(command for feature in self._features for command in feature.commands),
            *self.workspace.commands(),
            Command("File", "Samples and recent files", self._show_start, icon="home-outline", group="leave"),
            Command("File", "Quit", self.close, ("Ctrl+Q",), "exit-to-app", group="leave", at_start=True),
            Command("Help", "Keys", self._show_keys, ("?", "F1"), "keyboard-outline", at_start=True),
        ]
        Menus(self, desk, self.commands, lambda: self._pages.currentWidget() is self.workspace)
        self.setAcceptDrops(True)
        self.setWindowIcon(app_icon())
        self.setWindowTitle("Enfilade")
        desk.document.opened.connect(self._show_workspace)
        desk.sheet_wanted.connect(lambda who: open_sheet(desk, who))
        self.start.resumed.connect(self._show_workspace)
        for signal in (desk.document.changed, desk.document.reframed, desk.document.written):
            signal.connect(self._retitle)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        for url in event.mimeData().urls()[:1]:
            self.filing.open(url.toLocalFile())

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._closing or not self.desk.document.unsaved:
            for feature in self._features:
                if feature.close:
                    feature.close()
        else:
            event.ignore()
            self.filing.when_safe(self.close_now)

    def close_now(self) -> None:
        """Without asking about unsaved work."""
        self._closing = True
        self.close()

    def _show_keys(self) -> None:
        show_keys(self, self.commands, self.tools)

    def _show_start(self) -> None:
        self.start.offer_return(self.desk.encounter.name)
        self._pages.setCurrentWidget(self.start)

    def _show_workspace(self) -> None:
        self._pages.setCurrentWidget(self.workspace)
        self.desk.view.setFocus()

    def _retitle(self) -> None:
        document = self.desk.document
        self.setWindowTitle(f"{document.title}{' •' if document.unsaved else ''} – Enfilade")
