"""What the app remembers between runs. Settings that cannot be read fall back to their defaults."""

import os
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from pydantic import ValidationError
from PySide6.QtCore import QSettings, QStandardPaths

from maps.base.files import retry_while_held
from maps.base.frozen import Frozen
from rules.pages.forms import M


def home() -> Path:
    """Returns the folder for settings, the roster, recovery files and the error log."""
    return _home(os.environ.get("ENFILADE_HOME"))


@lru_cache(maxsize=1)
def _home(chosen: str | None) -> Path:
    """It is kept, since every frame asks for the looks."""
    if chosen:
        return Path(chosen)
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)) / "Enfilade"


def _settings() -> QSettings:
    return QSettings(str(home() / "settings.ini"), QSettings.Format.IniFormat)


def recall(key: str, default: M) -> M:
    """Reads a setting. It returns `default` if the setting is missing or cannot be read."""
    try:
        return type(default).model_validate_json(str(_settings().value(key, "")))
    except ValidationError:
        return default


def remember(key: str, value: Frozen) -> None:
    """Stores a setting for later runs."""

    def write() -> None:
        stored = _settings()
        stored.setValue(key, value.model_dump_json())
        stored.sync()
        # A file that is missing or read-only is not being held, so waiting would not help.
        if stored.status() == QSettings.Status.AccessError and os.access(stored.fileName(), os.W_OK):
            raise PermissionError(stored.fileName())

    with suppress(PermissionError):
        retry_while_held(write)
