"""The tool with which the GM posts guards and draws their patrols."""

import math
from collections.abc import Iterator

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from desktop import widgets
from desktop.base.keyboard import ENTER, ERASE
from desktop.canvas.pointer import Pointer
from desktop.context.gm_context import GmContext
from desktop.context.tool import Tool
from desktop.tools import several
from desktop.tools.gestures import is_left, standing_place
from desktop.widgets.fields import MIXED
from desktop.widgets.panel import Panel, Value
from maps.base.errors import Refusal
from maps.model.map import Point
from rules.actions.combatants import ReplaceCombatant
from rules.actions.stealth.guards import SetAlertness, SetPatrol
from rules.model.view import Figure, Line
from rules.model.watch import ALERTNESS, Alertness
from rules.stealth.guards import is_able

_STATES: dict[str, Alertness] = {state: state for state in ALERTNESS}
_NO_GUARD = "none"


def post_everyone(context: GmContext) -> None:
    """Makes an unaware guard of each of the GM's people who is no guard yet."""
    encounter = context.encounter
    theirs = (who for who in encounter.combatants if not (who.watch or encounter.side_of(who).players))
    if not (ids := tuple(who.id for who in theirs if is_able(encounter, who))):
        raise Refusal("None of the GM's people is left to put on guard.")
    context.perform(SetAlertness(ids, "unaware"))


class GuardTool(Tool):
    """A click on someone selects them, and clicks on the ground then draw their patrol."""

    name, icon, key = "Guards and patrols", "shield-account", "Shift+P"
    modes = ("prep", "play")

    def __init__(self, context: GmContext) -> None:
        self._context = context
        self._points: list[Point] = []
        self._next: Point | None = None
        context.selection_changed.connect(self.cancel)

    def options(self) -> QWidget:
        context = self._context
        panel = Panel(context.view)
        panel.note(lambda: several.names(context.chosen) if context.chosen else "Click someone.", "heading")
        panel.when = lambda: context.chosen
        states: dict[str, str] = {_NO_GUARD: "No guard", **{state: state.capitalize() for state in _STATES}}
        panel.choice("Is", states, Value(self._state, self._set_state))
        panel.when = lambda: any(who.watch for who in context.chosen)
        holds = Value(lambda: all(who.briefing.task == "hold" for who in context.chosen), self._set_holding)
        panel.flag("Never goes to look", holds, "It only turns to a noise. This is the order to hold.")
        panel.note(self._duty)
        panel.when = lambda: any(who.watch and who.watch.patrol for who in context.chosen)
        panel.add(widgets.button("Rub out the patrol", self._clear, "eraser"))
        panel.when = None
        panel.note("A guard sees its front half, as far as the light lets it. The unaware take no go in a fight.")
        panel.add(widgets.button("Put all the GM's people on guard", self._post_everyone, "shield-account"))
        panel.follow(context.selection_changed, context.encounter_changed)
        return panel

    def hint(self) -> str:
        who = self._context.selected
        if self._points:
            return "Click the next point. Enter ends a walk back and forth, and a click on the start closes a round."
        return f"Click the ground to draw {who.name}'s patrol, or click someone else." if who else "Click a guard."

    def figures(self) -> Iterator[Figure]:
        if self._points:
            yield Line("draft", (*self._points, self._next or self._points[-1]))

    def moved(self, pointer: Pointer) -> None:
        self._next = standing_place(self._context.geometry, pointer)

    def pressed(self, pointer: Pointer) -> None:
        context = self._context
        who, under = context.selected, context.combatant_at(pointer)
        at = standing_place(context.geometry, pointer)
        if not is_left(pointer):
            self._finish()
        elif self._points and who and math.dist(pointer.at, self._points[0]) <= who.size:
            self._points += self._points[:1] * (len(self._points) > 2)
            self._finish()
        elif under and not (self._points and under == who):
            self._finish()
            several.pick(context, under.id, pointer)
        elif who and who.floor == context.floor.id and [at] != self._points[-1:]:
            self._points = [*(self._points or [who.at]), at]

    def double_clicked(self, pointer: Pointer) -> None:
        self._finish()

    def key_pressed(self, event: QKeyEvent) -> bool:
        if not (self._points and event.key() in ENTER + ERASE):
            return False
        if event.key() in ENTER:
            self._finish()
        else:
            self._points = self._points[:-1] if len(self._points) > 2 else []
        return True

    def cancel(self) -> bool:
        begun, self._points = bool(self._points), []
        return begun

    def put_down(self) -> None:
        self._finish()

    def _finish(self) -> None:
        points, self._points = tuple(self._points), []
        if points and (who := self._context.selected):
            self._context.perform(SetPatrol(who.id, who.floor, points))

    def _state(self) -> object:
        states = {who.watch.state if who.watch else _NO_GUARD for who in self._context.chosen}
        return states.pop() if len(states) == 1 else MIXED

    def _set_state(self, key: str) -> None:
        self._context.perform(SetAlertness(tuple(who.id for who in self._context.chosen), _STATES.get(key)))

    def _set_holding(self, holds: bool) -> None:
        several.for_each(
            self._context,
            self._context.chosen,
            "change the order of {}",
            lambda who: ReplaceCombatant(who.but(briefing=who.briefing.but(task="hold" if holds else "fight"))),
        )

    def _duty(self) -> str:
        who = self._context.selected
        if not (who and who.watch and (patrol := who.watch.patrol)):
            return "Its post is where it stands. Click the ground to give it a patrol."
        return f"It patrols {'round and round' if patrol[0] == patrol[-1] else 'back and forth'}."

    def _clear(self) -> None:
        guards = [who for who in self._context.chosen if who.watch]
        several.for_each(self._context, guards, "rub out the patrol of {}", lambda who: SetPatrol(who.id, who.floor))

    def _post_everyone(self) -> None:
        with self._context.warning_of_refusal():
            post_everyone(self._context)
