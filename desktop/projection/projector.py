"""Decides what the table shows: nothing, the fight as it goes, or one frozen moment of it."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, TypeAlias

import shapely
from PySide6.QtCore import QObject, Signal

from desktop.desk import Desk
from desktop.projection.outlet import Outlet
from desktop.projection.shifting import shift_in_words
from desktop.table.picture import Showing, first_centre
from desktop.widgets import soon, timer
from maps.grid import whole_squares
from maps.model import Floor, Point
from rules.framing import Framing
from rules.party.watching import party
from rules.scenes.table import table_scene
from rules.view import Figure, Mark, Ring, Scene, Shape

State: TypeAlias = Literal["off", "unplugged", "blank", "frozen", "live"]

_log = logging.getLogger(__name__)
_FRAME_MS = 25
_PING_MS = 2500
_RING = 0.85
"""The radius of the ring round a miniature's place, in bases."""
_SET_OUT = "Stand each miniature in its ring."


class Projector(QObject):
    changed = Signal()
    """The state, the display or the table's place."""
    refreshed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.desk = desk
        self.outlet = Outlet(desk.window, desk.document.decoded)
        self.blank = True
        self.overview = False
        self.testing = False
        """The test pattern is up."""
        self._frozen: Showing | None = None
        self._setting_out: tuple[str, object] | None = None
        """What the players are told to do with the miniatures, and how things stood then."""
        self._ping: tuple[int, Point] | None = None
        self._chosen: int | None = None
        """Of those whose go it is, the last that the GM selected. Selecting an unseen one must change nothing."""
        refresh_soon = soon(self, self.refresh, _FRAME_MS)
        self._fading = timer(self, self._end_ping, _PING_MS)
        for signal in (desk.changed, desk.drafted, desk.sketched):
            signal.connect(refresh_soon)
        self.outlet.changed.connect(self._announce)
        desk.document.reframed.connect(self._announce)
        desk.document.opening.connect(self._start_blank)
        desk.document.opened.connect(self._resume)
        self._resume()

    @property
    def state(self) -> State:
        if not self.outlet.window:
            return "unplugged" if self.outlet.key else "off"
        return "blank" if self.blank else "frozen" if self._frozen else "live"

    @property
    def frozen(self) -> bool:
        return self._frozen is not None

    @property
    def floor(self) -> Floor:
        """Until the table is placed, the floor that the party is on."""
        encounter, framing = self.desk.encounter, self.desk.document.framing
        wanted = framing.floor
        if wanted is None and framing.centre is None:
            wanted = next((each.floor for each in party(encounter)), None)
        return encounter.map.floor_or_first(wanted)

    @property
    def centre(self) -> Point:
        return self.desk.document.framing.centre or first_centre(self._scene_at_rest(), *self.outlet.surface)

    def showing(self) -> Showing:
        """What the table shows when it is not blank."""
        shown = self._frozen or self._current()
        if self._ping and self._ping[0] == shown.scene.floor.id:
            shown = replace(shown, scene=_with(shown.scene, Mark("ping", self._ping[1])))
        return replace(shown, centre=None, notice="Overview: leave the miniatures be.") if self.overview else shown

    def go_live(self) -> None:
        self._frozen = None
        self.set_blank(False)

    def set_blank(self, blank: bool) -> None:
        if not blank:
            self._place()
        self.blank = blank
        self._announce()

    def set_frozen(self, frozen: bool) -> None:
        self._frozen = self._noticed(self._scene_at_rest()) if frozen else None
        self._announce()

    def set_overview(self, overview: bool) -> None:
        self.overview = overview
        self._announce()

    def set_testing(self, testing: bool) -> None:
        self.testing = testing
        self._announce()

    def show_floor(self, floor: int) -> None:
        self.desk.document.reframe(self.desk.document.framing.but(floor=floor))
        self.set_out()

    def shift(self, move: Point) -> None:
        """Moves the table by whole squares, as near to this as the map allows."""
        move = self.allowed(move)
        if words := self.shift_words(move):
            (x, y), floor = self.centre, self.floor.id
            self.desk.document.reframe(Framing(floor=floor, centre=(x + move[0], y + move[1])))
            self.set_out(words)
            self.desk.say(words)

    def allowed(self, move: Point) -> Point:
        (x, y), on = self.centre, self.desk.encounter.map
        return whole_squares(on.grid, (min(max(move[0], -x), on.width - x), min(max(move[1], -y), on.height - y)))

    def shift_words(self, move: Point) -> str:
        return shift_in_words(self.desk.encounter.map.grid, move, self.outlet.profile)

    def set_out(self, notice: str = _SET_OUT) -> None:
        """Rings each miniature's place, until the players see something happen."""
        self._setting_out = notice, None
        self._announce()

    @property
    def setting_out(self) -> bool:
        return self._setting_out is not None

    def end_setting_out(self) -> None:
        self._setting_out = None
        self._announce()

    def ping(self, at: Point) -> None:
        self._ping = self.desk.floor.id, at
        self._fading.start()
        self._announce()

    def rectangle(self, move: Point = (0.0, 0.0)) -> shapely.Polygon | None:
        """The ground that the table shows. None when it shows the whole map."""
        profile, size = self.outlet.surface
        if profile.scale_by == "fit":
            return None
        (x, y), (across, down) = self.centre, profile.span(size, self.desk.encounter.map.grid.cell)
        x, y = x + move[0], y + move[1]
        return shapely.box(x - across / 2, y - down / 2, x + across / 2, y + down / 2)

    def figures(self) -> Iterator[Figure]:
        """For the GM's map."""
        if self.outlet.key and self.floor is self.desk.floor and (rectangle := self.rectangle()):
            yield Shape("table", rectangle, "Table")
        if self._ping and self._ping[0] == self.desk.floor.id:
            yield Mark("ping", self._ping[1])

    def refresh(self) -> None:
        if window := self.outlet.window:
            try:
                if self.testing or not self.blank:
                    window.present(None if self.testing else self.showing(), self.outlet.surface[0])
                else:
                    window.blank()
            except Exception:
                # The players keep the last good frame.
                _log.exception("The table's scene could not be built.")
        self.refreshed.emit()

    def _scene_at_rest(self) -> Scene:
        return table_scene(self.desk.encounter, self.floor.id, chosen=self._chosen)

    def _current(self) -> Showing:
        if self._setting_out and not self.blank:
            (notice, then), rest = self._setting_out, self._scene_at_rest()
            now = rest.tokens, rest.clock, rest.news
            self._setting_out = (notice, now) if then in (None, now) else None
        desk = self.desk
        if (who := desk.selected) and any(each.acting and each.id == who.id for each in self._scene_at_rest().tokens):
            self._chosen = who.id
        scene = table_scene(
            desk.encounter, self.floor.id, desk.draft, desk.dragging, threat=desk.shared_threat, chosen=self._chosen
        )
        return self._noticed(scene)

    def _noticed(self, scene: Scene) -> Showing:
        if not self._setting_out or not scene.tokens or self.outlet.profile.scale_by == "fit":
            return Showing(scene, self.centre)
        base = self.outlet.profile.base(scene.grid.cell)
        rings = (Ring("ping", token.at, _RING * max(token.size, base)) for token in scene.tokens)
        return Showing(_with(scene, *rings), self.centre, self._setting_out[0])

    def _place(self) -> None:
        self.desk.document.reframe(Framing(floor=self.floor.id, centre=self.centre))

    def _announce(self) -> None:
        if not self.outlet.key:
            self.blank, self._frozen, self.overview = True, None, False
        self.changed.emit()
        self.desk.sketched.emit()
        self.refresh()

    def _end_ping(self) -> None:
        self._ping = None
        self._announce()

    def _start_blank(self) -> None:
        self.blank, self.overview = True, False
        self._frozen = self._ping = self._setting_out = self._chosen = None
        if self.outlet.window and not self.testing:
            self.outlet.window.blank()
        self.changed.emit()

    def _resume(self) -> None:
        if self.desk.encounter.setup is not None:
            self._setting_out = _SET_OUT, None


def _with(scene: Scene, *figures: Figure) -> Scene:
    return replace(scene, figures=(*scene.figures, *figures))
