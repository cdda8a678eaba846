"""How one copy of the app tells others what it is using. A lock ends with its process, however that ends."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile


def claim(file: Path) -> QLockFile | None:
    """Takes a lock, or gives None if a running copy has it. Where no lock can be written, none stands in the way."""
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
    lock = QLockFile(str(file))
    return lock if lock.tryLock(0) or lock.error() != QLockFile.LockError.LockFailedError else None
