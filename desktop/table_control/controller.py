"""Decides what the table shows: nothing, the fight as it goes, or one frozen moment of it."""

import logging
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Literal, TypeAlias

import shapely
from PySide6.QtCore import QObject, Signal

from desktop.base.scheduler import IdleWork, Timer
from desktop.context.gm_context import GmContext
from desktop.context.stages import Stage
from desktop.table.renderer import TableFrame, first_centre
from desktop.table_control.hardware.table_display import TableDisplay
from desktop.table_control.shifting import shift_in_words
from desktop.widgets import soon
from maps.model.grid import whole_squares
from maps.model.map import Floor, Point
from rules.engine.apply import Asking
from rules.model.framing import Framing
from rules.model.handouts import Handout
from rules.model.view import Figure, Mark, Ring, Scene, ShapeFigure
from rules.party.sight import party
from rules.scenes.inset import inset_for
from rules.scenes.table import acting_on_table, prepare_table_scene, prepare_view, table_scene, table_seats

State: TypeAlias = Literal["off", "unplugged", "blank", "frozen", "live"]

_log = logging.getLogger(__name__)
_FRAME_MS = 25
_PING_MS = 2500
_RING = 0.85
"""The radius of the ring round a miniature's place, in bases."""
_SET_OUT = "Stand each miniature in its ring."


class TableController(QObject):
    """Keeps the table's state and its place on the map, and sends each new frame to its window."""

    changed = Signal()
    """The state, the display or the table's place."""
    refreshed = Signal()
    pinged = Signal(int, object)
    """A floor, and a point on it."""

    def __init__(self, context: GmContext) -> None:
        super().__init__(context)
        self.context = context
        self.display = TableDisplay(context.window, context.document.decoded)
        self.blank = True
        self.overview = False
        self.testing = False
        """The test pattern is up."""
        self.handout: Handout | None = None
        """The picture that is shown in place of the map, even while the table is blank."""
        self._frozen: TableFrame | None = None
        self._left_showing: int | None = None
        """The campaign's entry that the frozen frame shows, while the GM is in another."""
        self._live_on_return = False
        self._setting_out: tuple[str, object] | None = None
        """What the players are told to do with the miniatures, and how things stood then."""
        self._ping: tuple[int, Point] | None = None
        self._chosen: int | None = None
        """Of those whose go it is, the last that the GM selected. Selecting an unseen one must change nothing."""
        refresh_soon = soon(self, self._follow_pointer, _FRAME_MS)
        self._ping_timer = Timer(self, self._end_ping, _PING_MS)
        context.any_of(context.encounter_changed, context.selection_changed).connect(self._follow_change)
        context.any_of(
            context.tool_changed,
            context.floor_changed,
            context.mode_changed,
            context.drafted,
            context.sketched,
            context.runner.waiting_changed,
        ).connect(refresh_soon)
        self.display.changed.connect(self._publish_change)
        context.document.reframed.connect(self._publish_change)
        context.document.closing.connect(self._blank_for_new_file)
        context.document.going_to.connect(self._stay_behind)
        context.document.opened.connect(self._ring_if_resumed)
        self._ring_if_resumed()

    @property
    def state(self) -> State:
        """What the table is doing, as the button in the top bar shows it."""
        if not self.display.window:
            return "unplugged" if self.display.key else "off"
        return "blank" if self.blank else "frozen" if self._frozen else "live"

    @property
    def frozen(self) -> bool:
        """Whether a frame is being held, even if the table is blank as well."""
        return self._frozen is not None

    @property
    def shows_another_encounter(self) -> bool:
        """Whether the table holds a frame of an encounter that the GM has left."""
        return self._frozen is not None and self._left_showing is not None

    @property
    def floor(self) -> Floor:
        """The floor on the table. Until the table is placed, it is the floor that the party is on."""
        encounter, framing = self.context.encounter, self.context.document.framing
        wanted = framing.floor
        if wanted is None and framing.centre is None:
            wanted = next((member.floor for member in party(encounter)), None)
        return encounter.map.floor_or_first(wanted)

    @property
    def centre(self) -> Point:
        """The point of the map that lies in the middle of the table."""
        return self.context.document.framing.centre or first_centre(self._scene_at_rest(), *self.display.surface)

    def table_frame(self) -> TableFrame:
        """Returns what the table shows when it is not blank."""
        shown = self._frozen or self._current()
        if self.handout:
            return replace(shown, handout=self.handout.picture)
        if self._ping and self._ping[0] == shown.scene.floor.id and not self.shows_another_encounter:
            shown = replace(shown, scene=_with(shown.scene, Mark("ping", self._ping[1])))
        return replace(shown, centre=None, notice="Overview: leave the miniatures be.") if self.overview else shown

    def go_live(self) -> None:
        """Shows the fight as it goes, ending both a blank and a freeze."""
        self._frozen = self._left_showing = None
        self.set_blank(False)

    def set_blank(self, blank: bool) -> None:
        """Blanks the table or shows it. Showing it fixes its place on the map."""
        if not blank:
            self._fix_framing()
        self.blank, self.handout = blank, None
        self._publish_change()

    def set_frozen(self, frozen: bool) -> None:
        """Holds the present picture on the table, or lets it follow the fight again."""
        if self.shows_another_encounter and not self.blank:
            self._fix_framing()
        self._frozen, self._left_showing = self._framed(self._scene_at_rest()) if frozen else None, None
        self._publish_change()

    def show_handout(self, handout: Handout | None) -> None:
        """Shows a picture in place of the map, or for None goes back to what was there."""
        self.handout = handout
        self._publish_change()

    def set_overview(self, overview: bool) -> None:
        """Fits the whole map on the table, or returns to its place."""
        self.overview = overview
        self._publish_change()

    def set_testing(self, testing: bool) -> None:
        """Shows the test pattern in place of the map, or takes it away."""
        self.testing = testing
        self._publish_change()

    def show_floor(self, floor: int) -> None:
        """Puts another floor on the table, and rings the miniatures' places on it."""
        self.context.document.reframe(self.context.document.framing.but(floor=floor))
        self.set_out()

    def shift(self, move: Point) -> None:
        """Moves the table by whole squares, as near to this as the map allows."""
        move = self.allowed(move)
        if words := self.shift_words(move):
            (x, y), floor = self.centre, self.floor.id
            self.context.document.reframe(Framing(floor=floor, centre=(x + move[0], y + move[1])))
            self.set_out(words)
            self.context.say(words)

    def allowed(self, move: Point) -> Point:
        """Returns the move by whole squares that is nearest to this one and stays on the map."""
        (x, y), on = self.centre, self.context.encounter.map
        return whole_squares(on.grid, (min(max(move[0], -x), on.width - x), min(max(move[1], -y), on.height - y)))

    def shift_words(self, move: Point) -> str:
        """Says how the miniatures must be shifted if the table moves by this much."""
        return shift_in_words(self.context.encounter.map.grid, move, self.display.profile)

    def set_out(self, notice: str = _SET_OUT) -> None:
        """Rings each miniature's place, until the players see something happen."""
        self._setting_out = notice, None
        self._publish_change()

    @property
    def setting_out(self) -> bool:
        """Whether the miniatures' places are ringed."""
        return self._setting_out is not None

    def end_setting_out(self) -> None:
        """Takes away the rings and their notice."""
        self._setting_out = None
        self._publish_change()

    def ping(self, at: Point, floor: int | None = None) -> None:
        """Marks a point on both displays for a moment. It is on the GM's floor, unless another is given."""
        self._ping = self.context.floor.id if floor is None else floor, at
        self.pinged.emit(*self._ping)
        self._ping_timer.start()
        self._publish_change()

    def rectangle(self, move: Point = (0.0, 0.0)) -> shapely.Polygon | None:
        """Returns the ground that the table shows after this move, or None if it shows the whole map."""
        profile, size = self.display.surface
        if profile.scale_by == "fit":
            return None
        (x, y), (across, down) = self.centre, profile.span(size, self.context.encounter.map.grid.cell)
        x, y = x + move[0], y + move[1]
        return shapely.box(x - across / 2, y - down / 2, x + across / 2, y + down / 2)

    def figures(self) -> Iterator[Figure]:
        """Yields the table's rectangle and the ping, for the GM's map."""
        if self.display.key and self.floor is self.context.floor and (rectangle := self.rectangle()):
            yield ShapeFigure("table", rectangle, "Table")
        if self._ping and self._ping[0] == self.context.floor.id:
            yield Mark("ping", self._ping[1])

    def refresh(self) -> None:
        """Brings the table's window up to date at once."""
        if window := self.display.window:
            try:
                if self.testing or self.handout or not self.blank:
                    window.present(None if self.testing else self.table_frame(), self.display.surface[0])
                else:
                    window.blank()
            except Exception:
                # The players keep the last good frame.
                _log.exception("The table's scene could not be built.")
        self.refreshed.emit()

    def _follow_change(self) -> None:
        self.context.document.stages.start(Stage.TABLE, self._next_frame())

    def _next_frame(self) -> Iterator[object]:
        """The table keeps its last whole frame until the last of these steps."""
        if self.state == "live":
            encounter = self.context.document.game.caught_up()
            # `refresh` meets any fault again, and deals with it.
            with suppress(Exception):
                yield from prepare_view(encounter, self.floor.id)
                self._choose(acting_on_table(encounter, self.floor.id))
                yield IdleWork.GIVE_WAY
                yield from prepare_table_scene(encounter, self.floor.id, self._chosen)
                if window := self.display.window:
                    yield from window.prepare(self.table_frame(), self.display.surface[0])
        self.refresh()

    def _follow_pointer(self) -> None:
        if not self.context.document.stages.is_pending(Stage.TABLE):
            self.refresh()

    def _choose(self, acting: Container[int]) -> None:
        if (who := self.context.selected) and who.id in acting:
            self._chosen = who.id

    def _scene_at_rest(self) -> Scene:
        return table_scene(self.context.document.game.caught_up(), self.floor.id, chosen=self._chosen)

    def _current(self) -> TableFrame:
        if self._setting_out and not self.blank:
            (notice, earlier), rest = self._setting_out, self._scene_at_rest()
            current = rest.tokens, rest.clock, rest.news
            self._setting_out = (notice, current) if earlier in (None, current) else None
        context = self.context
        encounter = context.document.game.caught_up()
        self._choose(acting_on_table(encounter, self.floor.id))
        asking = Asking(waiting.questions, events=waiting.events) if (waiting := context.runner.waiting) else None
        scene = table_scene(
            encounter,
            self.floor.id,
            context.draft,
            context.dragging,
            threat=context.shared_threat,
            chosen=self._chosen,
            asking=asking,
        )
        return self._framed(scene, asking)

    def _framed(self, scene: Scene, asking: Asking | None = None) -> TableFrame:
        seats = table_seats(self.context.document.game.caught_up(), self.floor.id, asking)
        inset = inset_for(self.context.document.game.caught_up(), scene) if self.display.profile.inset else None
        if not self._setting_out or not scene.tokens or self.display.profile.scale_by == "fit":
            return TableFrame(scene, self.centre, inset=inset, seats=seats)
        base = self.display.profile.base(scene.grid.cell)
        rings = (Ring("ping", token.at, _RING * max(token.size, base)) for token in scene.tokens)
        return TableFrame(_with(scene, *rings), self.centre, self._setting_out[0], inset, seats)

    def _fix_framing(self) -> None:
        self.context.document.reframe(Framing(floor=self.floor.id, centre=self.centre))

    def _publish_change(self) -> None:
        if not self.display.key:
            self.blank, self._frozen, self.overview, self.handout = True, None, False, None
        self.changed.emit()
        self.context.sketched.emit()
        self.refresh()

    def _end_ping(self) -> None:
        self._ping = None
        self._publish_change()

    def _blank_for_new_file(self) -> None:
        self.blank, self.overview, self.handout = True, False, None
        self._frozen = self._left_showing = self._ping = self._setting_out = self._chosen = None
        if self.display.window and not self.testing:
            self.display.window.blank()
        self.changed.emit()

    def _stay_behind(self, destination: int) -> None:
        """The table goes on showing the encounter that the GM leaves, until the GM returns or lets it catch up."""
        document = self.context.document
        if self.handout:
            document.left_on_table.add(self.handout.picture)
        if self.state in ("live", "frozen") and not self.shows_another_encounter:
            self._live_on_return = self._frozen is None
            self._frozen = self._frozen or self._framed(self._scene_at_rest())
            self._left_showing, document.left_on_table = document.campaign.current, set(document.pictures)
        elif not self.shows_another_encounter:
            self._frozen = None
        self._ping = self._setting_out = self._chosen = None

    def _ring_if_resumed(self) -> None:
        if self._frozen and self._left_showing == self.context.document.campaign.current:
            # The miniatures are where they were left.
            self._frozen, self._left_showing = None if self._live_on_return else self._frozen, None
        elif self.context.encounter.setup is not None or self._frozen:
            self._setting_out = _SET_OUT, None
        self.changed.emit()


def _with(scene: Scene, *figures: Figure) -> Scene:
    return replace(scene, figures=(*scene.figures, *figures))
