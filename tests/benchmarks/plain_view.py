"""A scene drawn plainly in QGraphicsView: an item for each thing, and Qt's own choice of what to repaint.

It is spared remembered ground, the tokens' art, and keeping labels off one another.
"""

import numpy as np
import shapely
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QTransform
from PySide6.QtWidgets import QFrame, QGraphicsItem, QGraphicsScene, QGraphicsView

from desktop.canvas.frame import path_of, polygon_of
from maps import grid
from maps.fog import polygons_in
from rules.view import Ring, Shape


def _pen(colour, width):
    pen = QPen(QColor(colour), width)
    pen.setCosmetic(True)
    return pen


def _outline(shape):
    path = QPainterPath()
    for polygon in polygons_in([shape]):
        path.addPath(path_of(polygon))
    return path


class PlainView(QGraphicsView):
    def __init__(self, shown, picture, camera, size):
        super().__init__()
        self._items, self._ground = QGraphicsScene(self), shapely.box(0, 0, shown.width, shown.height)
        self._add_floor(shown, picture)
        self._fog = self._items.addPath(QPainterPath(), Qt.PenStyle.NoPen, QColor(0, 0, 0, 85 if shown.for_gm else 255))
        self.show_veil(shown.veil)
        self._add_figures(shown.figures)
        self._path, self._metres = self._items.addPath(QPainterPath(), _pen("white", 3)), self._label("", (0, 0))
        for token in shown.tokens:
            self._items.addEllipse(
                token.at[0] - 0.4, token.at[1] - 0.4, 0.8, 0.8, _pen("black", 1), QColor(token.colour)
            )
            self._label(token.name, token.at)
        self.setScene(self._items)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.resize(size)
        self.scale(camera.scale, camera.scale)
        self.show()
        self.centerOn(*camera.centre)

    def show_veil(self, veil):
        self._fog.setPath(_outline(self._ground - shapely.union_all(veil.visible)))

    def show_path(self, points):
        line, path = shapely.LineString(points), QPainterPath()
        path.addPolygon(polygon_of(shapely.get_coordinates(line)))
        self._path.setPath(path)
        self._metres.setText(f"{line.length:.1f} m")
        self._metres.setPos(*points[-1])

    def _add_floor(self, shown, picture):
        item = self._items.addPixmap(picture)
        item.setTransformationMode(Qt.TransformationMode.SmoothTransformation)
        item.setTransform(QTransform.fromScale(shown.width / picture.width(), shown.height / picture.height()))
        for line in np.reshape(grid.lines(shown.grid, self._ground.bounds), (-1, 4)).tolist():
            self._items.addLine(*line, _pen("#40000000", 1))
        for wall in shown.floor.walls:
            if shown.for_gm or wall.door:
                self._items.addLine(*wall.a, *wall.b, _pen("orange" if wall.door else "white", 2))

    def _add_figures(self, figures):
        for figure in figures:
            if isinstance(figure, Ring):
                (x, y), radius = figure.centre, figure.radius
                self._items.addEllipse(QRectF(x - radius, y - radius, 2 * radius, 2 * radius), _pen("white", 1))
            elif isinstance(figure, Shape):
                fill = QColor(0, 0, 0, 0) if figure.role == "table" else QColor(100, 200, 255, 25)
                self._items.addPath(_outline(figure.shape), _pen("skyblue", 1.4), fill)

    def _label(self, text, at):
        label = self._items.addSimpleText(text)
        label.setBrush(QColor("white"))
        label.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)
        label.setPos(*at)
        return label
