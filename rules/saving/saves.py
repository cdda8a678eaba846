"""The .enfilade file: a zip of readable JSON and the pictures, unchanged."""

import io
import re
import struct
import zipfile
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from maps import limits
from maps.errors import FileProblem, Refusal
from maps.formats import loose
from maps.formats.files import check_values, parse_json, read_bytes, write_safely
from rules.encounter import Encounter
from rules.forms import plain_reason
from rules.framing import Framing
from rules.saving import soundness
from rules.saving.layout import Layout
from rules.systems import system_named

SUFFIX = ".enfilade"
VERSION = 1
MIGRATIONS: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {}
"""For each older version, what turns its JSON into that of the next."""

JSON = "encounter.json"
_PICTURES = "pictures/"
_PICTURE_NAME = re.compile(r"[\w-]{1,80}\.\w{1,8}", re.ASCII)
_NOT_OURS = "it is not an Enfilade encounter."
_DAMAGE = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, OSError, ValueError, RuntimeError, OverflowError)


@dataclass(frozen=True)
class Saved:
    encounter: Encounter
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    framing: Framing = field(default_factory=Framing)
    notices: tuple[str, ...] = ()
    """What reading it left out. Never written."""


def pictures_of(encounter: Encounter) -> set[str]:
    """The names of the pictures that it uses, now or in its set-up."""
    states = encounter.states
    floors = {floor.picture.name for state in states for floor in state.map.floors if floor.picture}
    return floors | {each.portrait for state in states for each in state.combatants if each.portrait}


def pictures_to_keep(saved: Saved) -> dict[str, bytes]:
    names = sorted(pictures_of(saved.encounter) & saved.pictures.keys())
    return {name: saved.pictures[name] for name in names if _PICTURE_NAME.fullmatch(name)}


def to_json(saved: Saved, file: Path, layout: Layout | None = None) -> bytes:
    """Refuses an encounter that would not open again, so that it never takes the place of one that does."""
    try:
        encounter = (layout or Layout()).text(saved.encounter)
        soundness.check(saved.encounter)
        framing = Framing.model_validate(dict(saved.framing)).model_dump_json()
    except (ValueError, Refusal) as error:
        fault = _in_words(error) if isinstance(error, ValidationError) else str(error)
        raise FileProblem(file, f"it was not saved, since it would not open again: {fault}") from error
    for state in saved.encounter.states:
        _check_counts([len(floor.walls) for floor in state.map.floors], len(state.combatants), file)
    text = f'{{\n "format": {VERSION},\n "framing": {framing},\n "encounter": {encounter}\n}}\n'
    check_values(text, file)
    limits.check_size(file, len(data := text.encode()), limits.JSON_BYTES, "holds text of")
    return data


def from_json(text: bytes, file: Path, picture: Callable[[str], bytes | None]) -> Saved:
    """`picture` fetches one by name, or gives None if it is missing."""
    data = _up_to_date(parse_json(text, file), file)
    for state in map(loose.mapping, (data["encounter"], data["encounter"].get("setup"))):
        floors = map(loose.mapping, loose.items(loose.mapping(state, "map").get("floors")))
        walls = [len(loose.items(floor.get("walls"))) for floor in floors]
        _check_counts(walls, len(loose.items(state.get("combatants"))), file)
    try:
        system = system_named(str(data["encounter"].get("system")))
        encounter = Encounter.model_validate(data["encounter"], context=system)
        framing = Framing.model_validate(data.get("framing", {}))
        soundness.check(encounter)
    except ValidationError as error:
        raise FileProblem(file, f"it is damaged: {_in_words(error)}") from error
    except Refusal as refusal:
        raise FileProblem(file, f"it is damaged: {refusal}") from refusal
    wanted = pictures_of(encounter)
    found = {name: content for name in wanted if _PICTURE_NAME.fullmatch(name) and (content := picture(name))}
    notices = ("A picture is missing or damaged; the rest is whole.",) if len(found) < len(wanted) else ()
    return Saved(encounter, found, framing, notices)


def _up_to_date(document: object, file: Path) -> dict[str, Any]:
    data = loose.mapping(document)
    if type(version := data.get("format")) is not int:
        raise FileProblem(file, _NOT_OURS)
    limits.check_format(file, version, VERSION)
    try:
        for older in range(version, VERSION):
            data = MIGRATIONS[older](data)
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        raise FileProblem(file, f"it is damaged: it does not hold what format {version} should.") from error
    if not isinstance(data.get("encounter"), dict):
        raise FileProblem(file, _NOT_OURS)
    return data


def _check_counts(walls_by_floor: list[int], combatants: int, file: Path) -> None:
    limits.check(file, len(walls_by_floor), limits.FLOORS, "floors")
    limits.check(file, sum(walls_by_floor), limits.WALLS, "walls")
    limits.check(file, combatants, limits.COMBATANTS, "combatants")


def _in_words(error: ValidationError) -> str:
    place = " › ".join(map(str, error.errors()[0]["loc"])) or "the encounter"
    return " ".join(f"{place[:200]} is wrong. {plain_reason(error)[:200]}".split())


def pack(texts: Mapping[str, bytes], pictures: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, text in texts.items():
            archive.writestr(name, text, zipfile.ZIP_DEFLATED)
        for name, content in pictures.items():
            archive.writestr(_PICTURES + name, content)
    return packed.getvalue()


class Archive:
    """Its members are only ever read into memory, so no name in it can lead to another file."""

    def __init__(self, path: Path) -> None:
        self._path, content = path, read_bytes(path, limits.FILE_BYTES)
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(content))
        except _DAMAGE as error:
            cause = "it is cut off or damaged." if content.startswith(b"PK") else _NOT_OURS
            raise FileProblem(path, cause if content else "it is empty.") from error
        unpacked = sum(entry.file_size for entry in self._zip.infolist())
        limits.check_size(path, unpacked, limits.UNPACKED_BYTES, "unpacks to")

    def text(self, name: str) -> bytes:
        if entry := self._zip.NameToInfo.get(name):
            limits.check_size(self._path, entry.file_size, limits.JSON_BYTES, "holds text of")
        if (text := self._member(name)) is None:
            raise FileProblem(self._path, "the encounter in it is missing or damaged.")
        return text

    def picture(self, name: str) -> bytes | None:
        return self._member(_PICTURES + name)

    def _member(self, name: str) -> bytes | None:
        entry = self._zip.NameToInfo.get(name)
        # Only these two methods stop unpacking at the size that the archive states.
        if entry is None or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            return None
        try:
            with self._zip.open(entry) as member:
                return member.read(entry.file_size)
        except _DAMAGE:
            return None


def save(saved: Saved, path: Path) -> None:
    content = pack({JSON: to_json(saved, path)}, pictures_to_keep(saved))
    limits.check_size(path, len(content), limits.FILE_BYTES, "would be")
    write_safely(path, content)


def load(path: Path) -> Saved:
    archive = Archive(path)
    return from_json(archive.text(JSON), path, archive.picture)
