"""All that a display is given to draw. Kept apart from the encounter, so that the table can be handed nothing else."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from maps.body import Stance
from maps.fog import Fog
from maps.model import Floor, Grid, Point

Emblem: TypeAlias = Literal["circle", "diamond", "square", "triangle", "hexagon", "star"]
"""The shape that tells a side from the others without colour."""

Harm: TypeAlias = Literal["unhurt", "light", "serious", "grave", "out", "dead"]
"""How badly off someone looks, whatever the rule system calls it."""

Role: TypeAlias = Literal[
    "reach",  # as far as a combatant can still move
    "walk",  # as far as it can move without penalty
    "path",
    "warning",  # a path or place that breaks a rule or draws fire
    "range",
    "facing",
    "fire",  # the line of a shot that is being considered
    "declared",  # an attack that waits to land
    "tracer",  # a shot that was made
    "template",
    "zone",  # lasting suppression
    "hold",  # gunpoint or a grapple
    "standoff",
    "ruler",
    "selection",
    "handle",
    "draft",  # what a drawing tool is about to make
    "probe",
    "table",  # the rectangle that the table shows
    "ping",
]


@dataclass(frozen=True)
class Token:
    id: int
    name: str
    at: Point
    facing: float
    stance: Stance
    size: float
    colour: str
    emblem: Emblem
    harm: Harm = "unhurt"
    portrait: str | None = None
    tags: tuple[str, ...] = ()
    army: bool = False
    acting: bool = False
    selected: bool = False
    unseen: bool = False
    """On the GM's map only: the table does not show this one."""


@dataclass(frozen=True)
class Shape:
    role: Role
    shape: BaseGeometry
    label: str = ""


@dataclass(frozen=True)
class Ring:
    role: Role
    centre: Point
    radius: float
    label: str = ""


@dataclass(frozen=True)
class Line:
    role: Role
    points: tuple[Point, ...]
    label: str = ""


@dataclass(frozen=True)
class Mark:
    """A sign of fixed size on the screen, with its label if it has one."""

    role: Role
    at: Point
    label: str = ""


@dataclass(frozen=True, eq=False)
class Heat:
    """Shading over the ground: rows of values from 0 to 1, NaN where there is nothing to say."""

    corner: Point
    step: float
    values: NDArray[np.float32]


Figure: TypeAlias = Shape | Ring | Line | Mark | Heat


@dataclass(frozen=True)
class Veil:
    """The ground in view and the ground remembered. All the rest is dark."""

    visible: tuple[BaseGeometry, ...]
    """One shape for each viewer. They may overlap: drawing them is far quicker than uniting them."""
    remembered: Fog
    revealed: Fog
    """Ground that the GM uncovered by hand: as bright as what is seen."""


@dataclass(frozen=True)
class Scene:
    width: float
    height: float
    grid: Grid
    floor: Floor
    tokens: tuple[Token, ...] = ()
    figures: tuple[Figure, ...] = ()
    veil: Veil | None = None
    for_gm: bool = False
    """The GM sees through the veil, and sees walls and doors marked over a picture."""
    clock: str = ""
    """The turn and phase."""
    up: str = ""
    """Whose go it is."""
    news: tuple[str, ...] = ()
