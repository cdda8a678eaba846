"""The side panel's word on guards, and the triggers that wait for the GM to confirm them."""

from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from desktop import widgets
from desktop.context.gm_context import GmContext
from maps.base.words import listed
from rules.actions.stealth.triggers import ConfirmTrigger, SkipTrigger
from rules.controller.change import Change
from rules.model.encounter import Encounter
from rules.model.triggers import Trigger
from rules.model.watch import ALERTNESS
from rules.planning.patrols import LetTimePass
from rules.stealth.guards import on_watch, watch_of
from rules.stealth.triggers import cause_in_words, effects_in_words

_MOST_NAMES = 8
_MOST_LINES = 4


def let_time_pass(context: GmContext) -> None:
    context.perform(LetTimePass())


def _due(encounter: Encounter) -> list[Trigger]:
    return [trigger for trigger in encounter.triggers if trigger.state == "due"]


class DueTriggers(widgets.Holder):
    """A card for each trigger whose cause has come. It hides while there are none."""

    def __init__(self, context: GmContext) -> None:
        super().__init__()
        self._context = context
        self.hide()
        context.encounter_changed.connect(self._refresh)

    def any(self) -> bool:
        return bool(_due(self._context.encounter))

    def confirm_first(self) -> None:
        for trigger in _due(self._context.encounter)[:1]:
            self._context.perform(ConfirmTrigger(trigger.id))

    def _refresh(self) -> None:
        encounter = self._context.encounter
        rows = [(trigger, " ".join(effects_in_words(encounter, trigger))) for trigger in _due(encounter)]
        cards = (self._card(*row, is_first=not place) for place, row in enumerate(rows))
        self.hold_for(rows, lambda: widgets.column(*cards))
        self.setVisible(bool(rows))

    def _card(self, trigger: Trigger, effects: str, is_first: bool) -> QWidget:
        perform = self._context.perform
        words = ("Confirm" if effects else "Noted") + " (Y)" * is_first
        buttons = [widgets.button(words, partial(perform, ConfirmTrigger(trigger.id)), "bell-ring-outline", "primary")]
        if effects:
            buttons.append(
                widgets.button("Skip", partial(perform, SkipTrigger(trigger.id)), hint="None of it happens.")
            )
        lines = (widgets.label(text, wrap=True) for text in (trigger.note, effects) if text)
        heading = widgets.label(cause_in_words(trigger), "heading")
        return widgets.frame(widgets.column(heading, *lines, widgets.row(*buttons, None), spacing=4, margin=8), "card")


class GuardList(widgets.Holder):
    """Says how alert the guards are, and tells the GM of each change. It hides once all are in the fight."""

    def __init__(self, context: GmContext) -> None:
        super().__init__()
        self._context = context
        self.hide()
        context.encounter_changed.connect(self._refresh)
        context.document.changed.connect(self._tell)

    def _refresh(self) -> None:
        encounter = self._context.encounter
        names = {
            state: [guard.name for guard in on_watch(encounter) if watch_of(guard).state == state]
            for state in reversed(ALERTNESS)
        }
        fighting = encounter.fight is not None
        lines = [f"{state.capitalize()}: {_some(some)}" for state, some in names.items() if some]
        shown = bool(names["unaware"] or names["suspicious"]) if fighting else bool(lines)
        self.hold_for((lines, fighting), lambda: self._summary(lines, fighting))
        self.setVisible(shown)

    def _summary(self, lines: list[str], fighting: bool) -> QLayout:
        heading = widgets.label("Guards", "heading")
        hint = "Guards walk their patrols and look into what they have heard."
        wait = widgets.button("A few seconds pass (W)", lambda: let_time_pass(self._context), "timer-sand", hint=hint)
        top = widgets.row(heading, None, *(() if fighting else (wait,)))
        return widgets.column(top, *(widgets.label(line, wrap=True) for line in lines), spacing=2)

    def _tell(self, change: Change) -> None:
        """What guards see and hear happens all over the map, so the GM is told of it where the eye is."""
        if not change.events:
            return
        before = {who.id: who.watch.state for who in change.before.combatants if who.watch}
        stirred = [who for who in change.after.combatants if who.watch and before.get(who.id) != who.watch.state]
        told = [
            event.text
            for event in change.events
            if event.kind in ("gm", "action", "roll") and any(who.name in event.text for who in stirred)
        ][:_MOST_LINES]
        newly_due = [each for each in _due(change.after) if each not in change.before.triggers]
        told += [f"Trigger: {cause_in_words(trigger).lower()}." for trigger in newly_due]
        if told:
            self._context.say(" ".join(told))


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMES
    return listed(names if more <= 1 else [*names[:_MOST_NAMES], f"{more} more"])
