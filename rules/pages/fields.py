"""Saved fields carry their own labels and choices, so that a sheet or rules page is read off the model."""

from dataclasses import dataclass
from typing import Annotated, Any, TypeAlias

from pydantic import Field, StringConstraints

from maps.base.frozen import Frozen
from maps.base.words import in_words
from rules.dice.asking import Option, options
from rules.pages.forms import Entry, Path

Name: TypeAlias = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=120)]
Factor: TypeAlias = Annotated[int, Field(ge=-50, le=50)]
Penalty: TypeAlias = Annotated[int, Field(ge=-10, le=0)]
Bonus: TypeAlias = Annotated[int, Field(ge=0, le=10)]
Count: TypeAlias = Annotated[int, Field(ge=0, le=9999)]
Metres: TypeAlias = Annotated[float, Field(ge=0.1, le=100_000)]
Share: TypeAlias = Annotated[float, Field(gt=0, le=1)]


@dataclass(frozen=True)
class Listed:
    """Marks a field as one to pick from a list."""

    options: tuple[Option, ...]


def listed(**labels: str) -> Listed:
    """Marks a field as one of these values, each given with its label."""
    return Listed(options(**labels))


def titled(title: str, hint: str = "", **more: Any) -> Any:
    """A field with a label and a hint. Bounds and a default are given as to pydantic's `Field`."""
    return Field(title=title, description=hint, **more)


def entry(model: type[Frozen], at: Path, name: str, source: str = "") -> Entry:
    """The entry that edits one field of the model found at this path."""
    field = model.model_fields[name]
    path, label, hint = (*at, name), field.title or in_words(name), field.description or ""
    for mark in field.metadata:
        if isinstance(mark, Listed):
            return Entry(path, label, "choice", mark.options, source, hint)
    if field.annotation in (bool, str):
        return Entry(path, label, "flag" if field.annotation is bool else "text", (), source, hint)
    return Entry(path, label, "number", (), source, hint)


def entries_of(model: type[Frozen], at: Path) -> list[Entry]:
    """An entry for every field of a model, in the order in which they are declared."""
    return [entry(model, at, name) for name in model.model_fields]
