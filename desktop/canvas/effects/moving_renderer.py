"""A renderer that can show an action happening on the way to the scene that it was last given."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QPainter, QRegion

from desktop.base.looks import looks
from desktop.canvas.effects.ground import ground_of
from desktop.canvas.effects.playback import Playback
from desktop.canvas.frame import Frame
from desktop.canvas.pictures import Pictures
from desktop.canvas.renderer import Drawing, Renderer
from desktop.canvas.sprite import Sprite
from rules.model.cues import Cue
from rules.model.view import Scene


class MovingRenderer(Renderer):
    """To show an action: `hold` the picture, compose the new scene, `play` its cues, and then `seek` through them."""

    def __init__(self, pictures: Pictures) -> None:
        super().__init__(pictures)
        self._held: Drawing | None = None
        self._held_ground: QImage | None = None
        self._playback: Playback | None = None
        self._time = 0.0

    @property
    def is_playing(self) -> bool:
        return self._playback is not None

    @property
    def is_held(self) -> bool:
        return self._held is not None

    def hold(self) -> None:
        """Goes on painting the present picture, whatever is composed, until `play` or `stop`."""
        self._held, self._playback = self._held or self._drawing, None

    def play(self, cues: Sequence[Cue]) -> None:
        """Starts to show these cues, from the held picture to the composed one. With none, it shows that at once."""
        before, ground, after = self._held, self._held_ground, self._drawing
        self.stop()
        if cues and before and after and _are_alike(before, after):
            ground = ground_of(before.still) if ground is None else ground
            self._playback, self._time = Playback(before, ground, after, cues, self._tokens, looks().blood), 0.0

    def seek(self, time: float) -> None:
        """Goes to so many seconds from the start. At the end it stops."""
        self._time = time
        if self._playback and time >= self._playback.length:
            self.stop()

    def stop(self) -> None:
        """Shows the composed scene as it is."""
        self._held = self._held_ground = self._playback = None

    def prepare(self, scene: Scene, frame: Frame) -> Iterator[object]:
        yield from super().prepare(scene, frame)
        if self._held and self._held_ground is None:
            self._held_ground = ground_of(self._held.still)
            yield self._held_ground

    def compose(
        self, scene: Scene, frame: Frame, rough: bool = False, over: Sequence[Sprite] = (), brightness: float = 1.0
    ) -> QRect:
        box = super().compose(scene, frame, rough, over, brightness)
        before = self._playback.before if self._playback else self._held
        if before is None or self._drawing is None:
            return box
        if not _are_alike(before, self._drawing):
            self.stop()
        elif self._playback:
            self._playback.lead_to(self._drawing)
        self.changed = QRegion() if self._held else QRegion(frame.rect)
        return self.changed.boundingRect()

    def _draw(self, drawing: Drawing, painter: QPainter, area: QRect) -> None:
        if self._playback:
            self._playback.draw(painter, area, self._time)
        else:
            (self._held or drawing).draw(painter, area)


def _are_alike(before: Drawing, after: Drawing) -> bool:
    """Whether two drawings show the same floor in the same place, so that one can turn into the other."""
    frames = {before.frame, before.still.frame, after.frame, after.still.frame}
    return len(frames) == 1 and before.scene.floor.id == after.scene.floor.id
