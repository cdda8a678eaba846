"""Seeded pictures of buildings whose walls are known, in the ways in which GMs' maps are drawn."""

import math
from dataclasses import dataclass
from itertools import pairwise
from random import Random

import numpy as np
import shapely
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF
from scipy.ndimage import gaussian_filter

from desktop.canvas.frame import channels
from desktop.editor.wall_tracing.pixels import raster_of
from maps.model.map import Grid, Picture

STYLES = ("ink", "thick ink", "pen", "scan", "blueprint", "stone", "timber", "dark rock")
PIXELS = 50
WIDTH, HEIGHT = 26, 18


@dataclass(frozen=True)
class PaintedPlan:
    """A picture, and its walls and doors in squares."""

    image: QImage
    walls: list
    doors: list
    width: int = WIDTH
    height: int = HEIGHT


def painted(style, seed):
    rng = Random(seed)
    image = QImage(WIDTH * PIXELS, HEIGHT * PIXELS, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(PIXELS, PIXELS)
        walls, doors = _cave(painter, rng) if style == "dark rock" else _building(painter, rng, style)
    _weather(image, seed, scanned=style == "scan")
    return PaintedPlan(image, walls, doors)


def _rooms(rng, box, walls, doors):
    """Parts a box again and again, leaving a doorway in each new wall."""
    left, top, right, bottom = box
    upright = right - left > bottom - top
    low, high, start, stop = (left, right, top, bottom) if upright else (top, bottom, left, right)
    if high - low < 7:
        return [box]
    cut, door = rng.randint(low + 3, high - 3), rng.randint(start + 1, stop - 2)
    line = [(cut, along) if upright else (along, cut) for along in (start, door, door + 1, stop)]
    walls += [tuple(line[:2]), tuple(line[2:])]
    doors.append(tuple(line[1:3]))
    halves = (
        [(left, top, cut, bottom), (cut, top, right, bottom)]
        if upright
        else [(left, top, right, cut), (left, cut, right, bottom)]
    )
    return [room for half in halves for room in _rooms(rng, half, walls, doors)]


def _building(painter, rng, style):
    apse = [(20 + 4 * math.sin(math.radians(turn)), 9 - 4 * math.cos(math.radians(turn))) for turn in range(0, 181, 15)]
    walls = list(pairwise([(2, 8), (2, 2), (20, 2), *apse, (20, 16), (2, 16), (2, 9)]))
    doors = [((2, 8), (2, 9))]
    rooms = _rooms(rng, (2, 2, 20, 16), walls, doors)
    in_colour = style in ("stone", "timber")
    paper, ink = {"blueprint": ("#1d3f78", "#e8f0ff"), "scan": ("#e6dcc3", "#3a342e")}.get(
        style, ("#fbfaf6", "#101010")
    )
    painter.fillRect(QRectF(0, 0, WIDTH, HEIGHT), QColor("#6f9450" if in_colour else paper))
    for left, top, right, bottom in rooms:
        if in_colour:
            floor = rng.choice(["#a9825a", "#b9b2a2", "#7d3b3b", "#8b6b48", "#55707a"])
            painter.fillRect(QRectF(left, top, right - left, bottom - top), QColor(floor))
            draw_lines(
                painter, [((left, y / 3), (right, y / 3)) for y in range(3 * top, 3 * bottom)], "#50000000", 0.02
            )
        _furnish(painter, rng, QRectF(left + 0.7, top + 0.7, right - left - 1.4, bottom - top - 1.4), ink, in_colour)
    grid = [((x, 0), (x, HEIGHT)) for x in range(WIDTH)] + [((0, y), (WIDTH, y)) for y in range(HEIGHT)]
    draw_lines(painter, grid, "#40" + ink[1:], 0.025)
    draw_lines(painter, doors, "#c08a3e" if in_colour else "#70" + ink[1:], 0.1 if in_colour else 0.03)
    if in_colour:
        _masonry(painter, rng, walls, "#77756f" if style == "stone" else "#4e3620")
    else:
        draw_lines(painter, walls, ink, {"thick ink": 0.55, "pen": 0.08}.get(style, 0.2), Qt.PenCapStyle.RoundCap)
    return walls, doors


def _furnish(painter, rng, inside, ink, in_colour):
    painter.setPen(QPen(QColor(ink), 0.03))
    for _ in range(2):
        painter.setBrush(QColor(rng.choice(["#5a3d25", "#8a8a86", "#335577"])) if in_colour else Qt.BrushStyle.NoBrush)
        x, y = (
            inside.left() + rng.random() * (inside.width() - 1.4),
            inside.top() + rng.random() * (inside.height() - 0.8),
        )
        painter.drawRect(QRectF(x, y, 1.4, 0.8))


def _masonry(painter, rng, walls, colour):
    draw_lines(painter, walls, "#30000000", 0.55)
    draw_lines(painter, walls, "#141210", 0.32, Qt.PenCapStyle.SquareCap)
    for a, b in walls:
        joints = np.linspace(a, b, 1 + math.ceil(math.dist(a, b) / 0.45))
        for start, stop in pairwise(joints):
            block = (start + 0.04 * (stop - start), stop)
            draw_lines(painter, [block], QColor(colour).lighter(rng.randint(85, 120)), rng.uniform(0.19, 0.25))


def _cave(painter, rng):
    """Pale caverns in solid black, so that a wall is the border between the two."""
    stops = [(rng.uniform(4, WIDTH - 4), rng.uniform(4, HEIGHT - 4)) for _ in range(5)]
    caverns = [shapely.Point(stop).buffer(rng.uniform(2, 3.2), 3) for stop in stops]
    cave = shapely.union_all([*caverns, shapely.LineString(stops).buffer(0.8, 2)])
    rings = [list(ring.coords) for ring in (cave.exterior, *cave.interiors)]
    painter.fillRect(QRectF(0, 0, WIDTH, HEIGHT), QColor("#15130f"))
    painter.setPen(Qt.PenStyle.NoPen)
    for number, ring in enumerate(rings):
        painter.setBrush(QColor("#15130f" if number else "#cdbf9f"))
        painter.drawPolygon(QPolygonF([QPointF(*point) for point in ring]))
    return [side for ring in rings for side in pairwise(ring)], []


def draw_lines(painter, lines, colour, width, cap=Qt.PenCapStyle.FlatCap):
    painter.setPen(QPen(QColor(colour), width, Qt.PenStyle.SolidLine, cap))
    painter.drawLines([QLineF(*a, *b) for a, b in lines])


def _weather(image, seed, scanned):
    """Adds grain. A scan is also blurred, and darker towards one side."""
    pixels = channels(image)[..., :3]
    values = pixels.astype(np.float32)
    if scanned:
        values = gaussian_filter(values, (1.5, 1.5, 0)) * np.linspace(1, 0.7, image.width(), dtype=np.float32)[:, None]
    grain = np.random.default_rng(seed).standard_normal((*values.shape[:2], 1), np.float32)
    pixels[:] = np.clip(values + grain * (14 if scanned else 4), 0, 255)


def raster_and_stroke(plan, seed=0):
    """The plan as a map of 1 m squares, and a stroke along one of its walls as a hand would draw it."""
    raster = raster_of(plan.image, Picture(name="plan", width=plan.width, height=plan.height), Grid())
    rng = Random(seed)
    a, b = np.array(rng.choice(sorted(plan.walls, key=lambda wall: -math.dist(*wall))[:4]), float)
    half = min(2, 0.4 * math.dist(a, b)) * (b - a) / math.dist(a, b)
    ends = ((a + b) / 2 + side * half + (rng.uniform(-0.1, 0.1), rng.uniform(-0.1, 0.1)) for side in (-1, 1))
    return raster, tuple(tuple(end) for end in ends)


def f1(found, true, within=0.25):
    """The harmonic mean of the shares, by length, of the found walls that are true and of the true that are found."""
    if not found:
        return 0.0
    one, other = (shapely.union_all(shapely.linestrings(np.array(lines, float))) for lines in (found, true))
    precision, recall = (a.intersection(b.buffer(within)).length / a.length for a, b in ((one, other), (other, one)))
    return 2 * precision * recall / (precision + recall or 1)
