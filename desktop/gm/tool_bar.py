"""The tools of the present mode, down the left of the map."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QToolBar

from desktop import theme
from desktop.desk import Desk
from desktop.tools.tool import Tool
from desktop.widgets import tip


class ToolBar(QToolBar):
    def __init__(self, desk: Desk, tools: Sequence[Tool]) -> None:
        super().__init__()
        self.setOrientation(Qt.Orientation.Vertical)
        self.setIconSize(QSize(22, 22))
        self._desk = desk
        self._actions: dict[Tool, QAction] = {}
        for tool in tools:
            action = self.addAction(theme.icon(tool.icon), tool.name)
            action.setCheckable(True)
            action.setShortcut(tool.key)
            action.triggered.connect(partial(self._picked, tool))
            self._actions[tool] = tip(action, f"{tool.name} ({tool.key})" if tool.key else tool.name)
        desk.changed.connect(self._refresh)
        desk.put_tool_back.connect(self.put_back)

    def put_back(self) -> None:
        """Returns to the mode's first tool."""
        self._desk.use(next(tool for tool in self._actions if self._desk.mode in tool.modes))

    def _picked(self, tool: Tool, _checked: bool = False) -> None:
        self._desk.set_draft(None)
        self._desk.use(tool)
        self._desk.view.setFocus()
        self._refresh()

    def _refresh(self) -> None:
        desk = self._desk
        if desk.mode not in desk.tool.modes or type(desk.tool) is Tool:
            self.put_back()
        for tool, action in self._actions.items():
            action.setVisible(desk.mode in tool.modes)
            action.setChecked(tool is desk.tool)
