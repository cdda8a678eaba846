"""An encounter as it is saved: the map, who is on it, the rules in force and the fight so far.

A rule system supplies three parts, which the shared layer carries without looking inside: each combatant's
character (C), the state of a fight (F) and the house rules (R).
"""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Generic, Literal, Self

from pydantic import Field, JsonValue, NonNegativeInt, PlainSerializer, ValidationInfo, field_validator, model_validator
from typing_extensions import TypeVar

from maps.body import WIDTH, Body, Stance
from maps.errors import Refusal
from maps.frozen import Frozen
from maps.limits import COMBATANTS
from maps.model import Colour, Id, Length, Map, Outline, Point
from rules.events import Log
from rules.party.knowledge import Knowledge
from rules.view import Emblem

C = TypeVar("C", bound=Frozen, default=Any)
F = TypeVar("F", bound=Frozen, default=Any)
R = TypeVar("R", bound=Frozen, default=Any)

UNTITLED = "Untitled"
BASE = 0.8
"""The diameter of an ordinary person's base, in metres."""

_WHOLE = PlainSerializer(lambda part: part.model_dump(mode="json"))


def _system_part(value: Any, info: ValidationInfo) -> Any:
    """Reading a file passes the rule system as context, to say what type each of its parts has."""
    if info.context is None or (value is None and info.field_name == "fight"):
        return value
    return getattr(info.context, f"{info.field_name}_type").model_validate(value)


class Side(Frozen):
    id: Id
    name: str
    colour: Colour
    emblem: Emblem
    players: bool = False
    throws_dice: bool = False
    """Its rolls are thrown at the table and typed in."""


SIDES = (
    Side(id=1, name="Players", colour="#4cc2ff", emblem="circle", players=True),
    Side(id=2, name="Opposition", colour="#ff6b5e", emblem="diamond"),
)


class Combatant(Frozen, Generic[C]):
    id: Id = 0
    name: str
    side: Id = 1
    character: Annotated[C, _WHOLE]
    floor: Id = 1
    at: Point = (0.0, 0.0)
    facing: float = 0.0
    stance: Stance = "standing"
    size: Length = BASE
    colour: Colour | None = None
    portrait: str | None = None
    conditions: tuple[str, ...] = ()
    hiding: bool = False
    shown: Literal["when_seen", "always", "never"] = "when_seen"
    riding: Id | None = None
    """The prop that carries it."""
    shelved: Mapping[str, JsonValue] = {}
    """Its sheets under other rule systems, kept for when the GM switches back."""

    _character = field_validator("character", mode="before")(_system_part)

    @property
    def body(self) -> Body:
        return Body(self.at, self.stance, self.facing, WIDTH * self.size / BASE, self.id)


class Zone(Frozen):
    """Ground held under fire. A combatant holds one at most."""

    owner: Id
    floor: Id
    rings: tuple[Outline, ...]
    """Outer and inner boundaries alike: a point is inside when an odd number of them enclose it."""


class Setup(Frozen):
    """Things as the GM prepared them, for Restart."""

    map: Map
    combatants: tuple[Combatant, ...]
    knowledge: Knowledge


class Encounter(Frozen, Generic[C, F, R]):
    name: str = UNTITLED
    system: str
    rules: Annotated[R, _WHOLE]
    map: Map = Map()
    sides: Annotated[tuple[Side, ...], Field(min_length=1)] = SIDES
    combatants: Annotated[tuple[Combatant[C], ...], Field(max_length=COMBATANTS)] = ()
    last_id: Id = 0
    """The highest id that a combatant has ever had."""
    fight: Annotated[F, _WHOLE] | None = None
    zones: tuple[Zone, ...] = ()
    knowledge: Knowledge = Knowledge()
    setup: Setup | None = None
    """None until play starts: up to then, things as they stand are the set-up."""
    log: Log = Log()
    seed: int = 0
    steps: NonNegativeInt = 0
    """How many actions have rolled dice. With the seed, it decides the next roll."""
    shelved: Mapping[str, JsonValue] = {}
    """House rules of other rule systems."""

    _parts = field_validator("rules", "fight", mode="before")(_system_part)

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        sides = {side.id for side in self.sides}
        for state in self.states:
            floors = {floor.id for floor in state.map.floors}
            if len({each.id for each in state.combatants}) < len(state.combatants):
                raise ValueError("two combatants have the same number")
            for each in state.combatants:
                if each.side not in sides or each.floor not in floors:
                    raise ValueError(f"{each.name} belongs to a side or floor that is not there")
        return self

    @property
    def states(self) -> "tuple[Encounter[C, F, R] | Setup, ...]":
        """Things as they stand, and then the set-up if there is one."""
        return (self, self.setup) if self.setup else (self,)

    def find(self, who: int | None) -> Combatant[C] | None:
        for combatant in self.combatants:
            if combatant.id == who:
                return combatant
        return None

    def combatant(self, who: int | None) -> Combatant[C]:
        if found := self.find(who):
            return found
        raise Refusal("That combatant is no longer on the map.")

    def side_of(self, combatant: Combatant[C]) -> Side:
        return next(side for side in self.sides if side.id == combatant.side)

    def on_floor(self, floor: int) -> list[Combatant[C]]:
        return [each for each in self.combatants if each.floor == floor]

    def allied(self, one: Combatant[C], other: Combatant[C]) -> bool:
        """On one side, or both on sides that the players run."""
        return one.side == other.side or (self.side_of(one).players and self.side_of(other).players)

    def with_combatants(self, *changed: Combatant[C]) -> Self:
        by_id = {combatant.id: combatant for combatant in changed}
        return self.but(combatants=tuple(by_id.get(old.id, old) for old in self.combatants))

    def without(self, ids: Iterable[int]) -> Self:
        gone = set(ids)
        return self.but(
            combatants=tuple(each for each in self.combatants if each.id not in gone),
            zones=tuple(zone for zone in self.zones if zone.owner not in gone),
        )
