"""The walls of the floor below, drawn faintly over the floor in view."""

from collections.abc import Iterator

import shapely

from desktop.editor.editor_context import EditorContext
from maps.base.caching import by_identity
from maps.model.map import Wall
from rules.model.view import Figure, ShapeFigure


def ghost_figures(editor: EditorContext) -> Iterator[Figure]:
    if (below := editor.ghost) and below.walls:
        yield _ghost_of(below.walls)


@by_identity(2)
def _ghost_of(walls: tuple[Wall, ...]) -> Figure:
    return ShapeFigure("ghost", shapely.line_merge(shapely.MultiLineString([(wall.a, wall.b) for wall in walls])))
