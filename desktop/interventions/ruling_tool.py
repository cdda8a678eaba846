"""The tool with which the GM makes a standing ruling."""

from collections.abc import Iterator
from typing import Literal

from PySide6.QtWidgets import QWidget

from desktop import widgets
from desktop.canvas.pointer import Pointer
from desktop.context.gm_context import GmContext
from desktop.context.tool import Tool
from desktop.tools import several
from desktop.tools.gestures import is_drag, is_left
from desktop.widgets.panel import Panel, Value, attribute
from maps.base.errors import Refusal
from maps.editing.outlines import Points, rectangle
from maps.model.shapes import polygon
from rules.actions.rulings import BEARINGS, MakeRuling
from rules.engine.apply import turn_of
from rules.model.rulings import LARGEST, REASON_LETTERS, Bearing, Ruling
from rules.model.view import Figure, ShapeFigure

_WHOM = {"everyone": "Everyone", "selected": "The selected", "area": "An area"}
_ENDS = {
    "lifted": "I lift it",
    "end_of_fight": "The end of the fight",
    "0": "The end of this turn",
    "1": "The end of next turn",
    "turns": "Some turns have passed",
}


class RulingTool(Tool):
    """A form for a ruling. On the map, a click picks whom it is for and a drag marks its area."""

    name, icon, key = "Standing ruling", "gavel", "Shift+R"
    about = "A modifier that lasts, such as rain."
    modes = ("play",)

    def __init__(self, context: GmContext) -> None:
        self._context = context
        self.reason, self.value = "", -1.0
        self.on: Bearing = "shots"
        self.whom, self.ends, self.turns = "everyone", "end_of_fight", 3.0
        self._area: Points | None = None
        self._press: Pointer | None = None
        self._panel = Panel(context.view)

    def options(self) -> QWidget:
        panel, context = self._panel, self._context
        panel.text("Reason", Value(lambda: self.reason, self._set_reason), blank="Rain")
        panel.number("Modifier", attribute(self, "value"), -LARGEST, LARGEST, "", whole=True)
        panel.choice("To", {key: words.capitalize() for key, words in BEARINGS.items()}, attribute(self, "on"))
        panel.choice("Until", _ENDS, attribute(self, "ends"))
        panel.when = lambda: self.ends == "turns"
        panel.number("After this", attribute(self, "turns"), 1, 99, "turns", whole=True)
        panel.when = None
        panel.strip("For", _WHOM, attribute(self, "whom"))
        panel.note(self._whom_in_words)
        panel.add(widgets.button("Make it stand", self._make, "gavel", "primary"))
        panel.changed.connect(context.sketched)
        panel.follow(context.selection_changed)
        return panel

    def hint(self) -> str:
        return "Click someone to make it theirs (Shift adds more), or drag out an area."

    def figures(self) -> Iterator[Figure]:
        if self._area and self.whom == "area":
            yield ShapeFigure("draft", polygon(self._area))

    def pressed(self, pointer: Pointer) -> None:
        self._press = pointer if is_left(pointer) else None

    def moved(self, pointer: Pointer) -> None:
        if self._press and is_drag(self._press, pointer):
            self._area, self.whom = rectangle(self._press.at, pointer.at), "area"

    def released(self, pointer: Pointer) -> None:
        press, self._press = self._press, None
        if press and not is_drag(press, pointer) and (who := self._context.combatant_at(pointer)):
            several.pick(self._context, who.id, pointer)
            self.whom = "selected"
        self._panel.refresh()

    def put_down(self) -> None:
        self._area = self._press = None

    def _set_reason(self, text: str) -> None:
        if len(text := " ".join(text.split())) > REASON_LETTERS:
            raise Refusal(f"A reason has at most {REASON_LETTERS} letters.")
        self.reason = text

    def _whom_in_words(self) -> str:
        if self.whom == "selected":
            return f"For {several.names(self._context.chosen)}." if self._context.chosen else "Click someone."
        if self.whom == "area":
            return "For whoever stands in the area when they roll." if self._area else "Drag out the area on the map."
        return "It is a modifier on every card that it bears on, where you can switch it off."

    def _until(self) -> int | Literal["lifted", "end_of_fight"]:
        if self.ends in ("lifted", "end_of_fight"):
            return "lifted" if self.ends == "lifted" else "end_of_fight"
        turn = turn_of(self._context.encounter)
        return (turn.number if turn else 1) + int(self.turns if self.ends == "turns" else self.ends)

    def _make(self) -> None:
        context = self._context
        who = tuple(each.id for each in context.chosen) if self.whom == "selected" else ()
        area = self._area if self.whom == "area" else None
        if not self._panel.take_typed():
            return
        if not self.value:
            context.warn("A modifier of 0 would change nothing.")
        elif self.whom != "everyone" and not (who or area):
            context.warn(self._whom_in_words())
        else:
            ruling = Ruling(reason=self.reason or "GM's ruling", value=int(self.value), on=self.on, until=self._until())
            context.perform(MakeRuling(ruling.but(who=who, area=area, floor=context.floor.id)), then=self._done)

    def _done(self) -> None:
        self.reason = ""
        self._context.put_tool_back.emit()
        self._context.view.setFocus()
