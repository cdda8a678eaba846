"""Writing that belongs to the floor: its labels, the GM's notes and drawings, and the heights of raised areas."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import shapely
from PySide6.QtGui import QPainter

from desktop.canvas.art.materials import SECRET
from desktop.canvas.frame import INK, Frame, pen, tint
from desktop.canvas.layers.captions import Caption, CaptionRequest
from maps.model.map import Label, Outline, Point, Stroke
from maps.model.shapes import polygon
from maps.queries import fog
from rules.model.view import Scene

_HEIGHT_INSET = 25
_BEYOND = 220
"""How far off the screen a label's middle may be while some of it shows."""
_FOLDED_NOTE = 18
_GAP = 6

Writing = tuple[Caption, Point]


def floor_labels(scene: Scene) -> list[Writing]:
    """The floor's labels and notes. On a display a note shows only its first words, beside its pin."""
    return [
        (_caption(label, scene.for_gm, not scene.open_notes), label.at)
        for label in scene.floor.labels
        if label.text.strip() and _may_be_read(scene, label.at)
    ]


def _caption(label: Label, for_gm: bool, folded: bool) -> Caption:
    if not (label.secret and for_gm):
        return Caption(label.text, size=14, opacity=0.55)
    if folded:
        return Caption(_first_words(label.text), SECRET, 10, bold=False, opacity=0.7)
    return Caption(label.text, SECRET, 12, bold=False, detail="GM only", opacity=1)


def _is_folded(caption: Caption) -> bool:
    return caption.edge == SECRET and not caption.detail


def _first_words(text: str) -> str:
    """The start of a note's first line, with a sign that there is more.

    >>> _first_words("Trap"), _first_words("What sleeps\\nwakes")
    ('Trap', 'What sleeps…')
    """
    first, *more = text.strip().splitlines()
    line = " ".join(first.split())
    if len(line) > _FOLDED_NOTE:
        return line[:_FOLDED_NOTE].rsplit(" ", 1)[0] + "…"
    return line + "…" if more else line


def heights(scene: Scene, frame: Frame) -> list[Writing]:
    """The height of each raised area. A picture shows the players that for itself."""
    if scene.floor.picture and not scene.for_gm:
        return []
    inset = _HEIGHT_INSET * frame.dot / frame.scale
    return [
        (Caption(f"+{area.height:g} m", size=10, opacity=0.5), corner)
        for area in scene.floor.areas
        if area.kind == "raised" and (corner := _corner(area.outline, inset)) and _may_be_read(scene, corner)
    ]


@lru_cache(maxsize=1024)
def _corner(outline: Outline, inset: float) -> Point | None:
    """A corner, since the middle is where people stand."""
    inner = polygon(outline).buffer(-inset)
    if inner.is_empty:
        return None
    x, y = min(shapely.get_coordinates(inner).tolist(), key=sum)
    return x, y


def _may_be_read(scene: Scene, at: Point) -> bool:
    """Writing lies over the fog, so the players get only what is on ground that they know."""
    known = scene.fog_view
    if scene.for_gm or known is None or fog.contains(known.remembered, at) or fog.contains(known.revealed, at):
        return True
    return any(shapely.intersects_xy(shape, *at) for shape in known.visible)


def requests_for(writing: Iterable[Writing], frame: Frame) -> Iterator[CaptionRequest]:
    for caption, at in writing:
        x, y = frame.pixel(at)
        if min(x, y, frame.width - x, frame.height - y) > -_BEYOND * frame.dot:
            yield CaptionRequest((caption,), x, y, _GAP * frame.dot, needed=False, centred=not _is_folded(caption))


def draw_strokes(painter: QPainter, frame: Frame, strokes: Iterable[Stroke]) -> None:
    for stroke in strokes:
        line = frame.polygon(stroke.points)
        for colour, width in ((tint(INK, 0.5), 6), (tint(stroke.colour, 1), 3.5)):
            painter.setPen(pen(colour, width * frame.dot))
            if len(set(stroke.points)) == 1:
                painter.drawPoints(line)
            else:
                painter.drawPolyline(line)
