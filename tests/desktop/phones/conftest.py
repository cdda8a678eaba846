from contextlib import closing

import pytest

from desktop.table_control.controller import TableController
from desktop.table_control.hardware.displays import WINDOW
from tests.desktop.phones.browser import Player, start_chromium
from tests.desktop.phones.sockets import Pages
from tests.desktop.table.conftest import nothing_swallowed  # noqa: F401


def allow_phones(gm, encounter, pictures=None, table=True):
    """Opens an encounter in Play, with a live table unless told otherwise, and gives the link to the phones."""
    gm.load(encounter, pictures)
    gm.context.document.decoded.wait()
    gm.key("Ctrl+2")
    if table:
        controller = gm.window.findChild(TableController)
        controller.display.open(WINDOW)
        controller.go_live()
    gm.choose("Table", "Players’ phones")
    gm.push("Done", gm.dialog())
    gm.window.activateWindow()
    gm.settle()
    return gm.window.phones.link


@pytest.fixture(scope="module")
def browsers():
    """Two, since each phone has a store of its own."""
    started = []
    try:
        started.extend(start_chromium() for _ in range(2))
        yield started
    finally:
        for browser in started:
            browser.quit()


@pytest.fixture
def players(browsers, gm):
    both = [Player(browser, gm) for browser in browsers]
    yield both
    for player in both:
        player.browser.get("about:blank")
    assert [error for player in both for error in player.errors()] == []


@pytest.fixture
def pages():
    with closing(Pages()) as made:
        yield made
