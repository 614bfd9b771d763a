"""The page before Python runs, and when a part of it does not arrive."""

import json

import pytest
from playwright.sync_api import expect

from game.rules.terms import GAMES, TAVLA
from game.ui.shell.names import game_name
from game.ui.shell.settings import LOOKS, Settings
from tests.browser.playing import control, press
from tools.browser import reach, run_python, until

HURRIED_SILENCE = """
    const later = setTimeout;
    window.setTimeout = (work, ms, ...rest) => later(work, rest[0] === "silent" ? 500 : ms, ...rest);
"""


def test_while_python_loads_the_saved_settings_show_a_silent_line_is_told_and_early_taps_stand(visit):
    looks = {name: choices[-1] for name, choices in LOOKS.items()}
    saved = Settings(Settings().terms._replace(length=5), "club", sound=False, **looks).to_json()
    held = []

    def before(page):
        page.add_init_script(f"localStorage.setItem('sheshbesh.settings', {json.dumps(json.dumps(saved))})")
        page.add_init_script(HURRIED_SILENCE)
        page.route("**/*.wasm", held.append, times=1)

    page = visit(wait=False, before=before)
    expect(page.locator("#board[data-phase=loading] svg").first).to_be_visible()
    assert 0 < until(page, "document.querySelector('progress').value") < 0.5
    assert looks.items() <= page.evaluate("({ ...document.documentElement.dataset })").items()
    expect(control(page, "5", "radio")).to_be_checked()
    expect(control(page, "Sound", "switch")).not_to_be_checked()
    expect(page.locator("#level :checked")).to_have_value("club")
    expect(page.get_by_text("Nothing has arrived for a while")).to_be_visible()
    expect(control(page, "Try again")).to_be_visible()

    control(page, "3", "radio").check()
    control(page, "Sound", "switch").check()
    press(page, "Vs. computer")
    expect(control(page, "Vs. computer")).to_have_attribute("aria-busy", "true")
    held[0].continue_()
    page.wait_for_selector("#board[data-xgid]")
    expect(page.locator("#loading")).to_be_hidden()
    assert page.get_attribute("#board", "data-xgid").split(":")[8] == "3"
    stored = json.loads(page.evaluate("localStorage.getItem('sheshbesh.settings')"))
    assert stored == saved | {"sound": True, "terms": saved["terms"] | {"length": 3}}

    page.route("**/silent", lambda route: None)
    ask = """
        import asyncio, web.boot.download as later
        later.SILENCE_SECONDS = 0.2
        repr(await asyncio.gather(later.download("silent"), return_exceptions=True))
    """
    assert "ConnectionError('TimeoutError" in run_python(page, ask)


@pytest.mark.parametrize(
    ("lack", "truth"),
    [
        ("delete window.WebAssembly", "needs WebAssembly"),
        ("delete window.DecompressionStream", "too old"),
        ("const { supports } = CSS; CSS.supports = (text) => !text.includes(':has') && supports(text)", "too old"),
    ],
)
def test_a_browser_that_cannot_run_the_game_is_told_why(visit, lack, truth):
    page = visit(wait=False, before=lambda page: page.add_init_script(lack))
    page.wait_for_load_state()
    expect(page.locator("#loading p:visible")).to_contain_text([truth])
    expect(page.locator("#loading :is(p, button, progress):visible")).to_have_count(1)


def test_the_first_screen_needs_nothing_but_its_own_files(visit):
    later = ("**/rest-*.bundle", "**/*.net", "**/worker.js", "**/learn*")
    page = visit(before=lambda page: [page.context.route(pattern, lambda route: route.abort()) for pattern in later])
    press(page, "Learn", "link")
    expect(page.get_by_text("This part of the game could not be loaded").first).to_be_visible()
    page.context.unroute_all()
    press(page, "Learn", "link")
    expect(control(page, "Learn", "heading")).to_be_visible()


def test_while_python_loads_the_page_names_the_game_that_it_will_start(visit):
    page = visit(wait=False, before=lambda page: page.route("**/*.wasm", lambda route: None), locale="ru-RU")
    expect(page.locator("#game-name")).to_have_text("Длинные нарды")
    page = visit(wait=False, before=lambda page: page.route("**/*.wasm", lambda route: None))
    for terms in (GAMES["long-nardy"], GAMES["tavli"], TAVLA._replace(cube=True), TAVLA):
        page.wait_for_selector("#game-name")
        page.evaluate("text => localStorage.setItem('sheshbesh.settings', text)", json.dumps(Settings(terms).to_json()))
        page.reload(wait_until="commit")
        expect(page.locator("#game-name")).to_have_text(game_name(terms))
        expect(page.locator("#board .piece:visible")).to_have_count(30 if terms.variant.has_bar else 0)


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
    expect(page.get_by_text("The game could not be loaded")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_be_hidden()


@pytest.mark.parametrize("file", ["**/*.wasm", "**/python_stdlib.zip"])
def test_a_download_that_fails_before_pyodide_waits_for_it_is_no_uncaught_error(visit, file):
    def before(page):
        page.route(file, lambda route: route.abort())
        page.route("**/pyodide.asm.js", lambda route: None)

    expect(visit(wait=False, before=before).get_by_text("The game could not be loaded")).to_be_visible()


def test_a_failed_load_can_be_tried_again(visit):
    page = visit(wait=False, before=lambda page: page.route(*FAULTS["the loader is cut off"]))
    control(page, "Try again").wait_for()
    page.unroute_all()
    press(page, "Try again")
    assert reach(page, "idle") == "idle"
