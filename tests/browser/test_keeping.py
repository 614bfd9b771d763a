"""The match outlives a reload, a second tab, the network and faults of storage."""

import pytest
from playwright.sync_api import expect

from game.rules import VARIANTS, Terms
from tests.browser.playing import MATCH_KEY, choose, control, phase, play_until, press, resume, score, step, tap, xgid
from tests.ui.session.tables import staged
from tools.browser import reach

BLOCKED = "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('', 'SecurityError') }})"
FULL = """for (let size = 1 << 22, count = 0; size; ) {
    try { localStorage.setItem(count++, "x".repeat(size)) } catch { size >>= 1 }
}"""


@pytest.mark.parametrize("game", ["sudden-death", pytest.param("standard", marks=pytest.mark.heavy)])
def test_a_whole_match_goes_on_offline_after_a_reload_with_its_dice_steps_and_settings(visit, game):
    page = visit(service_workers="allow")
    assert (phase(page), score(page), page.get_attribute("#board", "data-xgid")) == ("idle", [0, 0], None)
    choose(page, terms=Terms(1, VARIANTS[game]))
    press(page, "Vs. computer")
    reach(page, "move")
    step(page)
    press(page, "Sound", "switch")
    before = xgid(page)
    page.wait_for_selector("html[data-offline=ready]")
    page.context.set_offline(True)
    page.reload()
    reach(page, "paused")
    assert xgid(page) == before
    expect(control(page, "Sound", "switch")).not_to_be_checked()
    page.click("#paused")
    play_until(page, "match-over")
    assert sorted(score(page)) in ([0, 1], [0, 2])
    expect(page.locator("#result-title")).to_contain_text("the match")


def test_of_two_tabs_the_last_to_resume_has_the_match(visit):
    first = visit(before=lambda page: page.context.add_init_script("delete Navigator.prototype.locks"))
    resume(first, staged({24: 15}, {24: 15}, (3, 1), terms=Terms(5, VARIANTS["plakoto"], cube=True)))
    second = first.context.new_page()
    second.goto(first.url)
    reach(second, "paused")
    tap(first, 24, 21)
    press(second, "Resume")
    reach(first, "paused")
    expect(first.locator("#notice")).to_contain_text("another tab")
    assert xgid(second) == xgid(first)
    expect(second.locator("#length-note")).not_to_be_empty()
    tap(second, 24, 23)
    press(first, "Resume")
    reach(second, "paused")
    assert (phase(first), xgid(first)) == ("done", xgid(second))


def test_a_damaged_save_is_set_aside_and_choices_made_during_loading_stand(visit):
    held = []

    def prepare(page):
        page.add_init_script(f"localStorage.setItem('{MATCH_KEY}', '{{broken')")
        page.route("**/*.wasm", lambda route: route.continue_() if "released" in held else held.append(route))

    page = visit(before=prepare, wait=False, viewport={"width": 320, "height": 568})
    press(page, "5", "radio")
    press(page, "Hints", "switch")
    page.check("#level [value=expert]")
    press(page, "Vs. computer")
    assert phase(page) == "loading"
    routes, held[:] = held[:], ["released"]
    for route in routes:
        route.continue_()
    reach(page, "wait", "move")
    expect(page.locator("#warning")).to_be_in_viewport(ratio=1)
    assert (xgid(page)[8], page.text_content("#their-caption")) == ("5", "Expert")
    expect(control(page, "Hints", "switch")).not_to_be_checked()
    expect(page.locator("#warning")).to_contain_text("damaged")
    assert page.evaluate(f"localStorage['{MATCH_KEY}.aside.1']") == "{broken"
    page.keyboard.press("Escape")
    expect(page.locator("#warning")).to_be_hidden()


@pytest.mark.parametrize("fault", [BLOCKED, FULL], ids=["blocked", "full"])
def test_without_storage_the_game_plays_and_says_that_it_cannot_save(visit, fault):
    page = visit(before=lambda page: page.add_init_script(fault))
    press(page, "Vs. computer")
    play_until(page, "done")
    press(page, "Pause")
    press(page, "Resume")
    assert phase(page) == "done"
    expect(page.locator("#warning")).to_contain_text("cannot save")
