"""Lays an encounter out as JSON that a person can read: a line for each wall, prop, combatant and event.

Snapshots share what did not change, so writing one after another costs only their difference.
"""

import time
from dataclasses import dataclass, field

from pydantic_core import to_json

from maps.base.frozen import Frozen
from maps.model.map import Floor, Map, Thing
from maps.queries.fog import GroundBitmap
from rules.engine.system import System
from rules.engine.systems import system_of
from rules.model.encounter import Encounter, Setup
from rules.model.events import Event, Log
from rules.model.knowledge import Knowledge, Memory

_SPREAD = frozenset({Setup, Map, Floor, Knowledge, Memory, GroundBitmap, Log})
"""These get a line for each field; any other model is one line."""
_LINES_A_BREATH = 100


@dataclass(frozen=True, slots=True)
class _Written:
    value: object
    text: str
    parts: "dict[str | int, _Written]" = field(default_factory=dict)


_NOTHING = _Written(object(), "")


class JsonLayout:
    """Writes encounters as JSON, and reuses the text of whatever has not changed since the last one."""

    def __init__(self, unhurried: bool = False) -> None:
        """An unhurried one pauses often, so that other threads keep their pace."""
        self._unhurried = unhurried
        self._last = _NOTHING
        self._lines = 0

    def text(self, encounter: Encounter) -> str:
        """The encounter as JSON. Raises `ValueError` for what would not read back, which `Frozen.but` can let in."""
        self._last = self._part(encounter, self._last, 1, system_of(encounter))
        return self._last.text

    def _part(self, value: object, old: _Written, depth: int, system: System) -> _Written:
        if value is old.value:
            return old
        if isinstance(value, Frozen):
            if type(value) in _SPREAD or isinstance(value, Encounter):
                return self._fields(value, old, depth, system)
            return _Written(value, self._line(value, system))
        if isinstance(value, tuple) and value and isinstance(value[0], Frozen | tuple):
            return self._items(value, old, depth, system)
        return _Written(value, to_json(value).decode())

    def _fields(self, model: Frozen, old: _Written, depth: int, system: System) -> _Written:
        type(model).model_validate(dict(model))
        parts: dict[str | int, _Written] = {
            name: self._part(value, old.parts.get(name, _NOTHING), depth + 1, system) for name, value in model
        }
        return _Written(model, _block("{}", [f'"{name}": {part.text}' for name, part in parts.items()], depth), parts)

    def _items(self, items: tuple[object, ...], old: _Written, depth: int, system: System) -> _Written:
        # A floor that changed is still at its place in the list; a wall that did not may be at any.
        by_place = type(items[0]) in _SPREAD or isinstance(items[0], tuple)
        keys = range(len(items)) if by_place else list(map(id, items))
        parts: dict[str | int, _Written] = {
            key: self._part(item, old.parts.get(key, _NOTHING), depth + 1, system)
            for key, item in zip(keys, items, strict=True)
        }
        return _Written(items, _block("[]", [parts[key].text for key in keys], depth), parts)

    def _line(self, model: Frozen, system: System) -> str:
        # Rules and characters are written in full, so that a changed default cannot change an old fight.
        line = model.model_dump_json(exclude_defaults=isinstance(model, Thing | Event), warnings=False)
        type(model).model_validate_json(line, context=system)
        self._lines += 1
        if self._unhurried and self._lines % _LINES_A_BREATH == 0:
            time.sleep(0.001)
        return line


def _block(brackets: str, lines: list[str], depth: int) -> str:
    indent = "\n" + " " * depth
    return f"{brackets[0]}{indent} {f',{indent} '.join(lines)}{indent}{brackets[1]}"
