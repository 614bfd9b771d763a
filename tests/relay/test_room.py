"""Seats, terms, passwords, chat and rematches at one table."""

import logging

import pytest

from game.online.credentials import Credentials
from game.rules import VARIANTS, Terms
from game.table import Phase
from relay.limits import Rate, Throttle
from tests.relay.wired import Player, play_until, random_play, settle, until_due


def locked_table(relay, password="open sesame"):
    host = relay.host()
    host.client.talk.set_password(password)
    settle(host)
    return host, relay.visitor(host)


def test_a_visitor_sees_the_terms_and_takes_no_seat_until_joining(relay):
    terms = Terms(5, VARIANTS["plakoto"], cube=True)
    host = relay.host(terms)
    host.client.talk.set_name("Ayşe")
    preview = relay.visitor(host)
    settle(host, preview)
    assert (preview.client.log.terms, preview.client.talk.names[0], preview.client.seat) == (terms, "Ayşe", None)
    guest = relay.visitor(host)
    guest.client.join()
    settle(guest, host, preview)
    assert (guest.client.seat, guest.state.terms, guest.state.phase) == (1, terms, Phase.MOVE)
    assert preview.client.is_watching


@pytest.mark.parametrize("room", ["0" * 24, "short", "not a room id, with spaces"])
def test_a_mistyped_link_finds_no_room(relay, room):
    assert Player(relay, Credentials.new(room)).connect().client.trouble == "no-room"
    assert relay.store.count_rooms() == 0


def test_nobody_joins_on_terms_that_changed_after_they_saw_them(relay):
    host = relay.host(Terms(1))
    guest = relay.visitor(host)
    guest.client.join()
    host.client.propose(Terms(7))
    settle(host, guest)
    assert (guest.client.seat, guest.client.log.terms.length) == (None, 7)


def test_only_the_sender_sets_the_terms_and_after_the_join_they_are_for_the_rematch(relay):
    host, guest = players = relay.table(Terms(1))
    asked = {"type": "terms", "terms": {"length": 7}, "after": guest.client.log.length}
    assert guest.socket.ask(asked)["code"] == "not-allowed"
    host.client.propose(Terms(3))
    settle(*players)
    assert guest.state.terms.length == 1
    play_until(players, lambda: host.state.phase == Phase.MATCH_OVER)
    winner = host.state.winner
    for player in players:
        player.decide("rematch")
    settle(*players)
    assert (guest.state.terms.length, guest.state.score, guest.state.phase) == (3, (0, 0), Phase.MOVE)
    players[winner].decide("resign", what="match")
    settle(*players)
    assert guest.client.log.tally == (1, 1)


def test_new_terms_take_back_the_friends_yes_to_a_rematch(relay):
    host, guest = players = relay.table()
    guest.decide("resign", what="match")
    settle(*players)
    guest.decide("rematch")
    settle(*players)
    host.client.propose(Terms(7))
    host.decide("rematch")
    settle(*players)
    assert guest.state.phase == Phase.MATCH_OVER


def test_the_newest_socket_owns_a_seat(relay):
    host, guest = relay.table()
    phone = Player(relay, host.stored).connect()
    settle(host, guest)
    assert (phone.client.seat, phone.client.log) == (0, guest.client.log)
    assert (host.client.trouble, host.socket.open) == ("replaced", False)
    assert guest.client.talk.online == [True, True]


def test_each_sees_whether_the_other_is_connected(relay):
    host, guest = relay.table()
    guest.hang_up()
    host.read()
    assert host.client.talk.online == [True, False]
    settle(guest.connect(), host)
    assert host.client.talk.online == [True, True]


def test_done_while_cut_off_is_sent_when_the_line_is_back(relay):
    mover, other = until_due(relay.table(), Phase.MOVE)
    mover.hang_up()
    assert mover.client.decide(random_play(mover.state, relay.rng))
    assert not mover.write()
    settle(mover.connect(), other)
    assert (other.state.phase, other.state.turn) == (Phase.ROLL, other.client.seat)


@pytest.mark.parametrize(
    ("note", "shown"),
    [
        ({"type": "private", "private": True}, lambda talk: any(talk.private)),
        ({"type": "free_chat", "free_chat": True}, lambda talk: any(talk.free_chat)),
        ({"type": "name", "name": "Ayşe"}, lambda talk: "Ayşe" in talk.names),
        ({"type": "password", "password": "sesame"}, lambda talk: talk.locked),
    ],
)
def test_a_setting_shows_as_soon_as_it_stops_being_saved(relay, note, shown):
    host = relay.host()
    settle(host)
    talk = host.client.talk
    talk.set(note)
    host.write()
    assert not shown(talk)
    while talk.is_saving(note["type"]):
        host.client.receive(host.socket.inbox.popleft())
    assert shown(talk)


def test_both_resigning_at_once_costs_one_game(relay):
    players = relay.table(Terms(7))
    for player in players:
        player.decide("resign", what="game")
        player.write()
    settle(*players)
    assert players[1].state.score == (0, 2)


def test_a_locked_table_takes_only_its_password(relay):
    host, guest = locked_table(relay)
    for wrong in ("", "open barley"):
        guest.client.join(wrong)
        settle(guest)
        assert (guest.client.trouble, guest.client.seat) == ("wrong-password", None)
    guest.client.join(" open sesame ")
    settle(guest, host)
    assert (guest.client.trouble, guest.state.phase) == (None, Phase.MOVE)


def test_password_tries_are_limited_for_the_room_whoever_makes_them(relay):
    host, guest = locked_table(relay)
    for attempt in range(relay.limits.password_tries.burst):
        guesser = Player(relay, Credentials.new(host.stored.room), address=f"10.9.0.{attempt}").connect()
        guesser.client.join(f"guess {attempt}")
        settle(guesser)
    guest.client.join("open sesame")
    settle(guest)
    assert guest.client.trouble == "too-many-tries"
    relay.now += 30
    guest.client.join("open sesame")
    settle(guest)
    assert guest.client.seat == 1


def test_a_password_typed_slowly_ends_as_it_was_typed_and_is_waiting_until_then(relay):
    relay.hub._hashes = Throttle(Rate(3, 1 / 3))
    host, password = relay.host(), "one a second"
    for length in range(1, len(password) + 1):
        relay.now += 1
        host.client.talk.set_password(password[:length])
        settle(host)
    assert host.client.talk.is_saving("password")
    relay.now += 3
    host.client.try_again()
    settle(host)
    assert (host.client.talk.is_saving("password"), host.client.trouble) == (False, None)
    guest = relay.visitor(host)
    guest.client.join(password)
    settle(guest)
    assert guest.client.seat == 1


def test_a_password_that_comes_after_the_friend_is_refused_where_it_was_typed(relay):
    host, _ = relay.table()
    host.client.talk.set_password("too late")
    settle(host)
    assert host.client.talk.refused == [({"type": "password", "password": "too late"}, "not-allowed")]
    assert (host.client.trouble, host.client.talk.is_sending) == (None, False)


def test_secrets_and_passwords_are_neither_stored_nor_logged(relay, caplog):
    caplog.set_level(logging.DEBUG)
    host, guest = locked_table(relay)
    for password in ("open barley", "open sesame"):
        guest.client.join(password)
        settle(guest, host)
    stored = b"".join(file.read_bytes() for file in relay.path.parent.iterdir()).decode("latin-1")
    assert host.stored.room in stored and "wrong-password" in caplog.text
    assert host.stored.room not in caplog.text
    for secret in (host.stored.token, guest.stored.token, "sesame", "barley"):
        assert secret not in stored + caplog.text


def test_chat_stays_text_outlives_a_restart_and_is_not_for_visitors(relay):
    host = relay.host()
    text = "<b>'); DROP TABLE chat; -- 🎲"
    preview = relay.visitor(host)
    host.client.talk.say(text)
    settle(host, preview)
    assert preview.client.talk.chat == relay.visitor(host).client.talk.chat == []
    assert preview.socket.ask({"type": "chat", "text": "psst"})["code"] == "not-allowed"
    relay.kill()
    guest = relay.visitor(host)
    guest.client.join()
    settle(guest)
    assert guest.client.talk.chat == [{"n": 1, "seat": 0, "text": text}]


def test_strangers_in_the_lounge_have_only_the_phrases_until_both_allow_more(relay):
    players, room = relay.table(), f"lounge~{'0' * 24}"
    with relay.store.db as db:
        db.execute("UPDATE rooms SET id = ?", (room,))
        db.execute("UPDATE entries SET room = ?", (room,))
    relay.kill()
    players = [Player(relay, player.stored._replace(room=room)).connect() for player in players]
    speaker, listener = (player.client.talk for player in players)
    speaker.say("Good luck!")
    for talk, text in ((speaker, "too soon"), (listener, "now we may")):
        talk.set({"type": "free_chat", "free_chat": True})
        settle(*players)
        speaker.say(text)
        settle(*players)
    assert ([line["text"] for line in listener.chat], speaker.waiting) == (["Good luck!", "now we may"], [])
    assert players[0].socket.ask({"type": "name", "name": "Another"})["code"] == "not-allowed"


@pytest.mark.parametrize("arrived", [False, True])
def test_a_line_of_chat_is_said_once_when_the_socket_breaks_round_it(relay, arrived):
    host, guest = relay.table()
    host.client.talk.say("hello")
    host.write() if arrived else host.client.outgoing()
    settle(host.connect(), guest)
    assert guest.client.talk.chat == host.client.talk.chat == [{"n": 1, "seat": 0, "text": "hello"}]
    assert host.client.talk.waiting == []
