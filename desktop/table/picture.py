"""Makes the picture that a display shows."""

from dataclasses import dataclass, replace
from statistics import fmean

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QPainter

from desktop.canvas.frame import painting, tint
from desktop.canvas.pictures import Pictures
from desktop.canvas.renderer import Renderer
from desktop.table.banners import draw_banners
from desktop.table.edge_arrows import draw_edge_arrows
from desktop.table.pattern import draw_pattern
from desktop.table.profile import SQUARE_ON, Profile, width_of
from maps.grid import snap_corner
from maps.model import Point
from rules.framing import Framing
from rules.view import Scene

_SMALLEST_DOT = 0.8
_DOTS_DOWN = 960
"""Lettering is sized as if the display were this many pixels high."""


@dataclass(frozen=True)
class Showing:
    scene: Scene
    centre: Point | None
    """None fits the whole map."""
    notice: str = ""


class Composer:
    """Each window has its own, since a renderer keeps what it drew last."""

    def __init__(self, pictures: Pictures) -> None:
        self._renderer = Renderer(pictures)

    def image(self, showing: Showing | None, profile: Profile, size: QSize) -> QImage:
        """With nothing to show, the test pattern."""
        inside = profile.inside(size)
        dot = max(_SMALLEST_DOT, min(size.width(), size.height()) / _DOTS_DOWN)
        flat = QImage(inside.size(), QImage.Format.Format_RGB32)
        if showing:
            camera = profile.camera(size, showing.scene, showing.centre)
            with QPainter(flat) as painter:
                self._renderer.paint(
                    painter, _under_miniatures(showing, profile), camera, flat.size(), profile.label_turns, dot
                )
        with painting(flat) as painter:
            if showing:
                draw_banners(painter, showing.scene, showing.notice, flat.size(), profile.label_turns, dot)
                draw_edge_arrows(painter, showing.scene.tokens, camera, flat.size(), profile.label_turns, dot)
            else:
                draw_pattern(painter, profile, profile.pitch(size), flat.size(), dot)
            if profile.brightness < 1:
                painter.fillRect(flat.rect(), tint("#000000", 1 - profile.brightness))
        if flat.size() == size and profile.corners == SQUARE_ON:
            return flat
        # Drawn flat and then warped, since a perspective transform on the painter loses the holes in the fog.
        whole = QImage(size, QImage.Format.Format_RGB32)
        whole.fill(Qt.GlobalColor.black)
        with painting(whole) as painter:
            painter.setTransform(profile.keystone(size))
            painter.drawImage(inside.topLeft(), flat)
        return whole


def _under_miniatures(showing: Showing, profile: Profile) -> Scene:
    """No token is smaller than a real base, which would cover its rings and its facing."""
    scene = showing.scene
    if showing.centre is None or profile.scale_by == "fit":
        return scene
    base = profile.base(scene.grid.cell)
    return replace(scene, tokens=tuple(replace(token, size=max(token.size, base)) for token in scene.tokens))


def centre_on(scene: Scene, span: tuple[float, float], points: list[Point]) -> Point:
    """A place for the table that holds these points if it can, and wastes no room beyond the map's edge."""

    def along(axis: int, side: float) -> float:
        values = [point[axis] for point in points] or [side / 2]
        middle = (min(values) + max(values)) / 2 if max(values) - min(values) < span[axis] else fmean(values)
        return side / 2 if span[axis] >= side else min(max(middle, span[axis] / 2), side - span[axis] / 2)

    return snap_corner(scene.grid, (along(0, scene.width), along(1, scene.height)))


def first_centre(scene: Scene, profile: Profile, size: QSize) -> Point:
    """It holds every token if it can, and at least the one whose go it is."""
    span = profile.span(size, scene.grid.cell)
    centre = centre_on(scene, span, [token.at for token in scene.tokens])
    acting = [token.at for token in scene.tokens if token.acting]
    held = all(abs(at[axis] - centre[axis]) < span[axis] / 2 for at in acting for axis in (0, 1))
    return centre if held else centre_on(scene, span, acting)


def table_image(scene: Scene, pictures: Pictures, size: QSize, framing: Framing, diagonal: float | None) -> QImage:
    """What a display of that size and diagonal shows at an inch to the square; with no diagonal, the whole map."""
    if pictures.busy:
        pictures.wait()
    profile = Profile(scale_by="fit") if diagonal is None else Profile().but(width=width_of(diagonal, size))
    return Composer(pictures).image(Showing(scene, framing.centre or first_centre(scene, profile, size)), profile, size)
