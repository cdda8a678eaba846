"""Unsaved work, kept in a folder as it changes: a small file for each state, and each picture or encounter once."""

import shutil
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from pydantic import ValidationError

from maps.base.errors import FileProblem
from maps.base.files import FileSignature, make_folder, write_safely
from maps.base.frozen import Frozen
from rules.engine.apply import turn_of
from rules.saving import saves
from rules.saving.archive import PICTURES, Archive, pack
from rules.saving.layout import JsonLayout
from rules.saving.saves import Saved
from rules.saving.store import Store, file_in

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
    stamp: FileSignature | None = None


@dataclass(frozen=True)
class State:
    """One autosaved state of an encounter."""

    file: Path
    about: About


class Recovery:
    """A folder of autosaved states of one encounter."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._layout = JsonLayout(unhurried=True)
        self._tried: set[str] = set()
        """The parts that are in the folder, or could not be read."""

    def keep(
        self, saved: Saved, change: str = "", path: Path | None = None, stamp: FileSignature | None = None
    ) -> None:
        """Writes a new state. Older states are thinned out only once it is whole and on the disk."""
        files = self._files()
        number = max(files, default=0) + 1
        file = self.folder / f"{number}.state"
        text = saves.to_json(saved, file, self._layout)
        turn, written = turn_of(saved.encounter), datetime.now().astimezone()
        clock = turn.clock if turn else ""
        about = About(name=saved.encounter.name, clock=clock, change=change, written=written, path=path, stamp=stamp)
        make_folder(self.folder)
        # The rest of a campaign is in the GM's own file, so its copy can wait for `keep_one_more`.
        urgent = saved.store.unwritten() | {PICTURES + name for name in saved.pictures}
        self._keep_parts(saved, [key for key in saved.parts if key in urgent])
        write_safely(file, pack({saves.JSON: text, _ABOUT: about.model_dump_json().encode()}, {}))
        kept = {(number // stride - back) * stride for stride in _STRIDES for back in range(_KEPT_A_STRIDE)}
        _remove([old for older, old in files.items() if older not in kept])

    def lacks(self, saved: Saved) -> list[str]:
        """The parts of a campaign that have yet to be copied here."""
        return [key for key in saved.parts if key not in self._tried]

    def keep_one_more(self, saved: Saved) -> None:
        """Copies one more part of a campaign, in case the GM's own file is lost."""
        self._keep_parts(saved, self.lacks(saved)[:1])

    def states(self) -> list[State]:
        """The states in the folder, the latest first."""
        return [State(file, _about(file)) for _, file in sorted(self._files().items(), reverse=True)]

    def is_empty(self) -> bool:
        """Whether the folder holds no state. One that cannot be read does not count as empty."""
        with suppress(OSError):
            return not any(file.suffix == ".state" for file in self.folder.iterdir())
        return False

    def read(self, states: list[State]) -> tuple[State, Saved]:
        """Reads the first of these states that is sound."""
        problems = []
        for state in states:
            try:
                saved = self._read_one(state)
            except FileProblem as problem:
                problems.append(problem)
                continue
            if problems:
                saved = replace(saved, notices=("A later state is damaged, so this is the one before.", *saved.notices))
            return state, saved
        raise problems[0] if problems else FileProblem(self.folder, "nothing is kept in it.")

    def forget_states(self) -> None:
        """Deletes the states. The pictures stay, for the next change."""
        # Oldest first: if this is cut short, what is left still ends in the latest.
        _remove([file for _, file in sorted(self._files().items())])

    def discard(self) -> None:
        """Deletes the whole folder."""
        self.forget_states()
        shutil.rmtree(self.folder, ignore_errors=True)

    def _keep_parts(self, saved: Saved, keys: list[str]) -> None:
        for key in keys:
            if not (file := file_in(self.folder, key)).exists() and (content := saved.part(key)):
                write_safely(file, content)
            self._tried.add(key)
        saved.store.written_to(self.folder, keys)

    def _read_one(self, state: State) -> Saved:
        store = Store(*filter(None, (state.about.path, self.folder)))
        return saves.with_pictures(saves.from_json(Archive(state.file).text(saves.JSON), state.file, store), store)

    def _files(self) -> dict[int, Path]:
        with suppress(OSError):
            return {int(file.stem): file for file in self.folder.glob("*.state") if file.stem.isdecimal()}
        return {}


def _about(file: Path) -> About:
    with suppress(FileProblem, ValidationError):
        return About.model_validate_json(Archive(file).text(_ABOUT))
    return About()


def _remove(files: list[Path]) -> None:
    for file in files:
        with suppress(OSError):
            file.unlink()
