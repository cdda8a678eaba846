"""What the brush, the pen and the eraser share: a line that follows the pointer and counts when it is let go."""

import math

import shapely
from shapely.geometry.base import BaseGeometry

from desktop.canvas.pointer import Pointer
from desktop.context.gm_context import GmContext
from desktop.context.tool import Tool
from desktop.tools.gestures import is_left
from maps.model.map import Point

_STEP_PIXELS = 2


class TrailTool(Tool):
    """The base of the tools that gather the pointer's trail during a drag, and act on it at the end."""

    modes = ("play",)
    way: str
    """What the trail does: draw or erase, say."""

    def __init__(self, context: GmContext) -> None:
        self.context = context
        self.trail: list[Point] = []
        self.pointer: Pointer | None = None

    def finish(self, pointer: Pointer) -> None:
        """Acts on the trail when the button is let go."""
        raise NotImplementedError

    def pick_way(self, way: str) -> None:
        """Chooses what the next trail will do."""
        self.way = way
        self.context.sketched.emit()

    def swept(self, radius: float) -> BaseGeometry:
        """Returns the ground near the trail, or near the pointer before there is a trail."""
        points = self.trail or ([self.pointer.at] if self.pointer else [])
        return (shapely.LineString(points) if len(points) > 1 else shapely.MultiPoint(points)).buffer(radius)

    def pressed(self, pointer: Pointer) -> None:
        self.pointer = pointer
        self.trail = [pointer.at] if is_left(pointer) else []

    def moved(self, pointer: Pointer) -> None:
        self.pointer = pointer
        if self.trail and math.dist(self.trail[-1], pointer.at) >= _STEP_PIXELS * pointer.pixel:
            self.trail.append(pointer.at)

    def released(self, pointer: Pointer) -> None:
        self.moved(pointer)
        if self.trail:
            self.finish(pointer)
        self.trail = []

    def left(self) -> None:
        self.pointer = None

    def cancel(self) -> bool:
        begun, self.trail = bool(self.trail), []
        return begun
