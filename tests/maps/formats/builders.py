"""Small files of each format."""

import base64
import io
import json

import openpyxl
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage

from maps.formats import read_map
from rules.roster.sheets import read_sheets


def picture(width=40, height=30, kind="png", quality=-1, alpha=255):
    image = QImage(width, height, QImage.Format.Format_ARGB32)
    image.fill(alpha << 24 | 0x336699)
    buffer = QBuffer()
    assert image.save(buffer, kind, quality)
    return bytes(buffer.data().data())


def line(*points):
    return [{"x": x, "y": y} for x, y in points]


def portal(*points, closed=True):
    return {"position": {"x": 99, "y": 99}, "rotation": 1, "bounds": line(*points), "closed": closed}


def uvtt(**changes):
    """8 x 6 squares, cropped out of a larger map at 2, 1."""
    return {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 2, "y": 1}, "map_size": {"x": 8, "y": 6}, "pixels_per_grid": 5},
        "line_of_sight": [line((3, 2), (6, 2), (6, 4))],
        "portals": [portal((6, 4), (6, 5)), portal((3, 2), (3, 3), closed=False)],
        "image": base64.b64encode(picture()).decode(),
    } | changes


def old_scene(**changes):
    """20 x 10 m, with its corner at 500, 300 on the canvas."""
    scene = {"name": "Dock", "width": 2000, "height": 1000, "grid": 100, "gridDistance": 1, "gridUnits": "m"}
    return scene | {"walls": [wall(sense=1, move=1)]} | changes


def new_scene(grid=None, **changes):
    grid = {"type": 1, "size": 100, "distance": 1, "units": "m"} | (grid or {})
    scene = {"name": "Dock", "width": 2000, "height": 1000, "padding": 0.25, "grid": grid}
    return scene | {"walls": [wall(sight=20, move=20)]} | changes


def wall(**fields):
    return {"c": [600, 500, 900, 500]} | fields


def tower(**changes):
    """Three levels within one outer wall, not in order of height, with two flights of stairs."""
    corners = [(100, 100), (900, 100), (900, 500), (100, 500)]
    levels = [("c", "Roof", 6), ("a", "Yard", 0), ("b", "Loft", 3)]

    def flight(x, y, *joined):
        shape = {"type": "rectangle", "x": x, "y": y, "width": 100, "height": 100}
        return {"levels": joined, "shapes": [shape], "behaviors": [{"type": "changeLevel"}]}

    return new_scene(
        padding=0,
        walls=[wall(c=[*a, *b], sight=20, move=20) for a, b in zip(corners, [*corners[1:], corners[0]], strict=True)],
        levels=[{"_id": key, "name": name, "elevation": {"bottom": low, "top": low + 3}} for key, name, low in levels],
        regions=[flight(400, 200, "a", "b"), flight(700, 300, "b", "c")],
        **{"initialLevel": "a"} | changes,
    )


def band(bottom, top):
    return wall(flags={"wall-height": {"bottom": bottom, "top": top}})


def read(folder, document, name="map.json", **options):
    path = folder / name
    path.write_bytes(document if isinstance(document, bytes) else json.dumps(document).encode())
    return read_map(path, **options)


def ends(imported, floor=0):
    return [(wall.a, wall.b) for wall in imported.map.floors[floor].walls]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def read_cells(path):
    """The first worksheet that has anything on it."""
    return next(iter(read_sheets(path).values()))
