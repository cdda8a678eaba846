"""What a drag does in the Select tool. Each says where the things would be if it ended now."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from shapely import affinity
from shapely.geometry.base import BaseGeometry

from desktop.canvas.pointer import Pointer
from desktop.editor.editor_context import EditorContext, metres
from desktop.editor.selecting.selection import SelectedThings
from desktop.tools.gestures import is_free
from maps.editing import openings, transforms
from maps.editing.picking import outline_of, points_of
from maps.editing.snapping import Snap, along, to_grid
from maps.model.grid import bearing
from maps.model.map import Label, Lamp, Point, Prop, Switch, Thing, Wall

_NOTCH = 15
_MOST_FOLLOWED = 100
"""With more things than this, only their outline follows the pointer."""


@dataclass(frozen=True)
class DragResult:
    """The things as they would be if a drag ended here, and how to show that."""

    verb: str
    things: Sequence[Thing]
    outline: BaseGeometry
    at: Snap
    caption: str


@dataclass(frozen=True)
class MoveDrag:
    """A drag that moves the selection."""

    editor: EditorContext
    chosen: SelectedThings
    held: Thing
    press: Pointer

    def to(self, pointer: Pointer, final: bool) -> DragResult:
        by_middle = isinstance(self.held, Label) or (isinstance(self.held, Prop) and self.held.kind != "object")
        corner = min(points_of(self.held), key=lambda point: math.dist(point, self.press.at))
        x, y = transforms.middle_of([self.held]) if by_middle else corner
        wanted = replace(pointer, at=(x + pointer.at[0] - self.press.at[0], y + pointer.at[1] - self.press.at[1]))
        if len(self.chosen.things) == 1 and isinstance(self.held, Wall) and (slid := self._slid(self.held, wanted)):
            return slid
        at = self._snapped(wanted, by_middle)
        dx, dy = at.at[0] - x, at.at[1] - y
        things = transforms.moved(_followed(self.chosen, final), dx, dy)
        return DragResult(
            "move", things, affinity.translate(self.chosen.outline, dx, dy), at, metres(math.hypot(dx, dy))
        )

    def _snapped(self, wanted: Pointer, by_middle: bool) -> Snap:
        if not isinstance(self.held, Lamp | Switch):
            return self.editor.snap_middle(wanted) if by_middle else self.editor.snap(wanted, self.chosen.ids)
        if len(self.chosen.things) == 1:
            return self.editor.snap_beside_walls(wanted)
        # A lamp beside a wall is off the grid, so its company moves by steps of the grid and stays on it.
        (x, y), grid = self.held.at, self.editor.map.grid
        shift = wanted.at[0] - x, wanted.at[1] - y
        fineness = "off" if is_free(wanted) or grid.kind != "square" else self.editor.fineness
        dx, dy = to_grid(grid.but(offset=(0.0, 0.0)), shift, fineness).at
        return Snap((x + dx, y + dy))

    def _slid(self, wall: Wall, wanted: Pointer) -> DragResult | None:
        """A door or a window stays in its wall."""
        if not (wall.door or wall.window) or wall.a == wall.b:
            return None
        corner = min(wall.a, wall.b, key=lambda point: math.dist(point, self.press.at))
        way = along(wall, self.editor.snap_middle(wanted).at) - along(wall, corner)
        if (things := openings.slid(self.chosen.floor, wall, way)) is None:
            return None
        a = points_of(things[0])[0]
        return DragResult("move", things, outline_of(things[:1]), Snap(a), metres(math.dist(a, wall.a)))


@dataclass(frozen=True)
class TurnDrag:
    """A drag that turns the selection about its middle."""

    chosen: SelectedThings
    press: Pointer

    def to(self, pointer: Pointer, final: bool) -> DragResult:
        about, first = self.chosen.middle, self.chosen.things[0]
        degrees = (bearing(about, pointer.at) - bearing(about, self.press.at) + 180) % 360 - 180
        if not is_free(pointer):
            facing = first.facing if isinstance(first, Prop | Lamp) and len(self.chosen.things) == 1 else 0
            degrees = round((facing + degrees) / _NOTCH) * _NOTCH - facing
        things = transforms.turned(_followed(self.chosen, final), about, degrees)
        outline = affinity.rotate(self.chosen.outline, degrees, origin=about)
        return DragResult("turn", things, outline, Snap(pointer.at), f"{degrees:+.0f}°")


@dataclass(frozen=True)
class ReshapeDrag:
    """A drag that moves one corner."""

    editor: EditorContext
    chosen: SelectedThings
    corner: Point

    def to(self, pointer: Pointer, final: bool) -> DragResult:
        at = self.editor.snap(pointer, {thing.id for thing in self._reshaped(self.corner)})
        things = self._reshaped(at.at)
        if isinstance(first := things[0], Wall):
            caption = metres(math.dist(first.a, first.b))
        elif isinstance(first, Prop):
            caption = metres(transforms.box_of(first).length, transforms.box_of(first).width)
        else:
            caption = ""
        return DragResult("reshape", things, outline_of(things), at, caption)

    def _reshaped(self, to: Point) -> list[Thing]:
        return transforms.reshaped(self.chosen.floor, self.chosen.things, self.corner, to)


def _followed(chosen: SelectedThings, final: bool) -> Sequence[Thing]:
    return chosen.things if final or len(chosen.things) <= _MOST_FOLLOWED else ()
