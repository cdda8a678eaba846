"""The parts of a player's view. Each lists every field that it holds, so a fact that is not named here is secret."""

from typing import Annotated, Any, Literal, TypeAlias

import shapely
from pydantic import Field, JsonValue, PlainSerializer, PlainValidator
from shapely.geometry import mapping, shape
from shapely.geometry.base import BaseGeometry

from maps.base.frozen import Frozen
from maps.model.body import Stance
from maps.model.map import Floor, Lamp, Point
from maps.queries.fog import GroundBitmap
from rules.model.marks import FightMark
from rules.model.view import Emblem, Gear, Harm, Line, Mark, Ring, Role
from rules.party.ground.public_map import floor_as_data

_DECIMALS = 3
"""Outlines are written to the millimetre."""


def _from_geojson(given: Any) -> BaseGeometry:
    return given if isinstance(given, BaseGeometry) else shape(given)


def _as_geojson(outline: BaseGeometry) -> dict[str, Any]:
    # Adding zero turns -0.0 into 0.0.
    return mapping(shapely.transform(outline, lambda points: points.round(_DECIMALS) + 0.0))


Geometry: TypeAlias = Annotated[BaseGeometry, PlainValidator(_from_geojson), PlainSerializer(_as_geojson)]
"""A shape, which is written as GeoJSON."""


class SeenCombatant(Frozen):
    """A combatant as an onlooker finds it."""

    number: int
    """Its number in this view. Its id would tell how many others there are."""
    name: str
    in_party: bool
    floor: int
    at: Point
    facing: float
    stance: Stance
    size: float
    colour: str
    emblem: Emblem
    portrait: str | None
    harm: Harm
    army: bool
    tags: tuple[str, ...]
    gear: Gear
    miniature: bool


class LastSighting(Frozen):
    """An enemy who has left the party's sight, as it was then."""

    name: str
    at: Point
    size: float
    colour: str
    emblem: Emblem


class PartySheet(Frozen):
    """One of the players' own characters, of whom they may know everything."""

    number: int
    character: JsonValue
    """The whole sheet, as the rule system saves it."""
    headline: str
    weapon: str
    wounds: tuple[str, ...]
    hiding: bool


class SeenSlot(Frozen):
    """The seen combatants who act at one moment. Why they come here is left out, since that is a figure of theirs."""

    who: tuple[int, ...]
    state: Literal["done", "now", "waiting"]


class SeenShot(Frozen):
    """An attack that one of the party could make now."""

    shooter: int
    target: int
    band: str
    """How far it is, in the rule system's words."""
    cover: str
    chance: float | None
    """None unless the GM shows it, since it tells of the target's figures."""


class SeenTurn(Frozen):
    """The clock and the order of goes, as they would be if the unseen were not there."""

    clock: str
    slots: tuple[SeenSlot, ...]
    acting: tuple[int, ...]
    following: tuple[int, ...]
    """Those who are next. It is empty at the end of the order."""
    shots: tuple[SeenShot, ...]


class KnownGround(Frozen):
    """The ground that fog does not cover."""

    visible: tuple[Geometry, ...]
    """One shape for each viewer."""
    remembered: GroundBitmap
    revealed: GroundBitmap


class KnownShape(Frozen):
    """A marked piece of ground, cut down to the ground that the party knows."""

    role: Role
    shape: Geometry
    label: str


class KnownLight(Frozen):
    """Light on ground that the party sees. Where it comes from is not sent."""

    ground: Geometry
    colour: str
    source: Annotated[Lamp | None, Field(exclude=True)] = None
    """For drawing how the light fades. It is never written, so it is None in a view that was read back."""


class KnownFloor(Frozen):
    """One floor, as far as the party knows it."""

    things: Annotated[Floor, PlainSerializer(floor_as_data)]
    """Its walls, props and the rest, as last seen. Only the fields listed in `public_map` are written."""
    ground: KnownGround | None
    """None when fog is off."""
    lights: tuple[KnownLight, ...]
    zones: tuple[KnownShape, ...]
    """Ground that a seen combatant holds under fire."""
    figures: tuple[KnownShape | Line | Ring | Mark, ...]
    """What the rule system draws: holds between seen combatants, and dropped weapons in sight."""
    traces: tuple[tuple[Point, ...], ...]
    """The flights of the attacks in the news. A single point is where an attack from out of sight fell."""
    marks: tuple[FightMark, ...]
    """Bullet holes, wreckage and the like, as last seen."""
    trails: tuple[tuple[Point, ...], ...]
    """The ways by which miniatures are to be moved."""
    last_seen: tuple[LastSighting, ...]
    elevation: float
    open_air: Geometry | None
    """Where the party has seen that it has no slab, so that the floor below shows. None if nowhere."""
    also_shown: tuple[int, ...]
    """The numbers of the seen combatants on other floors who show from this one."""
