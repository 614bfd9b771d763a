"""Help in a running match, positions, and progress. All on the smallest phone."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from game.coach import Kind
from game.coach.puzzles import Puzzle
from game.history.journal import Journal, read_journal
from game.rules import Roll, Situation, Terms
from game.table import Double
from game.ui.session.local import LocalDriver
from tests.browser.axe import assert_accessible
from tests.browser.coaching import (
    PHONE,
    arrows,
    assert_fits,
    close_dialogs,
    download,
    is_assisted,
    open_coach,
    pick_file,
    store_journal,
    stored_journal,
)
from tests.browser.playing import control, phase, press, resume, tap, xgid
from tests.coach.matches import result
from tests.ui.session.tables import START, position, staged
from tools.browser import reach

CUBE_MATCH = Terms(7, cube=True, koks=True)
OPENING = Situation(position(START, START), Roll(3, 1))
FIVE_POINT_MADE = "-b---BD-B---eE---c-e----B-"
PROGRESS_FILE = Path(__file__).parents[1] / "fixtures" / "progress-1.json"


@pytest.fixture(scope="module")
def phone(shared_visit):
    return shared_visit(viewport=PHONE, permissions=["clipboard-read", "clipboard-write"])


@pytest.fixture
def page(phone):
    store_journal(phone, Journal())
    yield phone
    close_dialogs(phone)


def look_over(page):
    assert_fits(page)
    assert_accessible(page)


def blunder(page):
    tap(page, 8, 7, 6, 3)
    press(page, "Done")
    expect(page.locator("#tutor-title")).to_have_text("That is a blunder")
    expect(page.locator("#tutor-warning")).to_be_visible()


def tap_puzzle(page, *points):
    for point in points:
        page.click(f'#puzzle [data-part="place-{point}"]')


def test_best_play_lists_the_top_plays_draws_the_one_picked_and_can_make_it(page):
    resume(page, staged(roll=(3, 1)))
    assert not is_assisted(page)
    open_coach(page, "best-play")
    rows = page.locator("#advice tbody tr")
    expect(rows).to_have_count(5)
    play, win, mars, *_ = rows.first.locator("th, td").all_text_contents()
    assert (play, 52 < float(win) < 59, 12 < float(mars) < 22) == ("8/5 6/5", True, True)
    expect(arrows(page, "advice-board")).to_have_count(2)
    look_over(page)
    best = page.inner_html('#advice-board [data-part="arrows"]')
    rows.nth(1).locator("td").first.click()
    assert page.inner_html('#advice-board [data-part="arrows"]') != best
    rows.first.click()
    press(page, "Make this play")
    reach(page, "done")
    assert (xgid(page)[0], is_assisted(page)) == (FIVE_POINT_MADE, True)


def test_closing_best_play_leaves_its_arrows_on_the_games_board(page):
    resume(page, staged(roll=(3, 1)))
    open_coach(page, "best-play")
    expect(control(page, "Make this play")).to_be_enabled()
    page.keyboard.press("Escape")
    expect(arrows(page, "board")).to_have_count(2)


def test_best_play_answers_a_double(page):
    driver = staged({6: 5, 5: 5}, {6: 5, 5: 5, 8: 5}, on_roll=1, terms=CUBE_MATCH, level=None)
    driver.send(Double(1))
    resume(page, driver)
    open_coach(page, "best-play")
    expect(page.locator("#advice .reason")).to_contain_text("race at 95 pips to 55, this is a pass.")
    expect(control(page, "Make this play")).to_be_hidden()
    look_over(page)


def test_the_tutor_is_off_at_first_and_then_lets_a_good_play_through(page):
    resume(page, staged(roll=(3, 1), level=None))
    tap(page, 8, 7, 6, 3)
    press(page, "Done")
    reach(page, "move")
    assert not is_assisted(page)
    resume(page, staged(roll=(3, 1), level=None))
    press(page, "More")
    press(page, "Tutor", "switch")
    page.keyboard.press("Escape")
    tap(page, 8, 5, 6, 5)
    press(page, "Done")
    reach(page, "move")
    assert is_assisted(page)


def test_the_tutor_lets_the_player_look_retry_or_go_on(page):
    resume(page, staged(roll=(3, 1), level=None), tutor=True)
    start = xgid(page)
    blunder(page)
    look_over(page)
    press(page, "Look")
    expect(page.locator("#advice .reason")).to_contain_text("Better is 8/5 6/5, which")
    expect(arrows(page, "advice-board", "rejected")).to_have_count(2)
    page.keyboard.press("Escape")
    press(page, "Try again")
    reach(page, "move")
    assert xgid(page) == start
    blunder(page)
    press(page, "Go on")
    reach(page, "move")
    assert xgid(page)[0] != start[0]
    assert [puzzle.situation.roll for puzzle in stored_journal(page).puzzles] == [(3, 1)]


def test_a_position_is_copied_as_either_id_and_as_a_link_that_opens_it(page, visit):
    resume(page, staged(roll=(3, 1)))
    open_coach(page, "position")
    look_over(page)
    copied = []
    for name in ("Copy the XGID", "Copy the GNU ID", "Copy the link"):
        press(page, name)
        expect(page.locator("#position-copied")).to_have_text(re.compile("Copied"))
        copied.append(page.evaluate("navigator.clipboard.readText()"))
    assert copied[0] == page.get_attribute("#board", "data-xgid")
    assert copied[1].startswith("4HPwATDgc/ABMA:")
    assert not is_assisted(page)
    press(page, "Analyse")
    expect(page.locator("#advice tbody tr").first).to_contain_text("8/5 6/5")
    assert is_assisted(page)

    other = visit(copied[2])
    expect(other.locator("#position-xgid")).to_have_value(copied[0])
    press(other, "Play on from here")
    reach(other, "move")
    assert (xgid(other), is_assisted(other), "#" in other.url) == (xgid(page), True, False)


def test_a_pasted_id_is_read_at_once_and_a_bad_one_says_why(page):
    open_coach(page, "position")
    page.fill("#position-text", "XGID=-b----E-C---eE---c-e----B:0:0:1:31:0:0:0:3:0")
    expect(page.locator("#position-error")).to_contain_text("must have 26 characters, not 25")
    expect(control(page, "Analyse")).to_be_disabled()
    page.fill("#position-text", "4HPwATDgc/ABMA")
    expect(page.locator("#position-setting")).to_have_text("Money play · Score 0 : 0 · Pips 167 : 167")
    press(page, "Analyse")
    expect(page.locator("#advice .reason")).to_contain_text("this is not a double")


def test_a_finished_match_goes_into_the_history_and_is_rated_unless_assisted(page):
    for assisted in (False, True):
        driver = LocalDriver.new(Terms(1), "casual")
        driver.assisted = assisted
        resume(page, driver)
        press(page, "Resign")
        press(page, "Resign the match")
        reach(page, "match-over")
    open_coach(page, "progress")
    expect(page.locator(".history li")).to_have_text(
        [re.compile("Lost.*Not rated"), re.compile("Casual.*Rating −10.0")]
    )
    expect(page.locator("#progress .tile").first).to_contain_text("1490")


def test_a_puzzle_comes_back_until_it_is_solved(page):
    hopeless = Situation(position({1: 2}, {6: 6}), terms=CUBE_MATCH)
    store_journal(page, Journal(puzzles=(Puzzle(Kind.PLAY, OPENING), Puzzle(Kind.TAKE, hopeless))))
    question = page.locator("#puzzle-question")
    open_coach(page, "progress")
    press(page, "Solve")
    expect(question).to_have_text("Find the best play of 3-1.")
    look_over(page)
    tap_puzzle(page, 8, 7, 6, 3)
    press(page, "Check")
    expect(question).to_have_text("Not this time. It will come back.")
    look_over(page)
    press(page, "Next puzzle")
    page.click("#puzzle-no")
    expect(question).to_have_text("Solved!")
    press(page, "Next puzzle")
    tap_puzzle(page, 24, 21)
    page.click("#puzzle-undo")
    for point in (8, 5, 6, 5):
        page.press(f'#puzzle [data-part="place-{point}"]', "Enter")
    page.keyboard.press("Enter")
    expect(question).to_have_text("Solved!")
    press(page, "Finish")
    expect(page.locator("#progress-puzzle-count")).to_have_text("To solve: 0. Solved: 2.")


def test_progress_is_imported_exported_and_erased(page):
    open_coach(page, "progress")
    pick_file(page, "#progress-import", b'{"format": "something else"}', "notes.json")
    expect(page.locator("#progress-error")).to_contain_text("notes.json could not be read: this is not a Sheshbesh")
    pick_file(page, "#progress-import", PROGRESS_FILE.read_text().encode("utf-16"), "progress.json")
    expect(page.locator(".history .opponent")).to_have_text(["Çağla <b>", "Club"])
    look_over(page)
    assert read_journal(download(page, "#progress-export")) == read_journal(PROGRESS_FILE.read_bytes())
    press(page, "Erase")
    press(page, "Yes, erase")
    expect(page.locator(".history li")).to_have_count(0)
    assert stored_journal(page) == Journal()


def test_with_storage_full_progress_gives_way_and_the_match_is_saved(page):
    journal = Journal(tuple(result(number, moves="A" * 3000) for number in range(20)))
    store_journal(page, journal)
    resume(page, staged(roll=(3, 1)))
    page.evaluate("""() => {
        let filler = "";
        for (let size = 1 << 23; size; size >>= 1) {
            try { localStorage.setItem("filler", filler + "x".repeat(size)); filler += "x".repeat(size) } catch {}
        }
    }""")
    try:
        tap(page, 8, 5, 6, 5)
        assert phase(page) == "done"
        assert len(json.loads(page.evaluate("localStorage['sheshbesh.match']"))["progress"]["moves"]) == 2
        expect(page.locator("#warning")).to_be_hidden()
        kept = stored_journal(page)
        assert (kept.size < journal.size, kept.ratings()) == (True, journal.ratings())
    finally:
        page.evaluate("localStorage.removeItem('filler')")
