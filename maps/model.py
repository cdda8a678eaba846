"""A map as it is saved. Metres everywhere; the origin is the top-left corner and y runs down."""

from collections.abc import Iterator
from typing import Annotated, Literal, TypeAlias

from pydantic import Field, NonNegativeInt

from maps.errors import Refusal
from maps.frozen import Frozen
from maps.library import MaterialName, PropName, TerrainName, TextureName

FARTHEST = 1_000_000.0
"""No coordinate lies further from the origin: room enough for a campaign of armies."""

Id: TypeAlias = Annotated[int, Field(ge=0, lt=2**31)]
"""Small enough for any array or signal to carry."""
Metres: TypeAlias = Annotated[float, Field(ge=-FARTHEST, le=FARTHEST)]
Length: TypeAlias = Annotated[float, Field(gt=0, le=FARTHEST)]
Point: TypeAlias = tuple[Metres, Metres]
Outline: TypeAlias = Annotated[tuple[Point, ...], Field(min_length=3)]
Colour: TypeAlias = Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]
GridKind: TypeAlias = Literal["square", "hex_rows", "hex_columns", "none"]
DoorState: TypeAlias = Literal["open", "closed", "locked"]
AreaKind: TypeAlias = Literal["smoke", "raised", "terrain", "ground"]


class Grid(Frozen):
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


class Wall(Frozen):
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


class Prop(Frozen):
    id: Id = 0
    kind: PropName = "crate"
    outline: Outline
    facing: float = 0.0
    """Which way its art points: degrees clockwise from the x axis, like every angle."""
    height: Length = 1.0
    material: MaterialName = "wood"
    damage: NonNegativeInt = 0


class Area(Frozen):
    """Smoke, raised ground, a named terrain, or plain ground that only has a texture."""

    id: Id = 0
    kind: AreaKind
    outline: Outline
    height: Length = 3.0
    """How high raised ground stands, or how high smoke reaches."""
    terrain: TerrainName = "rubble"
    texture: TextureName = "concrete"


class Stairs(Frozen):
    id: Id = 0
    outline: Outline
    to_floor: Id


class Label(Frozen):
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


Thing: TypeAlias = Wall | Prop | Area | Stairs | Label | Stroke


class Picture(Frozen):
    """Where a picture lies on the map. Its bytes are kept beside the map, under this name."""

    name: str
    at: Point = (0.0, 0.0)
    width: Length
    height: Length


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

    def things(self) -> Iterator[Thing]:
        """Everything on the floor, in the order in which it is drawn."""
        for layer in (self.areas, self.stairs, self.props, self.walls, self.strokes, self.labels):
            yield from layer

    def thing(self, thing_id: int) -> Thing | None:
        return next((thing for thing in self.things() if thing.id == thing_id), None)


class Map(Frozen):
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

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] <= self.width and 0 <= point[1] <= self.height

    def with_floor(self, floor: Floor) -> "Map":
        """The map with this floor in place of the one that has its id."""
        return self.but(floors=tuple(floor if old.id == floor.id else old for old in self.floors))
