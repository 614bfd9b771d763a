"""Plays the page as a person would, through the hooks that it promises to outside programs."""

import json
import time
from contextlib import contextmanager

from playwright.sync_api import expect

from game.ui.shell.settings import Settings
from tests.ui.session.tables import saved_text
from tools.browser import PATIENCE_MS, reach

MATCH_KEY, SETTINGS_KEY = "sheshbesh.match", "sheshbesh.settings"
WAITING_FOR_PLAYER = ("roll", "move", "done", "cube", "game-over", "match-over")


def phase(page):
    return page.get_attribute("#board", "data-phase")


def xgid(page):
    """Its fields: board, cube, owner, turn, dice, the two scores, Crawford, length, limit."""
    return (page.get_attribute("#board", "data-xgid") or "").removeprefix("XGID=").split(":")


def score(page):
    return [int(side) for side in page.text_content("#score").split(":")]


def go(page, address):
    page.evaluate("address => { location.hash = address }", address)


def control(page, name, role="button"):
    return page.get_by_role(role, name=name, exact=True)


def press(page, name, role="button"):
    control(page, name, role).click()


def middle(page, point):
    box = page.locator(f'[data-point="{point}"]').bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(page, *points):
    """Points are 1 to 24, "bar" and "off"."""
    for point in points:
        page.mouse.click(*middle(page, point))


@contextmanager
def hurried(page):
    """All input counts as made at one moment, however loaded the machine is."""
    now = "{ value: performance.now(), configurable: true }"
    page.evaluate(f"void Object.defineProperty(UIEvent.prototype, 'timeStamp', {now})")
    yield
    page.evaluate("delete UIEvent.prototype.timeStamp")


def drag(page, start, end):
    page.mouse.move(*middle(page, start))
    page.mouse.down()
    page.mouse.move(*middle(page, end), steps=4)
    page.mouse.up()


def dots(page):
    """{point: "one" or "more"}"""
    pairs = "dots => Object.fromEntries(dots.map(dot => [dot.dataset.point, dot.dataset.hint]))"
    return page.locator("[data-point][data-hint]").evaluate_all(pairs)


def step(page):
    """Moves the rearmost checker that can move, as far as it can go. Needs Hints."""
    board = xgid(page)[0]
    for source in ["bar"] if board[25] != "-" else [point for point in range(24, 0, -1) if board[point].isupper()]:
        tap(page, source)
        if ends := dots(page):
            tap(page, min(ends, key=lambda end: 0 if end == "off" else int(end)))
            return
    raise AssertionError(f"no checker shows a dot: {':'.join(xgid(page))}")


def finish_move(page):
    """Steps until only Done is left."""
    while phase(page) == "move":
        step(page)


def act(page):
    """Does the one thing that the page waits for. It takes a double, and stops at the end of a game."""
    now = phase(page)
    if now == "move":
        step(page)
    elif now in ("roll", "done"):
        press(page, now.title())
    elif now == "cube":
        press(page, "Take")
        press(page, "Yes, take")
        expect(page.locator("#board")).not_to_have_attribute("data-phase", "cube")
    else:
        page.wait_for_timeout(30)


def play_until(pages, finished, seconds=10 * PATIENCE_MS / 1000):
    """Plays on one page or a list of them. `finished` is a test, or the phase that every page should reach."""
    pages = pages if isinstance(pages, list) else [pages]
    is_finished = finished if callable(finished) else lambda: all(phase(page) == finished for page in pages)
    deadline = time.monotonic() + seconds
    while not is_finished():
        assert time.monotonic() < deadline, f"stuck in {[phase(page) for page in pages]}"
        for page in pages:
            if not is_finished():
                act(page)


def store_from_another_tab(page, key, text):
    write = "([key, text]) => { localStorage.setItem(key, text); dispatchEvent(new StorageEvent('storage', {key})) }"
    page.evaluate(write, [key, text])


def choose(page, **settings):
    """Puts every setting back to its default but these, and the speed, which is fast."""
    store_from_another_tab(page, SETTINGS_KEY, json.dumps(Settings(**{"speed": "fast"} | settings).to_json()))


def resume(page, driver, **settings):
    """Plays on from a match made by `tests.ui.session.tables.staged`, without a reload. No dialog may be open."""
    store_from_another_tab(page, MATCH_KEY, saved_text(driver))
    reach(page, "paused")
    choose(page, **settings)
    press(page, "Resume")
    expect(page.locator("#board")).not_to_have_attribute("data-phase", "paused")
