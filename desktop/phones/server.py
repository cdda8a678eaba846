"""Serves the phones' page and their WebSockets, on a thread of its own. It needs no Qt and knows no game."""

import asyncio
import secrets
import socket
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from importlib import resources
from pathlib import PurePath
from threading import Thread

from aiohttp import WSMsgType, web

from desktop.phones.addresses import LOOPBACK, is_local
from desktop.phones.connection import Connection
from maps.base.errors import Refusal
from rules.phones.joining import MOST_PHONES
from rules.phones.messages import Message, read_message
from rules.phones.replies import Notice

USUAL_PORT = 8737
"""It is tried first, so that a firewall needs only one rule."""
MOST_BYTES = 4096
MOST_CONNECTIONS = 2 * MOST_PHONES
"""A phone that wakes may connect again before its old connection is known to be dead."""
_HEARTBEAT_SECONDS = 15
_GREETING_SECONDS = 10
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}


class PhoneServer:
    """Listens on loopback and on one address of the local network, from when it is made until `stop`.

    `heard` is called on the server's thread with each valid message, and with None when a connection ends.
    """

    def __init__(self, address: str, key: str, heard: Callable[[Connection, Message | None], object]) -> None:
        if not is_local(address):
            raise Refusal(f"{address} is not an address on a home network.")
        self.address, self._key, self._heard = address, key, heard
        addresses = list(dict.fromkeys((address, LOOPBACK)))
        self._sockets = _listening_on(addresses)
        self.port: int = self._sockets[0].getsockname()[1]
        self._hosts = {f"{name}:{self.port}" for name in (*addresses, "localhost")}
        self._files = {
            file.name: (file.read_bytes(), _TYPES[suffix])
            for file in resources.files("assets").joinpath("phone").iterdir()
            if (suffix := PurePath(file.name).suffix) in _TYPES
        }
        self._connections: set[Connection] = set()
        self._loop, self._stopping = asyncio.SelectorEventLoop(), asyncio.Event()
        self._thread = Thread(target=self._run, name="phones", daemon=True)
        self._thread.start()

    @property
    def url(self) -> str:
        """The address for joining, with the evening's key."""
        return f"http://{self.address}:{self.port}/{self._key}/"

    def stop(self) -> None:
        """Stops listening. The window waits only a moment for the phones to be told."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join(0.2)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        app = web.Application(middlewares=[self._guard], client_max_size=MOST_BYTES)
        app.add_routes([web.get("/{key}/socket", self._talk), web.get("/{key}/{file:[^/]*}", self._page)])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=2, keepalive_timeout=15)
        await runner.setup()
        for listening in self._sockets:
            await web.SockSite(runner, listening).start()
        await self._stopping.wait()
        for connection in self._connections:
            connection.close("The GM has switched phones off.")
        await runner.cleanup()

    @web.middleware
    async def _guard(
        self, request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        """Host stops a name that has been pointed at this computer, and Origin a page from elsewhere."""
        host, origin = request.headers.get("Host"), request.headers.get("Origin")
        if not is_local(request.remote or "") or host not in self._hosts or origin not in (None, f"http://{host}"):
            raise web.HTTPForbidden(text="Scan the code on the table to join.")
        if not secrets.compare_digest(request.match_info.get("key", "").encode(errors="replace"), self._key.encode()):
            raise web.HTTPNotFound(text="This link is not tonight's. Scan the code on the table to join.")
        return await handler(request)

    async def _page(self, request: web.Request) -> web.Response:
        if not (found := self._files.get(request.match_info["file"] or "index.html")):
            raise web.HTTPNotFound
        policy = (
            f"default-src 'none'; script-src 'self'; style-src 'self'; img-src blob: data:; "
            f"connect-src ws://{request.host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
        )
        headers = {
            "Content-Security-Policy": policy,
            "Cache-Control": "no-store",
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
        }
        return web.Response(body=found[0], content_type=found[1], charset="utf-8", headers=headers)

    async def _talk(self, request: web.Request) -> web.StreamResponse:
        if "Origin" not in request.headers:
            raise web.HTTPForbidden(text="Scan the code on the table to join.")
        if len(self._connections) >= MOST_CONNECTIONS:
            raise web.HTTPServiceUnavailable(text="Too many phones are connected.")
        page = web.WebSocketResponse(heartbeat=_HEARTBEAT_SECONDS, max_msg_size=MOST_BYTES, compress=False)
        connection, tasks = Connection(page), list[asyncio.Task[None]]()
        self._connections.add(connection)
        try:
            await page.prepare(request)
            work = (self._listen(page, connection), connection.keep_sending(), connection.until_closed())
            tasks += map(asyncio.create_task, work)
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            self._connections.discard(connection)
            self._heard(connection, None)
        await asyncio.gather(*tasks, return_exceptions=True)
        await connection.say_goodbye()
        return page

    async def _listen(self, page: web.WebSocketResponse, connection: Connection) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_GREETING_SECONDS) as patience:
                async for frame in page:
                    if frame.type is not WSMsgType.TEXT:
                        return
                    if not connection.may_speak():
                        connection.close("This phone sent too much at once.")
                        return
                    try:
                        self._heard(connection, read_message(frame.data))
                        patience.reschedule(None)
                    except Refusal as refusal:
                        connection.send(Notice(text=str(refusal)))


def _listening_on(addresses: list[str]) -> list[socket.socket]:
    """A socket for each address, all on one port."""
    problem = ""
    for port in (USUAL_PORT, 0):
        try:
            with ExitStack() as stack:
                first = stack.enter_context(socket.create_server((addresses[0], port)))
                taken = first.getsockname()[1]
                others = [stack.enter_context(socket.create_server((address, taken))) for address in addresses[1:]]
                stack.pop_all()
                return [first, *others]
        except OSError as error:
            problem = str(error.strerror).partition(" (")[0]
    raise Refusal(f"Phones cannot be served on {addresses[0]}: {problem}.")
