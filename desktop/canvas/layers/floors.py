"""The slow layers of each floor that a display draws, whether that floor is in view or shows from above."""

from collections.abc import Iterator

from desktop.canvas.frame import Frame
from desktop.canvas.layers.backdrop import Backdrop
from desktop.canvas.layers.fog import FogLayer
from desktop.canvas.layers.light import LightLayer
from desktop.canvas.pictures import Pictures
from rules.model.view import Scene


class FloorLayers:
    """One floor's tiles, their light and their fog."""

    def __init__(self, pictures: Pictures) -> None:
        self.backdrop, self.light, self.fog = Backdrop(pictures), LightLayer(), FogLayer()

    def prepare(self, scene: Scene, frame: Frame) -> Iterator[object]:
        """Draws all three in short pieces."""
        yield from self.backdrop.prepare(scene, frame)
        patches = self.backdrop.patches(scene, frame)
        yield from self.light.prepare(scene, patches)
        yield from self.fog.prepare(frame, patches, scene)


class Floors:
    """Keeps the layers of the floors that were drawn last."""

    def __init__(self, pictures: Pictures) -> None:
        self._pictures = pictures
        self._layers: dict[int, FloorLayers] = {}
        """By the floor's id, with the latest last."""

    def of(self, scene: Scene) -> FloorLayers:
        known = self._layers.pop(scene.floor.id, None)
        return self._layers.setdefault(scene.floor.id, known or FloorLayers(self._pictures))

    def keep_for(self, scene: Scene) -> None:
        """Drops the floors that a scene does not show. The GM keeps one more, since each go may be on another."""
        wanted, shown = 1 + scene.for_gm, scene
        while shown.below:
            wanted, shown = wanted + 1, shown.below
        self._layers = dict(list(self._layers.items())[-wanted:])
