"""Writing that belongs to the floor: its labels, the GM's notes, and the heights of raised areas."""

import shapely
from PySide6.QtGui import QImage, QPainter

from desktop.canvas.captions import Caption, pill
from desktop.canvas.floor_tile import Setting
from desktop.canvas.frame import Frame
from maps.model import Floor, Point

_NOTE = "#c792ff"
_ROOM_FOR_A_HEIGHT = 50


def draw_lettering(painter: QPainter, frame: Frame, floor: Floor, setting: Setting) -> None:
    for area in floor.areas:
        if area.kind == "raised" and (setting.for_gm or not setting.picture):
            inner = shapely.Polygon(area.outline).buffer(-_ROOM_FOR_A_HEIGHT * frame.dot / frame.scale / 2)
            if not inner.is_empty:
                # In a corner, since the middle is where people stand.
                x, y = min(shapely.get_coordinates(inner).tolist(), key=sum)
                caption = Caption(f"+{area.height:g} m", size=10, opacity=0.5)
                _centre(painter, frame, (x, y), pill(caption, frame.dot, frame.label_turns))
    for label in floor.labels:
        if label.text.strip():
            note = Caption(label.text, edge=_NOTE, size=12, bold=False, detail="GM only")
            caption = note if label.secret and setting.for_gm else Caption(label.text, size=14, opacity=0.55)
            _centre(painter, frame, label.at, pill(caption, frame.dot, frame.label_turns))


def _centre(painter: QPainter, frame: Frame, at: Point, image: QImage) -> None:
    x, y = frame.pixel(at)
    painter.drawImage(round(x - image.width() / 2), round(y - image.height() / 2), image)
