"""Drawing stairs, ladders and lifts."""

from PySide6.QtWidgets import QWidget

from desktop.editor.editor_context import EditorContext
from desktop.editor.names import WAYS, destinations
from desktop.editor.outline_tools import OutlineTool
from desktop.widgets.panel import Value, attribute
from maps.base.limits import FLOORS
from maps.editing import edits
from maps.editing.floors import with_new_floor, with_way_between
from maps.editing.outlines import Points
from maps.editing.transforms import check_on_map
from maps.height.levels import levels
from maps.model.map import Map, Stairs, StairsKind
from rules.controller.change import Part

_NEW, _EVERY = "new", "every"
_NOUNS: dict[StairsKind, str] = {"stairs": "stairs", "ladder": "a ladder", "lift": "a lift"}


class StairsTool(OutlineTool):
    """Draws a way to another floor or onto raised ground."""

    name, icon, key = "Stairs, ladder or lift", "stairs", "S"

    def __init__(self, editor: EditorContext) -> None:
        super().__init__(editor)
        self._chosen = ""
        self._choose_kind("stairs")

    def options(self) -> QWidget:
        panel = self.editor.panel()
        panel.segments("", WAYS, Value(lambda: self.kind, self._choose_kind))
        self.offer_shapes(panel)
        panel.choice("Lead to", self._offered, Value(self._destination, attribute(self, "_chosen").put))
        panel.note("A way to another floor is made on both, and its ends stay together when you move one.")
        context = self.editor.context
        context.any_of(Part.MAP, context.floor_changed, context.tool_changed).connect(panel.refresh)
        return self.editor.offer_snapping(panel)

    def make(self, outline: Points) -> None:
        context, destination = self.editor.context, self._destination()
        with context.warning_of_refusal():
            check_on_map(self.editor.map, [Stairs(outline=outline, to_floor=context.floor.id)])
            if destination == str(context.floor.id):
                steps = Stairs(outline=outline, to_floor=context.floor.id, kind=self.kind)
                self.editor.commit(edits.add(context.floor, [steps]), f"draw {self.noun}")
            else:
                self._join(
                    with_new_floor(self.editor.map, context.floor) if destination == _NEW else self.editor.map, outline
                )

    def _join(self, on: Map, outline: Points) -> None:
        context, destination = self.editor.context, self._destination()
        if destination == _EVERY:
            stops, where = [floor.id for floor in on.floors], "every floor"
        else:
            to = on.floors[-1] if destination == _NEW else on.floor(int(destination))
            stops, where = [context.floor.id, to.id], f"{to.name} too"
        if self.editor.commit_map(with_way_between(on, self.kind, outline, stops), f"draw {self.noun}"):
            self._chosen = ""
            context.tool_changed.emit()
            context.say(f"The {self.kind} {'are' if self.kind == 'stairs' else 'is'} on {where}.")

    def _choose_kind(self, kind: StairsKind) -> None:
        self.kind, self.noun = kind, _NOUNS[kind]

    def _offered(self) -> dict[str, str]:
        floors = self.editor.map.floors
        every = {_EVERY: "Every floor"} if self.kind == "lift" and len(floors) > 2 else {}
        new = {_NEW: "A new floor"} if len(floors) < FLOORS else {}
        return every | destinations(self.editor.map, self.editor.context.floor.id) | new

    def _destination(self) -> str:
        """Unless the GM has chosen, the next floor up, or from the highest the one below it. A lift serves them all."""
        offered = self._offered()
        if self._chosen in offered:
            return self._chosen
        if _EVERY in offered:
            return _EVERY
        ids = [level.id for level in levels(self.editor.map)]
        here = ids.index(self.editor.context.floor.id)
        return _NEW if len(ids) == 1 else str(ids[here + 1 if here + 1 < len(ids) else here - 1])
