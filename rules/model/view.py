"""All that a display is given to draw. Kept apart from the encounter, so that the table can be handed nothing else."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from maps.model.body import Stance
from maps.model.map import Floor, Grid, Lamp, Point
from maps.queries.fog import GroundBitmap
from rules.model.marks import FightMark

Emblem: TypeAlias = Literal["circle", "diamond", "square", "triangle", "hexagon", "star"]
"""The shape that tells a side from the others without colour."""

Harm: TypeAlias = Literal["unhurt", "light", "serious", "grave", "out", "dead"]
"""How badly off someone looks, whatever the rule system calls it."""

WeaponShape: TypeAlias = Literal[
    "none",
    "pistol",
    "submachine_gun",
    "rifle",
    "shotgun",
    "launcher",
    "grenade",
    "knife",
    "sword",
    "axe",
    "club",
    "staff",
    "spear",
    "bow",
    "whip",
]
"""What a weapon looks like from across a room."""

Role: TypeAlias = Literal[
    "reach",  # as far as a combatant can still move
    "walk",  # as far as it can move without penalty
    "path",
    "warning",  # a path or place that breaks a rule or draws fire
    "range",
    "facing",
    "fire",  # the line of a shot that is being considered
    "aim",  # what someone is aiming at
    "declared",  # an attack that waits to land
    "tracer",  # a shot that was made
    "template",
    "zone",  # lasting suppression
    "hold",  # gunpoint or a grapple
    "standoff",
    "ruler",
    "ruling",  # the area of a standing ruling
    "unaware",  # the ground that a guard watches, by how alert it is
    "suspicious",
    "alert",
    "own view",  # that of the selected guard
    "patrol",
    "errand",  # from a guard to what it means to look into
    "trigger",  # its door or area, or someone who waits for it
    "selection",
    "handle",
    "draft",  # what a drawing tool is about to make
    "found wall",  # in a picture, and not yet accepted
    "found door",
    "left out",
    "probe",
    "door",  # on the GM's map, where the dark would hide it
    "wall",  # likewise
    "window",
    "lamp",  # how far a lamp that is being placed reaches
    "wire",  # from a switch to its lamps
    "chosen",  # a selected lamp or switch
    "slab",
    "roof",
    "ghost",  # the walls of the floor below
    "table",  # the rectangle that the table shows
    "ping",
    "trail",  # the way that someone was moved, for a hand to follow with the miniature
    "note",  # the pin of a GM's note
]


@dataclass(frozen=True)
class Gear:
    """What an onlooker can tell of someone's arms and armour. It holds no figures."""

    weapon: WeaponShape = "none"
    shield: bool = False
    helmet: bool = False


@dataclass(frozen=True)
class Token:
    """A combatant as it is drawn."""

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
    rise: float = 0.0
    """For a token of another floor, the metres by which that is above the scene's. It is negative for one below."""
    gear: Gear = Gear()
    miniature: bool = False
    """On the table only: a miniature stands here, so only a ring is drawn."""
    table_name: str = ""
    """On the GM's map only: what the players call it, if that is not its name."""
    shot: str = ""
    """On the table only: its band and cover, when the player who is up could attack it."""


@dataclass(frozen=True)
class ShapeFigure:
    """A marked piece of ground, such as a template."""

    role: Role
    shape: BaseGeometry
    label: str = ""


@dataclass(frozen=True)
class Ring:
    """A circle on the ground, such as a range band."""

    role: Role
    centre: Point
    radius: float
    label: str = ""


@dataclass(frozen=True)
class Line:
    """A line on the ground, such as a path or a shot."""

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


Figure: TypeAlias = ShapeFigure | Ring | Line | Mark | Heat


@dataclass(frozen=True)
class FogView:
    """The ground in view and the ground remembered. All the rest is dark."""

    visible: tuple[BaseGeometry, ...]
    """One shape for each viewer. They may overlap: drawing them is far quicker than uniting them."""
    remembered: GroundBitmap
    revealed: GroundBitmap
    """Ground that the GM uncovered by hand: as bright as what is seen."""


@dataclass(frozen=True)
class Glow:
    """The light of one lamp on the ground. On the table it is cut to what the party sees."""

    lamp: Lamp
    ground: BaseGeometry


@dataclass(frozen=True)
class Scene:
    """One floor, with all that a display draws on it and writes beside it."""

    width: float
    height: float
    grid: Grid
    floor: Floor
    tokens: tuple[Token, ...] = ()
    figures: tuple[Figure, ...] = ()
    fog_view: FogView | None = None
    for_gm: bool = False
    """The GM sees through the fog, and sees walls and doors marked over a picture."""
    open_notes: bool = False
    """The GM's notes are written out whole, as on paper. Otherwise only their first words are."""
    clock: str = ""
    """The turn and phase."""
    up: str = ""
    """Whose go it is."""
    following: str = ""
    """Who is next."""
    news: tuple[str, ...] = ()
    glows: tuple[Glow, ...] = ()
    """The light of lamps and torches, over the floor's ambient light. By day there is none."""
    marks: tuple[FightMark, ...] = ()
    """What the fight has left on the ground."""
    open_air: BaseGeometry | None = None
    """Where the floor has no slab, and `below` shows. The table has only the part that the party knows."""
    below: "Scene | None" = None
    """The next floor down, with its own fog and light and what lies below it in turn. It has no tokens."""
    other_tokens: tuple[Token, ...] = ()
    """Those on other floors who show from this one: under its open air, or in line with someone on it."""
    last_seen: tuple[Token, ...] = ()
    """On the table only: enemies who have left the party's sight, where they last were."""
