"""How a map at an inch a cell is shared out over sheets of paper. Lengths here are in inches."""

import math
from dataclasses import dataclass
from typing import TypeAlias

from desktop.export.options import Paper
from maps.base.errors import Refusal
from maps.model.map import Map

Part: TypeAlias = tuple[float, float, float, float]
"""The left, top, width and height of what one sheet shows."""

PAPERS: dict[Paper, tuple[float, float]] = {"a4": (210 / 25.4, 297 / 25.4), "letter": (8.5, 11.0)}
MARGIN = 0.4
"""Home printers cannot reach the edge."""
FOOT = 0.6
OVERLAP = 0.25
MOST_SHEETS = 400


@dataclass(frozen=True)
class Tiling:
    """The sheets of paper that a map takes, and the part of it on each."""

    width: float
    height: float
    """Of the whole map."""
    paper: tuple[float, float]

    @property
    def step(self) -> tuple[int, int]:
        """The distance from one sheet to the next, in whole cells so that the joins follow the grid."""
        across, down = (side - 2 * MARGIN - OVERLAP for side in self.paper)
        return math.floor(across), math.floor(down - FOOT)

    @property
    def columns(self) -> int:
        return max(1, math.ceil((self.width - OVERLAP) / self.step[0]))

    @property
    def rows(self) -> int:
        return max(1, math.ceil((self.height - OVERLAP) / self.step[1]))

    @property
    def sheets(self) -> int:
        return self.columns * self.rows

    def part(self, column: int, row: int) -> Part:
        across, down = self.step
        left, top = column * across, row * down
        return left, top, min(across + OVERLAP, self.width - left), min(down + OVERLAP, self.height - top)


def tiling(on: Map, paper: Paper) -> Tiling:
    """Shares a map out over sheets, with the paper whichever way round takes fewer."""
    short, long = PAPERS[paper]
    ways = [Tiling(on.width / on.grid.cell, on.height / on.grid.cell, way) for way in ((short, long), (long, short))]
    best = min(ways, key=lambda way: way.sheets)
    if best.sheets > MOST_SHEETS:
        raise Refusal(f"at an inch a square this map takes {best.sheets:,} sheets, and the most is {MOST_SHEETS}.")
    return best


def sheet_name(column: int, row: int) -> str:
    """Names a sheet as a spreadsheet names a cell: A1 is top left, and AA follows Z."""
    letters = ""
    while column >= 0:
        column, letter = column // 26 - 1, column % 26
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row + 1}"
