"""The options of the tool that adds combatants."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from desktop.base import theme
from desktop.context.gm_context import GmContext
from desktop.people.place_tool import PlaceCombatantsTool
from desktop.widgets import by_id, row
from desktop.widgets.panel import Panel, Value, attribute
from rules.controller.change import Part

_MOST_COPIES = 50
_LONGEST_NAME = 55


class PlaceCombatantsPanel(Panel):
    """The choice of whom to place, how many and on which side."""

    def __init__(self, context: GmContext, place_tool: PlaceCombatantsTool, *buttons: QWidget) -> None:
        super().__init__(context.view)
        self._place_tool = place_tool
        self._keys: list[str] = []
        self._list = QListWidget()
        self._list.setAccessibleName("Who")
        self._list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setFixedHeight(372)
        self._list.currentRowChanged.connect(self._picked)
        side = Value(lambda: place_tool.side.id, lambda key: setattr(place_tool, "side_id", int(key)))
        self.choice("Side", lambda: dict(by_id(context.encounter.sides)), side)
        self.add(self._list, self._show_sources)
        self.note(lambda: place_tool.source.note)
        self.when = lambda: not place_tool.source.several
        self.text("Name", Value(lambda: place_tool.called or place_tool.source.name, self._call))
        self.number("Copies", Value(lambda: place_tool.copies, self._copy), 1, _MOST_COPIES, unit="", whole=True)
        self.flag("Edit the sheet after placing", attribute(place_tool, "edit_after"))
        self.when = None
        self.add(row(*buttons))
        self.changed.connect(place_tool.forget_preview)
        self.changed.connect(context.sketched)
        self.follow(context.any_of(Part.SHEETS | Part.RULES, context.tool_changed), place_tool.store.changed)

    def _call(self, name: str) -> None:
        self._place_tool.called = name.strip()[:_LONGEST_NAME]

    def _copy(self, copies: float) -> None:
        self._place_tool.copies = round(copies)

    def _show_sources(self) -> None:
        sources = self._place_tool.sources()
        with QSignalBlocker(self._list):
            if (keys := [source.key + source.name for source in sources]) != self._keys:
                self._keys = keys
                self._list.clear()
                for source in sources:
                    self._list.addItem(QListWidgetItem(theme.icon(source.icon), source.name))
            self._list.setCurrentRow([source.key for source in sources].index(self._place_tool.source.key))

    def _picked(self, index: int) -> None:
        self._place_tool.pick(self._place_tool.sources()[index].key)
        self.refresh()
        self.changed.emit()
