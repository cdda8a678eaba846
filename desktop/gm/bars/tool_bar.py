"""The tools of the present mode, down the left of the map."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QToolBar

from desktop.base import theme
from desktop.context.gm_context import GmContext
from desktop.context.tool import Tool
from desktop.widgets import tip

_WIDTH, _LARGEST_ICON, _SMALLEST_ICON = 43, 22, 12
_ROUND_AN_ICON, _MARGINS = 14, 10
"""The pixels that the theme adds to each button, and to the whole bar."""


class ToolBar(QToolBar):
    """A button for each tool of the present mode."""

    def __init__(self, context: GmContext, tools: Sequence[Tool]) -> None:
        super().__init__()
        self.setOrientation(Qt.Orientation.Vertical)
        self.setFixedWidth(_WIDTH)
        self._context = context
        self._actions: dict[Tool, QAction] = {}
        for tool in tools:
            action = self.addAction(theme.icon(tool.icon), tool.name)
            action.setCheckable(True)
            action.setShortcut(tool.key)
            action.triggered.connect(partial(self._picked, tool))
            self._actions[tool] = tip(action, f"{tool.name} ({tool.key})" if tool.key else tool.name)
        context.any_of(context.mode_changed, context.tool_changed).connect(self._refresh)
        context.put_tool_back.connect(self.put_back)

    def put_back(self) -> None:
        """Returns to the mode's first tool."""
        self._context.use(next(tool for tool in self._actions if self._context.mode in tool.modes))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_icons()

    def _fit_icons(self) -> None:
        """In a low window the icons shrink, so that no tool falls off the end."""
        shown = max(1, sum(action.isVisible() for action in self._actions.values()))
        side = min(max((self.height() - _MARGINS) // shown - _ROUND_AN_ICON, _SMALLEST_ICON), _LARGEST_ICON)
        self.setIconSize(QSize(side, side))

    def _picked(self, tool: Tool, _checked: bool = False) -> None:
        self._context.set_draft(None)
        self._context.use(tool)
        self._context.view.setFocus()
        self._refresh()

    def _refresh(self) -> None:
        context = self._context
        if context.mode not in context.tool.modes or type(context.tool) is Tool:
            self.put_back()
        for tool, action in self._actions.items():
            action.setVisible(context.mode in tool.modes)
            action.setChecked(tool is context.tool)
        self._fit_icons()
