"""The things that are selected on the floor in view, and what can be done to them all."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import QObject, Signal
from shapely.geometry.base import BaseGeometry

from desktop.editor.editor_context import EditorContext
from desktop.editor.names import counted
from maps.editing import edits, transforms
from maps.editing.picking import alike, outline_of, with_whole_lifts
from maps.editing.snapping import to_grid
from maps.model.map import Floor, Point, Stairs, Thing, Wall

_MOST_HANDLES = 80


@dataclass(frozen=True, eq=False)
class SelectedThings:
    """The selected things, with their outline and handles worked out once and not at every move of the pointer."""

    floor: Floor
    things: Sequence[Thing]

    @cached_property
    def ids(self) -> frozenset[int]:
        return frozenset(thing.id for thing in self.things)

    @cached_property
    def outline(self) -> BaseGeometry:
        return outline_of(self.things)

    @cached_property
    def middle(self) -> Point:
        return transforms.middle_of(self.things)

    @cached_property
    def handles(self) -> tuple[Point, ...]:
        """The corners by which they can be reshaped. A prop or an area is reshaped by itself; walls also in company."""
        owners = self.things if len(self.things) == 1 else [thing for thing in self.things if isinstance(thing, Wall)]
        corners = dict.fromkeys(corner for thing in owners for corner in transforms.handles_of(thing))
        return tuple(corners) if len(corners) <= _MOST_HANDLES or len(owners) == 1 else ()

    @cached_property
    def turn_handle(self) -> tuple[Point, float] | None:
        """Where the handle that turns them is rooted, and which way it points."""
        return transforms.turn_handle_of(self.things) if transforms.can_turn(self.things) else None


class Selection(QObject):
    """Holds what is selected, and moves, copies, pastes and deletes it."""

    changed = Signal()

    def __init__(self, editor: EditorContext) -> None:
        super().__init__(editor.context)
        self._editor, self._context = editor, editor.context
        self._chosen = SelectedThings(self._context.floor, ())
        self._copied = self._chosen
        self._context.document.opened.connect(self.clear)
        self._context.selection_changed.connect(self._give_way)

    @property
    def chosen(self) -> SelectedThings:
        """The selected things. It follows the floor through edits and Undo, and empties when another floor is shown."""
        old, floor = self._chosen, self._context.floor
        if old.floor is not floor:
            same = old.things and old.floor.id == floor.id
            self._chosen = SelectedThings(
                floor, [thing for thing in floor.things() if thing.id in old.ids] if same else ()
            )
        return self._chosen

    @property
    def things(self) -> Sequence[Thing]:
        return self.chosen.things

    @property
    def can_paste(self) -> bool:
        return bool(self._copied.things)

    def take(self, things: Iterable[Thing]) -> None:
        whole = with_whole_lifts(self._context.floor, list(things))
        self._chosen = SelectedThings(self._context.floor, list({thing.id: thing for thing in whole}.values()))
        if self.things and self._context.selected:
            self._context.select(None)
        self.changed.emit()
        self._context.sketched.emit()

    def clear(self) -> None:
        if self._chosen.things:
            self.take(())

    def toggle(self, thing: Thing) -> None:
        ids = {part.id for part in with_whole_lifts(self._context.floor, [thing])}
        others = [other for other in self.things if other.id not in ids]
        self.take(others if thing.id in self.chosen.ids else [*others, thing])

    def take_all(self) -> None:
        self.take(self._context.floor.things())

    def take_alike(self) -> None:
        self.take(alike(self._context.floor, self.things))

    def change(self, changed: Sequence[Thing], verb: str) -> None:
        floor, known = self._context.floor, {thing.id: thing for thing in self.things}
        if any(known[thing.id] != thing for thing in changed if thing.id in known):
            placed = changed if verb == "move" else ()
            self._editor.commit(transforms.settled(floor, changed), f"{verb} {counted(self.things)}", placed)

    def nudge(self, dx: float, dy: float) -> None:
        self.change(transforms.moved(self.things, dx, dy), "move")

    def turn(self, degrees: float) -> None:
        self.change(transforms.turned(self.things, self.chosen.middle, degrees), "turn")

    def delete(self) -> None:
        if self.things:
            self._editor.commit(edits.remove(self._context.floor, self.chosen.ids), f"delete {counted(self.things)}")
            self.take(())

    def copy(self) -> None:
        self._copied = self.chosen
        self._context.say(f"Copied {counted(self.things)}.")

    def cut(self) -> None:
        self._copied = self.chosen
        self.delete()

    def paste(self, at: Point | None) -> None:
        """Pastes at the pointer, by whole cells; without one, where they were, or beside what is still there."""
        copied, grid = self._copied, self._editor.map.grid
        if at is None:
            still_there = copied.things[0] in self._context.floor.things()
            at = (copied.middle[0] + grid.cell * still_there, copied.middle[1] + grid.cell * still_there)
        self._place(copied, at, "paste")

    def duplicate(self) -> None:
        (x, y), cell = self.chosen.middle, self._editor.map.grid.cell
        self._place(self.chosen, (x + cell, y + cell), "duplicate")

    def _give_way(self) -> None:
        """Delete and the keys that turn must have one owner: the things, or a combatant."""
        if self._context.selected:
            self.clear()

    def _place(self, source: SelectedThings, at: Point, verb: str) -> None:
        grid, floor = self._editor.map.grid, self._context.floor
        shift = at[0] - source.middle[0], at[1] - source.middle[1]
        if grid.kind == "square" and self._editor.fineness != "off":
            shift = to_grid(grid.but(offset=(0.0, 0.0)), shift, "whole").at
        elsewhere = {storey.id for storey in self._editor.map.floors} - {source.floor.id}
        new = [
            thing.but(to_floor=floor.id) if isinstance(thing, Stairs) and thing.to_floor not in elsewhere else thing
            for thing in transforms.moved(source.things, *shift)
        ]
        first = edits.next_id(floor)
        if self._editor.add(new, f"{verb} {counted(new)}"):
            self.take(thing for thing in self._context.floor.things() if thing.id >= first)
