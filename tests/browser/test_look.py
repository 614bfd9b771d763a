"""The player's choices in Settings, which every board and picture follows."""

import json

import pytest
from playwright.sync_api import expect

from game.ui.shell.settings import LOOKS
from tests.browser.axe import assert_accessible
from tests.browser.playing import choose, control, drag, press, resume
from tests.ui.session.tables import staged
from tools.browser import until

# The middles of a checker on my 6 point and of one on my 24, as shares of the board.
CORNERS = """board => {
    const box = board.getBoundingClientRect(), mine = board.querySelectorAll(".piece.own");
    const shares = [mine[0], mine[13]].map((piece) => piece.querySelector("use").getBoundingClientRect()).flatMap(
        ({x, y, width, height}) => [(x + width / 2 - box.x) / box.width, (y + height / 2 - box.y) / box.height]);
    return {upright: box.height > box.width, shares};
}"""


@pytest.fixture(scope="module")
def page(shared_visit):
    page = shared_visit(viewport={"width": 390, "height": 844})
    page.wait_for_selector("#more-screen", state="attached")
    return page


def pick(page, **looks):
    press(page, "Settings", "link")
    for look, value in looks.items():
        page.check(f'[name="{look}"][value="{value}"]')


@pytest.mark.parametrize("home", LOOKS["home"])
@pytest.mark.parametrize("stance", LOOKS["stance"])
def test_a_picture_matches_the_board_in_play_which_still_takes_drags_and_arrow_keys(page, stance, home):
    resume(page, staged(roll=(3, 1)))
    pick(page, stance=stance, home=home)
    picture = page.locator("#boards .picture").first.evaluate(CORNERS)
    page.go_back()
    expect(page.locator("#board")).to_have_attribute("data-phase", "move")
    board = page.locator("#board").evaluate(CORNERS)
    assert board["upright"] == picture["upright"] == (stance == "upright")
    assert board["shares"] == pytest.approx(picture["shares"], abs=0.02)
    assert (board["shares"][0] > 0.5) == (home == "right") and board["shares"][1] > 0.5
    drag(page, 8, 5)
    expect(page.locator('[data-point="5"]')).to_have_accessible_name("Point 5: 1 checker of yours, can move")
    page.focus('[data-point="5"]')
    page.keyboard.press("ArrowDown" if stance == "upright" else f"Arrow{home.title()}")
    expect(page.locator('[data-point="4"]')).to_be_focused()


def test_the_colours_and_the_theme_follow_the_choice(page):
    def colours():
        read = "(it, [name]) => getComputedStyle(it).getPropertyValue(name)"
        parts = {"#board .felt": "fill", "#board .piece.own": "--body", "body": "background-color"}
        return [page.locator(part).first.evaluate(read, [name]) for part, name in parts.items()]

    choose(page)
    before = colours()
    pick(page, board="walnut", checkers="dark", theme="dark")
    assert all(old != new for old, new in zip(before, colours(), strict=True))
    pick(page, theme="system")
    assert_accessible(page)


@pytest.mark.parametrize("board", LOOKS["board"])
def test_every_board_is_accessible(page, board):
    choose(page, board=board)
    expect(page.locator("html")).to_have_attribute("data-board", board)
    assert_accessible(page)


def test_every_look_has_its_control(page):
    for look, values in LOOKS.items():
        assert sorted(radio.get_attribute("value") for radio in page.locator(f"[name={look}]").all()) == sorted(values)


def test_full_screen_goes_on_and_the_switch_follows_its_end(page):
    press(page, "Settings", "link")
    press(page, "Full screen", "switch")
    until(page, "!!document.fullscreenElement")
    page.evaluate("document.exitFullscreen()")
    expect(control(page, "Full screen", "switch")).not_to_be_checked()


def test_a_change_on_the_board_does_not_restyle_the_whole_page(visit):
    page = visit()
    page.wait_for_selector("#clubs", state="attached")  # The last of the features, with its styles.
    until(page, "document.documentElement.dataset.computer")
    page.evaluate("document.body.offsetHeight")
    page.context.browser.start_tracing(page=page, categories=["devtools.timeline"])
    page.evaluate("document.querySelector('[data-part=air]').innerHTML = '<g hidden/>', document.body.offsetHeight")
    events = json.loads(page.context.browser.stop_tracing())["traceEvents"]
    assert 0 < max(each["args"].get("elementCount", 0) for each in events if each["name"] == "UpdateLayoutTree") < 150
