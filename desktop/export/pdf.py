"""A floor to print at true scale, on sheets that overlap."""

from itertools import product

from PySide6.QtCore import QBuffer, QIODevice, QLineF, QMarginsF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPageLayout, QPageSize, QPainter, QPdfWriter

from desktop.base import theme
from desktop.canvas.camera import Camera
from desktop.canvas.frame import kept, pen, tint
from desktop.canvas.renderer import render_image
from desktop.export.exported_floor import ExportedFloor
from desktop.export.tiling import FOOT, MARGIN, OVERLAP, Part, Tiling, sheet_name, tiling
from maps.model import grid
from maps.model.map import Grid
from rules.engine.progress import Progress
from rules.model.view import Scene

_DOTS = 200
"""To the inch, for the page and for the pictures on it."""
_LETTERING = 2.0
_RULER = 3
_TICK = 0.14 * _DOTS
_FLAT = Qt.PenCapStyle.FlatCap
_SIZES = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}


def tiled_pdf(subject: ExportedFloor, progress: Progress) -> bytes:
    tiles = tiling(subject.map, subject.options.paper)
    progress(0, tiles.sheets)
    scene = subject.bare_scene(subject.options.view)
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(subject.saved.encounter.name)
    writer.setCreator("Enfilade")
    writer.setResolution(_DOTS)
    way = QPageLayout.Orientation.Landscape if tiles.paper[0] > tiles.paper[1] else QPageLayout.Orientation.Portrait
    writer.setPageLayout(QPageLayout(QPageSize(_SIZES[subject.options.paper]), way, QMarginsF()))
    with QPainter(writer) as painter:
        for done, (row, column) in enumerate(product(range(tiles.rows), range(tiles.columns))):
            if done:
                writer.newPage()
            shown = _draw_map(painter, subject, scene, tiles.part(column, row))
            _draw_grid(painter, shown, subject.map.grid, tiles.part(column, row))
            _mark_overlaps(painter, shown, tiles, column, row)
            _draw_foot(painter, subject, tiles, column, row)
            progress(done + 1, tiles.sheets)
    return bytes(buffer.data().data())


def _draw_map(painter: QPainter, subject: ExportedFloor, scene: Scene, part: Part) -> QRectF:
    left, top, width, height = part
    size = QSize(max(1, round(width * _DOTS)), max(1, round(height * _DOTS)))
    scale = _DOTS / scene.grid.cell
    centre = (left * _DOTS + size.width() / 2) / scale, (top * _DOTS + size.height() / 2) / scale
    shown = QRectF(MARGIN * _DOTS, MARGIN * _DOTS, size.width(), size.height())
    painter.drawImage(shown, render_image(scene, Camera(centre, scale), size, subject.pictures, text_scale=_LETTERING))
    return shown


def _draw_grid(painter: QPainter, shown: QRectF, on: Grid, part: Part) -> None:
    """Far stronger than on a screen, where it would be too faint for a home printer."""
    left, top, width, height = (inches * on.cell for inches in part)
    segments = (grid.lines(on, (left, top, left + width, top + height)) - (left, top, left, top)) * _DOTS / on.cell
    with kept(painter):
        painter.setClipRect(shown)
        painter.translate(shown.topLeft())
        for colour, dots in ((tint("white", 0.25), 5), (tint("black", 0.75), 2)):
            painter.setPen(pen(colour, dots, cap=_FLAT))
            painter.drawLines([QLineF(*segment) for segment in segments.tolist()])


def _mark_overlaps(painter: QPainter, shown: QRectF, tiles: Tiling, column: int, row: int) -> None:
    """Ticks in the margin, and dashes between them, where the cut edge of the next sheet is to lie."""
    x, y = shown.right() - OVERLAP * _DOTS, shown.bottom() - OVERLAP * _DOTS
    joins = []
    if column + 1 < tiles.columns:
        joins.append(QLineF(x, shown.top() - _TICK, x, shown.bottom() + _TICK))
    if row + 1 < tiles.rows:
        joins.append(QLineF(shown.left() - _TICK, y, shown.right() + _TICK, y))
    for join in joins:
        painter.setPen(pen("black", 2, cap=_FLAT))
        painter.drawLine(join)
        painter.setPen(pen("white", 2, (14, 14), _FLAT))
        painter.drawLine(QLineF(join.pointAt(_TICK / join.length()), join.pointAt(1 - _TICK / join.length())))


def _draw_foot(painter: QPainter, subject: ExportedFloor, tiles: Tiling, column: int, row: int) -> None:
    left, top = MARGIN * _DOTS, (tiles.paper[1] - MARGIN - FOOT + 0.17) * _DOTS
    ruler = (tiles.paper[0] - MARGIN - _RULER) * _DOTS
    covers = []
    if column + 1 < tiles.columns:
        covers.append(f"{sheet_name(column + 1, row)} at the right")
    if row + 1 < tiles.rows:
        covers.append(f"{sheet_name(column, row + 1)} below")
    lines = [
        f"{subject.saved.encounter.name}: {subject.floor.name}",
        f"{tiles.columns} across, {tiles.rows} down. One inch is {subject.map.grid.cell:g} m.",
        f"Trim and lay on the dashes: {', '.join(covers)}." if covers else "",
    ]
    painter.setPen(QColor("black"))
    painter.setFont(theme.font(52, bold=True))
    painter.drawText(QRectF(left, top, 190, 86), Qt.AlignmentFlag.AlignVCenter, sheet_name(column, row))
    painter.setFont(theme.font(21))
    room = ruler - left - 190
    for number, line in enumerate(lines):
        fitted = painter.fontMetrics().elidedText(" ".join(line.split()), Qt.TextElideMode.ElideRight, int(room))
        painter.drawText(int(left + 170), int(top + 24 + 28 * number), fitted)
    _draw_ruler(painter, ruler, top + 36)


def _draw_ruler(painter: QPainter, left: float, y: float) -> None:
    """Inches above the line and centimetres below."""
    painter.setPen(pen("black", 2, cap=_FLAT))
    painter.drawLine(QLineF(left, y, left + _RULER * _DOTS, y))
    for quarter in range(4 * _RULER + 1):
        x = left + quarter * _DOTS / 4
        painter.drawLine(QLineF(x, y, x, y - (10 if quarter % 4 else 28)))
    for centimetre in range(int(_RULER * 2.54) + 1):
        x = left + centimetre * _DOTS / 2.54
        painter.drawLine(QLineF(x, y, x, y + 16))
    painter.drawText(int(left), int(y + 44), f"Print at 100%: this is {_RULER} inches, {_RULER * 2.54:g} cm.")
