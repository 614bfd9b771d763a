"""An organiser's evening on real boards, and a line that fails under it."""

import csv
import json
import os
import signal

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from tests.browser.axe import assert_accessible
from tests.browser.playing import control, go, press
from tests.browser.test_clubs import PHONE, confirm

GUESTS = ["Cme", "Dina", "Emre", "Fatma", "Gül", "Hale", "Константин Александрович", "\ufdfd" * 24]


@pytest.fixture(scope="module")
def club(shared_visit, relay):
    """Its organiser at a desk, and a member on a phone."""
    ayse, boris = shared_visit(relay.url), shared_visit(relay.url, **PHONE)
    go(ayse, "club")
    control(ayse, "Your name", "textbox").fill("Ayşe")
    press(ayse, "Make a club")
    expect(ayse.locator("#club-mine")).to_contain_text("Keep your key")
    go(boris, ayse.url.partition("#")[2])
    control(boris, "Your name", "textbox").fill("Boris")
    press(boris, "Join")
    expect(boris.locator("#club-inside")).to_be_visible()
    yield ayse, boris
    # These tests kill the server, and a page may just then be fetching the computer.
    shared_visit.faults[:] = [each for each in shared_visit.faults if "Failed to fetch" not in each]


def submit(page, label, text):
    field = page.get_by_label(label, exact=True).filter(visible=True)
    field.fill(text)
    field.press("Enter")


def add(page, *names):
    for name in names:
        submit(page, "Player’s name", name)
    expect(page.locator("#club-status-add")).to_be_empty()


def start(page):
    press(page, "Start")
    confirm(page, "Start")
    expect(page.locator(".match").first).to_be_visible()


def save_result(page, winner=None):
    page.locator("#club-result-winner label", has_text=winner).first.click()
    page.locator("#club-result-score").select_option("1")
    page.locator("#club-result").get_by_role("button", name="Save").click()


def play_out(page, decided=0):
    """Boris wins whenever he plays. Gives the number of matches."""
    count, buttons = 0, page.locator("#club-matches").get_by_role("button", name="Result")
    while buttons.count():
        buttons.first.click()
        save_result(page, "Boris" if "Boris" in page.inner_text("#club-result-winner") else None)
        expect(page.locator("#club-matches .pending")).to_have_count(0)
        count += 1
        expect(page.locator("#club-matches .match:not(.bye):has(.won)")).to_have_count(count + decided)
    return count


def is_as_wide_as_the_screen(page):
    """Even if each name were as wide as some fonts make it."""
    page.evaluate("for (const name of document.querySelectorAll('#club bdi')) name.style.letterSpacing = '6em'")
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_nothing_is_saved_until_the_relay_has_it_and_nothing_is_lost_meanwhile(club, relay):
    page, _ = club
    page.click("#club-settings")
    status = page.locator("#club-status-password")
    os.kill(relay.process.pid, signal.SIGSTOP)  # The line looks open, and is dead.
    submit(page, "Club’s password", "düşeş")
    expect(status).to_contain_text("…")
    relay.kill()
    expect(status).to_have_text("Waiting for the server…")
    relay.start()
    expect(status).to_have_text("Saved.")
    control(page, "Club’s password", "textbox").press("Enter")
    expect(status).to_have_text("Saved.")
    relay.kill()
    submit(page, "Your team", "Reds")
    submit(page, "Your name", "B0ris")
    relay.start()
    page.reload()
    expect(page.locator("#club-own-team")).to_have_value("Reds")
    expect(page.locator("#club-own-name")).to_have_value("Ayşe")
    press(page, "Remove the password")
    expect(page.locator("#club-unlocked")).to_be_visible()


def test_the_wall_shows_a_call_and_a_dead_line_and_paper_shows_only_the_draw(club, relay):
    ayse, boris = club
    address = ayse.url.partition("#club=")[2].partition("/")[0]
    with connect(relay.socket_url(f"club/{address}"), proxy=None) as third:
        third.send(json.dumps({"type": "hello", "version": 2, "token": "0" * 64}))
        third.send(json.dumps({"type": "join", "name": "Щ" * 24, "id": "1"}))
        while "done" not in third.recv():
            pass
    go(boris, "games")
    press(ayse, "Tournaments", "link")
    ayse.get_by_text("New tournament").click()
    control(ayse, "Format", "combobox").select_option("swiss")
    control(ayse, "The draw", "combobox").select_option("seeded")
    press(ayse, "Open for sign-up")
    press(ayse, "Tournament", "link")
    submit(ayse, "Player’s name", "Borris")
    expect(ayse.locator("#club-status-add")).to_contain_text("No member has that name")
    add(ayse, "Ayşe", "Boris", "Щ" * 24)
    start(ayse)
    boris.click("#club-reminder")  # The organiser entered him, and he was elsewhere in the site.
    press(boris, "Tournament", "link")
    expect(boris.locator("#club-standings tbody tr")).to_have_count(3)
    assert is_as_wide_as_the_screen(boris)
    ayse.emulate_media(media="print")
    expect(ayse.locator("body :is(button, input, nav)").filter(visible=True)).to_have_count(0)
    expect(ayse.locator("#club-standings")).to_be_visible()
    ayse.emulate_media(media="screen")
    press(ayse, "For a wall screen", "link")
    press(ayse, "Sit down")
    relay.kill()
    ayse.locator("#club-trouble", has_text="cannot be reached").click()  # Nothing covers it.
    relay.start()
    press(ayse, "Close", "link")
    press(ayse, "Delete")
    confirm(ayse, "Delete")
    expect(boris.locator("#club-tournament")).to_contain_text("There is no such tournament.")
    press(boris, "Members", "link")
    expect(boris.locator("#club-members li")).to_have_count(3)
    assert is_as_wide_as_the_screen(boris)
    press(boris, "Play", "link")
    expect(boris.locator("#club-here .person")).to_have_count(2)
    assert is_as_wide_as_the_screen(boris)


@pytest.mark.heavy
def test_a_night_for_eleven_with_a_consolation_and_then_a_season_of_three(club, visit, relay, tmp_path):
    ayse, boris = club
    press(ayse, "Tournaments", "link")
    ayse.get_by_text("New tournament").click()
    control(ayse, "Format", "combobox").select_option("knockout")
    control(ayse, "The draw", "combobox").select_option("random")
    for label, text in (
        ("Tournament’s name", "Tuesday"),
        ("Lengths by round", "3, 5"),
        ("Counts towards the season", "Winter"),
    ):
        ayse.get_by_label(label).fill(text)
    for label in ("A consolation for the losers", "On real boards"):
        ayse.get_by_label(label).check()
    press(ayse, "Open for sign-up")
    press(boris, "Sign up")
    press(ayse, "Tuesday", "link")
    add(ayse, "ayşe", *GUESTS)
    start(ayse)
    add(ayse, "Latecomer")
    expect(ayse.locator("#club-tournament")).to_contain_text("11 players")

    ayse.locator("#club-entrants").get_by_role("link", name="Cme").click()
    submit(ayse, "Correct the name", "Cem")
    expect(ayse.locator("#club-member h2")).to_have_text("Cem")
    press(ayse, "Link for this player")
    cem = visit(control(ayse, "Link", "textbox").input_value(), wait=False, **PHONE)
    press(ayse, "Close")
    press(cem, "Join as Cem")
    expect(cem.locator("#club-here")).to_contain_text("Cem")
    ayse.go_back()

    expect(ayse.locator(".match").first).to_be_visible()
    assert play_out(ayse) == 10 + 8
    expect(ayse.locator(".champion")).to_have_text("Winner: Boris")
    expect(boris.locator("#club-mine")).to_contain_text("You won “Tuesday”!")
    expect(cem.locator("#club-mine")).to_contain_text("“Tuesday” is over: your place is")
    press(boris, "Results", "link")
    expect(boris.locator("#club-standings tbody tr")).to_have_count(11)
    assert is_as_wide_as_the_screen(boris)
    assert_accessible(ayse)
    with boris.expect_download() as download:
        press(boris, "Export as CSV")
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert {row["place"] for row in rows if row["player"] == "Boris"} == {"1"} and len(
        {row["player"] for row in rows}
    ) == 11

    for _ in range(2):
        press(ayse, "Tournaments", "link")
        press(ayse, "The same as last time")
        ayse.locator("#club-tournaments li", has_text="Open for sign-up").get_by_role("link").click()
        add(ayse, "Boris", "Cem", "Dina", "Emre")
        start(ayse)
        boris.locator("#club-mine").get_by_role("button", name="Result", exact=True).click()
        save_result(boris, "Boris")
        expect(boris.locator("#club-mine")).to_contain_text("It counts once")
        press(ayse, "Confirm")
        expect(ayse.locator(".match .won")).to_have_count(1)
        assert play_out(ayse, decided=1) == 3
    press(boris, "Winter", "link")
    expect(boris.locator("#club-season .own-row td")).to_have_text([str(11 + 4 + 4), "3", "3"])
    assert is_as_wide_as_the_screen(boris)
