"""Props that are about to be placed, drawn faintly over the GM's map."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from desktop.canvas.art.floor.props import draw_canopies, draw_prop, has_art
from desktop.canvas.frame import Frame, smooth
from desktop.canvas.map_view import MapView
from desktop.canvas.pictures import Pictures
from maps.model.map import Prop, Thing

_MOST = 100


class PropPreview(QWidget):
    """A clear widget over the map that shows props before they are put down."""

    def __init__(self, view: MapView, pictures: Pictures) -> None:
        super().__init__(view)
        self._pictures = pictures
        self.props: list[Prop] = []
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def show_props(self, things: Iterable[Thing] = ()) -> None:
        self.props = [thing for thing in things if isinstance(thing, Prop) and has_art(thing)][:_MOST]
        self.setGeometry(self._view.rect())
        self.lower()
        self.setVisible(bool(self.props))
        self.update()

    @property
    def _view(self) -> MapView:
        view = self.parent()
        assert isinstance(view, MapView)
        return view

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio = self.devicePixelRatioF()
        frame = Frame.seen_by(self._view.camera, self._view.size(), ratio, 0, 1.0)
        with QPainter(self) as painter:
            smooth(painter)
            painter.scale(1 / ratio, 1 / ratio)
            painter.setOpacity(0.7)
            images = self._pictures.of_props(self.props, frame.scale)
            for prop in self.props:
                draw_prop(painter, frame, prop, images)
            draw_canopies(painter, frame, self.props)
