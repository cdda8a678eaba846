"""The right-hand panel: a tool's options, else the combatant and the card in Play, else the tabs of Prep."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QTabWidget, QWidget

from desktop.context.feature import Feature
from desktop.context.gm_context import GmContext
from desktop.context.tool import Tool
from desktop.gm.panel.card import Card
from desktop.gm.panel.combatant_panel import CombatantPanel
from desktop.gm.panel.result import Result
from desktop.gm.panel.winner_banner import WinnerBanner
from desktop.widgets import column, frame, grown, label, scrolling, take_numbers
from desktop.widgets.panel import Panel
from rules.controller.change import Part
from rules.engine.orders import SET_WOUND

_WIDTH = 330
_ROOMY = 800
_NEXT = "Draw, or select walls to tag them as low cover. Then add combatants with X, or drop a spreadsheet here."


class SidePanel(QStackedWidget):
    """The panel to the right of the map."""

    def __init__(self, context: GmContext, features: Sequence[Feature]) -> None:
        super().__init__()
        self.setFixedWidth(_WIDTH)
        self._context = context
        self._options: dict[Tool, QWidget | None] = {}
        self.combatant = CombatantPanel(context)
        self.card = Card(context, features)
        self.result = Result(context)
        panels = (panel for feature in features for panel in feature.play_panels)
        self._idle = scrolling(frame(column(WinnerBanner(context), *panels, self.result, None)))
        self.result.filled.connect(lambda: self._idle.verticalScrollBar().setValue(0))
        self._below = QStackedWidget()
        self._below.addWidget(self._idle)
        self._below.addWidget(self.card)
        self._play = frame(grown(column(self.combatant, self._below, spacing=10, margin=10), 1))
        self._tabs = QTabWidget()
        self._tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._people = frame(column(CombatantPanel(context), None, margin=10))
        self._selected: int | None = None
        for title, page in (*(tab for feature in features for tab in feature.prep_tabs), ("Combatant", self._people)):
            self._tabs.addTab(page, title)
        self.addWidget(self._play)
        self._next = frame(column(label("Next", "heading"), label(_NEXT, "muted", wrap=True), spacing=2, margin=10))
        self._prep = frame(grown(column(self._tabs, self._next, spacing=0), 0))
        self.addWidget(self._prep)
        context.any_of(Part.SHEETS, context.selection_changed, context.tool_changed, context.mode_changed).connect(
            self._refresh
        )
        context.drafted.connect(self._refresh)
        context.document.opened.connect(lambda: self._tabs.setCurrentIndex(0))
        context.raise_tab.connect(self._tabs.setCurrentWidget)

    def take_options(self) -> bool:
        """Takes what is typed in the options of the tool in hand. If any is refused, it says so and returns False."""
        page = self._options.get(self._context.tool)
        if page and (take_numbers(page) or not all(panel.take_typed() for panel in page.findChildren(Panel))):
            self._context.warn("First put right the box that is red, in the panel at the right.")
            return False
        return True

    def _refresh(self) -> None:
        context = self._context
        self._below.setCurrentWidget(self.card if context.draft else self._idle)
        self.combatant.fold(bool(context.draft and context.draft.action != SET_WOUND) and self.height() < _ROOMY)
        selected = context.selected.id if context.selected else None
        if selected not in (None, self._selected):
            self._tabs.setCurrentWidget(self._people)
        self._selected = selected
        self._next.setVisible(not context.encounter.combatants)
        self.setCurrentWidget(self._page_of(context.tool) or (self._play if context.mode == "play" else self._prep))

    def _page_of(self, tool: Tool) -> QWidget | None:
        if tool not in self._options:
            options = tool.options()
            page = options and scrolling(frame(column(label(tool.name, "name"), options, None, margin=12)))
            if page:
                self.addWidget(page)
            self._options[tool] = page
        return self._options[tool]
