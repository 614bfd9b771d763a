"""Every place has an address, and Back, Forward and reload do what they do on any site."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.playing import control, phase, press, resume, tap, xgid
from tests.ui.session.tables import staged
from tools.browser import reach

PLACES = {"Games": "link", "Learn": "link", "Study": "link", "More": "button"}


@pytest.fixture(scope="module")
def page(shared_visit):
    return shared_visit(viewport={"width": 390, "height": 844})


def shows(page, name):
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    assert page.title().startswith(name)


def test_each_place_is_one_tap_away_and_back_forward_and_reload_keep_to_the_trail(page):
    for name, role in PLACES.items():
        press(page, name, role)
        shows(page, name)
        expect(control(page, name, role)).to_have_attribute("aria-current", "page")
        assert_accessible(page)
    page.go_back()
    shows(page, "Study")
    page.reload()
    shows(page, "Study")
    page.go_forward()
    shows(page, "More")
    page.evaluate("history.go(-4)")
    shows(page, "Backgammon")
    assert phase(page) == "idle"


def test_a_match_waits_while_the_player_is_elsewhere_and_goes_on_when_they_are_back(page):
    resume(page, staged(roll=(3, 1)))
    tap(page, 8, 5)
    before = xgid(page)
    press(page, "More")
    reach(page, "paused")
    page.keyboard.press("Backspace")
    press(page, "Back to the game", "link")
    reach(page, "move")
    assert xgid(page) == before


def test_an_address_that_means_nothing_says_so_on_the_first_screen(page):
    page.evaluate("location.hash = 'nowhere'")
    expect(page.locator("#notice")).to_contain_text("not one that the game knows")
    expect(page.locator("#board")).to_be_visible()
