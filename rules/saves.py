"""The .enfilade file: a zip of readable JSON and the pictures, unchanged."""

import io
import json
import re
import zipfile
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from maps.errors import FileProblem, Refusal
from maps.formats.files import parse_json, read_bytes, write_safely
from maps.limits import FILE_BYTES, UNPACKED_BYTES, check_size
from rules.encounter import Encounter
from rules.forms import plain_reason
from rules.framing import Framing
from rules.systems import system_named

SUFFIX = ".enfilade"
VERSION = 1
MIGRATIONS: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {}
"""For each older version, what turns its JSON into that of the next."""

_JSON = "encounter.json"
_PICTURES = "pictures/"
_PICTURE_NAME = re.compile(r"[\w-]+\.\w+")


@dataclass(frozen=True)
class Saved:
    encounter: Encounter
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    framing: Framing = field(default_factory=Framing)
    notices: tuple[str, ...] = ()
    """What reading it left out. Never written."""


def pictures_of(encounter: Encounter) -> set[str]:
    """The names of the pictures that it uses, now or in its set-up."""
    states = (encounter, encounter.setup) if encounter.setup else (encounter,)
    floors = {floor.picture.name for state in states for floor in state.map.floors if floor.picture}
    return floors | {each.portrait for state in states for each in state.combatants if each.portrait}


def to_json(saved: Saved) -> bytes:
    data = {
        "format": VERSION,
        "framing": saved.framing.model_dump(mode="json"),
        "encounter": saved.encounter.model_dump(mode="json"),
    }
    return json.dumps(data, indent=1).encode()


def from_json(text: bytes, file: Path, picture: Callable[[str], bytes | None]) -> Saved:
    """`picture` fetches one by name, or gives None if it is missing."""
    data = parse_json(text, file)
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is not int or version < 1 or not isinstance(data.get("encounter"), dict):
        raise FileProblem(file, "it is not an Enfilade encounter")
    if version > VERSION:
        raise FileProblem(file, f"it is in format {version}, from a newer Enfilade; this one reads up to {VERSION}")
    for older in range(version, VERSION):
        data = MIGRATIONS[older](data)
    try:
        system = system_named(str(data["encounter"].get("system")))
        encounter = Encounter.model_validate(data["encounter"], context=system)
        framing = Framing.model_validate(data.get("framing", {}))
    except ValidationError as error:
        place = " › ".join(map(str, error.errors()[0]["loc"])) or "the encounter"
        raise FileProblem(file, f"it is damaged at {place}. {plain_reason(error)}") from error
    except Refusal as refusal:
        raise FileProblem(file, str(refusal)) from refusal
    wanted = pictures_of(encounter)
    found = {name: content for name in wanted if _PICTURE_NAME.fullmatch(name) and (content := picture(name))}
    notices = ("A picture is missing or damaged; the rest is whole.",) if len(found) < len(wanted) else ()
    return Saved(encounter, found, framing, notices)


def save(saved: Saved, path: Path) -> None:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(_JSON, to_json(saved), zipfile.ZIP_DEFLATED)
        for name in sorted(pictures_of(saved.encounter) & saved.pictures.keys()):
            archive.writestr(_PICTURES + name, saved.pictures[name])
    write_safely(path, packed.getvalue())


_DAMAGE = (zipfile.BadZipFile, zlib.error, KeyError, EOFError, OSError, ValueError, RuntimeError, OverflowError)


def _member(archive: zipfile.ZipFile, name: str) -> bytes | None:
    try:
        entry = archive.getinfo(name)
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            return None
        with archive.open(entry) as member:
            return member.read(entry.file_size)
    except _DAMAGE:
        return None


def load(path: Path) -> Saved:
    content = read_bytes(path, FILE_BYTES)
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except _DAMAGE as error:
        cause = "it is cut off or damaged" if content.startswith(b"PK") else "it is not an Enfilade encounter"
        raise FileProblem(path, cause if content else "it is empty") from error
    with archive:
        check_size(path, sum(entry.file_size for entry in archive.infolist()), UNPACKED_BYTES, "unpacks to")
        if (text := _member(archive, _JSON)) is None:
            raise FileProblem(path, "the encounter in it is missing or damaged")
        return from_json(text, path, lambda name: _member(archive, _PICTURES + name))
