"""An encounter as it is saved: the map, who is on it, the rules in force and the fight so far.

A rule system supplies three parts, which the shared layer carries without looking inside: each combatant's
character (C), the state of a fight (F) and the house rules (R).
"""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Annotated, Any, Generic, Literal, Self

from pydantic import Field, JsonValue, NonNegativeInt, PlainSerializer, ValidationInfo, field_validator, model_validator
from typing_extensions import TypeVar

from maps.base.errors import Refusal
from maps.base.frozen import Frozen
from maps.base.limits import COMBATANTS
from maps.model.body import WIDTH, Body, Stance
from maps.model.map import Colour, Id, Length, Map, Outline, Point, Until
from rules.dice.notation import Purpose
from rules.model.briefing import Briefing, Goal, SideMemory, Spot
from rules.model.events import Log
from rules.model.handouts import MOST_HANDOUTS, Handout
from rules.model.knowledge import Knowledge
from rules.model.marks import FightMarks
from rules.model.rulings import MOST_RULINGS, Ruling
from rules.model.triggers import MOST_TRIGGERS, Trigger
from rules.model.view import Emblem
from rules.model.watch import Watch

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


@cache
def _has_a_sense(sheet: type) -> bool:
    """It is kept because a model is slow to say that it lacks an attribute."""
    return hasattr(sheet, "sense")


class Side(Frozen):
    """A group of combatants who fight together."""

    id: Id
    name: str
    colour: Colour
    emblem: Emblem
    players: bool = False
    throws_dice: bool = False
    """Its rolls are thrown at the table and typed in."""
    goal: Goal = Goal()
    thrown: Annotated[tuple[Purpose, ...], Field(max_length=16)] = ("attack", "defence", "save")
    """The kinds of roll that it throws, if it throws any. The app rolls the rest."""
    miniatures: bool = False
    """Its people have miniatures on the table."""


SIDES = (
    Side(id=1, name="Players", colour="#4cc2ff", emblem="circle", players=True),
    Side(id=2, name="Opposition", colour="#ff6b5e", emblem="diamond"),
)


class Throwables(Frozen):
    """How many flares, smoke grenades and flash grenades someone carries."""

    flare: Annotated[int, Field(ge=0, le=99)] = 0
    smoke: Annotated[int, Field(ge=0, le=99)] = 0
    flash: Annotated[int, Field(ge=0, le=99)] = 0


class Combatant(Frozen, Generic[C]):
    """Someone on the map. The rule system supplies its `character`, which is its sheet."""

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
    public_name: Annotated[str, Field(max_length=60)] = ""
    """What the table calls it until the GM reveals its name."""
    miniature: bool | None = None
    """Whether it has a miniature on the table. None is as its side."""
    conditions: tuple[str, ...] = ()
    hiding: bool = False
    shown: Literal["when_seen", "always", "never"] = "when_seen"
    riding: Id | None = None
    """The prop that carries it."""
    light: Literal["", "torch", "lantern"] = ""
    """The light that it carries lit."""
    senses: Literal["plain", "low_light", "thermal"] = "plain"
    muzzle_flash: bool = False
    """It has fired a gun, and has neither moved nor begun another go since."""
    dazzled: bool = False
    """A flash has left it seeing only what is adjacent."""
    dazzled_until: Until = None
    throwables: Throwables = Throwables()
    kit: Mapping[str, Annotated[int, Field(ge=0, le=100_000)]] = {}
    """The most of each supply that it has taken into a fight, by name. Resupplying brings it back up to these."""
    briefing: Briefing = Briefing()
    watch: Watch | None = None
    """What makes it a guard, who may be unaware."""
    gave_up: Literal["", "fled", "surrendered"] = ""
    """It has left the fight, though its wounds would let it go on."""
    shelved: Mapping[str, JsonValue] = {}
    """Its sheets under other rule systems, kept for when the GM switches back."""
    roster_revision: Annotated[str, Field(max_length=64)] = ""
    """The revision of the roster's sheet that it was placed from or last kept as, if there is one."""
    member: Annotated[str, Field(max_length=64)] = ""
    """Who it is in the campaign's party, if it has been in more than one encounter."""

    _character = field_validator("character", mode="before")(_system_part)

    @property
    def is_unaware(self) -> bool:
        """Whether it is a guard who has noticed nothing."""
        return self.watch is not None and self.watch.state == "unaware"

    @property
    def sits_out(self) -> bool:
        """Whether its goes are passed for it, though it is able to act."""
        return bool(self.gave_up) or self.is_unaware

    @property
    def eyes(self) -> str:
        """How it sees in the dark: by its `senses`, or else by any `sense` that its sheet gives it."""
        character: Any = self.character
        sheet: type = type(character)
        return character.sense if self.senses == "plain" and _has_a_sense(sheet) else self.senses

    @property
    def spot(self) -> Spot:
        """Where it stands, with its floor."""
        return Spot(floor=self.floor, at=self.at)

    @property
    def body(self) -> Body:
        """The figure that the map's geometry knows it by."""
        return Body(self.at, self.stance, self.facing, WIDTH * self.size / BASE, self.id, self.floor)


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
    marks: FightMarks = ()
    rulings: tuple[Ruling, ...] = ()
    reserves: tuple[Combatant, ...] = ()
    triggers: tuple[Trigger, ...] = ()


class Encounter(Frozen, Generic[C, F, R]):
    """A map, everyone on it and all that has happened there. It never changes: an action makes a new one."""

    name: str = UNTITLED
    system: str
    rules: Annotated[R, _WHOLE]
    map: Map = Map()
    sides: Annotated[tuple[Side, ...], Field(min_length=1)] = SIDES
    combatants: Annotated[tuple[Combatant[C], ...], Field(max_length=COMBATANTS)] = ()
    reserves: Annotated[tuple[Combatant[C], ...], Field(max_length=COMBATANTS)] = ()
    """Reinforcements, who are off the map until a trigger brings them."""
    triggers: Annotated[tuple[Trigger, ...], Field(max_length=MOST_TRIGGERS)] = ()
    last_id: Id = 0
    """The highest id that a combatant has ever had."""
    fight: Annotated[F, _WHOLE] | None = None
    zones: tuple[Zone, ...] = ()
    marks: FightMarks = ()
    """What the fight has left on the ground, oldest first."""
    rulings: Annotated[tuple[Ruling, ...], Field(max_length=MOST_RULINGS)] = ()
    handouts: Annotated[tuple[Handout, ...], Field(max_length=MOST_HANDOUTS)] = ()
    knowledge: Knowledge = Knowledge()
    side_memories: tuple[SideMemory, ...] = ()
    """What the tactics know. The players' own view of the map is `knowledge`."""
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
            everyone = *state.combatants, *state.reserves
            if len({who.id for who in everyone}) < len(everyone):
                raise ValueError("two combatants have the same number")
            for who in everyone:
                if who.side not in sides or who.floor not in floors:
                    raise ValueError(f"{who.name} belongs to a side or floor that is not there")
        return self

    @property
    def states(self) -> "tuple[Encounter[C, F, R] | Setup, ...]":
        """Things as they stand, and then the set-up if there is one."""
        return (self, self.setup) if self.setup else (self,)

    def find(self, who: int | None) -> Combatant[C] | None:
        """The combatant with this id, or None."""
        for combatant in self.combatants:
            if combatant.id == who:
                return combatant
        return None

    def combatant(self, who: int | None) -> Combatant[C]:
        """The combatant with this id. Raises `Refusal` if it has gone."""
        if found := self.find(who):
            return found
        raise Refusal("That combatant is no longer on the map.")

    def side_of(self, combatant: Combatant[C]) -> Side:
        """The side that a combatant is on."""
        wanted = combatant.side
        for side in self.sides:
            if side.id == wanted:
                return side
        raise Refusal(f"{combatant.name} belongs to a side that is not there.")

    def colour_of(self, who: Combatant[C]) -> str:
        """A combatant's own colour, or else its side's."""
        return who.colour or self.side_of(who).colour

    def has_miniature(self, who: Combatant[C]) -> bool:
        """Whether a miniature stands for a combatant on the table."""
        return self.side_of(who).miniatures if who.miniature is None else who.miniature

    def on_floor(self, floor: int) -> list[Combatant[C]]:
        """Everyone on a floor, for drawing and movement. For sight and fire, ask `perception`."""
        return [who for who in self.combatants if who.floor == floor]

    def allied(self, one: Combatant[C], other: Combatant[C]) -> bool:
        """Whether the two are on one side, or both on sides that the players run."""
        return one.side == other.side or (self.side_of(one).players and self.side_of(other).players)

    def memory_of(self, side: int) -> SideMemory:
        """What a side knows of where its foes are, which may be nothing."""
        return next((known for known in self.side_memories if known.side == side), None) or SideMemory(side=side)

    def with_memory(self, memory: SideMemory) -> Self:
        """The encounter with this in place of what its side knew."""
        if any(known is memory for known in self.side_memories):
            return self
        others = (known for known in self.side_memories if known.side != memory.side)
        return self.but(side_memories=tuple(sorted((*others, memory), key=lambda known: known.side)))

    def with_combatants(self, *changed: Combatant[C]) -> Self:
        """The encounter with these combatants in place of those that have their ids."""
        by_id = {combatant.id: combatant for combatant in changed}
        return self.but(combatants=tuple([by_id.get(old.id, old) for old in self.combatants]))

    def without(self, ids: Iterable[int]) -> Self:
        """The encounter without these combatants and their zones."""
        gone = set(ids)
        return self.but(
            combatants=tuple(who for who in self.combatants if who.id not in gone),
            zones=tuple(zone for zone in self.zones if zone.owner not in gone),
        )
