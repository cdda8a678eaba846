"""The search for any command, tool or action by its name."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from desktop.base import theme
from desktop.base.keyboard import key_name
from desktop.context.feature import Command
from desktop.context.gm_context import GmContext
from desktop.context.tool import Tool
from desktop.gm.menus.menu_bar import Menus
from desktop.widgets import Dialog, column, grown, label
from rules.engine.orders import Offer
from rules.model.encounter import Combatant

_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


@dataclass(frozen=True)
class SearchEntry:
    """One thing that the search can find."""

    name: str
    place: str
    """Where it is in the window, so that the GM finds it there next time."""
    run: Callable[[], object]
    icon: str = ""
    key: str = ""
    about: str = ""
    """More words by which it is found."""
    possible: bool = True


def command_entries(commands: Iterable[Command], menus: Menus, mode: str) -> Iterator[SearchEntry]:
    """The items of the menu bar."""
    for command in commands:
        key = key_name(command.keys[0]) if command.keys and mode in command.modes else ""
        possible = menus.may(command)
        name = command.reworded() if possible and command.reworded else command.label
        if possible and command.checked:
            name += " (on)" if command.checked() else " (off)"
        yield SearchEntry(name, f"{command.menu} menu", menus.runner(command), command.icon, key, possible=possible)


def tool_entries(context: GmContext, tools: Iterable[Tool]) -> Iterator[SearchEntry]:
    """The tools of both modes. Taking up one of the other mode goes to that mode."""

    def take_up(tool: Tool) -> None:
        if context.mode not in tool.modes:
            context.set_mode("prep" if context.mode == "play" else "play")
        context.set_draft(None)
        context.use(tool)

    for tool in tools:
        place = f"Tool in {' and '.join(map(str.title, tool.modes))}"
        key = tool.key if context.mode in tool.modes else ""
        yield SearchEntry(tool.name, place, partial(take_up, tool), tool.icon, key, tool.about)


def action_entries(context: GmContext, take: Callable[[Combatant, Offer], object]) -> Iterator[SearchEntry]:
    """All that the selected combatant can be told to do."""
    if who := context.selected:
        for offer in context.system.offers(context.encounter, who):
            yield SearchEntry(offer.label, who.name, partial(take, who, offer), offer.icon, about=offer.hint)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def matching(entries: Iterable[SearchEntry], typed: str) -> list[SearchEntry]:
    """The entries in which each typed word begins some word. Those that have them in the name come first."""
    wanted = _words(typed)

    def has_all(text: str) -> bool:
        words = _words(text)
        return all(any(word.startswith(start) for word in words) for start in wanted)

    def rank(entry: SearchEntry) -> tuple[bool, ...]:
        begins = " ".join(_words(entry.name)).startswith(" ".join(wanted))
        return not has_all(entry.name), not entry.possible, _words(entry.name) != wanted, not begins

    return sorted((entry for entry in entries if has_all(f"{entry.name} {entry.place} {entry.about}")), key=rank)


class CommandSearch(Dialog):
    """A box to type in, over the list of what matches. Enter or a click does it."""

    def __init__(self, parent: QWidget, entries: Sequence[SearchEntry]) -> None:
        super().__init__(parent, "Find a command")
        self._entries = entries
        self.found: list[SearchEntry] = []
        self._box = QLineEdit()
        self._box.setPlaceholderText("Type part of a name, such as “grenade”, “lamp” or “export”")
        self._box.setAccessibleName("Name of a command")
        self._box.installEventFilter(self)
        self._box.textChanged.connect(self._search)
        self._box.returnPressed.connect(self._run_current)
        self._list = QTreeWidget()
        self._list.setAccessibleName("Commands")
        self._list.setColumnCount(3)
        self._list.setHeaderHidden(True)
        self._list.setRootIsDecorated(False)
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._list.header().setStretchLastSection(False)
        self._list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self._list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._list.itemClicked.connect(self._run_current)
        self._list.currentItemChanged.connect(self._explain)
        self._about = label("", "muted", wrap=True)
        self.setLayout(grown(column(self._box, self._list, self._about, spacing=8, margin=12), 1))
        self.resize(600, 420)
        self._search("")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The arrows move through the list while the typing goes on."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _LIST_KEYS:
            QCoreApplication.sendEvent(self._list, event)
            return True
        return False

    def _search(self, typed: str) -> None:
        self._list.clear()
        self.found = matching(self._entries, typed)
        for entry in self.found:
            item = QTreeWidgetItem(self._list, [entry.name, entry.place, entry.key])
            item.setIcon(0, theme.icon(entry.icon or "circle-small"))
            for place in range(1 if entry.possible else 0, 3):
                item.setForeground(place, self.palette().placeholderText())
        if first := self._list.topLevelItem(0):
            self._list.setCurrentItem(first)
        self._explain()

    def _current(self) -> SearchEntry | None:
        row = self._list.currentIndex().row()
        return self.found[row] if 0 <= row < len(self.found) else None

    def _explain(self) -> None:
        if (entry := self._current()) is None:
            self._about.setText("Nothing has that name. To find a combatant's actions, select them first.")
        else:
            self._about.setText(entry.about if entry.possible else "That cannot be done just now.")

    def _run_current(self) -> None:
        if (entry := self._current()) and entry.possible:
            self.accept()
            entry.run()
