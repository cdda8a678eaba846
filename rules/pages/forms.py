"""Sheets and rules pages, described as data. Each entry names a path into a saved model."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from pydantic import ValidationError

from maps.base.errors import Refusal
from maps.base.frozen import Frozen
from maps.base.words import sentence
from rules.dice.asking import Option

M = TypeVar("M", bound=Frozen)
Path: TypeAlias = tuple[str | int, ...]


@dataclass(frozen=True)
class Entry:
    """One value on a page, with its label and its place in the model."""

    path: Path
    label: str
    kind: Literal["number", "text", "flag", "choice", "note"] = "number"
    """A note only shows its label: a worked-out value, or a gap in a table."""
    options: tuple[Option, ...] = ()
    """Their values are text; the model's validation turns "2" into a number."""
    source: str = ""
    """Where the number comes from."""
    hint: str = ""


def note(text: str, source: str = "") -> Entry:
    """An entry that only shows text."""
    return Entry((), text, "note", source=source)


@dataclass(frozen=True)
class Shortcut(Generic[M]):
    """A button that changes the model in one go: a preset, a random character, a new weapon."""

    label: str
    apply: Callable[[M], M]


@dataclass(frozen=True)
class Group(Generic[M]):
    """Entries, each beside its label."""

    title: str
    entries: Sequence[Entry]
    note: str = ""
    shortcuts: Sequence[Shortcut[M]] = ()


@dataclass(frozen=True)
class Row:
    """One row of a table of entries."""

    label: str
    entries: Sequence[Entry]
    removable: Path | None = None


@dataclass(frozen=True)
class Table(Generic[M]):
    """Entries in rows and columns."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Row]
    note: str = ""
    additions: Sequence[Shortcut[M]] = ()
    """Listed under an Add button."""


@dataclass(frozen=True)
class Page(Generic[M]):
    """One tab of a sheet or of the rules."""

    title: str
    parts: Sequence[Group[M] | Table[M]]


@dataclass(frozen=True)
class PlaceIn:
    """Annotates a field that names a row of one of the model's lists by its place, with -1 for none."""

    rows: str


def value_at(model: Frozen, path: Path) -> Any:
    """The value at a path in a model, or None where the model has no such place."""
    value: Any = model
    for key in path:
        if isinstance(value, Mapping):
            value = value.get(key)
        elif isinstance(key, int):
            value = value[key] if value is not None and key < len(value) else None
        else:
            value = getattr(value, key, None)
    return value


def with_values(model: M, values: Mapping[Path, object]) -> M:
    """The model with these values changed, checked as a whole. Numbers may come as typed."""
    data = model.model_dump(mode="json")
    for path, value in values.items():
        _holder(data, path)[path[-1]] = value
    return _checked(model, data)


def without_row(model: M, path: Path) -> M:
    """The model without one row of a list. Fields that name a row by its place follow the change."""
    data = model.model_dump(mode="json")
    del _holder(data, path)[path[-1]]
    if len(path) == 2 and isinstance(gone := path[1], int):
        for name, field in type(model).model_fields.items():
            if PlaceIn(str(path[0])) in field.metadata and data[name] >= gone:
                data[name] = -1 if data[name] == gone else data[name] - 1
    return _checked(model, data)


def _holder(data: Any, path: Path) -> Any:
    for key in path[:-1]:
        data = data[key]
    return data


def _checked(model: M, data: object) -> M:
    try:
        return type(model).model_validate(data)
    except ValidationError as error:
        raise Refusal(plain_reason(error)) from error


def plain_reason(error: ValidationError) -> str:
    """The first fault, without the library's own wording."""
    fault = error.errors(include_url=False)[0]
    if fault["type"].startswith(("int_", "float_", "finite_")):
        return "It must be a whole number." if fault["type"].startswith("int_") else "It must be a number."
    text = fault["msg"].removeprefix("Value error, ").replace("Input should", "It must").rstrip(".")
    text = text.replace("greater than or equal to", "at least").replace("less than or equal to", "at most")
    return f"{sentence(text)}."
