"""Who gets in. Every connection here is to the test's own server, on loopback."""

import time
from queue import Queue

import aiohttp
import pytest

from desktop.phones import addresses
from desktop.phones.addresses import LOOPBACK, Interface, candidates, is_local, ranked
from desktop.phones.connection import SENT_AWAY
from desktop.phones.server import MOST_BYTES, MOST_CONNECTIONS, PhoneServer
from maps.base.errors import Refusal
from rules.phones.replies import Notice
from tests.desktop.phones.sockets import until


@pytest.fixture
def heard():
    return Queue()


@pytest.fixture
def server(heard):
    made = PhoneServer(LOOPBACK, "tonight", lambda *call: heard.put(call))
    yield made
    made.stop()


def test_the_page_is_served_only_with_tonights_key(server, pages):
    status, headers, text = pages.get(server.url)
    assert status == 200 and "main.js" in text and "default-src 'none'" in headers["Content-Security-Policy"]
    assert pages.get(f"{server.url}main.js")[1]["Content-Type"].startswith("text/javascript")
    root = server.url.removesuffix("tonight/")
    for path in ("", "main.js", "yesterday/", "yesterday/socket", "%C3%A9/", "tonight/..%2Ftheme.qss", "tonight/a/b"):
        assert pages.get(root + path)[0] == 404


def test_another_host_or_origin_is_refused(server, pages):
    assert pages.get(server.url, Host=f"elsewhere.test:{server.port}")[0] == 403
    assert pages.get(server.url, Origin="http://elsewhere.test")[0] == 403
    for origin in (None, "null", "http://elsewhere.test", f"http://{LOOPBACK}:1"):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            pages.open(server.url, origin=origin)


def test_only_valid_messages_are_passed_on(server, pages, heard):
    page = pages.open(server.url)
    page.send("{]")
    page.say("pick", number=2)
    assert heard.get(timeout=10)[1].number == 2
    assert until(None, lambda: page.last("notice"))["text"] == "That message could not be read."


@pytest.mark.parametrize("data", ["x" * (MOST_BYTES + 1), b"\x00"], ids=["too long", "not text"])
def test_a_frame_that_no_page_would_send_ends_the_connection(server, pages, heard, data):
    page = pages.open(server.url)
    page.send(data)
    assert heard.get(timeout=10)[1] is None and until(None, lambda: page.closed)


def test_a_phone_that_says_too_much_is_sent_away(server, pages, heard):
    page = pages.open(server.url)

    def flood():
        try:
            page.say("withdraw")
        except ConnectionError:
            time.sleep(0.01)
        return page.closed

    assert until(None, flood) == (SENT_AWAY, "This phone sent too much at once.")


def test_the_number_of_connections_is_capped(server, pages):
    for _ in range(MOST_CONNECTIONS):
        pages.open(server.url)
    with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
        pages.open(server.url)


def test_a_phone_that_stops_reading_holds_up_nobody(server, pages, heard):
    asleep = pages.open(server.url, reading=False)
    asleep.say("hello")
    stuck = heard.get(timeout=10)[0]
    page = pages.open(server.url)
    page.say("hello")
    awake = heard.get(timeout=10)[0]
    for number in range(60):
        stuck.send_picture(bytes(1_000_000))
        awake.send(Notice(text=str(number)))
        until(None, lambda number=number: page.last("notice") == {"type": "notice", "text": str(number)})
    stuck.close("Dropped.")
    assert heard.get(timeout=10) == (stuck, None)


def test_a_second_server_finds_another_port_and_a_stopped_one_says_goodbye(server, pages):
    other = PhoneServer(LOOPBACK, "other", lambda *_: None)
    page = pages.open(other.url)
    other.stop()
    assert other.port != server.port
    assert until(None, lambda: page.closed) == (SENT_AWAY, "The GM has switched phones off.")


def test_the_likeliest_address_for_the_room_comes_first():
    made_up = [
        Interface("lo", "127.0.0.1"),
        Interface("docker0", "172.17.0.1", "cable"),
        Interface("VirtualBox Host-Only Network", "192.168.56.1", "cable"),
        Interface("eth1", "203.0.113.9", "cable"),
        Interface("eth2", "169.254.3.4", "cable"),
        Interface("eth0", "10.0.0.7", "cable"),
        Interface("wlan0", "192.168.1.20", "wifi"),
    ]
    order = ["192.168.1.20", "10.0.0.7", "192.168.56.1", "172.17.0.1", LOOPBACK]
    assert [each.address for each in ranked(made_up)] == order
    assert [each.address for each in ranked(made_up[3:5])] == [LOOPBACK]


@pytest.mark.parametrize("address", ["0.0.0.0", "203.0.113.9", "172.32.0.1", "::", "router.test"])
def test_only_a_home_networks_address_can_be_named(monkeypatch, address):
    monkeypatch.setenv("ENFILADE_PHONE_ADDRESS", address)
    assert not is_local(address)
    with pytest.raises(Refusal, match="not an address on a home network"):
        candidates()


def test_listing_the_interfaces_finds_loopback(qapp):
    assert LOOPBACK in {each.address for each in addresses.interfaces()}
