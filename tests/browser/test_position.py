"""The Position screen: editing, analysis, rollouts, and the ways in and out."""

import struct
from pathlib import Path

import pytest
from playwright.sync_api import expect

from game.ai.rollout import QUICK_TURNS, Rollout
from game.cli.rollout import roll_out
from game.formats.links.position import read_position_link
from game.ui.analysis.figures import signed
from tests.browser.axe import assert_accessible
from tests.browser.friends import invite, remote_guest
from tests.browser.playing import control, go, press, resume
from tests.ui.session.tables import staged
from tools.browser import PATIENCE_MS, reach

OPENING = "position=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:5:6&rules=koks"
RACE = "position=-BBB-A---------------ccb--:0:0:1:D:0:0:0:5:6&rules=koks"
PASTE = """text => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
}"""


@pytest.fixture(scope="module")
def page(shared_visit, relay):
    return shared_visit(f"{relay.url}#{OPENING}", viewport={"width": 1200, "height": 800})


def middle(page, place):
    box = page.locator(f'#position-board [data-part="place-{place}"]').bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_taps_and_drags_edit_and_the_analysis_the_ids_and_the_address_follow(page):
    expect(page.locator("#position-headline")).to_contain_text("8/5 6/5")
    expect(page.locator("#position-back")).to_be_hidden()
    page.mouse.move(*middle(page, 12))
    page.mouse.down()
    page.mouse.move(*middle(page, 9), steps=4)
    page.mouse.up()
    control(page, "Remove", "radio").check()
    page.mouse.click(*middle(page, 6))
    page.select_option("#position-dice", "43")
    edited = "-b----D-Ca--dE---c-e----B-:0:0:1:43:0:0:0:5:6"
    expect(page.locator("#position-xgid")).to_have_value(f"XGID={edited}")
    expect(page.locator("#position-headline")).to_contain_text("13/9*")
    assert page.url.endswith(f"#position={edited}&rules=koks")


def test_a_pending_double_is_take_or_pass_and_rolls_out_as_on_the_command_line(page):
    go(page, RACE)
    expect(page.locator("#position-verdict")).to_contain_text("Take or pass?")
    expect(page.locator("#position-verdict")).to_contain_text("Take point for Opponent")
    expect(page.locator("#position-rolls tbody tr")).to_have_count(21)
    press(page, "Look deeper")
    expect(page.locator("#position-depth")).to_have_text("The deepest analysis.")
    expect(page.locator("#position-deeper")).to_be_hidden()
    expect(page.locator("#position-analysis")).to_have_attribute("aria-busy", "false")
    control(page, "Roll out").dblclick()  # The second click does not stop it.
    tally = roll_out(Rollout(read_position_link(RACE).situation, turns=QUICK_TURNS))
    expect(page.locator("#rollout-status")).to_contain_text(f"after {tally.trials} games")
    expect(page.locator("#rollout-result tbody tr").first).to_contain_text(signed(-tally.estimates[1].equity))
    assert_accessible(page)


@pytest.mark.heavy
def test_a_rollout_shows_intervals_as_it_runs_and_stops_when_told(page):
    go(page, OPENING)
    expect(page.locator("#rollout-plays")).to_contain_text("8/5 6/5")
    control(page, "Full", "radio").check()
    press(page, "Roll out")
    expect(page.locator("#rollout-result")).to_contain_text("±", timeout=2 * PATIENCE_MS)  # Twelve whole games.
    press(page, "Stop")
    expect(page.locator("#rollout-status")).to_contain_text("before the answer was clear")


def test_a_bad_paste_or_link_says_why_and_a_good_one_is_shown(page):
    go(page, OPENING[:40])
    expect(page.locator("#position-link-error")).to_contain_text("10 fields")
    page.fill("#position-paste", "4HPwATDgc/ABMA:cIml")
    expect(page.locator("#position-paste-error")).to_contain_text("Match ID is damaged")
    page.evaluate(PASTE, "See 4HPwATDgc/ABMA%3AcImlAAAAAAAE")
    expect(page.locator("#position-link")).to_have_value(f"{page.url.partition('#')[0]}#{OPENING}")


def test_an_id_with_no_cube_says_so_and_the_grid_sets_a_score_and_play_goes_on_from_a_double(page):
    go(page, OPENING)
    page.evaluate(PASTE, "_XGID=--A--A------------------a-:0:0:1:00:0:0:0:5:0_")
    press(page, "Use a cube")
    expect(page.locator("#position-no-cube")).to_be_hidden()
    expect(page.locator("#position-headline")).to_contain_text("Double, take")
    page.click("#position-scores-part summary")
    expect(page.locator("#position-scores")).to_have_attribute("aria-busy", "false")
    assert_accessible(page)
    page.click('#position-scores [value="5 2"]')
    expect(page.locator("#position-xgid")).to_have_value("XGID=--A--A------------------a-:0:0:1:00:0:3:0:5:6")
    expect(page.locator("#position-headline")).to_contain_text("No double")
    expect(page.locator("#position-scores [aria-current]")).to_have_text("ND")
    page.click("#position-scores-part summary")
    page.select_option("#position-dice", "D")
    press(page, "Play on from here")
    reach(page, "cube")


def test_the_position_is_saved_as_a_picture(page):
    go(page, OPENING)
    with page.expect_download() as download:
        press(page, "Save as a picture")
    png = Path(download.value.path()).read_bytes()
    assert (png[1:4], struct.unpack(">II", png[16:24])) == (b"PNG", (1470, 1410))
    assert len(png) > 50_000  # A blank one has a few thousand bytes.


def test_the_game_in_play_is_analysed_only_if_asked_and_that_unrates_it(page):
    def is_assisted():
        return page.evaluate("JSON.parse(localStorage['sheshbesh.match']).assisted")

    go(page, "")
    resume(page, staged(roll=(6, 5)))
    go(page, "position")
    expect(page.locator("#position-headline")).to_contain_text("unrated")
    expect(page.locator("#position-analysis")).to_be_hidden()
    assert not is_assisted()
    press(page, "Analyse")
    expect(page.locator("#position-headline")).to_contain_text("24/13")
    assert is_assisted()
    press(page, "Back")
    expect(page.locator("#board")).to_be_visible()


def test_the_screen_is_closed_during_a_match_with_a_friend(page, relay):
    go(page, "")
    with remote_guest(relay, invite(page)):
        reach(page, "move", "wait")
        go(page, OPENING)
        expect(page.locator("#position-barred")).to_be_visible()
        expect(page.locator("#position-body")).to_be_hidden()
