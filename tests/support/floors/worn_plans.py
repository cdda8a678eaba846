"""Seeded pictures that are harder to trace than clean plans: hatched, hollow, skewed, lamplit, or dug out of rock."""

import math
from dataclasses import replace
from itertools import pairwise
from random import Random

import numpy as np
import shapely
from PySide6.QtCore import QBuffer, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF, QTransform
from scipy.ndimage import gaussian_filter, zoom

from desktop.canvas.frame import channels
from tests.support.floors.painted_plans import HEIGHT, PIXELS, WIDTH, PaintedPlan, draw_lines, painted


def worn(style, seed):
    return WORN_STYLES[style](seed)


def _hatched(seed):
    """A dungeon in pen and ink: a heavy outline, with hatching outside it and stairs and pillars inside."""
    rng, (image, painter) = Random(seed), _sheet("white")
    with painter:
        floor = _dungeon(rng)
        painter.setClipPath(_path(floor.buffer(0.7)))
        for x in np.arange(0, WIDTH, 0.4):
            for y in np.arange(0, HEIGHT, 0.4):
                way = np.array((math.cos(turn := rng.uniform(0, math.pi)), math.sin(turn)))
                middles = [np.add((x, y), step * way[::-1] * (1, -1)) for step in (-0.12, 0, 0.12)]
                draw_lines(painter, [(at - 0.2 * way, at + 0.2 * way) for at in middles], "black", 0.035)
        painter.setClipPath(_path(floor))
        painter.fillRect(QRectF(0, 0, WIDTH, HEIGHT), QColor("white"))
        _rule(painter, "#70000000", 0.02)
        _dress(painter, rng, floor, "black")
        painter.setClipping(False)
        draw_lines(painter, _edges(floor), "black", 0.14, Qt.PenCapStyle.SquareCap)
    return PaintedPlan(image, _edges(floor), [])


def _solid_blue(seed):
    """White rooms cut out of one flat colour, in which the grid is drawn too."""
    rng, (image, painter) = Random(seed), _sheet("#3b8fc4")
    with painter:
        painter.fillPath(_path(floor := _dungeon(rng)), QColor("white"))
        _rule(painter, "#3b8fc4", 0.04)
        _dress(painter, rng, floor, "#3b8fc4")
    return PaintedPlan(_compressed(image), _edges(floor), [])


def _hollow(seed):
    """An architect's plan: each wall is two thin lines, and each door a leaf with its swing."""
    plan, (image, painter) = painted("ink", seed), _sheet("white")
    with painter:
        _dress(painter, Random(seed), shapely.box(2, 2, 20, 16), "black")
        painter.setPen(QPen(QColor("black"), 0.04))
        painter.setBrush(QColor("white"))
        joined = shapely.line_merge(shapely.MultiLineString(plan.walls))
        painter.drawPath(_path(joined.buffer(0.13, cap_style="flat", join_style="mitre")))
        painter.setPen(QPen(QColor("black"), 0.02))
        for (x, y), _ in plan.doors:
            painter.drawArc(QRectF(x - 1, y - 1, 2, 2), 0, -90 * 16)
    return PaintedPlan(image, plan.walls, plan.doors)


def _skewed(seed):
    """A page laid crooked on the glass, specked with dust and saved as a poor JPEG."""
    rng, plan, (image, painter) = Random(seed), painted("scan", seed), _sheet("#d8d0ba")
    turn = QTransform().translate(WIDTH / 2, HEIGHT / 2).rotate(rng.choice((-1, 1)) * rng.uniform(0.7, 3))
    turn.translate(-WIDTH / 2, -HEIGHT / 2)
    with painter:
        painter.setTransform(turn, True)
        painter.drawImage(QRectF(0, 0, WIDTH, HEIGHT), plan.image)
        _dress(painter, rng, shapely.box(2, 2, 20, 16), "#3a342e")
        for _ in range(400):
            painter.fillRect(QRectF(rng.uniform(0, WIDTH), rng.uniform(0, HEIGHT), 0.07, 0.07), QColor("#3a342e"))
    walls, doors = ([tuple(turn.map(*end) for end in line) for line in lines] for lines in (plan.walls, plan.doors))
    return PaintedPlan(_compressed(image), walls, doors)


def _lamplit(seed):
    return by_lamplight(painted(("stone", "timber")[seed % 2], seed), seed)


def by_lamplight(plan, seed):
    """The same place at night, with pools of warm light painted in."""
    rng, image = Random(seed), plan.image.convertToFormat(QImage.Format.Format_RGB32).copy()
    y, x = np.ogrid[: image.height(), : image.width()]
    x, y = np.float32(x * plan.width / image.width()), np.float32(y * plan.height / image.height())
    lamps = [(rng.uniform(0, plan.width), rng.uniform(0, plan.height)) for _ in range(1 + int(x.max() * y.max() / 90))]
    glow = np.minimum(sum(np.exp(-((x - at[0]) ** 2) / 14) * np.exp(-((y - at[1]) ** 2) / 14) for at in lamps), 1)
    pixels = channels(image)[..., :3]
    for plane, (night, lamp) in enumerate(((0.6, 0.3), (0.5, 0.55), (0.45, 0.75))):
        pixels[..., plane] = np.minimum(pixels[..., plane] * (night + lamp * glow), 255)
    return replace(plan, image=_compressed(image))


def _cavern(seed):
    """Mottled earth in mottled rock, with a ragged edge that casts a shadow, and boulders."""
    rng, noise, (image, painter) = Random(seed), np.random.default_rng(seed), _sheet("black")
    stops = [(rng.uniform(4, WIDTH - 4), rng.uniform(4, HEIGHT - 4)) for _ in range(6)]
    passages = shapely.LineString(stops).buffer(0.9)
    bays = [shapely.Point(x + rng.gauss(0, 1), y + rng.gauss(0, 1)).buffer(rng.uniform(0.8, 1.7)) for x, y in stops * 5]
    floor = shapely.union_all([passages, *bays]).buffer(0.3).buffer(-0.3).simplify(0.08)
    floor = floor & shapely.box(0.5, 0.5, WIDTH - 0.5, HEIGHT - 0.5)
    with painter:
        painter.fillPath(_path(floor), QColor("white"))
    inside = channels(image)[..., :1] / np.float32(255)
    shade = np.clip(gaussian_filter(inside, (10, 10, 0)) * 1.2 - 0.1, 0, 1)
    earth, rock = np.multiply((84, 118, 140), _mottle(noise, 0.1)), np.multiply((62, 58, 56), _mottle(noise, 0.22))
    channels(image)[..., :3] = np.clip(inside * earth * shade + (1 - inside) * rock, 0, 255)
    with QPainter(image) as painter:
        painter.scale(PIXELS, PIXELS)
        painter.setPen(QPen(QColor("#201c18"), 0.03))
        painter.setBrush(QColor("#5a5650"))
        for x, y in _spots(rng, floor, 14):
            painter.drawEllipse(QPointF(x, y), rng.uniform(0.1, 0.3), rng.uniform(0.1, 0.3))
        _rule(painter, "#30000000", 0.02)
    return PaintedPlan(_compressed(image), _edges(floor), [])


def _two_weights(seed):
    """Heavy outer walls and lighter partitions, in the same ink."""
    plan, (image, painter) = painted("ink", seed), _sheet("#f4efe2")
    outside = shapely.MultiLineString(plan.walls).convex_hull.exterior.buffer(0.1) | shapely.box(19.9, 0, 26, 18)
    with painter:
        _rule(painter, "#40000000", 0.02)
        _dress(painter, Random(seed), shapely.box(2, 2, 20, 16), "black")
        for wall in plan.walls:
            width = 0.45 if outside.covers(shapely.LineString(wall)) else 0.2
            draw_lines(painter, [wall], "#151210", width, Qt.PenCapStyle.SquareCap)
    return PaintedPlan(image, plan.walls, plan.doors)


WORN_STYLES = {
    "hatched": _hatched,
    "solid blue": _solid_blue,
    "hollow": _hollow,
    "skewed scan": _skewed,
    "lamplit": _lamplit,
    "cavern": _cavern,
    "two weights": _two_weights,
}


def _sheet(colour):
    """A blank picture, and a painter on it that measures in squares."""
    image = QImage(WIDTH * PIXELS, HEIGHT * PIXELS, QImage.Format.Format_RGB32)
    image.fill(QColor(colour))
    painter = QPainter(image)
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    painter.scale(PIXELS, PIXELS)
    return image, painter


def _dungeon(rng):
    """Six rooms, one of them round, joined by passages a square wide."""
    middles = [(x + rng.randint(-1, 1), y) for x, y in ((5, 4), (13, 4), (21, 4), (21, 13), (13, 13), (5, 13))]
    rooms = [shapely.box(x - 2, y - 2, x + rng.randint(2, 3), y + rng.randint(2, 3)) for x, y in middles[1:]]
    way = [point for (x0, y0), (x1, y1) in pairwise(middles) for point in ((x0, y0), (x1, y0), (x1, y1))]
    passages = shapely.LineString(np.add(way, 0.5)).buffer(0.5, join_style="mitre")
    return shapely.union_all([*rooms, passages, shapely.Point(middles[0]).buffer(2.8, 6)]).simplify(0.01)


def _dress(painter, rng, floor, ink):
    """Stairs, pillars, tables and the numbers of rooms, none of which is a wall."""
    spots = _spots(rng, floor.buffer(-1.1), 9)
    for x, y in spots[:2]:
        draw_lines(painter, [((x - 0.5, y + up / 5), (x + 0.5, y + up / 5)) for up in range(-4, 5)], ink, 0.035)
    painter.setPen(QPen(QColor(ink), 0.04))
    for x, y in spots[2:4]:
        painter.drawRect(QRectF(x - 0.8, y - 0.4, 1.6, 0.8))
    for x, y in spots[4:6]:
        painter.fillPath(_path(shapely.Point(x, y).buffer(0.22)), QColor(ink))
    for x, y in spots[6:]:
        figure = [(x, y), (x + 0.3, y), (x + 0.3, y + 0.25), (x, y + 0.25), (x, y + 0.5), (x + 0.3, y + 0.5)]
        draw_lines(painter, pairwise(figure), ink, 0.07)


def _spots(rng, ground, count):
    tries = ((rng.uniform(0, WIDTH), rng.uniform(0, HEIGHT)) for _ in range(100 * count))
    return [at for at in tries if shapely.contains_xy(ground, *at)][:count]


def _rule(painter, colour, width):
    grid = [((x, 0), (x, HEIGHT)) for x in range(WIDTH)] + [((0, y), (WIDTH, y)) for y in range(HEIGHT)]
    draw_lines(painter, grid, colour, width)


def _mottle(noise, depth):
    layers = (zoom(noise.standard_normal((HEIGHT * n, WIDTH * n)), PIXELS / n, order=1) for n in (1, 5, 10))
    return 1 + depth * sum(layers)[..., None]


def _rings(shape):
    return [list(ring.coords) for ring in shapely.get_rings(shapely.get_parts(shape))]


def _edges(shape):
    return [side for ring in _rings(shape) for side in pairwise(ring)]


def _path(shape):
    path = QPainterPath()
    for ring in _rings(shape):
        path.addPolygon(QPolygonF([QPointF(*point) for point in ring]))
    return path


def _compressed(image):
    image.save(file := QBuffer(), "JPEG", 45)
    return QImage.fromData(file.data())
