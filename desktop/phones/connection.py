"""One page's WebSocket: what waits to go to it, and how fast it may speak. It needs no Qt."""

import asyncio
import time
from contextlib import suppress

from aiohttp import web

from rules.phones.replies import Reply

SENT_AWAY = 4000
"""The code that tells the page not to come back by itself."""
_A_SECOND, _AT_ONCE = 10, 40
"""The messages that a phone may send in the long run, and in a burst."""
_CLOSING_SECONDS = 1


class Connection:
    """`send`, `send_picture` and `close` may be called from any thread, and never wait.

    Only the newest reply of each kind is kept, so a phone that has stopped reading holds up nothing and costs little.
    """

    def __init__(self, socket: web.WebSocketResponse) -> None:
        self._socket, self._loop = socket, asyncio.get_running_loop()
        self._unsent: dict[str, Reply | bytes] = {}
        self._news = asyncio.Event()
        self._closing = asyncio.Event()
        self._why = ""
        self._allowance, self._counted_at = float(_AT_ONCE), time.monotonic()

    def send(self, reply: Reply) -> None:
        """Sends a reply, in place of any of its kind that has yet to go."""
        self._post("screen" if reply.type == "lobby" else reply.type, reply)

    def send_picture(self, picture: bytes) -> None:
        """Sends the picture of the ground, in place of any that has yet to go."""
        self._post("picture", picture)

    def close(self, why: str) -> None:
        """Ends the connection. Nothing more is sent but the reason."""
        self._why = self._why or why
        with suppress(RuntimeError):  # The server has stopped.
            self._loop.call_soon_threadsafe(self._closing.set)

    @property
    def is_closing(self) -> bool:
        return bool(self._why)

    def may_speak(self) -> bool:
        """Counts a message, and gives whether it is within the limit."""
        now = time.monotonic()
        self._allowance = min(_AT_ONCE, self._allowance + (now - self._counted_at) * _A_SECOND) - 1
        self._counted_at = now
        return self._allowance >= 0

    async def keep_sending(self) -> None:
        """Runs until the page has gone."""
        with suppress(ConnectionError):
            while await self._news.wait() and not self._why:
                self._news.clear()
                while self._unsent and not self._why:
                    reply = self._unsent.pop(next(iter(self._unsent)))
                    if isinstance(reply, bytes):
                        await self._socket.send_bytes(reply)
                    else:
                        await self._socket.send_str(reply.model_dump_json())
            await self._closing.wait()

    async def until_closed(self) -> None:
        """Waits for `close`."""
        await self._closing.wait()

    async def say_goodbye(self) -> None:
        """Closes the socket, with the reason if there is one."""
        with suppress(TimeoutError, ConnectionError):
            async with asyncio.timeout(_CLOSING_SECONDS):
                await self._socket.close(code=SENT_AWAY if self._why else 1001, message=self._why.encode())

    def _post(self, kind: str, reply: Reply | bytes) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._keep, kind, reply)

    def _keep(self, kind: str, reply: Reply | bytes) -> None:
        self._unsent[kind] = reply
        self._news.set()
