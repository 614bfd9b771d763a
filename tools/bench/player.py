"""Plays the page with a real mouse, for the benchmarks that need a game going on."""

import random
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page

from tools.browser import chromium, static_server, until
from tools.build.site import build

# The page's pauses are for people to read by, and would make fifty games take an hour.
# Longer timers keep their time, or a worker that thinks for half a second would be taken for dead.
_HURRY = "const later = setTimeout; setTimeout = (call, ms, ...more) => later(call, ms < 3000 ? ms / 40 : ms, ...more);"

_LONGEST_TURN = 20  # In taps, with room to spare.

# The middles of what can be tapped next: the dots, else the checkers that can move, else the button that is due.
_CHOICES = """(() => {
  const { phase } = document.getElementById("board").dataset;
  const buttons = { idle: "#vs-computer", done: "#done", "game-over": "#next-game", "match-over": "#new-match" };
  const all = (selector) => [...document.querySelectorAll(selector)];
  const dots = all("[data-point][data-hint]");
  const points = dots.length ? dots : all("[data-point][aria-label*='can move']");
  const boxes = (phase === "move" ? points : all(buttons[phase])).map((found) => found.getBoundingClientRect());
  return boxes.length && [phase, boxes.map((box) => [box.x + box.width / 2, box.y + box.height / 2])];
})()"""


@contextmanager
def ready_page() -> Iterator[tuple[Browser, Page]]:
    """A fresh build in a page whose computer is ready."""
    with tempfile.TemporaryDirectory() as folder, chromium() as browser, static_server(Path(folder)) as url:
        build(Path(folder))
        page = browser.new_page(locale="en-US", service_workers="block")
        page.goto(url)
        until(page, "document.documentElement.dataset.computer")
        yield browser, page


def processor_seconds(browser: Browser) -> float:
    """Of the page and its worker. Like gnubg's own figure, it does not grow when the machine is busy."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return float(sum(process["cpuTime"] for process in processes if process["type"] == "renderer"))


def settle(browser: Browser) -> float:
    """Waits until the page has loaded its other places, and gives the processor's seconds so far."""
    before = 0.0
    while (seconds := processor_seconds(browser)) > before + 0.02:
        before = seconds
        time.sleep(2)
    return seconds


@contextmanager
def hurried_page() -> Iterator[Page]:
    with ready_page() as (_browser, page):
        page.evaluate(f"() => {{ {_HURRY} }}")
        yield page


def taps(page: Page) -> Iterator[str]:
    """Taps at random for ever, game after game, and yields the phase that each tap answered."""
    chance = random.Random(1)
    last_phase, repeats = "", 0
    while repeats < _LONGEST_TURN:
        phase, places = until(page, _CHOICES)
        page.mouse.click(*chance.choice(places))
        last_phase, repeats = phase, repeats + 1 if phase == last_phase else 0
        yield phase
    raise RuntimeError(f"The page stays in the phase {last_phase!r}, whatever is tapped.")
