"""A player with a real, headless Chromium at the size of a phone. It can reach nothing but loopback."""

import os
import re
import shutil
import time
from contextlib import suppress

import pytest
import shapely
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException

WIDTH, HEIGHT = 390, 740
_FLAGS = (
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync", "--no-proxy-server"),
    *("--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
_PATIENCE_SECONDS = 20
_WATCH = """
    Object.assign(window, {buzzes: 0, sockets: []});
    navigator.vibrate = () => ++window.buzzes;
    window.WebSocket = class extends WebSocket {
        constructor(url) {
            super(url);
            window.sockets.push(this);
            this.addEventListener("message", ({data}) => {
                if (data.startsWith?.('{"type":"screen"')) window.lastScreen = data;
            });
        }
    };
"""
_BUTTON = """
    const named = (each) => (each.getAttribute("aria-label") ?? each.firstChild?.textContent ?? "");
    return [...document.querySelectorAll("button, label")].find((each) =>
        each.offsetParent && !each.disabled && !each.closest("[inert]")
        && new RegExp(`^(?:${arguments[0]})$`).test(each.matches("label") ? each.textContent : named(each)));
"""


def start_chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not (program and (driver := shutil.which("chromedriver"))):
        pytest.skip("Chromium and chromedriver are not both on the path.")
    options = webdriver.ChromeOptions()
    options.binary_location = program
    for flag in (*_FLAGS, *["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)):
        options.add_argument(flag)
    metrics = {"width": WIDTH, "height": HEIGHT, "pixelRatio": 2, "touch": True}
    options.add_experimental_option("mobileEmulation", {"deviceMetrics": metrics})
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    # With the driver's path given, Selenium downloads nothing.
    browser = webdriver.Chrome(options, webdriver.ChromeService(driver))
    browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": _WATCH})
    return browser


class Player:
    """Works the page by touch. The GM's window runs only while the player waits for something."""

    def __init__(self, browser, gm):
        self.browser, self.gm = browser, gm

    def until(self, condition, what="something"):
        give_up = time.monotonic() + _PATIENCE_SECONDS
        while time.monotonic() < give_up:
            self.gm.settle()
            with suppress(StaleElementReferenceException):
                if found := condition():
                    return found
            time.sleep(0.01)
        raise AssertionError(f"Waited in vain for {what}. The phone reads:\n{self.text}")

    @property
    def text(self):
        return self.browser.execute_script("return document.body.innerText")

    @property
    def buzzes(self):
        return self.browser.execute_script("return window.buzzes")

    def reads(self, words):
        self.until(lambda: words in self.text, repr(words))

    def button(self, pattern):
        return self.browser.execute_script(_BUTTON, pattern)

    def press(self, pattern):
        """The button whose name matches, once it is there."""
        self.until(lambda: (found := self.button(pattern)) and (found.click() or True), f"the button {pattern!r}")

    def join(self, url, name):
        self.browser.get(url)
        self.press(re.escape(name))
        self.reads("Waiting for the GM to let you in")
        self.gm.push("Let in", self.gm.view)
        self.reads("Log")

    def pixel(self, at):
        script = """
            const spot = new DOMPoint(...arguments[0]).matrixTransform(document.querySelector("#map g").getScreenCTM());
            return [spot.x, spot.y];
        """
        return self.browser.execute_script(script, list(at))

    def touch(self, kind, *pixels):
        points = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(pixels)]
        self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def tap(self, at):
        """At a point of the map, in metres."""
        self.touch("touchStart", self.pixel(at))
        self.touch("touchEnd")

    def errors(self):
        """What the page has logged since this was last asked, but for connections that failed."""
        return [line["message"] for line in self.browser.get_log("browser") if line["source"] != "network"]

    def catch_up(self):
        """Waits until the page has the last screen that the window has made for it."""
        phones = self.gm.window.phones.link.host.phones.all
        script = "return [window.lastScreen, Object.values(localStorage)]"

        def has_it():
            screen, keys = self.browser.execute_script(script)
            return any(each.key in keys and each.sent and each.sent.model_dump_json() == screen for each in phones)

        self.until(has_it, "the last screen")

    @property
    def is_asked(self):
        return "Your roll" in (text := self.text) or "Your choice" in text

    @property
    def has_a_shot(self):
        return self.browser.execute_script("return Boolean(document.querySelector('.targets button:not(.idle)'))")

    def answer_anyhow(self):
        """Takes the last option of a choice. Every die falls on 2, or on its blank."""
        if "Your choice" in self.text:
            self.browser.find_elements("css selector", ".options button")[-1].click()
            return
        face = "0" if self.browser.execute_script("return document.querySelector('.pad').children.length") == 3 else "2"
        while not self.button("Send"):
            self.press(face)
        self.press("Send")

    def names_on_the_map(self):
        return self.browser.execute_script("return [...document.querySelectorAll('#map text')].map(n => n.textContent)")

    def boxes_of(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((each) => each.getBoundingClientRect())"
        found = self.browser.execute_script(script, selector)
        return [shapely.box(box["left"], box["top"], box["right"], box["bottom"]) for box in found]

    def boxes_of_buttons(self):
        script = """
            return [...document.querySelectorAll("button, select")]
                .filter((each) => each.offsetParent && !each.closest(".targets, .scrolls"))
                .map((each) => each.getBoundingClientRect()).map((box) => [box.left, box.top, box.right, box.bottom]);
        """
        return self.browser.execute_script(script)
