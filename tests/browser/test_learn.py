"""Lessons, How to play, and what a newcomer is shown."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.playing import choose, control, finish_move, go, hurried, press, resume
from tests.ui.session.tables import staged
from tools.browser import reach


@pytest.fixture(scope="module")
def page(shared_visit):
    return shared_visit(viewport={"width": 320, "height": 568})


def tap(page, *points):
    for point in points:
        page.click(f'#lesson-board [data-part="place-{point}"]')


def test_a_newcomer_goes_from_the_first_screen_through_a_lesson_which_is_remembered(page):
    page.get_by_role("link", name="Learn to play").click()
    press(page, "Start: The way home", "link")
    stage = page.locator("#lesson-board").bounding_box()
    tap(page, 11, 8, 6, 4)
    press(page, "Done")
    expect(page.locator("#lesson-reply")).to_contain_text("still outside your home")
    assert page.locator("#lesson-board").bounding_box() == stage
    assert_accessible(page)
    tap(page, 11, 6)
    with hurried(page):
        page.keyboard.press("Enter")
        page.keyboard.press("Enter")  # Part of a double press, so the praise stays.
    expect(control(page, "Next")).to_be_focused()
    page.wait_for_timeout(400)
    page.keyboard.press("Enter")
    press(page, "Show me")
    expect(page.locator("#lesson-board .arrow:not(.edge)")).to_have_count(2)
    tap(page, 24, 13)
    press(page, "Done")
    expect(control(page, "Next lesson", "link")).to_be_in_viewport(ratio=1)
    page.go_back()
    page.reload()
    expect(control(page, "Next: Playing a roll", "link")).to_be_visible()
    expect(control(page, "Finished", "img")).to_have_count(1)
    assert_accessible(page)


def test_a_question_answers_a_wrong_choice_with_its_reason(page):
    go(page, "learn/cube")
    press(page, "No double")
    expect(page.locator("#lesson-reply")).to_contain_text("three games in four")
    expect(page.locator("#lesson-reply")).to_contain_text("Not quite.")
    expect(page.locator("#lesson-task")).to_be_in_viewport(ratio=1)
    expect(control(page, "Next")).to_be_hidden()
    press(page, "Double")
    expect(control(page, "Next")).to_be_visible()


def test_a_slow_second_tap_on_done_does_not_skip_the_reply(page):
    go(page, "learn/hitting")
    tap(page, 8, 5, 6, 5)
    page.evaluate("void Object.defineProperty(UIEvent.prototype, 'timeStamp', { get: () => now, configurable: true })")
    done = page.locator("#lesson-done").bounding_box()
    start = page.evaluate("performance.now()") + 2000
    for delay, count in ((0, "1 /"), (700, "1 /"), (1500, "2 /")):
        page.evaluate(f"window.now = {start + delay}")
        page.mouse.click(done["x"] + 20, done["y"] + 20)
        expect(page.locator("#lesson-count")).to_contain_text(count)
    page.evaluate("delete UIEvent.prototype.timeStamp")


def test_an_unknown_lesson_leads_to_the_list(page):
    go(page, "learn/chess")
    expect(control(page, "Learn", "heading")).to_be_visible()
    assert page.url.endswith("#learn")


def test_a_chapter_ends_in_a_game(page):
    go(page, "learn")
    page.click("#chapters [value=scoring]")
    expect(page.locator("#their-name")).to_have_text("Chip")
    expect(page.locator("#match-label")).to_have_text("to 1")


def test_how_to_play_has_the_cafe_games_and_its_pictures(page):
    go(page, "learn/rules")
    for topic in page.locator("#help summary").all():
        topic.click()
    for name in ("Long nardy", "Fevga", "Plakoto", "Tavli", "Tavla"):
        expect(page.get_by_role("heading", name=name)).to_be_visible()
    expect(page.locator("#help [data-picture]")).to_have_count(0)
    assert_accessible(page)


def test_the_beginners_marks_and_the_offer_go_after_three_games(page):
    go(page, "")
    for _game in range(3):
        resume(page, staged({1: 1}, {1: 1}, (2, 1)))
        expect(page.locator("#board .movable, #board .house")).to_have_count(2)
        finish_move(page)
        press(page, "Done")
        reach(page, "game-over")
    expect(page.locator("#board .house")).to_have_count(0)
    choose(page, guide=True)
    expect(page.locator("#board .house")).to_have_count(1)
