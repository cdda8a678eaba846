"""Writing that belongs to the floor: its labels, the GM's notes and drawings, and the heights of raised areas."""

from collections.abc import Iterable, Iterator

import shapely
from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from desktop.canvas.captions import Caption, pill
from desktop.canvas.frame import INK, Frame, pen, tint
from desktop.canvas.materials import SECRET
from desktop.canvas.stamp import Stamp
from maps.model import Area, Label, Stroke
from maps.shapes import polygon
from rules.view import Scene

_HEIGHT_INSET = 25


def draw_heights(painter: QPainter, frame: Frame, areas: Iterable[Area]) -> None:
    for area in areas:
        inner = polygon(area.outline).buffer(-_HEIGHT_INSET * frame.dot / frame.scale)
        if not inner.is_empty:
            # In a corner, since the middle is where people stand.
            x, y = min(shapely.get_coordinates(inner).tolist(), key=sum)
            caption = Caption(f"+{area.height:g} m", size=10, opacity=0.5)
            painter.drawImage(*Stamp.centred(*frame.pixel((x, y)), pill(caption, frame.dot, frame.label_turns)))


def label_stamps(frame: Frame, labels: Iterable[Label], for_gm: bool) -> Iterator[Stamp]:
    for label in labels:
        if label.text.strip():
            note = Caption(label.text, edge=SECRET, size=12, bold=False, detail="GM only")
            caption = note if label.secret and for_gm else Caption(label.text, size=14, opacity=0.55)
            yield Stamp.centred(*frame.pixel(label.at), pill(caption, frame.dot, frame.label_turns))


def writing_in(scene: Scene, frame: Frame) -> list[QRect]:
    """What rings and names keep off. Nothing for the players, to whom a gap in the dark would tell something."""
    return [each.box for each in label_stamps(frame, scene.floor.labels, for_gm=True)] if scene.for_gm else []


def draw_strokes(painter: QPainter, frame: Frame, strokes: Iterable[Stroke]) -> None:
    for stroke in strokes:
        line = frame.polygon(stroke.points)
        for colour, width in ((tint(INK, 0.5), 6), (tint(stroke.colour, 1), 3.5)):
            painter.setPen(pen(colour, width * frame.dot))
            if len(set(stroke.points)) == 1:
                painter.drawPoints(line)
            else:
                painter.drawPolyline(line)
