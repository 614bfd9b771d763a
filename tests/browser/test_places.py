"""Every place has an address, and Back, Forward and reload do what they do on any site."""

import pytest
from playwright.sync_api import expect

from game.rules import Terms
from tests.browser.playing import control, go, hurried, phase, press, resume, tap, xgid
from tests.ui.session.tables import staged
from tools.browser import reach

PLACES = [("Games", "link", "Games"), ("Learn", "link", "Learn"), ("Study", "link", "Study")]
PLACES += [("Settings", "link", "Settings")]


@pytest.fixture(scope="module")
def page(shared_visit):
    return shared_visit(viewport={"width": 390, "height": 844})


@pytest.fixture(scope="module")
def newcomer(shared_visit):
    page = shared_visit()
    expect(page.locator("#waiting a")).to_have_count(2)
    page.evaluate("window.list = document.getElementById('waiting')")
    return page


def shows(page, name):
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    assert page.title().startswith(name)


def test_each_place_is_one_tap_away_and_back_forward_and_reload_keep_to_the_trail(page):
    for name, role, title in PLACES:
        press(page, name, role)
        shows(page, title)
        expect(control(page, name, role)).to_have_attribute("aria-current", "page")
    page.go_back()
    shows(page, "Study")
    page.reload()
    shows(page, "Study")
    page.go_forward()
    shows(page, "Settings")
    page.evaluate("history.go(-4)")
    shows(page, "Backgammon")
    assert phase(page) == "idle"


def test_a_match_waits_while_the_player_is_elsewhere_and_goes_on_when_they_are_back(page):
    resume(page, staged(roll=(3, 1)))
    tap(page, 8, 5)
    before = xgid(page)
    press(page, "Settings", "link")
    reach(page, "paused")
    page.keyboard.press("Backspace")
    press(page, "Back to the game", "link")
    reach(page, "move")
    assert xgid(page) == before


def test_an_address_that_means_nothing_says_so_on_the_first_screen(page):
    go(page, "nowhere")
    expect(page.locator("#notice")).to_contain_text("not one that the game knows")
    expect(page.locator("#board")).to_be_visible()


@pytest.mark.parametrize(("width", "height"), [(320, 568), (390, 844), (844, 390), (1280, 720)])
def test_what_waits_is_in_view_on_the_first_screen_and_moves_no_button_as_it_comes(newcomer, width, height):
    newcomer.set_viewport_size({"width": width, "height": height})
    expect(newcomer.locator("#waiting a").first).to_be_in_viewport(ratio=1)
    tops = "['board', 'vs-computer', 'match-to'].map((id) => document.getElementById(id).getBoundingClientRect().top)"
    with_list = newcomer.evaluate(tops)
    newcomer.evaluate("window.rows = [...list.children]; list.replaceChildren()")
    without = newcomer.evaluate(tops)
    newcomer.evaluate("list.append(...rows)")
    assert with_list == without


@pytest.mark.parametrize("address", ["learn", "games/chess", "position", "study"])
def test_every_place_leads_back_to_the_game(page, address):
    resume(page, staged(roll=(3, 1)))
    go(page, address)
    press(page, "Back to the game", "link")
    reach(page, "move")


def test_a_match_that_is_not_started_after_all_changes_no_saved_terms(page):
    resume(page, staged(roll=(3, 1)))
    go(page, "games/fevga")
    expect(control(page, "Fevga", "heading")).to_be_visible()
    press(page, "Vs. computer")
    press(page, "Cancel")
    assert "fevga" not in page.evaluate("localStorage.getItem('sheshbesh.settings')")
    go(page, "")


def test_a_double_enter_or_tap_on_the_last_done_leaves_the_result_in_view(page):
    for twice in (lambda: [page.keyboard.press("Enter") for _ in range(2)], lambda: page.dblclick("#done")):
        resume(page, staged({1: 1}, {6: 3}, (2, 1), terms=Terms(1)))
        tap(page, 1, "off")
        with hurried(page):
            twice()
        expect(page.locator("#result-title")).to_have_text("You win the match")
        assert phase(page) == "match-over"
