"""Joins the GM's map to the context: scenes go out to it, and its input goes to the tool in hand."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent

from desktop.canvas.pointer import Pointer
from desktop.context.gm_context import GmContext
from desktop.context.stages import Stage
from desktop.context.unshown_actions import UnshownActions
from desktop.tools import several
from desktop.widgets import soon
from rules.effects.opening import destinations, opening_scene
from rules.model.view import Figure, Heat, Scene, ShapeFigure
from rules.party.witness import GmWitness
from rules.scenes.gm import gm_scene, guides, unlit_scene, with_fog, with_fog_of


class MapHost(QObject):
    """Keeps the GM's map drawn, and passes its pointer and keys to the tool in hand.

    In Play the first frame after a change has the tokens and the doors. Fog, lamplight and guides follow as a stage.
    Of an action that is shown happening, the first frame is its start, and the rest plays when that stage is done.
    """

    def __init__(
        self, context: GmContext, layers: Sequence[Callable[[], Iterable[Figure]]], tool_is_ready: Callable[[], bool]
    ) -> None:
        """A press reaches the tool only if `tool_is_ready`, so that it never works with a value that was refused."""
        super().__init__(context)
        self._context, self._layers, self._tool_is_ready = context, layers, tool_is_ready
        self._press_refused = False
        self._still: Scene | None = None
        """All that does not follow the pointer, but for the guides. None when it must be built again."""
        self._fogged: Scene | None = None
        """The last scene whose fog was worked out."""
        self._guides: tuple[Figure, ...] = ()
        self._guided: object = None
        """Whom the guides belong to, and where they stood."""
        self._followed: int | None = None
        self._redraw = soon(self, self._draw)
        view = context.view
        self._unshown = UnshownActions(context, GmWitness, view.skip)
        view.pressed.connect(lambda pointer: self._press(context.tool.pressed, pointer))
        view.moved.connect(lambda pointer: self._point(context.tool.moved, pointer))
        view.released.connect(self._release)
        view.double_clicked.connect(lambda pointer: self._press(context.tool.double_clicked, pointer))
        view.left.connect(self._left)
        view.installEventFilter(self)
        context.any_of(
            context.encounter_changed, context.selection_changed, context.floor_changed, context.mode_changed
        ).connect(self._changed)
        context.document.opening.connect(self._forget)
        context.document.opened.connect(view.fit)
        for signal in (context.tool_changed, context.drafted, context.sketched, view.camera_changed):
            signal.connect(self._redraw)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Qt asks before it fires a shortcut, which is when the tool gets the key."""
        asking = event.type() == QEvent.Type.ShortcutOverride
        if not (isinstance(event, QKeyEvent) and asking and self._context.tool.key_pressed(event)):
            return False
        event.accept()
        self._context.sketched.emit()
        return True

    def _press(self, hook: Callable[[Pointer], None], pointer: Pointer) -> None:
        self._press_refused = not self._tool_is_ready()
        if not self._press_refused:
            self._point(hook, pointer)

    def _release(self, pointer: Pointer) -> None:
        if not self._press_refused:
            self._point(self._context.tool.released, pointer)

    def _point(self, hook: Callable[[Pointer], None], pointer: Pointer) -> None:
        hook(pointer)
        self._context.sketched.emit()

    def _left(self) -> None:
        self._context.tool.left()
        self._context.sketched.emit()

    def _changed(self) -> None:
        self._still = None
        self._redraw()
        if self._context.mode == "play":
            self._context.document.stages.start(Stage.GM_MAP, self._whole_answer())
        else:
            self._context.document.stages.drop(Stage.GM_MAP)
            self._unshown.forget()
            self._context.view.skip()
            self._forget()

    def _forget(self) -> None:
        self._fogged, self._guides = None, ()

    def _draw(self) -> None:
        view, scene = self._context.view, self._whole_scene()
        if (events := self._unshown.events) and not view.is_held and view.scene:
            if view.scene.floor.id == scene.floor.id:
                view.hold(opening_scene(scene, view.scene, events), tuple(destinations(scene, events)))
            else:
                self._unshown.forget()
        view.show_scene(scene)
        self._keep_in_view()

    def _whole_scene(self) -> Scene:
        context = self._context
        if self._still is None:
            self._still = self._scene()
        layers = [figure for layer in self._layers for figure in layer()]
        drafted = context.preview.figures if context.preview else ()
        figures = (
            *layers,
            *several.rings(context),
            *self._guides_needed(),
            *self._still.figures,
            *drafted,
            *context.tool.figures(),
        )
        return context.tool.previewed(replace(self._still, figures=figures))

    def _guides_needed(self) -> Iterator[Figure]:
        """Reach while the question is where to go; range bands while it is whom to attack, or with nowhere to go."""
        context = self._context
        attacking = context.draft is not None and context.dragging is None
        moving = not attacking and any(isinstance(each, ShapeFigure) and each.role == "reach" for each in self._guides)
        left_out = ("range",) if moving else ("reach", "walk")
        return (guide for guide in self._guides if isinstance(guide, Heat) or guide.role not in left_out)

    def _scene(self) -> Scene:
        """The scene of the first frame, with the fog and the guides that were on show if they are still in place."""
        context, who = self._context, self._context.selected
        shown = context.encounter, context.floor.id, who.id if who else None
        if self._guided != self._to_guide():
            self._guides = ()
        if context.mode != "play":
            return gm_scene(*shown, fog=False)
        scene, earlier = unlit_scene(*shown), self._fogged
        # Night must not fall a frame before the lamps come on.
        if not earlier or (earlier.floor.id, earlier.floor.ambient) != (scene.floor.id, scene.floor.ambient):
            earlier = self._fogged = with_fog(scene, context.encounter)
        return with_fog_of(scene, earlier)

    def _to_guide(self) -> object:
        who = self._context.selected
        return who and (who.id, who.floor, who.at, self._context.floor.id)

    def _whole_answer(self) -> Iterator[object]:
        view = self._context.view
        try:
            yield from self._fog_and_guides()
            view.play(self._unshown.take_cues(self._context.floor.id))
        except Exception:
            # The map must not stay held.
            self._unshown.forget()
            view.skip()
            raise

    def _fog_and_guides(self) -> Iterator[object]:
        context = self._context
        encounter, who = context.document.game.caught_up(), context.selected
        self._still = self._fogged = with_fog(self._still or self._scene(), encounter)
        yield self._still
        found = []
        for figure in guides(encounter, who) if who and who.floor == context.floor.id else ():
            found.append(figure)
            yield figure
        self._guides, self._guided = tuple(found), self._to_guide()
        yield from context.view.prepare(self._whole_scene())
        self._draw()

    def _keep_in_view(self) -> None:
        view, who = self._context.view, self._context.selected
        before, self._followed = self._followed, who.id if who else None
        if who and who.id != before and not view.rect().contains(view.camera.to_screen(who.at, view.size()).toPoint()):
            view.look_at(who.at)
