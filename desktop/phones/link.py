"""Joins the phones to the window: it passes messages between the server and the host, and follows the table."""

import secrets
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Qt, Signal
from shapely import LineString

from desktop.base import settings
from desktop.base.scheduler import IdleWork
from desktop.context.gm_context import GmContext
from desktop.context.stages import Stage
from desktop.phones.addresses import candidates
from desktop.phones.connection import Connection
from desktop.phones.ground_picture import GroundPicture
from desktop.phones.server import PhoneServer
from desktop.table_control.controller import TableController
from maps.base.frozen import Frozen
from maps.model.map import Point
from rules.actions.fight import Act
from rules.model.view import Figure, Line, ShapeFigure
from rules.phones.host import PhoneHost, Showing
from rules.phones.messages import Look, Message
from rules.phones.phone import Request

_SETTING = "phones"
_SLICE_MS = 5


class _Remembered(Frozen):
    one_by_one: bool = False
    address: str = ""


class PhoneLink(QObject):
    """Serves the phones from when it is made until `close`. All but the server's own work is on the window's thread."""

    changed = Signal()
    """The phones, their requests or the address."""
    _arrived = Signal()

    def __init__(self, context: GmContext, table: TableController) -> None:
        remembered, self.interfaces = settings.recall(_SETTING, _Remembered()), candidates()
        addresses = [interface.address for interface in self.interfaces]
        self._key, self._inbox = secrets.token_urlsafe(24), deque[tuple[Connection, Message | None]]()
        super().__init__()
        self.server = self._server_on(remembered.address if remembered.address in addresses[:-1] else addresses[0])
        self.setParent(context)

        document = context.document
        self.context, self._table, self._closed = context, table, False
        self.host = PhoneHost(document.game)
        self.host.queue.one_by_one = remembered.one_by_one
        self.host.queue.on_taken.append(lambda request: context.say(f"{request.name}: {request.card.title}"))
        self.host.on_ping.append(lambda floor, at: table.ping(at, floor))
        self._followed: int | None = None
        """The campaign's entry that the phones show. None once another file has been opened."""
        self._worker = ThreadPoolExecutor(1, "phones' pictures")
        self._grounds: dict[int, GroundPicture] = {}
        self._pictures_sent = WeakKeyDictionary[Connection, Future[bytes]]()
        self._reading = IdleWork(self, slice_ms=_SLICE_MS, awaited=True)
        self._held_up = False

        self._arrived.connect(self._read_soon, Qt.ConnectionType.QueuedConnection)
        for signal in (context.encounter_changed, context.mode_changed, context.runner.waiting_changed, table.changed):
            signal.connect(self._update_soon)
        document.decoded.ready.connect(self._update_soon)
        document.closing.connect(self._forget_the_file)
        document.opening.connect(self._pause)
        context.sketched.connect(self._resume_after_drag)
        table.pinged.connect(self._pass_on_ping)
        self._update_soon()

    @property
    def is_behind(self) -> bool:
        """Whether the GM is playing an encounter that neither a table nor the phones have been given."""
        return not (self._table.display.key or self._is_followed) and self.context.mode == "play"

    @property
    def for_the_gm(self) -> list[Request]:
        """The requests that wait for the GM's word."""
        queue = self.host.queue
        return [each for each in queue.requests if queue.needs_the_gm(each)] if self.host.showing == "live" else []

    def figures(self) -> Iterator[Figure]:
        """The path or the aim of each of those, for the GM's map."""
        for request in self.for_the_gm:
            if (who := self.context.encounter.find(request.who)) and who.floor == self.context.floor.id:
                lines = ((each.role, line) for each in request.card.figures for line in each.lines)
                yield from (
                    ShapeFigure(role, LineString(line)) if line[0] == line[-1] else Line(role, line)
                    for role, line in lines
                    if len(line) > 1
                )

    def follow_this_encounter(self) -> None:
        """Has the phones show the encounter that the GM is in."""
        self._followed = self.context.document.campaign.current
        self.host.follow_encounter()
        self._update_soon()

    def listen_on(self, address: str) -> None:
        """Moves to another of this computer's addresses. Phones that have joined must scan the new code."""
        if address != self.server.address:
            old, self.server = self.server, self._server_on(address)
            old.stop()
            settings.remember(_SETTING, settings.recall(_SETTING, _Remembered()).but(address=address))
            self.changed.emit()

    def set_one_by_one(self, on: bool) -> None:
        """Has each request wait for the GM, or lets them through at once."""
        self.host.queue.one_by_one = on
        settings.remember(_SETTING, settings.recall(_SETTING, _Remembered()).but(one_by_one=on))
        self._update_soon()

    def order(self, run: Callable[[], object]) -> Callable[[], None]:
        """Makes a button's command of something that the GM tells the host."""

        def run_and_update() -> None:
            run()
            self.changed.emit()
            self._update_soon()

        return run_and_update

    def take_over(self, request: Request) -> None:
        """Puts a player's order on the GM's own card, where its modifiers and rulings can be changed."""
        if isinstance(action := self.host.queue.action_of(request), Act):
            self.host.queue.turn_down(request, "The GM is seeing to that.")
            self.context.select(action.order.actor)
            self.context.set_draft(action.order)

    def close(self) -> None:
        """Drops every phone, and stops listening."""
        self._closed = True
        self._reading.stop()
        self.context.document.stages.drop(Stage.PHONES)
        self.host.close()
        self.server.stop()
        self._worker.shutdown(wait=False, cancel_futures=True)

    @property
    def _is_followed(self) -> bool:
        return self._followed == self.context.document.campaign.current

    def _server_on(self, address: str) -> PhoneServer:
        return PhoneServer(address, self._key, self._hear)

    def _hear(self, connection: Connection, message: Message | None) -> None:
        """This alone is called on the server's thread."""
        self._inbox.append((connection, message))
        with suppress(RuntimeError):  # The link has been deleted.
            self._arrived.emit()

    def _read_soon(self) -> None:
        if not self._closed:
            self._reading.start(self._read())

    def _read(self) -> Iterator[object]:
        while self._inbox:
            connection, message = self._inbox.popleft()
            self._follow_the_table()
            if message is None:
                self.host.phones.hang_up(connection)
            elif not connection.is_closing:
                with self._keeping_the_card():
                    self.host.receive(connection, message)
            if not isinstance(message, Look):
                self._update_soon()
            yield message

    def _follow_the_table(self) -> None:
        """With no table open, the phones take its place, but never show what is done in Prep."""
        table = self._table
        showing: Showing
        if table.display.key:
            showing = "blank" if table.blank else "frozen" if table.frozen else "live"
        else:
            showing = "live" if self._is_followed and self.context.mode == "play" else "frozen"
        nobody_is_playing = not (self.host.phones.playing or table.shows_another_encounter)
        if not self._is_followed and (showing == "live" or nobody_is_playing):
            self.follow_this_encounter()
        self.host.show(showing, self._is_followed)

    def _pause(self) -> None:
        self.host.show("blank" if self.host.showing == "blank" else "frozen", following=False)

    def _forget_the_file(self) -> None:
        self._followed = None

    def _pass_on_ping(self, floor: int, at: Point) -> None:
        self._follow_the_table()
        self.host.pinged(floor, at)

    def _resume_after_drag(self) -> None:
        if self._held_up and not self.context.dragging:
            self._update_soon()

    def _update_soon(self) -> None:
        if not self._closed:
            self.context.document.stages.start(Stage.PHONES, self._update())

    def _update(self) -> Iterator[object]:
        self._follow_the_table()
        # A request waits while the GM is dragging someone, so that the ground does not shift under the pointer.
        self._held_up = bool(self.context.dragging)
        if self.host.showing == "live" and not self._held_up:
            with self._keeping_the_card():
                if self.host.queue.advance():
                    self._update_soon()
                    return
        yield from self.host.update()
        self.changed.emit()
        yield from self._send_pictures()

    @contextmanager
    def _keeping_the_card(self) -> Iterator[None]:
        """A player who acts at the same moment as a guard must not close the card that the GM is filling in."""
        context = self.context
        draft, before = context.draft, context.encounter
        asked_for_it = context.runner.waiting and context.runner.waiting.action == (draft and Act(draft))
        yield
        if draft and not asked_for_it and context.encounter is not before and draft.actor in context.acting:
            context.select(draft.actor)
            context.set_draft(draft)

    def _send_pictures(self) -> Iterator[object]:
        showing = [(phone.line, phone.scene) for phone in self.host.phones.playing if phone.scene]
        if self.host.showing == "live":
            scenes = {scene.floor.id: scene for _, scene in showing}
            self._grounds = {
                floor: self._grounds.get(floor) or GroundPicture(self.context.document.decoded, self._worker)
                for floor in scenes
            }
            for floor, scene in scenes.items():
                yield from self._grounds[floor].draw(scene)
        for line, scene in showing if self.host.showing != "blank" else ():
            picture = ground.latest if (ground := self._grounds.get(scene.floor.id)) else None
            if picture and isinstance(line, Connection) and self._pictures_sent.get(line) is not picture:
                self._pictures_sent[line] = picture
                # The one worker takes its tasks in order, so an older picture cannot overtake a newer.
                self._worker.submit(partial(_deliver, line, picture))


def _deliver(line: Connection, picture: Future[bytes]) -> None:
    line.send_picture(picture.result())
