"""Clubs and the lounge in Chromium, on a real relay and a line that fails."""

import json
import os
import re
import signal

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from game.online.club.decisions import FEWEST_ROLLS
from game.rules import Terms
from tests.browser.axe import assert_accessible
from tests.browser.clubs import (
    PHONE,
    add,
    confirm,
    found,
    is_as_wide_as_the_screen,
    join,
    new_tournament,
    resign,
    start,
    submit,
)
from tests.browser.playing import choose, control, go, play_until, press


@pytest.fixture(scope="module")
def pages(shared_visit, relay):
    """One at a desk, and one on a phone."""
    return [shared_visit(relay.url), shared_visit(relay.url, **PHONE)]


@pytest.fixture(scope="module")
def club(pages):
    ayse, boris = pages
    join(boris, found(ayse, "Ayşe"), "Boris")
    return pages


def test_two_strangers_meet_play_and_see_their_ratings_move(pages):
    one, other = pair = pages
    for page in pair:
        choose(page, terms=Terms(1))
    press(one, "Find an opponent")
    expect(one.locator("#club-mine")).to_contain_text("Nobody else is here just now.")
    assert_accessible(one)
    press(one, "Play the computer")
    expect(one.locator("#their-name")).not_to_contain_text("Player")
    press(other, "Find an opponent")
    expect(one.locator("#their-name")).to_have_text("Player 2")
    expect(other.locator("#their-clock")).not_to_be_empty()
    play_until(pair, lambda: int(re.search(r"\d+|$", one.text_content("#check-count"))[0] or 0) >= FEWEST_ROLLS)
    resign(one)
    for page in pair:
        press(page, "Back to the lounge")
    changes = sorted(page.locator("#club-mine b").text_content() for page in pair)
    assert changes == ["+10.0", "−10.0"]
    press(one, "Ladder", "link")
    expect(one.locator("#club-ladder tbody td")).to_have_text(["1510", "1", "0", "1490", "0", "1"])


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
    expect(page.locator("#club-unlocked")).to_be_visible()  # The next test's third member joins without one.


def test_no_link_is_handed_out_that_is_about_to_stop_working_or_has(club, relay):
    ayse, boris = club
    press(boris, "Invite")
    ayse.click("#club-settings")
    os.kill(relay.process.pid, signal.SIGSTOP)
    try:
        press(ayse, "Change the link")
        confirm(ayse, "Change the link")
        press(ayse, "Invite")
        expect(ayse.locator("#toast")).to_contain_text("is being changed")
        expect(ayse.locator("#club-link-dialog")).to_be_hidden()
    finally:
        os.kill(relay.process.pid, signal.SIGCONT)
    expect(boris.locator("#club-link-dialog")).to_be_hidden()
    expect(ayse.locator("#club-status-link")).to_have_text("Saved.")


def test_the_wall_shows_a_call_and_a_dead_line_and_paper_shows_only_the_draw(club, relay):
    ayse, boris = club
    address = ayse.url.partition("#club=")[2].partition("/")[0]
    with connect(relay.socket_url(f"club/{address}"), proxy=None) as third:
        third.send(json.dumps({"type": "hello", "version": 2, "token": "0" * 64}))
        third.send(json.dumps({"type": "join", "name": "Щ" * 24, "id": "1"}))
        while "done" not in third.recv():
            pass
    go(boris, "games")
    new_tournament(ayse, "swiss")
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


def test_without_a_relay_the_doors_say_so_and_open_when_it_is_back(pages, relay):
    page = pages[1]
    relay.kill()
    go(page, "")
    press(page, "Find an opponent")
    expect(page.locator("#club-trouble")).to_contain_text("The server cannot be reached.")
    page.context.set_offline(True)
    expect(page.locator("#club-trouble")).to_contain_text("You are offline.")
    page.context.set_offline(False)
    relay.start()
    expect(page.locator("#club-mine")).to_contain_text("Looking for an opponent")
