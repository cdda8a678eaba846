"""How much Enfilade takes. Each limit is well above what GMs bring; past it the refusal comes before the work."""

from pathlib import Path

from maps.base.errors import FileProblem

MEGABYTE = 1_000_000

FILE_BYTES = 500 * MEGABYTE
UNPACKED_BYTES = 1_000 * MEGABYTE
JSON_BYTES = 200 * MEGABYTE
"""For the text in an encounter's file."""
NESTING = 100
JSON_VALUES = 10_000_000
PIXELS = 270_000_000
WALLS = 250_000
FLOORS = 100
OPEN_FLOORS = 8
"""One above another with no whole slab between them, so that sight and fire pass."""
LAMPS = 1_000
"""On one floor."""
COMBATANTS = 2_000
ENCOUNTERS = 500
"""In one campaign."""
DICE = 100
"""In one expression."""
DIE_SIDES = 1_000

SHEET_BYTES = 30 * MEGABYTE
"""For a spreadsheet, packed or unpacked."""
SHEET_ROWS = 50_000
SHEET_COLUMNS = 200
SHEET_CELLS = 2_000_000


def check(file: Path | str, count: int, limit: int, what: str) -> None:
    """Refuses a file that holds too many of something, such as "walls"."""
    if count > limit:
        raise FileProblem(file, f"it has more than {limit:,} {what}, which is the most that Enfilade takes.")


def check_size(file: Path | str, size: int, limit: int, verb: str = "is") -> None:
    """Refuses a file that is, or "unpacks to", too many bytes."""
    if size > limit:
        raise FileProblem(file, f"it {verb} more than {limit / MEGABYTE:,g} MB, which is the most that Enfilade takes.")


def check_format(file: Path | str, version: int, newest: int) -> None:
    if version > newest:
        raise FileProblem(file, f"it is in format {version}, from a newer Enfilade; this one reads up to {newest}.")
