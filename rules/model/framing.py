"""The part of the map that lies under the miniatures. Files keep it; Undo leaves it alone."""

from maps.base.frozen import Frozen
from maps.model.map import Id, Point


class Framing(Frozen):
    """The floor and the place that the table shows."""

    floor: Id | None = None
    """None is the first floor."""
    centre: Point | None = None
    """None until the table is first placed."""
