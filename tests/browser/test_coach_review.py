"""The review, the dice and match files; and that none of it is offered in a friend match."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from game.cli.kernel import load_computer
from game.coach import Mark, decisions, summarise
from game.coach.judge import judge
from game.formats.fairness import check_seeds
from game.formats.files import LARGEST_FILE, read_match
from game.formats.mat import write_mat
from game.history.journal import Journal
from game.history.results import Result
from game.rules import VARIANTS, Terms
from game.table import Resign
from game.ui.session.local import LocalDriver
from tests.browser.axe import assert_accessible
from tests.browser.coaching import (
    DESKTOP,
    PHONE,
    arrows,
    assert_fits,
    close_dialogs,
    come_back_to,
    download,
    drop_file,
    open_coach,
    pick_file,
    store_journal,
    stored_journal,
    wait_for_review,
)
from tests.browser.friends import follow, invite, remote_guest
from tests.browser.playing import control, press, resume, tap
from tests.coach.matches import played
from tests.relay.running import RunningRelay
from tests.ui.session.tables import staged
from tools.browser import reach

CLUB_NIGHT = Path(__file__).parents[1] / "fixtures" / "club-night.mat"


@pytest.fixture(scope="module")
def relay(site, tmp_path_factory):
    with RunningRelay(tmp_path_factory.mktemp("relay")) as relay:
        yield relay


@pytest.fixture(scope="module")
def desktop(shared_visit, relay):
    return shared_visit(relay.url, viewport=DESKTOP)


@pytest.fixture
def page(desktop):
    yield desktop
    close_dialogs(desktop)
    desktop.set_viewport_size(DESKTOP)


def test_a_match_is_reviewed_with_progress_and_cancel_and_its_figures_are_the_engines(page):
    driver = played()
    store_journal(page, Journal().with_result(Result.of(driver, 1_700_000_000)))
    come_back_to(page, driver)
    press(page, "Review")
    page.click("#review-cancel")
    expect(page.locator("#review-state")).to_contain_text("Stopped at")
    assert stored_journal(page).results[0].pr is None
    assert_accessible(page)
    press(page, "Continue")
    wait_for_review(page)

    verdicts = [judge(load_computer(), decision) for decision in decisions(driver.match)]
    sides = [summarise(verdicts, seat) for seat in (0, 1)]
    expect(page.locator("#review .tile strong")).to_have_text([f"PR {side.pr:.1f}" for side in sides])
    luck = page.locator("#review-summary tbody tr").first.locator("td").all_text_contents()
    assert [float(each.replace("−", "-")) for each in luck] == pytest.approx([side.luck for side in sides], abs=0.01)
    expect(page.locator("#review-graph circle")).to_have_count(sum(each.mark is not None for each in verdicts))
    journal = stored_journal(page)
    assert journal.results[0].pr == pytest.approx(sides[0].pr, abs=0.01)
    assert len(journal.puzzles) == sides[0].marks[Mark.BLUNDER]


def test_a_review_is_stepped_through_by_button_key_list_and_graph(page):
    store_journal(page, Journal().with_result(Result.of(played(), 1_700_000_000)))
    open_coach(page, "progress")
    page.click(".history button")
    wait_for_review(page)
    place, numbers = page.locator("#review-place"), page.locator('#review-board [data-part="numbers"]')
    first_numbers = numbers.inner_html()
    press(page, "Next move")
    expect(place).to_contain_text("Move 2 of")
    assert numbers.inner_html() != first_numbers
    page.keyboard.press("ArrowRight")
    expect(place).to_contain_text("Move 3 of")
    assert numbers.inner_html() == first_numbers
    page.locator("#review-moves button").nth(9).click()
    expect(place).to_contain_text("Move 10 of")
    page.click("#review-scrub", position={"x": 3, "y": 20})
    expect(place).to_contain_text("Move 1 of")

    press(page, "Next mistake")
    expect(page.locator("#review .badge")).to_have_text(re.compile("Doubtful|Bad|Blunder"))
    expect(page.locator("#review .reason")).to_contain_text("Better is")
    assert arrows(page, "review-board").count() > 0 < arrows(page, "review-board", "rejected").count()
    assert_accessible(page)
    for size in ({"width": 568, "height": 320}, PHONE):
        page.set_viewport_size(size)
        for tab in ("Summary", "All moves", "This move"):
            press(page, tab, "radio")
            expect(control(page, tab, "region")).to_be_visible()
            assert_fits(page)
    assert_accessible(page)
    press(page, "Share or play this position")
    expect(page.locator("#position-xgid")).to_have_value(re.compile("^XGID="))


def test_a_game_is_reviewed_as_soon_as_it_ends_and_its_seed_is_shown_only_then(page):
    driver = staged({6: 1, 1: 1}, {6: 2}, then=[(6, 1)])
    resume(page, driver)
    reach(page, "move")
    press(page, "More")
    expect(page.locator('#coach-entries [value="review"]')).to_be_disabled()
    page.click('#coach-entries [value="dice"]')
    expect(page.locator("#dice-seeds")).to_contain_text(driver.seals[0].commitment)
    assert driver.seals[0].seed not in page.content() + download(page, "#dice-save").decode()
    close_dialogs(page)
    tap(page, 6, "off", 1, "off")
    press(page, "Done")
    press(page, "Dice")
    expect(page.locator("#dice-seeds")).to_contain_text(driver.seals[0].seed)
    expect(page.locator("#dice-seeds .passed")).to_contain_text("Checked: 1 roll")
    assert check_seeds(read_match(download(page, "#dice-save"))).games == 1
    close_dialogs(page)
    press(page, "Review")
    wait_for_review(page)
    expect(page.locator("#review-standing")).to_have_text("You: 100% to win")


def test_the_dice_of_both_sides_are_drawn(page):
    driver = played()
    page.set_viewport_size(PHONE)
    come_back_to(page, driver)
    press(page, "Dice")
    for seat in (0, 1):
        dice = [
            die for event in driver.match.events if event.type == "rolled" and event.seat == seat for die in event.roll
        ]
        expect(page.locator(f".histogram.seat-{seat} .faces span")).to_have_text(
            [str(dice.count(n)) for n in range(1, 7)]
        )
    assert_fits(page)
    assert_accessible(page)


def test_a_match_is_exported_in_each_format(page):
    driver = played(Terms(7), games=1)
    resume(page, driver)
    page.set_viewport_size(PHONE)
    open_coach(page, "files")
    assert_fits(page)
    assert_accessible(page)
    for suffix in (".mat", ".sgf", ".json"):
        state = read_match(download(page, f'#files-export [value="{suffix}"]')).match.state
        assert (state.score, state.position) == (driver.match.state.score, driver.match.state.position)


def test_plakoto_says_that_it_cannot_be_a_mat_file(page):
    driver = LocalDriver.new(Terms(3, VARIANTS["plakoto"]), None)
    driver.send(Resign(0))
    resume(page, driver)
    open_coach(page, "files")
    expect(page.locator("#files-unfit")).to_be_visible()
    expect(page.locator("#files-mat")).to_be_disabled()
    assert read_match(download(page, '#files-export [value=".json"]')).match == driver.match


def test_a_file_is_imported_by_picker_and_a_bad_one_gets_its_line_and_cause(page):
    open_coach(page, "files")
    error = page.locator("#files-error")
    pick_file(page, "#files-choose", b" 3 point match\n\n Game 1\n A : 0   B : 0\n  1) 31: 8/5 6/x\n")
    expect(error).to_contain_text("match.mat could not be read: line 5")
    pick_file(page, "#files-choose", b"")
    expect(error).to_contain_text("the file is empty")
    pick_file(page, "#files-choose", b" " * (LARGEST_FILE + 1))
    expect(error).to_contain_text("at most 5 MB")
    pick_file(page, "#files-choose", CLUB_NIGHT.read_bytes())
    expect(page.locator("#review .tile .label")).to_have_text(list(read_match(CLUB_NIGHT.read_bytes()).players))
    page.select_option("#review-game", "2")
    expect(page.locator("#review-summary")).to_contain_text("PR in game 2")


def test_a_dropped_file_is_reviewed_and_its_names_stay_text(page):
    drop_file(page, write_mat(played().record._replace(players=("<img src=x>", "Bob"))))
    expect(page.locator("#review .tile .label")).to_have_text(["<img src=x>", "Bob"])
    expect(page.locator("#review img")).to_have_count(0)


def test_the_coach_keeps_out_of_a_friend_match_until_it_is_over(page, relay):
    store_journal(page, Journal())
    with remote_guest(relay, invite(page, Terms(7), tutor=True)):
        reach(page, "move", "wait")
        press(page, "More")
        expect(page.locator("#coach-barred")).to_be_visible()
        expect(page.locator("#coach-entries")).to_be_hidden()
        close_dialogs(page)
        drop_file(page, CLUB_NIGHT.read_text())
        expect(page.locator("#notice")).to_contain_text("The coach is back when")
        follow(page, "#position=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:3:0")
        expect(page).not_to_have_url(re.compile("position"))
        expect(page.locator("dialog[open]")).to_have_count(0)
        with page.context.new_page() as second_tab:
            second_tab.goto(page.url.partition("#")[0] + "#position=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:3:0")
            reach(second_tab, "idle", "paused")
            press(second_tab, "More")
            expect(second_tab.locator("#coach-barred")).to_be_visible()
            expect(second_tab.locator("#position")).to_be_hidden()
        press(page, "Resign")
        press(page, "Resign the match")
        expect(control(page, "Review")).to_be_visible()
    open_coach(page, "progress")
    expect(page.locator(".history li")).to_have_text([re.compile("Lost.*Match to 7.*Not rated")])
    page.dispatch_event("#with-friend", "click")  # As when a rematch starts under an open sheet.
    expect(page.locator("#progress")).to_be_hidden()


def test_after_one_visit_the_coach_works_offline(visit):
    page = visit(service_workers="allow")
    expect(page.locator("html")).to_have_attribute("data-offline", "ready")
    page.context.set_offline(True)
    page.reload()
    reach(page, "idle")
    open_coach(page, "position")
    page.select_option("#position-game", "giveaway")
    press(page, "Analyse")
    expect(page.locator("#advice .choices")).to_contain_text("%")
