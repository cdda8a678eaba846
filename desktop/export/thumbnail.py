"""A small picture of an encounter, for the GM's lists."""

from dataclasses import replace

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from desktop.canvas.camera import Camera
from desktop.canvas.pictures import Pictures
from desktop.canvas.renderer import render_image
from rules.battlefield.lighting.light import lighting_on
from rules.model.encounter import Encounter
from rules.model.view import Glow, Scene
from rules.scenes.gm import token


def thumbnail(encounter: Encounter, pictures: Pictures, size: QSize, ratio: float) -> QImage:
    """The first floor, filling the picture. It has no writing, which is clutter at this size."""
    on, floor = encounter.map, encounter.map.floors[0]
    tokens = tuple(replace(token(encounter, who), name="") for who in encounter.on_floor(floor.id))
    glows = tuple(Glow(pool.lamp, pool.ground) for pool in lighting_on(encounter, floor.id).pools)
    scene = Scene(on.width, on.height, on.grid, floor.but(labels=()), tokens, for_gm=True, glows=glows)
    camera = Camera((on.width / 2, on.height / 2), max(size.width() / on.width, size.height() / on.height))
    return render_image(scene, camera, size, pictures, text_scale=0.4, ratio=ratio)
