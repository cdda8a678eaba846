"""What geometry reports to a rule system."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from maps.body import LOCATIONS, OUTLINE, Location

EYES_SHOW = 0.5
"""The share of a head that is exposed once its eyes are."""

_AREAS = {location: (right - left) * (top - bottom) for location, (left, right, bottom, top) in OUTLINE.items()}
_WHOLE = sum(_AREAS.values())


def share_of_body(shares: Mapping[Location, float]) -> float:
    """Shares of each location, as one share of the whole body by area."""
    return sum(shares[location] * area for location, area in _AREAS.items()) / _WHOLE


@dataclass(frozen=True)
class Obstacle:
    """Something between an eye and a body."""

    kind: Literal["wall", "prop", "raised", "smoke", "body"]
    id: int
    label: str
    """In a GM's words: "low brick wall", "car", "window"."""
    material: str | None
    """None for smoke and bodies; "glass" for the pane of a window."""
    hides: bool
    stops: bool
    covers: Mapping[Location, float]
    """The share of each location that lies behind it."""


@dataclass(frozen=True)
class LineOfFire:
    distance: float
    """In a straight line, height included."""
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

    @property
    def seen(self) -> bool:
        return any(share > 0 for share in self.exposed.values())

    @property
    def eyes_hidden(self) -> bool:
        """The target's eyes are behind what hides it, so it cannot meet the attacker's."""
        return self.exposed["head"] < EYES_SHOW

    @property
    def hidden(self) -> float:
        """The share of the whole body that is hidden."""
        return 1 - share_of_body(self.exposed)
