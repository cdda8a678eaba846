"""A rule system's numbers, read from its data files with the mark that says where each comes from."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from importlib import resources
from itertools import pairwise
from typing import Any, Generic

from rules.pages.forms import M, Path


def must_rise(numbers: Iterable[float], complaint: str) -> None:
    """Checks, for a validator, that the numbers of a table's rows rise."""
    if any(one >= following for one, following in pairwise(numbers)):
        raise ValueError(complaint)


@dataclass(frozen=True)
class Rulebook(Generic[M]):
    """A rule system's default numbers, and the source of each."""

    defaults: M
    sources: Mapping[str, str]
    """Marks by dotted path. One on a table holds for all inside it that has none of its own."""

    @classmethod
    def load(cls, package: str, model: type[M]) -> "Rulebook[M]":
        """Joins the package's data/*.toml, each of which has a [sources] table beside its numbers."""
        data: dict[str, Any] = {}
        sources: dict[str, str] = {}
        for file in resources.files(package).joinpath("data").iterdir():
            if file.name.endswith(".toml"):
                tables = tomllib.loads(file.read_text(encoding="utf-8"))
                sources |= tables.pop("sources")
                data |= tables
        return cls(model.model_validate(data), sources)

    def source(self, path: Path) -> str:
        dotted = (".".join(map(str, path[:length])) for length in range(len(path), 0, -1))
        return next((self.sources[key] for key in dotted if key in self.sources), "")
