"""Where a map's pictures are looked for: beside its file, in its module, or in a folder or zip that the GM names."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path
from urllib.parse import unquote

from maps.base import limits
from maps.base.errors import FileProblem
from maps.formats import pictures

_MANIFESTS = ("module.json", "world.json", "system.json")
_MOST_ZIPS = 20
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, OSError, EOFError, ValueError, RuntimeError)


def is_zip(path: Path) -> bool:
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(4) == b"PK\x03\x04"
    return False


class ModuleZip:
    """A zip, read a member at a time. Nothing is unpacked to disk."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._unpacked = 0

    @cached_property
    def names(self) -> list[str]:
        """Its files. A damaged zip has none."""
        with suppress(*_ZIP_FAULTS), zipfile.ZipFile(self.path) as archive:
            return [name for name in archive.namelist() if not name.endswith("/") and "__MACOSX" not in name]
        return []

    def read(self, name: str) -> bytes | None:
        with suppress(*_ZIP_FAULTS), zipfile.ZipFile(self.path) as archive:
            size = archive.getinfo(name).file_size
            self._unpacked += size
            limits.check_size(self.path, size, limits.FILE_BYTES, "holds a file of")
            limits.check_size(self.path, self._unpacked, limits.UNPACKED_BYTES, "unpacks to")
            with archive.open(name) as member:
                return member.read(size)
        return None

    def picture(self, reference: str, least: int) -> bytes | None:
        """The picture whose path ends most like the reference, in at least so many parts or in all of its own."""
        wanted = pictures.parts_of(unquote(reference.partition("?")[0]).casefold())
        for start in range(len(wanted)):
            tail = "/" + "/".join(wanted[start:])
            for name, folded in self._folded:
                fits = folded.endswith(tail) if len(wanted) - start >= min(least, len(wanted)) else folded == tail
                if fits and pictures.is_picture(data := self.read(name) or b""):
                    return data
        return None

    @cached_property
    def _folded(self) -> list[tuple[str, str]]:
        return [(name, "/" + name.replace("\\", "/").casefold()) for name in self.names]


class PictureFinder:
    """Finds the pictures that one file refers to. It never looks outside the places that it was given."""

    def __init__(self, file: Path, named: Path | None) -> None:
        self._file, self._named = file, named
        self._found: dict[str, bytes | None] = {}

    def find(self, reference: str, *, by_stem: bool = False) -> bytes | None:
        """With `by_stem`, a picture that is named like the map's own file will do."""
        if reference.startswith("data:"):
            return pictures.embedded(reference)
        if reference not in self._found:
            self._found[reference] = next(filter(None, self._tries(reference)), None) if reference else None
        return self._found[reference] or (pictures.beside(self._file, "") if by_stem else None)

    def _tries(self, reference: str) -> Iterator[bytes | None]:
        """A whole path is surer than a bare name, so that is tried last."""
        yield from (archive.picture(reference, 1) for archive in self._own_archives)
        yield from (_under(folder, reference) for folder in self._folders)
        yield pictures.beside(self._file, reference, by_stem=False)
        yield from (archive.picture(reference, 2) for archive in self._archives_nearby)

    @cached_property
    def _own_archives(self) -> list[ModuleZip]:
        return [ModuleZip(path) for path in (self._file, self._named) if path and is_zip(path)]

    @cached_property
    def _folders(self) -> list[Path]:
        """The file's folder, the module or world that it is part of, and the GM's folder."""
        here = self._file.absolute().parent
        module = [up for up in islice(here.parents, 3) if any(_is_file(up / name) for name in _MANIFESTS)]
        return [here, *module[:1], *([self._named / "Data", self._named] if self._named else [])]

    @cached_property
    def _archives_nearby(self) -> list[ModuleZip]:
        zips: list[Path] = []
        for folder in filter(None, (self._named, self._file.absolute().parent)):
            with suppress(OSError):
                zips += sorted(entry for entry in folder.iterdir() if entry.suffix.lower() == ".zip")[:_MOST_ZIPS]
        return [ModuleZip(path) for path in zips if is_zip(path)]


def _is_file(path: Path) -> bool:
    with suppress(OSError):
        return path.is_file()
    return False


def _under(folder: Path, reference: str) -> bytes | None:
    """The folder may stand for any part of the path: Foundry's data, its modules, or one of them."""
    parts = pictures.parts_of(unquote(reference.partition("?")[0]))[-12:]
    for start in range(len(parts)):
        with suppress(FileProblem):
            if data := pictures.inside(folder, parts[start:]):
                return data
    return None
