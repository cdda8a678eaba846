"""What a display shows happening between one scene and the next. Times are in seconds from the start."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from shapely.geometry.base import BaseGeometry

from maps.model.map import Lamp, Point, Wall
from rules.model.events import Form

Landing: TypeAlias = Literal["body", "thing", "ground", "nothing"]

FLIGHT = {
    "shot": 0.15,
    "burst": 0.15,
    "suppression": 0.15,
    "shotgun": 0.17,
    "arrow": 0.3,
    "thrown": 0.34,
    "blast": 0.28,
}
"""How long each form of attack is shown in the air."""


@dataclass(frozen=True)
class Round:
    """Where one round, pellet or arrow ends, and in what."""

    end: Point
    lands_in: Landing
    material: str | None = None


@dataclass(frozen=True)
class Timed:
    """When something happens."""

    start: float
    end: float

    def share(self, time: float) -> float:
        """How far along it is at this time: 0 until it starts, and 1 once it has ended."""
        if time >= self.end:
            return 1.0
        return max(0.0, (time - self.start) / (self.end - self.start)) if time > self.start else 0.0


@dataclass(frozen=True)
class Walk(Timed):
    """A stretch of a path that is walked in plain view."""

    who: int
    path: tuple[Point, ...]
    enters: bool = False
    """It comes into view at the start."""
    leaves: bool = False


@dataclass(frozen=True)
class SightOnTheWay(Timed):
    """The ground that a walker sees on the way, at even steps from the start to the end."""

    views: tuple[tuple[BaseGeometry, ...], ...]


@dataclass(frozen=True)
class Torch(Timed):
    """A light that is carried along a path."""

    lamp: Lamp
    path: tuple[Point, ...]
    open_ground: tuple[BaseGeometry, ...]
    """The ground that it could light in any direction, at even steps from the start to the end."""


@dataclass(frozen=True)
class Swing(Timed):
    """A door that opens or shuts. It is given as it ends up."""

    door: Wall


@dataclass(frozen=True)
class Fire(Timed):
    """A shot, a volley or a throw. It ends when the last round has landed."""

    form: Form
    who: int | None
    origin: Point | None
    """None, like `who`, when the attacker is unseen: then only the landing shows."""
    rounds: tuple[Round, ...]
    lit: BaseGeometry | None = None
    """The ground that the muzzle flash lights."""

    def flight_of(self, number: int) -> Timed:
        """When one of its rounds is in the air. They leave evenly, and a shotgun's all at once."""
        lasts = min(FLIGHT[self.form], self.end - self.start)
        start = self.start + (self.end - self.start - lasts) * number / max(len(self.rounds) - 1, 1)
        return Timed(start, start + lasts)


@dataclass(frozen=True)
class Blow(Timed):
    """A seen attacker's cut or punch."""

    who: int
    origin: Point
    aim: Point
    blade: bool


@dataclass(frozen=True)
class Blast(Timed):
    """An explosion, until its smoke has cleared."""

    at: Point
    radius: float
    lit: BaseGeometry
    """The ground that its flash lights. Its fire keeps within this too."""


@dataclass(frozen=True)
class Hit(Timed):
    """Someone is struck, or goes down, or both."""

    who: int
    at: Point
    facing: float | None
    """The way in which the blow travelled. None when the attacker is unseen."""
    struck: bool
    bleeds: bool
    falls: bool


@dataclass(frozen=True)
class Shatter(Timed):
    """Pieces of something fly."""

    at: Point
    material: str


Cue: TypeAlias = Walk | SightOnTheWay | Torch | Swing | Fire | Blow | Blast | Hit | Shatter
