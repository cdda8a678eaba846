"""The rules in force: which system, its options, its tables and where each number comes from."""

from typing import Any

from PySide6.QtWidgets import QDialog

from desktop.desk import Desk
from desktop.forms.form import Form
from desktop.forms.house_rules import house_rules, keep_house_rules
from desktop.widgets import Segments, button, column, dialog, grown, label, row, watch
from rules.actions.prep import SetRules, SwitchSystem
from rules.systems import NAMES


def open_rules(desk: Desk) -> QDialog:
    def refresh() -> None:
        system, rules = desk.system, desk.encounter.rules
        systems.show_value(desk.encounter.system)
        note.setText("Changes count at once and travel with this encounter. Undo takes them back.")
        form.show_model(rules, system.rules_pages(rules), system.default_rules())

    def keep() -> None:
        keep_house_rules(desk.encounter.system, desk.encounter.rules)
        note.setText("New encounters will start with these rules.")

    form: Form[Any] = Form(lambda rules: desk.perform(SetRules(rules)))
    systems = Segments(list(NAMES.items()), "", lambda key: desk.perform(SwitchSystem(key, house_rules(key))))
    note = label(role="muted", wrap=True)
    box = dialog(
        desk.window,
        "Rules",
        grown(column(grown(row(systems, note, spacing=14), 1), form, spacing=12), 1),
        button("Reset everything", lambda: desk.perform(SetRules(desk.system.default_rules())), "restore"),
        button("Use my default", lambda: desk.perform(SetRules(house_rules(desk.encounter.system)))),
        button("Save as my default", keep, "content-save-outline"),
        button("Close", lambda: box.accept(), role="primary"),
    )
    box.resize(1240, 660)
    form.titles.setFocus()
    watch(box, desk.document.changed, refresh)
    box.show()
    return box
