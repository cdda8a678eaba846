"""What the app remembers between runs. Settings that cannot be read fall back to their defaults."""

import os
from pathlib import Path

from pydantic import ValidationError
from PySide6.QtCore import QSettings, QStandardPaths

from maps.frozen import Frozen
from rules.forms import M


def home() -> Path:
    """The folder for settings, the roster, recovery files and the error log."""
    if chosen := os.environ.get("ENFILADE_HOME"):
        return Path(chosen)
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)) / "Enfilade"


def _settings() -> QSettings:
    return QSettings(str(home() / "settings.ini"), QSettings.Format.IniFormat)


def recall(key: str, default: M) -> M:
    try:
        return type(default).model_validate_json(str(_settings().value(key, "")))
    except ValidationError:
        return default


def remember(key: str, value: Frozen) -> None:
    _settings().setValue(key, value.model_dump_json())
