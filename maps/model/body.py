"""A figure on the map: six locations, in one of three stances."""

from typing import Literal, NamedTuple, TypeAlias, get_args

from maps.model.map import Point

Stance: TypeAlias = Literal["standing", "crouching", "prone"]
Location: TypeAlias = Literal["head", "torso", "right_arm", "left_arm", "right_leg", "left_leg"]

STANCES: tuple[Stance, ...] = get_args(Stance)
LOCATIONS: tuple[Location, ...] = get_args(Location)
ARMS: tuple[Location, ...] = ("right_arm", "left_arm")
LEGS: tuple[Location, ...] = ("right_leg", "left_leg")
HEIGHT: dict[Stance, float] = {"standing": 1.8, "crouching": 1.1, "prone": 0.4}
EYE: dict[Stance, float] = {"standing": 1.65, "crouching": 1.0, "prone": 0.3}
WIDTH = 0.6

OUTLINE: dict[Location, tuple[float, float, float, float]] = {
    "head": (-0.1, 0.1, 1.5, 1.8),
    "torso": (-0.2, 0.2, 0.9, 1.5),
    "right_arm": (0.2, 0.3, 0.9, 1.5),
    "left_arm": (-0.3, -0.2, 0.9, 1.5),
    "right_leg": (0.0, 0.2, 0.0, 0.9),
    "left_leg": (-0.2, 0.0, 0.0, 0.9),
}
"""Each location of a standing figure: from and to across (its own right is positive), then from and to in height.
Lower stances squeeze the heights evenly."""


def spoken(location: Location) -> str:
    """A location in words, such as "left arm"."""
    return location.replace("_", " ")


class Body(NamedTuple):
    """A figure as the geometry knows it: a place, a stance, a facing and a width."""

    at: Point
    stance: Stance = "standing"
    facing: float = 0.0
    width: float = WIDTH
    id: int = 0
    """The caller's own number for it, given back when this body is in the way."""
    floor: int = 1
    """The id of its floor. It counts only for a body in the way of a line between floors."""
