"""The things that are selected on the floor in view, and what can be done to them all."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import QObject, Signal
from shapely.geometry.base import BaseGeometry

from desktop.editor.bench import Bench
from desktop.editor.names import counted
from maps.editing import edits, transforms
from maps.editing.picking import alike, outline_of
from maps.editing.snapping import to_grid
from maps.model import Floor, Label, Point, Stairs, Thing, Wall

_MOST_HANDLES = 80


@dataclass(frozen=True, eq=False)
class Chosen:
    """What is worked out once for a selection, and not at every move of the pointer."""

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
        """A prop or an area is reshaped by itself; walls also in company."""
        owners = self.things if len(self.things) == 1 else [thing for thing in self.things if isinstance(thing, Wall)]
        corners = dict.fromkeys(corner for thing in owners for corner in transforms.handles_of(thing))
        return tuple(corners) if len(corners) <= _MOST_HANDLES or len(owners) == 1 else ()

    @cached_property
    def stalk(self) -> tuple[Point, float] | None:
        """Where the handle that turns them is rooted, and which way it points."""
        return None if all(isinstance(thing, Label) for thing in self.things) else transforms.stalk_of(self.things)


class Selection(QObject):
    changed = Signal()

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench.desk)
        self._bench, self._desk = bench, bench.desk
        self._chosen = Chosen(self._desk.floor, ())
        self._copied = self._chosen
        self._desk.document.opened.connect(self.clear)
        self._desk.changed.connect(self._give_way)

    @property
    def chosen(self) -> Chosen:
        """It follows the floor through edits and Undo, and empties when another floor is shown."""
        old, floor = self._chosen, self._desk.floor
        if old.floor is not floor:
            same = old.things and old.floor.id == floor.id
            self._chosen = Chosen(floor, [thing for thing in floor.things() if thing.id in old.ids] if same else ())
        return self._chosen

    @property
    def things(self) -> Sequence[Thing]:
        return self.chosen.things

    @property
    def can_paste(self) -> bool:
        return bool(self._copied.things)

    def take(self, things: Iterable[Thing]) -> None:
        self._chosen = Chosen(self._desk.floor, list({thing.id: thing for thing in things}.values()))
        if self.things and self._desk.selected:
            self._desk.select(None)
        self.changed.emit()
        self._desk.sketched.emit()

    def clear(self) -> None:
        if self._chosen.things:
            self.take(())

    def toggle(self, thing: Thing) -> None:
        others = [each for each in self.things if each.id != thing.id]
        self.take(others if thing.id in self.chosen.ids else [*others, thing])

    def take_all(self) -> None:
        self.take(self._desk.floor.things())

    def take_alike(self) -> None:
        self.take(alike(self._desk.floor, self.things))

    def change(self, changed: Sequence[Thing], verb: str) -> None:
        floor, known = self._desk.floor, {thing.id: thing for thing in self.things}
        if any(known[thing.id] != thing for thing in changed if thing.id in known):
            placed = changed if verb == "move" else ()
            self._bench.commit(transforms.settled(floor, changed), f"{verb} {counted(self.things)}", placed)

    def nudge(self, dx: float, dy: float) -> None:
        self.change(transforms.moved(self.things, dx, dy), "move")

    def turn(self, degrees: float) -> None:
        self.change(transforms.turned(self.things, self.chosen.middle, degrees), "turn")

    def delete(self) -> None:
        if self.things:
            self._bench.commit(edits.remove(self._desk.floor, self.chosen.ids), f"delete {counted(self.things)}")
            self.take(())

    def copy(self) -> None:
        self._copied = self.chosen
        self._desk.say(f"Copied {counted(self.things)}.")

    def cut(self) -> None:
        self._copied = self.chosen
        self.delete()

    def paste(self, at: Point | None) -> None:
        """At the pointer, moved by whole cells; without one, where they were, or beside what is still there."""
        copied, grid = self._copied, self._bench.map.grid
        if at is None:
            still_there = copied.things[0] in self._desk.floor.things()
            at = (copied.middle[0] + grid.cell * still_there, copied.middle[1] + grid.cell * still_there)
        self._place(copied, at, "paste")

    def duplicate(self) -> None:
        (x, y), cell = self.chosen.middle, self._bench.map.grid.cell
        self._place(self.chosen, (x + cell, y + cell), "duplicate")

    def _give_way(self) -> None:
        """Delete and the keys that turn must have one owner: the things, or a combatant."""
        if self._desk.selected:
            self.clear()

    def _place(self, source: Chosen, at: Point, verb: str) -> None:
        grid, floor = self._bench.map.grid, self._desk.floor
        shift = at[0] - source.middle[0], at[1] - source.middle[1]
        if grid.kind == "square" and self._bench.fineness != "off":
            shift = to_grid(grid.but(offset=(0.0, 0.0)), shift, "whole").at
        elsewhere = {each.id for each in self._bench.map.floors} - {source.floor.id}
        new = [
            thing.but(to_floor=floor.id) if isinstance(thing, Stairs) and thing.to_floor not in elsewhere else thing
            for thing in transforms.moved(source.things, *shift)
        ]
        first = edits.next_id(floor)
        if self._bench.add(new, f"{verb} {counted(new)}"):
            self.take(thing for thing in self._desk.floor.things() if thing.id >= first)
