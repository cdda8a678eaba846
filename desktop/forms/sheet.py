"""A combatant's sheet: its token, and the pages that its rule system describes."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QDialog, QLayout, QLineEdit, QWidget

from desktop.context.gm_context import GmContext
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
from desktop.widgets.choosers import choose_picture
from maps.base.files import read_bytes
from maps.formats import pictures
from rules.actions.combatants import ReplaceCombatant
from rules.battlefield.destruction.throwables import NAMES
from rules.battlefield.lighting.light import CARRIED_LIGHTS, SENSES
from rules.model.encounter import Combatant, Throwables


class _TokenRow(QWidget):
    """The top row of a sheet: the name, side, size, conditions and look, which no rule system owns."""

    def __init__(self, context: GmContext, who: int) -> None:
        super().__init__()
        self._context, self._who = context, who
        self._name, self._conditions = QLineEdit(maxLength=60), QLineEdit(placeholderText="on fire, drunk…")
        self._name.editingFinished.connect(lambda: self.amend(name=self._name.text().strip() or "Nameless"))
        self._conditions.editingFinished.connect(
            lambda: self.amend(conditions=tuple(filter(None, map(str.strip, self._conditions.text().split(",")))))
        )
        self._public_name = QLineEdit(maxLength=60, placeholderText="the same")
        self._public_name.editingFinished.connect(lambda: self.amend(public_name=self._public_name.text().strip()))
        self._side = Picker([], "", lambda key: self.amend(side=int(key)))
        self._size = Number("Size", 1, 0.2, 100_000, 2, "m", patient=True)
        self._size.setSingleStep(0.2)
        self._size.edited.connect(lambda: self.amend(size=self._size.value()))
        self._look = button("Look", self._offer_looks, "palette-outline", hint="Token colour and portrait")
        fields = {
            "Name": self._name,
            "Name on the table": self._public_name,
            "Side": self._side,
            "Size": self._size,
            "Conditions": self._conditions,
        }
        self.setLayout(row(*_labelled(fields), column(None, self._look)))

    def amend(self, **changes: object) -> None:
        who = self._context.encounter.find(self._who)
        if who and (changed := who.but(**changes)) != who:
            self._context.perform(ReplaceCombatant(changed))

    def show_combatant(self, who: Combatant) -> None:
        self._name.setText(who.name)
        self._public_name.setText(who.public_name)
        self._public_name.setEnabled(not self._context.encounter.side_of(who).players)
        self._conditions.setText(", ".join(who.conditions))
        self._side.offer(by_id(self._context.encounter.sides), str(who.side))
        self._size.show_value(who.size)

    def _offer_looks(self) -> None:
        menu = popup_menu(self)
        add_item(menu, "Colour…", self._choose_colour, "palette-outline")
        add_item(menu, "Portrait…", self._choose_portrait, "account-box-outline")
        add_item(menu, "Back to the side's look", lambda: self.amend(colour=None, portrait=None), "restore")
        drop_down(menu, self._look)

    def _choose_colour(self) -> None:
        who = self._context.encounter.combatant(self._who)
        chooser = QColorDialog(QColor(self._context.encounter.colour_of(who)), self)
        chooser.colorSelected.connect(lambda colour: self.amend(colour=colour.name()))
        chooser.open()

    def _choose_portrait(self) -> None:
        choose_picture(self, "Portrait", self._use_portrait)

    def _use_portrait(self, path: Path) -> None:
        with explaining(self, "That picture cannot be used"):
            content = read_bytes(path)
            pictures.size_of(content, path)
            self.amend(portrait=self._context.document.add_picture(content))


class _NightRow(QWidget):
    """What a combatant brings to a fight in the dark: a light, its senses, and things to throw."""

    def __init__(self, amend: Callable[..., None]) -> None:
        super().__init__()
        self._amend = amend
        self._light = Picker(list(CARRIED_LIGHTS.items()), "", lambda key: amend(light=key))
        self._senses = Picker(list(SENSES.items()), "plain", lambda key: amend(senses=key))
        self._counts = {
            kind: Number(f"{name.capitalize()}s", 0, 0, 99, 0, patient=True) for kind, name in NAMES.items()
        }
        fields: dict[str, QWidget] = {"Light carried": self._light, "Sight": self._senses}
        for kind, number in self._counts.items():
            number.edited.connect(self._counted)
            fields[f"{NAMES[kind].capitalize()}s"] = number
        self.setLayout(row(*_labelled(fields), None))

    def show_combatant(self, who: Combatant) -> None:
        self._light.offer(list(CARRIED_LIGHTS.items()), who.light)
        self._senses.offer(list(SENSES.items()), who.senses)
        for kind, number in who.throwables:
            self._counts[kind].show_value(number)

    def _counted(self) -> None:
        self._amend(throwables=Throwables(**{kind: round(number.value()) for kind, number in self._counts.items()}))


def _labelled(fields: Mapping[str, QWidget]) -> list[QLayout]:
    for name, field in fields.items():
        field.setAccessibleName(name)
    return [column(label(name, "muted"), field, spacing=2) for name, field in fields.items()]


def open_sheet(context: GmContext, who: int) -> QDialog:
    """Opens a combatant's sheet, which closes by itself if the combatant leaves the encounter."""

    def refresh() -> None:
        if combatant := context.encounter.find(who):
            token.show_combatant(combatant)
            night.show_combatant(combatant)
            form.show_model(combatant.character, context.system.sheet(combatant.character, context.encounter.rules))
        else:
            box.reject()

    token = _TokenRow(context, who)
    night = _NightRow(token.amend)
    form: Form[Any] = Form(lambda character: token.amend(character=character))
    body = grown(column(token, night, form, spacing=12), 2)
    box = dialog(context.window, "Sheet", body, button("Close", lambda: box.accept(), role="primary"))
    box.resize(1000, 660)
    form.titles.setFocus()
    context.document.opening.connect(box.reject)
    watch(box, context.encounter_changed, refresh)
    box.show()
    return box
