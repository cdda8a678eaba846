"""How much of a fight's violence and motion the displays show. It is the GM's choice, for every file."""

from functools import lru_cache
from pathlib import Path

from desktop.base import settings
from maps.base.frozen import Frozen

_KEY = "looks"


class Looks(Frozen):
    """The two settings."""

    less_motion: bool = False
    blood: bool = True


def looks() -> Looks:
    """The settings as they stand."""
    return _recalled(settings.home())


def set_looks(chosen: Looks) -> None:
    """Changes the settings, for this run and later ones."""
    settings.remember(_KEY, chosen)
    _recalled.cache_clear()


@lru_cache(maxsize=1)
def _recalled(home: Path) -> Looks:
    return settings.recall(_KEY, Looks())
