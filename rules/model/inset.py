"""What the table is given to draw in its inset."""

from dataclasses import dataclass

from maps.model.map import Point
from rules.model.view import Scene


@dataclass(frozen=True)
class Inset:
    """Another floor than the table's own, as the players know it."""

    scene: Scene
    places: tuple[Point, ...]
    """Where the party's members stand on it."""
    rise: float
    """Metres by which it is above the table's floor. It is negative for one below."""
