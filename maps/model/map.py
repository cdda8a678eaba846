"""A map as it is saved. Metres everywhere; the origin is the top-left corner and y runs down."""

from collections.abc import Iterator
from typing import Annotated, Literal, Protocol, TypeAlias

from pydantic import Field, NonNegativeInt

from maps.base.errors import Refusal
from maps.base.frozen import Frozen
from maps.base.limits import LAMPS
from maps.model.library import PROPS, MaterialName, PropName, TerrainName, TextureName

FARTHEST = 1_000_000.0
"""No coordinate lies further from the origin: room enough for a campaign of armies."""
PROP_NAME_LETTERS = 40
_HIGHEST_SILL, _LEAST_GAP = 1.5, 0.5

Id: TypeAlias = Annotated[int, Field(ge=0, lt=2**31)]
"""Small enough for any array or signal to carry."""
Metres: TypeAlias = Annotated[float, Field(ge=-FARTHEST, le=FARTHEST)]
Length: TypeAlias = Annotated[float, Field(gt=0, le=FARTHEST)]
Point: TypeAlias = tuple[Metres, Metres]
Bounds: TypeAlias = tuple[float, float, float, float]
"""The left, top, right and bottom of a box."""
Outline: TypeAlias = Annotated[tuple[Point, ...], Field(min_length=3)]
Colour: TypeAlias = Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]
GridKind: TypeAlias = Literal["square", "hex_rows", "hex_columns", "none"]
DoorState: TypeAlias = Literal["open", "closed", "locked"]
AreaKind: TypeAlias = Literal["smoke", "raised", "terrain", "ground", "light", "fire"]
LightLevel: TypeAlias = Literal["bright", "dim", "dark"]
StairsKind: TypeAlias = Literal["stairs", "ladder", "lift"]
Radius: TypeAlias = Annotated[float, Field(ge=0, le=FARTHEST)]
Until: TypeAlias = Annotated[float, Field(ge=0)] | None
"""The time in a fight, in turns, at which something ends. None is never."""


class Grid(Frozen):
    """The squares or hexes laid over a map."""

    kind: GridKind = "square"
    """Hexes in rows have a point at the top; hexes in columns have a flat top."""
    cell: Length = 1.0
    """The side of a square, or centre to centre for a hex. A map with no grid keeps it, for the table's scale."""
    offset: Point = (0.0, 0.0)
    """A corner of one square, or the centre of one hex."""


class Window(Frozen):
    """The glazed part of a wall, in metres above the floor."""

    sill: Metres = 0.9
    head: Metres = 2.1
    broken: bool = False
    """The pane is gone. The wall above and below it stands."""


class Wall(Frozen):
    """A straight piece of wall, which may be a door or hold a window."""

    id: Id = 0
    a: Point
    b: Point
    bottom: Metres = 0.0
    top: Metres | None = None
    """None is a full wall, which nothing sees over."""
    material: MaterialName = "brick"
    door: DoorState | None = None
    secret: bool = False
    """Until it stands open, the players take a secret door for a wall."""
    window: Window | None = None
    one_way: Literal[-1, 0, 1] = 0
    """If not 0, the wall acts only on those at a point p where the cross product (b - a) × (p - a) has this sign."""
    limited: bool = False
    """Sight passes the first limited wall that it meets and stops at the second."""
    damage: NonNegativeInt = 0

    @property
    def can_be_climbed(self) -> bool:
        """Whether it has a broken window that is low and large enough to climb through."""
        if self.window is None or not self.window.broken or self.door:
            return False
        return self.window.sill <= _HIGHEST_SILL and self.window.head - self.window.sill >= _LEAST_GAP


class Prop(Frozen):
    """A thing that stands on the floor and may give cover, such as a crate or a car."""

    id: Id = 0
    kind: PropName = "crate"
    outline: Outline
    facing: float = 0.0
    """Which way its art points: degrees clockwise from the x axis, like every angle."""
    height: Length = 1.0
    material: MaterialName = "wood"
    damage: NonNegativeInt = 0
    colour: Colour | None = None
    """Its paint, if its kind can be painted. None is the usual."""
    picture: str | None = None
    """The name of a picture of the GM's own, which is drawn in place of its kind's art."""
    name: Annotated[str, Field(max_length=PROP_NAME_LETTERS)] = ""
    """What the GM calls it, if not what its kind is called."""
    burnt_out: bool = False
    """It is the wreck of a vehicle that has exploded."""

    @property
    def noun(self) -> str:
        """What a sentence calls it: "car"."""
        return "burnt-out " * self.burnt_out + (self.name or PROPS[self.kind].label.lower())

    @property
    def fuel(self) -> str:
        """What makes it explode, as `PropKind.fuel` says. It is empty if nothing does."""
        return "" if self.burnt_out else PROPS[self.kind].fuel


class Area(Frozen):
    """Smoke, raised ground, a named terrain, ground with only a texture, ground with its own light, or fire."""

    id: Id = 0
    kind: AreaKind
    outline: Outline
    height: Length = 3.0
    """How high raised ground stands, or how high smoke reaches."""
    terrain: TerrainName = "rubble"
    texture: TextureName = "concrete"
    light: LightLevel = "dark"
    """The ambient light inside an area of the kind "light", such as a cellar by day."""
    until: Until = None
    """When the smoke of a grenade clears, or a fire burns out."""
    flow: Annotated[float, Field(ge=0, le=360)] | None = None
    """The way in which a river runs, in degrees clockwise from east, if the map says."""

    @property
    def is_river(self) -> bool:
        return self.kind == "terrain" and self.terrain == "river"


class Stairs(Frozen):
    """A way to another floor, or onto raised ground on this one."""

    id: Id = 0
    outline: Outline
    to_floor: Id
    kind: StairsKind = "stairs"
    """Lifts that share an outline are one shaft, which stops at each of their floors."""


class Label(Frozen):
    """Text written on the map."""

    id: Id = 0
    at: Point
    text: str
    secret: bool = True
    """A secret label is a GM's note."""


class Stroke(Frozen):
    """A line that the GM drew for the players to see."""

    id: Id = 0
    points: Annotated[tuple[Point, ...], Field(min_length=1)]
    colour: Colour = "#ffd166"


class Lamp(Frozen):
    """A source of light. What stops sight stops its light."""

    id: Id = 0
    at: Point
    height: Length = 2.5
    bright: Radius = 4.0
    dim: Radius = 8.0
    """Both radii are measured on the plan from the lamp itself."""
    colour: Colour = "#ffd9a0"
    cone: Annotated[float, Field(gt=0, le=360)] = 360.0
    """The full width of its beam, in degrees."""
    facing: float = 0.0
    flicker: bool = False
    circuit: str = ""
    """A switch works all the lamps that share its circuit, on every floor."""
    on: bool = True
    broken: bool = False
    painted: bool = False
    """Its glow is already painted into the floor's picture."""
    until: Until = None
    """When a flare burns out."""

    @property
    def shining(self) -> bool:
        return self.on and not self.broken

    @property
    def reach(self) -> float:
        """How far its light goes."""
        return max(self.bright, self.dim)


class Switch(Frozen):
    """A light switch or a fuse box, which is worked like a door."""

    id: Id = 0
    at: Point
    circuit: str = ""


Thing: TypeAlias = Wall | Prop | Area | Stairs | Label | Stroke | Lamp | Switch


class Picture(Frozen):
    """Where a picture lies on the map. Its bytes are kept beside the map, under this name."""

    name: str
    at: Point = (0.0, 0.0)
    width: Length
    height: Length


class Slab(Frozen):
    """Where a floor has something to stand on. The rest of it is open air."""

    rings: tuple[Outline, ...] | None = None
    """Its edges: a ring inside another is a hole. None is the whole map."""
    stairwells: bool = False
    """Stairs and ladders that lead down cut an opening in it."""


class RoofChoice(Frozen):
    """The GM's word on whether the room round a point has a roof."""

    at: Point
    roofed: bool


class Floor(Frozen):
    """One storey. Each thing on it has an id that no other thing on the floor has."""

    id: Id = 1
    name: str = "Ground floor"
    picture: Picture | None = None
    ground: TextureName = "concrete"
    walls: tuple[Wall, ...] = ()
    props: tuple[Prop, ...] = ()
    areas: tuple[Area, ...] = ()
    stairs: tuple[Stairs, ...] = ()
    labels: tuple[Label, ...] = ()
    strokes: tuple[Stroke, ...] = ()
    ambient: LightLevel = "bright"
    lamps: Annotated[tuple[Lamp, ...], Field(max_length=LAMPS)] = ()
    switches: tuple[Switch, ...] = ()
    elevation: Metres | None = None
    """None is 3 m above the highest floor listed before it, or 0 for the first."""
    ceiling: Length | None = None
    """How far above the floor its full walls and roofs reach. None is up to the next floor, or 3 m under the sky."""
    slab: Slab = Slab()
    roofs: tuple[RoofChoice, ...] = ()

    def things(self) -> Iterator[Thing]:
        """Everything on the floor, in the order in which it is drawn."""
        for layer in (
            self.areas,
            self.stairs,
            self.props,
            self.walls,
            self.switches,
            self.lamps,
            self.strokes,
            self.labels,
        ):
            yield from layer

    def thing(self, thing_id: int) -> Thing | None:
        return next((thing for thing in self.things() if thing.id == thing_id), None)


class _HasSize(Protocol):
    @property
    def width(self) -> float: ...

    @property
    def height(self) -> float: ...


class Extent:
    """What a map and a floor's geometry share: the ground from the origin to their width and height."""

    def holds(self: _HasSize, point: Point) -> bool:
        """Whether a point is on the map, its edge included."""
        return 0 <= point[0] <= self.width and 0 <= point[1] <= self.height


class Map(Extent, Frozen):
    """A place to fight in: its size, its grid and its floors."""

    width: Length = 30.0
    height: Length = 20.0
    grid: Grid = Grid()
    floors: Annotated[tuple[Floor, ...], Field(min_length=1)] = (Floor(),)

    def floor(self, floor_id: int) -> Floor:
        for floor in self.floors:
            if floor.id == floor_id:
                return floor
        raise Refusal("That floor is no longer on the map.")

    def floor_or_first(self, floor_id: int | None) -> Floor:
        return next((floor for floor in self.floors if floor.id == floor_id), self.floors[0])

    def with_floor(self, floor: Floor) -> "Map":
        """The map with this floor in place of the one that has its id."""
        return self.but(floors=tuple(floor if old.id == floor.id else old for old in self.floors))
