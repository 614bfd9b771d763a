"""The review, the dice and match files; and that none of it is offered in a friend match."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from game.cli.kernel import load_computer
from game.coach import Kind, decisions, summarise
from game.coach.judge import judge
from game.formats.files import import_match
from game.formats.friend.file import verify
from game.formats.record import Comment
from game.formats.saved.fairness import check_seeds
from game.formats.sgf import write_sgf
from game.history.entry import LibraryEntry
from game.rules import VARIANTS, Terms
from game.table import Resign
from game.ui.session.local import LocalDriver
from tests.browser.coaching import (
    DESKTOP,
    PHONE,
    arrows,
    assert_fits,
    download,
    drop_file,
    import_files,
    import_progress,
    look_over,
    start_afresh,
    stored,
    wait_for_review,
)
from tests.browser.friends import invite, remote_guest
from tests.browser.playing import control, go, press, resume, tap
from tests.coach.matches import played
from tests.history.libraries import kept
from tests.ui.session.tables import staged
from tools.browser import PATIENCE_MS, reach, run_python

CLUB_NIGHT = Path(__file__).parents[1] / "fixtures" / "club-night.mat"


@pytest.fixture(scope="module")
def desktop(shared_visit, relay):
    return shared_visit(relay.url, viewport=DESKTOP)


@pytest.fixture
def page(desktop):
    desktop.set_viewport_size(DESKTOP)
    start_afresh(desktop)
    return desktop


def open_review(page, driver):
    import_progress(page, matches=(kept(driver),))
    wait_for_review(page)


def test_a_review_opens_in_plain_words_and_its_figures_are_a_tap_away(page):
    open_review(page, driver := played())
    expect(page.locator("#review-plain")).to_contain_text("There is much to learn here.")
    assert not re.search(r"PR|\d/\d|0\.\d", page.inner_text("#review"))
    look_over(page)
    press(page, "Show the figures")
    sides = [summarise([judge(load_computer(), each, 0) for each in decisions(driver.match)], seat) for seat in (0, 1)]
    prs = page.locator("#review .tile strong").all_text_contents()
    assert [float(each.removeprefix("PR ")) for each in prs] == pytest.approx([side.pr for side in sides], rel=0.15)

    place = page.locator("#review-place")
    press(page, "Next move")
    page.keyboard.press("ArrowRight")
    expect(place).to_contain_text("Move 3 of")
    page.locator("#review-moves button").nth(9).click()
    expect(place).to_contain_text("Move 10 of")


@pytest.mark.heavy
def test_a_review_is_kept_fits_a_phone_and_leads_to_mistakes_weak_spots_and_the_editor(page):
    open_review(page, played())
    press(page, "Show the figures")
    place, prs = page.locator("#review-place"), page.locator("#review .tile strong").all_text_contents()
    page.locator("#review-moves button").nth(9).click()
    page.reload()
    expect(place).to_contain_text("Move 10 of")
    assert page.locator("#review-work[hidden]").count() == 1
    assert page.locator("#review .tile strong").all_text_contents() == prs
    page.click("#review-scrub", position={"x": 3, "y": 20})
    expect(place).to_contain_text("Move 1 of")
    look_over(page)

    for size in ({"width": 568, "height": 320}, PHONE):
        page.set_viewport_size(size)
        for tab in ("This move", "All moves", "Summary"):
            press(page, tab, "radio")
            expect(control(page, tab, "region")).to_be_visible()
            assert_fits(page)
    page.locator("#review-worst a").first.click()
    expect(page.locator("#review .reason")).to_be_in_viewport()
    expect(page.locator("#review .badge")).to_contain_text("Blunder")
    assert arrows(page, "review-board").count() > 0 < arrows(page, "review-board", "rejected").count()
    press(page, "Look deeper")
    expect(page.locator("#review-move-depth")).to_have_text("The deepest analysis.")
    move = place.text_content()
    page.click("#review-position")
    expect(page).to_have_url(re.compile("#position="))
    page.go_back()
    expect(page.locator("#review .reason")).to_be_in_viewport()
    expect(place).to_have_text(move)

    go(page, "study/weak-spots")
    mistakes = page.locator("#spots-list a").first
    count = int(mistakes.text_content().removeprefix("Mistakes: "))
    look_over(page)
    mistakes.click()
    expect(page.locator("#positions-list li")).to_have_count(count)
    look_over(page)
    press(page, "Drill these")
    expect(page.locator("#puzzle-question")).to_contain_text("Find the best play")


@pytest.mark.heavy
def test_a_files_comments_are_shown_the_cube_is_stepped_through_and_notes_go_out_in_sgf(page):
    record = played(Terms(3, cube=True), seed=5, games=1).record._replace(players=("Ada", "Bob"))
    first, *_rest = cubes = [each for each in decisions(record.match) if each.yes or each.kind == Kind.TAKE]
    import_files(page, {"a.sgf": write_sgf(record._replace(comments=(Comment(first.event, "<b>Brave!"),))).encode()})
    page.click("#matches-list a")
    wait_for_review(page)
    press(page, "Show the figures")
    comments, seen = page.locator("#review-comments"), []
    while page.get_attribute("#review-next-cube", "aria-disabled") == "false":
        page.press("#review-forward", "c")
        seen.append((page.text_content("#review-verdict strong"), comments.text_content()))
    assert ("Double", "<b>Brave!") in seen and len(seen) >= len(cubes)
    assert {choice for choice, _comment in seen} <= {"Double", "No double", "Take", "Pass"}
    press(page, "Keep this position")
    page.fill("#keep-note", "Count the race")
    press(page, "Save")
    expect(page.locator("#review-note")).to_have_text("Count the race")
    control(page, "Export the match").press("Enter")
    written = " ".join(each.text for each in import_match(download(page, "#export-sgf")).record.comments)
    assert all(text in written for text in ("<b>Brave!", "Count the race", "Better is"))


@pytest.mark.heavy
def test_all_the_close_ones_are_looked_at_more_deeply(page):
    open_review(page, played(seed=2))
    press(page, "Show the figures")
    count = page.text_content("#review-deeper-all").rpartition(" ")[2]
    page.click("#review-deeper-all")
    expect(page.locator("#review-state")).to_contain_text(f" of {count}")
    wait_for_review(page)
    expect(page.locator("#review-depth")).to_contain_text(f"Looked at more deeply: {count}.")
    expect(page.locator("#review-deeper-all")).to_be_hidden()


def test_the_queue_gives_the_worker_nothing_while_a_match_is_played(page):
    count_jobs = "import web.worker.client as client\nnext(client._worker._numbers)"
    import_progress(page, matches=(kept(played(Terms(7), seed=3)), kept(played(seed=4))))
    expect(page.locator("#queue-state")).to_have_text("Reviewing. Matches left: 2.")
    go(page, "")
    resume(page, staged(roll=(3, 1), level=None))
    page.wait_for_timeout(500)
    before = run_python(page, count_jobs)
    page.wait_for_timeout(1500)
    assert run_python(page, count_jobs) == before + 1
    assert any(LibraryEntry.from_line(line).awaits_review for line in stored(page, "entries"))


def test_a_game_is_reviewed_as_soon_as_it_ends_and_its_seed_is_shown_only_then(page):
    driver = staged({6: 1, 1: 1}, {6: 2}, then=[(6, 1)])
    resume(page, driver)
    reach(page, "move")
    go(page, "study")
    press(page, "Dice")
    expect(page.locator("#table-review")).to_be_hidden()
    expect(page.locator("#dice-seeds")).to_contain_text(driver.seals[0].commitment)
    assert driver.seals[0].seed not in page.content() + download(page, "#dice-save").decode()
    page.go_back()
    reach(page, "move")
    tap(page, 6, "off", 1, "off")
    press(page, "Done")
    press(page, "Dice")
    expect(page.locator("#dice-seeds .passed")).to_contain_text("Checked: 1 roll")
    expect(page.locator("#dice-rolls .faces").first.locator("span")).to_have_text(list("100001"))
    assert check_seeds(import_match(download(page, "#dice-save")).record).games == 1
    look_over(page)
    page.keyboard.press("Escape")
    press(page, "Review")
    wait_for_review(page)
    expect(page.locator("#review-standing")).to_have_text("You: 100% to win")


def test_the_result_card_tells_how_the_game_went_and_sets_its_mistakes_again(page):
    resume(page, played(Terms(7), games=1))
    card = page.locator("#result-coach")
    expect(card).to_contain_text("There is much to learn here.")
    look_over(page)
    press(page, "Try your mistakes again")
    expect(page.locator("#puzzle-count")).to_have_text("1 of 3")
    page.click("#puzzle-back")
    press(page, "The turning point", "link")
    expect(page).to_have_url(re.compile(r"#study/review/table/\d+$"))
    for _step in range(2):
        page.go_back()
    expect(page.locator("#puzzle")).to_be_visible()
    page.dispatch_event("#puzzle-next", "click")
    expect(page.locator("#puzzle-count")).to_have_text("2 of 3")
    page.reload()
    expect(page.locator("#puzzle-count")).to_have_text("2 of 3", timeout=PATIENCE_MS)


def test_a_note_outlasts_back_and_a_second_tap_and_is_deleted_only_when_confirmed(visit):
    page = visit(viewport={"width": 390, "height": 844}, has_touch=True)
    open_review(page, played())
    wait_for_review(page)
    address = page.url
    press(page, "Keep this position")
    page.fill("#keep-note", "Count the race")
    page.keyboard.press("Escape")
    control(page, "Keep this position").press("Enter")
    expect(page.locator("#keep-note")).to_have_value("Count the race")
    page.fill("#keep-tags", ",".join(map(str, range(21))))
    page.press("#keep-tags", "Enter")
    expect(page.locator("#keep-error")).to_contain_text("room for 20 tags")
    page.fill("#keep-tags", "race")
    page.locator("#review-scrub").evaluate("graph => { graph.onanimationstart = () => (window.wasOutOfReach = true) }")
    page.press("#keep-tags", "Enter")
    page.wait_for_function("() => window.wasOutOfReach")
    assert page.url == address

    page.press("#review-keep", "Enter")
    page.press("#keep-remove", "Enter")
    expect(page.locator("#confirm-title")).to_have_text("Delete this position?")
    expect(page.locator("#review-note")).to_have_text("Count the race")
    control(page, "Yes, delete").press("Enter")
    expect(page.locator("#review-note")).to_be_empty()


def test_a_link_carries_a_match_to_its_review_and_the_editor_keeps_a_position(page):
    resume(page, played(Terms(7), games=1))
    go(page, "study")
    press(page, "Export the match")
    page.click("#export-share")
    address = page.input_value("#export-link").partition("#")[2]
    go(page, address[:-20])
    expect(page.locator("#toast")).to_contain_text("This match cannot be opened")
    go(page, address)
    expect(page.locator("#review-title")).to_contain_text("Rusty")
    page.click("#review-position")
    expect(page.locator("#review")).to_be_hidden()  # It has a star too.
    press(page, "Keep this position")
    press(page, "Save")
    expect(page.locator("#toast")).to_have_text("Kept in Study, under Positions.")
    assert len(stored(page, "positions")) == 1
    expect(page.locator("#position-keep[data-kept]")).to_be_visible()


def test_a_note_from_a_review_is_in_the_editor_and_a_second_tab_adds_to_it(page):
    open_review(page, played())
    wait_for_review(page)
    address = page.url.partition("#")[2]
    for move in (1, 2):  # One of each side, since only one of them started the game.
        go(page, f"{address}/{move}")
        page.press("#review-keep", "Enter")
        page.fill("#keep-note", f"Move {move}")
        page.press("#keep-tags", "Enter")
        expect(page.locator("#review-note")).to_have_text(f"Move {move}")
        page.press("#review-position", "Enter")
        expect(page.locator("#position-note")).to_have_text(f"Move {move}")
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.locator("#position-note")).to_have_text("Move 2", timeout=PATIENCE_MS)
    for tab, note in ((page, "Hit"), (other, "Run")):
        tab.press("#position-keep", "Enter")
        tab.fill("#keep-note", note)
    for tab, note in ((page, "Hit"), (other, "Hit Run")):
        tab.press("#keep-tags", "Enter")
        expect(tab.locator("#position-note")).to_have_text(note)


def test_a_match_is_exported_in_each_format_that_can_hold_it(page):
    driver = played(Terms(7), games=1)
    resume(page, driver)
    go(page, "study")
    press(page, "Export the match")
    for suffix in (".mat", ".sgf", ".json"):
        state = import_match(download(page, f'#export-formats [value="{suffix}"]')).record.match.state
        assert (state.score, state.position) == (driver.match.state.score, driver.match.state.position)
    go(page, "")
    driver = LocalDriver.new(Terms(3, VARIANTS["plakoto"]), None)
    driver.send(Resign(0))
    resume(page, driver)
    go(page, "study")
    press(page, "Export the match")
    expect(page.locator("#export-unfit")).to_be_visible()
    expect(page.locator("#export-mat")).to_be_disabled()


def test_a_dropped_file_is_imported_and_what_was_wrong_with_it_is_shown(page):
    lines = CLUB_NIGHT.read_text().rstrip().splitlines()
    drop_file(page, "\n".join(lines[:-1])[:-3])
    expect(page.locator("#import-lines .warning")).to_contain_text("match.mat")
    expect(page.locator("#matches-list li")).to_have_count(1)
    drop_file(page, " 3 point match\n\n Game 1\n A : 0   B : 0\n  1) 31: 8/5 6/x\n")
    expect(page.locator("#import-lines .error")).to_contain_text("match.mat could not be read")


def test_the_coach_keeps_out_of_a_friend_match_and_then_shows_its_dice_checked(page, relay):
    with remote_guest(relay, invite(page, Terms(7), tutor=True)):
        reach(page, "move", "wait")
        drop_file(page, CLUB_NIGHT.read_text())
        expect(page.locator("#notice")).to_contain_text("The coach is back when")
        go(page, "study/puzzles/daily")
        expect(page.locator("#study-barred")).to_be_visible()
        page.go_back()
        press(page, "Resign")
        control(page, "Resign the match").press("Enter")
        press(page, "Dice")
        expect(page.locator("#dice-seeds .passed")).to_contain_text("Checked: 1 roll")
        assert "1 roll" in verify(json.loads(download(page, "#dice-save-log")))
    go(page, "study/matches")
    expect(page.locator("#matches-list li")).to_have_text([re.compile("Lost · You.*to 7")])
