"""The game by keyboard alone, and as a screen reader and axe-core find it."""

import pytest
from playwright.sync_api import expect

from game.rules import BAR, VARIANTS, Terms
from tests.browser.axe import assert_accessible
from tests.browser.playing import WAITING_FOR_PLAYER, choose, press, resume, score, tap
from tests.ui.session.tables import staged
from tools.browser import reach

WIDE, UPRIGHT = {"width": 1280, "height": 720}, {"width": 390, "height": 844}


@pytest.fixture(scope="module")
def table(shared_visit):
    return shared_visit()


@pytest.fixture
def page(table):
    table.set_viewport_size(WIDE)
    yield table
    table.evaluate("document.querySelectorAll('dialog[open]').forEach((dialog) => dialog.close())")


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def focused(page):
    return page.evaluate("document.activeElement.dataset.point ?? document.activeElement.id")


def tab_to(page, selector):
    for _ in range(30):
        keys(page, "Tab")
        if page.locator(f"{selector}:focus-visible").count():
            return
    raise AssertionError(f"Tab never reaches {selector}")


@pytest.mark.parametrize("game", ["sudden-death", pytest.param("hypergammon", marks=pytest.mark.heavy)])
def test_a_whole_match_is_played_by_keyboard_from_the_first_screen(visit, game):
    page = visit()
    assert_accessible(page)
    choose(page, terms=Terms(1, VARIANTS[game]), auto_roll=False, level="beginner")
    tab_to(page, "#vs-computer")
    keys(page, "Enter")
    reach(page, *WAITING_FOR_PLAYER)
    while (now := reach(page, *WAITING_FOR_PLAYER)) != "match-over":
        keys(page, *{"roll": ["Space"], "move": ["n", "Enter", "n", "Enter"], "done": ["Enter"]}[now])
    assert sorted(score(page)) == [0, 1]
    assert focused(page) == "new-match"


def test_arrow_keys_enter_from_the_bar_and_bear_off_into_the_tray(page):
    resume(page, staged({BAR: 1}, {1: 15}, (6, 5)))
    tab_to(page, "[data-point]")
    keys(page, "n", "Enter", "ArrowUp", "ArrowRight", "Enter")
    expect(page.locator("[data-point]:focus")).to_have_accessible_name("Point 19: 1 checker of yours, can move")
    resume(page, staged({1: 3}, {1: 15}, (2, 1)))
    tab_to(page, "[data-point]")
    keys(page, "n", "Space", "ArrowRight", "Space")
    expect(page.locator("[data-point]:focus")).to_have_accessible_name("Tray: 13 checkers of yours")


def test_arrow_keys_follow_the_screen_on_an_upright_board_and_the_focus_is_seen(page):
    page.set_viewport_size(UPRIGHT)
    resume(page, staged({6: 15}, {1: 15}, (6, 5)))
    tab_to(page, "[data-point]")
    keys(page, "n", "ArrowDown", "ArrowLeft")
    assert focused(page) == "20"
    expect(page.locator('[data-point="20"]')).to_have_css("stroke", "rgb(255, 255, 255)")
    expect(page.locator('[data-point="6"]')).to_have_css("stroke", "none")


def test_a_screen_reader_can_read_every_place_and_hears_rolls_plays_and_the_result(page):
    resume(page, staged({1: 3}, {1: 15}, (4, 3), then=[(2, 1), (6, 5)]))
    tap(page, 1, "off", 1, "off")
    press(page, "Done")
    reach(page, "move")
    assert page.locator("#board").get_by_role("button").count() == 26
    expect(page.locator("#board").get_by_role("img")).to_have_accessible_name("Your dice: 6, 5. Opponent's dice: 2, 1.")
    tap(page, 1, "off")
    press(page, "Done")
    reach(page, "game-over")
    heard = page.locator("#announcer[role=log]").inner_text()
    for words in ("Chip rolls 2 and 1", "Chip plays 1 off", "You roll 6 and 5", "You play 1 off", "You win"):
        assert words in heard
    assert_accessible(page)


@pytest.mark.parametrize("viewport", [WIDE, UPRIGHT], ids=["wide", "upright"])
def test_axe_finds_nothing_in_a_turn_a_pause_or_a_question(page, viewport):
    page.set_viewport_size(viewport)
    resume(page, staged(roll=(3, 1), terms=Terms(5, cube=True)), numbers=True)
    tap(page, 8, 5, 6, 12)
    assert_accessible(page)
    press(page, "Pause")
    assert_accessible(page)
    press(page, "Resign")
    expect(page.locator("#confirm")).to_be_visible()
    assert_accessible(page)


def test_axe_finds_nothing_in_a_double(page):
    resume(page, staged(terms=Terms(5, cube=True), level=None))
    assert_accessible(page)
    press(page, "Double")
    page.locator("#confirm-buttons button").last.click()
    reach(page, "cube")
    assert_accessible(page)


def test_axe_finds_nothing_while_the_page_loads_or_when_it_cannot(visit):
    held = []
    page = visit(wait=False, before=lambda page: page.route("**/*.wasm", lambda route: held.append(route)))
    expect(page.locator("#loading-progress")).to_be_visible()
    page.wait_for_load_state("domcontentloaded")
    assert_accessible(page)
    while not held:
        page.wait_for_timeout(50)
    for route in held:
        route.abort()
    expect(page.locator("#loading-failed")).to_be_visible()
    assert_accessible(page)
