"""A friend match as the page's session sees it, and what the browser keeps of it."""

import json

import pytest

from game.dice import faces, next_roll
from game.online.client import FINAL
from game.online.seats import KEEP_SECONDS, LULL_SECONDS
from game.rules import VARIANTS, Terms
from game.table import GameStarted, MatchEnded, Moved
from game.ui.session.view import view
from tests.online.tabs import Tab, two_tabs
from tests.relay.wired import settle
from tests.ui.session.tables import MemoryShelf
from web.friend import words

EVERY_GAME = [
    *(Terms(1, variant) for variant in VARIANTS.values()),
    *(Terms(1, **{option: True}) for option in ("koks", "draws", "giveaway")),
    Terms(3, VARIANTS["snake"], cube=True),
]


def act(tab):
    session = tab.session
    if session.phase == "move":
        tab.make_play()
        session.done()
    elif session.may_double and tab.state.rolls % 7 == 6:
        session.double()
    else:
        session.roll(), session.answer(take=True), session.next_game()


@pytest.mark.parametrize("terms", EVERY_GAME, ids=words.terms_line)
def test_every_variant_and_option_is_played_to_the_end_through_the_pages_session(relay, terms):
    tabs = two_tabs(relay, terms)
    for _ in range(1000):
        for tab in tabs:
            act(tab)
            settle(*tabs)
        if tabs[0].session.phase == "match-over":
            break
    first, second = (view(tab.session, tab.settings) for tab in tabs)
    assert first.phase == second.phase == "match-over"
    assert first.scene.position == second.scene.position.flipped()
    assert (first.me.score, first.them.score) == (second.them.score, second.me.score)
    assert tabs[0].news == tabs[1].news == list(tabs[0].visit.driver.record.match.events)
    assert isinstance(tabs[0].news[0], GameStarted) and isinstance(tabs[0].news[-1], MatchEnded)


def test_a_browser_is_playing_from_the_start_of_a_match_until_a_lull_or_its_end(relay):
    assert not Tab(relay, "a" * 24, Terms(1)).seats.is_playing
    mover, other = two_tabs(relay)
    assert mover.seats.is_playing
    relay.now += LULL_SECONDS + 1
    assert not mover.seats.is_playing
    act(mover)
    settle(mover, other)
    assert mover.seats.is_playing and other.seats.is_playing
    mover.session.resign(whole_match=True)
    settle(mover, other)
    assert not (mover.seats.is_playing or other.seats.is_playing)


def test_a_closed_tab_comes_back_with_its_unconfirmed_steps_and_sends_its_unsent_done(relay):
    mover, other = two_tabs(relay)
    mover.make_play()
    steps = mover.session.draft.steps
    mover = mover.reopened()
    assert (mover.session.phase, mover.session.draft.steps) == ("done", steps)
    mover.hang_up()
    mover.session.done()
    assert (mover.session.phase, mover.visit.is_my_turn) == ("wait", False)
    settle(mover.reopened(), other)
    assert Moved(mover.client.seat, steps) in other.news


def test_a_play_made_while_the_tab_was_closed_is_shown_when_it_opens(relay):
    mover, other = two_tabs(relay)
    other.hang_up()
    act(mover)
    settle(mover)
    assert mover.visit.driver.status() == "Waiting for Friend to come back."
    other = other.reopened()
    assert isinstance(other.news[0], Moved)


def test_a_friend_who_joins_while_the_sender_is_away_is_told_whom_the_opening_waits_for(relay):
    host = Tab(relay, "a" * 24, Terms())
    host.visit.rename("Anna")
    settle(host)
    host.hang_up()
    guest = Tab(relay, host.room)
    guest.client.join()
    settle(guest)
    assert view(guest.session, guest.settings).status == "Waiting for Anna to come back."
    settle(host.reopened(), guest)
    assert guest.client.log.rolls == 1


def test_the_list_has_each_table_with_its_friend_until_the_relay_has_forgotten_it(relay):
    shelf = MemoryShelf()
    Tab(relay, "a" * 24, Terms(5), shelf)
    relay.now += 60
    host = Tab(relay, "b" * 24, Terms(3, cube=True), shelf)
    guest = Tab(relay, host.room)
    assert guest.shelf == {}
    guest.visit.rename("Nino")
    guest.client.join()
    settle(guest, host)
    lines = [words.seat_lines(seat) for seat in host.seats.listed()]
    assert lines == [("Nino", "0 : 0 · Match to 3 · Doubling cube"), ("Invitation", "Match to 5")]
    relay.wait(hours=25)
    assert [seat.credentials.room for seat in host.reopened().seats.listed()] == ["a" * 24]
    relay.now += KEEP_SECONDS
    assert host.seats.listed() == []
    assert list(shelf) == ["sheshbesh.friends"]


def test_a_tab_that_has_fallen_behind_does_not_move_the_pin_back(relay):
    old, other = two_tabs(relay)
    new = old.reopened()
    act(new)
    settle(new, other)
    old.make_play()
    assert old.seats.find(old.room).credentials == new.client.credentials != old.client.credentials


def test_of_two_tabs_on_one_invitation_the_one_that_did_not_join_offers_the_seat(relay):
    host = Tab(relay, "a" * 24, Terms())
    first = Tab(relay, host.room)
    second = Tab(relay, host.room, shelf=first.shelf)
    first.client.join()
    settle(first, host, second)
    assert second.client.trouble == "replaced"
    assert second.reopened().client.seat == 1


def test_a_refused_join_is_not_listed_as_a_match(relay):
    host = Tab(relay, "a" * 24, Terms())
    host.client.lock("secret")
    guest = Tab(relay, host.room)
    guest.client.join("guess")
    settle(host, guest)
    assert (guest.client.trouble, guest.seats.listed()) == ("wrong-password", [])


def test_with_storage_blocked_the_match_is_still_played(relay):
    mover, other = two_tabs(relay)
    mover.shelf.blocked = True
    act(mover)
    settle(mover, other)
    assert other.session.phase == "move"


@pytest.mark.parametrize(
    "damage", [{"secret": "zz"}, {"head": ""}, {"length": -1}, {"pending": {"type": "play"}}, {"pending": []}]
)
def test_a_damaged_seat_is_set_aside(relay, damage):
    tab, _ = two_tabs(relay)
    key = f"sheshbesh.friend.{tab.room}"
    seat = json.loads(tab.shelf[key])
    tab.shelf[key] = damaged = json.dumps(seat | {"ticket": seat["ticket"] | damage})
    assert tab.seats.listed() == []
    assert tab.shelf[f"{key}.aside.1"] == damaged


def test_the_dice_check_shows_the_shares_that_made_the_latest_roll(relay):
    mover, other = two_tabs(relay, auto_roll=False)
    opening = words.last_roll(mover.client.entries)
    act(mover)
    settle(mover, other)
    assert words.last_roll(mover.client.entries) == opening
    act(other)
    settle(mover, other)
    shares, dice = words.last_roll(mover.client.entries)
    assert list(next_roll(faces(bytes.fromhex("".join(shares))))) == dice == list(mover.state.roll)


def test_each_trouble_that_ends_a_visit_has_a_message_of_its_own():
    assert len({words.ending(code) for code in (*FINAL, "mistyped")}) == len(FINAL) + 1
