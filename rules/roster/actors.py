"""Characters that Foundry exports as JSON. Each rule system says whether an actor is one of its own."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from maps.base import limits, loose
from maps.base.errors import FileProblem, Refusal
from maps.base.files import decode_text, parse_json, read_bytes
from rules.engine.system_names import NAMES
from rules.engine.systems import system_named
from rules.model.encounter import Combatant, Encounter
from rules.pages.columns import SheetRow
from rules.roster.headers import NAME, name_at
from rules.roster.placing import numbered

SUFFIX = ".json"

_LONGEST_NAME = 120
_NOT_ONE = (
    "it is not a character from Foundry's cyberpunk2020 system. "
    "In Foundry, right-click the actor, choose Export Data, and open that file."
)


def _read(actor: object, encounter: Encounter | None) -> Iterator[tuple[str, Any, SheetRow]]:
    """The system that knows an actor, with the character and a row that holds its name and notices."""
    name = name_at([loose.text(loose.mapping(actor).get("name"))], 0)[:_LONGEST_NAME].strip() or "Unnamed"
    for key in NAMES:
        system, line = system_named(key), SheetRow({NAME: name})
        rules = encounter.rules if encounter and encounter.system == key else system.default_rules()
        if (character := system.columns.foundry_actor(actor, line, rules)) is not None:
            yield key, character, line


def _actors(document: object) -> list[object]:
    return loose.items(document) or [document]


def holds_characters(path: Path) -> bool:
    """Whether a file is an exported character, and not a scene. It is quick for a scene, however large."""
    try:
        text = decode_text(read_bytes(path, limits.SHEET_BYTES)) if path.suffix.lower() == SUFFIX else ""
        return '"stats"' in text and any(_read(_actors(parse_json(text, path))[0], None))
    except Refusal:
        return False


def read_actors(path: Path, encounter: Encounter | None) -> tuple[str, list[Combatant], list[SheetRow], list[str]]:
    """The rule system, the combatants, a row of notices for each, and what was left out of a list of actors."""
    actors = _actors(parse_json(read_bytes(path, limits.SHEET_BYTES), path))
    limits.check(path, len(actors), limits.COMBATANTS, "actors")
    found = [next(_read(actor, encounter), None) for actor in actors]
    if not (system := next((each[0] for each in found if each), "")):
        raise FileProblem(path, _NOT_ONE)
    people: dict[str, Combatant] = {}
    lines, faults = [], []
    for number, each in enumerate(found, 1):
        if each is None or each[0] != system:
            faults.append(f"entry {number} is not a character for {NAMES[system]}.")
            continue
        name = each[2].cells[NAME]
        name = numbered(name, 1, people)[0] if name in people else name
        people[name] = Combatant(name=name, character=each[1])
        lines.append(each[2])
    return system, list(people.values()), lines, faults
