"""What can be asked of an export."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

View: TypeAlias = Literal["table", "gm"]
Paper: TypeAlias = Literal["a4", "letter"]


@dataclass(frozen=True)
class ExportOptions:
    """Whose view to export, of which floor, and how large."""

    view: View = "table"
    size: tuple[int, int] | None = None
    """Of a PNG, in pixels. None is the whole map in its own shape, or with a diagonal 1920 × 1080."""
    fog: bool = True
    """For a PNG. A print or a Universal VTT file is the bare map, with no fog and nobody on it."""
    diagonal: float | None = None
    """In inches: the PNG is then what a table display of that size shows."""
    floor: int | None = None
    """Its id. None is the floor that the table shows."""
    paper: Paper = "a4"
