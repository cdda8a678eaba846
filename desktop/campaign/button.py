"""The campaign's encounters as a menu in the top bar. A file with one encounter shows no such button."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from desktop import widgets
from desktop.campaign.commands import CampaignCommands


class EncountersButton(QWidget):
    """Says which encounter this is, such as "2/3", and drops down the list."""

    def __init__(self, commands: CampaignCommands, show_all: Callable[[], object]) -> None:
        super().__init__()
        self._commands, self._show_all = commands, show_all
        self.button = widgets.button("", self._drop_menu, "view-list-outline", hint="Go to another encounter")
        self.setLayout(widgets.row(self.button))
        commands.context.document.campaign_changed.connect(self._follow)
        self.hide()

    def _follow(self) -> None:
        campaign = self._commands.campaign
        self.button.setText(f"{campaign.entries.index(campaign.here) + 1}/{len(campaign.entries)}")
        self.setVisible(bool(campaign.others))

    def _drop_menu(self) -> None:
        menu, commands = widgets.popup_menu(self), self._commands
        widgets.add_item(menu, "All encounters…", self._show_all, "view-list-outline")
        menu.addSeparator()
        for entry in commands.entries:
            here = entry.id == commands.campaign.current
            widgets.add_item(menu, entry.name[:60], partial(commands.go_to, entry.id), on=here)
        widgets.drop_down(menu, self)
