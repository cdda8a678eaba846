"""Draws one square of a floor: all that lies still, from the ground up."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from desktop.base import theme
from desktop.canvas.art.fight_marks import draw_fight_marks
from desktop.canvas.art.fire import draw_fires
from desktop.canvas.art.floor import areas, props, walls
from desktop.canvas.art.floor.doors import draw_doors
from desktop.canvas.art.floor.textures import texture_brush
from desktop.canvas.art.soft import softened
from desktop.canvas.frame import INK, Frame, kept, paged, painting, pen, tint
from maps.model import grid
from maps.model.map import Area, Grid, Picture, Prop, Stairs, Wall
from rules.model.marks import FightMark

_CLOSEST_GRID = 7
_LINES_A_CELL, _WIDEST_LINE = 45, 3
_SMALLEST_DETAILED = 10
"""Pixels a metre below which shadows and joints cannot be made out."""


@dataclass(frozen=True)
class TileSetting:
    """What is the same in every tile."""

    width: float
    height: float
    grid: Grid
    ground: str
    for_gm: bool
    picture: Picture | None
    """None also while the picture is missing or not yet decoded: the floor is then drawn as if it had none."""
    image_key: int
    image: QImage | None = field(compare=False)
    prop_image_keys: tuple[int, ...]
    prop_images: Mapping[str, QImage] = field(compare=False)
    """The pictures of the GM's own props, by name."""


@dataclass(frozen=True)
class Contents:
    """The things that reach into a tile."""

    areas: tuple[Area, ...]
    stairs: tuple[Stairs, ...]
    props: tuple[Prop, ...]
    walls: tuple[Wall, ...]
    marks: tuple[FightMark, ...]


def floor_tile(frame: Frame, setting: TileSetting, contents: Contents) -> QImage:
    image = paged(frame.width, frame.height, QImage.Format.Format_RGB32)
    image.fill(theme.BACKDROP if setting.for_gm else "#000000")
    with painting(image) as painter:
        _draw_ground(painter, frame, setting)
        with kept(painter):
            painter.setClipRect(_on_the_map(frame, setting))
            _draw_areas(painter, frame, setting, contents)
            draw_fight_marks(painter, frame, [mark for mark in contents.marks if not _is_in_a_thing(mark)])
            _draw_grid(painter, frame, setting)
        _draw_built(painter, frame, setting, contents)
        if fires := [area for area in contents.areas if area.kind == "fire"]:
            draw_fires(painter, frame, fires)
        if smoke := [area for area in contents.areas if area.kind == "smoke"]:
            areas.draw_smoke(painter, frame, smoke, areas.enlargement(setting.grid))
    return image


def _on_the_map(frame: Frame, setting: TileSetting) -> QRect:
    whole = frame.transform.mapRect(QRectF(0, 0, setting.width, setting.height))
    return whole.intersected(QRectF(0, 0, frame.width, frame.height)).toRect()


def _draw_ground(painter: QPainter, frame: Frame, setting: TileSetting) -> None:
    if setting.picture and setting.image:
        with kept(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setTransform(frame.transform)
            painter.drawImage(QRectF(*setting.picture.at, setting.picture.width, setting.picture.height), setting.image)
    elif not (part := _on_the_map(frame, setting)).isEmpty():
        painter.fillRect(part, texture_brush(setting.ground, frame, areas.enlargement(setting.grid)))


def _draw_areas(painter: QPainter, frame: Frame, setting: TileSetting, contents: Contents) -> None:
    unit = areas.enlargement(setting.grid)
    flat = [area for area in contents.areas if area.kind in ("ground", "terrain")]
    raised = sorted((area for area in contents.areas if area.kind == "raised"), key=lambda area: area.height)
    for area in flat + raised:
        if area.kind == "ground":
            areas.draw_ground(painter, frame, area, unit)
        elif setting.picture:
            if setting.for_gm:
                areas.mark_area(painter, frame, area)
        elif area.kind == "terrain":
            areas.draw_terrain(painter, frame, area, unit)
            areas.draw_scatter(painter, frame, area, unit, flat[flat.index(area) + 1 :])
        else:
            areas.draw_raised(painter, frame, area, unit)


def _draw_grid(painter: QPainter, frame: Frame, setting: TileSetting) -> None:
    cell = setting.grid.cell * frame.scale / frame.dot
    x0, y0, x1, y1 = frame.bounds(2 * _WIDEST_LINE * frame.dot)
    box = max(x0, 0), max(y0, 0), min(x1, setting.width), min(y1, setting.height)
    if cell < _CLOSEST_GRID or box[0] >= box[2] or box[1] >= box[3]:
        return
    lines = frame.lines(grid.lines(setting.grid, box))
    # The players count squares from across a table, and on paper.
    strength = min(1, cell / 30) * (1 if setting.for_gm else 1.9)
    width = max(1, int(frame.dot), 0 if setting.for_gm else round(min(cell / _LINES_A_CELL, _WIDEST_LINE) * frame.dot))
    with kept(painter):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, setting.grid.kind != "square")
        # A dark line beside a light one shows on any ground.
        for colour in (tint(INK, 0.4 * strength), tint("#ffffff", 0.15 * strength)):
            painter.setPen(pen(colour, width, cap=Qt.PenCapStyle.FlatCap))
            painter.drawLines(lines)
            painter.translate(width, width)


def _draw_built(painter: QPainter, frame: Frame, setting: TileSetting, contents: Contents) -> None:
    drawn = setting.picture is None
    runs = (
        walls.runs_of(contents.walls, joined=frame.scale > _SMALLEST_DETAILED or not setting.for_gm)
        if drawn or setting.for_gm
        else {}
    )
    solid = sorted((prop for prop in contents.props if drawn or props.has_art(prop)), key=_stacking)
    for stairs in contents.stairs if drawn or setting.for_gm else ():
        with kept(painter):
            painter.setOpacity(1 if drawn else 0.5)
            areas.draw_stairs(painter, frame, stairs)
    if frame.scale > _SMALLEST_DETAILED and (solid or (drawn and runs)):
        with softened(painter, frame, 0.11, 0.55) as shadows:
            props.cast_shadows(shadows, frame, solid)
            walls.cast_shadows(shadows, frame, runs if drawn else {})
    for prop in solid:
        props.draw_prop(painter, frame, prop, setting.prop_images)
    if drawn:
        walls.draw_walls(painter, frame, runs)
    elif setting.for_gm:
        walls.mark_walls(painter, frame, runs)
        for prop in contents.props:
            if not props.has_art(prop):
                props.mark_prop(painter, frame, prop)
    draw_doors(painter, frame, contents.walls, setting.for_gm)
    draw_fight_marks(painter, frame, list(filter(_is_in_a_thing, contents.marks)))
    _draw_wall_marks(painter, frame, setting, contents)
    props.draw_canopies(painter, frame, solid)


def _is_in_a_thing(mark: FightMark) -> bool:
    return mark.kind == "hole" and mark.material is not None


def _draw_wall_marks(painter: QPainter, frame: Frame, setting: TileSetting, contents: Contents) -> None:
    for wall in contents.walls:
        if wall.damage > 0 and wall.door != "open":
            middle = (wall.a[0] + wall.b[0]) / 2, (wall.a[1] + wall.b[1]) / 2
            props.draw_cracks(painter, frame, middle, 0.18, wall.damage)
    if setting.for_gm:
        walls.mark_one_way(painter, frame, contents.walls)


def _stacking(prop: Prop) -> tuple[float, object]:
    return prop.height, prop.outline
