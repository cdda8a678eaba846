"""Moving the table by whole squares, and what that means for the miniatures."""

from desktop.table.profile import Profile
from maps.grid import snap_centre
from maps.model import Grid, Point
from maps.words import plural


def whole_squares(grid: Grid, move: Point) -> Point:
    """The nearest move that leaves the grid where it was on the table."""
    grid = grid.but(kind="square") if grid.kind == "none" else grid
    x, y = snap_centre(grid, (0.0, 0.0))
    to_x, to_y = snap_centre(grid, (x + move[0], y + move[1]))
    return to_x - x, to_y - y


def shift_in_words(grid: Grid, move: Point, profile: Profile) -> str:
    """The miniatures go the opposite way to the table's rectangle. Left and up are as the labels are read."""
    x, y = -move[0], -move[1]
    for _ in range((profile.turns - profile.label_turns) % 4):
        x, y = -y, x

    def far(metres: float) -> str:
        if grid.kind != "square":
            return f"{metres * profile.millimetres_a_metre(grid.cell) / 10:.1f} cm"
        return plural(round(metres / grid.cell), "square")

    ways = ((x, "right" if x > 0 else "left"), (y, "down" if y > 0 else "up"))
    parts = [f"{far(abs(metres))} {way}" for metres, way in ways if abs(metres) > grid.cell / 100]
    return f"Shift the miniatures {' and '.join(parts)}." if parts else ""
