"""What a rule system says of damage that comes from no attack: the GM's word, an explosion or a fire."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from maps.model.body import LOCATIONS, Location
from rules.engine.step import Step
from rules.model.encounter import Encounter
from rules.model.events import Event


@dataclass(frozen=True)
class UsualDamage:
    """Damage as the GM would type it, in a rule system's own units: "5d6", "8"."""

    hit: str
    blast: str
    fire: str


@dataclass(frozen=True)
class Injury:
    """Damage that has been rolled, on its way to someone."""

    who: int
    points: int
    cause: str
    """The subject of the log's sentence: "The blast"."""
    among: tuple[Location, ...] = LOCATIONS
    """Where it can land."""
    cover: Mapping[Location, int] = field(default_factory=dict)
    """The stopping power in front of each location."""
    ignores_armour: bool = False


class Hazards(Protocol):
    """A system subclasses `rules.battlefield.destruction.hazards.SharedHazards`, and writes only the first three."""

    usual: UsualDamage

    def at_distance(self, encounter: Encounter, points: int, distance: float, radius: float) -> int:
        """What is left of a blast's damage this far from it."""

    def injure(self, step: Step, injuries: Sequence[Injury]) -> None:
        """Finds where each injury lands, and takes it through armour to wounds and saves."""

    def follow_up(self, step: Step, before: Encounter, events: Sequence[Event]) -> None:
        """Sets off the fuel that these events have damaged, and lets fires burn."""
