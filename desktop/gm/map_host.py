"""Joins the GM's map to the desk: scenes go out to it, and its input goes to the tool in hand."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent

from desktop.canvas.pointer import Pointer
from desktop.desk import Desk
from desktop.widgets import soon
from rules.scenes.gm import gm_scene, guides
from rules.view import Figure, Scene


class MapHost(QObject):
    def __init__(self, desk: Desk, layers: Sequence[Callable[[], Iterable[Figure]]]) -> None:
        super().__init__(desk)
        self._desk, self._layers = desk, layers
        self._still: Scene | None = None
        self._followed: int | None = None
        self._redraw = soon(self, self._draw)
        view = desk.view
        view.pressed.connect(lambda pointer: self._point(desk.tool.pressed, pointer))
        view.moved.connect(lambda pointer: self._point(desk.tool.moved, pointer))
        view.released.connect(lambda pointer: self._point(desk.tool.released, pointer))
        view.double_clicked.connect(lambda pointer: self._point(desk.tool.double_clicked, pointer))
        view.left.connect(self._left)
        view.installEventFilter(self)
        desk.changed.connect(self._changed)
        desk.document.opened.connect(view.fit)
        for signal in (desk.drafted, desk.sketched, view.camera_changed):
            signal.connect(self._redraw)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Qt asks before it fires a shortcut, which is when the tool gets the key."""
        asking = event.type() == QEvent.Type.ShortcutOverride
        if not (isinstance(event, QKeyEvent) and asking and self._desk.tool.key_pressed(event)):
            return False
        event.accept()
        self._desk.sketched.emit()
        return True

    def _point(self, hook: Callable[[Pointer], None], pointer: Pointer) -> None:
        hook(pointer)
        self._desk.sketched.emit()

    def _left(self) -> None:
        self._desk.tool.left()
        self._desk.sketched.emit()

    def _changed(self) -> None:
        self._still = None
        self._redraw()

    def _draw(self) -> None:
        desk = self._desk
        if self._still is None:
            self._still = self._scene()
        layers = [figure for layer in self._layers for figure in layer()]
        drafted = desk.preview.figures if desk.preview else ()
        figures = (*layers, *self._still.figures, *drafted, *desk.tool.figures())
        desk.view.show_scene(replace(self._still, figures=figures))
        self._keep_in_view()

    def _scene(self) -> Scene:
        """All that does not follow the pointer."""
        desk, who = self._desk, self._desk.selected
        playing = desk.mode == "play"
        scene = gm_scene(desk.encounter, desk.floor.id, who.id if who else None, fog=playing)
        if playing and who and who.floor == desk.floor.id:
            return replace(scene, figures=(*guides(desk.encounter, who), *scene.figures))
        return scene

    def _keep_in_view(self) -> None:
        view, who = self._desk.view, self._desk.selected
        before, self._followed = self._followed, who.id if who else None
        if who and who.id != before and not view.rect().contains(view.camera.to_screen(who.at, view.size()).toPoint()):
            view.look_at(who.at)
