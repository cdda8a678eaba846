"""A page without a browser: a WebSocket to the test's own server, on loopback."""

import asyncio
import json
import time
from threading import Thread
from urllib.parse import urlsplit

import aiohttp

_PATIENCE_SECONDS = 20


def until(gm, condition):
    give_up = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < give_up:
        if gm:
            gm.settle()
        if found := condition():
            return found
        time.sleep(0.002)
    raise AssertionError("Waited in vain.")


class Pages:
    """Runs any number of pages on one thread."""

    def __init__(self, clock=time.perf_counter):
        self.clock = clock
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._session = self.run(self._new_session())
        self._readers = []

    async def _new_session(self):
        return aiohttp.ClientSession()

    def run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(_PATIENCE_SECONDS)

    def get(self, url, **headers):
        """The status, headers and text of the answer."""
        assert urlsplit(url).hostname == "127.0.0.1"

        async def fetch():
            async with self._session.get(url, headers=headers) as answer:
                return answer.status, answer.headers, await answer.text()

        return self.run(fetch())

    def open(self, url, reading=True, **options):
        assert urlsplit(url).hostname == "127.0.0.1"

        async def connect():
            origin = {"origin": f"http://{urlsplit(url).netloc}"}
            page = Page(self, await self._session.ws_connect(f"{url}socket", **origin | options))
            if reading:
                self._readers.append(asyncio.create_task(page.read()))
            return page

        return self.run(connect())

    def join(self, gm, name):
        """Picks a character, and has the GM let the page in."""
        link = gm.window.phones.link
        page = self.open(link.server.url)
        page.say("hello")
        lobby = until(gm, lambda: page.last("lobby"))
        page.say("pick", number=next(each["number"] for each in lobby["characters"] if each["name"] == name))
        until(gm, lambda: link.host.phones.joining)
        gm.settle()
        gm.push("Let in", gm.view)
        until(gm, lambda: page.screen)
        return page

    def close(self):
        async def end():
            await self._session.close()
            for reader in self._readers:
                reader.cancel()
            await asyncio.gather(*self._readers, return_exceptions=True)

        self.run(end())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()


class Page:
    def __init__(self, pages, socket):
        self._pages, self._socket = pages, socket
        self.texts, self.pictures, self.closed = [], [], None
        self.heard_at = 0.0

    async def read(self):
        while (frame := await self._socket.receive()).type in (aiohttp.WSMsgType.TEXT, aiohttp.WSMsgType.BINARY):
            self.heard_at = self._pages.clock()
            (self.texts if isinstance(frame.data, str) else self.pictures).append(frame.data)
        self.closed = self._socket.close_code, frame.extra

    def send(self, data):
        self._pages.run(self._socket.send_str(data) if isinstance(data, str) else self._socket.send_bytes(data))

    def say(self, kind, **fields):
        self.send(json.dumps({"type": kind, **fields}))

    def ask(self, action, **wish):
        self.say("ask", moment=self.screen["moment"], wish={"action": action, **wish})

    def last(self, kind):
        return next((reply for reply in map(json.loads, reversed(self.texts)) if reply["type"] == kind), None)

    @property
    def screen(self):
        return self.last("screen")

    @property
    def places(self):
        """Where each token is, by its name."""
        return {token["name"]: tuple(token["at"]) for token in (self.screen["map"] or {"tokens": ()})["tokens"]}
