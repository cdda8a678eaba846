"""How one display is set up, and the sizes that follow from that."""

import math
from typing import Annotated, Literal, TypeAlias

from pydantic import Field, field_validator
from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QTransform

from desktop.canvas.camera import Camera
from desktop.canvas.frame import shape_of
from maps.base.frozen import Frozen
from maps.model.map import Point
from rules.model.view import Scene

INCH = 25.4
WIDTHS = (50.0, 10_000.0)
FIGURE_METRES = 2.0
"""What a miniature's height stands for."""

Millimetres: TypeAlias = Annotated[float, Field(gt=0, le=WIDTHS[1])]
Margin: TypeAlias = Annotated[float, Field(ge=0, le=WIDTHS[1])]
Corners: TypeAlias = tuple[Point, Point, Point, Point]
SQUARE_ON: Corners = ((0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0))

_LEAST_TURN = 0.02
_MOST_MARGIN = 0.4
_FIT_MARGIN = 0.02
_BASE_OF_FIGURE = 0.8


def uncrossed(corners: Corners) -> bool:
    """Whether the outline turns clockwise at every corner."""
    triples = ((corners[i - 2], corners[i - 1], corners[i]) for i in range(4))
    return all((b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]) > _LEAST_TURN for a, b, c in triples)


def width_of(diagonal: float, size: QSize) -> float:
    """The width in millimetres of a display whose diagonal is so many inches."""
    return diagonal * INCH * size.width() / math.hypot(size.width(), size.height())


class SeatPlace(Frozen):
    """Where a player sits. It goes by the character's name, so it serves in every encounter."""

    name: str
    turns: Annotated[int, Field(ge=0, le=3)]
    """Quarter turns of its writing, which give its edge: bottom, left, top or right."""
    along: Annotated[float, Field(ge=0, le=1)]
    """The share of that edge from the display's left or top."""


class Profile(Frozen):
    """A display's measurements, scale and keystone.

    Every size that its methods take or give is in the display's own pixels, whatever the system's scaling.
    """

    width: Millimetres = 950.0
    """Of the picture as it lies on the table, margins included."""
    height: Millimetres | None = None
    """Only counts under keystone, which changes the picture's proportions."""
    scale_by: Literal["square", "figure", "fit"] = "square"
    square: Millimetres = INCH
    figure: Millimetres = 32.0
    margins: tuple[Margin, Margin, Margin, Margin] = (0.0, 0.0, 0.0, 0.0)
    """Left, top, right and bottom."""
    turns: Annotated[int, Field(ge=0, le=3)] = 0
    label_turns: Annotated[int, Field(ge=0, le=3)] = 0
    corners: Corners = SQUARE_ON
    """Where the picture's corners go, clockwise from the top left, as shares of the display."""
    brightness: Annotated[float, Field(ge=0.1, le=1)] = 1.0
    seats: tuple[SeatPlace, ...] = ()
    inset: bool = True
    """A corner shows the other floor when the party is on two."""

    @field_validator("corners")
    @classmethod
    def _not_crossed(cls, corners: Corners) -> Corners:
        if not uncrossed(corners):
            raise ValueError("the corners cross")
        return corners

    def pitch(self, size: QSize) -> float:
        """Pixels a millimetre."""
        return size.width() / self.width

    def flat(self, size: QSize) -> QSize:
        """The picture before keystone."""
        if self.corners == SQUARE_ON or self.height is None:
            return size
        return QSize(size.width(), min(max(1, round(self.height * self.pitch(size))), 2 * size.width()))

    def inside(self, size: QSize) -> QRect:
        """The part of the flat picture that is inside the margins."""
        flat = self.flat(size)
        sides = (flat.width(), flat.height()) * 2
        left, top, right, bottom = (
            int(min(margin * self.pitch(size) + 0.5, _MOST_MARGIN * side))
            for margin, side in zip(self.margins, sides, strict=True)
        )
        return QRect(left, top, flat.width() - left - right, flat.height() - top - bottom)

    def keystone(self, size: QSize) -> QTransform:
        """The transform from the flat picture to the display."""
        flat, warp = self.flat(size), QTransform()
        if self.corners != SQUARE_ON:
            before = shape_of(*((x * flat.width(), y * flat.height()) for x, y in SQUARE_ON))
            after = shape_of(*((x * size.width(), y * size.height()) for x, y in self.corners))
            QTransform.quadToQuad(before, after, warp)
        return warp

    def millimetres_a_metre(self, cell: float) -> float:
        return self.figure / FIGURE_METRES if self.scale_by == "figure" else self.square / cell

    def base(self, cell: float) -> float:
        """The metres of the map that a miniature's base covers."""
        millimetres = _BASE_OF_FIGURE * self.figure if self.scale_by == "figure" else min(self.square, INCH)
        return millimetres / self.millimetres_a_metre(cell)

    def scale(self, size: QSize, cell: float) -> float:
        """Pixels a metre of the map."""
        return self.millimetres_a_metre(cell) * self.pitch(size)

    def span(self, size: QSize, cell: float) -> tuple[float, float]:
        """The metres of the map that fit, along the map's own axes."""
        inside, scale = self.inside(size), self.scale(size, cell)
        across, down = inside.width() / scale, inside.height() / scale
        return (down, across) if self.turns % 2 else (across, down)

    def camera(self, size: QSize, scene: Scene, centre: Point | None) -> Camera:
        """The camera for a scene on this display. With no centre, it shows the whole map."""
        if centre is None or self.scale_by == "fit":
            room = self.inside(size).size()
            return Camera.fitting(scene.width, scene.height, room, _FIT_MARGIN * room.height(), self.turns)
        return Camera(centre, self.scale(size, scene.grid.cell), self.turns)
