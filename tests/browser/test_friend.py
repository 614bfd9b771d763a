"""Two browsers at one table, through the real relay."""

import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from playwright.sync_api import expect

from game.rules import VARIANTS, Terms
from game.rules.terms import ClockSpeed
from tests.browser.axe import assert_accessible
from tests.browser.friends import checked, first_mover, follow, forget_all, invite, leave, remote_guest, sit_down
from tests.browser.playing import (
    MATCH_KEY,
    SETTINGS_KEY,
    act,
    choose,
    control,
    finish_move,
    phase,
    play_until,
    press,
    score,
    step,
    xgid,
)
from tests.relay.running import ROOT
from tools.browser import reach
from web.shell.qr import qr_path


@pytest.fixture(scope="module")
def pages(shared_visit, relay):
    phone = {"viewport": {"width": 390, "height": 844}}
    return shared_visit(relay.url, permissions=["clipboard-read", "clipboard-write"]), shared_visit(relay.url, **phone)


@pytest.fixture
def pair(pages):
    yield pages
    for page in pages:
        leave(page)
        forget_all(page)


def shows(page, board):
    expect(page.locator("#board")).to_have_attribute("data-xgid", re.compile(f"^XGID={board}"))


def mirrored(page):
    return xgid(page)[0][::-1].swapcase()


def fill(page, name, text):
    control(page, name, "textbox").fill(text)
    control(page, name, "textbox").blur()


def test_the_friend_sees_the_terms_and_the_name_and_needs_the_password(pair):
    host, guest = pair
    link = invite(host, Terms(3, VARIANTS["nackgammon"], cube=True))
    expect(host.locator("#invite-loopback")).to_contain_text("this computer only")
    press(host, "Copy")
    expect(host.locator("#notice")).to_have_text("The link is copied.")
    assert host.evaluate("navigator.clipboard.readText()") == link
    press(host, "QR code")
    expect(host.locator("#qr-squares")).to_have_attribute("d", qr_path(link)[1])
    assert_accessible(host)
    host.keyboard.press("Escape")
    fill(host, "Your name", "<b>Ayşe</b>")
    control(host, "Table password", "textbox").press_sequentially("şeş beş")  # And never confirmed.
    expect(host.locator("#invite-locked")).to_be_visible()
    assert_accessible(host)

    follow(guest, link)
    expect(guest.locator("#join-title")).to_have_text("<b>Ayşe</b> invites you to play")
    control(host, "5", "radio").check()
    expect(guest.locator("#join-terms")).to_have_text("Nackgammon to 5 · Doubling cube")
    expect(control(guest, "7", "radio")).to_be_disabled()
    fill(guest, "Your name", "Борис")
    fill(guest, "Table password", "six five")
    press(guest, "Join")
    expect(guest.locator("#join-error")).to_have_text("That is not the table’s password.")
    assert_accessible(guest)
    press(host, "Unlock")
    expect(guest.locator("#join-lock")).to_be_hidden()
    fill(host, "Table password", "şeş beş")
    fill(guest, "Table password", "şeş beş")
    press(guest, "Join")

    first_mover(host, guest)
    expect(host.locator("#their-name")).to_have_text("Борис")
    expect(guest.locator("#their-name")).to_have_text("<b>Ayşe</b>")
    expect(control(host, "Pause")).to_be_hidden()
    control(host, "7", "radio").check()
    expect(host.locator("#length-note")).to_have_text("Match to 7 applies to the next match.")
    assert xgid(host)[8] == xgid(guest)[8] == "5"
    assert_accessible(guest)


def test_a_play_is_private_until_done_and_outlives_a_reload_and_a_killed_relay(pair, relay):
    mover, watcher = sit_down(*pair, auto_roll=False)
    start = xgid(watcher)[0]
    assert ("Your turn" in mover.title(), "Your turn" in watcher.title()) == (True, False)
    step(mover)
    press(mover, "Undo")
    step(mover)
    unconfirmed = xgid(mover)
    mover.reload(wait_until="commit")
    expect(watcher.locator("#their-caption")).to_have_text("offline")
    reach(mover, "move", "done")
    assert (xgid(mover), xgid(watcher)[0]) == (unconfirmed, start)
    expect(watcher.locator("#their-caption")).to_have_text("online")

    relay.kill()
    expect(mover.locator("#line-notice")).to_contain_text("cannot be reached")
    link = mover.url
    leave(mover)
    follow(mover, link)
    reach(mover, "move", "done")
    assert xgid(mover) == unconfirmed
    finish_move(mover)
    press(mover, "Done")
    expect(mover.locator("#status")).to_have_text("Your move will be sent when the line is back.")
    relay.start()
    reach(watcher, "roll")
    assert xgid(watcher)[0] == mirrored(mover) != start
    assert ("Your turn" in mover.title(), "Your turn" in watcher.title()) == (False, True)

    leave(mover)
    press(watcher, "Roll")
    checked(watcher, 2)


@pytest.mark.parametrize("first_game", ["passed", pytest.param("played out", marks=pytest.mark.heavy)])
def test_a_cube_match_is_played_checked_and_followed_by_a_rematch(pair, tmp_path, first_game):
    host, guest = pair
    taker, doubler = sit_down(host, guest, Terms(3, VARIANTS["hypergammon"], cube=True))
    play_until([taker], lambda: phase(doubler) == "roll")
    press(doubler, "Double")
    press(doubler, "Yes, double")
    reach(taker, "cube")
    act(taker)
    play_until([doubler], lambda: phase(taker) == "roll")
    assert xgid(taker)[1:3] == ["1", "1"]

    link = doubler.url
    leave(doubler)
    press(taker, "Roll")
    expect(taker.locator("#status")).to_have_text("The dice are waiting for Friend.")
    expect(control(taker, "Double")).to_be_hidden()
    follow(doubler, link)
    if first_game == "passed":
        play_until([host, guest], lambda: phase(taker) == "roll")
        for page, action in ((taker, "Double"), (doubler, "Pass")):
            press(page, action)
            press(page, f"Yes, {action.lower()}")
    play_until([host, guest], "game-over")
    assert score(host) == score(guest)[::-1] and sorted(score(host)) == [0, 2]

    press(host, "Next game")
    expect(host.locator("#status")).to_have_text("Waiting for Friend to press Next game.")
    press(guest, "Next game")
    expect(guest.locator("#match-label")).to_have_text("Crawford")
    press(guest, "Resign")
    press(guest, "Resign the match")
    for page in pair:
        reach(page, "match-over")

    host.click("#check-open")
    assert_accessible(host)
    with host.expect_download() as saving:
        press(host, "Save the log")
    saving.value.save_as(tmp_path / "log.json")
    command = [sys.executable, "-m", "game", "verify", tmp_path / "log.json"]
    verdict = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert host.text_content("#check-hash") in verdict
    checked(host, verdict.split()[1])
    host.keyboard.press("Escape")

    control(host, "1", "radio").check()
    expect(guest.locator("#rematch-lines")).to_contain_text("Matches won: 0 : 1\nNext: Hypergammon to 1")
    press(guest, "Rematch")
    expect(host.locator("#rematch-lines")).to_contain_text("Friend wants a rematch.")
    assert_accessible(host)
    press(host, "Rematch")
    for page in pair:
        expect(page.locator("#board")).to_have_attribute("data-xgid", re.compile(r":0:0:0:1:\d$"))
    assert host.url == link


def test_chat_stays_text_leaves_the_board_in_view_and_can_be_muted(pair):
    host, guest = pair
    sit_down(host, guest)

    def say(text):
        control(host, "Message", "textbox").fill(text)
        host.keyboard.press("Enter")
        expect(host.locator("#chat-lines p:not(.unsent)").last).to_have_text(f"You {text}")

    press(host, "Chat")
    say("<img src=x onerror=alert(1)>")
    expect(guest.locator("#notice")).to_have_text("Friend: <img src=x onerror=alert(1)>")
    press(guest, "Chat, 1 unread")
    expect(guest.locator("#chat-lines bdi")).to_have_text(["<img src=x onerror=alert(1)>"])
    assert_accessible(guest)
    board, chat = (guest.locator(part).bounding_box() for part in ("#board", "#chat"))
    assert 0 <= board["y"] < board["y"] + board["height"] <= chat["y"] < chat["y"] + chat["height"] <= 845
    control(guest, "Mute", "switch").check()
    say("are you there?")
    control(guest, "Message", "textbox").fill("quiet now")
    press(guest, "Send")
    expect(guest.locator("#chat-lines p:not(.unsent) bdi")).to_have_text(["quiet now"])
    control(guest, "Mute", "switch").uncheck()
    expect(guest.locator("#chat-lines bdi")).to_have_count(3)
    press(guest, "Good luck!")
    expect(host.locator("#chat-lines bdi").last).to_have_text("Good luck!")

    for _opening in range(2):
        control(host, "Message", "textbox").press("Escape")  # The same request to close as a phone's Back.
        expect(host.locator("#chat")).to_be_hidden()
        press(host, "Chat")


def test_a_third_visitor_watches_the_clocks_until_told_no_and_a_private_link_moves_a_seat(pair, relay):
    laptop, phone = pair
    link = invite(laptop, Terms(1, VARIANTS["nackgammon"], clock=ClockSpeed.NORMAL))
    with remote_guest(relay, link):
        expect(laptop.locator("#board")).to_have_attribute("data-xgid", re.compile(r":[1-6]{2}:0:0:0:1:"))
    follow(phone, link)
    shows(phone, xgid(laptop)[0])
    expect(laptop.locator("#table-watchers")).to_have_text("1 watching")
    expect(phone.locator(".clock")).to_have_text([re.compile(r"^[12]:\d\d$")] * 2)
    expect(phone.locator(".clock.running")).to_have_count(1)
    expect(control(phone, "Chat")).to_be_hidden()
    assert_accessible(phone)

    press(laptop, "This table")
    control(laptop, "Let others watch", "switch").uncheck()
    expect(phone.locator("#trouble-title")).to_have_text("This table is full")
    choose(phone, terms=Terms(7))
    laptop.click("#seat-details summary")
    assert_accessible(laptop)
    follow(phone, control(laptop, "Private link", "textbox").input_value())
    laptop.keyboard.press("Escape")
    phone.click("#confirm .primary")
    shows(phone, xgid(laptop)[0])
    assert phone.url == link
    assert Terms.from_json(json.loads(phone.evaluate("key => localStorage[key]", SETTINGS_KEY))["terms"]) == Terms(7)
    expect(control(phone, "1", "radio")).to_be_checked()
    expect(laptop.locator("#trouble-title")).to_have_text("You are playing elsewhere")
    press(laptop, "Play here")
    expect(phone.locator("#trouble-title")).to_have_text("You are playing elsewhere")
    expect(laptop.locator("#trouble-card")).to_be_hidden()


@pytest.mark.parametrize(
    ("room", "title"), [("0" * 24, "There is no such table"), ("0f3", "This link is not complete")]
)
def test_a_link_to_nowhere_says_so(pair, room, title):
    follow(pair[0], f"#join={room}")
    expect(pair[0].get_by_role("alertdialog", name=title)).to_be_visible()


def test_a_relay_that_rewinds_is_denounced(pair, relay):
    mover, watcher = sit_down(*pair)
    relay.kill()
    with closing(sqlite3.connect(relay.database)) as database, database:
        database.execute("DELETE FROM entries WHERE n > 2 AND room = ?", (mover.url.partition("=")[2],))
    relay.start()
    for page in (mover, watcher):
        expect(page.locator("#trouble-card.alarm")).to_contain_text("The relay has changed the past")
    assert phase(mover) == "wait"


def test_an_unanswered_invitation_is_offered_again_and_can_be_withdrawn(pair):
    host, guest = pair
    link = invite(host)
    host.go_back()
    expect(host.locator("#waiting")).to_contain_text("Not answered yet")
    assert invite(host) == link
    expect(host.locator("#invite-earlier")).to_be_visible()
    press(host, "Another table")
    expect(control(host, "Link", "textbox")).not_to_have_value(link)
    follow(guest, link)
    expect(control(guest, "Join")).to_be_visible()
    follow(host, "#friends")
    assert_accessible(host)
    host.click(f"#friends-list button[value='{link.partition('=')[2]}']")
    host.click("#confirm .danger")
    expect(guest.locator("#trouble-title")).to_have_text("There is no such table")
    expect(host.locator("#friends-list li")).to_have_count(1)

    leave(host)
    link = invite(host)
    press(host, "Withdraw")
    follow(guest, link)
    press(guest, "Join")
    checked(guest, 1)
    host.click("#confirm .danger")
    expect(host.locator("#notice")).to_have_text("The match has just begun, so the table is kept.")
    first_mover(host, guest)


def test_with_a_friend_gives_an_invitation_though_the_joined_table_has_news_at_that_moment(pair, relay):
    page = pair[0]
    link = invite(page)
    with remote_guest(relay, link):
        checked(page, 1)
        page.locator("#with-friend").evaluate("button => { button.click(); dispatchEvent(new Event('online')) }")
        expect(control(page, "Link", "textbox")).to_be_visible()
    assert control(page, "Link", "textbox").input_value() == page.url != link


def test_no_clock_starts_while_the_sender_is_elsewhere_in_the_site(pair, relay):
    page = pair[0]
    link = invite(page, Terms(1, clock=ClockSpeed.FAST))
    follow(page, "#games")
    expect(page.locator("#game")).to_be_hidden()
    with remote_guest(relay, link) as friend:
        friend.until(lambda: friend.client.log.rolls)
        assert friend.client.talk.online == [True, True] and not friend.client.clock.is_running
        follow(page, link)
        friend.until(lambda: friend.client.clock.is_running)
        expect(page.locator(".clock.running")).to_have_count(1)


def test_each_plays_the_computer_until_called_to_the_table_and_forgetting_it_resigns(pair):
    host, guest = pair
    link = invite(host, level="beginner")
    press(host, "Vs. computer")
    reach(host, "move")
    step(host)
    board, saved = xgid(host), host.evaluate("key => localStorage[key]", MATCH_KEY)

    follow(guest, link)
    fill(guest, "Your name", "Boris")
    press(guest, "Join")
    expect(guest.locator("#away-title")).to_have_text("Friend is not at the table yet")
    assert_accessible(guest)
    press(guest, "Play the computer meanwhile")
    expect(guest.locator("#call-link")).to_have_text("Back to your match with Friend")

    expect(host).to_have_title(re.compile("^● Your friend has joined"))
    assert host.get_attribute("link[rel=icon]", "href").startswith("data:image/png")
    assert_accessible(host)
    host.locator("#call-link", has_text="Boris has joined").click()
    checked(host, 1)
    leave(host)
    assert (xgid(host), host.evaluate("key => localStorage[key]", MATCH_KEY)) == (board, saved)
    expect(host.locator("#waiting")).to_contain_text("Boris")

    follow(host, "#friends")
    press(host, "Forget")
    press(host, "Resign and forget")
    expect(host.locator("#friends-none")).to_be_visible()
    follow(guest, "#friends")
    expect(guest.locator("#friends-list")).to_contain_text("You won, by resignation · Backgammon to 1")


def test_a_match_that_ends_while_away_is_announced_kept_and_played_again_in_a_tap(pair):
    host, guest = pair
    link = invite(host)
    follow(guest, link)
    fill(guest, "Your name", "Nino")
    press(guest, "Join")
    mover, _ = first_mover(host, guest)
    play_until([mover], lambda: phase(mover) == "wait")
    leave(host)
    follow(host, "#position")
    expect(host.locator("#position-barred")).to_be_visible()
    press(guest, "Resign")
    press(guest, "Resign the match")
    expect(host.locator("#call-link")).to_have_text("You beat Nino")
    expect(host.locator("#position-barred")).to_be_hidden()
    assert_accessible(host)
    follow(host, "#study/matches")
    expect(host.locator("#study")).to_contain_text("Nino")
    follow(host, "#friends")
    expect(host.locator("#rivals-list")).to_contain_text("Matches won: 1 : 0")
    assert_accessible(host)
    host.click("#rivals-list [name=play]")
    expect(guest.locator("#rematch-lines")).to_contain_text("wants a rematch")
    follow(host, "#friends")
    host.click("#friends-list .quiet")
    expect(guest.locator("#rematch-lines")).to_contain_text("Friend has left the table.")
    expect(control(guest, "Rematch")).to_be_hidden()


@pytest.fixture(scope="module")
def meddled(shared_visit, relay):
    """A page whose sockets pass through its `upward` and `downward`, which may alter a message or swallow it."""

    def pass_on(text, alter, to):
        if text := alter(text):
            to.send(text)

    def meddle(line):
        page.sockets += 1
        server = line.connect_to_server()
        server.on_message(lambda text: pass_on(text, page.downward, line))
        line.on_message(lambda text: pass_on(text, page.upward, server))

    page = shared_visit(relay.url, before=lambda page: page.route_web_socket("**/ws/*", meddle))
    return page


@pytest.fixture
def tapped(meddled):
    meddled.upward = meddled.downward = str
    meddled.sockets = 0
    yield meddled
    leave(meddled)
    forget_all(meddled)


def test_a_relay_that_cheats_is_denounced(tapped, relay):
    tapped.downward = lambda text: re.sub(r'"dice":\[\d,\d\]', '"dice":[6,6]', text)
    with remote_guest(relay, invite(tapped)):
        expect(tapped.locator("#trouble-card.alarm")).to_contain_text("The dice check has failed")
    expect(tapped.locator("#trouble-detail")).to_contain_text("roll 1 (match 1, game 1, the opening")
    expect(control(tapped, "Save the log")).to_be_visible()
    assert_accessible(tapped)


def test_a_page_too_old_for_the_relay_says_so(tapped):
    tapped.upward = lambda text: text.replace('"version":3', '"version":0')
    press(tapped, "With a friend")
    expect(tapped.locator("#trouble-title")).to_have_text("This page is too old")
    expect(control(tapped, "Reload")).to_be_visible()


@pytest.mark.heavy
def test_a_socket_that_died_unnoticed_while_the_phone_slept_is_replaced(tapped, relay):
    link = invite(tapped)
    tapped.upward = tapped.downward = lambda text: text if tapped.sockets > 1 else None
    with remote_guest(relay, link):
        tapped.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        checked(tapped, 1)
    assert tapped.sockets > 1
