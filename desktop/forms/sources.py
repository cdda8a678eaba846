"""Says where a table's numbers come from, without a mark on every cell."""

from collections import Counter
from collections.abc import Sequence

from rules.pages.forms import Entry, M, Table


def main_source(entries: Sequence[Entry]) -> str:
    """Returns the source that most of these entries cite, or an empty string if none cites one."""
    counted = Counter(entry.source for entry in entries if entry.source)
    return counted.most_common(1)[0][0] if counted else ""


def exceptions(table: Table[M]) -> list[str]:
    """Writes a line for each source of cells that differ from the rest of their row, naming their columns."""
    columns: dict[str, dict[str, None]] = {}
    for row in table.rows:
        for title, entry in zip(table.columns, row.entries, strict=False):
            if entry.source and entry.source != main_source(row.entries):
                columns.setdefault(entry.source, {})[title] = None
    return [f"Exceptions under {', '.join(titles)}: {source}." for source, titles in columns.items()]
