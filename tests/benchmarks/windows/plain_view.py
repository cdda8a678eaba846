"""A scene drawn plainly in QGraphicsView: an item for each thing, and Qt's own choice of what to repaint.

It draws what Enfilade draws. The tokens, names and remembered ground are handed to it as ready-made pictures.
"""

import numpy as np
import shapely
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QPainter, QPainterPath, QPixmap, QTransform
from PySide6.QtWidgets import QFrame, QGraphicsItem, QGraphicsScene, QGraphicsView

from desktop.canvas.art.roles import STYLES
from desktop.canvas.frame import INK, Frame, blank, channels, path_of, pen, polygon_of, tint
from desktop.canvas.layers.tokens import TokenLayer
from maps.model import grid
from maps.queries import fog
from rules.model.view import Ring, ShapeFigure

_UNMOVED = QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations


def fog_path(shown, fog_view):
    return _outline(shapely.box(0, 0, shown.width, shown.height) - shapely.union_all(fog_view.visible))


def _outline(shape):
    path = QPainterPath()
    for polygon in fog.polygons_in([shape]):
        path.addPath(path_of(polygon))
    return path


def _shade(shown):
    """Black, and less so where the ground is remembered."""
    memory = shown.fog_view.remembered
    columns, rows = (np.arange(round(side / memory.pixel)) for side in (shown.width, shown.height))
    image = blank(len(columns), len(rows))
    channels(image)[..., 3] = np.where(fog.cutting(memory, columns, rows), 0.55, 1) * (84 if shown.for_gm else 255)
    brush = QBrush(image)
    brush.setTransform(QTransform.fromScale(memory.pixel, memory.pixel))
    return brush


class PlainView(QGraphicsView):
    def __init__(self, shown, picture, pictures, camera, size, dot=1.0, over=()):
        super().__init__()
        self._items, self._dot = QGraphicsScene(self), dot
        self._add_floor(shown, picture)
        self._fog = self._items.addPath(fog_path(shown, shown.fog_view), Qt.PenStyle.NoPen, _shade(shown))
        self._add_figures(shown.figures)
        self._path = self._items.addPath(QPainterPath(), self._pen("white", 3))
        frame = Frame.seen_by(camera, size, 1.0, 0, dot)
        tokens = TokenLayer(pictures).placed(frame, shown, ())
        for sprite in (*tokens.sprites, *tokens.names, *over):
            item = self._items.addPixmap(QPixmap.fromImage(sprite.image))
            item.setFlag(_UNMOVED)
            item.setPos(*camera.to_map(sprite.box.topLeft().toPointF(), size))
        self._metres = self._items.addSimpleText("")
        self._metres.setBrush(Qt.GlobalColor.white)
        self._metres.setFlag(_UNMOVED)
        self.setScene(self._items)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.resize(size)
        self.scale(camera.scale, camera.scale)
        self.show()
        self.centerOn(*camera.centre)

    def show_fog(self, path):
        self._fog.setPath(path)

    def show_path(self, points):
        line, path = shapely.LineString(points), QPainterPath()
        path.addPolygon(polygon_of(shapely.get_coordinates(line)))
        self._path.setPath(path)
        self._metres.setText(f"{line.length:.1f} m")
        self._metres.setPos(*points[-1])

    def _pen(self, colour, width, dashes=()):
        width *= self._dot
        made = pen(colour, 1 if width < 1.25 else width, [dash * self._dot for dash in dashes], Qt.PenCapStyle.FlatCap)
        made.setCosmetic(True)
        return made

    def _add_floor(self, shown, picture):
        item = self._items.addPixmap(picture)
        item.setTransformationMode(Qt.TransformationMode.SmoothTransformation)
        item.setTransform(QTransform.fromScale(shown.width / picture.width(), shown.height / picture.height()))
        for line in np.reshape(grid.lines(shown.grid, (0, 0, shown.width, shown.height)), (-1, 4)).tolist():
            self._items.addLine(*line, self._pen("#40000000", 1 / self._dot))
        for wall in shown.floor.walls:
            if shown.for_gm or wall.door:
                self._items.addLine(*wall.a, *wall.b, self._pen("orange" if wall.door else "white", 2))

    def _add_figures(self, figures):
        for figure in figures:
            style = STYLES[figure.role]
            stroke = self._pen(style.colour, style.width, style.dashes)
            if isinstance(figure, Ring):
                (x, y), radius = figure.centre, figure.radius
                self._items.addEllipse(QRectF(x - radius, y - radius, 2 * radius, 2 * radius), stroke)
            elif isinstance(figure, ShapeFigure):
                if style.width > 1.2:
                    self._items.addPath(_outline(figure.shape), self._pen(tint(INK, 0.5), style.width + 2))
                fill = tint(style.colour, style.fill) if style.fill else QBrush()
                self._items.addPath(_outline(figure.shape), stroke, fill)
