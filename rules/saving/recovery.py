"""Unsaved work, kept in a folder as it changes: a small file for each state, and each picture once."""

import shutil
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from pydantic import ValidationError

from maps.errors import FileProblem
from maps.formats.files import Stamp, make_folder, read_bytes, write_safely
from maps.frozen import Frozen
from rules.engine import turn_of
from rules.saving import saves
from rules.saving.layout import Layout
from rules.saving.saves import Saved

_ABOUT = "about.json"
_STRIDES = (1, 4, 16, 64, 256)
_KEPT_A_STRIDE = 3
"""The latest states are all kept, and older ones ever further apart."""


class About(Frozen):
    """Enough to list a state without reading it."""

    name: str = "Unsaved work"
    clock: str = ""
    change: str = ""
    """The last thing that was done."""
    written: datetime | None = None
    path: Path | None = None
    """The file that it came from, which then had `stamp`."""
    stamp: Stamp | None = None


@dataclass(frozen=True)
class State:
    file: Path
    about: About


class Recovery:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._layout = Layout(unhurried=True)

    def keep(self, saved: Saved, change: str = "", path: Path | None = None, stamp: Stamp | None = None) -> None:
        """Older states go only once the new one is whole and on the disk."""
        files = self._files()
        number = max(files, default=0) + 1
        file = self.folder / f"{number}.state"
        text = saves.to_json(saved, file, self._layout)
        turn, now = turn_of(saved.encounter), datetime.now().astimezone()
        clock = turn.clock if turn else ""
        about = About(name=saved.encounter.name, clock=clock, change=change, written=now, path=path, stamp=stamp)
        make_folder(self.folder)
        for name, content in saves.pictures_to_keep(saved).items():
            if not self._picture_file(name).exists():
                write_safely(self._picture_file(name), content)
        write_safely(file, saves.pack({saves.JSON: text, _ABOUT: about.model_dump_json().encode()}, {}))
        kept = {(number // stride - back) * stride for stride in _STRIDES for back in range(_KEPT_A_STRIDE)}
        _remove([old for each, old in files.items() if each not in kept])

    def states(self) -> list[State]:
        """The latest first."""
        return [State(file, _about(file)) for _, file in sorted(self._files().items(), reverse=True)]

    def is_empty(self) -> bool:
        """False too when there is no telling."""
        with suppress(OSError):
            return not any(file.suffix == ".state" for file in self.folder.iterdir())
        return False

    def read(self, states: list[State]) -> tuple[State, Saved]:
        """The first of these that is sound."""
        problems = []
        for state in states:
            try:
                saved = saves.from_json(saves.Archive(state.file).text(saves.JSON), state.file, self._picture)
            except FileProblem as problem:
                problems.append(problem)
                continue
            if problems:
                saved = replace(saved, notices=("A later state is damaged, so this is the one before.", *saved.notices))
            return state, saved
        raise problems[0] if problems else FileProblem(self.folder, "nothing is kept in it.")

    def forget_states(self) -> None:
        """The pictures stay, for the next change."""
        # Oldest first: if this is cut short, what is left still ends in the latest.
        _remove([file for _, file in sorted(self._files().items())])

    def discard(self) -> None:
        self.forget_states()
        shutil.rmtree(self.folder, ignore_errors=True)

    def _files(self) -> dict[int, Path]:
        with suppress(OSError):
            return {int(file.stem): file for file in self.folder.glob("*.state") if file.stem.isdecimal()}
        return {}

    def _picture_file(self, name: str) -> Path:
        return self.folder / f"picture-{name}"

    def _picture(self, name: str) -> bytes | None:
        with suppress(FileProblem):
            return read_bytes(self._picture_file(name))
        return None


def _about(file: Path) -> About:
    with suppress(FileProblem, ValidationError):
        return About.model_validate_json(saves.Archive(file).text(_ABOUT))
    return About()


def _remove(files: list[Path]) -> None:
    for file in files:
        with suppress(OSError):
            file.unlink()
