"""The sides: their names and marks, which are the players', who throws real dice, and their goals."""

from functools import partial
from itertools import cycle, islice
from typing import get_args

from PySide6.QtWidgets import QDialog, QLayout, QLineEdit, QWidget

from desktop.canvas.art.emblems import emblem_icon
from desktop.context.gm_context import GmContext
from desktop.forms.goals import goal_line
from desktop.widgets import Holder, add_item, button, column, dialog, drop_down, label, popup_menu, row, tick, watch
from rules.actions.combatants import SetSides
from rules.dice.notation import Purpose
from rules.model.encounter import Side
from rules.model.view import Emblem

_COLOURS = {
    "Blue": "#4cc2ff",
    "Red": "#ff6b5e",
    "Green": "#5fd39a",
    "Violet": "#c792ff",
    "Yellow": "#f2dd5c",
    "White": "#e8ebf0",
}

_PURPOSES: dict[Purpose, str] = {
    "attack": "Attacks",
    "defence": "Defence",
    "save": "Saves",
    "initiative": "Initiative",
    "skill": "Skills",
    "location": "Hit locations",
    "damage": "Damage",
    "other": "The rest",
}


class _Sides(Holder):
    """The list of sides, with a row of controls for each."""

    def __init__(self, context: GmContext) -> None:
        super().__init__()
        self._context = context

    def refresh(self) -> None:
        note = label("The table shows what the players' sides see. Real dice are typed in as they fall.", "muted")
        self.hold(column(note, *map(self._line, self._context.encounter.sides), None))

    def add(self) -> None:
        sides = self._context.encounter.sides
        number = max(side.id for side in sides) + 1
        looks = zip(cycle(_COLOURS.values()), cycle(get_args(Emblem)), strict=False)
        colour, emblem = next(islice(looks, number - 1, None))
        self._context.perform(SetSides((*sides, Side(id=number, name=f"Side {number}", colour=colour, emblem=emblem))))

    def _change(self, side_id: int, **changes: object) -> None:
        sides = self._context.encounter.sides
        if (changed := tuple(side.but(**changes) if side.id == side_id else side for side in sides)) != sides:
            self._context.perform(SetSides(changed))

    def _line(self, side: Side) -> QLayout:
        name = QLineEdit(side.name, maxLength=40)
        name.editingFinished.connect(lambda: self._change(side.id, name=name.text().strip() or side.name))
        look: QWidget = button("", lambda: self._offer_looks(side, look), hint="Colour and shape")
        look.setProperty("icon", emblem_icon(side.emblem, side.colour))

        def remove() -> None:
            self._context.perform(
                SetSides(tuple(other for other in self._context.encounter.sides if other.id != side.id))
            )

        line = row(
            look,
            name,
            tick("Run by the players", side.players, lambda on: self._change(side.id, players=on)),
            tick("Miniatures", side.miniatures, lambda on: self._change(side.id, miniatures=on)),
            tick("Throws real dice", side.throws_dice, lambda on: self._change(side.id, throws_dice=on)),
            button("", remove, "delete-outline", "flat", "Remove this side"),
            spacing=12,
        )
        goal = goal_line(self._context, side, self.window().close)
        return column(line, self._thrown(side), goal) if side.throws_dice else column(line, goal)

    def _thrown(self, side: Side) -> QLayout:
        """A tick for each kind of roll. The app rolls those that have none."""

        def choose(chosen: Purpose, on: bool) -> None:
            kinds = (kind for kind in _PURPOSES if (on if kind == chosen else kind in side.thrown))
            self._change(side.id, thrown=tuple(kinds))

        ticks = (tick(name, kind in side.thrown, partial(choose, kind)) for kind, name in _PURPOSES.items())
        return row(None, label("They throw", "muted"), *ticks, spacing=10)

    def _offer_looks(self, side: Side, under: QWidget) -> None:
        menu = popup_menu(self)
        for name, colour in _COLOURS.items():
            add_item(menu, name, partial(self._change, side.id, colour=colour)).setIcon(
                emblem_icon(side.emblem, colour)
            )
        menu.addSeparator()
        for emblem in get_args(Emblem):
            change = partial(self._change, side.id, emblem=emblem)
            add_item(menu, emblem.capitalize(), change).setIcon(emblem_icon(emblem, side.colour))
        drop_down(menu, under)


def open_sides(context: GmContext) -> QDialog:
    """Opens the Sides dialog, which follows the encounter while it is open."""
    sides = _Sides(context)
    add = button("Add a side", sides.add, "plus")
    box = dialog(context.window, "Sides", sides, add, button("Close", lambda: box.accept(), role="primary"))
    box.setMinimumWidth(740)
    watch(box, context.encounter_changed, sides.refresh)
    box.show()
    return box
