"""The rules in force: which system, its options, its tables and where each number comes from."""

from typing import Any

from PySide6.QtWidgets import QDialog

from desktop.context.gm_context import GmContext
from desktop.forms.form import Form
from desktop.forms.house_rules import house_rules, keep_house_rules
from desktop.widgets import Segments, button, column, dialog, grown, label, row, watch
from rules.actions.prep import SetRules, SwitchSystem
from rules.engine.system_names import NAMES


def open_rules(context: GmContext) -> QDialog:
    """Opens the Rules dialog, which follows the encounter while it is open."""

    def refresh() -> None:
        system, rules = context.system, context.encounter.rules
        systems.show_value(context.encounter.system)
        note.setText("Changes count at once and travel with this encounter. Undo takes them back.")
        form.show_model(rules, system.rules_pages(rules), system.default_rules())

    def keep() -> None:
        keep_house_rules(context.encounter.system, context.encounter.rules)
        note.setText("New encounters will start with these rules.")

    form: Form[Any] = Form(lambda rules: context.perform(SetRules(rules)))
    systems = Segments(list(NAMES.items()), "", lambda key: context.perform(SwitchSystem(key, house_rules(key))))
    note = label(role="muted", wrap=True)
    box = dialog(
        context.window,
        "Rules",
        grown(column(grown(row(systems, note, spacing=14), 1), form, spacing=12), 1),
        button("Reset everything", lambda: context.perform(SetRules(context.system.default_rules())), "restore"),
        button("Use my default", lambda: context.perform(SetRules(house_rules(context.encounter.system)))),
        button("Save as my default", keep, "content-save-outline"),
        button("Close", lambda: box.accept(), role="primary"),
    )
    box.resize(1240, 660)
    form.titles.setFocus()
    watch(box, context.encounter_changed, refresh)
    box.show()
    return box
