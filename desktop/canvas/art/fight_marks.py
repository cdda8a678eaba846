"""What a fight leaves on the ground: scorch, rubble, glass, blood and bullet holes."""

import math
from collections.abc import Sequence
from functools import lru_cache
from random import Random

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from desktop.canvas.art.clouds import billows, coloured, from_middle
from desktop.canvas.art.materials import LOOKS
from desktop.canvas.frame import INK, Frame, kept, pen, shape_of, tint
from rules.model.marks import FightMark

REACH = 1.5
"""No part of a mark lies further from its middle than so many of its radii."""
_SIDE = 128
_SQUARE = QRectF(-1, -1, 2, 2)
_BLOOD = "#560a0e"


def draw_fight_marks(painter: QPainter, frame: Frame, marks: Sequence[FightMark]) -> None:
    """Draws marks in an order that does not depend on when they were made."""
    kinds = {"scorch": _scorch, "blood": _blood, "rubble": _rubble, "glass": _glass, "hole": _hole}
    for mark in sorted(marks, key=lambda mark: (list(kinds).index(mark.kind), mark.at, mark.radius)):
        luck = Random(f"{mark.at}")
        with kept(painter):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.translate(*frame.pixel(mark.at))
            painter.rotate((luck.uniform(0, 360) if mark.facing is None else mark.facing) + 90 * frame.turns)
            painter.scale(mark.radius * frame.scale, mark.radius * frame.scale)
            kinds[mark.kind](painter, mark, luck)


def _scorch(painter: QPainter, mark: FightMark, luck: Random) -> None:
    painter.drawImage(QRectF(-1.3, -1.3, 2.6, 2.6), _soot(luck.randrange(3)))
    for _ in range(26):
        painter.setBrush(tint(luck.choice(("#050404", "#8a8178")), 0.6))
        _chunk(painter, luck, luck.uniform(0.1, 1), luck.uniform(0.012, 0.035), 4)


def _blood(painter: QPainter, mark: FightMark, luck: Random) -> None:
    thrown = mark.facing is not None
    painter.drawImage(QRectF(-1, -0.5, 1.35, 1) if thrown else _SQUARE, _stain(luck.randrange(4)))
    painter.setBrush(tint(_BLOOD, 0.85))
    for _ in range(16 if thrown else 9):
        far, size = luck.uniform(0.7, 2 if thrown else 1.1), luck.uniform(0.025, 0.075)
        with kept(painter):
            painter.translate(-0.7 * thrown, 0)
            painter.rotate(luck.triangular(-32, 32) if thrown else luck.uniform(0, 360))
            painter.drawEllipse(QPointF(far, 0), size * (2.2 if thrown else 1), size * (1 if thrown else 0.8))


def _rubble(painter: QPainter, mark: FightMark, luck: Random) -> None:
    colour = QColor(LOOKS[mark.material or "brick"].colour)
    with kept(painter):
        painter.setOpacity(0.42)
        painter.drawImage(_SQUARE, _dust(colour.name(), luck.randrange(3)))
    splintered = mark.material in ("wood", "heavy_wood", "tree")
    painter.setPen(pen(tint(INK, 0.75), 0.016 / mark.radius))
    for _ in range(round(22 * mark.radius)):
        far = luck.random()
        painter.setBrush(colour.darker(luck.randint(95, 165)))
        size = luck.uniform(0.05, 0.17) * (1.2 - 0.7 * far) / mark.radius
        _chunk(painter, luck, 0.85 * far, size, 5, 2.4 if splintered else 1)


def _glass(painter: QPainter, mark: FightMark, luck: Random) -> None:
    painter.setPen(pen(tint("#16323d", 0.5), 0.008 / mark.radius))
    for _ in range(24):
        far = luck.random()
        painter.setBrush(tint(luck.choice(("#ffffff", "#bfeaf7", "#8fd0e6")), luck.uniform(0.55, 0.95)))
        _chunk(painter, luck, 0.9 * far, luck.uniform(0.03, 0.1) * (1.2 - 0.7 * far) / mark.radius, 3, 1.4)


def _hole(painter: QPainter, mark: FightMark, luck: Random) -> None:
    """A dark pit in a pale chip. In the ground it is drawn out into a graze."""
    if mark.material is None and mark.facing is not None:
        painter.scale(1.4, 0.75)
    painter.drawImage(_SQUARE, _dust("#0c0a08", luck.randrange(3)))
    for colour, radius in ((tint("#efe8da", 0.8), 0.62), (QColor("#0a0908"), 0.33)):
        painter.setBrush(colour)
        spokes = [(math.tau * step / 12, radius * luck.uniform(0.55 + 0.3 * (step % 2), 1)) for step in range(12)]
        painter.drawPolygon(shape_of(*((far * math.cos(turn), far * math.sin(turn)) for turn, far in spokes)))


def _chunk(painter: QPainter, luck: Random, far: float, size: float, corners: int, long: float = 1.0) -> None:
    with kept(painter):
        painter.rotate(luck.uniform(0, 360))
        painter.translate(far, 0)
        painter.rotate(luck.uniform(0, 360))
        turns = [math.tau * (corner + luck.uniform(-0.3, 0.3)) / corners for corner in range(corners)]
        painter.drawPolygon(
            shape_of(*((size * long * math.cos(turn), size / long**0.7 * math.sin(turn)) for turn in turns))
        )


@lru_cache(maxsize=4)
def _soot(seed: int) -> QImage:
    """Black in the middle, and thrown out in rays."""
    across, apart = np.linspace(-1, 1, 2 * _SIDE), from_middle(2 * _SIDE)
    turns, luck = np.arctan2(across[:, None], across), np.random.default_rng(seed)
    rays = (
        sum(
            np.interp(turns, np.linspace(-np.pi, np.pi, count, endpoint=False), luck.random(count), period=math.tau)
            for count in (23, 90)
        )
        / 2
    )
    reach = 0.45 + 0.55 * rays
    opacity = ((reach - apart) / reach * 1.9).clip(0, 1) * (0.66 + 0.26 * billows(2 * _SIDE, seed, 9))
    return coloured(QColor("#0b0908"), np.asarray(opacity, np.float32))


@lru_cache(maxsize=4)
def _stain(seed: int) -> QImage:
    depth = 0.42 + 0.5 * billows(_SIDE, seed, 4) - from_middle(_SIDE)
    return coloured(QColor(_BLOOD), (depth * 30).clip(0, 1) * (0.72 + 0.6 * depth).clip(0, 0.92))


@lru_cache(maxsize=64)
def _dust(colour: str, seed: int) -> QImage:
    return coloured(QColor(colour), ((1 - from_middle(_SIDE)) * 1.3 * billows(_SIDE, seed)).clip(0, 1))
