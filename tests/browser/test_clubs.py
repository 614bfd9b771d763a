"""Clubs and the lounge in Chromium, on a real relay."""

import re

import pytest
from playwright.sync_api import expect

from game.rules import VARIANTS, Terms
from tests.browser.axe import assert_accessible
from tests.browser.playing import choose, control, go, play_until, press
from tools.browser import reach

PHONE = {"viewport": {"width": 390, "height": 844}}
SHORT_GAME = Terms(1, VARIANTS["sudden-death"])


@pytest.fixture(scope="module")
def pages(shared_visit, relay):
    return [shared_visit(relay.url, **PHONE) for _ in range(4)]


def resign(page):
    reach(page, "move", "wait", "roll")
    press(page, "Resign")
    confirm(page, "Resign the match")


def confirm(page, name):
    page.locator("#confirm").get_by_role("button", name=name, exact=True).click()


def test_two_strangers_meet_play_and_see_their_ratings_move(pages):
    one, other = pair = pages[:2]
    for page in pair:
        choose(page, terms=SHORT_GAME)
    press(one, "Find an opponent")
    expect(one.locator("#club-mine")).to_contain_text("Nobody else is here just now.")
    assert_accessible(one)
    press(one, "Play the computer")
    expect(one.locator("#their-name")).not_to_contain_text("Player")
    press(other, "Find an opponent")
    expect(one.locator("#their-name")).to_have_text("Player 2")
    expect(other.locator("#their-clock")).not_to_be_empty()
    play_until(pair, "match-over")
    for page in pair:
        press(page, "Back to the lounge")
    changes = sorted(page.locator("#club-mine b").text_content() for page in pair)
    assert changes == ["+10.0", "−10.0"]
    press(one, "Ladder", "link")
    expect(one.locator("#club-ladder tbody td")).to_have_text(["1510", "1", "0", "1490", "0", "1"])


def test_four_members_finish_a_knockout(pages):
    ayse, boris, cem, dina = pages
    names = ["Ayşe", "Boris", "<b>Cem</b>", "Dina"]
    go(ayse, "club")
    control(ayse, "Your name", "textbox").fill(names[0])
    press(ayse, "Make a club")
    press(ayse, "Invite")
    link = control(ayse, "Link", "textbox").input_value()
    press(ayse, "Close")
    press(ayse, "Tournaments", "link")
    ayse.get_by_text("New tournament").click()
    control(ayse, "The draw", "combobox").select_option("seeded")
    press(ayse, "Open for sign-up")
    press(ayse, "Sign up")
    for page, name in zip(pages[1:], names[1:], strict=True):
        go(page, link.partition("#")[2])
        control(page, "Your name", "textbox").fill(name)
        press(page, "Join")
        press(page, "Sign up")
    go(dina, "games")
    press(ayse, "Tournament", "link")
    expect(ayse.locator("#club-entrants li")).to_have_count(4)
    press(ayse, "Start")
    confirm(ayse, "Start")
    expect(dina).to_have_title(re.compile("● Round 1: you play Ayşe"))
    dina.click("#club-reminder")
    press(dina, "Invite")
    dina.click("dialog[open] > #club-reminder")  # It is in reach even over a dialog.
    for players, losers in ((pages, [ayse, boris]), ([cem, dina], [dina])):
        for page in players:
            press(page, "Sit down")
        if ayse not in players:
            press(ayse, "Watch", "link")
            expect(ayse.locator("#scoreboard")).to_contain_text("<b>Cem</b>")
        for page in losers:
            resign(page)
        for page in players:
            press(page, "Back to the club")
    ayse.go_back()
    expect(ayse.locator(".champion")).to_have_text("Winner: <b>Cem</b>")
    assert_accessible(ayse)


def test_without_a_relay_the_doors_say_so_and_open_when_it_is_back(pages, relay):
    page = pages[3]
    relay.kill()
    go(page, "")
    press(page, "Find an opponent")
    expect(page.locator("#club-trouble")).to_contain_text("The server cannot be reached.")
    page.context.set_offline(True)
    expect(page.locator("#club-trouble")).to_contain_text("You are offline.")
    page.context.set_offline(False)
    relay.start()
    expect(page.locator("#club-mine")).to_contain_text("Looking for an opponent")
