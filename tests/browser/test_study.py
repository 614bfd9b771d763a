"""The tutor, the library and the puzzles. All on the smallest phone."""

import io
import json
import re
import time
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect

from game.coach import Decision, Kind
from game.coach.puzzles import Puzzle, read_shipped
from game.formats.mat import write_mat
from game.history.cards import Card
from game.history.practice import puzzle_of_the_day
from game.history.reminder import local_day
from game.history.store import STORES
from game.rules import Roll, Situation, Terms
from game.table import Double
from tests.browser.coaching import (
    PHONE,
    PROGRESS_KEY,
    arrows,
    come_back_to,
    download,
    import_files,
    import_progress,
    is_assisted,
    look_over,
    start_afresh,
    stored,
)
from tests.browser.playing import MATCH_KEY, control, go, press, resume, store_from_another_tab, tap, xgid
from tests.coach.matches import played, verdict_on
from tests.ui.session.tables import START, position, saved_text, staged
from tools.browser import PATIENCE_MS, reach, until
from tools.puzzles import FILE as STOCK

CUBE_MATCH = Terms(7, cube=True, koks=True)
OPENING = Situation(position(START, START), Roll(3, 1))
FIVE_POINT_MADE = "-b---BD-B---eE---c-e----B-"
PROGRESS_FILE = Path(__file__).parents[1] / "fixtures" / "progress-1.json"
# The tab dies with its first write to the database under way.
NEVER_COMMIT = """const put = IDBObjectStore.prototype.put;
IDBObjectStore.prototype.put = function (...what) {
    const hold = () => { this.count().onsuccess = hold; window.isWriting = true };
    if (!window.isHeld) { window.isHeld = true; hold() }
    return put.apply(this, what);
}"""

# Version 1 of the database, as the released game left it. Each connection is noted, to be closed as iOS does.
RELEASED_DATABASE = """(stores) => {
    const open = IDBFactory.prototype.open;
    if (!localStorage.isSeeded) indexedDB.open("sheshbesh", 1).onupgradeneeded = ({target: {result: database}}) => {
        database.onversionchange = () => database.close();
        for (const [name, lines] of Object.entries(stores)) {
            const store = database.createObjectStore(name);
            for (const [key, line] of Object.entries(lines)) store.put(line, key);
        }
    };
    localStorage.isSeeded = "yes";
    window.requests = [];
    IDBFactory.prototype.open = function (...what) { return requests[requests.push(open.apply(this, what)) - 1] };
}"""
CLOSE_CONNECTIONS = "requests.splice(0).forEach((request) => request.result.close())"


@pytest.fixture(scope="module")
def phone(shared_visit):
    return shared_visit(viewport=PHONE)


@pytest.fixture
def page(phone):
    start_afresh(phone)
    return phone


def blunder(page):
    tap(page, 8, 7, 6, 3)
    press(page, "Done")
    expect(page.locator("#tutor-title")).to_have_text("There is a much better play")
    expect(page.locator("#tutor-warning")).to_be_visible()


def answer(page, name):
    """By key, since a click so soon after the last might be taken for the second of a double tap."""
    control(page, name).press("Enter")


def tap_puzzle(page, *points):
    for point in points:
        page.click(f'#puzzle [data-part="place-{point}"]')


def test_the_tutor_is_off_at_first_and_then_lets_a_good_play_through(page):
    for tutor, points in ((False, (8, 7, 6, 3)), (True, (8, 5, 6, 5))):
        resume(page, staged(roll=(3, 1), level=None), tutor=tutor)
        tap(page, *points)
        press(page, "Done")
        reach(page, "move")
        assert is_assisted(page) == tutor


def test_the_tutor_draws_both_plays_and_lets_the_player_retry_use_its_play_or_go_on(page):
    resume(page, staged(roll=(3, 1), level=None), tutor=True)
    start = xgid(page)
    blunder(page)
    expect(arrows(page, "tutor-board")).to_have_count(2)
    expect(arrows(page, "tutor-board", "rejected")).to_have_count(2)
    expect(page.locator("#tutor-verdict")).to_be_hidden()
    expect(page.locator("#tutor-reasons")).to_contain_text("makes the 5 point")
    expect(page.locator("#tutor-reply")).to_be_hidden()
    page.click("#tutor-reasons .reply")
    expect(arrows(page, "tutor-board", "rejected")).to_have_count(0)
    expect(page.locator("#tutor-reply")).to_be_visible()
    expect(page.locator("#tutor-text")).to_be_hidden()
    page.click("#tutor-reasons .reply")
    expect(arrows(page, "tutor-board", "rejected")).to_have_count(2)
    page.click("#tutor-figures summary")
    expect(page.locator("#tutor-verdict tbody tr").first).to_contain_text("8/5 6/5")
    look_over(page)
    answer(page, "Try again")
    reach(page, "move")
    assert xgid(page) == start
    blunder(page)
    answer(page, "Use this play")
    reach(page, "done")
    assert xgid(page)[0] == FIVE_POINT_MADE
    resume(page, staged(roll=(3, 1), level=None), tutor=True)
    blunder(page)
    answer(page, "Keep mine")
    reach(page, "move")
    assert xgid(page)[0] != start[0]
    assert [json.loads(card)[0]["situation"]["roll"] for card in stored(page, "cards")] == [[3, 1]]


def test_a_hint_that_comes_before_study_has_loaded_still_gets_its_why(visit):
    held = []
    page = visit(before=lambda page: page.route("**/study*", lambda route: held.append(route), times=1))
    resume(page, staged(roll=(3, 1), level=None))
    press(page, "Hint")
    expect(arrows(page, "board")).to_have_count(2)
    while not held:
        page.wait_for_timeout(50)
    expect(page.locator("#why")).to_have_count(0)
    held[0].continue_()
    expect(page.locator("#why")).to_be_visible()


def test_after_a_hint_why_gives_its_reasons_until_the_turn_is_over(page):
    resume(page, staged(roll=(3, 1), level=None))
    press(page, "Hint")
    expect(arrows(page, "board")).to_have_count(2)
    page.wait_for_timeout(500)  # A quicker tap where Hint stood would count as a double one.
    press(page, "Why?")
    expect(page.locator("#tutor-reasons")).to_contain_text("makes the 5 point")
    look_over(page)
    answer(page, "Use this play")
    reach(page, "done")
    assert xgid(page)[0] == FIVE_POINT_MADE
    answer(page, "Done")
    expect(page.locator("#why")).to_be_hidden()


@pytest.mark.heavy
def test_a_coach_that_failed_to_load_is_missed_aloud_and_comes_once_the_line_is_back(visit):
    page = visit(before=lambda page: page.context.route("**/study*.html", lambda route: route.abort()))
    resume(page, staged(roll=(3, 1), level=None), tutor=True)
    tap(page, 8, 7, 6, 3)
    press(page, "Done")
    expect(page.locator("#notice")).to_contain_text("The tutor could not be loaded")
    page.context.unroute("**/study*.html")
    expect(page.locator("#study")).to_be_attached()
    resume(page, staged(roll=(3, 1), level=None), tutor=True)
    blunder(page)


def test_the_tutor_stops_a_missed_double_and_a_wrong_pass(page):
    resume(page, staged({6: 2, 5: 3, 4: 3}, {6: 4, 5: 3, 4: 2}, terms=CUBE_MATCH, level=None), tutor=True)
    press(page, "Roll")
    expect(page.locator("#tutor-title")).to_have_text("Time to double")
    answer(page, "Try again")
    reach(page, "roll")
    driver = staged({6: 5, 5: 5}, {6: 5, 5: 5}, on_roll=1, terms=CUBE_MATCH, level=None)
    driver.send(Double(1))
    resume(page, driver, tutor=True)
    press(page, "Pass")
    answer(page, "Yes, pass")
    expect(page.locator("#tutor-title")).to_have_text("Better to take")
    answer(page, "Keep mine")
    reach(page, "game-over")


def test_a_result_is_kept_before_it_is_drawn_once_after_a_reload_and_never_after_deleting(page):
    resume(page, staged({1: 1}, {6: 3}, roll=(2, 1), on_roll=1, terms=Terms(1), level="casual"), speed="slow")
    until(page, "JSON.parse(localStorage['sheshbesh.match']).record.events.at(-1).type === 'match-ended'")
    page.reload()
    go(page, "study/matches")
    rows = page.locator("#matches-list li")
    expect(rows).to_have_text([re.compile("Lost · You 0 : 1 Pasha")])
    go(page, "")
    come_back_to(page, played())
    go(page, "study/matches")
    expect(rows).to_have_count(2)
    expect(rows.first).to_contain_text("Rating −")
    rows.first.get_by_role("button").click()
    answer(page, "Yes, delete")
    expect(rows).to_have_count(1)
    page.reload()
    expect(rows).to_have_count(1)
    assert len(stored(page, "entries")) == len(stored(page, "moves")) == 1


def test_many_files_and_a_zip_are_imported_once_each_and_the_names_are_asked_for(page):
    def mat(seed, *players):
        return write_mat(played(seed=seed).record._replace(players=players)).encode()

    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        zipped.writestr("club/two.mat", mat(2, "<img src=x>", "Adda"))
        zipped.writestr("club/again.mat", mat(1, "Ada", "Bob"))
        zipped.writestr("club/photo.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    import_files(page, {"one.mat": mat(1, "Ada", "Bob"), "club.zip": archive.getvalue(), "empty.txt": b""})
    expect(page.locator("#import-outcome")).to_have_text("New matches: 2. Already here: 1. Not read: 2.")
    expect(page.locator("#import-lines li")).to_have_text([re.compile("photo.png could not"), re.compile("is empty")])
    press(page, "Pause reviews")
    look_over(page)
    page.check('#names input[value="Ada"]')
    press(page, "Rename Adda")
    page.fill("#rename-name", "Ada")
    page.keyboard.press("Enter")
    expect(page.locator("#matches-list .title")).to_have_text([re.compile(r"(Won|Lost) · Ada")] * 2)
    press(page, "That's all")
    page.fill("#search-text", "IMG")
    expect(page.locator("#matches-list .title")).to_have_text([re.compile("<img src=x>")])
    assert len(json.loads(download(page, "#matches-export"))["matches"]) == 1
    page.fill("#search-text", "")
    press(page, "Continue")


def test_a_puzzle_comes_back_later_and_a_double_tap_skips_nothing(page):
    hopeless = Situation(position({1: 2}, {6: 6}), terms=CUBE_MATCH)
    puzzles = Puzzle(Kind.PLAY, OPENING), Puzzle(Kind.TAKE, hopeless)
    import_progress(page, cards=tuple(Card(each.to_json(), due) for due, each in enumerate(puzzles)))
    expect(page.locator("#import-lines")).to_have_text("Puzzles in progress.json: 2.")
    page.click("#study-to-puzzles")
    page.get_by_role("link", name="Solve").click()
    question = page.locator("#puzzle-question")
    expect(question).to_have_text("Find the best play of 3-1.")
    board = page.locator("#puzzle-board").bounding_box()
    assert board["height"] > board["width"]
    tap_puzzle(page, 8, 7, 6, 3)
    press(page, "Check")
    expect(page.locator("#puzzle-notice")).to_have_text("That is not it. Try again!")
    expect(question).to_have_text("Find the best play of 3-1.")
    expect(page.locator("#puzzle-verdict")).to_be_hidden()
    look_over(page)
    # The second click is timed as the first was, however slow this machine is to answer.
    page.evaluate("""async () => {
        const show = document.getElementById("puzzle-give-up"), {x, y} = show.getBoundingClientRect();
        const click = (detail) => new PointerEvent("click", {bubbles: true, detail, clientX: x, clientY: y});
        const first = click(1), second = click(2);
        show.dispatchEvent(first);
        while (show.checkVisibility()) await new Promise((next) => setTimeout(next, 20));
        document.getElementById("puzzle-next").dispatchEvent(second);
    }""")
    expect(question).to_have_text("Not this time. It will come back.")
    look_over(page)
    page.click("#puzzle-position")
    expect(page).to_have_url(re.compile("#position="))
    page.go_back()
    expect(question).to_be_visible()
    expect(question).to_have_text("Not this time. It will come back.")
    answer(page, "Next puzzle")
    answer(page, "Pass")
    expect(question).to_have_text("Solved! It comes back in 8 days.")
    answer(page, "Finish")
    expect(page.locator("#puzzles-own")).to_contain_text("Nothing is due")
    look_over(page)


def test_a_newcomer_has_a_puzzle_of_the_day_and_others_by_theme(page):
    store_from_another_tab(page, MATCH_KEY, saved_text(staged(roll=(3, 1))))  # A result card would fill this phone.
    page.get_by_role("link", name="Today's puzzle").click()
    expect(page.locator("#puzzle-title")).to_have_text("Today's puzzle")
    daily = puzzle_of_the_day(read_shipped(STOCK.read_text()), local_day(time.time()))
    for start, end, *_rest in verdict_on(Decision(*daily)).best.steps:
        tap_puzzle(page, start, end)
    press(page, "Check")
    expect(page.locator("#puzzle-streak")).to_have_text("1 day in a row")
    press(page, "Share this puzzle")
    expect(page.locator("#puzzle-link")).to_have_value(re.compile(r"#study/puzzles/daily/\d{4}-\d\d-\d\d$"))
    page.click("#puzzle-back")
    expect(page.locator("#daily-text")).to_contain_text("Done for today")
    page.click('[href="#study/puzzles/cube/easy"]')
    expect(page.locator("#puzzle-count")).to_have_text("1 of 10")
    page.press("#puzzle-yes", "Enter")
    expect(page.locator("#puzzle .reasons li").first).to_be_visible()
    page.go_back()
    expect(page.locator('[href="#study/puzzles/cube/easy"]')).to_contain_text("1 of")


@pytest.mark.heavy
def test_a_tab_killed_while_version_1_moves_over_loses_nothing(visit, site_url):
    def store_version_1(page):
        page.add_init_script(NEVER_COMMIT)
        text = json.dumps(PROGRESS_FILE.read_text())
        page.add_init_script(f"localStorage['{PROGRESS_KEY}'] = {text}")

    killed = visit(before=store_version_1, viewport=PHONE)
    until(killed, "window.isWriting")
    assert killed.evaluate("key => localStorage[key]", PROGRESS_KEY) == PROGRESS_FILE.read_text()
    with killed.expect_event("crash"), suppress(Error):
        killed.goto("chrome://crash")
    page = killed.context.new_page()
    page.goto(f"{site_url}#study/matches")
    expect(page.locator("#matches-list .title")).to_have_text([re.compile("Çağla <b>"), re.compile("Rusty")])
    assert (page.evaluate("key => localStorage[key]", PROGRESS_KEY), len(stored(page, "cards"))) == (None, 2)
    page.click("#study-to-progress")
    expect(page.locator("#progress-at-risk")).to_be_visible()
    look_over(page)
    exported = json.loads(download(page, "#progress-export"))
    assert (len(exported["matches"]), exported["earlier"]["rating"]) == (2, 1512.5)


@pytest.mark.heavy
def test_the_released_library_opens_and_notes_survive_a_closed_connection_export_erase_and_import(visit, site_url):
    stores = PROGRESS_FILE.with_name("library-1.json").read_text()
    page = visit(
        f"{site_url}#study/review/4204d46e7951/1",
        before=lambda page: page.add_init_script(f"({RELEASED_DATABASE})({stores})"),
        wait=False,
        viewport=PHONE,
    )
    expect(page.locator("#review-plain")).to_contain_text("A mistake.", timeout=PATIENCE_MS)
    press(page, "Keep this position")
    page.fill("#keep-tags", "Opening")
    page.fill("#keep-note", "<b>Again!")
    page.evaluate(CLOSE_CONNECTIONS)
    press(page, "Save")
    expect(page.locator("#review-note")).to_have_text("<b>Again!")
    press(page, "Show the figures")
    press(page, "Summary", "radio")
    expect(page.locator("#review-depth")).to_contain_text("An earlier, weaker engine")
    press(page, "Review it again")
    expect(page.locator("#review-depth")).to_contain_text("the present engine")

    go(page, "study")
    page.evaluate(CLOSE_CONNECTIONS)
    exported = download(page, "#progress-export")
    assert [bool(each["moves"]) for each in json.loads(exported)["matches"]] == [True, True]
    page.evaluate(CLOSE_CONNECTIONS)
    start_afresh(page)
    assert [stored(page, store) for store in STORES] == [[]] * len(STORES)
    import_files(page, {"progress.json": exported})
    expect(page.locator("#matches-list .title").first).to_have_text("Lost · You – Rusty (0 : 4, by resignation)")
    page.click("#study-to-positions")
    expect(page.locator("#positions-list .title")).to_have_text("Opening<b>Again!")
    look_over(page)
    press(page, "Drill these")
    expect(page.locator("#puzzle-question")).to_contain_text("Find the best play")
