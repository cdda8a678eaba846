"""What geometry reports to a rule system."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from maps.model.body import LOCATIONS, OUTLINE, Location
from maps.model.map import LightLevel
from maps.model.shapes import Shape

EYES_SHOW = 0.5
"""The share of a head that is exposed once its eyes are."""

_AREAS = {location: (right - left) * (top - bottom) for location, (left, right, bottom, top) in OUTLINE.items()}
_WHOLE = sum(_AREAS.values())


def share_of_body(shares: Mapping[Location, float]) -> float:
    """Adds up a share of each location into one share of the whole body, by area."""
    return sum(shares[location] * area for location, area in _AREAS.items()) / _WHOLE


@dataclass(frozen=True)
class Obstacle:
    """Something between an eye and a body."""

    kind: Literal["wall", "prop", "raised", "smoke", "body", "slab", "roof"]
    id: int
    label: str
    """In a GM's words: "low brick wall", "car", "window"."""
    material: str | None
    """None for smoke and bodies; "glass" for the pane of a window."""
    hides: bool
    stops: bool
    covers: Mapping[Location, float]
    """The share of each location that lies behind it."""
    floor: int | None = None
    """The id of its floor, on a line through several. None is the floor of the shooter and the target."""


@dataclass(frozen=True)
class LineOfFire:
    """All that the map says about one figure looking or firing at another. Each rule system reads it in its own way."""

    distance: float
    """Metres in a straight line, height included."""
    adjacent: bool = False
    from_behind: bool = False
    """The attacker is outside the target's front half."""
    in_front: bool = True
    """The target is inside the attacker's front half."""
    exposed: Mapping[Location, float] = field(default_factory=lambda: dict.fromkeys(LOCATIONS, 1.0))
    """The share of each location that nothing hides."""
    unshielded: Mapping[Location, float] = field(default_factory=lambda: dict.fromkeys(LOCATIONS, 1.0))
    """The share of each location behind nothing that both hides and stops: what a blast or blind fire can reach."""
    obstacles: tuple[Obstacle, ...] = ()
    """Nearest the attacker first, with those that hide nothing (glass) and those that stop nothing (smoke)."""
    around_corner: bool = False
    """What is hidden is one side of the body, not its lower part."""
    rise: float = 0.0
    """Metres by which the target's feet are above the attacker's. It is negative for a target below."""
    light: LightLevel = "bright"
    """How well the attacker makes the target out, senses included. A target in the dark is unseen."""
    light_reason: str = ""
    """Why that is not simply the light where the target stands: "muzzle flash"."""
    from_the_dark: bool = False
    """The attacker makes the target out, and the target cannot see back, for the dark or for being dazzled."""

    @property
    def seen(self) -> bool:
        """Whether any part of the target shows, were there light to see it by."""
        return any(self.exposed.values())

    @property
    def made_out(self) -> bool:
        """Whether the attacker really sees the target: some part shows, and it is not in the dark."""
        return self.light != "dark" and self.seen

    @property
    def eyes_hidden(self) -> bool:
        """Whether the target's eyes are behind what hides it, so it cannot meet the attacker's."""
        return self.exposed["head"] < EYES_SHOW

    @cached_property
    def hidden(self) -> float:
        """The share of the whole body that is hidden."""
        return 1 - share_of_body(self.exposed)


@dataclass(frozen=True)
class FireArea:
    """The ground that a pattern, a spray or suppressive fire covers."""

    shape: Shape
    """As it is drawn: cut by walls and by the edge of the map."""
    outline: Shape
    """As it would be in the open. It catches whoever shows a part of the body inside it."""
    floor: int | None = None
    """The floor on which it falls, if that is not the shooter's."""
    at_muzzle: Shape | None = None
    """Then this is its outline on the shooter's floor, until it has passed above or below everyone there."""
