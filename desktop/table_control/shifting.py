"""What moving the table means for the miniatures."""

from desktop.table.profile import Profile
from maps.base.words import plural
from maps.model.map import Grid, Point


def shift_in_words(grid: Grid, move: Point, profile: Profile) -> str:
    """Tells the players how to shift the miniatures when the table moves, or is empty if they stay.

    The miniatures go the opposite way to the table's rectangle. Left and up are as the labels are read.
    """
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
