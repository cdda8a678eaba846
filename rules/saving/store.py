"""Where a campaign's other encounters and their pictures are found, without holding them in memory."""

import re
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from maps.base.errors import FileProblem
from maps.base.files import read_bytes
from rules.saving.archive import Archive

_KEY = re.compile(r"(pictures|encounters)/[\w-]{1,80}\.\w{1,8}", re.ASCII)


def is_key(key: str) -> bool:
    """Whether this can name a stored part. Such a name is safe as the name of a file."""
    return _KEY.fullmatch(key) is not None


def file_in(folder: Path, key: str) -> Path:
    """The file that holds a part in a recovery folder, such as "picture-3fa4.png"."""
    kind, name = key.split("/")
    return folder / f"{kind.removesuffix('s')}-{name}"


class Store:
    """Parts of a campaign by their keys, which are their names in the zip.

    A part is named after its content, so any place that has the name has the right part. Each stays in memory only
    until it is on the disk. Every snapshot of a campaign shares one store, on any thread.
    """

    def __init__(self, *places: Path) -> None:
        """Each place is an .enfilade file or a recovery folder."""
        self._places = list(places)
        self._in_memory: dict[str, bytes] = {}
        self._lock = threading.Lock()

    def put(self, key: str, content: bytes) -> None:
        """Holds a part in memory."""
        with self._lock:
            self._in_memory[key] = content

    def unwritten(self) -> set[str]:
        """The keys of the parts that are held in memory."""
        with self._lock:
            return set(self._in_memory)

    def get(self, key: str) -> bytes | None:
        """A part, or None if no place has it whole."""
        with self._lock:
            if key in self._in_memory or not is_key(key):
                return self._in_memory.get(key)
            places = list(self._places)
        # A zip has a checksum for each member, so its copy is preferred to a folder's.
        for place in sorted(places, key=Path.is_dir):
            with suppress(FileProblem):
                if content := read_bytes(file_in(place, key)) if place.is_dir() else Archive(place).member(key):
                    return content
        return None

    def written_to(self, place: Path, keys: Iterable[str]) -> None:
        """Notes that these parts can now be read from that place, and frees their memory."""
        with self._lock:
            self._places = [place, *(other for other in self._places if other != place)]
            for key in keys:
                self._in_memory.pop(key, None)
