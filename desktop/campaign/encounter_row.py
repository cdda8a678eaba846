"""One encounter in the campaign's list."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from desktop.campaign import thumbnails
from desktop.campaign.commands import CampaignCommands
from desktop.widgets import Elided, add_item, button, column, drop_down, frame, grown, label, popup_menu, row
from rules.campaign.model import ListedEncounter
from rules.engine.system_names import NAMES

_STAGES = {"prepared": "Ready to play", "playing": "Under way", "finished": "Finished"}


class EncounterRow(QWidget):
    """A tile that goes to the encounter, and buttons that order, copy and remove it."""

    def __init__(self, commands: CampaignCommands, entry: ListedEncounter, go: Callable[[int], object]) -> None:
        super().__init__()
        self._commands, self.entry = commands, entry
        here, ids = entry.id == commands.campaign.current, [one.id for one in commands.campaign.entries]
        self.picture = label()
        self.picture.setFixedSize(thumbnails.SIZE)
        self.picture.setPixmap(commands.thumbnails.of(entry, draw=False))
        stage = Elided(f"{_STAGES[entry.stage]}{'  ·  You are here' if here else ''}", "heading" if here else "muted")
        words = column(None, Elided(entry.name, "name"), stage, Elided(NAMES.get(entry.system, ""), "muted"), None)
        words.setSpacing(2)
        inside = frame(grown(row(self.picture, words, spacing=12), 1))
        inside.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.tile = button("", partial(go, entry.id))
        self.tile.setProperty("role", "tile")
        self.tile.setAccessibleName(entry.name)
        self.tile.setLayout(column(inside, margin=6))
        self.tile.setFixedHeight(thumbnails.SIZE.height() + 12)

        up = button("", partial(commands.move, entry.id, -1), "chevron-up", "flat", "Earlier in the list")
        down = button("", partial(commands.move, entry.id, 1), "chevron-down", "flat", "Later in the list")
        up.setEnabled(entry.id != ids[0])
        down.setEnabled(entry.id != ids[-1])
        copy = button("", partial(commands.copy, entry.id), "content-copy", "flat", "Add a copy, as it was prepared")
        self._more = button("", self._drop_menu, "dots-horizontal", "flat", "More")
        buttons = column(up, down, spacing=2), column(copy, self._more, spacing=2)
        self.setLayout(grown(row(self.tile, *buttons, spacing=2), 0))

    def _drop_menu(self) -> None:
        commands, menu = self._commands, popup_menu(self.window())
        add_item(menu, "Save as a file of its own…", partial(commands.copy_out, self.entry), "export")
        remove = add_item(menu, "Remove from the campaign", partial(commands.remove, self.entry.id), "delete-outline")
        remove.setEnabled(bool(commands.campaign.others))
        drop_down(menu, self._more)
