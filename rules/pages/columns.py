"""How a rule system lays out its spreadsheets."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Annotated, Any, Generic, Literal, TypeAlias, TypeVar
from unicodedata import normalize

from pydantic import TypeAdapter, ValidationError

from maps.base.errors import Refusal
from maps.base.frozen import Frozen
from rules.pages.forms import M, plain_reason
from rules.pages.gear_names import nearest_name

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
    """Reads a cell as yes or no."""
    if text.casefold() not in (*_YES, *_NO):
        raise Refusal("It must be yes or no.")
    return text.casefold() in _YES


def metres(text: str) -> float:
    """Reads a distance such as "50", "50 m", "1,000m", "2,5" or "150 ft"."""
    found = re.fullmatch(r"([0-9]{1,3}(?:[, '][0-9]{3})+|[0-9]{1,9})([.,][0-9]{1,20})?\s*([a-z']*)\.?", text.casefold())
    if not found or found[3] not in _METRES:
        raise Refusal("It must be a distance, such as 50 or 50 m.")
    if re.fullmatch(r"\.[0-9]{3}", found[2] or "") and int(re.sub(r"\D", "", found[1])):
        raise Refusal("It could be thousands or a fraction. Write it without the point, or with fewer decimals.")
    return round(float(re.sub(r"\D", "", found[1]) + (found[2] or "").replace(",", ".")) * _METRES[found[3]], 2)


def one_of(words: Mapping[str, T]) -> Callable[[str], T]:
    """Makes a reader for a cell that holds one of these words.

    Each key is a spelling, or several with commas between, of which the first is the usual one.
    """
    known = {bare(word): value for spellings, value in words.items() for word in spellings.split(",")}

    def read(text: str) -> T:
        if bare(text) not in known:
            raise Refusal(f"It must be one of: {', '.join(spellings.split(',')[0] for spellings in words)}.")
        return known[bare(text)]

    return read


@dataclass(frozen=True)
class Taken:
    """A value that is not all that its cell says. A column's reader gives one so that the GM is told."""

    value: object
    remark: str
    """It follows the words "was taken as"."""


@dataclass(frozen=True)
class Column:
    """One column of a spreadsheet: its headers, and how its cells are read and written."""

    title: str
    also: str = ""
    """Other headers that GMs give it, with commas between."""
    field: str = ""
    """The model's field, where the cell is just that."""
    read: Callable[[str], object] = str
    """It may give a `Taken`, or None to leave the field as it usually is."""
    show: Callable[[Any], Value] = lambda value: value
    needed: bool = False
    chief: bool = False
    """A number under this very title all but settles the layout, and the GM is told of a row that has none."""
    distance: bool = False
    """Its header, or a row of units, may say that it is not in metres."""
    listing: bool = False
    """It names several things, and may be spread over "Weapon 1", "Weapon 2"."""
    choices: Sequence[str] = ()
    """What the GM may pick for a row in the preview, in place of a guess."""
    telling: bool = True
    """Its header helps to tell which rule system a sheet is for."""

    @cached_property
    def headers(self) -> tuple[str, ...]:
        return tuple(bare(header) for header in (self.title, *self.also.split(",")) if header)


class BadCell(Exception):
    """A cell cannot be read. It gives the column's title and the reason."""

    def __init__(self, title: str, reason: str) -> None:
        super().__init__(title, reason)
        self.title, self.reason = title, reason


@dataclass(frozen=True)
class SheetRow:
    """One row's filled cells, by the title of their column."""

    cells: Mapping[str, str]
    others: Sequence[str] = ()
    """The titles of columns that the layout does not list, but has claimed."""
    notices: list[str] = field(default_factory=list)
    guessed: set[str] = field(default_factory=set)
    """The titles of the columns whose value the layout had to guess. It adds them as it reads."""
    chosen: Collection[str] = ()
    """The titles of the cells that the GM picked in the preview, which are obeyed whatever the others say."""

    def tell(self, notice: str) -> None:
        """Adds a notice about this row, under its name."""
        self.notices.append(f"{self.cells.get('Name', '')}: {notice}")

    def tell_taken(self, title: str, remark: str) -> None:
        self.tell(f"{title} “{self.cells[title][:40]}” was taken as {remark}.")

    def read(self, title: str, reader: Callable[[str], T]) -> T:
        """Reads one cell. Whatever the reader finds wrong is raised as a `BadCell`."""
        try:
            return reader(self.cells.get(title, ""))
        except ValidationError as error:
            raise BadCell(title, plain_reason(error)) from error
        except Refusal as refusal:
            raise BadCell(title, str(refusal)) from refusal

    def fields(self, model: type[Frozen], columns: Iterable[Column]) -> dict[str, Any]:
        """The checked value of each filled cell that is a field of the model."""

        def value(column: Column) -> object:
            found = self.read(column.title, column.read)
            if isinstance(found, Taken):
                self.tell_taken(column.title, found.remark)
                found = found.value
            return None if found is None else self.read(column.title, lambda _: checked(model, column.field, found))

        values = {column.field: value(column) for column in columns if column.field and column.title in self.cells}
        return {name: found for name, found in values.items() if found is not None}

    def names(self, title: str) -> list[str]:
        text = self.cells.get(title, "")
        names = re.split(r"[;\n]" if re.search(r"[;\n]", text) else r",(?![^()]*\))", text)
        return [name.strip() for name in names if name.strip()]

    def pick(self, title: str, listed: Iterable[M]) -> list[tuple[M, int]]:
        """The things that a cell names, each with its count: "Rifle; Grenade x2". Unknown ones earn a notice."""
        known = {bare(name_of(thing)): thing for thing in listed}
        picked = []
        for name in [whole] if bare(whole := self.cells.get(title, "")) in known else self.names(title):
            several = None if bare(name) in known else re.fullmatch(r"(.+?)\s*[x×*]\s*([0-9]{1,3})", name)
            called = several[1] if several else name
            if bare(called) not in known and (near := nearest_name(called, map(name_of, known.values()))):
                self.notices.append(f"“{called[:60]}” was taken for the rules' {near}.")
                called = near
            if thing := known.get(bare(called)):
                picked.append((thing, int(several[2]) if several else 1))
            elif bare(name) != "none":
                self.notices.append(f"The rules list nothing called “{name[:60]}”, so it was left out.")
        return picked


def name_of(thing: Frozen) -> str:
    return str(dict(thing)["name"])


def listing(names: Iterable[str]) -> str:
    """Joins names as `SheetRow.names` splits them. A lone name with a comma in it is known whole."""
    return "; ".join(names)


def checked(model: type[Frozen], name: str, value: object) -> Any:
    """Validates a value as one field of a model."""
    return _adapter(model, name).validate_python(value)


@cache
def _adapter(model: type[Frozen], name: str) -> TypeAdapter[Any]:
    described = model.model_fields[name]
    annotated: Any = Annotated[described.annotation, *described.metadata, None]
    return TypeAdapter(annotated)


def shown(model: Frozen, columns: Iterable[Column]) -> dict[str, Value]:
    """The cell of each column that is a field of the model."""
    return {column.title: column.show(getattr(model, column.field)) for column in columns if column.field}


@dataclass(frozen=True)
class Layout(Generic[M]):
    """The columns that stand beside the name."""

    columns: Sequence[Column]
    read: Callable[[SheetRow, Any], M]
    """Given the house rules. The row's name is in the cell "Name"."""
    write: Callable[[M], dict[str, Value]]
    claims: Callable[[str, Sequence[str]], bool] = lambda header, cells: False
    """Whether a column is one of free-form values, by its header and filled cells. It is asked before the list is."""
    example: str = ""
    """Headers to suggest to a GM whose sheet has none."""
    needless: Callable[[M], Collection[str]] = lambda read: ()
    """The titles of the chief columns that mean nothing for this row, as Shots does for a club."""


@dataclass(frozen=True)
class Columns:
    """A rule system's spreadsheet layouts, and the way to its list of weapons."""

    layouts: Mapping[Kind, Layout[Any]]
    weapons_in: Callable[[Any], Sequence[Frozen]]
    """Those that the house rules list."""
    with_weapons: Callable[[Any, Sequence[Any]], Frozen]
    """The house rules, each of these weapons replacing the one of its name or joining the list."""
    foundry_actor: Callable[[object, SheetRow, Any], Frozen | None] = lambda actor, line, rules: None
    """Given the house rules, the character in an actor that Foundry exported. None if it is of another game."""


def merged(old: Sequence[M], new: Iterable[M]) -> tuple[M, ...]:
    """Joins two lists. Each new one takes the place of the old one of its name, or else goes at the end."""
    return tuple({name_of(thing).casefold(): thing for thing in (*old, *new)}.values())
