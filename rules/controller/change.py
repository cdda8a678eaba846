"""What the game controller tells its listeners each time the encounter is replaced."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Flag, auto
from typing import Self

from maps.base.frozen import Frozen
from rules.model.encounter import Encounter
from rules.model.events import Event


class Part(Flag):
    """A part of an encounter that a listener may care about."""

    MAP = auto()
    POSITIONS = auto()
    """Who is on the map, where, facing which way and in what stance."""
    SHEETS = auto()
    """Who is on the map, all else about them, and the sides."""
    TURN = auto()
    """The state of the fight, and the ground held under fire."""
    KNOWLEDGE = auto()
    RULES = auto()
    RULINGS = auto()
    LOG = auto()
    OTHER = auto()
    """Any field that is not listed below, such as the name or the set-up."""


_PART_OF_FIELD = {
    "map": Part.MAP,
    "sides": Part.SHEETS,
    "fight": Part.TURN,
    "zones": Part.TURN,
    "knowledge": Part.KNOWLEDGE,
    "system": Part.RULES,
    "rules": Part.RULES,
    "rulings": Part.RULINGS,
    "log": Part.LOG,
}
_POSITION_FIELDS = frozenset({"floor", "at", "facing", "stance", "size", "riding"})


@dataclass(frozen=True)
class Change:
    """One encounter has taken the place of another."""

    before: Encounter
    after: Encounter
    events: tuple[Event, ...]
    """What the action logged. Undo, Redo and opening a file have none."""
    parts: Part
    """A part that is not here is certainly the same. One that is here may have been rebuilt with equal values."""
    opened: bool = False
    """`after` comes from another file, so every part counts as changed."""

    @classmethod
    def between(cls, before: Encounter, after: Encounter, events: tuple[Event, ...] = ()) -> Self:
        """Finds the parts that differ. Snapshots share what did not change, so identity is enough."""
        parts = Part(0)
        for field in _replaced_fields(before, after):
            parts |= _of_combatants(before, after) if field == "combatants" else _PART_OF_FIELD.get(field, Part.OTHER)
        return cls(before, after, events, parts)


def _of_combatants(before: Encounter, after: Encounter) -> Part:
    if [who.id for who in before.combatants] != [who.id for who in after.combatants]:
        return Part.POSITIONS | Part.SHEETS
    parts = Part(0)
    for old, new in zip(before.combatants, after.combatants, strict=True):
        for field in _replaced_fields(old, new):
            parts |= Part.POSITIONS if field in _POSITION_FIELDS else Part.SHEETS
    return parts


def _replaced_fields(old: Frozen, new: Frozen) -> Iterator[str]:
    if old is not new:
        yield from (field for field, value in new if value is not getattr(old, field))
