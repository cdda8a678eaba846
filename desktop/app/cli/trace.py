"""The --trace option: the walls of a map's picture, found from strokes along them."""

from collections.abc import Sequence
from dataclasses import replace

from desktop.canvas.pictures import Pictures
from desktop.editor.wall_tracing.pixels import raster_of
from maps.base.errors import FileProblem, Refusal
from maps.base.words import plural
from maps.editing import edits
from maps.formats.pictures import size_of
from maps.model.map import Point
from maps.tracing.proposal import WallStroke, proposed
from maps.tracing.raster import raster_size
from maps.tracing.tracer import likeness
from rules.saving.saves import Saved

Stroke = tuple[float, float, float, float]
"""Its two ends, in the picture's pixels."""


def with_traced_walls(saved: Saved, strokes: Sequence[Stroke], file: str) -> Saved:
    """Adds to the first floor the walls that look like those under the strokes, and doors in their gaps."""
    on = saved.encounter.map
    floor = on.floors[0]
    if (picture := floor.picture) is None or picture.name not in saved.pictures:
        raise FileProblem(file, "it has no picture to find walls in.")
    width, height = size_of(content := saved.pictures[picture.name], file)

    def in_metres(x: float, y: float) -> Point:
        if not (0 <= x <= width and 0 <= y <= height):
            raise Refusal(f"{x:g},{y:g} is off the picture, which is {width} by {height} pixels.")
        return picture.at[0] + x / width * picture.width, picture.at[1] + y / height * picture.height

    decoded = Pictures()
    decoded.add(picture.name, content)
    decoded.wait()
    if (image := decoded.image(picture.name, 2 * raster_size(picture, on.grid)[0])) is None:
        raise FileProblem(file, "the picture is damaged or cut off.")
    try:
        ends = [(in_metres(*stroke[:2]), in_metres(*stroke[2:])) for stroke in strokes]
        raster = raster_of(image, picture, on.grid)
        clues = [WallStroke.along_a_wall(raster, likeness(raster, stroke)) for stroke in ends]
        found = proposed(raster, clues, floor.walls)
    except Refusal as refusal:
        raise FileProblem(file, str(refusal)) from refusal
    traced = on.with_floor(edits.add(floor, [*found.walls, *found.doors]))
    notice = f"Found {plural(len(found.walls), 'wall')} and {plural(len(found.doors), 'door')} in the picture."
    return replace(saved, encounter=saved.encounter.but(map=traced), notices=(*saved.notices, notice))
