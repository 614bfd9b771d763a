"""The page on screens of every shape."""

import pytest
from playwright.sync_api import expect

from game.rules import Terms
from tests.browser.playing import MATCH_KEY, choose, resume, store_from_another_tab
from tests.ui.session.tables import saved_text, staged
from tools.browser import reach

SCREENS = [
    (320, 568),
    (390, 664),
    (390, 844),
    (568, 320),
    (915, 412),
    (768, 1024),
    (900, 880),
    (1366, 650),
    (2560, 1440),
]
TOO_WIDE = """(parts) => parts.filter((part) => part.scrollWidth > part.clientWidth + 1)
    .map((part) => part.id || part.textContent)"""
TOO_SMALL = """(parts) => parts.filter((part) => Math.min(part.offsetWidth, part.offsetHeight) < 44)
    .map((part) => part.id || part.textContent)"""
on_every_screen = pytest.mark.parametrize(("width", "height"), SCREENS)


@pytest.fixture(scope="module")
def page(shared_visit):
    page = shared_visit()
    resume(page, staged(roll=(3, 1)))
    return page


@pytest.fixture(scope="module")
def unstarted(shared_visit):
    return shared_visit(wait=False, java_script_enabled=False)


def box(page, selector):
    return page.locator(selector).bounding_box()


def out_of_view(page, *selectors):
    width, height = page.viewport_size.values()

    def spills(x, y, across, down):
        return min(x, y, width - x - across, height - y - down) < -1

    return [selector for selector in selectors if spills(*box(page, selector).values())]


def test_the_board_is_painted_with_its_checkers_before_any_script_runs(unstarted):
    expect(unstarted.locator("#board .piece")).to_have_count(30)
    expect(unstarted.locator("#board .piece").first).to_be_visible()


@on_every_screen
def test_the_first_screen_offers_a_start_without_scrolling(unstarted, width, height):
    unstarted.set_viewport_size({"width": width, "height": height})
    assert out_of_view(unstarted, "h1", "#board", "#vs-computer", "#level", "#with-friend") == []


@on_every_screen
def test_the_board_the_score_and_the_turns_buttons_are_in_view(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    assert out_of_view(page, "#board", "#score", "#pause", "#status", "#hint", "#undo", "#roll", "#done", "#more") == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    board = box(page, "#board")
    assert max(board["width"] / width, board["height"] / height) > 0.7


@on_every_screen
def test_the_names_stand_in_the_order_of_the_score(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    me, them = box(page, "#me"), box(page, "#them")
    assert me["x"] + me["width"] <= them["x"] or me["y"] + me["height"] <= them["y"] + 1


@on_every_screen
def test_home_is_at_the_bottom_right(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    board, ace = box(page, "#board"), box(page, '[data-point="1"]')
    assert ace["x"] > board["x"] + board["width"] / 2 - 1
    assert ace["y"] > board["y"] + board["height"] / 2 - 1


def test_on_a_phone_the_settings_keep_out_of_the_first_screenful_and_one_tap_brings_them(page):
    page.set_viewport_size({"width": 390, "height": 844})
    rest = ["#match-to", "#hints", "#vs-computer", "#resign"]
    assert out_of_view(page, *rest) == rest
    page.click("#to-rest")
    for selector in rest:
        expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)
    page.evaluate("scrollTo(0, 0)")


@pytest.mark.parametrize(("width", "height"), [(844, 390), (568, 320), (1366, 768)])
def test_sideways_resign_and_how_to_play_are_in_view(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    assert out_of_view(page, "#resign", "#how-to-play") == []


@on_every_screen
def test_every_target_but_the_points_is_44_pixels_or_more(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    assert page.locator(":is(#bar, #game) :is(a, button, select, label):visible").evaluate_all(TOO_SMALL) == []


def test_large_text_cuts_nothing_off(page):
    page.set_viewport_size({"width": 390, "height": 844})
    page.evaluate("document.documentElement.style.fontSize = '150%'")
    cut_off = page.locator("html, #bar, #game button:not(.icon-button), #status, #settings").evaluate_all(TOO_WIDE)
    page.evaluate("document.documentElement.style.fontSize = ''")
    assert cut_off == []


@pytest.mark.parametrize(("width", "height"), [(1024, 768), (900, 620)])
def test_a_sideways_screen_never_stands_the_board_on_end(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    point = box(page, '[data-point="6"]')
    assert point["height"] > point["width"]


@pytest.mark.parametrize("locale", ["el-GR", "ru-RU", "tr-TR"])
def test_controls_and_names_fit_small_screens_in_every_language(visit, locale):
    page = visit(locale=locale)

    def spills():
        parts = page.locator(
            "html, #bar, #bar nav, #rest, #rest > div, #game button:not(.icon-button), .player > .name"
        )
        for width, height in [(320, 568), (360, 640), (390, 664), (568, 320), (667, 375), (844, 390), (1024, 768)]:
            page.set_viewport_size({"width": width, "height": height})
            yield from ((width, name) for name in parts.evaluate_all(TOO_WIDE))

    assert list(spills()) == []
    store_from_another_tab(page, MATCH_KEY, saved_text(staged(terms=Terms(5, cube=True))))
    reach(page, "paused")
    assert list(spills()) == []


def test_an_upright_phone_has_a_tall_board_with_wide_points(page):
    page.set_viewport_size({"width": 390, "height": 844})
    board, point = box(page, "#board"), box(page, '[data-point="6"]')
    assert board["height"] > 1.3 * board["width"]
    assert min(point["width"], point["height"]) > 35


@pytest.mark.parametrize(("width", "height"), [(390, 844), (1366, 650)])
def test_nothing_moves_when_a_notice_shows_or_the_game_pauses(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    before = box(page, "#board"), box(page, "#done")
    page.click('[data-point="1"]')
    expect(page.locator("#notice")).not_to_be_empty()
    assert (box(page, "#board"), box(page, "#done")) == before
    page.click("#pause")
    assert (box(page, "#board"), box(page, "#done")) == before
    page.click("#pause")


def test_the_first_screens_score_lies_beside_the_cube(visit):
    page = visit()
    choose(page, terms=Terms(cube=True))
    for width, height in [(320, 568), (390, 844), (844, 390), (1440, 900)]:
        page.set_viewport_size({"width": width, "height": height})
        score, cube = box(page, "#score"), box(page, "#board .cube rect")
        assert score["x"] + score["width"] <= cube["x"] or score["y"] + score["height"] <= cube["y"]


def test_a_double_click_selects_no_text(page):
    page.dblclick("#status")
    assert page.evaluate("getSelection().toString()") == ""


SHIFTS = """window.shift = 0;
new PerformanceObserver((list) => list.getEntries().forEach((entry) => (shift += entry.value)))
    .observe({ type: "layout-shift", buffered: true })"""


def stall_in_the_markup(page):
    """A slow line or a busy phone may paint before the rows under the board have been read."""

    def with_a_stall(route):
        markup = route.fetch().text()
        assert '<ul id="waiting"' in markup
        stalling = markup.replace('<ul id="waiting"', '<script src="stall.js"></script><ul id="waiting"')
        route.fulfill(body=stalling, content_type="text/html")

    def after_a_paint(route):
        page.evaluate(
            "new Promise((painted) => setTimeout(() => requestAnimationFrame(() => setTimeout(painted)), 200))"
        )
        route.fulfill(body="", content_type="text/javascript")

    page.add_init_script(SHIFTS)
    page.route(lambda url: url.endswith("/"), with_a_stall)
    page.route("**/stall.js", after_a_paint)


def test_nothing_moves_after_the_first_paint_with_or_without_a_saved_match(visit):
    page = visit(before=stall_in_the_markup, viewport={"width": 390, "height": 844})
    expect(page.locator("#waiting a").first).to_be_visible()
    assert page.evaluate("shift") < 0.02
    store_from_another_tab(page, MATCH_KEY, saved_text(staged(roll=(3, 1))))
    page.reload()
    reach(page, "paused")
    expect(page.locator("#waiting a").first).to_be_visible()
    assert page.evaluate("shift") < 0.02
    board = box(page, "#board")
    assert box(page, "#waiting")["y"] >= board["y"] + board["height"] - 1
