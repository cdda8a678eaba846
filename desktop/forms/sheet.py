"""A combatant's sheet: its token, and the pages that its rule system describes."""

from pathlib import Path
from typing import Any

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QDialog, QLineEdit, QWidget

from desktop.desk import Desk
from desktop.files.choosers import choose_picture
from desktop.forms.form import Form
from desktop.widgets import (
    Number,
    Picker,
    add_item,
    button,
    by_id,
    column,
    dialog,
    drop_down,
    explaining,
    grown,
    label,
    popup_menu,
    row,
    watch,
)
from maps.formats import pictures
from maps.formats.files import read_bytes
from rules.actions.cast import Amend
from rules.encounter import Combatant


class _TokenRow(QWidget):
    def __init__(self, desk: Desk, who: int) -> None:
        super().__init__()
        self._desk, self._who = desk, who
        self._name, self._conditions = QLineEdit(maxLength=60), QLineEdit(placeholderText="on fire, drunk…")
        self._name.editingFinished.connect(lambda: self.amend(name=self._name.text().strip() or "Nameless"))
        self._conditions.editingFinished.connect(
            lambda: self.amend(conditions=tuple(filter(None, map(str.strip, self._conditions.text().split(",")))))
        )
        self._side = Picker([], "", lambda key: self.amend(side=int(key)))
        self._size = Number("Size", 1, 0.2, 100_000, 2, "m", patient=True)
        self._size.setSingleStep(0.2)
        self._size.edited.connect(lambda: self.amend(size=self._size.value()))
        self._look = button("Look", self._offer_looks, "palette-outline", hint="Token colour and portrait")
        fields = {"Name": self._name, "Side": self._side, "Size": self._size, "Conditions": self._conditions}
        for name, field in fields.items():
            field.setAccessibleName(name)
        parts = (column(label(name, "muted"), field, spacing=2) for name, field in fields.items())
        self.setLayout(row(*parts, column(None, self._look)))

    def amend(self, **changes: object) -> None:
        who = self._desk.encounter.find(self._who)
        if who and (changed := who.but(**changes)) != who:
            self._desk.perform(Amend(changed))

    def show_combatant(self, who: Combatant) -> None:
        self._name.setText(who.name)
        self._conditions.setText(", ".join(who.conditions))
        self._side.offer(by_id(self._desk.encounter.sides), str(who.side))
        self._size.show_value(who.size)

    def _offer_looks(self) -> None:
        menu = popup_menu(self)
        add_item(menu, "Colour…", self._choose_colour, "palette-outline")
        add_item(menu, "Portrait…", self._choose_portrait, "account-box-outline")
        add_item(menu, "Back to the side's look", lambda: self.amend(colour=None, portrait=None), "restore")
        drop_down(menu, self._look)

    def _choose_colour(self) -> None:
        who = self._desk.encounter.combatant(self._who)
        chooser = QColorDialog(QColor(who.colour or self._desk.encounter.side_of(who).colour), self)
        chooser.colorSelected.connect(lambda colour: self.amend(colour=colour.name()))
        chooser.open()

    def _choose_portrait(self) -> None:
        choose_picture(self, "Portrait", self._use_portrait)

    def _use_portrait(self, path: Path) -> None:
        with explaining(self, "That picture cannot be used"):
            content = read_bytes(path)
            pictures.size_of(content, path)
            self.amend(portrait=self._desk.document.add_picture(content))


def open_sheet(desk: Desk, who: int) -> QDialog:
    def refresh() -> None:
        if combatant := desk.encounter.find(who):
            token.show_combatant(combatant)
            form.show_model(combatant.character, desk.system.sheet(combatant.character, desk.encounter.rules))
        else:
            box.reject()

    token = _TokenRow(desk, who)
    form: Form[Any] = Form(lambda character: token.amend(character=character))
    body = grown(column(token, form, spacing=12), 1)
    box = dialog(desk.window, "Sheet", body, button("Close", lambda: box.accept(), role="primary"))
    box.resize(1000, 660)
    form.titles.setFocus()
    desk.document.opening.connect(box.reject)
    watch(box, desk.document.changed, refresh)
    box.show()
    return box
