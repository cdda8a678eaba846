"""Asks how much damage the GM deals to some combatants."""

from dataclasses import replace

from desktop import widgets
from desktop.context.gm_context import GmContext
from desktop.tools.several import names
from desktop.widgets.panel import Panel, Value
from maps.model.body import LOCATIONS, spoken
from rules.actions.hazards import DealDamage
from rules.battlefield.fire_rules import checked_damage
from rules.battlefield.gunfire.locations import as_location
from rules.model.encounter import Combatant

_WHERE = {"": "As the rules decide"} | {location: spoken(location).capitalize() for location in LOCATIONS}


def ask_for_damage(context: GmContext, people: list[Combatant]) -> None:
    """Opens a small dialog in which the GM types a number or dice, and presses Enter."""
    action = DealDamage(tuple(who.id for who in people), context.system.hazards.usual.hit)

    def change(**changes: object) -> None:
        nonlocal action
        action = replace(action, **changes)  # type: ignore[arg-type]

    def deal() -> None:
        if panel.take_typed():
            box.accept()
            context.perform(action)

    panel = Panel()
    panel.text("Damage", Value(lambda: action.damage, lambda text: change(damage=checked_damage(text))))
    panel.choice("Where", _WHERE, Value(lambda: action.location or "", lambda key: change(location=as_location(key))))
    panel.flag("Ignores armour", Value(lambda: action.ignores_armour, lambda on: change(ignores_armour=on)))
    panel.note("A number, or dice such as 2d6+1, which are rolled anew for each.")
    panel.setMinimumWidth(340)
    panel.refresh()

    button = widgets.button("Deal", deal, role="primary")
    box = widgets.dialog(
        context.window, f"Damage to {names(people)}", panel, widgets.button("Cancel", lambda: box.reject()), button
    )
    button.setDefault(True)
    field = panel.findChild(widgets.LineEdit)
    assert field is not None
    field.entered.connect(deal)
    field.escaped.connect(box.reject)
    context.document.opening.connect(box.reject)
    box.open()
    field.setFocus()
    field.selectAll()
