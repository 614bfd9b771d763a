"""A friend match as the page's session sees it, and what the browser keeps of it."""

import json

import pytest

from game.dice import faces, next_roll
from game.online.away import GivingUp, TableListener
from game.online.client import FINAL
from game.online.seats import KEEP_SECONDS, LULL_SECONDS, Seat
from game.rules import VARIANTS, Terms
from game.table import GameStarted, MatchEnded, Moved
from game.ui.friend import words
from game.ui.session.view import view
from game.ui.shell.names import describe
from tests.relay.wired import Player, Socket, settle
from tests.ui.friend.tabs import Tab, two_tabs
from tests.ui.session.tables import MemoryShelf

EVERY_GAME = [
    *(Terms(1, variant) for variant in VARIANTS.values()),
    *(Terms(1, **{option: True}) for option in ("koks", "draws", "giveaway")),
    Terms(3, VARIANTS["snake"], cube=True),
    Terms(2, VARIANTS["hypergammon"], cube=True, open_afresh=True, winner_starts=True),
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


@pytest.mark.parametrize("terms", EVERY_GAME, ids=describe)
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


def test_a_move_that_is_on_its_way_is_not_asked_for_again(relay):
    mover, _other = two_tabs(relay)
    mover.make_play()
    mover.session.done()
    assert mover.session.phase == "wait" and view(mover.session, mover.session.settings).status != "Your move."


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
    lines = [words.seat_lines(seat, relay.now) for seat in host.seats.listed()]
    assert lines == [
        (
            "Your turn against Nino" if host.visit.is_my_turn else "Nino",
            "0\xa0:\xa00 · Backgammon to 3 · Doubling cube",
        ),
        ("Invitation", "Not answered yet · Backgammon to 5"),
    ]
    relay.wait(hours=25)
    assert [seat.credentials.room for seat in host.reopened().seats.listed()] == ["a" * 24]
    relay.now += KEEP_SECONDS
    assert host.seats.listed() == []
    assert list(shelf) == ["sheshbesh.friends"]


def test_a_match_resigned_while_leading_is_listed_as_lost(relay):
    leader, other = tabs = two_tabs(relay, Terms(7))
    for tab, whole_match in ((other, False), (leader, True)):
        tab.session.resign(whole_match=whole_match)
        settle(*tabs)
    notes = [words.seat_lines(tab.seats.listed()[0], relay.now)[1].replace("\xa0", " ") for tab in tabs]
    assert notes == [
        "You lost, 2 : 0, by resignation · Backgammon to 7",
        "You won, 0 : 2, by resignation · Backgammon to 7",
    ]
    assert not any("friend-log" in key for key in leader.shelf)


def test_with_the_relay_out_of_reach_a_reload_shows_the_board_and_play_goes_on(relay):
    tabs = two_tabs(relay)
    tabs[1].visit.rename("Nino")
    while tabs[0].client.log.length < 30 or tabs[0].session.phase != "move":
        act(next(tab for tab in tabs if tab.session.phase == "move"))
        settle(*tabs)
    before = view(tabs[0].session, tabs[0].settings)
    mover = tabs[0].reopened(online=False)
    shown = view(mover.session, mover.settings)
    assert (shown.xgid, shown.phase, shown.them.name) == (before.xgid, "move", "Nino")
    act(mover)
    assert mover.visit.driver.status() == "Your move will be sent when the line is back."
    settle(mover.connect(), tabs[1])
    assert mover.client.log == tabs[1].client.log and mover.client.log.length > 30


@pytest.mark.parametrize("damage", ["", "[]", "[7]", '[{"n":1}]', "cut short", "altered"])
def test_a_copy_of_the_log_that_is_unsound_is_ignored_and_raises_no_alarm(relay, damage):
    tab, other = two_tabs(relay)
    key = f"sheshbesh.friend-log.{tab.room}.0"
    entries = json.loads(tab.shelf[key])
    altered = [entry | {"seal": "0"} if entry["seat"] != tab.client.seat else entry for entry in entries]
    tab.shelf[key] = {"cut short": json.dumps(entries[:-1]), "altered": json.dumps(altered)}.get(damage, damage)
    tab = tab.reopened(online=False)
    assert tab.client.entries == []
    assert (tab.connect().client.log, tab.client.trouble) == (other.client.log, None)
    assert json.loads(tab.shelf[key]) == entries


def test_a_done_that_gets_no_answer_is_said_to_be_on_its_way(relay, monkeypatch):
    mover, _ = two_tabs(relay)
    act(mover)
    assert mover.visit.driver.status() == ""
    monkeypatch.setattr("game.ui.friend.driver.SLOW_SECONDS", 0)
    assert view(mover.session, mover.settings).status == "Your move is being sent…"


@pytest.mark.parametrize("arrived", [False, True])
def test_a_line_that_is_still_being_sent_outlives_a_reload_and_is_said_once(relay, arrived):
    tab, other = two_tabs(relay)
    for is_last in (False, True):
        tab.client.talk.say("hello")
        tab.refresh()
        if not is_last:
            settle(tab)
        elif arrived:
            tab.write()
    tab = tab.reopened()
    settle(tab, other)
    assert ([line["text"] for line in other.client.talk.chat], tab.client.talk.waiting) == (["hello"] * 2, [])


def test_unread_chat_stays_unread_through_a_reload_until_it_is_read(relay):
    tab, other = two_tabs(relay)
    other.client.talk.say("one"), other.client.talk.say("two")
    settle(other, tab)
    tab = tab.reopened()
    assert tab.visit.seat.unread == 2
    tab.visit.read_chat()
    assert tab.reopened().visit.seat.unread == 0


def test_a_listener_hears_who_joined_what_was_said_and_how_it_ended_without_sitting_down(relay):
    host = Tab(relay, "a" * 24, Terms())
    host.hang_up()
    listener, socket = TableListener(host.seats.listed()[0], host.seats), Socket(relay, host.room)
    socket.send(listener.hello())

    def news():
        before = listener.table
        while socket.inbox:
            listener.receive(socket.inbox.popleft())
        listener.keep()
        return words.news(before, listener.table)

    assert news() == ""
    guest = Tab(relay, host.room)
    guest.visit.rename("Boris"), guest.client.join()
    settle(guest)
    assert (news(), guest.client.talk.online) == ("Boris has joined and is waiting", [False, True])
    guest.hang_up()
    assert (news(), words.wanted_line(listener.table)) == ("", "Boris has joined")
    guest.client.talk.say("Hello!")
    settle(guest.connect())
    assert news() == "Boris: Hello!"
    assert host.seats.is_playing
    guest.session.resign(whole_match=True)
    settle(guest)
    assert (news(), host.seats.is_playing, listener.table.has_result_to_keep) == ("You beat Boris", False, True)
    guest.client.decide({"type": "rematch"})
    settle(guest)
    assert news() == "Boris wants a rematch"
    assert socket.ask({"type": "chat", "text": "hi"})["code"] == "not-allowed"


def test_a_watcher_sees_confirmed_moves_can_do_nothing_and_leaves_nothing_behind(relay):
    mover, other = two_tabs(relay)
    watcher = Tab(relay, mover.room)
    start = view(watcher.session, watcher.settings)
    mover.make_play()
    relay.run(1)
    settle(mover, watcher)
    assert view(watcher.session, watcher.settings) == start
    assert (start.me.name, start.them.name, start.actions, start.allows_coach) == ("Player 1", "Player 2", set(), False)
    mover.session.done()
    settle(mover, other)
    relay.run(1)
    settle(watcher)
    assert watcher.session.frame.state == mover.state and watcher.shelf == {}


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
    host.client.talk.set_password("secret")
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


def test_reloading_the_old_device_does_not_take_a_moved_seat_back_until_asked(relay):
    laptop, _ = two_tabs(relay)
    phone = Tab(relay, laptop.room, online=False)
    phone.seats.save(Seat(laptop.client.credentials, int(relay.now)))
    phone = phone.reopened()
    laptop = laptop.reopened()
    settle(phone)
    assert (laptop.client.trouble, phone.client.trouble, phone.client.live) == ("replaced", None, True)
    laptop = laptop.reopened(online=False)
    laptop.client.takes_seat = True
    settle(laptop.connect(), phone)
    assert (laptop.client.trouble, phone.client.trouble) == (None, "replaced")


def test_a_resignation_that_waits_on_the_old_device_is_dropped_once_the_seat_has_moved(relay):
    laptop, _ = two_tabs(relay)
    laptop.hang_up()
    laptop.session.resign(whole_match=True)
    phone = Tab(relay, laptop.room, online=False)
    phone.seats.save(Seat(laptop.client.credentials._replace(pending=None), int(relay.now)))
    phone = phone.reopened()
    settle(laptop.connect(), phone)
    laptop = laptop.reopened(online=False)
    laptop.client.takes_seat = True
    settle(laptop.connect(), phone)
    assert laptop.client.live and laptop.client.log.playing


def test_a_double_tap_says_a_phrase_once(relay):
    tab, other = two_tabs(relay)
    for phrase in ("Hello!", "Hello!", "Good luck!"):
        tab.visit.say_phrase(phrase)
        settle(tab, other)
    assert [line["text"] for line in other.client.talk.chat] == ["Hello!", "Good luck!"]


def test_a_name_and_a_password_entered_on_a_dead_line_outlive_a_reload(relay):
    host = Tab(relay, "a" * 24, Terms())
    host.hang_up()
    host.visit.rename("Anna"), host.client.talk.set_password("secret")
    host = host.reopened(online=False)
    assert host.client.talk.is_saving("name") and host.client.talk.is_saving("password")
    settle(host.connect())
    assert (host.client.talk.names[0], host.client.talk.locked, host.client.talk.is_sending) == ("Anna", True, False)


def test_two_friends_keep_one_score_over_all_their_tables_and_a_third_has_another(relay):
    anna, boris = MemoryShelf(), MemoryShelf()
    for room, host_shelf, guest_shelf in (("a", anna, boris), ("b", boris, anna), ("c", anna, MemoryShelf())):
        host = Tab(relay, room * 24, Terms(), host_shelf)
        guest = Tab(relay, host.room, shelf=guest_shelf)
        guest.client.join()
        settle(guest, host)
        (guest if host_shelf is anna else host).session.resign(whole_match=True)
        settle(guest, host)
        host.reopened()
    assert [rival.score for rival in host.seats.rivals.by_pair().values()] == [(2, 0), (1, 0)]
    assert Tab(relay, "a" * 24, shelf=boris).visit.tally == (0, 2)


def test_a_match_that_is_resigned_and_forgotten_counts_in_the_running_score(relay):
    tab, other = two_tabs(relay)
    tab.hang_up()
    leaver = Player(relay, tab.client.credentials)
    leaver.client = GivingUp(tab.client.credentials, may_resign=True)
    settle(leaver.connect(), other)
    leaver.client.keep_score(tab.seats)
    tab.seats.remove(tab.room)
    assert [rival.score for rival in tab.seats.rivals.by_pair().values()] == [(0, 1)] and other.visit.tally == (1, 0)


def test_terms_that_are_changed_off_line_outlast_a_reload_and_are_then_forgotten(relay):
    host = Tab(relay, relay.rng.randbytes(12).hex(), Terms(3))
    settle(host)
    host.hang_up()
    host.visit.driver.propose(Terms(11))
    host = host.reopened()
    settle(host)
    assert host.client.log.terms == Terms(11) and host.seats.find(host.room).wanted_terms is None
