"""The board under a mouse and a finger."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.playing import middle, resume, tap
from tests.ui.session.tables import staged
from tools.browser import until

WIDE, UPRIGHT = {"width": 1280, "height": 720}, {"width": 390, "height": 844}
FLYING = "document.querySelector('[data-part=air]').getAnimations({subtree: true})"


@pytest.fixture(scope="module")
def table(shared_visit):
    return shared_visit(has_touch=True)


@pytest.fixture
def page(table):
    """With 3-1 to play, and a lone checker to hit on the 5 point."""
    table.emulate_media(reduced_motion="reduce")
    resume(table, staged({13: 7, 8: 3, 6: 5}, {20: 1, 8: 9, 6: 5}, (3, 1)))
    return table


def carry(page, start, end):
    page.mouse.move(*middle(page, start))
    page.mouse.down()
    page.mouse.move(*end, steps=3)


def holds(page, name, words):
    expect(page.locator(f'[data-point="{name}"]')).to_have_accessible_name(f"Point {name}: {words}")


@pytest.mark.parametrize("viewport", [WIDE, UPRIGHT], ids=["wide", "upright"])
def test_a_dragged_checker_follows_the_pointer_and_lands_where_it_is_dropped(page, viewport):
    page.set_viewport_size(viewport)
    x, y = middle(page, 10)
    carry(page, 13, (x, y))
    box = page.locator("[data-part=hand] use").bounding_box()
    assert (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) == pytest.approx((x, y), abs=4)
    page.mouse.up()
    holds(page, 10, "1 checker of yours, can move")
    expect(page.locator("[data-part=hand] use, .lifted")).to_have_count(0)


def test_a_finger_drags_too(page):
    touch = page.context.new_cdp_session(page)
    for kind, name in (("touchStart", 8), ("touchMove", 6), ("touchMove", 7), ("touchEnd", None)):
        fingers = [dict(zip("xy", middle(page, name), strict=True))] if name else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    holds(page, 7, "1 checker of yours, can move")
    page.touchscreen.tap(*middle(page, 13))
    holds(page, 13, "7 checkers of yours, selected")


def test_the_tap_after_a_quick_touch_drag_counts(page):
    page.set_viewport_size(UPRIGHT)
    touch = page.context.new_cdp_session(page)
    (x, y), end = middle(page, 13), middle(page, 10)
    undo = page.locator("#undo").bounding_box()
    drag = [{"x": x + (end[0] - x) * part / 4, "y": y + (end[1] - y) * part / 4} for part in range(5)]
    touches = [("touchStart", drag[:1]), *(("touchMove", [finger]) for finger in drag[1:]), ("touchEnd", [])]
    began = time.time()
    for number, (kind, fingers) in enumerate(touches):  # The browser reads the speed from these times.
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers, "timestamp": began + number / 60})
    page.touchscreen.tap(undo["x"] + 20, undo["y"] + 20)
    holds(page, 10, "empty")
    holds(page, 13, "7 checkers of yours, can move")


def test_a_swipe_scrolls_unless_there_is_a_move_to_make(page):
    def swipe():
        touch, (x, y) = page.context.new_cdp_session(page), middle(page, 21)
        for kind, up in (("touchStart", 0), ("touchMove", 40), ("touchMove", 80), ("touchMove", 120)):
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y - up}]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchCancel", "touchPoints": []})

    page.set_viewport_size(UPRIGHT)
    page.evaluate("scrollTo(0, 0)")
    swipe()
    assert page.evaluate("scrollY") == 0
    page.click("#pause")
    swipe()
    until(page, "scrollY > 0")
    page.evaluate("scrollTo(0, 0)")


def test_a_checker_dropped_beside_the_board_goes_back(page):
    before = page.get_attribute("#board", "data-xgid")
    carry(page, 13, (1, 1))
    page.mouse.up()
    expect(page.locator("[data-part=hand] use, .lifted")).to_have_count(0)
    assert page.get_attribute("#board", "data-xgid") == before


def test_escape_takes_a_checker_out_of_the_hand(page):
    carry(page, 13, middle(page, 10))
    page.keyboard.press("Escape")
    expect(page.locator("[data-part=hand] use")).to_have_count(0)
    page.mouse.up()
    holds(page, 10, "empty")


def test_a_smudged_tap_on_a_destination_still_moves_there(page):
    tap(page, 8, 7, 13)
    x, y = middle(page, 10)
    carry(page, 10, (x + 12, y))
    page.mouse.up()
    holds(page, 10, "1 checker of yours")


def test_a_hitter_and_its_victim_travel_and_pause_stops_them_in_the_air(page):
    page.emulate_media(reduced_motion="no-preference")
    tap(page, 8)
    # In one task, so that no time passes between the move and Pause.
    states = page.evaluate(f"""() => {{
        document.querySelector('[data-point="5"]').dispatchEvent(new MouseEvent("click", {{bubbles: true}}));
        document.getElementById("pause").click();
        return {FLYING}.map((flight) => flight.playState);
    }}""")
    assert states == ["paused"] * 3  # The third is the ring that spreads from the hit.
    page.click("#pause")
    until(page, f"!{FLYING}.length")
    expect(page.locator("[data-part=point-5] .piece")).to_have_css("opacity", "1")


def test_nothing_travels_for_a_player_who_prefers_reduced_motion(page):
    tap(page, 8)
    flights = page.evaluate("""() => {
        document.querySelector('[data-point="5"]').dispatchEvent(new MouseEvent("click", {bubbles: true}));
        return document.getAnimations().length;
    }""")
    holds(page, 5, "1 checker of yours, can move")
    assert flights == 0
