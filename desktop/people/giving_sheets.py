"""Giving a ready-made sheet to somebody who is on the map already, such as a token that came with an import."""

import re
from collections.abc import Sequence
from random import Random

from PySide6.QtWidgets import QListWidget, QListWidgetItem

from desktop.base import theme
from desktop.context.gm_context import GmContext
from desktop.people.roster_store import some
from desktop.people.sources import CombatantSource
from desktop.widgets import button, column, dialog, explaining, grown, tick
from maps.base.words import plural
from rules.actions.combatants import GiveSheets
from rules.model.encounter import Combatant


def _stem(who: Combatant) -> str:
    return re.sub(r"\W*[0-9]+\W*$", "", who.name)


def offer_sheets(context: GmContext, sources: Sequence[CombatantSource]) -> None:
    """Asks which template or member of the roster the selected combatant is to have the sheet of."""
    if (who := context.selected) is None:
        return
    alike = [other for other in context.encounter.combatants if (_stem(other), other.side) == (_stem(who), who.side)]
    single = [source for source in sources if not source.several]

    def give() -> None:
        source, takers = single[listed.currentRow()], alike if to_all.isChecked() else [who]
        chance = Random()
        with explaining(box, "That cannot be done"):
            sheets = {taker.id: source.make(chance)[0].character for taker in takers}
            box.accept()
            told = f"Gave the sheet of {source.name} to {some([taker.name for taker in takers])}."
            context.perform(GiveSheets(sheets), then=lambda: context.say(told))

    listed = QListWidget()
    listed.setAccessibleName("Sheets")
    for source in single:
        listed.addItem(QListWidgetItem(theme.icon(source.icon), source.name))
    listed.setCurrentRow(0)
    listed.itemDoubleClicked.connect(lambda: give())
    to_all = tick(f"And to the {plural(len(alike) - 1, 'other')} of that name", False, lambda _: None)
    accept = button("Give the sheet", give, role="primary")
    body = grown(column(listed, to_all), 0)
    box = dialog(context.window, f"A sheet for {who.name}", body, button("Cancel", lambda: box.reject()), accept)
    to_all.setVisible(len(alike) > 1)
    accept.setDefault(True)
    box.resize(420, 520)
    box.open()
