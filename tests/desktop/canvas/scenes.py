"""A small scene, and ways to look at it."""

from PySide6.QtCore import QBuffer, QSize
from PySide6.QtGui import QColor, QImage

from desktop.canvas.camera import Camera
from desktop.canvas.frame import channels
from desktop.canvas.renderer import render_image
from maps.model.map import Floor, Grid
from rules.model.view import Scene, Token

SIZE = QSize(480, 320)
CAMERA = Camera((6.0, 4.0), 40.0)


def scene(floor=None, **fields):
    return Scene(**{"width": 12, "height": 8, "grid": Grid(kind="none"), "floor": floor or Floor(), **fields})


def token(**fields):
    usual = {"id": 1, "name": "Rex", "at": (6.0, 4.0), "facing": 0, "stance": "standing", "size": 0.8}
    return Token(**{**usual, "colour": "#4da3ff", "emblem": "circle", **fields})


def array(image):
    return channels(image)[..., :3].astype(int)


def pixels(shown, pictures, camera=CAMERA, **options):
    return array(render_image(shown, camera, SIZE, pictures, **options))


def at(image, x, y):
    """Blue, green and red at a place on the map."""
    return image[int(y * CAMERA.scale), int(x * CAMERA.scale)].tolist()


def encoded(width, height, colour, kind="PNG"):
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor(colour))
    buffer = QBuffer()
    image.save(buffer, kind)
    return bytes(buffer.data().data())
