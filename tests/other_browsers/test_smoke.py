"""Some turns, a reload and a resumed match, in Firefox and in WebKit."""

import pytest

from tests.other_browsers.drivers import Firefox, WebKit, eventually
from tools.browser import static_server

pytestmark = pytest.mark.heavy

BOARD = "document.getElementById('board').dataset"
RELEASE = "JSON.parse(document.getElementById('release').textContent)"
SNAPSHOT = f"caches.match({RELEASE}.paths.snapshot + '?en').then(Boolean)"


def reach(browser, *phases):
    return eventually(lambda: (phase := browser.value(BOARD + ".phase")) in phases and phase)


def tap(browser, selector):
    box = eventually(lambda: browser.value(f'document.querySelector("{selector}")?.getBoundingClientRect().toJSON()'))
    browser.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def step(browser):
    before = browser.value(BOARD + ".xgid")
    tap(browser, "[data-point][aria-label*='can move']")
    tap(browser, "[data-point][data-hint]")
    eventually(lambda: browser.value(BOARD + ".xgid") != before)


def play_turns(browser, turns):
    for _ in range(turns):
        while reach(browser, "move", "done") == "move":
            step(browser)
        tap(browser, "#done")
        eventually(lambda: browser.value(BOARD + ".phase") != "done")


@pytest.mark.parametrize("kind", [Firefox, WebKit])
def test_a_match_is_played_reloaded_and_resumed(kind, site, tmp_path):
    with kind.start(tmp_path) as browser:
        with static_server(site.parent) as root:
            browser.open(f"{root}{site.name}/")
            reach(browser, "idle")
            tap(browser, "#vs-computer")
            play_turns(browser, 2)
            reach(browser, "move")
            step(browser)
            in_mid_turn = browser.value(BOARD + ".xgid")
            eventually(lambda: browser.value(SNAPSHOT))

        browser.reload()  # With the server gone.
        reach(browser, "paused")
        assert browser.value(BOARD + ".xgid") == in_mid_turn
        tap(browser, "#pause")
        play_turns(browser, 2)
        assert reach(browser, "move", "done", "paused") != "paused"
