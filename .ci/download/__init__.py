"""The recipes for the downloads, which `run.py` calls. docs/building.md says what each file does."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path

from maps.base.errors import Refusal

RECIPES = Path(__file__).resolve().parent
ROOT = RECIPES.parents[1]


def cache() -> Path:
    """Returns the folder for what later runs use again. It is safe to delete."""
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute() / "enfilade"


def step(*command: str | Path, variables: Mapping[str, str] | None = None, folder: Path = ROOT) -> None:
    """Runs a program that must succeed, with these variables added to its environment."""
    environment = {**os.environ, **(variables or {})}
    if subprocess.call(command, cwd=folder, env=environment, stdin=subprocess.DEVNULL) != 0:
        raise Refusal(f"{Path(command[0]).name} failed, for the reason above.")
