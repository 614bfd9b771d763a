"""Plays the page with a real pointer, through the hooks that it promises to outside programs."""

import json

from game.ui.shell.settings import Settings
from tests.browser.playing import SETTINGS_KEY
from tests.other_browsers.drivers import eventually

BOARD = "document.getElementById('board')?.dataset"
# The middle of the element, once it is on screen and nothing covers it.
_REACHABLE = """((element) => {
    element?.scrollIntoView({block: "nearest", behavior: "instant"});
    const box = element?.getBoundingClientRect(), x = box?.x + box?.width / 2, y = box?.y + box?.height / 2;
    return box?.width && element.contains(document.elementFromPoint(x, y)) ? [x, y] : null;
})"""


def first(selector):
    return f"document.querySelector({json.dumps(selector)})"


def button(name):
    is_it = f"each.offsetWidth && !each.disabled && (each.ariaLabel ?? each.textContent).trim() === {json.dumps(name)}"
    return f"[...document.querySelectorAll('button')].find((each) => {is_it})"


def phase(browser):
    return browser.value(f"{BOARD}?.phase")


def xgid(browser):
    return browser.value(f"{BOARD}.xgid")


def reach(browser, *phases):
    return eventually(lambda: (now := phase(browser)) in phases and now)


def text(browser, selector):
    return browser.value(f"{first(selector)}?.textContent") or ""


def go(browser, address):
    browser.value(f"location.hash = {json.dumps(address)}")


def choose(browser, **settings):
    """As if another tab had changed them."""
    stored = json.dumps(Settings(speed="fast", **settings).to_json())
    browser.value(f"localStorage.setItem('{SETTINGS_KEY}', {json.dumps(stored)})")
    browser.value(f"dispatchEvent(new StorageEvent('storage', {{key: '{SETTINGS_KEY}'}}))")


def middle(browser, element):
    return eventually(lambda: browser.value(f"{_REACHABLE}({element})"))


def tap(browser, element):
    browser.stroke([middle(browser, element)])


def press(browser, name):
    tap(browser, button(name))


def point(name):
    return first(f'[data-point="{name}"]')


def select_checker(browser):
    """The rearmost that can move. Returns its point, and the one that its first dot is on."""
    board = xgid(browser).removeprefix("XGID=")
    for start in ["bar"] if board[25] != "-" else [each for each in range(24, 0, -1) if board[each].isupper()]:
        tap(browser, point(start))
        if end := browser.value(first("[data-point][data-hint]") + "?.dataset.point"):
            return start, end
    raise AssertionError(f"no checker shows a dot: {board}")


def step(browser):
    before = xgid(browser)
    tap(browser, point(select_checker(browser)[1]))
    eventually(lambda: xgid(browser) != before)


def play(browser, turns=1000):
    """So many turns, or to the end of the match."""
    while turns and (now := reach(browser, "roll", "move", "done", "match-over")) != "match-over":
        if now == "move":
            step(browser)
            continue
        before = (now, xgid(browser))
        # A button that takes another's place ignores a tap for a moment, so this may need a second.
        eventually(lambda now=now, before=before: (phase(browser), xgid(browser)) != before or _try(browser, now))
        if now == "done":
            turns -= 1


def _try(browser, name):
    if place := browser.value(f"{_REACHABLE}({button(name.title())})"):
        browser.stroke([place])
