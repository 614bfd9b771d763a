"""The page before Python runs, and when a part of it does not arrive."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import control, press
from tools.browser import reach, until


def test_the_board_is_drawn_with_progress_while_python_loads_and_an_early_tap_is_honoured(visit):
    held = []
    page = visit(wait=False, before=lambda page: page.route("**/*.wasm", held.append, times=1))
    expect(page.locator("#board[data-phase=loading] > svg")).to_be_visible()
    assert 0 < until(page, "document.querySelector('progress').value") < 0.5
    press(page, "Vs. computer")
    expect(control(page, "Vs. computer")).to_have_attribute("aria-busy", "true")

    held[0].continue_()
    page.wait_for_selector("#board[data-xgid]")
    expect(page.locator("#loading")).to_be_hidden()


def test_the_first_screen_needs_nothing_but_its_own_files(visit):
    later = ("**/rest-*.bundle", "**/*.net", "**/worker.js", "**/more*", "**/help*")
    page = visit(before=lambda page: [page.context.route(pattern, lambda route: route.abort()) for pattern in later])
    press(page, "How to play")
    expect(page.get_by_text("This part of the game could not be loaded").first).to_be_visible()
    page.context.unroute_all()
    press(page, "How to play")
    expect(page.get_by_role("dialog")).to_be_visible()


FAULTS = {
    "the loader is cut off": ("**/loader.js", lambda route: route.abort()),
    "PyScript is missing": ("**/core-*.js", lambda route: route.fulfill(status=404)),
    "the interpreter is cut off": ("**/*.wasm", lambda route: route.abort()),
    "a hotel's page stands in for the interpreter": ("**/*.wasm", lambda route: route.fulfill(body="<p>Log in")),
    "the code is refused": ("**/first-*.bundle", lambda route: route.fulfill(status=503)),
    "the code is damaged": ("**/first-*.bundle", lambda route: route.fulfill(body="PK")),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_failed_load_says_so(visit, fault):
    page = visit(wait=False, before=lambda page: page.route(*FAULTS[fault]))
    expect(page.get_by_role("alert")).to_contain_text("The game could not be loaded")
    expect(page.get_by_role("progressbar")).to_be_hidden()
    page.close()
    visit.faults.clear()  # The cause is logged, as it should be.


def test_a_failed_load_can_be_tried_again(visit):
    page = visit(wait=False, before=lambda page: page.route(*FAULTS["the loader is cut off"]))
    control(page, "Try again").wait_for()
    page.unroute_all()
    press(page, "Try again")
    assert reach(page, "idle") == "idle"
