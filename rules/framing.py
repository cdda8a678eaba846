"""The part of the map that lies under the miniatures. Files keep it; Undo leaves it alone."""

from maps.frozen import Frozen
from maps.model import Id, Point


class Framing(Frozen):
    floor: Id | None = None
    """None is the first floor."""
    centre: Point | None = None
    """None until the table is first placed."""
