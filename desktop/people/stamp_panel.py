"""The options of the tool that adds combatants."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from desktop import theme
from desktop.desk import Desk
from desktop.panel import Panel, Value, attribute
from desktop.people.stamp import Stamp
from desktop.widgets import by_id, row

_MOST_COPIES = 50
_LONGEST_NAME = 55


class StampPanel(Panel):
    def __init__(self, desk: Desk, stamp: Stamp, *buttons: QWidget) -> None:
        super().__init__(desk.view)
        self._stamp = stamp
        self._keys: list[str] = []
        self._list = QListWidget()
        self._list.setAccessibleName("Who")
        self._list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setFixedHeight(372)
        self._list.currentRowChanged.connect(self._picked)
        side = Value(lambda: stamp.side.id, lambda key: setattr(stamp, "side_id", int(key)))
        self.choice("Side", lambda: dict(by_id(desk.encounter.sides)), side)
        self.add(self._list, self._show_sources)
        self.note(lambda: stamp.source.note)
        self.when = lambda: not stamp.source.several
        self.text("Name", Value(lambda: stamp.called or stamp.source.name, self._call))
        self.number("Copies", Value(lambda: stamp.copies, self._copy), 1, _MOST_COPIES, unit="")
        self.flag("Edit the sheet after placing", attribute(stamp, "edit_after"))
        self.when = None
        self.add(row(*buttons))
        self.changed.connect(stamp.forget_ghost)
        self.changed.connect(desk.sketched)
        self.follow(desk.changed, stamp.keeper.changed)

    def _call(self, name: str) -> None:
        self._stamp.called = name.strip()[:_LONGEST_NAME]

    def _copy(self, copies: float) -> None:
        self._stamp.copies = round(copies)

    def _show_sources(self) -> None:
        sources = self._stamp.sources()
        with QSignalBlocker(self._list):
            if (keys := [each.key + each.name for each in sources]) != self._keys:
                self._keys = keys
                self._list.clear()
                for each in sources:
                    self._list.addItem(QListWidgetItem(theme.icon(each.icon), each.name))
            self._list.setCurrentRow([each.key for each in sources].index(self._stamp.source.key))

    def _picked(self, index: int) -> None:
        self._stamp.pick(self._stamp.sources()[index].key)
        self.refresh()
        self.changed.emit()
