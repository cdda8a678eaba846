"""The sides: their names and marks, which are the players', and who throws real dice."""

from functools import partial
from itertools import cycle, islice
from typing import get_args

from PySide6.QtWidgets import QDialog, QLayout, QLineEdit, QWidget

from desktop.canvas.emblems import emblem_icon
from desktop.desk import Desk
from desktop.widgets import Holder, add_item, button, column, dialog, drop_down, label, popup_menu, row, tick, watch
from rules.actions.cast import SetSides
from rules.encounter import Side
from rules.view import Emblem

_COLOURS = {
    "Blue": "#4cc2ff",
    "Red": "#ff6b5e",
    "Green": "#5fd39a",
    "Violet": "#c792ff",
    "Yellow": "#f2dd5c",
    "White": "#e8ebf0",
}


class _Sides(Holder):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk

    def refresh(self) -> None:
        note = label("The table shows what the players' sides see. Real dice are typed in as they fall.", "muted")
        self.hold(column(note, *map(self._line, self._desk.encounter.sides), None))

    def add(self) -> None:
        sides = self._desk.encounter.sides
        number = max(side.id for side in sides) + 1
        looks = zip(cycle(_COLOURS.values()), cycle(get_args(Emblem)), strict=False)
        colour, emblem = next(islice(looks, number - 1, None))
        self._desk.perform(SetSides((*sides, Side(id=number, name=f"Side {number}", colour=colour, emblem=emblem))))

    def _change(self, side_id: int, **changes: object) -> None:
        sides = self._desk.encounter.sides
        if (changed := tuple(each.but(**changes) if each.id == side_id else each for each in sides)) != sides:
            self._desk.perform(SetSides(changed))

    def _line(self, side: Side) -> QLayout:
        name = QLineEdit(side.name, maxLength=40)
        name.editingFinished.connect(lambda: self._change(side.id, name=name.text().strip() or side.name))
        look: QWidget = button("", lambda: self._offer_looks(side, look), hint="Colour and shape")
        look.setProperty("icon", emblem_icon(side.emblem, side.colour))

        def remove() -> None:
            self._desk.perform(SetSides(tuple(each for each in self._desk.encounter.sides if each.id != side.id)))

        return row(
            look,
            name,
            tick("Run by the players", side.players, lambda on: self._change(side.id, players=on)),
            tick("Throws real dice", side.throws_dice, lambda on: self._change(side.id, throws_dice=on)),
            button("", remove, "delete-outline", "flat", "Remove this side"),
            spacing=12,
        )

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


def open_sides(desk: Desk) -> QDialog:
    sides = _Sides(desk)
    add = button("Add a side", sides.add, "plus")
    box = dialog(desk.window, "Sides", sides, add, button("Close", lambda: box.accept(), role="primary"))
    box.setMinimumWidth(620)
    watch(box, desk.document.changed, sides.refresh)
    box.show()
    return box
