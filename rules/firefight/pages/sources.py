"""The entries of a rules page, each marked with where its number comes from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from typing import Any, Generic

from maps.base.words import in_words
from rules.dice.asking import Option
from rules.firefight.model.house_rules import BANDS
from rules.pages.fields import entries_of
from rules.pages.forms import Entry, Group, M, Path, Row, Shortcut, Table, value_at
from rules.pages.rulebook import Rulebook


def worded(keys: Iterable[str]) -> tuple[Option, ...]:
    """Options for these keys, each labelled with its own words."""
    return tuple(Option(key, in_words(key)) for key in keys)


@dataclass(frozen=True)
class Sources(Generic[M]):
    """An edition's default numbers, and the words for each mark that its data files use."""

    book: Rulebook[M]
    marks: Mapping[str, str]

    def sourced(self, rules: M, entries: Iterable[Entry]) -> list[Entry]:
        """These entries, each marked with where its number comes from."""

        def source(path: Path) -> str:
            stock = value_at(self.book.defaults, path)
            if stock is None:
                return "Your own"
            mark = self.marks[self.book.source(path)]
            return mark if value_at(rules, path) == stock else f"Your own, in place of: {mark}"

        return [replace(cell, source=source(cell.path)) if cell.path else cell for cell in entries]

    def section(self, rules: M, key: str, title: str, note: str = "") -> Group[M]:
        """One part of the rules as a group of entries, with the labels that its fields carry."""
        return Group(title, self.sourced(rules, entries_of(type(getattr(rules, key)), (key,))), note)

    def by_band(self, rules: M, key: str, title: str, note: str = "") -> Table[M]:
        """One part of the rules as a table, with a column for each range band."""
        columns, rows = [band.capitalize() for band in BANDS], []
        for row in entries_of(type(getattr(rules, key)), (key,)):
            entries = (Entry((*row.path, band), column) for band, column in enumerate(columns))
            rows.append(Row(row.label, self.sourced(rules, entries)))
        return Table(title, columns, rows, note)

    def additions(self, rules: M, key: str, new: Any) -> list[Shortcut[M]]:
        """What can be added to a list of gear: something new, and whatever has been struck from the stock list."""
        stock = getattr(self.book.defaults, key)
        things = {"": new} | {name: thing for name, thing in stock.items() if name not in getattr(rules, key)}
        return [Shortcut(thing.name, partial(_with_new, key, thing, name)) for name, thing in things.items()]


def _with_new(key: str, thing: object, name: str, rules: M) -> M:
    listed = getattr(rules, key)
    free = name or next(own for number in count(1) if (own := f"own_{number}") not in listed)
    return rules.but(**{key: {**listed, free: thing}})
