"""How a rule system lays out its spreadsheets. Each has a module `rules.KEY.columns`, which exports COLUMNS."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import import_module
from typing import Annotated, Any, Generic, Literal, TypeAlias, TypeVar
from unicodedata import normalize

from pydantic import TypeAdapter, ValidationError

from maps.errors import Refusal
from maps.frozen import Frozen
from rules.forms import M, plain_reason
from rules.systems import system_named

T = TypeVar("T")
Kind: TypeAlias = Literal["combatants", "weapons"]
Value: TypeAlias = str | int | float | bool

_UNIT = re.compile(r"\s*(?:[(\[]([^)\]]*)[)\]]|,\s*(\w{1,6}))\s*$")
_METRES = {"": 1, "m": 1, "metres": 1, "meters": 1, "km": 1000, "ft": 0.3048, "feet": 0.3048, "'": 0.3048}
_METRES |= {"yd": 0.9144, "yds": 0.9144, "yards": 0.9144}
_YES, _NO = ("yes", "y", "true", "1", "x", "✓", "✔"), ("no", "n", "false", "0")


def bare(text: str) -> str:
    """A name without its case, spaces and marks."""
    return re.sub(r"[\W_]+", "", normalize("NFKC", text).casefold())


def split_unit(header: str) -> tuple[str, str]:
    """ "Range (m)" is "Range" in "m"."""
    found = _UNIT.search(header := normalize("NFKC", header))
    return (header[: found.start()], found[1] or found[2] or "") if found and found.start() else (header, "")


def flag(text: str) -> bool:
    if text.casefold() not in (*_YES, *_NO):
        raise Refusal("It must be yes or no.")
    return text.casefold() in _YES


def metres(text: str) -> float:
    """ "50", "50 m", "1,000m", "2,5" or "150 ft"."""
    found = re.fullmatch(r"([0-9]{1,3}(?:[, '][0-9]{3})+|[0-9]{1,9})([.,][0-9]{1,20})?\s*([a-z']*)\.?", text.casefold())
    if not found or found[3] not in _METRES:
        raise Refusal("It must be a distance, such as 50 or 50 m.")
    if re.fullmatch(r"\.[0-9]{3}", found[2] or "") and int(re.sub(r"\D", "", found[1])):
        raise Refusal("It could be thousands or a fraction. Write it without the point, or with fewer decimals.")
    return round(float(re.sub(r"\D", "", found[1]) + (found[2] or "").replace(",", ".")) * _METRES[found[3]], 2)


def one_of(words: Mapping[str, T]) -> Callable[[str], T]:
    """Each key is a spelling, or several with commas between, of which the first is the usual one."""
    known = {bare(word): value for spellings, value in words.items() for word in spellings.split(",")}

    def read(text: str) -> T:
        if bare(text) not in known:
            raise Refusal(f"It must be one of: {', '.join(each.split(',')[0] for each in words)}.")
        return known[bare(text)]

    return read


@dataclass(frozen=True)
class Column:
    title: str
    also: str = ""
    """Other headers that GMs give it, with commas between."""
    field: str = ""
    """The model's field, where the cell is just that."""
    read: Callable[[str], object] = str
    show: Callable[[Any], Value] = lambda value: value
    needed: bool = False
    chief: bool = False
    """A number under this very title all but settles the layout, and the GM is told of a row that has none."""
    distance: bool = False
    """Its header, or a row of units, may say that it is not in metres."""
    listing: bool = False
    """It names several things, and may be spread over "Weapon 1", "Weapon 2"."""

    @cached_property
    def headers(self) -> tuple[str, ...]:
        return tuple(bare(each) for each in (self.title, *self.also.split(",")) if each)


class BadCell(Exception):
    def __init__(self, title: str, reason: str) -> None:
        super().__init__(title, reason)
        self.title, self.reason = title, reason


@dataclass(frozen=True)
class Line:
    """One row's filled cells, by the title of their column."""

    cells: Mapping[str, str]
    others: Sequence[str] = ()
    """The titles of columns that the layout does not list, but has claimed."""
    notices: list[str] = field(default_factory=list)

    def read(self, title: str, reader: Callable[[str], T]) -> T:
        """Whatever the reader finds wrong is laid at the cell's door."""
        try:
            return reader(self.cells.get(title, ""))
        except ValidationError as error:
            raise BadCell(title, plain_reason(error)) from error
        except Refusal as refusal:
            raise BadCell(title, str(refusal)) from refusal

    def fields(self, model: type[Frozen], columns: Iterable[Column]) -> dict[str, Any]:
        """The checked value of each filled cell that is a field of the model."""

        def value(column: Column) -> object:
            return self.read(column.title, lambda text: checked(model, column.field, column.read(text)))

        return {each.field: value(each) for each in columns if each.field and each.title in self.cells}

    def names(self, title: str) -> list[str]:
        text = self.cells.get(title, "")
        names = re.split(r"[;\n]" if re.search(r"[;\n]", text) else r",(?![^()]*\))", text)
        return [name.strip() for name in names if name.strip()]

    def pick(self, title: str, listed: Iterable[M]) -> list[tuple[M, int]]:
        """The things that a cell names, each with its count: "Rifle; Grenade x2". Unknown ones earn a notice."""
        known = {bare(name_of(each)): each for each in listed}
        picked = []
        for name in [whole] if bare(whole := self.cells.get(title, "")) in known else self.names(title):
            several = None if bare(name) in known else re.fullmatch(r"(.+?)\s*[x×*]\s*([0-9]{1,3})", name)
            if thing := known.get(bare(several[1] if several else name)):
                picked.append((thing, int(several[2]) if several else 1))
            elif bare(name) != "none":
                self.notices.append(f"The rules list nothing called “{name[:60]}”, so it was left out.")
        return picked


def name_of(thing: Frozen) -> str:
    return str(dict(thing)["name"])


def listing(names: Iterable[str]) -> str:
    """What `Line.names` splits. A lone name with a comma in it is known whole."""
    return "; ".join(names)


def checked(model: type[Frozen], name: str, value: object) -> Any:
    return _adapter(model, name).validate_python(value)


@cache
def _adapter(model: type[Frozen], name: str) -> TypeAdapter[Any]:
    described = model.model_fields[name]
    annotated: Any = Annotated[described.annotation, *described.metadata, None]
    return TypeAdapter(annotated)


def shown(model: Frozen, columns: Iterable[Column]) -> dict[str, Value]:
    """The cell of each column that is a field of the model."""
    return {each.title: each.show(getattr(model, each.field)) for each in columns if each.field}


@dataclass(frozen=True)
class Layout(Generic[M]):
    """The columns that stand beside the name."""

    columns: Sequence[Column]
    read: Callable[[Line, Any], M]
    """Given the house rules. The row's name is in the cell "Name"."""
    write: Callable[[M], dict[str, Value]]
    claims: Callable[[str, Sequence[str]], bool] = lambda header, cells: False
    """Whether a column is one of free-form values, by its header and filled cells. It is asked before the list is."""
    example: str = ""
    """Headers to suggest to a GM whose sheet has none."""


@dataclass(frozen=True)
class Columns:
    layouts: Mapping[Kind, Layout[Any]]
    weapons_in: Callable[[Any], Sequence[Frozen]]
    """Those that the house rules list."""
    with_weapons: Callable[[Any, Sequence[Any]], Frozen]
    """The house rules, each of these weapons replacing the one of its name or joining the list."""


def columns_named(system: str) -> Columns:
    system_named(system)
    columns: Columns = import_module(f"rules.{system}.columns").COLUMNS
    return columns


def merged(old: Sequence[M], new: Iterable[M]) -> tuple[M, ...]:
    """Each new one in the place of the old one of its name, or else at the end."""
    return tuple({name_of(each).casefold(): each for each in (*old, *new)}.values())
