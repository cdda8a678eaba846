"""What lies over the fog and holds still under the pointer: drawings, shading and the lasting figures.

It is drawn once and kept in small squares. Most are clear or of one colour, and those take no memory.
"""

from dataclasses import dataclass, replace
from functools import lru_cache, reduce

import numpy as np
from PySide6.QtCore import QRect
from PySide6.QtGui import QImage

from desktop.canvas.art.roles import LASTING
from desktop.canvas.frame import Frame, blank, channels, paged, painting
from desktop.canvas.layers.captions import CaptionRequest
from desktop.canvas.layers.figures import TracedFigure, draw_heat, traced
from desktop.canvas.layers.lettering import draw_strokes
from desktop.canvas.sprite import Sprite
from maps.model.map import Floor
from rules.model.view import Figure, Heat, Line, Mark, Scene

_SIDE = 96
_NOTHING_WRITTEN = Floor()
_WITH_THE_GROUND = ("reach", "walk", "facing")
"""The roles that share the lowest sheet with drawings and shading. Any other role has a sheet of its own."""


@dataclass(frozen=True, eq=False)
class Overlay:
    """The drawn overlay, or one sheet of it, as sprites, with what it was made of and the captions that it asks for."""

    made_of: tuple[object, ...]
    sprites: list[Sprite]
    requests: list[CaptionRequest]


def lasts(figure: Figure) -> bool:
    """Whether a figure holds still under the pointer, and so belongs in the overlay."""
    return isinstance(figure, Heat) or (figure.role in LASTING and not isinstance(figure, Mark))


class OverlayLayer:
    """Draws the overlay in sheets, so that a new tracer does not draw the reach again, nor a new reach the zones."""

    def __init__(self) -> None:
        self._sheets: dict[object, Overlay] = {}
        self._whole = Overlay((), [], [])

    def overlay(self, scene: Scene, frame: Frame) -> Overlay:
        """A scene's overlay. It is the very same object for as long as nothing in it changes."""
        groups: dict[object, list[Figure]] = {"": []}
        for figure in filter(lasts, scene.figures):
            groups.setdefault(_sheet_for(figure), []).append(figure)
        bare = replace(scene, floor=_NOTHING_WRITTEN)
        self._sheets = {
            key: _sheet(bare if key else scene, frame, figures, self._sheets.get(key))
            for key, figures in groups.items()
        }
        if (sheets := tuple(self._sheets.values())) != self._whole.made_of:
            sprites = [sprite for sheet in sheets for sprite in sheet.sprites]
            self._whole = Overlay(sheets, sprites, [request for sheet in sheets for request in sheet.requests])
        return self._whole


def _sheet_for(figure: Figure) -> object:
    """Each figure of doors has a sheet to itself, for as long as it is the very same."""
    if isinstance(figure, Heat) or figure.role in _WITH_THE_GROUND:
        return ""
    return id(figure) if figure.role == "door" else figure.role


def _sheet(scene: Scene, frame: Frame, figures: list[Figure], old: Overlay | None) -> Overlay:
    floor, edge = scene.floor, (0.0, 0.0, scene.width, scene.height)
    # A line stops short of a token that stands on its end.
    ends = {point for figure in figures if isinstance(figure, Line) for point in figure.points}
    places = [(token.at, token.size) for token in scene.tokens if token.at in ends] if ends else []
    made_of = frame, figures, places, edge, floor.strokes
    if old and old.made_of == made_of:
        return old
    heats = [figure for figure in figures if isinstance(figure, Heat)]
    outlines = [
        traced(frame, figure, scene.tokens, edge if figure.role == "range" else None)
        for figure in figures
        if not isinstance(figure, Heat)
    ]
    box = reduce(QRect.united, (outline.box for outline in outlines), frame.rect if heats or floor.strokes else QRect())
    sprites = [] if box.isEmpty() else _cut_up(_drawn(scene, frame, box, heats, outlines), box)
    return Overlay(made_of, sprites, [outline.request for outline in outlines if outline.request])


def _drawn(scene: Scene, frame: Frame, box: QRect, heats: list[Heat], outlines: list[TracedFigure]) -> QImage:
    width, height = (side + -side % _SIDE for side in (box.width(), box.height()))
    image = paged(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    with painting(image) as painter:
        painter.translate(-box.topLeft())
        draw_strokes(painter, frame, scene.floor.strokes)
        for heat in heats:
            draw_heat(painter, frame, heat)
        for outline in outlines:
            outline.draw(painter)
    return image


def _cut_up(image: QImage, box: QRect) -> list[Sprite]:
    sprites = []
    for row, band in enumerate(channels(image).view(np.uint32).reshape(-1, _SIDE, image.width())):
        for column, most in enumerate(band.max(0).reshape(-1, _SIDE).max(1).tolist()):
            if most:
                left, top = column * _SIDE, row * _SIDE
                plain = band[0, left] == most and band[:, left : left + _SIDE].min() == most
                square = _plain(most) if plain else image.copy(left, top, _SIDE, _SIDE)
                sprites.append(Sprite(box.left() + left, box.top() + top, square))
    return sprites


@lru_cache(maxsize=32)
def _plain(pixel: int) -> QImage:
    image = blank(_SIDE, _SIDE)
    channels(image).view(np.uint32)[:] = pixel
    return image
