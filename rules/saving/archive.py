"""The zip that an .enfilade file is. It is read a member at a time, so that a large campaign opens quickly."""

import io
import struct
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from maps.base import limits
from maps.base.errors import FileProblem
from maps.base.files import reading

PICTURES = "pictures/"
ENCOUNTERS = "encounters/"
NOT_OURS = "it is not an Enfilade encounter."
_DAMAGE = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, OSError, ValueError, RuntimeError, OverflowError)


def write(file: BinaryIO, members: Iterable[tuple[str, bytes]]) -> None:
    """Writes a zip of these members. Pictures are packed already, so they go in as they are."""
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in members:
            archive.writestr(name, content, zipfile.ZIP_STORED if name.startswith(PICTURES) else zipfile.ZIP_DEFLATED)


def pack(texts: Mapping[str, bytes], pictures: Mapping[str, bytes]) -> bytes:
    """A zip of these texts and pictures."""
    write(packed := io.BytesIO(), [*texts.items(), *((PICTURES + name, content) for name, content in pictures.items())])
    return packed.getvalue()


class Archive:
    """A zip to read from. Its members are only read into memory, so no name in it can lead to another file.

    The file is open only while it is being read, since on Windows an open file cannot be saved over.
    """

    def __init__(self, path: Path) -> None:
        self._path = path

    def text(self, name: str) -> bytes:
        """The text of this name. Raises `FileProblem` if it is missing or damaged."""
        if (text := self.member(name)) is None:
            raise FileProblem(self._path, "the encounter in it is missing or damaged.")
        return text

    def picture(self, name: str) -> bytes | None:
        """The picture of this name, or None if it is missing or damaged."""
        return self.member(PICTURES + name)

    def member(self, name: str) -> bytes | None:
        """A member, or None if it is missing or damaged. Raises `FileProblem` if the zip itself cannot be read."""
        with self._opened() as archive:
            entry = archive.NameToInfo.get(name)
            # Only these two methods stop unpacking at the size that the archive states.
            if entry is None or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                return None
            if not name.startswith(PICTURES):
                limits.check_size(self._path, entry.file_size, limits.JSON_BYTES, "holds text of")
            try:
                with archive.open(entry) as member:
                    return member.read(entry.file_size)
            except _DAMAGE:
                return None

    @contextmanager
    def _opened(self) -> Iterator[zipfile.ZipFile]:
        with reading(self._path, limits.FILE_BYTES) as file:
            start = file.read(2)
            try:
                archive = zipfile.ZipFile(file)
            except _DAMAGE as error:
                cause = "it is cut off or damaged." if start == b"PK" else NOT_OURS
                raise FileProblem(self._path, cause if start else "it is empty.") from error
            unpacked = sum(entry.file_size for entry in archive.infolist())
            limits.check_size(self._path, unpacked, limits.UNPACKED_BYTES, "unpacks to")
            yield archive
