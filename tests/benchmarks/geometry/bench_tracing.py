"""Finding walls from one stroke, on pictures whose walls are known and withheld.

The pictures are painted here. ENFILADE_MAPS may name a folder of Universal VTT files to try as well.
"""

import base64
import json
import math
import os
import time
from itertools import pairwise
from pathlib import Path
from statistics import median

import shapely
from PySide6.QtGui import QImage

from maps.tracing.proposal import WallStroke, proposed
from maps.tracing.tracer import likeness
from tests.support.floors.painted_plans import STYLES, PaintedPlan, f1, painted, raster_and_stroke
from tests.support.floors.worn_plans import WORN_STYLES, by_lamplight, worn

STROKES = 5


def jobs():
    yield from _report("painted", {f"{style} {seed}": painted(style, seed) for style in STYLES for seed in (1, 2)})
    yield from _report("worn", {f"{style} {seed}": worn(style, seed) for style in WORN_STYLES for seed in (1, 2)})
    if folder := os.environ.get("ENFILADE_MAPS"):
        plans = {path.stem: plan for path in sorted(Path(folder).glob("*.dd2vtt")) if (plan := _authored(path))}
        yield from _report("authored", plans)
        yield from _report("lamplit authored", {f"{name}, lit": by_lamplight(plans[name], 1) for name in plans})


def _report(kind, plans):
    rows = []
    for name, plan in plans.items():
        tries = [_try(plan, seed) for seed in range(STROKES)]
        rows += tries
        yield _line(name, tries)
    yield _line(f"all {kind} pictures", rows)


def _try(plan, seed):
    raster, stroke = raster_and_stroke(plan, seed)
    start = time.process_time()
    walls = proposed(raster, [WallStroke.along_a_wall(raster, likeness(raster, stroke))]).walls
    seconds = time.process_time() - start
    return f1([(wall.a, wall.b) for wall in walls], plan.walls), len(walls) / len(plan.walls), seconds


def _line(name, tries):
    scores, pieces, seconds = zip(*tries, strict=True)
    return (
        f"{name:<34}F1 {min(scores):.2f} worst, {median(scores):.2f} median, {max(scores):.2f} best; "
        f"at most {max(pieces):.1f}x the author's segments and {max(seconds):.1f} s"
    )


def _authored(path):
    """The picture of a Universal VTT file and the walls that lie on it, or None if it lacks either."""
    data = json.loads(path.read_text(encoding="utf-8"))
    origin, size = (data["resolution"][key] for key in ("map_origin", "map_size"))
    lines = [[(at["x"] - origin["x"], at["y"] - origin["y"]) for at in line] for line in data["line_of_sight"]]
    pieces = [shapely.LineString(ends) for line in lines for ends in pairwise(line) if math.dist(*ends)]
    inside = (shapely.clip_by_rect(piece, -0.01, -0.01, size["x"] + 0.01, size["y"] + 0.01) for piece in pieces)
    walls = [tuple(piece.coords) for piece in inside if piece.length]
    if not walls or not data.get("image"):
        return None
    return PaintedPlan(QImage.fromData(base64.b64decode(data["image"])), walls, [], size["x"], size["y"])
