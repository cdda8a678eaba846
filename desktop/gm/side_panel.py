"""The right-hand panel: a tool's options, else the combatant and the card in Play, else the tabs of Prep."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QTabWidget, QWidget

from desktop.desk import Desk
from desktop.feature import Feature
from desktop.gm.card import Card
from desktop.gm.combatant_panel import CombatantPanel
from desktop.gm.result import Result
from desktop.gm.verdict import Verdict
from desktop.tools.tool import Tool
from desktop.widgets import column, frame, grown, label, scrolling
from rules.orders import SET_WOUND

_WIDTH = 330
_ROOMY = 800
_NEXT = "Draw, or select walls to tag them as low cover. Then add combatants with X, or drop a spreadsheet here."


class SidePanel(QStackedWidget):
    def __init__(self, desk: Desk, features: Sequence[Feature]) -> None:
        super().__init__()
        self.setFixedWidth(_WIDTH)
        self._desk = desk
        self._options: dict[Tool, QWidget | None] = {}
        self.combatant = CombatantPanel(desk)
        self.card = Card(desk, features)
        self.result = Result(desk)
        panels = (panel for feature in features for panel in feature.play_panels)
        self._idle = scrolling(frame(column(Verdict(desk), *panels, self.result, None)))
        self._below = QStackedWidget()
        self._below.addWidget(self._idle)
        self._below.addWidget(self.card)
        self._play = frame(grown(column(self.combatant, self._below, spacing=10, margin=10), 1))
        self._tabs = QTabWidget()
        self._tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._people = frame(column(CombatantPanel(desk), None, margin=10))
        self._selected: int | None = None
        for title, page in (*(tab for feature in features for tab in feature.prep_tabs), ("Combatant", self._people)):
            self._tabs.addTab(page, title)
        self.addWidget(self._play)
        self._next = frame(column(label("Next", "heading"), label(_NEXT, "muted", wrap=True), spacing=2, margin=10))
        self._prep = frame(grown(column(self._tabs, self._next, spacing=0), 0))
        self.addWidget(self._prep)
        desk.changed.connect(self._refresh)
        desk.drafted.connect(self._refresh)
        desk.document.opened.connect(lambda: self._tabs.setCurrentIndex(0))
        desk.raise_tab.connect(self._tabs.setCurrentWidget)

    def _refresh(self) -> None:
        desk = self._desk
        self._below.setCurrentWidget(self.card if desk.draft else self._idle)
        self.combatant.fold(bool(desk.draft and desk.draft.action != SET_WOUND) and self.height() < _ROOMY)
        selected = desk.selected.id if desk.selected else None
        if selected not in (None, self._selected):
            self._tabs.setCurrentWidget(self._people)
        self._selected = selected
        self._next.setVisible(not desk.encounter.combatants)
        self.setCurrentWidget(self._page_of(desk.tool) or (self._play if desk.mode == "play" else self._prep))

    def _page_of(self, tool: Tool) -> QWidget | None:
        if tool not in self._options:
            options = tool.options()
            page = options and scrolling(frame(column(label(tool.name, "name"), options, None, margin=12)))
            if page:
                self.addWidget(page)
            self._options[tool] = page
        return self._options[tool]
