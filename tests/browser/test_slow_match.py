"""Slow matches, between browsers that are never open at the same time."""

import json
import random
import re
import time

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from game.formats.friend.file import verify
from game.formats.links.match import match_address
from game.formats.record import Record
from game.formats.saved.storage import Storage
from game.online.client import Client
from game.online.credentials import Credentials
from game.online.seats import Seats
from game.rules import VARIANTS, ClockSpeed, Roll, Terms
from game.table import Move, Phase, Resign, Throw, decide
from game.table.codec import read_steps
from game.ui.friend.table_visit import TableVisit
from tests.browser.axe import assert_accessible
from tests.browser.friends import Remote, checked, follow, invite, remote_guest
from tests.browser.playing import choose, control, go, phase, play_until, press, score, xgid
from tests.relay.held import HeldRelay
from tests.relay.wired import random_play
from tests.ui.session.tables import MemoryShelf
from tools.browser import reach

SLOW = Terms(5, VARIANTS["nackgammon"], cube=True, clock=ClockSpeed.THREE_DAYS)
PHONE = {"viewport": {"width": 390, "height": 844}}


def is_left_to_friend(page):
    return "come back later" in page.text_content("#status")


def confirm(page, action):
    press(page, action)
    press(page, f"Yes, {action.lower()}")


def played_on(match):
    """With one more turn, as a player might write it into a file to ask the coach about it."""
    if match.state.phase == Phase.ROLL:
        match = match.after(decide(match.state, Throw(Roll(2, 1))))
    steps = read_steps(random_play(match.state, random.Random(1))["steps"])
    return match.after(decide(match.state, Move(match.state.turn, steps)))


def waiting_tables(relay, count):
    """The storage of a browser that has so many slow matches, each waiting for its move."""
    shelf = MemoryShelf()
    for number in range(count):
        visit = TableVisit(Seats(Storage(shelf), time.time), Credentials.new(), lambda: None, SLOW)
        with connect(relay.socket_url(visit.seat.room)) as line:
            host = Remote(line, visit.client)
            with remote_guest(relay, f"#{visit.seat.address}", f"Friend {number}") as friend:
                for player in (host, friend):
                    player.until(lambda player=player: player.client.log.rolls)
                friend.play_if_on_turn()
            visit.follow()
    return dict(shelf)


@pytest.mark.heavy
def test_thirty_slow_matches_wait_at_once_and_an_iphone_is_told_where_to_play_another(visit, relay):
    page = visit(relay.url, before=lambda page: page.add_init_script("navigator.standalone = false"), **PHONE)
    page.evaluate("stored => Object.assign(localStorage, stored)", waiting_tables(relay, 30))
    choose(page)
    page.goto(f"{relay.url}?again#friends")
    expect(page.locator("#friends-list .calling")).to_have_count(30)
    page.locator("#friends-list .calling").first.click()
    played = set()
    for left in (29, 28, 27):
        reach(page, "roll", "move")
        played.add(page.text_content("#their-name"))
        play_until(page, lambda: is_left_to_friend(page))
        expect(page.locator("#next-table")).to_contain_text(f"(+{left - 1})")
        page.click("#next-table")
    assert len(played) == 3

    go(page, "")
    expect(page.locator("#waiting")).to_contain_text("30 tables")
    go(page, "friends")
    expect(page.locator("#friends-list .calling")).to_have_count(27)
    sender = Client(Credentials.new(), terms=SLOW)
    with connect(relay.socket_url(sender.credentials.room)) as line:
        Remote(line, sender)
    control(page, "Paste a link that you were sent", "textbox").fill(f"{relay.url}#join={sender.credentials.room}")
    press(page, "Open")
    expect(page.locator("#join-in-app")).to_be_visible()


@pytest.mark.heavy
def test_two_games_with_the_cube_take_one_visit_a_turn_over_weeks_and_a_restart(visit, site, tmp_path):
    def close(page):
        page.goto("about:blank")
        while relay.sockets():
            time.sleep(0.02)

    def come(page, days_later=2.5):
        relay.stay_up(days_later)
        page.goto(link)
        reach(page, "roll", "move", "cube")

    def settle(page):
        """Plays until the friend is waited for, and closes the page."""
        play_until(page, lambda: is_left_to_friend(page))
        close(page)

    with HeldRelay(tmp_path) as relay:
        host = visit(relay.url, **PHONE)
        link = invite(host, SLOW, auto_roll=False)
        expect(host.locator("#invite-slow")).to_contain_text("could see a roll early")
        assert_accessible(host)
        close(host)
        relay.stay_up(days=6)
        guest = visit(link)
        choose(guest, auto_roll=False)
        control(guest, "Your name", "textbox").fill("Boris")
        assert_accessible(guest)
        press(guest, "Join")
        expect(guest.locator("#their-clock")).to_have_text(re.compile("3 d|2 d 23 h"))
        settle(guest)
        relay.stay_up(days=2)
        host.goto(link)
        checked(host, 1)
        expect(host.locator("#board")).to_have_attribute("data-xgid", re.compile(r":[1-6]{2}:"))
        first, second = (host, guest) if xgid(host)[3] == "1" else (guest, host)
        settle(host)
        if first is guest:
            come(guest)
            settle(guest)

        come(second)
        confirm(second, "Double")
        settle(second)
        relay.stay_up(days=2)
        relay.stay_down(days=20)
        come(first, days_later=0.9)
        expect(first.locator("#my-clock.low")).to_have_text("2 h")
        assert_accessible(first)
        settle(first)  # It takes.
        come(second)
        settle(second)  # It rolls and plays, with the share that was left two turns ago.
        come(first)
        confirm(first, "Double")
        settle(first)
        come(second)
        confirm(second, "Pass")
        expect(second.locator("#last-game")).to_have_text("You lost the last game, for 2 points.")
        expect(second.locator("#board")).to_have_attribute("data-xgid", re.compile(r":[1-6]{2}:0:2:"))
        assert_accessible(second)
        starter, doubler = (second, first) if xgid(second)[3] == "1" else (first, second)
        settle(second)
        if starter is first:
            come(first)
            settle(first)

        come(doubler)
        confirm(doubler, "Double")
        settle(doubler)
        come(starter)
        confirm(starter, "Pass")
        expect(starter.locator("#last-game")).to_have_text("You lost the last game, for 1 point.")
        close(starter)
        relay.stay_up(days=3.1)
        host.goto(relay.url)
        host.locator("#waiting a", has_text=re.compile("You (beat|lost to) Boris")).click()
        reach(host, "match-over")
        assert sum(score(host)) == 3
        assert_accessible(host)
        host.click("#check-open")
        with host.expect_download() as saving:
            press(host, "Save the log")
        log = json.loads(saving.value.path().read_text())
        assert log["entries"][-1]["type"] == "timeout" and host.text_content("#check-hash") in verify(log)
        close(host)


def test_several_slow_matches_follow_one_another_and_leave_the_coach_all_but_their_positions(visit, relay):
    page, links = visit(relay.url, **PHONE), []
    for name in ("Nino", "Boris"):
        links.append(invite(page, SLOW))
        with remote_guest(relay, links[-1], name) as friend:
            checked(page, 1)
            friend.until(lambda friend=friend: friend.client.log.rolls)
            friend.play_if_on_turn()
        reach(page, "roll", "move")
    copy = Record(played_on(friend.client.match), ("Me", "Boris"))
    position = ":".join(xgid(page))
    go(page, "study")
    expect(page.locator("#study")).to_be_visible()
    go(page, f"position=XGID={position}")
    expect(page.locator("#position-barred")).to_be_visible()
    expect(control(page, "Play on from here")).to_be_disabled()
    assert_accessible(page)
    go(page, match_address(copy))
    expect(page.locator("#toast")).to_contain_text("The coach stays out")
    go(page, match_address(copy._replace(match=copy.match.do(Resign(0, whole_match=True)))))
    expect(page.locator("#review")).to_be_visible()
    page.locator("#review-scrub").fill(page.get_attribute("#review-scrub", "max"))
    expect(page.locator("#review-barred")).to_be_visible()
    expect(page.locator("#review-verdict")).to_be_hidden()
    go(page, "position=XGID=-bB--BCBB---bB---c-d-b-b--:0:0:1:31:0:0:0:3:0")
    expect(page.locator("#position-barred")).to_be_hidden()

    go(page, "friends")
    expect(page.locator("#friends-list .calling")).to_have_text([re.compile("Your turn against .* left")] * 2)
    assert_accessible(page)
    control(page, "Paste a link that you were sent", "textbox").fill(f"Your move! {links[0]}.")
    press(page, "Open")
    reach(page, "roll", "move")
    play_until(page, lambda: is_left_to_friend(page))
    expect(page.locator("#next-table")).to_have_text("Next match: Boris")
    assert_accessible(page)
    page.click("#next-table")
    expect(page.locator("#their-name")).to_have_text("Boris")
    assert phase(page) != "idle" and page.url == links[1]
    follow(page, "#friends")
    expect(page.locator("#friends-list .calling")).to_have_count(1)
