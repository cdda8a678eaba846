"""What a map's file leaves open: the GM's answers, and the guesses that a reader makes in their place."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias

from maps.model.map import LightLevel

Topic: TypeAlias = Literal["objects", "terrain", "portals", "ambient", "slabs", "squares"]

OBJECT_HEIGHTS = {"tall": 2.0, "low": 1.0}


@dataclass(frozen=True)
class Choices:
    """The GM's answers. Where one is None the reader guesses, and says so."""

    objects: Literal["tall", "low"] | None = None
    terrain: Literal["clutter", "solid"] | None = None
    portals: Literal["windows", "doorways"] | None = None
    ambient: LightLevel | None = None
    slabs: Literal["shaped", "whole"] | None = None
    pictures: Path | None = None
    """A folder, or a module's zip, in which to look for pictures that are not beside the file."""
    pixels: float | None = None
    """How many pixels a square is, in a plain picture."""
    squares: Literal["written", "usual"] | None = None
    """Whether to believe a scene whose squares are too long for the building in it."""


@dataclass(frozen=True)
class OpenQuestion:
    """Something that a file may leave open, with a label for each answer."""

    title: str
    answers: dict[str, str]
    help: str


QUESTIONS: dict[Topic, OpenQuestion] = {
    "squares": OpenQuestion(
        "Squares", {"written": "As written", "usual": "1.5 m"}, "The scene's squares are very long for a map with doors"
    ),
    "ambient": OpenQuestion(
        "Light", {"bright": "Day", "dim": "Dusk", "dark": "Night"}, "The light on every floor, apart from its lamps"
    ),
    "objects": OpenQuestion(
        "Objects", {"tall": "Tall", "low": "Waist high"}, "Whether furniture, cars and the like can be seen over"
    ),
    "terrain": OpenQuestion(
        "Terrain walls",
        {"clutter": "Clutter", "solid": "Brick"},
        "Clutter hides what is behind it, and stops no bullet",
    ),
    "portals": OpenQuestion(
        "Open portals",
        {"windows": "Windows", "doorways": "Doorways"},
        "The file writes a window and a doorway with no door alike",
    ),
    "slabs": OpenQuestion(
        "Upper floors",
        {"shaped": "Cut to shape", "whole": "Whole"},
        "Cut to shape, a floor ends at the edge of its picture or at its outer walls, with open air round it",
    ),
}


@dataclass(frozen=True)
class Guess:
    """A question that this file raised, and the answer that was taken."""

    topic: Topic
    taken: str
    """The GM's answer if there was one, and otherwise the reader's."""
    notice: str
    """The reader's guess in a sentence. It is empty if the GM has answered, or if it goes without saying."""
